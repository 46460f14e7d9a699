"""Tar archives, gzipped or not, read as a stream."""

import gzip
import io
import tarfile
import zlib
from collections.abc import Callable, Iterator
from typing import IO, cast

from capdb.languages.binary import MOST_UNPACKED_BYTES, ForeignError, damaged, too_large

_GZIP = b"\x1f\x8b"
_BLOCK = tarfile.BLOCKSIZE
_MOST_MEMBERS = 10_000
_MOST_HEADER_BYTES = 2**20


def matches(head: bytes) -> bool:
    return head.startswith(_GZIP) or head[257:263] in (b"ustar\0", b"ustar ")


def first_bytes(data: bytes) -> bytes:
    """As much of the start as can be had from an archive that may be damaged."""
    try:
        return zlib.decompressobj(wbits=31).decompress(data[: 2**12], 2**12)
    except zlib.error:
        return data[: 2**12]


def members(data: bytes, is_wanted: Callable[[bytes], bool]) -> Iterator[bytes]:
    """The regular files whose first bytes are wanted."""
    stream = io.BytesIO(data)
    unpacked = cast(IO[bytes], gzip.GzipFile(fileobj=stream)) if data.startswith(_GZIP) else stream
    try:
        yield from _members(unpacked, is_wanted)
    except (EOFError, OSError, zlib.error, tarfile.HeaderError) as error:
        raise damaged(f"the archive does not unpack ({error})") from None


def _members(stream: IO[bytes], is_wanted: Callable[[bytes], bool]) -> Iterator[bytes]:
    # TarFile would take a cut between members for the end, and trust any size in a header.
    for index in range(_MOST_MEMBERS):
        header = stream.read(_BLOCK)
        if header == bytes(_BLOCK):
            # gzip compares its checksum at the end of the stream.
            stream.read(_MOST_HEADER_BYTES)
            return
        if index == 0 and header[257:262] != b"ustar":
            raise ForeignError("not a library: it is gzipped, and holds no tar archive")
        size = tarfile.TarInfo.frombuf(header, "utf-8", "replace").size
        padded = size + -size % _BLOCK
        if size < 0 or stream.tell() + padded > MOST_UNPACKED_BYTES:
            raise too_large("it unpacks to", MOST_UNPACKED_BYTES)
        start = stream.tell()
        if size and is_wanted(head := stream.read(min(size, _BLOCK))):
            content = head + stream.read(size - len(head))
            if len(content) < size:
                raise EOFError("it ends inside a member")
            yield content
        stream.seek(start + padded)
    raise ForeignError(f"not a library: the archive has over {_MOST_MEMBERS:,} members")
