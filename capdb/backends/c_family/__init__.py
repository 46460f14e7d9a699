"""What CUDA, Metal and OpenCL share, as languages that descend from C."""
