"""Libraries that TVM builds: what is read from them equals what is measured from their IR."""

import json
import subprocess
import sys
from functools import cache

import numpy as np
import pytest
import tvm
from tvm import relax

import built_files
import capdb
import kernels
import templates
from built_files import blob, blob_of, mapped, record, sized, wasm
from capdb.readers.built import holds_kernels, is_built, library_of, read_library
from corpus.built import differences
from corpus.judges import exported
from kernels import only, rules

DEVICES = {
    "webgpu": "chrome-webgpu-no-f16",
    "opencl": "adreno-740-opencl",
    "metal": "apple7",
    "cuda": "sm_86",
}
SUFFIXES = {"webgpu": "wgsl", "opencl": "cl", "metal": "metal", "cuda": "cu"}
WEIGHTS = [
    ("embed.weight", ["vocab_size", 256], "uint32"),
    ("at_the_limit", [32768, 1024], "float32"),
    ("layers.0.up", [32769, 2048], "float16"),
    ("layers.1.up", [32769, 2048], "float16"),
]


@cache
def module():
    return tvm.IRModule(
        {
            "staged": kernels.shared(4093, 4097, 2),
            "halves": kernels.shared(33, 7, dtype="float16"),
            "wide": kernels.many_buffers(11, scalar=True),
            "lookup": kernels.private(100),
            "square": kernels.launch(bx=3, by=2, ty=16, tx=17),
            "decode": templates.decode(64, "float32", templates.WEBGPU),
        }
    )


@cache
def built(api):
    return built_files.build(module(), api)


@cache
def measured(api):
    return capdb.check(exported(module()), DEVICES[api])


def errors(report):
    return {(f.rule, f.kernel, f.used) for f in report.errors}


def assert_same_facts(report, api):
    expected = {each.name: each for each in measured(api).kernels}
    assert {each.name for each in report.kernels} == expected.keys()
    assert {k.name: d for k in report.kernels if (d := differences(expected[k.name], k))} == {}
    assert errors(report) == errors(measured(api))


@pytest.mark.parametrize("form", ["memory", "so", "tar", "wasm", "source"])
@pytest.mark.parametrize("api", DEVICES)
def test_facts_equal_those_of_the_ir(api, form, tmp_path):
    path = tmp_path / f"model.{SUFFIXES[api] if form == 'source' else form}"
    if form == "source":
        path.write_text(built(api).imports[0].inspect_source())
    elif form == "wasm":
        path.write_bytes(wasm(blob(built(api))))
    elif form != "memory":
        built(api).export_library(str(path))
    assert_same_facts(capdb.check(built(api) if form == "memory" else path, DEVICES[api]), api)
    assert form == "memory" or holds_kernels(path)


@pytest.mark.parametrize(
    "triple",
    [
        "wasm32-unknown-unknown-wasm",
        "arm64-apple-ios14.0",
        "x86_64-pc-windows-msvc",
        "armv7a-linux-androideabi",
    ],
)
def test_objects_for_other_systems(triple, tmp_path):
    path = tmp_path / "model.tar"
    host = {"kind": "llvm", "mtriple": triple}
    built_files.build(kernels.shared(100), "opencl", host).export_library(str(path))
    assert [each.shared_bytes for each in read_library(path).kernels] == [400]


def test_a_host_in_c(tmp_path):
    built_files.build(kernels.shared(100), "opencl", "c").export_library(str(tmp_path / "a.tar"))
    assert [each.shared_bytes for each in read_library(tmp_path / "a.tar").kernels] == [400]


def test_a_static_library_of_two_models(tmp_path):
    for name in "ab":
        function = kernels.shared(100, name=name)
        path = tmp_path / f"{name}.o"
        pack = tvm.get_global_func("runtime.ModulePackImportsToLLVM")
        pack(built_files.build(function, "opencl"), False, "llvm", "").write_to_file(str(path))
    subprocess.run(["ar", "rc", "models.a", "a.o", "b.o"], cwd=tmp_path, check=True)
    assert [k.name for k in read_library(tmp_path / "models.a").kernels] == ["a_kernel", "b_kernel"]


@pytest.mark.parametrize("layout", ["oldest", "no-lengths", "current"])
@pytest.mark.parametrize("api", ["webgpu", "opencl", "metal", "metal-format-last"])
def test_older_layouts(api, layout, write):
    kind = api.partition("-")[0]
    text = built_files.source(kernels.shared(100), kind)
    records = mapped({"main_kernel": record(3, scalars=2, old=layout != "current")})
    sources = mapped({"main_kernel": sized(text)})
    body = {
        "webgpu": records + sources,
        "opencl": sized("cl") + records + sized(text),
        "metal": sized("0.1.0") + sources + sized("metal") + records,
        "metal-format-last": sized("0.1.0") + sources + records + sized("metal"),
    }[api]
    (found,) = read_library(write("old.wasm", wasm(blob_of(kind, body, layout)))).kernels
    assert (found.name, found.api, found.shared_bytes) == ("main_kernel", kind, 400)
    assert (found.buffer_count, found.scalar_count) == (3, 2)


def test_shaders_that_differ_only_in_name():
    functions = {"a": kernels.shared(100), "b": kernels.shared(100), "c": kernels.shared(104)}
    library = library_of(built_files.build(tvm.IRModule(functions), "webgpu"))
    found = [(k.name, k.function, k.shared_bytes) for k in library.kernels]
    assert found == [("a_kernel", "a", 400), ("b_kernel", "b", 400), ("c_kernel", "c", 416)]
    assert library.sources["b_kernel"] == library.sources["a_kernel"].replace(
        "a_kernel", "b_kernel"
    )


