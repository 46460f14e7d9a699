"""Reads the kernels in PTX, and the features that its instructions need."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from capdb.backends.built import Code, Shader, compiled_kernel, with_checked, with_threads
from capdb.facts import Buffer, KernelFacts, Use
from capdb.facts.architectures import parse_architecture
from capdb.facts.formulas import Size, round_up, total
from capdb.facts.vocabulary import Api
from capdb.languages.binary import damaged, decode
from capdb.languages.text import block_end, without_comments

# The first match counts.
_FEATURES = [
    (re.compile(pattern), feature)
    for pattern, feature in (
        (r"wgmma\.", "wgmma"),
        (r"tcgen05\.", "tcgen05"),
        (r"wmma\.", "wmma"),
        (r"mma\..*(e2m1|e2m3|e3m2|block_scale|kind::)", "mma-float4"),
        (r"mma\..*(e4m3|e5m2)", "mma-float8"),
        (r"mma\..*(bf16|tf32|f64)", "mma-m16n8k16"),
        (r"mma\..*\bm8n8k4\b", "mma-m8n8k4"),
        (r"mma\..*\b(m16n8k8|m8n8k16|m8n8k32|m8n8k128)\b|ldmatrix\.", "mma-m16n8k8"),
        (r"mma\.", "mma-m16n8k16"),
        (r"cp\..*bulk|.*tensormap", "bulk-copy"),
        (r"cp\.async", "async-copy"),
        (r"mapa\.|getctarank\.|.*\bcluster\b", "clusters"),
        (r"redux\.", "warp-reduce"),
        (r"shfl\.", "shuffle"),
        (r"dp4a\.", "dp4a"),
        (r"(atom|red)\..*\.bf16", "atomics-bfloat16"),
        (r"(atom|red)\..*\.f16", "atomics-float16"),
        (r"(atom|red)\..*\.f32", "atomics-float32"),
        (r"(atom|red)\..*\.f64", "atomics-float64"),
        (r"(atom|red)\..*\.[bsu]64", "atomics-int64"),
        (r"(atom|red)\.", "atomics"),
    )
]
_ON_EVERY_ARCHITECTURE = re.compile(
    r"(abs|activemask|add|and|bar|barrier|bfe|bfi|bfind|bra|brev|clz|cnot|copysign|cos|cvt|cvta|div"
    r"|ex2|fma|lg2|ld|ldu|lop3|mad|mad24|max|membar|min|mov|mul|mul24|neg|not|or|popc|prmt|rcp|rem"
    r"|rsqrt|sad|selp|set|setp|shf|shl|shr|sin|slct|sqrt|st|sub|testp|vote|xor)\."
)
_OPCODE = re.compile(r"(?:^|[;{}])\s*+(?:@\S++\s++)?([a-z][a-z0-9]*+\.[\w.:]++)")
_NEED_A_WARP = ("wmma", "mma", "wgmma", "warp-reduce", "shuffle")
_LANES_OF_A_WARP = 32
_ENTRY = re.compile(r"\.entry\s+([\w$]+)([^{;]*+)\{")
_SHARED = re.compile(
    r"(\.extern\s+)?\.shared\s+\.align\s+(\d{1,9})\s+\.[a-z](\d{1,3})\s+([\w$]+)(?:\[(\d{0,18})\])?"
)
_THREADS = re.compile(r"\.(?:max|req)ntid\s+(\d{1,9}(?:,\s*\d{1,9}){0,2})")


def instruction_uses(assembly: str) -> Iterator[Use]:
    """An instruction that no pattern knows is a feature of its own, which no device lists."""
    for opcode in dict.fromkeys(_OPCODE.findall(assembly)):
        feature = next((name for pattern, name in _FEATURES if pattern.match(opcode)), None)
        if feature or not _ON_EVERY_ARCHITECTURE.match(opcode):
            yield Use(feature or f"ptx.{opcode.partition('.')[0]}", opcode)


def assumed_subgroup(features: Iterable[Use]) -> int | None:
    needs_a_warp = any(use.feature.startswith(_NEED_A_WARP) for use in features)
    return _LANES_OF_A_WARP if needs_a_warp else None


def binary_kernel(name: str) -> KernelFacts:
    """A CUDA binary that loads on a device uses only what the device has."""
    return with_checked(compiled_kernel(name, Api.CUDA), "types", "features")


def read(data: bytes) -> Code:
    code = without_comments(decode(data.rstrip(b"\0"), "the PTX"))
    target = re.search(r"\.target\s+(\w+)", code)
    architecture = parse_architecture(target[1], is_ptx=True) if target else None
    if architecture is None:
        raise damaged("the PTX names no target")
    arrays = list(_SHARED.finditer(code))
    shaders = []
    for entry in _ENTRY.finditer(code):
        body = code[entry.end() : block_end(code, entry.end() - 1)]
        threads = _THREADS.search(entry[2])
        count = math.prod(map(int, threads[1].split(","))) if threads else None
        names = set(re.findall(r"[\w$]+", body)) if arrays else set()
        own = [each for each in arrays if each[4] in names and not each[1]]
        shaders.append(Shader(with_threads(_kernel(entry[1], own), count), None))
    return Code(shaders, (architecture,))


def _kernel(name: str, arrays: list[re.Match[str]]) -> KernelFacts:
    end: Size = 0
    buffers = []
    for array in arrays:
        size = int(array[3]) // 8 * int(array[5] or 1)
        buffers.append(Buffer(array[4], "uint8", (size,), size))
        end = total(round_up(end, max(int(array[2]), 1)), size)
    return replace(binary_kernel(name), shared_buffers=tuple(buffers), static_shared=end)
