schema_version: 1
id: block-race
summary: No block writes what another block of the launch reads or writes.
checks:
  - compare: proven
    fact: blocks_apart
    message: "{kernel} {detail}"
advice: give each block its own part of the buffer, use an atomic, or split the kernel in two
fixes: []
docs:
  why: >-
    Blocks run in any order, and no barrier joins them. Blocks that only store the same value to one
    place do not race, and neither do atomics. Indices that are read from data are taken to differ.
    A race that needs particular arguments or data is a warning.
  failing:
    device: sm_86
    code: |
      @T.prim_func(s_tir=True)
      def row_sums(A: T.Buffer((8, 64), "float32"), B: T.Buffer((64,), "float32")):
          b = T.launch_thread("blockIdx.x", 8)
          t = T.launch_thread("threadIdx.x", 64)
          B[t] = B[t] + A[b, t]
  passing:
    device: sm_86
    code: |
      @T.prim_func(s_tir=True)
      def row_sums(A: T.Buffer((8, 64), "float32"), B: T.Buffer((512,), "float32")):
          b = T.launch_thread("blockIdx.x", 8)
          t = T.launch_thread("threadIdx.x", 64)
          B[b * 64 + t] = B[b * 64 + t] + A[b, t]
