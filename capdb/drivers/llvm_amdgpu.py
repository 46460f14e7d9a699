"""Compiles kernels for AMD's GPUs with the LLVM in TVM, which needs no GPU and no ROCm.

LLVM ends the process on most kernels that it refuses, so this runs in one of its own.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from capdb.backends.rocm.functions import ocml_names
from capdb.backends.rocm.llvm import replacing

_CALLED = re.compile(r"([^\s,]+)@(?:gotpcrel|rel)32@lo")
_LABEL = re.compile(r"^(\S+):", re.MULTILINE)
_FIGURE = re.compile(r"^(?:  - |    )\.(\w+): +(.*)$", re.MULTILINE)


class Compiled(NamedTuple):
    kernels: dict[str, dict[str, int]]
    """By name, the figures in LLVM's metadata, such as `vgpr_count`."""
    undefined: list[str]
    """The functions that ROCm's linker would not find."""
    calls_ocml: bool
    """LLVM has then guessed what that takes of registers and scratch."""


def compile_for_amd(build: Callable[[], Any]) -> Compiled:
    """`build` has TVM build a ROCm module. ROCm is left out even where it is installed."""
    with replacing("bitcode_path", list), replacing("link", lambda code: code):
        assembly = str(build().inspect_source("asm"))
    called = set(_CALLED.findall(assembly)).difference(_LABEL.findall(assembly))
    kernels, listed = {}, assembly.partition("amdhsa.kernels:")[2].partition("\namdhsa.")[0]
    for entry in re.split(r"\n(?=  - )", listed)[1:]:
        stated = dict(_FIGURE.findall(entry))
        figures = {key: int(value) for key, value in stated.items() if value.isdigit()}
        kernels[stated["name"].strip("'\"")] = figures
    return Compiled(kernels, sorted(called - ocml_names()), bool(called))
