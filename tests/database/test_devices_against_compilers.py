"""The values that descriptors mark as measured, measured again."""

import pytest
from tvm.relax import op

import capdb
import kernels
from corpus import CASES
from corpus.judges import generated, shaders
from kernels import buffers, kernel, rules
from templates import scheduled


def _scale(dtype):
    return kernel(f'B[tx] = T.Cast("{dtype}", T.Cast("float32", A[tx]) * 2.0)', buffers(dtype))


def _atomic_add(dtype, name="atomicAdd"):
    return kernel(
        f'T.evaluate(T.call_extern("{dtype}", "{name}", T.address_of(B[0]), A[tx]))', buffers(dtype)
    )


def _widen_pairs(dtype):
    body = 'for v in T.vectorized(2):\n    B[tx * 2 + v] = T.Cast("float16", A[tx * 2 + v])'
    return kernel(body, f"{buffers(dtype, names='A')}, {buffers('float16', names='B')}")


@pytest.mark.parametrize(
    ("make", "dtype", "arch", "accepted"),
    [
        (_scale, "bfloat16", "sm_75", True),
        (kernels.copy, "float8_e4m3fn", "sm_86", True),
        (_scale, "float8_e4m3fn", "sm_89", True),
        (_scale, "float8_e8m0fnu", "sm_89", True),
        (_scale, "float8_e3m4", "sm_89", False),
        (_scale, "float6_e2m3fn", "sm_90", False),
        (_scale, "float6_e2m3fn", "sm_100", True),
        (_scale, "float4_e2m1fn", "sm_75", False),
        (_scale, "float4_e2m1fn", "sm_80", True),
        (kernels.copy, "int4", "sm_75", True),
        (_widen_pairs, "float8_e4m3fn", "sm_89", True),
        (_widen_pairs, "float4_e2m1fn", "sm_120", False),
        (_atomic_add, "bfloat16", "sm_80", True),
        (_atomic_add, "float16", "sm_75", True),
        (_atomic_add, "int64", "sm_86", False),
    ],
)
def test_narrow_types_on_cuda(make, dtype, arch, accepted, nvcc):
    function = make(dtype)
    try:
        compiles = nvcc(generated(function, capdb.get_device(arch).target()), arch).accepted
    except RuntimeError:
        compiles = False
    report = capdb.check(function, arch)
    assert (compiles, report.ok, report.complete) == (accepted, accepted, True)


@pytest.mark.parametrize(("arch", "accepted"), [("sm_75", False), ("sm_80", True)])
def test_async_copy_needs_ampere(arch, accepted, nvcc):
    function = kernel(
        """
        S = T.alloc_buffer((256,), "float32", scope="shared")
        T.ptx.cp.async_.ca.shared.global_(T.address_of(S[tx * 4]), T.address_of(A[tx * 4]), 16)
        T.ptx.cp.async_.wait_all()
        B[tx] = S[tx * 4]
        """
    )
    assert nvcc(generated(function, capdb.get_device(arch).target()), arch).accepted == accepted
    assert rules(capdb.check(function, arch)) == (set() if accepted else {"unsupported-feature"})


@pytest.mark.parametrize(
    "name",
    [
        "op-cast-to-int8", "op-cast-to-int16", "op-where-mask", "op-add-bfloat16", "op-atanh",
        "op-mod", "op-softmax", "op-maximum-minus-inf", "op-argsort", "op-gelu", "value-log1p",
        "value-hypot", "value-popcount", "value-shuffle", "vector-8",
    ],
)  # fmt: skip
def test_opencl_source_compiles_where_capdb_passes_it(name, pocl):
    target = capdb.get_device("8gen3").target()
    module = CASES[name](target)
    try:
        compiles = pocl(generated(module, target)).accepted
    except RuntimeError:
        compiles = False
    report = capdb.check(module, "8gen3")
    assert (report.ok, report.complete) == (compiles, True)


def test_chromium_has_dp4a(chromium):
    params = f"{buffers('int8x4', names='AB')}, {buffers('int32', names='C')}"
    function = kernel("C[tx] = T.dp4a(A[tx], B[tx], 0)", params)
    ((name, source),) = shaders(generated(function, "webgpu")).items()
    assert chromium.compile(source, name, {}).accepted
    assert capdb.check(function, "chrome-webgpu-no-f16").findings == []


@pytest.mark.parametrize(("length", "accepted"), [(2049, True), (16385, False)])
def test_chromium_limits_one_private_array(length, accepted, chromium):
    function = kernels.private(length)
    ((name, source),) = shaders(generated(function, "webgpu")).items()
    assert chromium.compile(source, name, {}).accepted == accepted
    assert rules(capdb.check(function, "chrome-no-f16"), "warning" if accepted else "error") == {
        "private-memory"
    }


def test_subgroup_reductions_are_judged_as_chromium_does(chromium, write):
    device = write(
        "wide.yaml",
        "id: wide\nextends: chrome-webgpu-no-f16\nsources: {s: {title: a test, basis: inferred}}\n"
        "limits: {subgroup_min: 32, subgroup_max: 32}\nfeatures: {shuffle: true}\n",
    )
    target = capdb.get_device(device).target()
    module = scheduled(op.nn.softmax, (8, 1000), target=target)
    ((name, source),) = shaders(generated(module, target)).items()
    assert "subgroupShuffleDown" in source
    assert (
        capdb.check(module, device).ok == chromium.compile(source, name, {}, ["subgroups"]).accepted
    )
