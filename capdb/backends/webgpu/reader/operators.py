"""WGSL is stricter than C about what may be done to a bool.

TVM puts each operation in parentheses of its own, so one pass over a line types its groups well
enough. Only the lines that compare, or that name a bool, are read.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

_BOOL_DECLARATION = re.compile(r"(?<!\w)(\w++) : (?:array<)?(vec\d<)?bool\b")
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_LOGICAL = ("&&", "||")
_NOT_FOR_BOOL = ("^", "<", "<=", ">", ">=", "+", "-", "*", "/")
_TOKEN = re.compile(
    r"(?<![\w.])(?:vec\d<\w+>|\w++)[(\[]?|[()\[\],;]|(?<= )(?:[<>=!]=|&&|\|\||[-+*/<>^=])(?= )|\^"
)
_DIGITS = str.maketrans("", "", "0123456789")


@dataclass
class _Group:
    """What is between two brackets, or an operand."""

    opening: str = ""
    operator: str = ""
    operands: list["_Group"] = field(default_factory=list)
    is_bool: bool = False
    is_vector: bool = False


def misused_operators(body: str) -> Iterator[tuple[str, int]]:
    """Each misuse, and where its line starts."""
    lines = body.split("\n")
    mentions = [line for line in lines if "bool" in line] if "bool" in body else []
    bools = {name: bool(vector) for name, vector in _BOOL_DECLARATION.findall("\n".join(mentions))}
    # Unrolled lines differ in their numbers alone, but so may the names of bools and others.
    compared = (line for line in reversed(lines) if _may_misuse(line))
    distinct = [*{line.translate(_DIGITS): line for line in compared}.values(), *mentions]
    for mark in (each for each in (*bools, "true", "false") if each in body):
        distinct += [line for line in lines if mark in line]
    for line in dict.fromkeys(distinct):
        for misuse in _misuses(line, bools):
            yield misuse, body.find(line)


def _may_misuse(line: str) -> bool:
    """It takes two comparisons that no && or || joins, or vectors that one does."""
    if " <" not in line and " >" not in line and "== " not in line and "!= " not in line:
        return False
    joins = sum(map(line.count, _LOGICAL))
    comparisons = sum(line.count(f" {each} ") for each in _COMPARISONS)
    return comparisons > joins + 1 or (joins > 0 and "vec" in line)


def _misuses(line: str, bools: dict[str, bool]) -> Iterator[str]:
    stack = [_Group()]
    for token in _TOKEN.findall(line):
        group = stack[-1]
        if token[-1] in "([":
            stack.append(_Group(token))
        elif token in ")]":
            if len(stack) > 1:
                yield from _close(group, bools)
                stack.pop()
                if group.opening != "[":
                    stack[-1].operands.append(group)
                elif stack[-1].operands:
                    stack[-1].operands[-1].is_vector = False
        elif token[0].isalnum() or token[0] == "_":
            is_bool = token in bools or token in ("true", "false")
            group.operands.append(_Group(is_bool=is_bool, is_vector=bools.get(token, False)))
        else:
            group.operator += token


def _close(group: _Group, bools: dict[str, bool]) -> Iterator[str]:
    name, operands = group.opening[:-1], group.operands
    of_bools = bool(operands) and operands[0].is_bool
    group.is_vector = name.startswith("vec") or any(each.is_vector for each in operands)
    if group.opening.endswith("["):
        group.is_bool, group.is_vector = name in bools, bools.get(name, False)
    elif name:
        group.is_bool = "bool" in name or (name == "select" and of_bools)
        group.is_vector &= name not in ("all", "any", "dot")
        if name in ("min", "max") and of_bools:
            yield f"applies {name} to bool"
    else:
        group.is_bool = group.operator in _COMPARISONS + _LOGICAL or of_bools
        if len(operands) == 2 and group.operator in _NOT_FOR_BOOL and of_bools:
            yield f"applies {group.operator} to bool"
        if group.operator in _LOGICAL and group.is_vector:
            yield "joins vectors with && or ||"
