from tvm.script import tirx as T


@T.prim_func(s_tir=True)
def wide(A: T.Buffer((2048,), "float32")):
    tx = T.launch_thread("threadIdx.x", 2048)
    A[tx] = 1.0


@T.prim_func(s_tir=True)
def staged(A: T.Buffer((64,), "float32"), B: T.Buffer((64,), "int32")):
    tx = T.launch_thread("threadIdx.x", 64)
    S = T.alloc_buffer((16384,), "float32", scope="shared")
    for i in range(256):
        S[i * 64 + tx] = A[tx]
    A[tx] = S[B[tx] % 16384]


@T.prim_func(s_tir=True)
def half(A: T.Buffer((64,), "float16")):
    tx = T.launch_thread("threadIdx.x", 64)
    A[tx] = A[tx] + A[tx]


@T.prim_func(s_tir=True)
def keyword(A: T.Buffer((64,), "float32"), template: T.float32):
    tx = T.launch_thread("threadIdx.x", 64)
    A[tx] = template


@T.prim_func(s_tir=True)
def unscheduled(A: T.Buffer((64,), "float32")):
    for i in range(64):
        with T.sblock("fill"):
            v = T.axis.spatial(64, i)
            A[v] = 1.0
