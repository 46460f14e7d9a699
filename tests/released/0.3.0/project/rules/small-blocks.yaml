schema_version: 1
id: small-blocks
summary: We keep blocks small on phones.
apis: [opencl, vulkan]
advice: split the block
fixes: [fold-threads]
checks:
  - fact: threads
    value: 256
    severity: warning
    message: "{kernel} of {function} has {used} threads; we allow {limit} on {device}"
docs:
  why: Large blocks are slow there.
  error_text: None.
  failing: {device: 8gen2, code: "# 512 threads"}
  passing: {device: 8gen2, code: "# 64 threads"}
