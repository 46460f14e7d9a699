"""A sample of the campaign, and a case for each kind of disagreement that it has found."""

import json
from contextlib import closing

import numpy as np
import pytest

import capdb
from campaign import agreement, fixing, launches, lockstep, regressions
from campaign.cases import family_of, make_case, script_of
from campaign.compilers import Compilers, build
from campaign.isolation import Child
from campaign.journal import Journal
from capdb.drivers.opencl import OpenClKernel
from capdb.drivers.wgpu_runtime import WgslKernel
from capdb.execute.runtimes import run
from corpus.judges import generated, opencl_source
from kernels import buffers, kernel, only, rules

CHROME = "chrome-webgpu-no-f16"
LAUNCHED = json.loads(launches.RECORD.read_text())["failures"]


def here(function, *arguments):
    return function(*arguments)


def cases(table):
    named = [(device, name, make) for device, each in table.items() for name, make in each.items()]
    params = [pytest.param(device, make, id=f"{device}-{name}") for device, name, make in named]
    return pytest.mark.parametrize(("device", "make"), params)


@pytest.fixture(scope="module")
def compilers(chromium):
    """nvcc is asked only about a source that is not on record."""
    verdicts = Journal()
    verdicts.entries = Journal(regressions.RECORD).entries
    return Compilers(verdicts, chromium)


def refusal(compilers, module, device):
    source, unbuilt = build(module, device)
    return compilers.ask(source, device)[0] if source else unbuilt


def test_a_seed_always_gives_the_same_kernel():
    assert script_of("webgpu", 0) == script_of("webgpu", 0) != script_of("webgpu", 20)


def test_a_sample_agrees_with_chromium(compilers):
    found = {seed: agreement.compare("webgpu", seed, compilers, here) for seed in range(20)}
    results = [(seed, *each) for seed, by_device in found.items() for each in by_device.values()]
    assert [each for each in results if each[1] in agreement.DISAGREEMENTS] == []
    assert {"both accept", "both refuse"} <= {each[1] for each in results}


def test_a_sample_agrees_with_llvm():
    with closing(Child()) as child:
        found = [
            agreement.compare("rocm", seed, Compilers(Journal()), child.call) for seed in range(20)
        ]
    results = [each for by_device in found for each in by_device.values()]
    assert [each for each in results if each[0] in agreement.DISAGREEMENTS] == []
    assert {"both accept", "both refuse"} <= {each[0] for each in results}


@pytest.mark.usefixtures("nvcc")
@pytest.mark.parametrize("seed", [4, 77])
def test_a_sample_agrees_with_nvcc(seed):
    ((outcome, *reasons),) = agreement.compare("cuda", seed, Compilers(Journal()), here).values()
    assert outcome.startswith("both"), reasons


@pytest.mark.usefixtures("wgpu")
def test_a_sample_of_passed_exchanges_is_right_on_narrow_subgroups(compilers):
    seeds = [seed for seed in range(80) if family_of(seed) == "exchange"]
    found = [lockstep.compare("webgpu", seed, compilers, here) for seed in seeds]
    outcomes = {outcome for each in found for outcome, _ in each.values()}
    assert "passed, and right" in outcomes
    assert outcomes.isdisjoint(lockstep.DISAGREEMENTS)


@cases(regressions.REFUSED)
def test_what_a_compiler_refuses_is_an_error(device, make, compilers):
    assert refusal(compilers, make(), device)
    assert agreement.opinion(make(), device)[0] == "refused"


@cases(regressions.ACCEPTED)
def test_what_a_compiler_accepts_is_no_error(device, make, compilers):
    assert refusal(compilers, make(), device) is None
    assert capdb.check(make(), device).ok


@pytest.mark.usefixtures("wgpu", "pocl")
@cases(regressions.FIXABLE)
def test_what_a_compiler_refuses_is_fixed(device, make, compilers):
    assert refusal(compilers, make(), device)
    result = capdb.fix(make(), device, verify=True)
    assert result.steps
    assert result.report.ok
    assert [each.status for each in result.verifications] == ["verified"]
    assert refusal(compilers, result.module, device) is None


# Those with thousands of parameters take TVM half a minute.
@pytest.mark.parametrize("name", [name for name in launches.CASES if "parameters" not in name])
def test_sm_90_agrees_with_a_real_launch(name):
    assert capdb.check(launches.CASES[name](), "sm_90").ok == (LAUNCHED[name] is None)


