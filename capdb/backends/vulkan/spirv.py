"""Reads a kernel in SPIR-V, from the declarations before its code."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum

from capdb.backends.built import (
    Code,
    Shader,
    argument,
    compiled_kernel,
    with_checked,
    with_driver_layout,
)
from capdb.facts import Buffer, Use
from capdb.facts.formulas import UNBOUNDED, Size, unstated
from capdb.facts.vocabulary import Api
from capdb.languages.binary import damaged


class _Op(IntEnum):
    NAME = 5
    ENTRY_POINT = 15
    EXECUTION_MODE = 16
    CAPABILITY = 17
    BOOL = 20
    INT = 21
    FLOAT = 22
    VECTOR = 23
    ARRAY = 28
    RUNTIME_ARRAY = 29
    STRUCT = 30
    POINTER = 32
    CONSTANT = 43
    FUNCTION_END = 56
    VARIABLE = 59
    DECORATE = 71
    CONTROL_BARRIER = 224


_UNIFORM, _WORKGROUP, _PRIVATE, _FUNCTION, _STORAGE_BUFFER = 2, 4, 6, 7, 12
_LOCAL_SIZE, _BUFFER_BLOCK = 17, 3
_HEADER_WORDS = 5
_OPS = frozenset(map(int, _Op))
_HARMLESS = {0, 1}  # Matrix and Shader
_TYPES = {9: "float16", 10: "float64", 11: "int64", 22: "int16", 39: "int8"}
_NARROW_STORAGE = {4433: "16", 4434: "16", 4448: "8", 4449: "8"}
_FEATURES = {
    12: "atomics-int64", 61: "shuffle", 63: "shuffle", 65: "shuffle", 66: "shuffle", 5357: "wmma",
    6016: "dp4a", 6017: "dp4a", 6018: "dp4a", 6019: "dp4a", 6022: "wmma", 6033: "atomics-float32",
}  # fmt: skip


@dataclass
class _Module:
    name: str = ""
    block: tuple[Size, Size, Size] = (unstated(), unstated(), unstated())
    capabilities: list[int] = field(default_factory=list)
    names: dict[int, str] = field(default_factory=dict)
    constants: dict[int, int] = field(default_factory=dict)
    types: dict[int, Buffer] = field(default_factory=dict)
    buffer_blocks: set[int] = field(default_factory=set)
    variables: dict[int, list[Buffer]] = field(default_factory=dict)
    """By storage class."""
    has_barrier: bool = False
    lanes: int = 1


def read(data: bytes) -> Code:
    module = _Module()
    try:
        for op, operands in _instructions(data):
            _note(module, op, operands)
    except (IndexError, ValueError):
        raise damaged("a SPIR-V instruction lacks operands") from None
    variables = module.variables
    kernel = with_driver_layout(
        compiled_kernel(module.name, Api.VULKAN), variables.get(_WORKGROUP, ())
    )
    buffers = tuple(argument(each.name, each.dtype) for each in variables.get(_STORAGE_BUFFER, ()))
    private = (*variables.get(_PRIVATE, ()), *variables.get(_FUNCTION, ()))
    others = set(module.capabilities) - _HARMLESS - _TYPES.keys() - _NARROW_STORAGE.keys()
    features = {
        _FEATURES.get(n, f"capability-{n}"): f"SPIR-V capability {n}" for n in sorted(others)
    }
    kernel = kernel if module.has_barrier else with_checked(kernel, "barriers")
    kernel = replace(
        with_checked(kernel, "types", "features", "private"),
        block_extents=module.block,
        buffers=buffers,
        private_buffers=tuple(each for each in private if each.shape),
        vector_lanes=module.lanes,
        types=tuple(dict.fromkeys(_type_uses(module.capabilities, buffers))),
        features=tuple(Use(feature, what) for feature, what in features.items()),
        assumed_subgroup=32 if "wmma" in features else None,
    )
    return Code([Shader(kernel, None)])


def _instructions(data: bytes) -> Iterator[tuple[int, tuple[int, ...]]]:
    words = struct.unpack(f"<{len(data) // 4}I", data[: len(data) // 4 * 4])
    at, op = _HEADER_WORDS, 0
    while at < len(words):
        count, op = words[at] >> 16, words[at] & 0xFFFF
        if count == 0 or at + count > len(words):
            raise damaged("a SPIR-V instruction runs past the end")
        if op in _OPS:
            yield op, words[at + 1 : at + count]
        at += count
    if op != _Op.FUNCTION_END:
        raise damaged("the SPIR-V ends inside a function")


def _note(module: _Module, op: int, operands: tuple[int, ...]) -> None:
    if op == _Op.CAPABILITY:
        module.capabilities.append(operands[0])
    elif op == _Op.ENTRY_POINT:
        module.name = _string(operands[2:])
    elif op == _Op.NAME:
        module.names[operands[0]] = _string(operands[1:])
    elif op == _Op.EXECUTION_MODE and operands[1] == _LOCAL_SIZE:
        x, y, z = operands[2:]
        module.block = x, y, z
    elif op == _Op.DECORATE and operands[1] == _BUFFER_BLOCK:
        module.buffer_blocks.add(operands[0])
    elif op == _Op.CONSTANT:
        module.constants[operands[1]] = sum(w << 32 * i for i, w in enumerate(operands[2:4]))
    elif op == _Op.CONTROL_BARRIER:
        module.has_barrier = True
    elif op == _Op.VARIABLE:
        pointer, result, space = operands[:3]
        # Before SPIR-V 1.3, a storage buffer was a uniform one with a mark on its type.
        space = _STORAGE_BUFFER if space == _UNIFORM and pointer in module.buffer_blocks else space
        name = module.names.get(result, f"%{result}").removesuffix("_ptr")
        module.variables.setdefault(space, []).append(replace(_type(module, pointer), name=name))
    elif _Op.BOOL <= op <= _Op.POINTER:
        module.types[operands[0]] = _new_type(module, op, operands)


def _type(module: _Module, type_id: int) -> Buffer:
    return module.types.get(type_id) or argument("", "?")


def _new_type(module: _Module, op: int, operands: tuple[int, ...]) -> Buffer:
    if op == _Op.BOOL:
        return Buffer("", "bool", (), 4)
    if op in (_Op.INT, _Op.FLOAT):
        kind = "float" if op == _Op.FLOAT else "int" if operands[2] else "uint"
        return Buffer("", f"{kind}{operands[1]}", (), operands[1] // 8)
    if op == _Op.POINTER:
        module.buffer_blocks.update({operands[0]} if operands[2] in module.buffer_blocks else ())
        return _type(module, operands[2])
    # TVM wraps each array in a structure of its own.
    if op == _Op.STRUCT:
        return _type(module, operands[1]) if len(operands) == 2 else argument("", "struct")
    element = _type(module, operands[1])
    count = operands[2] if op == _Op.VECTOR else module.constants.get(operands[-1])
    if op == _Op.RUNTIME_ARRAY or count is None or not isinstance(element.size, int):
        return argument("", element.dtype)
    if op == _Op.VECTOR:
        module.lanes = max(module.lanes, count)
        size = element.size * (4 if count == 3 else count)
        return Buffer("", f"{element.dtype[:16]}x{count}", (), min(size, UNBOUNDED))
    return Buffer("", element.dtype, (count,), min(element.size * count, UNBOUNDED))


def _string(words: tuple[int, ...]) -> str:
    return struct.pack(f"<{len(words)}I", *words).partition(b"\0")[0].decode(errors="replace")


def _type_uses(capabilities: list[int], buffers: tuple[Buffer, ...]) -> Iterator[Use]:
    """A device must have every capability that the module declares."""
    computed = [_TYPES[each] for each in capabilities if each in _TYPES]
    yield from (Use(dtype, dtype) for dtype in computed)
    for bits in (_NARROW_STORAGE[each] for each in capabilities if each in _NARROW_STORAGE):
        for dtype in [each for each in computed if each.endswith(bits)] or [f"int{bits}"]:
            names = tuple(b.name for b in buffers if b.dtype.removeprefix("u").startswith(dtype))
            yield Use(f"{dtype}-storage", dtype, names)
    for dtype in ("int64", "float64"):
        if names := tuple(b.name for b in buffers if b.dtype.removeprefix("u").startswith(dtype)):
            yield Use(f"{dtype}-storage", dtype, names)
