schema_version: 1
id: threads-per-block
summary: A block may hold only so many threads.
checks:
  - fact: threads
    limit: threads_per_block
    message: "{kernel} has {used} threads in a block; {device} allows {limit}"
  - compare: below-known-bad
    fact: threads
    quirk: threads_per_block
    severity: warning
    only_if: rule-is-silent
    message: "{kernel} has {used} threads in a block; {limit} have failed on {device}: {detail}"
advice: schedule it under the device's target, or bind fewer threads
fixes: [reschedule-matmul, retile-attention, fold-threads]
docs:
  why: >-
    TVM builds a block of any size for WebGPU, OpenCL and Metal, and the launch then fails. On
    Adreno, Mali and Apple GPUs, a kernel that uses many registers gets fewer threads than the
    device states. TIR does not show registers, so a count at or above one that is reported to have
    failed on the device is a warning. So is more than 256 on ROCm, which launches only if an AMD GPU
    was there when TVM built the kernel.
  error_text: >-
    The total number of workgroup invocations (512) exceeds the maximum allowed (256).
  failing:
    device: chrome-webgpu-no-f16
    code: |
      @T.prim_func(s_tir=True)
      def clear(A: T.Buffer((512,), "float32")):
          ty = T.launch_thread("threadIdx.y", 16)
          tx = T.launch_thread("threadIdx.x", 32)
          A[ty * 32 + tx] = 0.0
  passing:
    device: chrome-webgpu-no-f16
    code: |
      @T.prim_func(s_tir=True)
      def clear(A: T.Buffer((256,), "float32")):
          ty = T.launch_thread("threadIdx.y", 8)
          tx = T.launch_thread("threadIdx.x", 32)
          A[ty * 32 + tx] = 0.0
