"""capdb requirements"""

import json

import pytest
import tvm

import built_files
import capdb
import kernels
from built_files import blob, wasm
from capdb.workflows.requirements import find_requirements
from corpus.judges import exported

WEIGHTS = [("embed", ["vocab_size", 256], "uint32"), ("up", [4096, 2048], "float16")]


@pytest.fixture(scope="module")
def module():
    functions = {"staged": kernels.shared(5000), "wide": kernels.many_buffers(9)}
    return exported(tvm.IRModule({**functions, "halves": kernels.copy("float16")}))


@pytest.fixture(scope="module")
def path(module, tmp_path_factory):
    path = tmp_path_factory.mktemp("requirements") / "model.wasm"
    path.write_bytes(wasm(blob(built_files.model(module, WEIGHTS))))
    return path


def test_json(cli, path):
    status, output, _ = cli(
        "requirements", path, "--format", "json", "--bound", "vocab_size=256000"
    )
    found = json.loads(output)
    assert (status, found["api"], found["kernel_count"]) == (0, "webgpu", 3)
    assert found["required_features"] == ["shader-f16"]
    assert found["buffer_size_required_bytes"] == 256000 * 256 * 4
    told = {"threads_per_block": 64, "shared_bytes": 20000, "storage_buffers": 9, "grid_x": None}
    assert {name: found["limits"].get(name) for name in told} == told
    assert found["details"]["shared_bytes"]["set_by"] == "staged_kernel"


def test_a_weight_with_no_bound_leaves_the_size_unknown(cli, path):
    found = find_requirements(path)
    assert found.buffer_size_required_bytes is None
    assert found.largest_weight == (None, 4096 * 2048 * 2, "up", ("vocab_size",))
    output = cli("requirements", path)[1]
    assert 'required_features: ["shader-f16"],' in output
    assert "// buffer_size_required_bytes is unknown: give --bound vocab_size=N" in output


def test_it_is_the_least_device(path, write):
    """A device with just these limits passes, and one with less of any fails."""
    found = find_requirements(path, bounds={"vocab_size": 1000})
    limits = {name: need.value or need.at_least for name, need in found.limits.items()}

    def passes(limits):
        device = {"schema_version": 1, "id": "least", "name": "Least", "extends": "webgpu-default"}
        device |= {
            "sources": {"s": {"title": "A test", "basis": "measured"}},
            "default_source": "s",
        }
        device |= {"limits": limits, "features": dict.fromkeys(found.features, True)}
        return capdb.check(path, write("least.yaml", json.dumps(device)), {"vocab_size": 1000}).ok

    names = ("threads_per_block", "shared_bytes", "storage_buffers", "binding_bytes")
    least = {name: limits[name] for name in names}
    assert passes(least)
    assert not any(passes(least | {name: least[name] - 1}) for name in names)


def test_devices_are_those_that_check_passes(path):
    devices = find_requirements(path).devices
    assert "chrome-webgpu-f16" in devices
    assert not {"chrome-webgpu-no-f16", "webgpu-default"} & set(devices)


def test_ir(cli, write, module):
    assert find_requirements(module, api="webgpu").limits["shared_bytes"].value == 20000
    assert find_requirements(module, "sm_86").required_features is None
    before = 'n = T.int64()\nA = T.match_buffer(a, (n, 64), "float32")'
    source = kernels.kernel_source("A[bx, tx] = 0.0", "a: T.handle", before=before, bx="n", tx=64)
    script = write("a.py", "from tvm.script import tirx as T\n" + source)
    status, output, _ = cli("requirements", script, "--api", "webgpu", "--bound", "n=100")
    assert status == 0
    assert "required_features: [],\n  buffer_size_required_bytes: 25600,\n" in output
    status, _, error = cli("requirements", script)
    assert status == 2
    assert "--api" in error


def test_no_device_runs_it(cli, write):
    path = write("a.wgsl", built_files.source(kernels.copy("int8"), "webgpu"))
    output = cli("requirements", path)[1]
    assert "no known device runs it\n  error[unsupported-dtype] main_kernel uses int8" in output


def test_another_api_is_an_error(cli, path):
    status, _, error = cli("requirements", path, "-d", "sm_86")
    assert (status, error) == (2, f"error: {path}: built for webgpu, not for cuda\n")
