"""The `devc.c` that TVM exports for a host of kind `c`: the blob, written as an array."""

import re

from capdb.languages.binary import damaged

_ARRAY = re.compile(rb"const unsigned char \w{1,200}\[\d+\] = \{([^}]*)")


def matches(head: bytes) -> bool:
    return head.startswith(b"#ifdef _WIN32\n#define TVM_EXPORT")


def content(source: bytes) -> bytes:
    array = _ARRAY.search(source)
    try:
        return bytes.fromhex(
            array[1].replace(b"0x", b"").replace(b",", b" ").decode() if array else ""
        )
    except ValueError:
        raise damaged("the array in devc.c holds other things than bytes") from None
