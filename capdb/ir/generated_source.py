"""Runs TVM's code generator, so that whatever it refuses is never taken for a pass."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import tvm

from capdb.ir.failures import calling_tvm
from capdb.ir.nodes import Node

_SOURCE_ONLY = "TVM_COMPILE_FORCE_FALLBACK"


@contextmanager
def source_only() -> Iterator[None]:
    """Keeps TVM from handing its source on to nvcc, as it would on a machine with a GPU."""
    before = os.environ.get(_SOURCE_ONLY)
    os.environ[_SOURCE_ONLY] = "1"
    try:
        yield
    finally:
        if before is None:
            os.environ.pop(_SOURCE_ONLY, None)
        else:
            os.environ[_SOURCE_ONLY] = before


def generate_source(module: Node, target: Node) -> str:
    with source_only(), calling_tvm():
        built = tvm.get_global_func(f"target.build.{target.kind.name}")(module, target)
    return str(built.inspect_source())
