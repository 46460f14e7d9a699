schema_version: 1
id: misaligned-access
summary: A vector is stored at a multiple of its size.
checks:
  - compare: proven
    fact: aligned
    unless_apis: [opencl, rocm, vulkan, webgpu]
    message: "{kernel} {detail}"
advice: start each vector at a multiple of its length, or do not vectorize the loop
fixes: [scalarize-stores]
docs:
  why: >-
    For CUDA and Metal, TVM stores a vector through a pointer to the vector's type, wherever it
    starts. The GPU then stops the kernel, or rounds the address down. TVM does check its loads, and
    the other APIs store lane by lane or need no alignment.
  failing:
    device: sm_86
    code: |
      @T.prim_func(s_tir=True)
      def shift(A: T.Buffer((256,), "float32"), B: T.Buffer((260,), "float32")):
          t = T.launch_thread("threadIdx.x", 64)
          for v in T.vectorized(4):
              B[t * 4 + v + 1] = A[t * 4 + v]
  passing:
    device: sm_86
    code: |
      @T.prim_func(s_tir=True)
      def shift(A: T.Buffer((256,), "float32"), B: T.Buffer((260,), "float32")):
          t = T.launch_thread("threadIdx.x", 64)
          for v in T.vectorized(4):
              B[t * 4 + v + 4] = A[t * 4 + v]
