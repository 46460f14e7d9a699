"""WGSL's uniformity analysis, on source: a barrier must be provably reached by all threads."""

import re
from dataclasses import dataclass, field, replace

from capdb.backends.webgpu.reader.declarations import Declaration
from capdb.backends.webgpu.reader.plain_control import is_plainly_uniform
from capdb.backends.webgpu.reader.statements import Statement, UnfollowedError, parse_body
from capdb.facts import Hazard, KernelFacts
from capdb.languages.text import Places, split_list, words_of

_BARRIERS = ("workgroupBarrier", "storageBarrier", "textureBarrier", "workgroupUniformLoad")
_ACROSS_LANES = ("subgroup", "quad")
_COLLECTIVE = re.compile(rf"({'|'.join(_BARRIERS)}|(?:subgroup|quad)[A-Z]\w*)\s*\(")
_UNIFORM_LOAD = re.compile(r"(?:workgroupUniformLoad|arrayLength)[\s(&]*+(?:\w+\*\))?\w+")
_UNIFORM_INPUT = re.compile(r"builtin\s*\(\s*(workgroup_id|num_workgroups|subgroup_size)\b")
_PARAMETER = re.compile(r"(?<!\w)(\w++)\s*:")
_POINTER = re.compile(r"[=,(]\s*&\s*\(?\s*(\w+)")
_JUMPS = ("return", "break", "continue")


@dataclass(eq=False)
class _Vertex:
    """A value or a point of control. It varies between threads if anything it reaches does."""

    edges: list["_Vertex"] = field(default_factory=list)
    reason: str | None = None


_Values = dict[str, _Vertex]


def with_uniformity(
    kernel: KernelFacts, entry: Declaration, used: list[Declaration], places: Places
) -> KernelFacts:
    functions = [each for each in used if each.keyword == "fn"]
    if not any(_COLLECTIVE.match(f"{name}(") for f in functions for name in f.words.called):
        return kernel
    try:
        if len(functions) > 1:
            raise UnfollowedError
        varying = _inputs(entry, used)
        is_plain = is_plainly_uniform(entry, varying.keys())
        found = None if is_plain else _Analysis(entry, varying).first_fault()
    except (UnfollowedError, RecursionError):
        return replace(kernel, untold=(*kernel.untold, "barriers"))
    if found is None:
        return kernel
    detail, at = found
    place = places.of(entry.end - len(entry.body) + at)
    return replace(kernel, hazards=(Hazard("nonuniform_barrier", detail, place),))


