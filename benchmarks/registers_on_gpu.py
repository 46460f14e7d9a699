"""Finds the largest block that a real NVIDIA GPU launches, for each count of registers.

It needs CuPy, and prints the table that test_verify_cuda.py holds capdb's arithmetic to.
"""

import cupy

# It wants more registers than any thread can have, so it takes as many as it is allowed.
HUNGRY = """
extern "C" __global__ void hungry(volatile float* data, int rounds) {
  float kept[260];
  #pragma unroll
  for (int i = 0; i < 260; i++) kept[i] = data[i];
  for (int round = 0; round < rounds; round++) {
    #pragma unroll
    for (int i = 0; i < 260; i++) kept[i] = kept[i] * kept[(i + 1) % 260] + 1.0f;
  }
  #pragma unroll
  for (int i = 0; i < 260; i++) data[i] = kept[i];
}
"""
ALLOWED = (32, 64, 65, 72, 73, 80, 81, 88, 96, 97, 104, 108, 128, 129, 136, 168, 169, 200, 255)


def launches(kernel: cupy.RawKernel, threads: int, data: cupy.ndarray) -> bool:
    try:
        kernel((1,), (threads,), (data, cupy.int32(1)))
    except cupy.cuda.driver.CUDADriverError:
        return False
    cupy.cuda.Device().synchronize()
    return True


def main() -> None:
    properties = cupy.cuda.runtime.getDeviceProperties(0)
    print(properties["name"].decode(), properties["regsPerBlock"], "registers per block")
    data, largest = cupy.zeros(260, "float32"), {}
    for allowed in ALLOWED:
        kernel = cupy.RawKernel(HUNGRY, "hungry", (f"--maxrregcount={allowed}",))
        working = [threads for threads in range(1, 1025) if launches(kernel, threads, data)]
        assert working == list(range(1, len(working) + 1))
        largest[kernel.num_regs] = working[-1]
    print(largest)


if __name__ == "__main__":
    main()
