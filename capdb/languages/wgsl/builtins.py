"""WGSL's built-in functions: the types that they take, and what they make of constants."""

import math
import struct
from collections.abc import Callable, Sequence
from typing import Any

from capdb.languages.known_names import known_names
from capdb.languages.wgsl.values import (
    FLOATS,
    INTEGERS,
    LARGEST,
    UNJUDGED,
    FaultError,
    Number,
    Value,
    bad_constant,
    common_scalar,
    rounded,
)

_NUMBERS = INTEGERS + FLOATS
_PACKING = {"f32": "f", "f16": "e", "i32": "i", "u32": "I"}
_MOST_LANES_IN_A_SUBGROUP = 128
_MOST_EXPONENT = {"f32": 128, "f16": 16}


def _pow(base: float, exponent: float) -> float:
    return math.nan if base < 0 or base == exponent == 0 else math.pow(base, exponent)


_FROM_MATH = "acos acosh asin asinh atan atanh ceil cos cosh degrees exp floor log log2 radians sin"
# Functions of one type, lane by lane: the number of arguments, the types, and the meaning.
_BY_LANE: dict[str, tuple[int, tuple[str, ...], Callable[..., Any] | None]] = {
    **{name: (1, FLOATS, getattr(math, name)) for name in _FROM_MATH.split()},
    **{name: (1, FLOATS, getattr(math, name)) for name in ("sinh", "sqrt", "tan", "tanh", "trunc")},
    "abs": (1, _NUMBERS, abs),
    "atan2": (2, FLOATS, math.atan2),
    "clamp": (3, _NUMBERS, lambda x, low, high: min(max(x, low), high)),
    "countLeadingZeros": (1, INTEGERS, lambda x: 32 - (x % 2**32).bit_length()),
    "countOneBits": (1, INTEGERS, lambda x: (x % 2**32).bit_count()),
    "exp2": (1, FLOATS, lambda x: 2.0**x),
    "fma": (3, FLOATS, lambda x, y, z: x * y + z),
    "fract": (1, FLOATS, lambda x: x - math.floor(x)),
    "inverseSqrt": (1, FLOATS, lambda x: 1 / math.sqrt(x)),
    "max": (2, _NUMBERS, max),
    "min": (2, _NUMBERS, min),
    "pow": (2, FLOATS, _pow),
    "round": (1, FLOATS, round),
    "saturate": (1, FLOATS, lambda x: min(max(x, 0), 1)),
    "sign": (1, ("i32", "int", *FLOATS), lambda x: (x > 0) - (x < 0)),
    "smoothstep": (3, FLOATS, None),
    "step": (2, FLOATS, lambda edge, x: edge <= x),
    **dict.fromkeys(
        ("countTrailingZeros", "firstLeadingBit", "firstTrailingBit", "reverseBits"),
        (1, INTEGERS, None),
    ),
}
WITHOUT_RESULT = ("workgroupBarrier", "storageBarrier")


def call(name: str, arguments: Sequence[Value]) -> Value:
    if name not in known_names("wgsl_functions"):
        raise FaultError(f"calls {name}, which WGSL does not have")
    if not all(each.scalar for each in arguments):
        return UNJUDGED
    is_plain = all(each.length is None for each in arguments)
    result = _result(name, arguments) if is_plain else None
    if result is None:
        given = ", ".join(map(str, arguments))
        raise FaultError(f"calls {name} on ({given}), which WGSL does not allow")
    return result


def _result(name: str, arguments: Sequence[Value]) -> Value | None:
    """None if no overload takes these."""
    if name in _BY_LANE:
        return _by_lane(name, arguments)
    match name, arguments:
        case "select", (a, b, test) if test.scalar == "bool" and test.lanes in (1, a.lanes):
            return _select(a, b, test)
        case "mix", (a, b, part) if part.lanes in (1, a.lanes):
            return _same(FLOATS, a, b, part._replace(lanes=a.lanes))
        case "dot", (a, b) if a.lanes > 1:
            return (both := _same(_NUMBERS, a, b)) and Value(both.scalar)
        case "dot4I8Packed" | "dot4U8Packed", (a, b) if a.lanes == 1:
            return _same(("u32", "int"), a, b) and Value("i32" if "I" in name else "u32")
        case "ldexp", (a, b) if b.scalar in ("i32", "int") and a.lanes == b.lanes:
            if max(b.constant or (0,)) > _MOST_EXPONENT.get(a.scalar, math.inf):
                raise bad_constant(f"a constant exponent that is too large for {a.scalar} in ldexp")
            return _same(FLOATS, a)
        case "subgroupShuffle" | "subgroupShuffleUp" | "subgroupShuffleDown", (a, lane):
            if not 0 <= max(lane.constant or (0,)) < _MOST_LANES_IN_A_SUBGROUP:
                raise bad_constant(f"a constant lane in {name} that no subgroup has")
            return _same(_NUMBERS, a)
        case "select" | "mix" | "dot" | "dot4I8Packed" | "dot4U8Packed" | "ldexp", _:
            return None
    return UNJUDGED


