"""WGSL's types, as far as TVM's shaders use them, and what is wrong with an expression."""

import math
import re
import struct
from functools import cache
from typing import NamedTuple

from capdb.facts import Hazard, HazardKind

Number = int | float
INTEGERS = ("i32", "u32", "int")
FLOATS = ("f32", "f16", "float")
"""`int` and `float` are the types of literals with no suffix."""
LARGEST = {"i32": 2**31 - 1, "u32": 2**32 - 1, "f32": 3.4028234663852886e38, "f16": 65504.0}
_TYPE = re.compile(r"(array<)?(?:vec([234])<)?(\w+)>?(?:, (\d+))?>?")


class FaultError(Exception):
    """The compiler would stop here."""

    def __init__(self, detail: str, kind: HazardKind = "invalid_source") -> None:
        super().__init__(detail)
        self.hazard = Hazard(kind, detail)


def bad_constant(detail: str) -> FaultError:
    return FaultError(detail, "invalid_literal")


class Value(NamedTuple):
    scalar: str = ""
    """Empty for a type that is not judged here: pointers, and those that WGSL lacks."""
    lanes: int = 1
    length: int | None = None
    """Of an array; 0 if it is known only at run time."""
    constant: tuple[Number, ...] | None = None
    """Each lane, if the compiler works it out."""

    def __str__(self) -> str:
        element = self.scalar if self.lanes == 1 else f"vec{self.lanes}<{self.scalar}>"
        return element if self.length is None else f"array<{element}>"

    def fits(self, wanted: "Value") -> bool:
        """Whether it can be used where a value of that type is expected."""
        if not (self.scalar and wanted.scalar):
            return True
        return self[1:3] == wanted[1:3] and common_scalar(self, wanted) == wanted.scalar


UNJUDGED = Value()


@cache
def parse_type(text: str) -> Value:
    match = _TYPE.fullmatch(text)
    if match is None:
        return UNJUDGED
    is_array, lanes, scalar, length = match.groups()
    known = scalar if scalar in (*LARGEST, "bool") else ""
    return Value(known, int(lanes or 1), int(length or 0) if is_array else None)


def common_scalar(*values: Value) -> str | None:
    """The one type that all convert to without being asked."""
    scalars = {value.scalar for value in values}
    if len(scalars) > 1 and "bool" not in scalars:
        scalars.discard("int")
        if scalars <= set(FLOATS) and len(scalars) > 1:
            scalars.discard("float")
    return scalars.pop() if len(scalars) == 1 else None


def rounded(scalar: str, number: Number) -> Number:
    """Integers wrap. Raises OverflowError for what a float cannot hold."""
    if scalar in FLOATS:
        code = {"f32": "<f", "f16": "<e"}.get(scalar, "<d")
        result = float(struct.unpack(code, struct.pack(code, number))[0])
        if not math.isfinite(result):
            raise OverflowError
        return result
    if scalar == "i32":
        return (int(number) + 2**31) % 2**32 - 2**31
    return int(number) % 2**32 if scalar == "u32" else int(number)


def literal(text: str) -> Value:
    digits, scalar = text[:-1], {"i": "i32", "u": "u32", "f": "f32", "h": "f16"}.get(text[-1])
    if scalar is None:
        digits, scalar = text, "int" if text.isdigit() else "float"
    try:
        number = int(digits) if scalar in INTEGERS else float(digits)
    except ValueError:
        raise FaultError(f"has the number {text}, which is no WGSL") from None
    if number == 2**31 and scalar == "i32":
        raise bad_constant("the constant -2147483648, whose digits do not fit an i32")
    if number > LARGEST.get(scalar, math.inf):
        raise bad_constant(f"the constant {number:g}, which does not fit {scalar}")
    return Value(scalar, constant=(rounded(scalar, number),))
