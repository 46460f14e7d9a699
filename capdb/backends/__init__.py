"""All that is particular to one API. Each has a folder of its name, which defines `BACKEND`."""

from functools import cache
from importlib import import_module

from capdb.backends.backend import Backend as Backend
from capdb.backends.fault import Fault
from capdb.facts.vocabulary import Api


@cache
def backend_for(api: Api) -> Backend:
    backend: Backend = import_module(f"{__name__}.{api}").BACKEND
    return backend


def all_backends() -> list[Backend]:
    return list(map(backend_for, Api))


def all_faults() -> dict[str, Fault]:
    """By id, in its order."""
    return dict(sorted((f.id, f) for f in {f for each in all_backends() for f in each.faults}))
