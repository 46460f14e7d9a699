"""LLVM's bitstream: nested blocks of records, which abbreviations may compress."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from capdb.languages.binary import MOST_ITEMS, damaged

MAGIC = b"BC\xc0\xde"
_END_BLOCK, _ENTER_BLOCK, _DEFINE_ABBREVIATION, _UNABBREVIATED = range(4)
_LITERAL, _FIXED, _VARIABLE, _ARRAY, _CHARACTER, _BLOB = range(6)
_DEEPEST = 8

_Abbreviation = list[tuple[int, int]]
"""For each operand, its encoding, and its width or value."""


class Record(NamedTuple):
    block: int
    code: int
    operands: list[int]
    blob: bytes = b""


class _Bits:
    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 8 * len(MAGIC)

    def fixed(self, width: int) -> int:
        start, self.at = self.at, self.at + width
        if width > 64 or self.at > 8 * len(self.data):
            raise damaged("the bitcode ends inside a record")
        chunk = int.from_bytes(self.data[start >> 3 : (self.at + 7) >> 3], "little")
        return chunk >> (start & 7) & (1 << width) - 1

    def variable(self, width: int) -> int:
        value, more = 0, 1 << max(width - 1, 0)
        for shift in range(0, 128, max(width - 1, 1)):
            chunk = self.fixed(width)
            value |= (chunk & more - 1) << shift
            if not chunk & more:
                return value
        raise damaged("the bitcode has an endless number")

    def count(self, width: int) -> int:
        if (count := self.variable(width)) > min(MOST_ITEMS, 8 * len(self.data) - self.at):
            raise damaged(f"the bitcode claims {count:,} operands")
        return count

    def align(self) -> None:
        self.at += -self.at % 32


def records(data: bytes, blocks: Collection[int]) -> Iterator[Record]:
    """Those of the given blocks, which must define their own abbreviations. Others are skipped."""
    bits = _Bits(data)
    while bits.at + 64 <= 8 * len(data) and bits.fixed(2) == _ENTER_BLOCK:
        yield from _block(bits, blocks, 0)


def _block(bits: _Bits, wanted: Collection[int], depth: int) -> Iterator[Record]:
    block, width = bits.variable(8), bits.variable(4)
    bits.align()
    words = bits.fixed(32)
    if block not in wanted or depth > _DEEPEST:
        bits.at += 32 * words
        return
    abbreviations: list[_Abbreviation] = []
    while (entry := bits.fixed(width)) != _END_BLOCK:
        if entry == _ENTER_BLOCK:
            yield from _block(bits, wanted, depth + 1)
        elif entry == _DEFINE_ABBREVIATION:
            abbreviations.append([_operand_form(bits) for _ in range(bits.count(5))])
        elif entry == _UNABBREVIATED:
            code = bits.variable(6)
            yield Record(block, code, [bits.variable(6) for _ in range(bits.count(6))])
        elif entry - 4 < len(abbreviations):
            values, blob = _abbreviated(bits, abbreviations[entry - 4])
            yield Record(block, values[0] if values else 0, values[1:], blob)
        else:
            raise damaged("the bitcode uses an abbreviation that it does not define")
    bits.align()


def _operand_form(bits: _Bits) -> tuple[int, int]:
    if bits.fixed(1):
        return _LITERAL, bits.variable(8)
    encoding = bits.fixed(3)
    return encoding, bits.variable(5) if encoding in (_FIXED, _VARIABLE) else 6


def _abbreviated(bits: _Bits, forms: _Abbreviation) -> tuple[list[int], bytes]:
    def scalar(encoding: int, number: int) -> int:
        if encoding == _LITERAL:
            return number
        return bits.variable(number) if encoding == _VARIABLE else bits.fixed(number)

    values: list[int] = []
    for encoding, number in forms:
        if encoding == _ARRAY:
            return values + [scalar(*forms[-1]) for _ in range(bits.count(6))], b""
        if encoding == _BLOB:
            size = bits.variable(6)
            bits.align()
            start, bits.at = bits.at >> 3, bits.at + 8 * size
            bits.align()
            return values, bits.data[start : start + size]
        values.append(scalar(encoding, number))
    return values, b""
