"""Source files: WGSL against Chromium, and the three languages that descend from C."""

import json

import pytest
import tvm

import built_files
import capdb
import kernels
from capdb.readers.built import holds_kernels, library_of, read_library
from corpus import CASES
from corpus.judges import LIMITS
from corpus.record import VERDICTS
from kernels import only, rules
from templates import WEBGPU

RECORDED = json.loads(VERDICTS.read_text())["cases"]
# The small ones that TVM builds, so that it was Chromium that judged.
JUDGED = [
    name
    for name, verdicts in RECORDED.items()
    if name.startswith(("barrier-", "value-", "name-", "vector-", "local-", "buffers-", "threads-"))
    and not str(verdicts["webgpu-default"]["refusal"]).startswith("TVM: ")
]


@pytest.mark.parametrize("name", JUDGED)
def test_agrees_with_chromium_on_generated_wgsl(name, write):
    path = write("a.wgsl", built_files.source(CASES[name](WEBGPU), "webgpu"))
    report = capdb.check(path, list(LIMITS))
    for device in LIMITS:
        refusal = RECORDED[name][device]["refusal"]
        assert any(f.device == device for f in report.errors) == bool(refusal), refusal


def shader(body, declarations="", size="64"):
    return f"""{declarations}
@group(0) @binding(0) var<storage, read_write> out : array<f32>;
@group(0) @binding(1) var<storage, read> given : array<i32>;
@compute @workgroup_size({size})
fn main(@builtin(local_invocation_id) t : vec3<u32>, @builtin(workgroup_id) w : vec3<u32>) {{
  {body}
}}
"""


SHARED = {
    "unused": ("var<workgroup> a : array<f32, 99>; var<workgroup> b : f32;", "b = 1.0;"),
    "in-a-comment": ("var<workgroup> a : array<f32, 99>;", "/* a /* a */ a[0] */ // a[0]"),
    "vec3": (
        "var<workgroup> a : array<vec3<f32>, 5>; var<workgroup> b : vec3u;",
        "a[0].x = f32(b.x);",
    ),
    "constants": (
        "const N = 3u; override M : u32 = 7; var<workgroup> a : array<u32, (N << 2u) * M + 1>;",
        "a[0] = 1u;",
    ),
    "structure": (
        "alias Row = array<f32, 3>; struct S { a : f32, b : vec3f, @size(40) c : Row, m : mat3x2f }"
        "var<workgroup> s : array<S, 3>;",
        "s[0].a = 1.0;",
    ),
    "through-a-function": (
        "var<workgroup> a : array<atomic<i32>, 9>; fn add() { atomicAdd(&a[0], 1); }",
        "add();",
    ),
    "member-of-that-name": ("var<workgroup> x : array<f32, 99>;", "out[t.x] = 1.0;"),
}


@pytest.mark.parametrize("name", SHARED)
def test_workgroup_bytes_are_chromiums(name, chromium, write):
    source = shader(*reversed(SHARED[name]))
    report = capdb.check(write("a.wgsl", source), "webgpu-default")
    assert report.kernels[0].shared_bytes == chromium.workgroup_bytes(source, "main")
    assert report.ok


BARRIER = "workgroupBarrier();"
VERDICT_CASES = {
    "early-return": shader(f"if (t.x > 3u) {{ return; }} {BARRIER}"),
    "uniform-return": shader(f"if (w.x > 3u) {{ return; }} {BARRIER}"),
    "else-if": shader(f"if (w.x > 3u) {{ }} else if (t.x > 1u) {{ }} else {{ {BARRIER} }}"),
    "reassigned": shader(f"var n = t.x; n = w.x; if (n > 0u) {{ {BARRIER} }}"),
    "added-to": shader(f"var n = t.x; n += w.x; if (n > 0u) {{ {BARRIER} }}"),
    "hidden": shader(f"let n = t.x; {{ let n = w.x; }} if (n > 0u) {{ {BARRIER} }}"),
    "continue": shader(
        f"for (var i = 0; i < 4; i++) {{ if (t.x > 1u) {{ continue; }} {BARRIER} }}"
    ),
    "after-break": shader(
        f"for (var i = 0; i < 4; i++) {{ if (t.x > 1u) {{ break; }} }} {BARRIER}"
    ),
    "counter-changed": shader(
        f"for (var i : u32 = 0u; i < 4u; i++) {{\n {BARRIER}\n i += t.x;\n }}"
    ),
    "sized-by-constants": shader("", "const SIDE = 16; override WIDE : u32 = 17;", "SIDE, WIDE"),
    "only-enables-f16": shader("", "enable f16;"),
    "f16-not-enabled": shader("out[0] = f32(f16(out[1]));"),
    "counter-named-i8": shader("for (var i8 : i32 = 0; i8 < 4; i8++) { out[i8] = 1.0; }"),
    "counter-named-i32": shader("for (var i32 : u32 = 0u; i32 < 4u; i32++) { let n : i32 = 1; }"),
    "harmless-i32": shader("for (var i32 : u32 = 0u; i32 < 4u; i32++) { out[i32] = 1.0; }"),
    "buffer-named-u32": shader("", "var<workgroup> u32 : array<f32, 4>;"),
    "declared-twice": shader("", "var<workgroup> main : array<f32, 4>;"),
    "constant-past-the-end": shader("var a : array<f32, 4>;\n  out[0] = a[4i];"),
    "constant-at-the-end": shader("var a : array<f32, 4>;\n  out[0] = a[3i];"),
    "divided-by-zero": shader("out[0] = f32(given[0] / 0i);"),
}


