schema_version: 1
id: out-of-bounds
summary: Every access stays inside its buffer.
checks:
  - compare: proven
    fact: in_bounds
    message: "{kernel} {detail}"
advice: guard the access
fixes: []
docs:
  why: >-
    An access past a global, shared or private buffer corrupts its neighbour on CUDA, and lands on
    the last element in Chromium. No compiler objects. An index that is read from data, or that data
    limits, such as a page table's, is taken to be within its buffer. A read whose value only steers
    a condition under which nothing happens is a warning; TVM's kernel that appends to the KV cache
    has one.
  failing:
    device: chrome-webgpu-no-f16
    code: |
      @T.prim_func(s_tir=True)
      def clear(A: T.Buffer((1000,), "float32")):
          b = T.launch_thread("blockIdx.x", 4)
          t = T.launch_thread("threadIdx.x", 256)
          A[b * 256 + t] = 0.0
  passing:
    device: chrome-webgpu-no-f16
    code: |
      @T.prim_func(s_tir=True)
      def clear(A: T.Buffer((1000,), "float32")):
          b = T.launch_thread("blockIdx.x", 4)
          t = T.launch_thread("threadIdx.x", 256)
          if b * 256 + t < 1000:
              A[b * 256 + t] = 0.0
