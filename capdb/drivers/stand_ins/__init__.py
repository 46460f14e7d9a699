"""Local compilers that answer in a device's place, and know where they cannot.

Each module has `ask(device, kernels, bounds)`, which yields a StandIn, then an Answer for each
kernel. It runs under `capdb.support.supervisor`.
"""
