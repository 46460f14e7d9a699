"""WGSL's operators: the types that they take, and what they make of constants."""

import math
import operator
from collections.abc import Callable
from typing import Any

from capdb.languages.wgsl.values import (
    FLOATS,
    INTEGERS,
    UNJUDGED,
    FaultError,
    Number,
    Value,
    bad_constant,
    common_scalar,
    rounded,
)

_NUMBERS = INTEGERS + FLOATS
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
ARITHMETIC = ("+", "-", "*", "/", "%")
_OPERANDS = {
    **dict.fromkeys((*ARITHMETIC, *COMPARISONS[:4]), _NUMBERS),
    **dict.fromkeys(("==", "!="), (*_NUMBERS, "bool")),
    **dict.fromkeys(("&", "|"), (*INTEGERS, "bool")),
    **dict.fromkeys(("^", "<<", ">>"), INTEGERS),
    **dict.fromkeys(("&&", "||"), ("bool",)),
}
BINARY = frozenset(_OPERANDS)
_UNARY_OPERANDS = {"-": ("i32", "int", *FLOATS), "~": INTEGERS, "!": ("bool",)}
_MEANINGS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "<": operator.lt, "<=": operator.le,
    ">": operator.gt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne, "&": operator.and_,
    "|": operator.or_, "^": operator.xor, "&&": operator.and_, "||": operator.or_,
    "<<": operator.lshift, ">>": operator.rshift,
}  # fmt: skip


def unary(symbol: str, value: Value) -> Value:
    if symbol in "&*" or not value.scalar:
        return UNJUDGED
    if value.scalar not in _UNARY_OPERANDS[symbol] or value.length is not None:
        raise FaultError(f"applies {symbol} to {value}, which WGSL does not allow")
    if value.constant is None:
        return value
    results = (-n if symbol == "-" else ~int(n) if symbol == "~" else not n for n in value.constant)
    return value._replace(constant=tuple(rounded(value.scalar, each) for each in results))


def binary(symbol: str, a: Value, b: Value) -> Value:
    if not (a.scalar and b.scalar):
        return UNJUDGED
    scalar, lanes = _operand_type(symbol, a, b), max(a.lanes, b.lanes)
    result = Value("bool" if symbol in COMPARISONS else scalar, lanes)
    if b.constant is None:
        return result
    if symbol in ("/", "%") and scalar in INTEGERS and 0 in b.constant:
        raise bad_constant("an integer divided by the constant 0")
    if symbol in ("<<", ">>") and not all(0 <= each < 32 for each in b.constant):
        raise bad_constant("a shift by 32 bits or more")
    if a.constant is None:
        return result
    pairs = zip(a.constant * (lanes // a.lanes), b.constant * (lanes // b.lanes), strict=True)
    return result._replace(constant=tuple(_fold(symbol, result.scalar, *pair) for pair in pairs))


def _operand_type(symbol: str, a: Value, b: Value) -> str:
    is_shift = symbol in ("<<", ">>")
    scalar = (a.scalar if b.scalar in ("u32", "int") else None) if is_shift else common_scalar(a, b)
    lanes_agree = a.lanes == b.lanes or (symbol in ARITHMETIC and 1 in (a.lanes, b.lanes))
    if symbol in ("&&", "||") and max(a.lanes, b.lanes) > 1:
        raise FaultError("joins vectors with && or ||, which WGSL does not allow")
    if scalar not in _OPERANDS[symbol] or not lanes_agree or (a.length, b.length) != (None, None):
        operands = dict.fromkeys(map(str, (a, b)))
        raise FaultError(f"applies {symbol} to {' and '.join(operands)}, which WGSL does not allow")
    return str(scalar)


def _fold(symbol: str, scalar: str, a: Number, b: Number) -> Number:
    try:
        exact = _divide(symbol, scalar, a, b) if symbol in "/%" else _MEANINGS[symbol](a, b)
        result = rounded(scalar, exact)
        if symbol == "<<" and result != exact:
            raise OverflowError
    except ArithmeticError:
        if b == 0:
            raise bad_constant("a constant divided by zero") from None
        raise bad_constant(f"the constant {a:g} {symbol} {b:g}, which overflows {scalar}") from None
    return result


def _divide(symbol: str, scalar: str, a: Number, b: Number) -> Number:
    if scalar in FLOATS:
        quotient = rounded(scalar, a / b)
        return quotient if symbol == "/" else a - rounded(scalar, math.trunc(quotient) * b)
    quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
    if quotient != rounded(scalar, quotient):
        raise OverflowError
    return quotient if symbol == "/" else a - quotient * b


def element(whole: Value, index: Value) -> Value:
    if index.scalar and (index.scalar not in INTEGERS or index[1:3] != (1, None)):
        raise FaultError(f"uses {index} as an index, which WGSL does not allow")
    if whole.length is None and whole.lanes == 1:
        if whole.scalar:
            raise FaultError(f"takes an element of {whole}, which has none")
        return UNJUDGED
    at = None if index.constant is None else int(index.constant[0])
    if at is not None:
        require_inside(whole, at)
    if whole.length is not None:
        return whole._replace(length=None)
    lane = (whole.constant[at],) if whole.constant and at is not None else None
    return Value(whole.scalar, constant=lane)


def require_inside(whole: Value, index: int) -> None:
    count = whole.lanes if whole.length is None else whole.length
    if index < 0 or index >= (count or math.inf):
        size = f" of {count:,} elements" if count else ""
        raise bad_constant(f"the constant index {index:,} into an array{size}")
