"""Turns a saved dump into plain text, or says why it is none."""

from capdb.errors import InputError
from capdb.support.files import encoding_of
from capdb.support.pasted_text import plain, unquoted

MOST_BYTES = 8 * 2**20
MOST_LINES = 250_000

_PACKED = {b"\x1f\x8b": "gzip", b"PK\x03\x04": "zip", b"\xfd7zXZ": "xz"}


def decode(content: bytes) -> str:
    """Plain text with Unix line ends."""
    if len(content) > MOST_BYTES:
        raise InputError(f"too large; capdb reads up to {MOST_BYTES >> 20} MiB of it")
    for mark, kind in _PACKED.items():
        if content.startswith(mark):
            raise InputError(f"it is a {kind} archive; unpack it first")
    # Every name and number that matters is ASCII, so a prompt in some code page does no harm.
    text = content.decode(encoding_of(content), errors="replace")
    if "\0" in text:
        raise InputError("not text, or text in more than one encoding; save it again as UTF-8")
    # `adb shell` on Windows ends lines with two carriage returns.
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MOST_LINES:
        raise InputError(f"too long; capdb reads up to {MOST_LINES:,} lines")
    text = plain(text)
    if not text.strip():
        raise InputError("the file is empty")
    return unquoted(text)
