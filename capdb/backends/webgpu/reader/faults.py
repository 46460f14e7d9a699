"""Finds what TVM writes without complaint, but WGSL does not accept. It is no full validator."""

import math
import re
import struct
from collections.abc import Callable, Iterator

from capdb.backends.webgpu.reader.declarations import Declaration
from capdb.backends.webgpu.reader.operators import misused_operators
from capdb.facts import Hazard, HazardKind
from capdb.languages.known_names import known_names
from capdb.languages.text import Places

_Fault = tuple[HazardKind, str, int]
"""With its position in a declaration's body."""

_NOT_CALLS = {"if", "for", "while", "switch", "return", "case", "const_assert", "diagnostic"}
_ALSO_BUILT_IN = re.compile(
    r"[iuf]\d+|vec[234][iufh]|mat[234]x[234][fh]?|texture[A-Z]\w+"
    r"|atomic(Load|Store|Add|Sub|Max|Min|And|Or|Xor|Exchange|CompareExchangeWeak)"
)
_NEEDS_F16 = {"f16", "vec2h", "vec3h", "vec4h"}
_TYPES = ("i32", "u32", "f32", "f16", "bool", "array", "vec2", "vec3", "vec4")
_NON_FINITE = {"inff": "inf", "infh": "inf", "nanf": "nan", "nanh": "nan"}
_BAD_TEXT: tuple[tuple[re.Pattern[str], HazardKind, str], ...] = (
    (re.compile(r"\*\)"), "invalid_source", "casts a pointer, which WGSL cannot do"),
    (
        re.compile(r"-2147483648i"),
        "invalid_literal",
        "the constant -2147483648, whose digits do not fit an i32",
    ),
    *(
        (
            re.compile(rf"{shift} ?(?:u32\()?(?:3[2-9]|[4-9]\d|[1-9]\d\d++)[iu]\b"),
            "invalid_literal",
            "a shift by 32 bits or more",
        )
        for shift in ("<<", ">>")
    ),
    (
        re.compile(r" / (?<=\d[fh] / )-?0\.0+e\+00[fh]"),
        "invalid_literal",
        "a constant divided by zero",
    ),
    *(
        (
            re.compile(rf" {operator} 0[iu]\b"),
            "invalid_literal",
            "an integer divided by the constant 0",
        )
        for operator in "/%"
    ),
)
_ARRAY = re.compile(r"var(?:<\w+>)? (\w+) : array<(?:\w+|vec\d<\w+>), (\d{1,10})>")
# `name[4i]`, which begins with a literal only if it is read from its end.
_CONSTANT_INDEX_BACKWARDS = re.compile(r"\][iu]?([0-9]{1,10}-?)\[(\w++)(?!\.)")
_FLOAT = r"(-?\d\.\d++e[-+]\d++)([fh])"
_FOLDED: dict[str, Callable[..., float]] = {
    "f16": float,
    **{
        name: getattr(math, name)
        for name in "acos acosh asin atanh cosh exp exp2 log log2 pow sinh sqrt".split()  # noqa: SIM905
    },
}


def find_faults(
    module: list[Declaration], extensions: list[str], places: Places
) -> Iterator[Hazard]:
    declared = {each.name for each in module if each.is_named}
    called = {name for each in module for name in each.words.called}
    arrays = {
        each.name: int(array[2])
        for each in module
        if each.keyword == "var" and (array := _ARRAY.match(f"var {each.name}{each.rest}"))
    }
    # A variable may hide a type as well as a function.
    called |= {name for name in _TYPES if any(name in each.words.names for each in module)}
    seen: set[str] = set()
    first: dict[tuple[HazardKind, str], int] = {}
    for each in module:
        if not each.is_named:
            continue
        if each.name in seen:
            first.setdefault(("invalid_source", f"declares {each.name} twice"), each.start)
        seen.add(each.name)
        for kind, detail, at in _faults(each, declared, called, arrays, extensions):
            first.setdefault(
                (kind, detail), each.end - len(each.body) + at if at > 0 else each.start
            )
    return (Hazard(kind, detail, places.of(at)) for (kind, detail), at in first.items())


