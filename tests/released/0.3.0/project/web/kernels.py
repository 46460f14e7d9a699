from tvm.script import tirx as T


@T.prim_func(s_tir=True)
def bounded(a: T.handle):
    n = T.int64()
    A = T.match_buffer(a, (n,), "float32")
    bx = T.launch_thread("blockIdx.x", 64)
    A[bx] = 1.0


@T.prim_func(s_tir=True)
def unbounded(a: T.handle):
    m = T.int64()
    A = T.match_buffer(a, (m,), "float32")
    bx = T.launch_thread("blockIdx.x", 64)
    A[bx] = 1.0


@T.prim_func(s_tir=True)
def deep(A: T.Buffer((64,), "float32")):
    bz = T.launch_thread("blockIdx.z", 64)
    A[bz] = 1.0


@T.prim_func(s_tir=True)
def long(A: T.Buffer((64,), "int64")):
    tx = T.launch_thread("threadIdx.x", 64)
    A[tx] = A[tx] + T.int64(1)


@T.prim_func(s_tir=True)
def infinite(A: T.Buffer((64,), "float32")):
    tx = T.launch_thread("threadIdx.x", 64)
    A[tx] = T.float32("inf")


@T.prim_func(s_tir=True)
def mistyped(A: T.Buffer((64,), "int32")):
    tx = T.launch_thread("threadIdx.x", 64)
    A[tx] = T.call_pure_extern("int32", "sqrt", A[tx])
