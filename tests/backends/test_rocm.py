"""ROCm, against the LLVM in TVM's wheel."""

import json
import random

import pytest
import tvm

import capdb
from campaign.compilers import built_by_llvm, llvm_answer
from capdb.backends.rocm import functions
from fix_cases import matmul
from kernels import buffers, kernel, kernel_source

DEVICES = capdb.get_fleet("rocm-all").devices
SHUFFLE = "B[tx] = T.tvm_warp_shuffle{}(T.uint32(0), A[tx], {}, 32, 32)"
ARRAY = 'S = T.alloc_buffer(({},), "float32", scope="{}")\nS[tx] = A[tx]\nB[tx] = S[63 - tx]'
# Each has its buffers' type, and a body.
CURED = {
    "tan": ("float32", "B[tx] = T.tan(A[tx]) + T.atan2(A[tx], 2.0) + T.exp10(A[tx])"),
    "ldexp": ("float32", "B[tx] = T.ldexp(A[tx], tx % 3) + T.fmod(A[tx], 0.3)"),
    "half": ("float16", "B[tx] = T.cosh(A[tx])"),
    "bfloat": ("bfloat16", "B[tx] = T.atan(A[tx])"),
    "lanes": ("float32", "for v in T.vectorized(4):\n    B[tx * 4 + v] = T.sinh(A[tx * 4 + v])"),
    "wide": ("float64", "B[tx] = T.sin(A[tx]) + T.tanh(A[tx]) + T.sigmoid(A[tx])"),
    "wide-erf": ("float64", "B[tx] = T.erf(A[tx])"),
    "dynamic-barrier": ("float32", ARRAY.format(64, "shared.dyn")),
    "equal-truths": ("int32", 'B[tx] = T.Cast("int32", (A[tx] > 3) != (B[tx] > 3))'),
    "greater-truth": ("int32", 'B[tx] = T.Cast("int32", T.max(A[tx] > 3, B[tx] > 3))'),
    "half-shuffle": ("float16", SHUFFLE.format("_down", 1)),
    "wide-shuffle": ("float64", SHUFFLE.format("_up", 2)),
    "xor-shuffle": ("int32", SHUFFLE.format("_xor", 5)),
    "wide-lane": ("float32", SHUFFLE.format("", 'T.Cast("int64", T.min(T.abs(A[tx]), 1.0) * 9.0)')),
}
REFUSED = {
    "c-function": ("float32", 'B[tx] = T.call_extern("float32", "expf", A[tx])'),
    "not-in-ocml": ("float32", 'B[tx] = T.call_extern("float32", "__ocml_no_f32", A[tx])'),
    "no-intrinsic": ("float32", 'B[tx] = T.call_extern("float32", "llvm.no.f32", A[tx])'),
    "popcount": ("uint32", "B[tx] = T.popcount(A[tx])"),
    "global-barrier": ("float32", 'T.tvm_storage_sync("global")\nB[tx] = A[tx]'),
    "variable-array": ("int32", 'S = T.alloc_buffer((A[0],), "int32", scope="local")\n'
                       "S[A[1]] = A[tx]\nB[tx] = S[A[2]]"),
    "atomic": ("int64", 'T.call_intrin("int64", "tirx.atomic_add", T.address_of(B[0]), A[tx])'),
    "float4": ("float4_e2m1fn", "B[tx] = A[tx] + A[tx]"),
    "parallel": ("float32", "for j in T.parallel(2):\n    B[tx * 2 + j] = A[tx]"),
}  # fmt: skip


def case(name):
    dtype, body = (CURED | REFUSED)[name]
    return kernel(body, buffers(dtype))


def arrays(scope, *shapes):
    """No optimizer can drop these, which are pairs of a length and a type."""
    lines = [
        f'S{i} = T.alloc_buffer(({n},), "{t}", scope="{scope}")' for i, (n, t) in enumerate(shapes)
    ]
    lines += [f"S{i}[I[tx + {i}]] = A{i}[tx]" for i in range(len(shapes))]
    lines += [f"A{i}[tx] = S{i}[I[tx + {i + 99}]]" for i in range(len(shapes))]
    params = [buffers(dtype, names=[f"A{i}"]) for i, (_, dtype) in enumerate(shapes)]
    return kernel("\n".join(lines), ", ".join([*params, buffers("int32", names="I")]))


