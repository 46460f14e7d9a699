schema_version: 1
id: integer-overflow
summary: Indices and signed arithmetic fit the type that reaches the shader.
checks:
  - compare: proven
    fact: in_range
    message: "{kernel} {detail}"
advice: compute it in int64, or give the shapes lower bounds
fixes: [widen-indices, emulate-int64]
docs:
  why: >-
    An index is worked out in the type of its buffer's shape, so with int32 shapes it wraps past
    2^31 elements. TVM also narrows int64 by itself: loop variables on every API, and all of it on
    WebGPU. Unsigned integers wrap by definition, and arithmetic on data wraps as its author wrote
    it, so neither is reported unless TVM changes the type.
  failing:
    device: chrome-webgpu-no-f16
    code: |
      @T.prim_func(s_tir=True)
      def scramble(A: T.Buffer((256,), "int32")):
          t = T.launch_thread("threadIdx.x", 256)
          A[t] = T.Cast("int32", T.Cast("int64", t) * T.int64(1103515245) % T.int64(2147483647))
  passing:
    device: chrome-webgpu-no-f16
    code: |
      @T.prim_func(s_tir=True)
      def scramble(A: T.Buffer((256,), "int32")):
          t = T.launch_thread("threadIdx.x", 256)
          A[t] = T.Cast("int32", T.Cast("int64", t) * T.int64(48271) % T.int64(2147483647))
