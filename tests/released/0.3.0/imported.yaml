schema_version: 1
id: nvidia-h200-opencl-imported
name: NVIDIA H200, OpenCL
vendor: NVIDIA
extends: opencl-base
sources:
  dump:
    title: clinfo, driver 580.178.04, h200-clinfo.txt
    basis: reported
limits:
  threads_per_block: 1024
  block_x: 1024
  block_y: 1024
  block_z: 64
  shared_bytes: 48 KiB
  parameter_bytes: 32764
  allocation_bytes: 37527470080
  subgroup_min: 32
  subgroup_max: 32
features:
  int64: true
  int64-storage: true
  float16: false
  float16-storage: false
  float64: true
  float64-storage: true
  atomics: true
  atomics-float32: {value: true, basis: inferred, note: TVM builds it from 32-bit integer atomics}
  atomics-int64: true
  dp4a: false
  textures: true
