"""Reads a fatbin: cubins and PTX of the same kernels, for one architecture or several."""

from capdb.backends.built import Code, Shader
from capdb.backends.cuda import cubin, ptx
from capdb.facts.architectures import Architecture
from capdb.languages.binary import damaged, require_within, unpack

_PTX, _CUBIN = 1, 2
_ENTRY_BYTES = 48
_COMPRESSED = 0x2000 | 0x8000
_SUFFIXES = {0x100000: "a", 0x200000: "f"}


def read(data: bytes) -> Code:
    """Compressed entries tell their architecture alone."""
    at, size = unpack("<6xHQ", data, 0, "the fatbin's header")
    require_within(data, at, size, "the fatbin")
    end = at + size
    architectures, shaders = [], dict[str, Shader]()
    while at < end:
        kind, header, size, number, flags = unpack("<H2xIQ12xI8xQ", data, at, "a fatbin's entry")
        if header < _ENTRY_BYTES:
            raise damaged("a fatbin's entry has no header")
        require_within(data, at + header, size, "a fatbin's entry")
        content, at = data[at + header : at + header + size], at + header + size
        if kind not in (_PTX, _CUBIN):
            continue
        suffix = next((letter for flag, letter in _SUFFIXES.items() if flags & flag), "")
        architectures.append(Architecture(number, suffix, is_ptx=kind == _PTX))
        if not flags & _COMPRESSED:
            for shader in (ptx if kind == _PTX else cubin).read(content).shaders:
                shaders[shader.kernel.name] = _larger(shader, shaders.get(shader.kernel.name))
    if not architectures:
        raise damaged("the fatbin holds no code")
    return Code(list(shaders.values()), tuple(architectures), is_opaque=not shaders)


def _larger(shader: Shader, other: Shader | None) -> Shader:
    if other is None or (shader.kernel.shared_bytes or 0) > (other.kernel.shared_bytes or 0):
        return shader
    return other
