"""Reads a WGSL expression, and finds its type and, if it is a constant, its value."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from capdb.languages.wgsl import builtins, operators
from capdb.languages.wgsl.operators import ARITHMETIC, BINARY, COMPARISONS
from capdb.languages.wgsl.values import (
    UNJUDGED,
    FaultError,
    Value,
    bad_constant,
    literal,
    parse_type,
)

TOKEN = re.compile(
    r"(?:vec[234]|bitcast)<[\w<]+>+|\d[\w.]*(?:(?<=e)[-+]\w+)?|[\w.]+|<<|>>|[<>=!]=|&&|\|\||\S"
)
_SCALAR_TYPE = re.compile(r"[iuf]\d+|bool")
_NON_FINITE = re.compile(r"(inf|nan)[fh]")
_TIGHTEST_FIRST = (("*", "/", "%"), ("+", "-"), COMPARISONS, BINARY)
_PICKY = ("clamp", "ldexp", "subgroupShuffle", "subgroupShuffleUp", "subgroupShuffleDown")
"""These refuse some constant arguments, whatever the others are."""
MOST_DEPTH = 128
"""Chromium's parser goes no deeper, in brackets of all kinds."""
Verdicts = dict[tuple[str, ...], tuple[Value, int]]
"""For each shape of expression, its value and how deeply it nests."""
_PART = ""
"""Starts the shape of what stands in parentheses, and is no token."""


def too_deep() -> FaultError:
    return FaultError(f"nests brackets more than {MOST_DEPTH} deep, which Chromium does not accept")