@pytest.mark.parametrize("name", VERDICT_CASES)
def test_verdict_is_chromiums(name, chromium, write):
    report = capdb.check(write("a.wgsl", VERDICT_CASES[name]), "webgpu-default")
    verdict = chromium.compile(VERDICT_CASES[name], "main", {})
    assert report.ok == verdict.accepted, verdict.message
    assert "barrier-uniformity" not in rules(report, "unknown")


def test_what_wgsl_does_not_settle_is_unknown(write):
    source = shader(
        f"loop {{ {BARRIER} a[0] = 1; break; }}",
        "override N : u32; var<workgroup> a : array<i32, N>;",
        "N",
    )
    report = capdb.check(write("a.wgsl", source), "webgpu-default")
    assert (report.kernels[0].threads, report.kernels[0].shared_bytes) == (None, None)
    assert {"threads-per-block", "shared-memory", "barrier-uniformity"} <= rules(report, "unknown")


def test_several_entry_points_in_one_module(write):
    other = (
        "var<workgroup> a : array<f32, 5000>; @compute @workgroup_size(1) fn b() { a[0] = 1.0; }"
    )
    path = write("a.wgsl", shader("out[0] = 1.0;", other))
    report = capdb.check(path, "webgpu-default")
    facts = {k.name: (k.shared_bytes, k.buffer_count) for k in report.kernels}
    assert facts == {"b": (20000, 0), "main": (0, 1)}
    assert not holds_kernels(path)


def test_subgroups(write):
    source = shader("out[0] = subgroupShuffleDown(out[1], 1u);", "enable subgroups;")
    assert (
        only(capdb.check(write("a.wgsl", source), "webgpu-default"), "unsupported-feature").used
        == "shuffle"
    )


@pytest.mark.parametrize(
    ("api", "suffix", "device"),
    [
        ("webgpu", "wgsl", "webgpu-default"),
        ("opencl", "cl", "8gen2"),
        ("metal", "metal", "apple7"),
        ("cuda", "cu", "sm_86"),
    ],
)
def test_findings_point_to_the_line(api, suffix, device, write):
    functions = {"a": kernels.shared(5), "b": kernels.shared(20000), "c": kernels.shared(7)}
    text = built_files.source(tvm.IRModule(functions), api)
    path = write(f"a.{suffix.upper()}", text.replace("\n", "\r\n").encode("utf-8-sig"))
    (error,) = capdb.check(path, device).errors
    assert error.location.file == str(path)
    assert "20000" in text.splitlines()[error.location.line - 1]
    assert "S0" in text.splitlines()[error.location.line - 1]


BY_HAND = {
    "macro.cl": (
        "#define N 16\n__kernel __attribute__((reqd_work_group_size(N, 2, 1)))\n"
        "void f(__global float* a) { __local float t[N][N + 1]; }",
        (16 * 17 * 4, 32),
    ),
    "parameter.cl": ("__kernel void f(__local float* t) { t[0] = 1; }", (None, None)),
    "two.cl": ("__kernel void f() { __local float t[4], u[9]; }", (None, None)),
    "structure.metal": ("kernel void f() { threadgroup Tile t[4]; }", (None, None)),
    "outside.cu": (
        "__shared__ double t[9];\n__device__ double g(int i) { return t[i]; }\n"
        "__global__ void f(double* a) { a[0] = g(a[1]); }",
        (72, None),
    ),
    "template.cu": (
        "template <int N> __global__ void f(int* a) { __shared__ int t[N]; a[0] = t[a[1]]; }",
        (None, None),
    ),
}


@pytest.mark.parametrize("name", BY_HAND)
def test_source_by_hand_is_right_or_unknown(name, write):
    source, expected = BY_HAND[name]
    (found,) = read_library(path := write(name, source)).kernels
    assert (found.shared_bytes, found.threads) == expected
    assert not holds_kernels(path)


def test_thousands_of_sizes_that_are_not_told(write):
    arrays = "".join(f"threadgroup Tile t{i}[4];" for i in range(1500))
    report = capdb.check(write("a.metal", f"kernel void f() {{ {arrays} }}"), "apple7")
    assert only(report, "shared-memory").severity == "unknown"


def test_a_garbled_kernel_is_not_passed_over(write):
    text = built_files.source(
        tvm.IRModule({"a": kernels.shared(5), "b": kernels.shared(7)}), "metal"
    )
    with pytest.raises(capdb.InputError, match="is announced, and never defined"):
        read_library(write("a.metal", text.replace("kernel void", "kernl void", 1)))


def test_each_source_stands_alone(chromium, pocl):
    function = tvm.IRModule({"a": kernels.shared(100), "b": kernels.private(8)})
    web, cl = (library_of(built_files.build(function, api)) for api in ("webgpu", "opencl"))
    assert list(web.sources) == list(cl.sources) == ["a_kernel", "b_kernel"]
    for name in web.sources:
        assert chromium.compile(web.sources[name], name, {}).accepted
        assert pocl(cl.sources[name]).accepted
        assert cl.sources[name].count("// Function") == 1