@pytest.mark.parametrize("name", [name for name in launches.CASES if "private" in name])
def test_what_fails_only_on_a_card_with_less_memory_is_a_warning(name):
    on_h100 = json.loads(launches.RECORD.with_stem("launches_h100").read_text())["failures"][name]
    expected = ["error"] if LAUNCHED[name] else ["warning"] if on_h100 else []
    assert [f.severity for f in capdb.check(launches.CASES[name](), "h100").findings] == expected


def test_cuda_parameters_are_counted_with_their_padding():
    params = f"{buffers(names='B')}, a: T.int64, b: T.int32, c: T.int64"
    function = kernel('B[tx] = T.Cast("float32", a + b + c)', params)
    assert capdb.check(function, "sm_90").kernels[0].scalar_bytes == 8 + 4 + 4 + 8


@pytest.mark.usefixtures("wgpu")
def test_dp4a_without_parentheses_is_an_error_and_is_fixed():
    numbers = np.random.default_rng(0).integers(-(2**31), 2**31, 4096).astype(np.int32)
    numbers[0] = 5
    lanes = numbers.view(np.int8).reshape(-1, 4).astype(np.int32)
    expected = ((lanes[:64] * lanes[1:65]).sum(1) + 5) * 3

    def computed(function):
        output = np.zeros(4096, np.int32)
        WgslKernel(build(function, CHROME)[0], "main_kernel").launch([numbers, output], [], (1, 1))
        return output[:64]

    function = regressions.DOT_PRODUCT_TIMES_THREE()
    assert not np.array_equal(computed(function), expected)
    assert "dp4a" in only(capdb.check(function, CHROME), "unsupported-feature").message
    assert np.array_equal(computed(capdb.fix(function, CHROME).module), expected)


@pytest.mark.parametrize(("store", "is_refused"), [("B", True), ("A", False)])
def test_a_buffer_bound_twice_may_not_be_written(store, is_refused):
    view = 'V = T.decl_buffer((4096,), "float32", data=B.data)'
    function = kernel(f"{store}[tx] = V[tx + 64] + B[tx + 128]", before=view)
    assert build(function, CHROME)[0].count("var<storage") == (2 if is_refused else 3)
    assert capdb.check(function, CHROME).ok != is_refused
    assert capdb.check(function, "sm_90").ok


@pytest.mark.usefixtures("wgpu")
@pytest.mark.parametrize("leave", ["return 0", "T.thread_return()"])
def test_a_return_in_a_loop_is_fixed(leave):
    body = f"for i in range(9):\n    if i > tx:\n        {leave}\n    B[tx] += 1.0\nB[tx] += 100.0"
    source, _ = build(capdb.fix(kernel(body), CHROME).module, CHROME)
    output = np.zeros(4096, np.float32)
    WgslKernel(source, "main_kernel").launch([output], [], (1, 1))
    assert output[:10].tolist() == [1, 2, 3, 4, 5, 6, 7, 8, 109, 109]


@pytest.mark.usefixtures("pocl")
@pytest.mark.parametrize(
    ("value", "is_wrong"),
    [
        ("T.Select(tx < 64 + N[0], A[i], 0.0)", True),
        ('T.Cast("float32", A[i] > 0.0)', True),
        ("T.Select(A[i] > 0.0, A[i], 0.0)", False),
    ],
)
def test_vectors_of_conditions_on_opencl(value, is_wrong):
    def is_right(function):
        arrays = [np.ones(4096, np.float32), np.zeros(4096, np.float32), np.ones(4096, np.int32)]
        source = opencl_source(function)
        used = arrays if "N[" in value else arrays[:2]
        OpenClKernel(source, "main_kernel").launch(used, (1, 1, 1), (64, 1, 1))
        return bool((arrays[1][:256] == 1).all())

    body = f"for v in T.vectorized(4):\n    B[i] = {value}".replace("[i]", "[tx * 4 + v]")
    function = kernel(body, f"{buffers()}, {buffers('int32', names='N')}")
    assert is_right(function) != is_wrong
    assert capdb.check(function, "adreno-740").ok != is_wrong
    assert is_right(capdb.fix(function, "adreno-740").module)


def test_a_view_that_tvm_ignores_is_an_error():
    body = """
        S = T.alloc_buffer((64,), "float32", scope="shared")
        S[tx] = A[tx]
        V = T.decl_buffer((64,), "int32", data=S.data, scope="shared")
        B[tx] = T.Cast("float32", V[63 - tx])
    """
    assert "bitcast" not in build(kernel(body), CHROME)[0]
    assert "as int32" in only(capdb.check(kernel(body), CHROME), "unsupported-feature").message