@pytest.mark.parametrize("name", CURED | REFUSED)
def test_what_llvm_or_tvm_refuses_is_an_error(name):
    assert llvm_answer(case(name), "gfx1100")[0]
    assert capdb.check(case(name), "gfx1100").errors


@pytest.mark.parametrize("name", CURED)
def test_a_cure_keeps_the_results_and_llvm_accepts_it(name):
    result = capdb.fix(case(name), "gfx1100", verify=True)
    assert result.report.findings == []
    assert [each.status for each in result.verifications] == ["verified"]
    assert built_by_llvm(result.module, "gfx1100").undefined == []


def test_ocml_has_each_function_that_a_cure_may_call():
    stems = (*functions._WITHOUT_A_RULE, *functions._NOT_IN_FLOAT64, "erf", "tanh")
    assert {
        f"__ocml_{stem}_f{bits}" for stem in stems for bits in (32, 64)
    } < functions.ocml_names()


@pytest.mark.parametrize(
    "call",
    [
        'T.call_extern("float32", "llvm.amdgcn.rcp.f32", A[tx])',
        'T.call_llvm_pure_intrin("float32", "llvm.amdgcn.rcp", A[tx])',
        'T.call_extern("float32", "__ocml_tan_f64", A[tx])',
    ],
)
def test_a_call_that_capdb_cannot_judge_is_unknown(call):
    [finding] = capdb.check(kernel(f"B[tx] = {call}"), "gfx942").findings
    assert (finding.severity, finding.rule) == ("unknown", "unsupported-feature")


def test_a_scalar_on_which_the_generator_would_crash():
    function = kernel("B[tx] = A[tx] * x", f"{buffers('bfloat16')}, x: T.bfloat16")
    assert "narrow-float-scalar" in {each.fault for each in capdb.check(function, "gfx942").errors}


@pytest.mark.parametrize("device", DEVICES, ids=lambda device: device.id)
def test_a_descriptor_has_llvms_shared_memory_and_wave(device):
    most = device.limit("shared_bytes").value
    [figures] = built_by_llvm(arrays("shared", (most, "int8")), device.id).kernels.values()
    assert figures["group_segment_fixed_size"] == most
    assert {device.limit(f"subgroup_{end}").value for end in ("min", "max")} == {
        figures["wavefront_size"]
    }
    assert llvm_answer(arrays("shared", (most + 1, "int8")), device.id)[0]


