"""Gives facts the names and places that a user knows them by."""

from collections.abc import Callable
from dataclasses import is_dataclass, replace
from typing import Any, TypeVar

from capdb.facts import CallSite, FunctionFacts, Location
from capdb.facts.formulas import Formula

T = TypeVar("T")


def relocated(facts: T, move: Callable[[Location], Location | None]) -> T:
    """With every place in it moved."""

    def visit(value: Any) -> Any:
        if isinstance(value, Location):
            return move(value)
        if isinstance(value, tuple):
            return tuple(map(visit, value))
        if is_dataclass(type(value)) and not isinstance(value, Formula | CallSite):
            return type(value)(**{name: visit(field) for name, field in vars(value).items()})
        return value

    moved: T = visit(facts)
    return moved


def qualified(holder: str, function: FunctionFacts) -> FunctionFacts:
    """Tells apart the functions of one name that a file holds in several variables."""
    name = f"{holder}.{function.name}"
    kernels = (replace(k, name=f"{holder}.{k.name}", function=name) for k in function.kernels)
    return replace(function, name=name, kernels=tuple(kernels))
