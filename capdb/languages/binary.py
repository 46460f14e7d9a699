"""Reading bytes that may be cut off or damaged, and the limits on how many."""

import struct
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")
Bytes = bytes | bytearray

MOST_FILE_BYTES = 2**30
MOST_UNPACKED_BYTES = 2**29
"""Of an archive's members together, or of a WebAssembly module's initial memory."""
MOST_SOURCE_BYTES = 2**27
MOST_ITEMS = 2**20
"""Of any list in a file: segments, sections, kernels, arguments."""


class UnreadableError(Exception):
    """Says what is wrong with a file. Whoever knows the file's name turns it into an InputError."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


class ForeignError(UnreadableError):
    """The file is sound, and holds no GPU kernels of TVM's."""


def damaged(detail: str, line: int | None = None) -> UnreadableError:
    return UnreadableError(f"cut off or damaged: {detail}", line)


def too_large(what: str, most: int) -> UnreadableError:
    return UnreadableError(f"{what} more than {most // 2**20:,} MiB, which is capdb's limit")


def unpack(layout: str, data: Bytes, at: int, what: str) -> tuple[Any, ...]:
    require_within(data, at, struct.calcsize(layout), what)
    return struct.unpack_from(layout, data, at)


def require_within(data: Bytes, at: int, size: int, what: str) -> None:
    if at < 0 or at + size > len(data):
        raise damaged(f"{what} ends at byte {at + size:,}, and there are {len(data):,}")


def decode(data: Bytes, what: str) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise damaged(f"{what} is not text") from None


@dataclass
class Cursor:
    """Reads TVM's serialisation, in which counts and lengths are little-endian u64."""

    data: Bytes
    at: int
    end: int

    def skip(self, size: int) -> int:
        """Returns where the skipped bytes start."""
        if size > self.end - self.at:
            raise damaged("a record runs past the end of TVM's data")
        self.at += size
        return self.at - size

    def number(self, size: int = 8) -> int:
        return int.from_bytes(self.take(size), "little")

    def take(self, size: int) -> bytes:
        return bytes(self.data[self.skip(size) : self.at])

    def sized(self) -> bytes:
        return self.take(self.number())

    def part(self) -> "Cursor":
        """Like `sized`, with no copy."""
        return Cursor(self.data, self.skip(self.number()), self.at)

    def name(self) -> str:
        name = decode(self.sized(), "a name in TVM's data")
        if not name.isprintable():
            raise damaged("a name in TVM's data is not text")
        return name

    def list_of(self, read: Callable[[], T]) -> list[T]:
        count = self.number()
        if count > min(MOST_ITEMS, self.end - self.at):
            raise damaged(f"a list in TVM's data claims {count:,} entries")
        return [read() for _ in range(count)]

    def map_of(self, read: Callable[[], T]) -> dict[str, T]:
        return dict(self.list_of(lambda: (self.name(), read())))
