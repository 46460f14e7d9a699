"""The sizes of WGSL's types, as its specification lays them out."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from capdb.backends.webgpu.reader.declarations import ATTRIBUTES, Declaration, attribute
from capdb.facts.formulas import Size, product, round_up, total, unstated
from capdb.languages.text import constants, split_list

_SCALAR = re.compile(r"([iuf])(1|4|8|16|32|64)")
_KINDS = {"i": "int", "u": "uint", "f": "float"}
_SHORTHANDS = {"i": "i32", "u": "u32", "f": "f32", "h": "f16"}
_COMPOSITE = re.compile(r"(?:vec|mat([234])x)([234])([iufh]?)")
_MEMBER = re.compile(rf"({ATTRIBUTES})(\w+)\s*:(.*)", re.DOTALL)
_DEEPEST = 32


class Layout(NamedTuple):
    dtype: str
    """Of an element, as TVM would name it."""
    shape: tuple[Size, ...]
    size: Size
    alignment: int


def scalar_dtype(name: str) -> str | None:
    """Also for the widths that TVM writes and WGSL lacks."""
    parts = _SCALAR.fullmatch(name)
    return _KINDS[parts[1]] + parts[2] if parts else None


class Types:
    """The types and constants of one module."""

    def __init__(self, declared: Mapping[str, Declaration]) -> None:
        self._declared = declared
        self._layouts: dict[str, Layout] = {}
        # A pipeline may override a default; tvmjs never does.
        values = {n: d.value for n, d in declared.items() if d.keyword in ("const", "override")}
        self._evaluate = constants(lambda name: values.get(name, ""))

    def number(self, expression: str) -> Size:
        value = self._evaluate(expression)
        return unstated() if value is None else value

    def layout(self, written: str, depth: int = 0) -> Layout:
        written = written.strip()
        if written not in self._layouts:
            self._layouts[written] = unknown = Layout(written[:40], (), unstated(), 1)
            if depth < _DEEPEST:
                self._layouts[written] = self._work_out(written, depth + 1) or unknown
        return self._layouts[written]

    def members(self, structure: str) -> list[re.Match[str]]:
        """Each has the attributes, the name and the type."""
        declaration = self._declared.get(structure)
        members = _arguments(declaration.body[1:-1]) if declaration else []
        return [found for each in members if (found := _MEMBER.match(each))]

    def _work_out(self, written: str, depth: int) -> Layout | None:
        name, _, inside = (part.strip() for part in written.partition("<"))
        arguments = _arguments(inside.removesuffix(">"))
        if declaration := self._declared.get(name):
            if declaration.keyword == "struct":
                return self._structure(name, depth)
            return self.layout(declaration.value, depth)
        if dtype := scalar_dtype(name):
            size = max(int(name[1:]) // 8, 1)
            return Layout(dtype, (), size, size)
        if name == "bool":
            return Layout("bool", (), 4, 4)
        composite = _COMPOSITE.fullmatch(name)
        if composite and composite[3]:
            arguments = [_SHORTHANDS[composite[3]]]
        if not arguments:
            return None
        element = self.layout(arguments[0], depth)
        if composite:
            lanes = int(composite[2])
            alignment = element.alignment * (2 if lanes == 2 else 4)
            vector = Layout(f"{element.dtype}x{lanes}", (), product(element.size, lanes), alignment)
            return _array(vector, int(composite[1])) if composite[1] else vector
        if name == "array":
            return _array(element, self.number(arguments[1]) if arguments[1:] else unstated())
        return element if name == "atomic" else None

    def _structure(self, name: str, depth: int) -> Layout | None:
        end, alignment = 0, 1
        for attributes, _, written in (each.groups() for each in self.members(name)):
            member = self.layout(written, depth)
            stated_alignment, stated_size = (attribute(attributes, a) for a in ("align", "size"))
            own = self.number(stated_alignment) if stated_alignment else member.alignment
            size = self.number(stated_size) if stated_size else member.size
            if not (isinstance(own, int) and own and isinstance(size, int)):
                return None
            end, alignment = end + -end % own + size, max(alignment, own)
        return Layout(name, (), total(end, -end % alignment), alignment)


def _array(element: Layout, count: Size) -> Layout:
    stride = round_up(element.size, element.alignment)
    return Layout(element.dtype, (count, *element.shape), product(count, stride), element.alignment)


def _arguments(text: str) -> list[str]:
    # A shift in a count is no bracket.
    return [each.replace("\0", "<<") for each in split_list(text.replace("<<", "\0"))]
