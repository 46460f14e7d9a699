"""Sums that overflow float16; curing warnings on request; and steps that hide an error."""

from unittest.mock import patch

import numpy as np
import pytest
import tvm
from tvm import relax
from tvm.relax import op
from tvm.relax.backend import gpu_generic

import capdb
from capdb.execute.runtimes import RUNTIMES
from capdb.fixes.checker import Checker
from capdb.fixes.definition import Fix
from capdb.fixes.loop import Loop
from kernels import buffers, kernel, only, parse, rules

DEVICE, RULE = "chrome-webgpu-f16", "float-overflow"
MEAN_SQUARE = capdb.get_rule(RULE).docs.failing.code


def scheduled(body, shape=(64, 768)):
    builder, x = relax.BlockBuilder(), relax.Var("x", relax.TensorType(shape, "float16"))
    with builder.function("main", [x]):
        with builder.dataflow():
            result = builder.emit_output(body(x))
        builder.emit_func_output(result)
    with (target := capdb.get_device(DEVICE).target()):
        module = tvm.transform.Sequential(gpu_generic.legalize_passes(target))(builder.get())
    return [each for each in module.functions.values() if isinstance(each, tvm.tirx.PrimFunc)]


def on_wgpu(function, x):
    result = np.zeros([int(n) for n in function.params[1].ty.shape], "float16")
    with patch("capdb.execute.runtimes._require_fit"):
        RUNTIMES["wgpu"](function, [x.copy(), result])
    return result.ravel()


@pytest.mark.usefixtures("wgpu")
@pytest.mark.parametrize(
    ("make", "power"),
    [(lambda: parse(MEAN_SQUARE), 2), (lambda: scheduled(lambda x: op.mean(x, axis=-1))[0], 1)],
    ids=["by-hand", "dlight"],
)
def test_it_overflows_where_the_warning_says_until_it_is_fixed(make, power):
    function = make()
    size = float(only(capdb.check(function, DEVICE), RULE).message.split()[-1])
    below, above = (np.full((64, 768), size * factor, "float16") for factor in (0.8, 1.25))
    assert np.isfinite(on_wgpu(function, below)).all()
    assert not np.isfinite(on_wgpu(function, above)).any()
    assert capdb.fix(function, DEVICE).steps == []
    result = capdb.fix(function, DEVICE, warnings=[RULE])
    assert result.report.findings == []
    expected = (above.astype("float64") ** power).mean(-1)
    np.testing.assert_allclose(on_wgpu(result.module, above), expected, 1e-3)


@pytest.mark.parametrize(
    "body", [op.nn.softmax, lambda x: op.matmul(x, op.permute_dims(x + x)), lambda x: op.sum(x, 0)]
)
def test_no_warning(body):
    assert not any(RULE in rules(capdb.check(each, DEVICE)) for each in scheduled(body))


@pytest.mark.parametrize("body", [op.square, lambda x: op.sum(x, axis=-1)])
def test_an_overflow_of_a_parameter_stays_a_warning(body):
    [function] = scheduled(body)
    assert RULE in rules(capdb.fix(function, DEVICE, warnings=RULE).report, "warning")


def test_a_warning_is_not_traded_for_an_error():
    body = """
        S = T.alloc_buffer((12000,), "float16", scope="shared")
        S[tx * 180] = A[tx]
        total = T.float16(0)
        for k in range(12000):
            total = total + S[k]
        B[tx] = total
    """
    result = capdb.fix(kernel(body, buffers("float16")), DEVICE, warnings=RULE)
    assert (result.steps, result.report.ok) == ([], True)
    assert "shared memory" in result.declined[0].reason


def test_the_flag(cli, write):
    file = write("mean.py", MEAN_SQUARE)
    assert "sum-in-float32" in cli("fix", file, "-d", DEVICE, "--warning", "Float_Overflow")[1]
    status, _, errors = cli("fix", file, "-d", DEVICE, "--warning", "float-overflo")
    assert (status, f"did you mean '{RULE}'" in errors) == (2, True)


@pytest.mark.parametrize("whole_module", [False, True])
def test_a_step_that_hides_an_error_is_not_kept(whole_module):
    """Here no fix addresses undefined-math, and the step drops the power with the threads."""
    known = [
        rule.model_copy(update={"fixes": ()}) if rule.id == "undefined-math" else rule
        for rule in capdb.list_rules()
    ]
    module = tvm.IRModule({"main": kernel("B[tx] = T.pow(A[tx], -1.0)", tx=2048)})
    harmless = kernel("B[tx] = A[tx]")
    after = tvm.IRModule({"main": harmless}) if whole_module else harmless
    loop = Loop(module, Checker([capdb.get_device(DEVICE)], known, {}))
    loop.run([Fix("fold-threads", "", lambda *_: after, whole_module=whole_module)], unsafe=False)
    assert loop.steps == []
    assert "would hide an error" in loop.declined["fold-threads", "main"].reason