class Expression:
    """`names` has the variables in scope. Raises FaultError where a compiler would stop."""

    def __init__(
        self, tokens: list[str], names: Mapping[str, Value], shape: tuple[str, ...], known: Verdicts
    ) -> None:
        """`shape` has what matters of each token, and `known` the verdicts on other shapes."""
        self._shape, self._known, self._closing = shape, known, _closing_brackets(tokens)
        self._tokens, self._at, self._names = [*tokens, ""], 0, names
        self._level = self._unevaluated = 0
        self.depth = 0
        self.needs_numbers = False
        """With other integer literals in it, the verdict might be another."""
        self.value = self._chain()
        self._expect("")

    def _take(self) -> str:
        self._at += 1
        return self._tokens[min(self._at, len(self._tokens)) - 1]

    def _expect(self, wanted: str) -> None:
        if (token := self._take()) != wanted:
            raise self._unexpected(token)

    def _unexpected(self, token: str) -> FaultError:
        if "*)" in "".join(self._tokens):
            return FaultError("casts a pointer, which WGSL cannot do")
        return FaultError(f"has code that is no WGSL, at {token or 'the end of an expression'}")

    def _nested(self, read: Callable[[], Value]) -> Value:
        self._level += 1
        self.depth = max(self.depth, self._level)
        if self.depth > MOST_DEPTH:
            raise too_deep()
        value = read()
        self._level -= 1
        return value

    def _apply(self, function: Callable[..., Value], *arguments: Any) -> Value:
        try:
            return function(*arguments)
        except FaultError as fault:
            if self._unevaluated and fault.hazard.kind == "invalid_literal":
                return UNJUDGED
            raise

    def _chain(self) -> Value:
        starts, operands = [self._tokens[self._at]], [self._unary()]
        symbols: list[str] = []
        while self._tokens[self._at] in BINARY:
            symbols.append(self._take())
            is_settled = operands[-1].constant == ({"&&": 0, "||": 1}.get(symbols[-1]),)
            starts.append(self._tokens[self._at])
            self._unevaluated += is_settled
            operands.append(self._unary())
            self._unevaluated -= is_settled
        if len(symbols) > 1:
            _require_clear_order(starts, symbols)
        for level in _TIGHTEST_FIRST if symbols else ():
            while (i := next((i for i, s in enumerate(symbols) if s in level), None)) is not None:
                a, b = operands[i : i + 2]
                self.needs_numbers |= bool(a.constant and b.constant)
                operands[i : i + 2] = [self._apply(operators.binary, symbols.pop(i), a, b)]
        return operands[0]

    def _unary(self) -> Value:
        token = self._take()
        if token in ("-", "~", "!", "&", "*"):
            if token == "-" and _NON_FINITE.fullmatch(self._tokens[self._at]):
                self._variable(self._tokens[self._at], "-")
            return operators.unary(token, self._nested(self._unary))
        if token == "(":
            value = self._in_parentheses()
        elif token[:1].isdigit():
            value = literal(token)
        elif not (token[:1].isalpha() or token[:1] == "_"):
            raise self._unexpected(token)
        else:
            value = self._call(token) if self._tokens[self._at] == "(" else self._variable(token)
        while self._tokens[self._at] == "[":
            self._take()
            index = self._nested(self._chain)
            self._expect("]")
            # A literal index into a named array is checked apart, for all statements at once.
            is_abstract = index.scalar == "int"
            self.needs_numbers |= bool(index.constant) and value.length is None and not is_abstract
            value = self._apply(operators.element, value, index)
        return value

    def _in_parentheses(self) -> Value:
        """TVM writes a common subexpression out wherever it is used, so most have been read."""
        end = self._closing.get(self._at - 1)
        key = (_PART, *self._shape[self._at : end])
        if end and (known := self._known.get(key)) and self._level + known[1] <= MOST_DEPTH:
            self._at, self.depth = end + 1, max(self.depth, self._level + known[1])
            return known[0]
        depth, needs_numbers = self.depth, self.needs_numbers
        self.depth, self.needs_numbers = self._level, False
        value = self._nested(self._chain)
        self._expect(")")
        if not (self.needs_numbers or self._unevaluated or value.constant):
            self._known[key] = value, self.depth - self._level
        self.depth, self.needs_numbers = max(self.depth, depth), self.needs_numbers or needs_numbers
        return value

    def _variable(self, name: str, sign: str = "") -> Value:
        if name in self._names:
            return self._names[name]
        if name in ("true", "false"):
            return Value("bool", constant=(int(name == "true"),))
        if _NON_FINITE.fullmatch(name):
            raise bad_constant(f"the constant {sign * (name[0] == 'i')}{name[:-1]}")
        if name.partition(".")[0] in self._names:
            return UNJUDGED
        if "*)" in "".join(self._tokens):
            raise self._unexpected(name)
        raise FaultError(f"uses {name} where TVM has not declared it")

    def _call(self, name: str) -> Value:
        arguments = []
        self._take()
        while self._tokens[self._at] != ")":
            arguments.append(self._nested(self._chain))
            if self._tokens[self._at] != ")":
                self._expect(",")
        self._take()
        if f"fn {name}" in self._names:
            return UNJUDGED
        require_visible(name, self._names)
        constants = sum(bool(each.constant) for each in arguments)
        self.needs_numbers |= constants == len(arguments) or (constants > 0 and name in _PICKY)
        if name.startswith("bitcast<") and len(arguments) == 1:
            return self._apply(builtins.bitcast, parse_type(name[8:-1]), arguments[0])
        if name.endswith(">") or _SCALAR_TYPE.fullmatch(name):
            return self._apply(builtins.construct, parse_type(name), arguments)
        return self._apply(builtins.call, name, arguments)


def _closing_brackets(tokens: list[str]) -> dict[int, int]:
    closing, opened = {}, []
    for at, token in enumerate(tokens):
        if token == "(":
            opened.append(at)
        elif token == ")" and opened:
            closing[opened.pop()] = at
    return closing


def require_visible(text: str, names: Mapping[str, Value]) -> None:
    """For a type or a built-in function, which a variable of its name hides."""
    for name in re.findall(r"\w+", text):
        if name in names:
            raise FaultError(f"has a variable named {name}, which hides WGSL's {name}")


def _require_clear_order(starts: list[str], symbols: list[str]) -> None:
    """TVM puts each operator in parentheses, except for the sum that it writes for dp4a."""
    if len(set(symbols)) > 1 and not set(symbols) <= {*ARITHMETIC, *COMPARISONS, "&&", "||"}:
        raise FaultError(
            f"mixes {' and '.join(symbols[:2])}, which WGSL allows only in parentheses"
        )
    for i, start in enumerate(starts[:-1]):
        if start == "dot4I8Packed" and symbols[i] == "+":
            before, after = symbols[max(i - 1, 0) : i], symbols[i + 1 : i + 2]
            harmless = ("+", *COMPARISONS)
            wrong = [each for each in before if each not in harmless]
            wrong += [each for each in after if each not in (*harmless, "-")]
            if wrong:
                raise FaultError(
                    f"applies {wrong[0]} to dp4a, which TVM writes as a sum without parentheses"
                )
