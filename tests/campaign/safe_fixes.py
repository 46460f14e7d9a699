"""Applies the safe fixes alone, and verifies each result with hard arguments."""

import tvm

import capdb
from campaign.agreement import case
from campaign.cases import InvalidCaseError
from campaign.compilers import devices_of
from campaign.isolation import CrashError
from capdb.execute.comparison import verify_modules

DISAGREEMENTS = ("mismatch", "not verified", "crash")
_BOUNDS = {"n": 64}


def _outcome(api, seed, device):
    module = case(api, seed)
    module = tvm.IRModule({"main": module}) if hasattr(module, "params") else module
    result = capdb.fix(module, device, _BOUNDS)
    if not (result.steps and result.report.ok):
        return None
    verifications = verify_modules(module, result.module, {}, _BOUNDS, unsafely_fixed=())
    worst = min(verifications, key=lambda each: each.status)
    has_hard_values = "ends" in worst.detail.partition("; not with")[0]
    partly = " without some hard values" * (worst.status == "verified" and not has_hard_values)
    return worst.status + partly, [step.fix for step in result.steps], worst.detail


def compare(api, seed, compilers, call):
    device = devices_of(api, seed)[-1]
    try:
        outcome = call(_outcome, api, seed, device)
    except InvalidCaseError:
        return {}
    except CrashError:
        outcome = "crash", ""
    return {device: outcome} if outcome else {}
