"""Parses a WGSL function as far as its control flow. Expressions stay text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

_PIECE = re.compile(r"\s*+((?:for\b[^{}]*+|[^;{}]*+))([;{}])")
_KEYWORD = re.compile(r"(else\s+if|if|else|for|while|return|break|continue|let|var|const)\b")
_ASSIGNMENT = re.compile(r"(\w+)\s*(?:([\[.]|[-+*/%&|^]=|<<=|>>=|\+\+|--)|=(?!=))")
_DECLARED = re.compile(r"\s*(?:<[^>]*>\s*)?(\w+)")
_DEEPEST = 127
"""WGSL allows no more."""


class UnfollowedError(Exception):
    """The function has control flow that TVM never writes, such as `switch` or `loop`."""


@dataclass
class Statement:
    kind: str
    """One of block, if, loop, declare, assign, update, call, return, break and continue."""
    at: int
    text: str = ""
    """What it reads: a condition, a value, or the whole of a partial assignment."""
    name: str = ""
    body: list["Statement"] = field(default_factory=list)
    other: list["Statement"] = field(default_factory=list)
    """What follows `else`, or ends each round of a `for`."""

    def descendants(self) -> Iterator["Statement"]:
        pending = [self]
        while pending:
            yield (statement := pending.pop())
            pending += statement.body + statement.other


def parse_body(body: str) -> Statement:
    root = Statement("block", 0)
    stack = [root.body]
    for piece in _PIECE.finditer(body):
        text, mark, at = piece[1].rstrip(), piece[2], piece.start(1)
        if mark == "{":
            stack.append(_open(stack[-1], text, at))
        elif text:
            stack[-1].append(_simple(text, at))
        if mark == "}":
            stack.pop()
        if not 0 < len(stack) <= _DEEPEST:
            raise UnfollowedError
    return root


def _open(block: list[Statement], head: str, at: int) -> list[Statement]:
    """Adds the statement that a brace opens, and returns its body."""
    keyword = _KEYWORD.match(head)
    kind, rest = (keyword[1], head[keyword.end() :]) if keyword else (head, "")
    if kind.startswith("else"):
        for _ in range(_DEEPEST):
            if not block or block[-1].kind != "if":
                raise UnfollowedError
            if not (block := block[-1].other):
                break
        else:
            raise UnfollowedError
        kind = "if" if kind.endswith("if") else ""
    if kind == "for" and len(parts := rest.strip()[1:-1].split(";")) == 3:
        first, step = ([_simple(p.strip(), at)] if p.strip() else [] for p in parts[::2])
        loop = Statement("loop", at, parts[1], other=step)
        block.append(Statement("block", at, body=[*first, loop]))
        return loop.body
    kinds = {"": "block", "if": "if", "while": "loop"}
    if kind not in kinds:
        raise UnfollowedError
    block.append(Statement(kinds[kind], at, rest))
    return block[-1].body


def _simple(text: str, at: int) -> Statement:
    if keyword := _KEYWORD.match(text):
        if keyword[1] in ("return", "break", "continue"):
            return Statement(keyword[1], at)
        if declared := _DECLARED.match(text, keyword.end()):
            return Statement("declare", at, text.partition("=")[2], declared[1])
    if assignment := _ASSIGNMENT.match(text):
        if assignment[2]:
            return Statement("update", at, text, assignment[1])
        return Statement("assign", at, text[assignment.end() :], assignment[1])
    return Statement("call", at, text)
