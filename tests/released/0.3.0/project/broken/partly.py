from tvm.script import tirx as T


@T.prim_func(s_tir=True)
def wide(A: T.Buffer((2048,), "float32")):
    tx = T.launch_thread("threadIdx.x", 2048)
    A[tx] = 1.0


@T.prim_func(s_tir=True)
def unlowerable(A: T.Buffer((64,), "float32"), count: T.int32):
    tx = T.launch_thread("threadIdx.x", 64)
    for i in T.unroll(count):
        A[tx + i] = 1.0
