"""Failures from public reports and from stock TVM, with the figures that real compilers gave."""

import numpy as np
import pytest
import tvm
from tvm import relax
from tvm.relax import op
from tvm.s_tir import dlight

import capdb
import kernels
import templates
from capdb.drivers.wgpu_runtime import WgslKernel
from corpus import CASES
from corpus.judges import generated, shaders
from kernels import only, rules
from templates import CUDA, WEBGPU, adreno_matmul, scheduled

CHROME = "chrome-webgpu-no-f16"
WEBGPU_DEVICES = [device.id for device in capdb.list_devices() if device.api == "webgpu"]


@pytest.mark.parametrize(
    ("stray", "buffer"), [(kernels.copy, "A, B"), (kernels.through, "temporary")]
)
def test_stray_float16(stray, buffer):
    rotary = stray("float16").with_attr("global_symbol", "rotary")
    module = tvm.IRModule({"main": kernels.copy("float32"), "rotary": rotary})
    (finding,) = capdb.check(module, CHROME).findings
    assert (finding.rule, finding.severity, finding.kernel) == (
        "unsupported-dtype",
        "error",
        "rotary_kernel",
    )
    assert f"float16 in {buffer}," in finding.message
    assert capdb.check(module, "apple-m1").findings == []


@pytest.mark.parametrize("name", ["local-int64", "op-argmax", "op-argsort-int64", "op-take-int64"])
def test_int64_fails_on_every_webgpu_device(name):
    report = capdb.check(CASES[name](WEBGPU), WEBGPU_DEVICES)
    failing = {
        f.device for f in report.errors if f.rule == "unsupported-dtype" and f.used == "int64"
    }
    assert failing == set(WEBGPU_DEVICES)


@pytest.mark.parametrize("name", ["value-int64-index", "scalar-int64", "op-add-symbolic"])
def test_int64_indices_that_tvm_narrows_are_no_finding(name):
    assert capdb.check(CASES[name](WEBGPU), CHROME, bounds={"n": 100}).findings == []


def test_int64_indices_do_reach_vulkan():
    function = CASES["scalar-int64"](None)
    assert only(capdb.check(function, "adreno-740-vulkan"), "unsupported-dtype").used == "int64"
    assert capdb.check(function, "adreno-750-vulkan").findings == []


@pytest.mark.parametrize(("step", "fails"), [(8, False), (16, False), (32, True), (64, True)])
def test_unrolling_on_adreno(step, fails):
    function, bounds = adreno_matmul(step), {"n": 512}
    source = generated(function, capdb.get_device("8gen2").target())
    assert (len(source) > 60_000) == fails
    report = capdb.check(function, "adreno-740", bounds)
    assert [(f.rule, f.severity) for f in report.findings] == [("unroll-limit", "error")] * fails
    assert capdb.check(function, "adreno-750", bounds).findings == []


def test_todays_adreno_matmul_is_no_error():
    with capdb.get_device("8gen2").target():
        module = dlight.ApplyDefaultSchedule(dlight.gpu.Matmul())(
            tvm.IRModule({"main": templates.linear()})
        )
    assert capdb.check(module, "8gen2", {"n": 512}).ok


@pytest.mark.parametrize("sliding", [False, True])
def test_wide_float32_heads(sliding):
    report = capdb.check(templates.prefill(512, "float32", CUDA, sliding), [CHROME, "sm_86"])
    findings = {f.device: f for f in report.findings if f.rule == "shared-memory"}
    assert (findings[CHROME].used, findings[CHROME].limit) == (139_824, 32_768)
    assert (findings["sm_86"].used, findings["sm_86"].limit) == (139_920, 49_152)
    largest = [(b.name, b.shape, b.size) for b in findings[CHROME].buffers[:3]]
    assert sorted(largest) == [
        ("K_smem", (32, 512), 65_536),
        ("Q_smem", (4, 512), 8_192),
        ("V_smem", (32, 512), 65_536),
    ]


@pytest.mark.parametrize("dtype", ["bool", "int8", "uint8", "int16", "bfloat16", "float8_e4m3fn"])
def test_narrow_buffers_are_named_by_their_own_type(dtype):
    assert only(capdb.check(kernels.copy(dtype), "chrome-f16"), "unsupported-dtype").used == dtype


def test_multinomial_breaks_three_rules():
    report = capdb.check(CASES["op-multinomial"](WEBGPU), CHROME)
    assert rules(report, "error") == {"unsupported-dtype", "barrier-uniformity", "lockstep-race"}


def test_minus_infinity():
    module = scheduled(lambda x: op.maximum(x, relax.const(float("-inf"))), (8, 8))
    assert rules(capdb.check(module, CHROME)) == {"non-finite-literal"}
    assert capdb.check(module, ["sm_86", "apple-m1", "8gen2"]).findings == []


def test_concat_of_twelve():
    finding = only(capdb.check(CASES["op-concat-12"](WEBGPU), CHROME), "buffer-count")
    assert (finding.used, finding.limit) == (13, 10)


def test_paged_attention_fits_tvmjs_but_not_the_defaults():
    function = templates.prefill(128, "float16", WEBGPU, heads=(2, 8))
    report = capdb.check(function, "chrome-webgpu-f16")
    assert report.ok
    assert (report.kernels[0].buffer_count, report.kernels[0].shared_bytes) == (10, 29_056)
    assert {"buffer-count", "shared-memory"} <= rules(
        capdb.check(function, "webgpu-default"), "error"
    )


@pytest.mark.parametrize("device", [CHROME, "8gen2", "apple-m1", "sm_86", "adreno-750-vulkan"])
def test_2048_threads(device):
    assert only(capdb.check(kernels.launch(ty=32, tx=64), device), "threads-per-block").used == 2048


def test_float32_mla_prefill_on_cuda():
    finding = only(capdb.check(templates.mla(512, "float32", CUDA), "sm_86"), "shared-memory")
    assert (finding.used, finding.limit) == (83_600, 49_152)


@pytest.mark.parametrize("name", ["op-argsort", "op-sort", "op-topk"])
def test_sorting_uses_block_z(name):
    module = CASES[name](WEBGPU)
    assert rules(capdb.check(module, CHROME)) == {"grid-dimension"}
    assert capdb.check(module, "sm_86").findings == []


def test_the_attention_merge_that_capdb_flags_is_wrong_on_wgpu(wgpu):
    function = templates.merge(256, "float32", WEBGPU, heads=1)
    assert only(capdb.check(function, CHROME), "lockstep-race").severity == "error"
    ((name, source),) = shaders(generated(function, WEBGPU)).items()
    s, s_other = np.zeros(1, "float32"), np.zeros(1, "float32")
    v, v_other = np.ones(256, "float32"), np.full(256, 3, "float32")
    WgslKernel(source, name).launch([s, s_other, v, v_other], np.int32([256, 1, 1]), (1, 1))
    # Equal weights should give the mean everywhere; the first subgroup alone gets it.
    assert v[0] == 2
    assert not np.allclose(v, 2)