def _same(scalars: Sequence[str], *arguments: Value) -> Value | None:
    scalar = common_scalar(*arguments)
    scalar = "float" if scalar == "int" and "int" not in scalars else scalar
    is_valid = scalar in scalars and len({each.lanes for each in arguments}) == 1
    return Value(str(scalar), arguments[0].lanes) if is_valid else None


def _select(a: Value, b: Value, test: Value) -> Value | None:
    result = _same((*_NUMBERS, "bool"), a, b)
    if not (result and a.constant and b.constant and test.constant):
        return result
    lanes = zip(a.constant, b.constant, test.constant * (a.lanes // test.lanes), strict=True)
    return result._replace(constant=tuple(y if holds else x for x, y, holds in lanes))


def _by_lane(name: str, arguments: Sequence[Value]) -> Value | None:
    count, scalars, meaning = _BY_LANE[name]
    result = _same(scalars, *arguments) if len(arguments) == count else None
    if result is None:
        return None
    constants = [each.constant or () for each in arguments]
    if name == "clamp" and any(low > high for low, high in zip(*constants[1:], strict=False)):
        raise bad_constant("a clamp whose constant low end is above its high end")
    if meaning is None or not all(constants):
        return result

    def fold(numbers: tuple[Number, ...]) -> Number:
        try:
            if name == "fma":
                rounded(result.scalar, numbers[0] * numbers[1])
            return rounded(result.scalar, meaning(*numbers))
        except (ArithmeticError, ValueError):
            shown = f"{name}({', '.join(f'{number:g}' for number in numbers)})"
            raise bad_constant(f"the constant {shown}, which has no finite value") from None

    return result._replace(constant=tuple(map(fold, zip(*constants, strict=True))))


def construct(wanted: Value, arguments: Sequence[Value]) -> Value:
    """A conversion, or a vector made of parts."""
    if not (wanted.scalar and arguments and all(each.scalar for each in arguments)):
        return wanted
    lanes, converts = sum(each.lanes for each in arguments), arguments[0].lanes == wanted.lanes
    is_valid = all(each.length is None for each in arguments) and (
        len(arguments) == 1
        if converts
        else lanes in (1, wanted.lanes)
        and all(common_scalar(each, wanted) == wanted.scalar for each in arguments)
    )
    if not is_valid:
        given = ", ".join(map(str, arguments))
        raise FaultError(f"makes {wanted} of ({given}), which WGSL does not allow")
    if not all(each.constant for each in arguments):
        return wanted
    numbers = [number for each in arguments for number in each.constant or ()]
    converted = tuple(_convert(wanted.scalar, each) for each in numbers)
    return wanted._replace(constant=converted * (wanted.lanes // lanes))


def _convert(scalar: str, number: Number) -> Number:
    if scalar == "bool":
        return int(number != 0)
    if scalar in INTEGERS and isinstance(number, float):
        # It stops at the last integer that the float can hold too.
        most = LARGEST[scalar] - (127 if scalar == "i32" else 255)
        return int(min(max(number, -(2**31) if scalar == "i32" else 0), most))
    if scalar in FLOATS and abs(number) > LARGEST[scalar]:
        raise bad_constant(f"the constant {number:g}, which does not fit {scalar}")
    return rounded(scalar, number)


def bitcast(wanted: Value, value: Value) -> Value:
    if not (wanted.scalar and value.scalar):
        return wanted
    old, new = (f"<{each.lanes}{_PACKING.get(each.scalar, 'x')}" for each in (value, wanted))
    if "x" in old + new or struct.calcsize(old) != struct.calcsize(new):
        raise FaultError(f"reinterprets {value} as {wanted}, which WGSL does not allow")
    if value.constant is None:
        return wanted
    numbers = struct.unpack(new, struct.pack(old, *value.constant))
    if not all(map(math.isfinite, numbers)):
        raise bad_constant(f"constant bits that make an infinity or a NaN as {wanted}")
    return wanted._replace(constant=numbers)
