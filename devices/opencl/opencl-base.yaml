schema_version: 1
id: opencl-base
name: What every OpenCL device has in common
api: opencl
abstract: true
sources:
  tvm:
    title: Apache TVM's OpenCL C generator, at 5d4dc8721307
    url: https://github.com/apache/tvm/tree/5d4dc8721307/src/backend/opencl/codegen
    basis: specified
  pocl:
    title: Core OpenCL C, compiled by PoCL (tests/database/test_devices_against_compilers.py)
    basis: measured
default_source: pocl
features:
  int8: true
  int8-storage: true
  int16: true
  int16-storage: true
codegen:
  limits:
    vector_lanes: {value: 16, source: tvm}
  features:
    bfloat16: {value: false, source: tvm}
    bfloat16-storage: {value: false, source: tvm}
    float8: {value: false, source: tvm}
    float8-storage: {value: false, source: tvm}
    float8-e8m0: {value: false, source: tvm}
    float8-e8m0-storage: {value: false, source: tvm}
    float6: {value: false, source: tvm}
    float6-storage: {value: false, source: tvm}
    float4: {value: false, source: tvm}
    float4-storage: {value: false, source: tvm}
    int4: {value: false, source: tvm}
    int4-storage: {value: false, source: tvm}
    wmma: {value: false, source: tvm}
    wmma-int8: {value: false, source: tvm}
    wmma-int4: {value: false, source: tvm}
    wmma-bfloat16: {value: false, source: tvm}
    mma-m8n8k4: {value: false, source: tvm}
    mma-m16n8k8: {value: false, source: tvm}
    mma-m16n8k16: {value: false, source: tvm}
    mma-float8: {value: false, source: tvm}
    mma-float4: {value: false, source: tvm}
    wgmma: {value: false, source: tvm}
    tcgen05: {value: false, source: tvm}
    warp-reduce: {value: false, source: tvm}
    async-copy: {value: false, source: tvm}
    bulk-copy: {value: false, source: tvm}
    clusters: {value: false, source: tvm}
    dynamic-shared: {value: false, source: tvm}
    cuda-intrinsics: {value: false, source: tvm}
    simdgroup-matrix: {value: false, source: tvm}
    metal-tensors: {value: false, source: tvm}
    shuffle: {value: false, source: tvm, note: it writes only Intel's intel_sub_group_shuffle}
