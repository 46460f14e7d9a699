schema_version: 1
id: webgpu-default
name: WebGPU with the specification's default limits
extends: webgpu-base
aliases: [webgpu-core]
notes: No optional feature, and no demands of a runtime. Kernels are launched as tvmjs does it.
sources:
  chromium:
    title: Chromium 156 on SwiftShader (tests/database/test_devices_against_compilers.py)
    basis: measured
default_source: webgpu
limits:
  threads_per_block: 256
  block_x: 256
  block_y: 256
  block_z: 64
  shared_bytes: 16 KiB
  storage_buffers: 8
  binding_bytes: 128 MiB
  allocation_bytes: 256 MiB
  private_array_bytes: {value: 64 KiB, source: chromium, note: no portable shader can have more}
features:
  float16: false
  float16-storage: false
  shuffle: false
