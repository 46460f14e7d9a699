"""Finds what TVM writes without complaint, but a WGSL compiler does not accept.

It reads the shader as a compiler's front end would: names, types and constants. It relies on TVM's
layout, with one statement to a line. Types that WGSL lacks are left to the census of types.
"""

import re
from collections.abc import Callable

from capdb.facts import Hazard
from capdb.languages.known_names import known_names
from capdb.languages.wgsl.builtins import WITHOUT_RESULT
from capdb.languages.wgsl.expressions import (
    MOST_DEPTH,
    TOKEN,
    Expression,
    Verdicts,
    require_visible,
    too_deep,
)
from capdb.languages.wgsl.operators import require_inside
from capdb.languages.wgsl.values import UNJUDGED, FaultError, Value, parse_type

_FUNCTION = re.compile(r"^@compute.*\nfn (.*)\(\n((?:  @.*\n)*)\) \{\n((?:.+\n)*)", re.M)
_GLOBAL = re.compile(r"^(?:@.* )?var<[^>]*> (.*) : (.*);$", re.M)
_MEMBER = re.compile(r"^  ([^@ ].*): (\w+),?$", re.M)
_DECLARATION = re.compile(r"(?:let|var) (.*?) : ([^=]*?)(?: = (.*))?;")
_LOOP = re.compile(r"for \((var (.*?) : .*?;) (.*); .*?(?:\+\+| \+= (.*))\) \{")
_CONDITION = re.compile(r"(?:\} else )?(?:if|while) (\(.*\)) \{( \w+; \})?")
_CONSTANT_INDEX = re.compile(r"\][iu]?(\d++-?)\[(\w+)")
"""For the code read backwards, where it starts with a fixed character and is quick to find."""
_PART_OF_A_TOKEN = re.compile(r"vec\d|bitcast|[iuf]\d+|bool")
"""A variable with such a name changes the verdict on expressions, but not their shape."""
_BOOL = Value("bool")
_MOST_BLOCKS = 62
"""Chromium counts 127 levels, of which each condition or loop takes two."""


def is_valid_name(name: str) -> bool:
    is_reserved = name in known_names("wgsl_reserved") or name.startswith("__") or name == "_"
    return name.isidentifier() and not is_reserved


def check_source(source: str, known: Verdicts | None = None) -> list[Hazard]:
    """`known` gathers what holds for other shaders too."""
    hazards: list[Hazard] = []
    start = 0
    for function in _FUNCTION.finditer(source):
        shader = _Shader({} if known is None else known)
        shader.read(source[start : function.start()], function[1], function[3])
        hazards += shader.hazards
        start = function.end()
    if not start:
        raise ValueError("capdb finds no entry point in the WGSL that it wrote")
    return list(dict.fromkeys(hazards))


class _Shapes(dict[str, str]):
    """For each token, what decides the verdict on an expression with no arithmetic on constants."""

    def __missing__(self, token: str) -> str:
        is_plain = re.fullmatch(r"[1-9]\d{0,8}i", token)
        self[token] = shape = "1i" if is_plain else token
        return shape


