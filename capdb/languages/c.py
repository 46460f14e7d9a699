"""The functions, parameters and arrays in the three languages that descend from C."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from capdb.facts.formulas import Size, unstated
from capdb.languages.binary import damaged
from capdb.languages.known_names import known_names
from capdb.languages.text import Words, block_end, constants, split_list, without_comments, words_of

_DIRECTIVE = re.compile(r"#(?:[^\n\\]|\\.)*+", re.DOTALL)
_DEFINITION = re.compile(r"#\s*define\s+(\w+)[ \t]+([^\n]*)")
_CONSTANT = re.compile(r"const(?:ant|expr)?\s+(?:\w+\s+){1,2}(\w+)\s*=([^;]{1,200});")
_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"')
_END_OF_HEAD = re.compile(r"[;{}]")
_TRANSPARENT = re.compile(r'(?:extern\s*"[^"]*"|namespace\s*\w*)\s*$')
_PARENTHESES = r"\((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))*+\)"
_CALL = re.compile(rf"(?<!\w)(\w++)\s*({_PARENTHESES})")
_ANNOTATION = re.compile(rf"\[\[[^\]]*+\]\]|(?:__attribute__|alignas|__align__)\s*{_PARENTHESES}")
_ALIGNMENT = re.compile(r"(?:alignas|__align__|aligned)\s*\(\s*(\d{1,9})\s*\)")
_DECLARATOR = re.compile(
    r"([\w\s:<>,*&]*?)(?<!\w)(\w++)\s*((?:\[[^\]]*+\]\s*)*+)(?:=.*)?", re.DOTALL
)
_PRIVATE_ARRAY = re.compile(r"(?m)^[ \t]*+((?:[\w()]++ ){1,5}+)(\w++)((?:\[[^\]\n]*+\])++);")
_NOT_CODE = re.compile(r'/\*.*?\*/|//[^\n]*|"(?:[^"\\\n]|\\.)*+"|#[^\n]*', re.DOTALL)
_NEEDLESS_SPACE = re.compile(r" (?:(?!\w)|(?<!\w ))")
_LONGEST_DECLARATION = 2000
_QUALIFIERS = {
    "const", "volatile", "restrict", "__restrict__", "__restrict", "static", "extern", "__global",
    "global", "__local", "local", "__constant", "constant", "device", "thread", "threadgroup",
    "__shared__", "__grid_constant__", "__private", "__read_only", "__write_only",
}  # fmt: skip


class Variable(NamedTuple):
    name: str
    type: str
    qualifiers: frozenset[str]
    is_pointer: bool
    extents: tuple[str, ...]
    alignment: int | None
    at: int


@dataclass(frozen=True)
class Function:
    name: str
    head: str
    """All that is before its name."""
    parameters: str
    body: str
    start: int
    end: int

    @cached_property
    def words(self) -> Words:
        return words_of(f"{self.parameters} {self.body}")

    @property
    def body_start(self) -> int:
        return self.end - len(self.body)


class Unit:
    """A file of source."""

    def __init__(self, text: str) -> None:
        self.with_strings = without_comments(text)
        self.macros = frozenset(re.findall(r"#\s*define\s+(\w+)", self.with_strings))
        self.code = _DIRECTIVE.sub(_blank, _STRING.sub(_blank_inside, self.with_strings))
        self.outside: list[tuple[str, int]] = []
        """The declarations that are in no function, and where they start."""
        self.functions = list(self._functions())
        self._by_name: dict[str, list[Function]] = {}
        for function in self.functions:
            self._by_name.setdefault(function.name, []).append(function)

    def number(self, expression: str) -> Size:
        value = constants(lambda name: self._definitions.get(name, ""))(expression)
        return unstated() if value is None else value

    @cached_property
    def _definitions(self) -> dict[str, str]:
        """Leaves out a name that has several meanings, as under #if."""
        pairs = {*_DEFINITION.findall(self.with_strings), *_CONSTANT.findall(self.code)}
        meanings: dict[str, str] = {}
        for name, meaning in pairs:
            meanings[name] = "" if name in meanings else meaning
        return meanings

    def defines(self, name: str) -> bool:
        return name in self._by_name or name in self.macros

    def reached_from(self, kernel: Function) -> list[Function]:
        """The kernel, then the functions that it calls, directly or not."""
        reached, seen = [kernel], {kernel.name}
        for function in reached:
            # TVM's header overloads max and the like for narrow floats, whoever needs them.
            own = (function.words.names & self._by_name.keys()) - known_names("c_functions")
            for name in sorted(own - seen):
                seen.add(name)
                reached += self._by_name[name]
        return reached

    def _functions(self) -> Iterator[Function]:
        code, at, depth = self.code, 0, 0
        while stop := _END_OF_HEAD.search(code, at):
            head = code[at : stop.start()].lstrip()
            start, at = stop.start() - len(head), stop.end()
            if stop[0] == ";":
                self.outside.append((head, start))
            elif stop[0] == "}":
                depth -= 1
            elif _TRANSPARENT.match(head):
                depth += 1
            else:
                at = block_end(code, stop.start())
                if call := signature(head):
                    body = code[stop.start() : at]
                    yield Function(call[1], head[: call.start()], call[2][1:-1], body, start, at)
                else:
                    self.outside.append((code[start:at], start))
        if depth or code[at:].strip():
            raise damaged("it ends inside a declaration", code.count("\n", 0, at) + 1)


