"""WGSL's types, laid out as its specification says, and the values of expressions."""

import math
import re
import struct
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from capdb.languages.wgsl.problems import Problem, WgslError, mismatch

Number = int | float
INTEGERS = ("i32", "u32", "int")
FLOATS = ("f32", "f16", "float")
"""`int` and `float` are the types of literals with no suffix."""
NUMBERS = INTEGERS + FLOATS
SUFFIXES = {"i": "i32", "u": "u32", "f": "f32", "h": "f16"}
FOREIGN = ("i4", "u4", "i8", "u8", "i16", "u16", "i64", "u64", "f64")
"""TVM writes these, and WGSL lacks them. They are reported as types, and not as errors."""
_CONCRETE = {"int": "i32", "float": "f32"}
_LARGEST = {"i32": 2**31 - 1, "u32": 2**32 - 1, "int": 2**63 - 1, "f32": 3.4028234663852886e38}
_LARGEST |= {"f16": 65504.0, "float": 1.7976931348623157e308}
_INTEGER = re.compile(r"(0x[\da-f]{1,99}|0|[1-9]\d{0,99})(?-i:([iu]?))", re.A | re.I)
_FLOAT = re.compile(
    r"((?:\d*+\.\d+|\d++\.|\d++(?=e))(?:e[-+]?\d+)?|0|[1-9]\d*"
    r"|0x(?=\.?[\da-f])[\da-f]*+\.?[\da-f]*+(?:p[-+]?\d+)?)(?-i:([fh]?))",
    re.A | re.I,
)


@dataclass(frozen=True, eq=False)
class Type:
    kind: str
    """One of numeric, matrix, array, atomic, ptr, struct and void. Empty if it is not judged."""
    name: str = ""
    """Of a structure or a scalar, or the address space of a pointer."""
    lanes: int = 1
    element: "Type | None" = None
    count: int | None = None
    """Of an array or a matrix. It is 0 if known only at run time, and None if not worked out."""
    size: int | None = None
    alignment: int = 1
    members: Mapping[str, "Type"] = field(default_factory=dict)

    def __str__(self) -> str:
        if self.element:
            return f"{self.kind}<{self.element}>"
        return self.name if self.lanes == 1 else f"vec{self.lanes}<{self.name}>"

    @property
    def scalar(self) -> str:
        return self.name if self.kind == "numeric" else ""


class Value(NamedTuple):
    type: Type
    constant: tuple[Number, ...] | None = None
    """Each lane, if the compiler works it out. Empty if it does and capdb does not."""
    space: str = ""
    """If it names memory, the address space. For storage, with the access mode."""


UNKNOWN = Value(Type(""))
VOID = Type("void", "nothing")


@cache
def numeric(name: str, lanes: int) -> Type:
    size = max(int(name[1:]) // 8, 1) if name[1:].isdigit() else 4
    kind, alignment = "" if name in FOREIGN else "numeric", size * (4 if lanes == 3 else lanes)
    return Type(kind, name, lanes, size=size * lanes, alignment=alignment)


def sequence(kind: str, element: Type, count: int | None) -> Type:
    """An array, or a matrix of columns."""
    size = element.size and count and count * (element.size + -element.size % element.alignment)
    return Type(
        kind, "", 1, element, count, size if size and size < 2**63 else None, element.alignment
    )


def concrete(given: Type) -> Type:
    return numeric(_CONCRETE[given.name], given.lanes) if given.scalar in _CONCRETE else given


def common_scalar(*scalars: str) -> str:
    """The one type that all convert to without being asked, if there is one."""
    found = set(scalars)
    if len(found) > 1 and found <= set(NUMBERS):
        found.discard("int")
        if found <= set(FLOATS) and len(found) > 1:
            found.discard("float")
    return found.pop() if len(found) == 1 else ""


def unify(scalars: Sequence[str], *values: Value) -> list[Value]:
    """Converts all to one of these scalars, or none if they cannot be. Each keeps its lanes."""
    scalar = common_scalar(*(each.type.scalar for each in values))
    scalar = "float" if scalar == "int" and "int" not in scalars else scalar
    return [convert(v, numeric(scalar, v.type.lanes)) for v in values if scalar in scalars]


def convert(value: Value, wanted: Type) -> Value:
    """Uses a scalar or a vector where that type is expected."""
    given = value.type
    if given is wanted or not (given.kind and wanted.kind):
        return Value(wanted, value.constant if given is wanted else None)
    is_alike = wanted.scalar and common_scalar(given.scalar, wanted.scalar) == wanted.scalar
    if not is_alike or given.lanes != wanted.lanes:
        raise mismatch(f"uses {given} as {wanted}")
    return Value(wanted, value.constant and tuple(exactly(wanted.name, n) for n in value.constant))


def bad_constant(scalar: str, detail: str) -> WgslError:
    problem = Problem.NON_FINITE_CONSTANT if scalar in FLOATS else Problem.INVALID_CONSTANT
    return WgslError(problem, detail)


def exactly(scalar: str, number: Number) -> Number:
    least = 0 if scalar == "u32" else -_LARGEST[scalar] - (scalar in INTEGERS)
    if not least <= number <= _LARGEST[scalar]:
        raise bad_constant(scalar, f"the constant {number:g}, which does not fit {scalar}")
    return rounded(scalar, number)


def rounded(scalar: str, number: Number) -> Number:
    """Concrete integers wrap. Raises OverflowError for what another type cannot hold."""
    if scalar in ("i32", "u32"):
        least = -(2**31) if scalar == "i32" else 0
        return (int(number) - least) % 2**32 + least
    code = {"f32": "<f", "f16": "<e", "float": "<d"}.get(scalar)
    result: Number = struct.unpack(code, struct.pack(code, number))[0] if code else int(number)
    if not (math.isfinite(result) if code else -(2**63) <= result < 2**63):
        raise OverflowError
    return result


def literal(text: str) -> Value:
    number: Number
    if text in ("true", "false"):
        return Value(numeric("bool", 1), (int(text == "true"),))
    if found := _INTEGER.fullmatch(text):
        number, scalar = int(found[1], 0), SUFFIXES.get(found[2], "int")
    elif found := _FLOAT.fullmatch(text):
        number, scalar = math.inf, SUFFIXES.get(found[2], "float")
        with suppress(OverflowError):
            number = float.fromhex(found[1]) if "x" in text.lower() else float(found[1])
    else:
        raise WgslError(Problem.SYNTAX, f"has the number {text}, which is no WGSL")
    if number == 2**31 and scalar == "i32":
        raise bad_constant(scalar, "the constant -2147483648, whose digits do not fit an i32")
    return Value(numeric(scalar, 1), (exactly(scalar, number),))