class _Analysis:
    def __init__(self, entry: Declaration, varying: _Values) -> None:
        self._root = parse_body(entry.body)
        self._fixed = varying
        statements = list(self._root.descendants())
        # A write through a pointer could be to any variable whose address was taken.
        locals_ = {each.name for each in statements if each.kind == "declare"}
        if "&" in entry.body and locals_.intersection(_POINTER.findall(entry.body)):
            raise UnfollowedError
        self._followed = _what_control_reads(statements) & (locals_ | self._fixed.keys())
        self._values: _Values = {}
        self._exits: list[tuple[str, _Values]] = []
        self._collectives: list[tuple[str, _Vertex, int]] = []

    def first_fault(self) -> tuple[str, int] | None:
        self._block(self._root.body, _Vertex())
        uniform: set[_Vertex] = set()
        for name, control, at in self._collectives:
            if reason := _why_varying(control, uniform):
                what = "a barrier" if name in _BARRIERS else "a subgroup operation"
                return f"{what} under a condition that depends on {reason}", at
        return None

    def _reading(self, text: str, *edges: _Vertex) -> _Vertex:
        names, called = words_of(_UNIFORM_LOAD.sub("", text))
        read = (self._values.get(name) or self._fixed.get(name) for name in sorted(names))
        vertex = _Vertex([*edges, *filter(None, read)])
        if any(name.startswith((*_ACROSS_LANES, "atomic")) for name in called):
            vertex.reason = "the result of a subgroup or atomic operation"
        return vertex

    def _block(self, statements: list[Statement], control: _Vertex) -> _Vertex | None:
        """Returns the point of control after it, or None if control never gets there."""
        hidden: dict[str, _Vertex | None] = {}
        after: _Vertex | None = control
        for statement in statements:
            if statement.kind == "declare" and statement.name in self._followed:
                hidden.setdefault(statement.name, self._values.get(statement.name))
            if after is None or (after := self._statement(statement, after)) is None:
                break
        for name, value in hidden.items():
            self._values.pop(name, None)
            self._values.update({name: value} if value else {})
        return after

    def _statement(self, statement: Statement, control: _Vertex) -> _Vertex | None:
        kind, name = statement.kind, statement.name
        if kind == "loop":
            return self._loop(statement, control)
        self._note_collectives(statement, control)
        if kind == "block":
            return self._block(statement.body, control)
        if kind == "if":
            return self._branch(statement, control)
        if kind in _JUMPS:
            self._exits.append((kind, {**self._values, "": control}))
            return None
        if name in self._followed and (kind == "declare" or name in self._values):
            self._values[name] = self._reading(statement.text, control)
        return control

    def _note_collectives(self, statement: Statement, control: _Vertex) -> None:
        text = statement.text
        if "Barrier" not in text and "group" not in text and "quad" not in text:
            return
        for call in _COLLECTIVE.finditer(text):
            # The right side of && and || runs only for some values of the left.
            before = text[: call.start()]
            needs = before[: max(before.rfind("&&"), before.rfind("||"), 0)]
            if call[1] == "workgroupUniformLoad":
                needs += " " + _operand(text, call.start())
            self._collectives.append((call[1], self._reading(needs, control), statement.at))

    def _branch(self, statement: Statement, control: _Vertex) -> _Vertex | None:
        inside = self._reading(statement.text, control)
        before, exits = self._values, len(self._exits)
        ends = []
        for case in (statement.body, statement.other):
            self._values = dict(before)
            if end := self._block(case, inside):
                ends.append({**self._values, "": end})
        if not ends:
            return None
        self._values = _merge(ends)
        merged = self._values.pop("")
        return merged if len(self._exits) > exits else control

    def _loop(self, statement: Statement, control: _Vertex) -> _Vertex:
        outer_exits, self._exits = self._exits, []
        head = {name: _Vertex([value]) for name, value in {**self._values, "": control}.items()}
        self._values = dict(head)
        self._note_collectives(statement, head[""])
        inside = self._reading(statement.text, head[""])
        end = self._block(statement.body, inside)
        rounds = [values for kind, values in self._exits if kind == "continue"]
        if rounds := rounds + ([{**self._values, "": end}] if end else []):
            self._values = _merge(rounds)
            self._block(statement.other, self._values[""])
            for name, value in head.items():
                value.edges.append(self._values.get(name, value))
        returns = [each for each in self._exits if each[0] == "return"]
        self._values = _merge([head, *(values for kind, values in self._exits if kind == "break")])
        after = _Vertex([self._values.pop(""), inside])
        self._exits = outer_exits + returns
        return after if returns else control


def _inputs(entry: Declaration, used: list[Declaration]) -> _Values:
    """What varies between threads before the first statement."""
    reasons = {}
    for each in used:
        if each.space == "workgroup":
            reasons[each.name] = f"the shared buffer {each.name}"
        elif each.space == "private":
            reasons[each.name] = f"the private variable {each.name}"
        elif each.access == "read_write":
            reasons[each.name] = f"{each.name.removesuffix('_ptr')}, which the kernel may write"
    for parameter in split_list(entry.rest.strip()[1:-1]):
        if (name := _PARAMETER.search(parameter)) and not _UNIFORM_INPUT.search(parameter):
            reasons[name[1]] = name[1]
    return {name: _Vertex(reason=reason) for name, reason in reasons.items()}


def _what_control_reads(statements: list[Statement]) -> set[str]:
    """The names that some condition depends on. Most of a kernel is arithmetic that none does."""
    assigned: dict[str, list[str]] = {}
    pending = []
    for each in statements:
        if each.kind in ("if", "loop") or ("group" in each.text and _COLLECTIVE.search(each.text)):
            pending.append(each.text)
        assigned.setdefault(each.name, []).append(each.text)
    names: set[str] = set()
    while pending:
        fresh = words_of(" ".join(pending)).names - names
        names |= fresh
        pending = [text for name in fresh for text in assigned.get(name, ())]
    return names


def _operand(text: str, start: int) -> str:
    """The call that starts here."""
    depth = 0
    for bracket in re.finditer(r"[()]", text[start:]):
        depth += 1 if bracket[0] == "(" else -1
        if depth == 0:
            return text[start : start + bracket.end()]
    return text[start:]


def _merge(cases: list[_Values]) -> _Values:
    merged = dict(cases[0])
    for case in cases[1:]:
        for name, value in merged.items():
            if case.get(name, value) is not value:
                merged[name] = _Vertex([value, case[name]])
    return merged


def _why_varying(start: _Vertex, uniform: set[_Vertex]) -> str | None:
    """`uniform` gathers the vertices that are known not to vary."""
    pending = [start]
    while pending:
        vertex = pending.pop()
        if vertex.reason:
            return vertex.reason
        if vertex not in uniform:
            uniform.add(vertex)
            pending += vertex.edges
    return None
