"""The public Python names, and the types that they hand out, wherever those are defined."""

import dataclasses
import enum
import inspect
import pkgutil
import sys
import typing
from functools import cached_property
from importlib import import_module

import pydantic

MODULES = ("capdb", "capdb.readers.built")
"""Each name in their `__all__` is public."""
OTHER_NAMES = (
    "capdb.facts.HazardKind",
    "capdb.fixes.definition.Fix",
    "capdb.fixes.definition.NotApplicableError",
    "capdb.fixes.definition.Problem",
    "capdb.fixes.graph.as_markdown",
    "capdb.passes.Check",
    "capdb.passes.Fix",
    "capdb.passes.ScheduleToFit",
    "capdb.render.html_report.report_to_html",
    "capdb.render.text.render_report",
)
_OPERATORS = ("__add__", "__hash__", "__iter__", "__str__")


def public_names():
    errors = vars(import_module("capdb.errors"))
    names = [
        *(f"{module}.{name}" for module in MODULES for name in import_module(module).__all__),
        *(f"capdb.errors.{name}" for name in errors if name.endswith("Error")),
        *OTHER_NAMES,
    ]
    return {name: pkgutil.resolve_name(name) for name in names}


def describe():
    names = public_names()
    surface = {name: _describe_value(value) for name, value in names.items()}
    for kind in reachable_types(names.values()):
        members = _members(kind)
        surface[kind.__name__] = [
            *(f"has {name}" for name in members),
            *(f"has {name}" for name in _OPERATORS if _defines(kind, name)),
            *(f"{n} gives {each}" for n, m in members.items() for each in _names_in(m.gives)),
            *(f"unpacks {name} at {i}" for i, name in enumerate(getattr(kind, "_fields", ()))),
        ]
        if issubclass(kind, enum.Enum):
            surface[kind.__name__] = [f"{each.name} = {each.value}" for each in kind]
        for name, member in members.items():
            if member.method:
                surface[f"{kind.__name__}.{name}"] = _signature(member.method, skip=1)
    return surface


def reachable_types(values):
    """capdb's classes among the values, in what the functions return, and so on through theirs."""
    found = []
    hints = [_hints(each).get("return") if inspect.isfunction(each) else each for each in values]
    while hints:
        for kind in filter(_is_capdbs, _parts(hints.pop(0))):
            if kind not in found and not issubclass(kind, Exception):
                found.append(kind)
                hints += [member.gives for member in _members(kind).values()]
    return found


def _describe_value(value):
    if inspect.isfunction(value):
        gives = _names_in(_hints(value).get("return"))
        return [*_signature(value), *(f"gives {each}" for each in gives)]
    if not inspect.isclass(value):
        return [f"may be {each}" for each in typing.get_args(value)]
    is_error = issubclass(value, Exception)
    bases = [each for each in value.__mro__[:-1] if is_error or each.__module__ == "builtins"]
    has_constructor = not issubclass(value, enum.Enum) and _defines(value, "__init__")
    return [
        *(f"is a {base.__name__}" for base in bases),
        *(_signature(value) if has_constructor or _is_model(value) else ()),
    ]


def _signature(function, skip=0):
    statements = []
    for index, each in enumerate(list(inspect.signature(function).parameters.values())[skip:]):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            statements.append(f"takes any {each.kind.description}")
            continue
        if each.kind != each.KEYWORD_ONLY:
            statements.append(f"takes {each.name} at {index}")
        if each.kind != each.POSITIONAL_ONLY:
            statements.append(f"takes {each.name}")
        is_needed = each.default is each.empty
        statements.append(f"needs {each.name}" if is_needed else f"{each.name}={_of(each.default)}")
    return statements


def _of(default):
    """In words that stay the same when its type gains a field or a member."""
    if dataclasses.is_dataclass(default) and default == type(default)():
        return f"{type(default).__name__}()"
    first = default[0] if isinstance(default, tuple) and default else None
    if isinstance(first, enum.Enum) and default == tuple(type(first)):
        return f"every {type(first).__name__}"
    return repr(default)


class _Member(typing.NamedTuple):
    gives: object
    method: object = None


def _members(kind):
    members = {name: _Member(hint) for name, hint in _hints(kind).items()}
    for owner in filter(_is_capdbs, reversed(kind.__mro__)):
        for name, value in vars(owner).items():
            if isinstance(value, property | cached_property):
                getter = value.fget if isinstance(value, property) else value.func
                members[name] = _Member(_hints(getter).get("return"))
            elif inspect.isfunction(value) and not name.startswith("_"):
                members[name] = _Member(_hints(value).get("return"), value)
    inherited = dir(pydantic.BaseModel) if _is_model(kind) else ()
    return {n: m for n, m in members.items() if not n.startswith("_") and n not in inherited}


def _hints(value):
    """Resolves also the names that a module imports only for the type checker."""
    found = {}
    while True:
        try:
            return typing.get_type_hints(value, localns=found)
        except NameError as error:
            modules = [m for name, m in sys.modules.items() if name.partition(".")[0] == "capdb"]
            known = (vars(m)[error.name] for m in modules if error.name in vars(m))
            found[error.name] = next(known, typing.Any)


def _parts(hint):
    yield typing.get_origin(hint) or hint
    for argument in typing.get_args(hint):
        yield from _parts(argument)


def _names_in(hint):
    """capdb's classes, and the words of a Literal."""
    parts = [each for each in _parts(hint) if _is_capdbs(each) or type(each) is str]
    return list(dict.fromkeys(getattr(each, "__name__", each) for each in parts))


def _defines(kind, name):
    return any(vars(owner).get(name) for owner in kind.__mro__ if _is_capdbs(owner))


def _is_capdbs(value):
    return inspect.isclass(value) and value.__module__.partition(".")[0] == "capdb"


def _is_model(kind):
    return issubclass(kind, pydantic.BaseModel)