def test_what_is_unchecked_is_unknown_once(cli, tmp_path):
    built("opencl").export_library(str(path := tmp_path / "model.tar"))
    _, output, _ = cli("check", path, "-d", "adreno-740", "--format", "json")
    report = json.loads(output)
    assert {(k["threads"], k["block"][0], k["block"][2]) for k in report["kernels"]} == {
        (None, None, 1),
        (None, None, None),
    }
    assert {b["bytes"] for k in report["kernels"] for b in k["buffers"]} == {None}
    unknown = [f for f in report["findings"] if f["severity"] == "unknown"]
    assert sorted(f["rule"] for f in unknown) == [
        "barrier-uniformity", "block-dimension", "block-race", "buffer-size", "integer-overflow",
        "lockstep-race", "out-of-bounds", "threads-per-block", "unroll-limit",
        "unsupported-feature",
    ]  # fmt: skip
    threads = next(f for f in unknown if f["rule"] == "threads-per-block")
    assert {threads["kernel"], *threads["other_kernels"]} == {k["name"] for k in report["kernels"]}
    assert not report["complete"]


def test_too_many_threads_never_pass():
    function = kernels.launch(tx=2048)
    for api, device in DEVICES.items():
        found = only(capdb.check(built_files.build(function, api), device), "threads-per-block")
        told = api in ("webgpu", "cuda")
        assert (found.severity, found.used) == (("error", 2048) if told else ("unknown", None))


def test_a_library_that_fits_exits_with_0(cli, write):
    path = write("fits.wasm", wasm(blob(built_files.build(kernels.shared(100), "webgpu"))))
    status, output, _ = cli("check", path, "-d", "webgpu-default")
    assert status == 0
    assert "no errors found" in output
    assert cli("check", path, "-d", "webgpu-default", "--strict")[0] == 1


def test_dynamic_shared_memory():
    function = kernels.shared(5, 100, scope=("shared", "shared.dyn"))
    report = capdb.check(built_files.build(function, "cuda"), "sm_86")
    # ptxas pads the 20 static bytes to the dynamic array's alignment.
    assert (report.kernels[0].static_shared, report.kernels[0].shared_bytes) == (64, None)
    assert only(report, "shared-memory").severity == "unknown"
    report = capdb.check(built_files.build(function, "webgpu"), "webgpu-default")
    assert rules(report, "error") == {"unsupported-feature"}


@pytest.fixture(scope="module")
def model():
    return built_files.model(kernels.shared(100), WEIGHTS)


@pytest.mark.parametrize("form", ["memory", "wasm"])
def test_weights(model, form, write):
    given = model if form == "memory" else write("model.wasm", wasm(blob(model)))
    report = capdb.check(given, "chrome-webgpu-no-f16")
    assert [each.name for each in report.kernels] == ["main_kernel"]
    (error,) = report.errors
    assert (error.rule, error.used, error.limit) == ("buffer-size", 32769 * 2048 * 2, 2**27)
    assert "layers.0.up, layers.1.up" in error.message
    (unbounded,) = [f for f in report.findings if f.variables]
    assert (unbounded.kernel, unbounded.fits_up_to) == ("embed.weight", 2**27 // 1024)
    for vocabulary, count in ((2**17, 1), (2**17 + 1, 2)):
        report = capdb.check(given, "chrome-webgpu-no-f16", {"vocab_size": vocabulary})
        assert len(report.errors) == count


def test_tensors_built_into_a_library():
    builder = relax.BlockBuilder(exported(kernels.shared(100)))
    with builder.function("table", params=[]):
        builder.emit_func_output(relax.const(np.ones((300, 7), "float16")))
    executable = relax.build(
        builder.get(), built_files.target("webgpu"), relax_pipeline="default_build"
    )
    (weight,) = library_of(executable).weights
    assert (weight.dtype, weight.shape, weight.size) == ("float16", (300, 7), 4200)


def test_only_built_modules_are_libraries():
    assert [library_of(each) for each in (module(), "model.so", None)] == [None] * 3
    assert len(library_of(built("metal").imports[0]).kernels) == len(measured("metal").kernels)
    on_the_cpu = tvm.tirx.build(kernels.parse(_ON_THE_CPU), "llvm")
    with pytest.raises(capdb.InputError, match="no GPU kernels"):
        capdb.check(on_the_cpu, "sm_86")


_ON_THE_CPU = """
@T.prim_func(s_tir=True)
def clear(A: T.Buffer((4,), "float32")):
    A[0] = 0.0
"""


def test_reading_imports_neither_tvm_nor_numpy(model, write):
    paths = [write("model", wasm(blob(model)))]
    paths += [
        write(f"a.{s}", built(api).imports[0].inspect_source()) for api, s in SUFFIXES.items()
    ]
    program = (
        "import capdb, pathlib, sys; capdb.check(sys.argv[1], 'webgpu-default');"
        "[capdb.readers.built.read_library(pathlib.Path(path)) for path in sys.argv[2:]];"
        "print(sorted({'tvm', 'tvm_ffi', 'numpy'} & set(sys.modules)))"
    )
    assert is_built(paths[0])
    assert subprocess.check_output([sys.executable, "-c", program, *paths], text=True) == "[]\n"