@pytest.mark.parametrize(("device", "most"), [("gfx942", 131056), ("gfx1030", 262112)])
@pytest.mark.parametrize("spare", [0, 4])
def test_a_stack_frame_is_larger_than_its_array(device, most, spare):
    function = arrays("local", ((most - spare) // 4, "float32"))
    is_refused = llvm_answer(function, device)[0] is not None
    assert is_refused == (spare == 0)
    assert bool(capdb.check(function, device).errors) == is_refused


@pytest.mark.parametrize("seed", range(5))
def test_shared_memory_is_laid_out_as_llvm_does(seed):
    dice = random.Random(seed)
    dtypes = ("int8", "float16", "int32", "float64", "bool", "float32x3", "int8x4", "float32x8")
    shapes = [(dice.randint(1, dice.choice((9, 70))), t) for t in dice.sample(dtypes, 5)]
    function = arrays("shared", *shapes)
    [figures] = built_by_llvm(function, "gfx942").kernels.values()
    [facts] = capdb.check(function, "gfx942").kernels
    assert facts.shared_bytes == figures["group_segment_fixed_size"]


def test_static_and_dynamic_shared_memory_have_one_limit():
    body = """
        S = T.alloc_buffer((256,), "float32", scope="shared")
        D = T.alloc_buffer((16384,), "float32", scope="shared.dyn")
        S[A[tx]] = 1.0
        D[A[tx]] = 2.0
        B[tx] = T.Cast("int32", S[B[tx]] + D[B[tx]])
    """
    finding = capdb.check(kernel(body, buffers("int32")), "mi300x").errors[0]
    assert (finding.rule, finding.used, finding.limit) == ("shared-memory", 66560, 65536)


@pytest.mark.parametrize(
    ("axes", "found"),
    [
        ({"tx": 256}, []),
        ({"tx": 257}, [("warning", "threads-per-block")]),
        ({"tx": 1, "tz": 1024}, [("warning", "threads-per-block")]),
        ({"tx": 33, "ty": 32}, [("error", "threads-per-block")]),
        ({"tx": 256, "bx": 2**24 - 1, "by": 65536}, []),
        ({"tx": 256, "bx": 2**24}, [("error", "grid-dimension")]),
        ({"tx": 1, "bz": 65537}, [("error", "grid-dimension")]),
    ],
)
def test_launches(axes, found):
    report = capdb.check(kernel("B[tx] = A[tx]", **axes), "gfx942")
    assert [(each.severity, each.rule) for each in report.findings] == found


@pytest.mark.parametrize(("width", "warp", "fits"), [(32, 32, "gfx1100"), (64, 32, "gfx942")])
def test_a_shuffle_needs_its_wave(width, warp, fits):
    function = kernel(f"B[tx] = T.tvm_warp_shuffle_down(T.uint32(0), A[tx], 1, {width}, {warp})")
    [error] = capdb.check(function, ["gfx942", "gfx1100"]).errors
    assert error.rule == "subgroup-size"
    assert error.device != fits


def test_a_target_is_made_in_silence_for_what_llvm_compiles_for(capfd):
    attrs = capdb.get_device("rx-7900-xtx-rocm").target().attrs
    assert capfd.readouterr() == ("", "")
    assert (attrs["mcpu"], attrs["thread_warp_size"]) == ("gfx1100", 32)
    [figures] = built_by_llvm(kernel("B[tx] = A[tx]"), "gfx1100").kernels.values()
    assert attrs["max_num_threads"] <= figures["max_flat_workgroup_size"]


@pytest.mark.parametrize("target", ["{}", "{arch: gfx940}", "{arch: 'gfx90a:xnack-'}"])
def test_a_processor_that_llvm_lacks_is_refused(target, write):
    device = capdb.get_device(write("d.yaml", f"id: d\nextends: rocm-base\ntarget: {target}\n"))
    for use in (device.target, lambda: capdb.check(kernel("B[tx] = A[tx]"), ["gfx942", device])):
        with pytest.raises(capdb.UsageError, match=r"needs a target\.arch"):
            use()


def test_tvm_does_not_warn_that_rocm_is_missing(capfd):
    for function in (case("dynamic-barrier"), matmul()):
        assert capdb.fix(function, "gfx942").steps
    assert capfd.readouterr().err == ""


def test_checking_leaves_tvms_callbacks_as_they_were():
    name = "tvm_callback_rocm_bitcode_path"
    before = tvm.get_global_func(name)
    assert not capdb.check(case("popcount"), "gfx942", cache=False).ok
    assert tvm.get_global_func(name).same_as(before)


def test_verify_goes_on_after_llvm_ends_its_process(cli, write):
    large = 'S = T.alloc_shared((16385,), "int32")\nS[A[tx]] = tx\nB[tx] = S[B[tx]]'
    sources = {
        "too_large": kernel_source(large, buffers("int32"), "too_large"),
        "fits": kernel_source(ARRAY.format(64, "shared"), name="fits"),
        "unlinked": kernel_source("B[tx] = T.tan(A[tx])", name="unlinked"),
        "wide": kernel_source("B[tx] = A[tx]", name="wide", tx=512),
    }
    path = write("k.py", "from tvm.script import tirx as T\n" + "\n".join(sources.values()))
    _, output, _ = cli("verify", path, "-d", "mi300x", "--format", "json")
    found = {each["function"]: each for each in json.loads(output)["kernels"]}
    assert {name: (each["compiler"]["verdict"], each["agree"]) for name, each in found.items()} == {
        "too_large": ("refused", True),
        "fits": ("accepted", True),
        "unlinked": ("refused", True),
        "wide": ("unknown", None),
    }
    assert "local memory (65540) exceeds limit (65536)" in found["too_large"]["compiler"]["message"]
    assert "at most 256 threads" in found["wide"]["compiler"]["note"]
    assert found["fits"]["resources"]["lds_bytes"] == 256
    assert found["fits"]["resources"]["vgprs"] == found["fits"]["registers"]["per_thread"] > 0