def test_a_size_is_followed_through_a_common_subexpression():
    body = """
        S = T.alloc_buffer((T.min(n, 16),), "float32", scope="shared")
        for i in range(T.min(n, 16)):
            S[i] = A[i]
        B[tx] = S[I[tx]]
    """
    function = kernel(body, f"{buffers()}, {buffers('int32', names='I')}, n: T.int32")
    assert "array<f32, 16>" in build(function, CHROME)[0]
    assert capdb.check(function, CHROME).findings == []


def test_a_bfloat16_scalar_is_an_error():
    function = kernel('B[tx] = T.Cast("float32", scale)', f"{buffers()}, scale: T.bfloat16")
    assert build(function, "sm_90")[0] is None
    assert "scale" in only(capdb.check(function, "sm_90"), "unsupported-feature").message


def test_a_variable_that_the_vectorizer_loses_is_an_error():
    body = """
        for v in T.vectorized(4):
            held: T.let = A[tx * 4 + v] * 2.0
            if A[tx * 4 + v] > 0.0:
                B[tx * 4 + v] = held
    """
    assert "not passed in" in build(kernel(body), "sm_90")[1]
    assert "held" in only(capdb.check(kernel(body), "sm_90"), "unsupported-feature").message
    assert build(capdb.fix(kernel(body), "sm_90").module, "sm_90")[0]


def test_a_function_of_opencl_alone_is_not_passed_on_cuda():
    function = kernel('B[tx] = T.call_pure_extern("float32", "clamp", A[tx], 0.0, 1.0)')
    assert not capdb.check(function, "sm_90").complete


@pytest.mark.usefixtures("wgpu")
def test_threads_are_folded_around_a_barrier_that_some_skip():
    body = """
        total = T.alloc_buffer((1,), "int32", scope="local")
        if ty < 2:
            with T.attr(T.comm_reducer(lambda x, y: x + y, [0]), "reduce_scope", 0):
                T.tvm_thread_allreduce(T.uint32(1), A[ty * 512 + tx], T.bool(True), total[0], tx)
            if tx == 0:
                B[ty] = total[0]
    """
    result = capdb.fix(kernel(body, buffers("int32"), ty=4, tx=512), "sm_90")
    assert [step.fix for step in result.steps] == ["fold-threads"]
    sums = np.zeros(4096, np.int32)
    run(result.module, [np.ones(4096, np.int32), sums])
    assert sums[:4].tolist() == [512, 512, 0, 0]


@pytest.mark.usefixtures("wgpu")
def test_a_buffer_of_triples_is_an_error_on_webgpu():
    function = kernel("B[tx] = T.Broadcast(T.float32(1), 3)", buffers("float32x3", 64, "B"))
    output = np.zeros(64 * 3, np.float32)
    WgslKernel(build(function, CHROME)[0], "main_kernel").launch([output], [], (1, 1))
    assert not output.all()
    assert "three" in only(capdb.check(function, CHROME), "unsupported-feature").message


@pytest.mark.usefixtures("pocl", "wgpu")
def test_a_runtime_that_gets_the_original_wrong_too_shows_no_mismatch():
    # A GPU takes a shift's count modulo 32, and NumPy shifts every bit out.
    function = kernel("B[tx] = T.clz(T.shift_left(tx, A[tx]) - A[tx])", buffers("int32"))
    result = capdb.fix(function, "webgpu-default", verify=True)
    assert "the original itself differs" in result.verifications[0].detail


def test_a_branch_on_a_vector_is_an_error():
    # nvcc: "expression must have bool type". TVM writes it as it converts fp8 for older GPUs.
    report = capdb.check(make_case("cuda", 100212), "sm_75")
    assert any("branches on a vector" in each.message for each in report.errors)


@pytest.mark.parametrize(("blocks", "is_padded"), [(65537, True), (65538, False)])
def test_a_padded_grid_is_a_warning(blocks, is_padded, chromium):
    function = kernel("B[bx] += 1.0", buffers(size=blocks, names="B"), bx=blocks, tx=1)
    launch = (build(function, CHROME)[0], "", [np.zeros(blocks, np.float32)], (blocks, 1))
    (counts,) = lockstep.on_swiftshader(chromium, *launch)
    assert counts.max() == 1 + is_padded
    assert rules(capdb.check(function, CHROME), "warning") == (
        {"grid-dimension"} if is_padded else set()
    )


def test_static_memory_joins_dynamic_where_tvm_would_not_opt_in():
    result = capdb.fix(launches.CASES["shared-16384-dynamic-32772"](), "sm_90")
    assert [step.fix for step in result.steps] == ["use-dynamic-shared"]
    assert result.report.ok


