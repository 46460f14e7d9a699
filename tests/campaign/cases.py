"""Turns a seed into a kernel. The same API and seed always give the same one."""

import capdb
from campaign import constructs, control, exchanges, limits, names, operators, unrolled, values
from campaign.dice import Dice
from kernels import parse
from templates import CUDA, WEBGPU

_SCRIPTS = {
    "scalar": values.scalar,
    "vector": values.vector,
    "barriers": control.barriers,
    "launch": limits.launch,
    "shared": limits.shared,
    "private": limits.private,
    "arguments": limits.arguments,
    "names": names.names,
    "exchange": exchanges.exchange,
    "reduction": exchanges.reduction,
    "constant": values.constant,
    "construct": constructs.construct,
    "unrolled": unrolled.unrolled,
}
_TURNS = (
    "scalar", "vector", "barriers", "launch", "shared", "private", "arguments", "names", "exchange",
    "reduction", "operator", "constant", "construct", "barriers", "shared", "operator", "scalar",
    "vector", "construct", "exchange",
)  # fmt: skip
_TARGETS = {"webgpu": WEBGPU, "cuda": CUDA, "rocm": capdb.get_device("gfx942").target()}
FIRST_UNROLLED = 1_000_000
"""From this seed on, all are of one family."""


class InvalidCaseError(Exception):
    """TVM does not take the case for a program at all, so there is nothing to judge."""


def family_of(seed):
    return "unrolled" if seed >= FIRST_UNROLLED else _TURNS[seed % len(_TURNS)]


def script_of(api, seed):
    """Its TVMScript, or None for an operator."""
    write = _SCRIPTS.get(family_of(seed))
    return write and write(Dice(api, seed))


def make_case(api, seed):
    script = script_of(api, seed)
    try:
        if script:
            return parse(script)
        return operators.operator(Dice(api, seed), _TARGETS[api])
    except Exception as error:
        raise InvalidCaseError(str(error)) from error
