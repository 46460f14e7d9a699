"""Reads the kernels in a cubin: an ELF file, with some sections for each kernel."""

import math
from dataclasses import replace

from capdb.backends.built import Code, Shader, with_threads
from capdb.backends.cuda.ptx import binary_kernel
from capdb.facts.architectures import Architecture
from capdb.languages.binary import unpack
from capdb.languages.containers import elf

_SIZED_VALUE = 4
_MAX_THREADS, _REQUIRED_THREADS = 0x05, 0x10
_ACCELERATED_FLAG, _ACCELERATED_ATTRIBUTE = 0x800, 0x09
_NEW_ABI = 8
_RESERVED_SHARED_BYTES = 1024


def read(data: bytes) -> Code:
    sections = {each.name: each for each in elf.sections(data)}
    architecture = _architecture(data, sections)
    # From Hopper on, a kernel's section includes what the system keeps for itself.
    reserved = _RESERVED_SHARED_BYTES if architecture.number >= 90 else 0
    shaders = []
    for name in (each.removeprefix(".text.") for each in sections if each.startswith(".text.")):
        shared = sections.get(f".nv.shared.{name}")
        size = max(shared.size - reserved, 0) if shared else 0
        attributes = _attributes(data, sections.get(f".nv.info.{name}"))
        axes = attributes.get(_MAX_THREADS) or attributes.get(_REQUIRED_THREADS)
        threads = math.prod(unpack("<3I", axes, 0, "a kernel's attribute")) if axes else None
        kernel = replace(binary_kernel(name), static_shared=size)
        shaders.append(Shader(with_threads(kernel, threads), None))
    return Code(shaders, (architecture,))


def _architecture(data: bytes, sections: dict[str, elf.Section]) -> Architecture:
    abi, flags = unpack("<8xB39xI", data, 0, "the cubin's header")
    if abi < _NEW_ABI:
        return Architecture(flags & 0xFF, "a" if flags & _ACCELERATED_FLAG else "")
    mark = _attributes(data, sections.get(".nv.compat")).get(_ACCELERATED_ATTRIBUTE, b"")
    return Architecture(flags >> 8 & 0xFF, "a" if any(mark) or flags & 0x8 else "")


def _attributes(data: bytes, section: elf.Section | None) -> dict[int, bytes]:
    content = data[section.start : section.start + section.size] if section else b""
    found, at = {}, 0
    while at < len(content):
        form, attribute, size = unpack("<BBH", content, at, "a kernel's attribute")
        end = at + 4 + (size if form == _SIZED_VALUE else 0)
        found[attribute] = content[at + (4 if form == _SIZED_VALUE else 2) : end]
        at = end
    return found