class _Shader:
    def __init__(self, known: Verdicts) -> None:
        self.hazards: list[Hazard] = []
        self._names: dict[str, Value] = {}
        self._arrays: dict[str, Value] = {}
        self._scopes: list[list[str]] = [[]]
        self._is_readable = True
        # Unrolled code repeats a few shapes of expression thousands of times.
        self._shapes = _Shapes()
        self._known = known

    def read(self, header: str, entry: str, body: str) -> None:
        self._header(header, entry)
        self._scopes.append([])
        for line in body.splitlines():
            self._attempt(self._statement, line.strip())
        for index, name in dict.fromkeys(reversed(_CONSTANT_INDEX.findall(body[::-1]))):
            if array := self._arrays.get(name[::-1]):
                self._attempt(require_inside, array, int(index[::-1]))

    def _attempt(self, check: Callable[..., None], *arguments: object) -> None:
        try:
            check(*arguments)
        except FaultError as fault:
            self.hazards.append(fault.hazard)

    def _header(self, header: str, entry: str) -> None:
        variables, members = _GLOBAL.findall(header), _MEMBER.findall(header)
        for name, kind in (*variables, (entry, "")):
            self._attempt(self._declare, name, parse_type(kind))
        for kind in ("vec3<u32>", *(kind for _, kind in variables + members)):
            self._attempt(require_visible, kind, self._names)
        for name in re.findall(r"var<storage.*> (.*) : array<vec3<", header):
            detail = f"binds {name} as vectors of three, which WGSL pads to four and TVM does not"
            self.hazards.append(Hazard("invalid_source", detail))
        scalars = next((name for name, kind in variables if not kind.startswith("array")), "")
        for name, kind in members:
            self._attempt(self._require_name, name)
            self._name(f"{scalars}.{name}", parse_type(kind))
        for name in ("blockIdx", "gridDim", "threadIdx"):
            self._names |= {f"{name}.{axis}": Value("u32") for axis in "xyz"}
        # Code that the author imports is not judged.
        for function, constant in re.findall(r"\b(fn \w+)|\b(?:const|override) (\w+)", header):
            self._names[function or constant] = UNJUDGED
            self._known = {}

    def _name(self, name: str, value: Value) -> None:
        self._names[name], self._shapes[name] = value, f"{value} {value.lanes} {value.length}"
        if _PART_OF_A_TOKEN.fullmatch(name):
            self._known = {}

    def _require_name(self, name: str) -> None:
        if not is_valid_name(name):
            self._is_readable &= name.isidentifier()
            reason = "reserves" if name.isidentifier() else "does not take for a name"
            raise FaultError(f"uses the name {name}, which WGSL {reason}")

    def _declare(self, name: str, value: Value) -> None:
        is_repeated = name in self._scopes[-1]
        self._name(name, value)
        self._scopes[-1].append(name)
        if value.length is not None:
            self._arrays[name] = value
        self._require_name(name)
        if is_repeated:
            raise FaultError(f"has a variable named {name}, which is the kernel's own name")

    def _leave(self) -> None:
        for name in self._scopes.pop() if len(self._scopes) > 2 else ():
            self._names.pop(name, None)
            self._shapes.pop(name, None)

    def _statement(self, line: str) -> None:
        if line.startswith("}"):
            self._leave()
        if line.endswith("{"):
            self._scopes.append([])
        elif line != "}" and len(self._scopes) - 2 > _MOST_BLOCKS:
            raise FaultError(
                f"nests over {_MOST_BLOCKS} conditions and loops, which Chromium does not accept"
            )
        if line.startswith(("let ", "var ")):
            self._declaration(line)
        elif loop := _LOOP.fullmatch(line):
            self._declaration(loop[1], 0)
            self._require(loop[3], _BOOL, 0)
            if loop[4]:
                self._require(loop[4], self._names[loop[2]], 0)
        elif condition := _CONDITION.fullmatch(line):
            self._require(condition[1], _BOOL, 0 if condition[2] else -1)
        elif " = " in line:
            target, _, value = line.removesuffix(";").partition(" = ")
            self._require(value, self._evaluate(target, 1), 1)
        elif line.startswith("return "):
            raise FaultError("returns a value, which an entry point of WGSL cannot")
        elif line.rstrip(";") not in ("", "{", "}", "} else {", "break", "continue", "return"):
            self._call_statement(line.rstrip(";"))

    def _declaration(self, line: str, levels: int = 1) -> None:
        match = _DECLARATION.fullmatch(line)
        if match is None:
            raise FaultError(f"has a declaration that is no WGSL: {line[:60]}")
        name, kind, initial = match.groups()
        try:
            require_visible(kind, self._names)
            if kind.endswith(("*", "void")):
                raise FaultError("casts a pointer, which WGSL cannot do")
            if initial:
                self._require(initial, parse_type(kind), levels)
        finally:
            self._declare(name, parse_type(kind))

    def _call_statement(self, text: str) -> None:
        self._evaluate(text, 1)
        name = text.partition("(")[0]
        if name not in WITHOUT_RESULT and f"fn {name}" not in self._names:
            raise FaultError(f"drops the result of {name or 'an expression'}, which WGSL forbids")

    def _require(self, text: str, wanted: Value, levels: int) -> None:
        value = self._evaluate(text, levels)
        if not value.fits(wanted):
            raise FaultError(f"uses {value} as {wanted}, which WGSL does not allow")

    def _evaluate(self, text: str, levels: int) -> Value:
        """`levels` is how many the statement itself adds to the parser's depth."""
        tokens = TOKEN.findall(text)
        shape = tuple(map(self._shapes.__getitem__, tokens))
        if (known := self._known.get(shape)) is None:
            if not self._is_readable:
                return UNJUDGED
            expression = Expression(tokens, self._names, shape, self._known)
            known = expression.value._replace(constant=None), expression.depth
            if not expression.needs_numbers:
                self._known[shape] = known
        if len(self._scopes) - 1 + levels + known[1] > MOST_DEPTH:
            raise too_deep()
        return known[0]
