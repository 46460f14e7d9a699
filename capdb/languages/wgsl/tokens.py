"""Cuts WGSL into pieces that end in `;`, `{` or `}`, and a piece into tokens and groups of them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from capdb.languages.wgsl.problems import MalformedError, Problem, WgslError
from capdb.languages.wgsl.tree import Expression

TOKEN = re.compile(
    r"0[xX][\w.]*(?:(?<=[pP])[-+]\w+)?|\.?\d[\w.]*(?:(?<=[eE])[-+]\w+)?|[^\s!-/:-@\[-^`{-~]+"
    r"|->|\+\+|--|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|\S"
)
_COMMENT = re.compile(r"//[^\n-\r\x85\u2028\u2029]*|/\*")
_COMMENT_MARK = re.compile(r"/\*|\*/")
_PIECE = re.compile(r"\s*+((?:@[^;{}]*?)?for\s*+\([^{}]*+|[^;{}]*+)([;{}]?)")
_BRACKET = re.compile(r"([()\[\]])")


@dataclass(eq=False)
class Group:
    """What stands in brackets. It is parsed at most once, however often it is written."""

    bracket: str
    tokens: list["Token"]
    items: tuple[Expression, ...] | None = None
    depth: int = 0

    def __str__(self) -> str:
        return self.bracket


Token = str | Group


def damaged(detail: str, at: int) -> MalformedError:
    return MalformedError(Problem.SYNTAX, f"cut off or damaged: {detail}", at)


def unexpected(token: Token) -> WgslError:
    place = token or "the end of an expression"
    return WgslError(Problem.SYNTAX, f"has code that is no WGSL, at {place}")


def spelled(parts: Sequence[Token]) -> str:
    closing = {"(": ")", "[": "]", "<": ">"}
    texts = [
        f"{t}{spelled(t.tokens)}{closing[str(t)]}" if type(t) is Group else str(t) for t in parts
    ]
    return (" " if all(map(str.isidentifier, texts)) else "").join(texts)


def pieces(text: str) -> Iterator[tuple[int, str, str]]:
    """The position, the text and the closing mark of each. Comments, which nest, become spaces."""
    parts, at = [], 0
    while found := _COMMENT.search(text, at):
        end, depth = found.end(), int(found[0] == "/*")
        while depth:
            if not (mark := _COMMENT_MARK.search(text, end)):
                raise damaged("a comment is never closed", found.start())
            end, depth = mark.end(), depth + (1 if mark[0] == "/*" else -1)
        parts += [text[at : found.start()], " " * (end - found.start())]
        at = end
    return ((p.start(1), p[1], p[2]) for p in _PIECE.finditer("".join([*parts, text[at:]])))


def tokenize(text: str, groups: dict[tuple[Token, ...], Group]) -> list[Token]:
    """`groups` has those seen so far. TVM writes a common subexpression out at each use."""
    first, *rest = _BRACKET.split(text)
    outer: list[list[Token]] = []
    parts: list[Token] = ["", first]
    for bracket, after in zip(rest[::2], rest[1::2], strict=True):
        if bracket in "([":
            outer.append(parts)
            parts = [bracket, after]
            continue
        if parts[0] != ("(" if bracket == ")" else "["):
            raise unexpected(bracket)
        if (group := groups.get(key := tuple(parts))) is None:
            group = groups[key] = Group(str(parts[0]), _tokens(parts[1:]))
        parts = outer.pop()
        parts += (group, after)
    if outer:
        raise unexpected("")
    return _tokens(parts[1:])


def _tokens(parts: list[Token]) -> list[Token]:
    """Tells angle brackets from comparisons, as the specification's template discovery does."""
    tokens: list[Token] = []
    opened: list[int] = []
    for part in parts:
        for token in TOKEN.findall(part) if isinstance(part, str) else (part,):
            while opened and str(token).startswith(">") and tokens[-1] != "<":
                start, token = opened.pop(), str(token)[1:]
                tokens[start:] = [Group("<", tokens[start + 1 :])]
            if token == "<" and tokens and str(tokens[-1]).isidentifier():
                opened.append(len(tokens))
            elif opened and token in ("=", ";", ":", "&&", "||"):
                opened.clear()
            if token:
                tokens.append(token)
    return tokens