def compact(text: str) -> str:
    """The same for any layout: no comment, string or directive, and spaces between words alone."""
    return _NEEDLESS_SPACE.sub("", " ".join(_NOT_CODE.sub(" ", text).split()))


def _blank(found: re.Match[str]) -> str:
    return "\n".join(" " * len(line) for line in found[0].split("\n"))


def _blank_inside(string: re.Match[str]) -> str:
    return f'"{" " * (len(string[0]) - 2)}"'


def signature(head: str) -> re.Match[str] | None:
    calls = [each for each in _CALL.finditer(head) if each[1] not in ("__attribute__", "alignas")]
    return calls[-1] if calls and not head.startswith(("struct", "union")) else None


def variable(declaration: str, at: int = 0) -> Variable | None:
    """Reads the declaration of one variable or parameter."""
    if len(declaration) > _LONGEST_DECLARATION:
        return None
    parts = _DECLARATOR.fullmatch(_ANNOTATION.sub(" ", declaration).strip())
    if parts is None or len(split_list(parts[1])) != 1:
        return None
    before = parts[1].replace("*", " ").replace("&", " ").split()
    alignment = _ALIGNMENT.search(declaration)
    return Variable(
        name=parts[2],
        type=" ".join(word for word in before if word not in _QUALIFIERS),
        qualifiers=frozenset(_QUALIFIERS.intersection(before)),
        is_pointer="*" in parts[1],
        extents=tuple(each.strip() for each in re.findall(r"\[([^\]]*)\]", parts[3])),
        alignment=int(alignment[1]) if alignment else None,
        at=at,
    )


def declared_with(keyword: re.Pattern[str], code: str, offset: int) -> Iterator[Variable | None]:
    """The variables that have this qualifier, and None for a declaration that cannot be read."""
    for found in keyword.finditer(code):
        near = max(found.start() - _LONGEST_DECLARATION, 0)
        start = max(near, *(code.rfind(mark, near, found.start()) + 1 for mark in ";{}"))
        before = _ANNOTATION.sub("", code[start : found.start()])
        if "(" in before or "=" in before or "<" in before:
            continue  # A cast.
        statement = code[start : found.end() + _LONGEST_DECLARATION].partition(";")[0]
        declared = variable(statement, offset + found.start())
        if declared is None or declared.extents or not declared.is_pointer:
            yield declared


def plain_arrays(function: Function) -> Iterator[Variable]:
    """The arrays that are declared one to a line, as TVM writes them."""
    for found in _PRIVATE_ARRAY.finditer(function.body):
        declared = variable(found[0][:-1], function.body_start + found.start(1))
        if declared and declared.type and declared.type not in ("return", "else"):
            yield declared
