"""Reads a kernel that Xcode has compiled: LLVM bitcode, in Apple's container."""

import re
from dataclasses import replace

from capdb.backends.built import (
    Code,
    Shader,
    argument,
    compiled_kernel,
    with_checked,
    with_driver_layout,
)
from capdb.facts import Buffer, Use
from capdb.facts.formulas import UNBOUNDED
from capdb.facts.vocabulary import Api
from capdb.languages import bitcode
from capdb.languages.binary import damaged, require_within, unpack

_MODULE, _TYPES, _STRINGS = 8, 17, 23
_VERSION, _GLOBAL, _FUNCTION = 1, 7, 8
_NOT_TYPES = (1, 19)  # Their count, and the name of a structure.
_FLOATS = {3: ("float32", 4), 10: ("float16", 2), 23: ("bfloat16", 2)}
_INTEGER, _ARRAY, _VECTOR = 7, 11, 12
_THREADGROUP = 3
_FEATURES = {
    "air.simd_shuffle": "shuffle",
    "air.simdgroup_matrix": "simdgroup-matrix",
    "air.atomic": "atomics",
}
_LANES_OF_A_SIMDGROUP = 32


def read(data: bytes) -> Code:
    (size,) = unpack("<16xQ", data, 0, "the metallib's header")
    require_within(data, 0, size, "the metallib")
    if data.count(bitcode.MAGIC) != 1:  # TVM compiles one kernel into each.
        return Code([], is_opaque=True)
    records = list(bitcode.records(data[data.find(bitcode.MAGIC) :], (_MODULE, _TYPES, _STRINGS)))
    module = [each for each in records if each.block == _MODULE]
    strings = b"".join(each.blob for each in records if each.block == _STRINGS)
    # Before version 2, names lay elsewhere.
    if not strings or [each.operands for each in module if each.code == _VERSION] != [[2]]:
        return Code([], is_opaque=True)
    types: list[Buffer] = []
    shared: list[Buffer] = []
    defined: list[str] = []
    called: list[str] = []
    try:
        for record in (each for each in records if each.block == _TYPES):
            types += [] if record.code in _NOT_TYPES else [_type(record, types)]
        for record in (each for each in module if each.code in (_GLOBAL, _FUNCTION)):
            start, length, kind, flags, is_declaration = record.operands[:5]
            name = strings[start : start + length].decode(errors="replace")
            if record.code == _FUNCTION:
                (called if is_declaration else defined).append(name)
            elif flags >> 2 == _THREADGROUP:
                shared.append(replace(types[kind], name=_plain(name)))
    except (IndexError, ValueError):
        raise damaged("a record in the bitcode lacks operands") from None
    features = {
        f: Use(f, name)
        for name in called
        for start, f in _FEATURES.items()
        if name.startswith(start)
    }

    def shader(name: str) -> Shader:
        kernel = with_driver_layout(compiled_kernel(name, Api.METAL), shared)
        # LLVM has 8- and 64-bit integers in every module, so its types say little of the source's.
        kernel = replace(
            with_checked(kernel, "features"),
            features=tuple(features.values()),
            assumed_subgroup=_LANES_OF_A_SIMDGROUP if features.keys() - {"atomics"} else None,
        )
        return Shader(kernel, None)

    return Code(list(map(shader, defined)), is_opaque=True)


def _type(record: bitcode.Record, earlier: list[Buffer]) -> Buffer:
    if record.code in _FLOATS:
        dtype, size = _FLOATS[record.code]
        return Buffer("", dtype, (), size)
    if record.code == _INTEGER:
        return Buffer("", f"int{record.operands[0]}", (), max(record.operands[0] // 8, 1))
    if record.code in (_ARRAY, _VECTOR) and record.operands[1] < len(earlier):
        count, element = record.operands[0], earlier[record.operands[1]]
        if isinstance(element.size, int) and element.size * count < UNBOUNDED:
            if record.code == _ARRAY:
                return Buffer("", element.dtype, (count,), element.size * count)
            size = element.size * (4 if count == 3 else count)
            return Buffer("", f"{element.dtype[:16]}x{count}", (), size)
    return argument("", "?")


def _plain(name: str) -> str:
    """`threadgroup float tile[64]` in a kernel is mangled as _ZZ...E4tile."""
    for at in (each.start() for each in re.finditer(r"E\d", name[:1000])):
        parts = re.fullmatch(r"E(\d{1,3})(\D\w*)(\..*)?", name[at:])
        if parts and int(parts[1]) == len(parts[2]):
            return parts[2]
    return name
