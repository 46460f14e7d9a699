"""Opens the files that a library comes in, down to the bytes in which TVM's blob may lie."""

from collections.abc import Callable, Iterator

from capdb.languages.binary import Bytes, ForeignError, damaged
from capdb.languages.containers import ar, c_array, coff, elf, mach_o, tar, wasm

HEAD_BYTES = 512
"""Enough to tell every container."""
_CHECKS: tuple[tuple[Callable[[bytes], bool], Callable[[bytes], object]], ...] = (
    (elf.matches, elf.sections),
    (mach_o.matches, mach_o.require_whole),
    (coff.matches, coff.require_whole),
)


def is_container(head: bytes) -> bool:
    return tar.matches(head) or ar.matches(head) or _is_object(head)


def images(data: bytes) -> Iterator[Bytes]:
    """Each object in the file, as its constant data lies in memory."""
    if tar.matches(data):
        members = tar.members(data, lambda head: _is_object(head) or c_array.matches(head))
    elif ar.matches(data):
        members = ar.members(data)
    elif _is_object(data):
        members = iter([data])
    elif data.startswith(b"version https://git-lfs"):
        raise ForeignError("a Git LFS pointer, not the library itself; run `git lfs pull`")
    elif len(data) < 8:
        raise damaged(f"it has only {len(data)} bytes" if data else "it is empty")
    else:
        raise ForeignError("not a library: it is no WebAssembly, ELF, Mach-O, PE or tar file")
    return map(_image, members)


def _is_object(head: bytes) -> bool:
    return wasm.matches(head) or any(matches(head) for matches, _ in _CHECKS)


def _image(member: bytes) -> Bytes:
    if wasm.matches(member):
        return wasm.memory(member)
    if c_array.matches(member):
        return c_array.content(member)
    for matches, require_whole in _CHECKS:
        if matches(member):
            require_whole(member)
    # Native formats keep constant data in one piece, as it is.
    return member
