"""capdb verify, with nvcc."""

import json

import pytest

import capdb
from capdb.drivers.kernel_code import KernelCode
from capdb.drivers.nvcc import nvcc_version
from capdb.drivers.registers import Registers
from capdb.drivers.stand_ins.cuda import judge
from capdb.drivers.verdict import Verdict
from capdb.facts import KernelFacts
from capdb.facts.formulas import unstated, variable
from capdb.facts.vocabulary import Api
from kernels import copy, kernel, launch, shared
from verify_inputs import by_function, saved, verdicts

# By registers of a thread, the largest block that an H200 launched: benchmarks/registers_on_gpu.py
LAUNCHED = {
    32: 1024, 64: 1024, 65: 896, 72: 896, 73: 768, 80: 768, 81: 640, 88: 640, 96: 640, 97: 512,
    104: 512, 108: 512, 128: 512, 129: 384, 136: 384, 168: 384, 169: 256, 200: 256, 255: 256,
}  # fmt: skip
HUNGRY = """
    kept = T.alloc_buffer((80,), "float32", scope="local")
    for i in T.unroll(80):
        kept[i] = A[tx + i]
    for step in range(n):
        for i in T.unroll(80):
            kept[i] = kept[i] * kept[(i + 1) % 80] + 1.0
    for i in T.unroll(79):
        kept[0] = kept[0] + kept[i + 1]
    B[tx] = kept[0]
"""


def _hungry():
    """With a block of no fixed size, TVM gives nvcc no launch bounds to hold registers to."""
    params = 'A: T.Buffer((4096,), "float32"), B: T.Buffer((4096,), "float32"), n: T.int32'
    return kernel(HUNGRY, f"{params}, width: T.int32", tx="width")


@pytest.mark.parametrize(("per_thread", "largest"), LAUNCHED.items())
def test_registers_are_counted_as_a_gpu_counts_them(per_thread, largest):
    fitting = [n for n in range(1, 1025) if Registers(per_thread, n, 65536).per_block <= 65536]
    assert fitting == list(range(1, largest + 1))
    assert min(Registers(per_thread, None, 65536).most_threads, 1024) == largest


def test_nvcc_beside_capdb(cli, nvcc, tmp_path):
    path = saved(tmp_path, large=shared(12289), wide=launch(tx=1024, ty=2), hungry=_hungry())
    status, output, _ = cli("verify", path, "-d", "sm_86", "--bound=width=1024", "--format=json")
    kernels = by_function(output)
    assert {name: verdicts(each) for name, each in kernels.items()} == {
        "large": ("error", "refused", True),
        "wide": ("error", "accepted", None),
        "hungry": ("ok", "refused", False),
    }
    assert status == 1
    assert "uses too much shared data" in kernels["large"]["compiler"]["message"]
    registers = kernels["hungry"]["registers"]
    assert registers["per_thread"] > 80
    assert (registers["threads"], registers["limit"]) == (1024, 65536)
    assert "will not launch" in kernels["hungry"]["compiler"]["note"]


@pytest.mark.parametrize(
    ("per_thread", "bounds", "outcome"),
    [
        (64, {}, "accepted"),
        (65, {}, "unknown"),
        (65, {"n": 896}, "accepted"),
        (65, {"n": 897}, "refused"),
    ],
)
def test_a_block_of_no_fixed_size(per_thread, bounds, outcome):
    facts = KernelFacts("k", "f", Api.CUDA, block_extents=(variable("n"), 1, 1))
    verdict = Verdict(True, registers={"k": per_thread})
    answer = judge(KernelCode("f", facts, "k"), verdict, capdb.get_device("sm_90"), bounds)
    assert answer.outcome == outcome


def test_an_upper_limit_on_each_axis_is_no_block_size():
    facts = KernelFacts("k", "f", Api.CUDA, block_extents=(unstated(1, 1024),) * 3)
    verdict = Verdict(True, registers={"k": 32})
    answer = judge(KernelCode("f", facts, "k"), verdict, capdb.get_device("sm_90"), {})
    assert (answer.outcome, answer.registers.threads) == ("accepted", None)


def test_one_kernels_fault_is_not_put_on_its_neighbour(cli, nvcc, write):
    source = """
extern "C" __global__ void __launch_bounds__(32) good(float* a) {
  if (a[1] > 0) { a[0] = 1.0f; }
}
extern "C" __global__ void __launch_bounds__(32) bad(float* a) { a[0] = undeclared; }
"""
    status, output, _ = cli("verify", write("k.cu", source), "-d", "sm_86", "--format=json")
    said = {each["name"]: each["compiler"] for each in json.loads(output)["kernels"]}
    assert by_function(output)["good"]["registers"]["threads"] == 32
    assert (status, said["good"]["verdict"], said["bad"]["verdict"]) == (1, "accepted", "refused")
    assert "kernels.cu(5)" in said["bad"]["message"]


def test_an_architecture_that_nvcc_dropped_is_no_refusal(cli, nvcc, tmp_path):
    if int(nvcc_version().split(".")[0]) < 13:
        pytest.skip("this nvcc still has sm_50")
    path = saved(tmp_path, main=copy("float32"))
    status, output, errors = cli("verify", path, "-d", "sm_50", "--format=json")
    assert (status, verdicts(by_function(output)["main"])) == (2, ("ok", "unknown", None))
    assert "cannot compile for sm_50" in errors
    assert json.loads(output)["devices"][0]["problems"]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("echo 'gcc: error: unsupported GNU version' >&2; exit 1", "unsupported GNU version"),
        ("exit 0", "reports no registers"),
    ],
)
def test_a_broken_toolkit_gives_no_verdict(cli, tmp_path, write, monkeypatch, script, cause):
    fake = write("nvcc", f"#!/bin/sh\n{script}\n")
    fake.chmod(0o755)
    monkeypatch.setenv("CAPDB_NVCC", str(fake))
    status, output, errors = cli("verify", saved(tmp_path, main=copy("float32")), "-d", "sm_86")
    assert status == 2
    assert "not asked" in output
    assert cause in errors
