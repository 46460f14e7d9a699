"""Splits WGSL into modules, and a module into its declarations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from capdb.languages.binary import UnreadableError, damaged
from capdb.languages.text import Words, block_end, words_of

_END_OF_HEAD = re.compile(r"[;{}]")
_NOT_SPACE = re.compile(r"\S")
ATTRIBUTES = r"(?:@\s*\w+\s*(?:\((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))*+\))?\s*)*+"
_HEAD = re.compile(
    rf"(?P<attributes>{ATTRIBUTES})"
    r"(?P<keyword>fn|struct|var|const_assert|const|override|alias|enable|requires|diagnostic)\b"
    r"\s*(?:<\s*(?P<space>\w+)\s*(?:,\s*(?P<access>\w+)\s*)?,?\s*>\s*)?(?P<name>\w*)(?P<rest>.*)",
    re.DOTALL,
)
# Each starts with a literal, which makes the search fast.
_DECLARING = (re.compile(r"let(?<!\wlet)\s+(\w+)"), re.compile(r"var(?<!\wvar)\s+(\w+)"))
_MEMBER = re.compile(r"(?<!\w)(\w++)\s*:")
_DIRECTIVES = ("enable", "requires", "diagnostic")


@dataclass(frozen=True)
class Declaration:
    keyword: str
    name: str
    attributes: str
    space: str
    access: str
    rest: str
    """What follows the name: a type and a value, or a function's parameters."""
    body: str
    """With its braces."""
    start: int
    end: int

    @property
    def type(self) -> str:
        return self.rest.partition("=")[0].strip().removeprefix(":").strip()

    @property
    def value(self) -> str:
        return self.rest.partition("=")[2].strip()

    @property
    def is_entry_point(self) -> bool:
        return self.keyword == "fn" and attribute(self.attributes, "compute") is not None

    @property
    def is_named(self) -> bool:
        return self.keyword not in (*_DIRECTIVES, "const_assert")

    @cached_property
    def words(self) -> Words:
        return words_of(f"{self.attributes} {self.rest} {self.body}")

    @cached_property
    def inner_names(self) -> dict[str, int]:
        """A function's variables or a structure's members, and where each name ends in the body."""
        patterns = (_MEMBER,) if self.keyword == "struct" else _DECLARING
        return {each[1]: each.end() for p in patterns for each in p.finditer(self.body)}


def attribute(attributes: str, name: str) -> str | None:
    """What is between the attribute's parentheses, or None if it is not there."""
    found = re.search(rf"@\s*{name}\b([^@]*)", attributes)
    return found[1].strip()[1:-1] if found else None


def read_modules(code: str) -> list[list[Declaration]]:
    """TVM writes a module for each kernel, and one after the other when asked for its source."""
    declarations = list(_declarations(code))
    names = [each.name for each in declarations if each.is_named]
    first = next((each.start for each in declarations if each.is_entry_point), len(code))
    has_late_directive = any(d.keyword in _DIRECTIVES and d.start > first for d in declarations)
    if len(set(names)) == len(names) and not has_late_directive:
        return [declarations]
    modules: list[list[Declaration]] = [[]]
    for declaration in declarations:
        modules[-1].append(declaration)
        if declaration.is_entry_point:
            modules.append([])
    if modules[-1]:
        line = code.count("\n", 0, modules[-1][0].start) + 1
        raise damaged("these declarations repeat a name, or belong to no kernel", line)
    return modules[:-1]


def _declarations(code: str) -> Iterator[Declaration]:
    at = 0
    while first := _NOT_SPACE.search(code, at):
        start = first.start()
        stop = _END_OF_HEAD.search(code, start)
        if stop is None:
            raise damaged("it ends inside a declaration", code.count("\n", 0, start) + 1)
        at = block_end(code, stop.start()) if stop[0] == "{" else stop.end()
        if code[start] == ";":
            continue
        head = _HEAD.match(code, start, stop.start())
        if head is None or (stop[0] == "{") != (head["keyword"] in ("fn", "struct")):
            cause = f"not WGSL: {code[start : start + 40].splitlines()[0]!r} is no declaration"
            raise UnreadableError(cause, code.count("\n", 0, start) + 1)
        body = code[stop.start() : at] if stop[0] == "{" else ""
        yield Declaration(**head.groupdict(""), body=body, start=start, end=at)