def _faults(
    declaration: Declaration,
    declared: set[str],
    called: set[str],
    arrays: dict[str, int],
    extensions: list[str],
) -> Iterator[_Fault]:
    body, (names, calls) = declaration.body, declaration.words
    for name in sorted(calls - known_names("wgsl_functions") - declared - _NOT_CALLS):
        if not _ALSO_BUILT_IN.fullmatch(name):
            yield "invalid_source", f"calls {name}, which WGSL does not have", body.find(f"{name}(")
    if "f16" not in extensions and not names.isdisjoint(_NEEDS_F16):
        yield "invalid_source", "uses f16 without `enable f16;`", body.find("f16")
    own = declaration.inner_names
    yield from _bad_names(declaration, own, called)
    for name in sorted(names & _NON_FINITE.keys() - own.keys() - declared):
        sign = "-" * (f"-{name}" in body)
        yield "invalid_literal", f"the constant {sign}{_NON_FINITE[name]}", body.find(name)
    if declaration.keyword == "fn":
        for pattern, kind, detail in _BAD_TEXT:
            if found := pattern.search(body):
                yield kind, detail, found.start()
        yield from _non_finite_calls(body, sorted(calls & _FOLDED.keys()))
        yield from _indices_past_the_end(body, arrays)
        for misuse, at in misused_operators(body):
            yield "invalid_source", f"{misuse}, which WGSL does not allow", at


def _bad_names(declaration: Declaration, own: dict[str, int], called: set[str]) -> Iterator[_Fault]:
    reserved = known_names("wgsl_reserved")
    for name, at in {declaration.name: 0, **own}.items():
        if name in reserved or name.startswith("__") or name == "_":
            yield "invalid_source", f"uses the name {name}, which WGSL reserves", at
        elif name in called and (
            _is_called_in_scope(name, declaration.body, at)
            if at and declaration.keyword == "fn"
            else declaration.keyword == "var"
        ):
            yield "invalid_source", f"has a variable named {name}, which hides WGSL's {name}", at


def _is_called_in_scope(name: str, body: str, declared_at: int) -> bool:
    # The variable of a `for` lives until the end of the block that follows.
    is_counter = body[: declared_at - len(name)].rstrip()[:-3].rstrip().endswith("(")
    depth = -1 if is_counter else 0
    as_type = rf"|(?:: |\w<){name}\b|\b{name}<\w" if name in _TYPES else ""
    tokens = re.compile(rf"[{{}}]|(?<![@.\w]){name}\(" + as_type)
    for token in tokens.finditer(body, body.find(";", declared_at)):
        if token[0] not in "{}":
            return True
        depth += 1 if token[0] == "{" else -1
        if depth < 0:
            break
    return False


def _indices_past_the_end(body: str, of_the_module: dict[str, int]) -> Iterator[_Fault]:
    lengths = dict(of_the_module)
    for name, length in _ARRAY.findall(body):
        lengths[name] = max(int(length), lengths.get(name, 0))  # Two scopes may share a name.
    accesses = set(_CONSTANT_INDEX_BACKWARDS.findall(body[::-1])) if lengths else set()
    for name, index in sorted((name[::-1], int(digits[::-1])) for digits, name in accesses):
        if name in lengths and not 0 <= index < lengths[name]:
            detail = f"the constant index {index:,} into an array of {lengths[name]:,} elements"
            yield "invalid_literal", detail, body.find(f"{name}[{index}")


def _non_finite_calls(body: str, names: list[str]) -> Iterator[_Fault]:
    """WGSL works out a call on constants as it compiles, and refuses an infinity or a NaN."""
    for name in names:
        second = f", {_FLOAT}" if name == "pow" else ""
        for call in re.finditer(rf"{name}(?<!\w{name})\({_FLOAT}{second}\)", body):
            numbers = [float(each) for each in call.groups()[::2]]
            if not _is_finite(name, numbers, is_half=name == "f16" or call[2] == "h"):
                shown = f"{name}({', '.join(f'{number:g}' for number in numbers)})"
                yield "invalid_literal", f"the constant {shown}, which is not finite", call.start()


def _is_finite(name: str, numbers: list[float], is_half: bool) -> bool:
    try:
        result = _FOLDED[name](*numbers)
        struct.pack("<e" if is_half else "<f", result)
    except (OverflowError, ValueError):
        return False
    return math.isfinite(result)
