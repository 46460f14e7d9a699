"""What the readers of source have in common. A library has megabytes of it, so passes are few."""

import ast
import operator
import re
import string
from collections.abc import Callable
from typing import NamedTuple

from capdb.facts import Location
from capdb.languages.binary import damaged

_BRACE = re.compile(r"[{}]")
_SKIPPED = re.compile(r'/[/*]|"(?:[^"\\\n]|\\.)*+"?')
_SEPARATORS = bytes(c for c in string.punctuation.encode() if c not in b"_(.@")
_ONLY_WORDS = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))
_NO_NAME_STARTS_WITH = frozenset(b"0123456789(.@")
_SUFFIXED = re.compile(r"\b(0[xX][0-9a-fA-F]+|\d+)[iuUlL]{1,3}\b")
_LONGEST_EXPRESSION = 400
_OPERATORS: dict[type[ast.AST], Callable[[int, int], int]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul,
    ast.Div: operator.floordiv, ast.Mod: operator.mod, ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_, ast.RShift: operator.rshift, ast.LShift: lambda a, b: a << min(b, 64),
}  # fmt: skip
_FUNCTIONS: dict[str, Callable[..., int]] = {"u32": int, "i32": int, "min": min, "max": max}


class Words(NamedTuple):
    """The identifiers in some code, apart from the members of structures."""

    names: frozenset[str]
    called: frozenset[str]


def words_of(code: str) -> Words:
    # Several times as fast as a regular expression.
    spaced = code.encode(errors="replace").translate(_ONLY_WORDS).replace(b"(", b"( ")
    pieces = set(spaced.replace(b".", b" .").replace(b"@", b" @").split())
    found = [piece.decode() for piece in pieces if piece[0] not in _NO_NAME_STARTS_WITH]
    called = frozenset(word[:-1] for word in found if word[-1] == "(")
    return Words(called.union(word for word in found if word[-1] != "("), called)


class Places:
    """Turns positions in a text into lines. Asked in rising order, it reads the text once."""

    def __init__(self, text: str, file: str | None, first_line: int = 1) -> None:
        self._text, self._file = text, file
        self._at, self._line = 0, first_line

    def line(self, at: int) -> int:
        low, high = sorted((self._at, at))
        self._line += self._text.count("\n", low, high) * (1 if at > self._at else -1)
        self._at = at
        return self._line

    def of(self, at: int) -> Location | None:
        return None if self._file is None else Location(self._file, self.line(at))


def without_comments(text: str) -> str:
    """C's comments become spaces, so that positions hold."""
    parts, kept, at = [], 0, 0
    while found := _SKIPPED.search(text, at):
        at = found.end()
        if found[0] == "//":
            at = end if (end := text.find("\n", at)) >= 0 else len(text)
        elif found[0] != "/*":
            continue
        elif (at := text.find("*/", at) + 2) < 2:
            raise damaged("a comment is never closed", text.count("\n", 0, found.start()) + 1)
        lines = text[found.start() : at].split("\n")
        parts += [text[kept : found.start()], "\n".join(" " * len(line) for line in lines)]
        kept = at
    return "".join([*parts, text[kept:]])


def block_end(code: str, opening: int) -> int:
    """The position after the brace that closes the one at `opening`."""
    depth = 0
    for brace in _BRACE.finditer(code, opening):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return brace.end()
    raise damaged("a brace is never closed", code.count("\n", 0, opening) + 1)


def split_list(text: str, opening: str = "(<[", closing: str = ")>]") -> list[str]:
    """Splits at the commas that are inside no brackets."""
    items: list[list[str]] = []
    depth = 0
    for piece in text.split(","):
        if depth <= 0:
            items.append([])
        items[-1].append(piece)
        depth += sum(map(piece.count, opening)) - sum(map(piece.count, closing))
    return [item for pieces in items if (item := ",".join(pieces).strip())]


def evaluate(expression: str, value_of: Callable[[str], int | None]) -> int | None:
    """The value of a constant expression of whole numbers, or None. Nothing in it is run."""

    def value(node: ast.AST) -> int:
        match node:
            case ast.Constant(int(number)):
                return number
            case ast.Name(name) if (named := value_of(name)) is not None:
                return named
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                return _OPERATORS[type(op)](value(left), value(right))
            case ast.Call(ast.Name(name), arguments) if name in _FUNCTIONS:
                return _FUNCTIONS[name](*map(value, arguments))
        raise ValueError

    if len(expression) < 19 and expression.isascii() and expression.isdigit():
        return int(expression)
    plain = _SUFFIXED.sub(r"\1", " ".join(expression.split()))
    if len(plain) > _LONGEST_EXPRESSION or re.search(r"[^\w +\-*/%&|<>(),]|\b\d+[^\W\dxX]", plain):
        return None
    try:
        result = value(ast.parse(plain, mode="eval").body)
    except (ArithmeticError, MemoryError, RecursionError, SyntaxError, TypeError, ValueError):
        return None
    return result if 0 <= result < 2**63 else None


def constants(definition_of: Callable[[str], str]) -> Callable[[str], int | None]:
    """Evaluates expressions in which a name stands for its definition."""
    values: dict[str, int | None] = {}

    def value_of(name: str) -> int | None:
        if name not in values:
            values[name] = None  # For a name that is defined by itself.
            values[name] = evaluate(definition_of(name), value_of)
        return values[name]

    return lambda expression: evaluate(expression, value_of)