@pytest.mark.usefixtures("wgpu", "pocl")
@pytest.mark.parametrize(
    "seed",
    [1642, 1458, 1215, 1021, 1600, 2336],
    ids=["continue", "view", "sum-of-bools", "vector-to-bool", "rounding", "inverted-uint64"],
)
def test_a_kernel_that_once_mismatched(seed):
    outcome, reason, _ = fixing.fixed(make_case("webgpu", seed), "webgpu-default")
    assert outcome in ("fixed and verified", "not fixed"), reason


def test_an_array_is_as_large_as_tvm_declares_it_whatever_the_bounds():
    function = make_case("webgpu", 100032)
    assert "array<f32, 20000>" in build(function, CHROME)[0]
    assert only(capdb.check(function, CHROME, {"n": 64}), "private-memory").used == 80000


def test_a_wide_shift_is_not_narrowed():
    result = capdb.fix(kernel("B[tx] = A[tx] << 32", buffers("int64")), CHROME, unsafe=True)
    assert not result.steps
    assert any("by 32 bits" in each.reason for each in result.declined)


def test_a_return_that_tvm_drops_is_an_error():
    function = kernel("if tx > 8:\n    return 0\nB[tx] = A[tx]")
    assert build(function, CHROME)[0].count("return;") == 1  # That of TVM's own guard.
    assert rules(capdb.check(function, CHROME), "error") == {"unsupported-feature"}
    assert "return;" in build(function, "sm_90")[0]
    assert capdb.check(function, "sm_90").ok


@pytest.mark.usefixtures("wgpu", "pocl")
def test_an_undefined_result_is_no_mismatch():
    body = 'B[tx] = T.Cast("int32", T.min(A[tx], T.float32("inf")) * T.float32(1e30))'
    function = kernel(body, f"{buffers(names='A')}, {buffers('int32', names='B')}")
    outcome, reason, _ = fixing.fixed(function, CHROME)
    assert outcome == "fixed, not verified"
    assert "does not fit" in reason


def test_the_shader_alone_gets_chromiums_verdict(compilers, write):
    tables = regressions.REFUSED, regressions.FIXABLE, regressions.ACCEPTED
    sources = {
        name: build(make(), CHROME)[0] for t in tables for name, make in t.get(CHROME, {}).items()
    }
    built = {name: source for name, source in sources.items() if source}
    passed = {name for name, text in built.items() if capdb.check(write("k.wgsl", text), CHROME).ok}
    assert passed == {name for name, text in built.items() if not compilers.ask(text, CHROME)[0]}


@pytest.mark.parametrize(
    ("value", "scalar", "written"),
    [
        ("T.Cast('float32', x)", "float16", "arg.x.v_half"),
        ("T.truncmod(A[tx], x)", "float32", "fmodf("),
    ],
)
def test_what_tvm_miswrites_for_metal_is_an_error(write, value, scalar, written):
    function = kernel(f"B[tx] = {value}", f"{buffers()}, x: T.{scalar}")
    source = generated(function, "metal")
    assert written in source
    assert not capdb.check(function, "apple7").ok
    assert not capdb.check(write("k.metal", source), "apple7").ok


def test_a_large_library_is_type_checked_too(write):
    def shader(make, name):
        return build(make(), CHROME)[0].replace("main_kernel", f"{name}_kernel")

    right = shader(regressions.ACCEPTED["webgpu-default"]["126-terms"], "right")
    wrong = shader(regressions.REFUSED["webgpu-default"]["wrong-overload"], "wrong")
    text = "".join(right.replace("right_", f"right{i}_") for i in range(130)) + wrong
    assert len(text) > 2**18
    errors = capdb.check(write("k.wgsl", text), CHROME).errors
    assert [each.kernel for each in errors] == ["wrong_kernel"]


def test_small_arrays_are_laid_out_as_each_architecture_does_it(nvcc):
    body = """
        few = T.alloc_buffer((4,), "float32", scope="shared")
        tile = T.alloc_buffer((5,), "float32", scope="shared")
        few[0] = A[0]; few[1] = A[1]; few[2] = A[2]; few[3] = A[3]
        tile[tx % 5] = A[tx]
        B[tx] = tile[(tx + 1) % 5] + few[0] + few[1] + few[2] + few[3]
    """
    devices = ["sm_120", "sm_90", "sm_100"]
    report = capdb.check(kernel(body), devices)
    counted = {device: report.kernels_by_device[device][0].shared_bytes for device in devices}
    source = build(kernel(body), "sm_90")[0]
    older, newer = (nvcc(source, arch).shared_bytes["main_kernel"] for arch in ("sm_90", "sm_100"))
    assert older != newer
    assert counted == {"sm_90": older, "sm_100": newer, "sm_120": newer}
