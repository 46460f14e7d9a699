"""WGSL's operators: the types that they take, and what they make of constants."""

import math
import operator
from collections.abc import Callable
from typing import Any

from capdb.languages.wgsl import values
from capdb.languages.wgsl.grammar import ARITHMETIC, COMPARISONS, SHIFTS
from capdb.languages.wgsl.problems import Problem, WgslError, mismatch
from capdb.languages.wgsl.values import FLOATS, INTEGERS, NUMBERS, Number, Value, numeric, rounded

_OPERANDS = {
    **dict.fromkeys((*ARITHMETIC, *COMPARISONS[:4]), NUMBERS),
    **dict.fromkeys(("==", "!="), (*NUMBERS, "bool")),
    **dict.fromkeys(("&", "|"), (*INTEGERS, "bool")),
    **dict.fromkeys(("&&", "||"), ("bool",)),
    "^": INTEGERS,
}
_UNARY_OPERANDS = {"-": ("i32", "int", *FLOATS), "~": INTEGERS, "!": ("bool",)}
_MEANINGS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "<": operator.lt, "<=": operator.le,
    ">": operator.gt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne, "&": operator.and_,
    "|": operator.or_, "^": operator.xor, "&&": operator.and_, "||": operator.or_,
    "<<": operator.lshift, ">>": operator.rshift,
}  # fmt: skip


def unary(symbol: str, value: Value) -> Value | None:
    """None, here and in the other rules, is for what is not judged."""
    if symbol == "&" and value.space:
        return Value(values.Type("ptr", value.space, element=value.type))
    if value.type.kind == "ptr":
        return None
    if symbol.startswith("."):
        return _member(symbol[1:], value)
    if (scalar := value.type.scalar) not in _UNARY_OPERANDS.get(symbol, ()):
        raise mismatch(f"applies {symbol} to {value.type}")
    meaning: Any = {"-": operator.neg, "~": operator.invert, "!": operator.not_}[symbol]
    if (numbers := value.constant) and (symbol, scalar) == ("-", "int"):
        values.exactly(scalar, -min(numbers))
    return Value(value.type, numbers and tuple(rounded(scalar, meaning(n)) for n in numbers))


def _member(name: str, whole: Value) -> Value:
    of, constant, space = whole
    if name in of.members:
        return Value(of.members[name], None, space)
    for letters in ("xyzw"[: of.lanes], "rgba"[: of.lanes]):
        if of.lanes > 1 and 0 < len(name) <= 4 and set(name) <= set(letters):
            lanes = constant and tuple(constant[letters.index(each)] for each in name)
            return Value(numeric(of.name, len(name)), lanes, space if len(name) == 1 else "")
    raise mismatch(f"takes .{name} of {of}")


def _element(whole: Value, index: Value) -> Value:
    if str(index.type) not in INTEGERS:
        raise mismatch(f"uses {index.type} as an index")
    index = values.convert(index, values.concrete(index.type))
    (of, constant, space), at = whole, int((index.constant or (0,))[0])
    if of.kind not in ("array", "matrix") and of.lanes == 1:
        raise WgslError(Problem.TYPE_MISMATCH, f"takes an element of {of}, which has none")
    count = of.count if of.element else of.lanes
    if not 0 <= at < (count or math.inf):
        size = f" of {count:,} elements" if count else ""
        raise WgslError(Problem.CONSTANT_INDEX, f"the constant index {at:,} into an array{size}")
    lane = (constant[at],) if constant and index.constant else None
    return Value(of.element or numeric(of.name, 1), lane, space)


def binary(symbol: str, a: Value, b: Value) -> Value | None:
    if symbol == "[]" and a.type.kind != "ptr":
        return _element(a, b)
    if {a.type.kind, b.type.kind} & {"matrix", "ptr"}:
        return None
    a, b = _operands(symbol, a, b)
    scalar, lanes = a.type.scalar, max(a.type.lanes, b.type.lanes)
    result = numeric("bool" if symbol in COMPARISONS else scalar, lanes)
    if symbol in ("/", "%") and scalar in INTEGERS and 0 in (b.constant or ()):
        raise WgslError(Problem.INVALID_CONSTANT, "an integer divided by the constant 0")
    if symbol in SHIFTS and max(b.constant or (0,)) >= (2**10 if scalar == "int" else 32):
        raise WgslError(Problem.INVALID_CONSTANT, "a shift by 32 bits or more")
    if not (a.constant and b.constant):
        return Value(result)
    left, right = a.constant * (lanes // a.type.lanes), b.constant * (lanes // b.type.lanes)
    pairs = zip(left, right, strict=True)
    return Value(result, tuple(_fold(symbol, result.name, *pair) for pair in pairs))


def _operands(symbol: str, a: Value, b: Value) -> list[Value]:
    lanes = a.type.lanes, b.type.lanes
    if symbol in ("&&", "||") and max(lanes) > 1:
        raise mismatch("joins vectors with && or ||")
    if lanes[0] == lanes[1] or (symbol in ARITHMETIC and 1 in lanes):
        if symbol in SHIFTS and a.type.scalar in INTEGERS and b.type.scalar in ("u32", "int"):
            return [a, values.convert(b, numeric("u32", lanes[1]))]
        if both := values.unify(_OPERANDS.get(symbol, ()), a, b):
            return both
    types = dict.fromkeys((str(a.type), str(b.type)))
    raise mismatch(f"applies {symbol} to {' and '.join(types)}")


def _fold(symbol: str, scalar: str, a: Number, b: Number) -> Number:
    try:
        exact = _divide(symbol, scalar, a, b) if symbol in "/%" else _MEANINGS[symbol](a, b)
        result = rounded(scalar, exact)
        if symbol == "<<" and result != exact:
            raise OverflowError
    except ArithmeticError:
        overflow = f"the constant {a:g} {symbol} {b:g}, which overflows {scalar}"
        raise values.bad_constant(scalar, overflow if b else "a constant divided by zero") from None
    return result


def _divide(symbol: str, scalar: str, a: Number, b: Number) -> Number:
    if scalar in FLOATS:
        quotient = rounded(scalar, a / b)
        return quotient if symbol == "/" else a - rounded(scalar, math.trunc(quotient) * b)
    quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
    if quotient != rounded(scalar, quotient):
        raise OverflowError
    return quotient if symbol == "/" else a - quotient * b
