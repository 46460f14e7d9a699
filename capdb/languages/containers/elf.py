"""ELF: Linux and Android libraries and objects, and CUDA's cubins."""

from typing import NamedTuple

from capdb.languages.binary import damaged, require_within, unpack

_NO_BITS = 8
_FIRST_OF_A_PROCESSOR = 0x70000000
_MOST_NAME_BYTES = 4096


class Section(NamedTuple):
    name: str
    start: int
    size: int


def matches(head: bytes) -> bool:
    return head.startswith(b"\x7fELF")


def sections(data: bytes) -> list[Section]:
    """Raises unless all that the headers describe is in the file."""
    width, order = unpack("4xBB", data, 0, "the ELF header")
    word, endian = "Q" if width == 2 else "I", ">" if order == 2 else "<"
    header = unpack(f"{endian}24x3{word}I6H", data, 0, "the ELF header")
    _, programs, table, _, _, program_bytes, program_count, entry_bytes, count, names = header
    require_within(data, programs, program_bytes * program_count, "the ELF program table")
    require_within(data, table, entry_bytes * count, "the ELF section table")
    layout = f"{endian}II4{word}"
    entries = [unpack(layout, data, table + i * entry_bytes, "a section") for i in range(count)]
    if entries and names >= count:
        raise damaged("its ELF sections have no names")
    found = []
    for name, kind, _, _, start, size in entries:
        if kind != _NO_BITS and kind < _FIRST_OF_A_PROCESSOR:
            require_within(data, start, size, "an ELF section")
        at = entries[names][4] + name
        spelled = data[at : at + _MOST_NAME_BYTES].partition(b"\0")[0]
        found.append(Section(spelled.decode(errors="replace"), start, size))
    return found
