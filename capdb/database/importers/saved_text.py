"""Undoes what terminals, shells, editors and web pages add to a dump. Line numbers are kept."""

import re

from capdb.errors import InputError
from capdb.support.files import encoding_of

MOST_BYTES = 8 * 2**20
MOST_LINES = 250_000

_PACKED = {b"\x1f\x8b": "gzip", b"PK\x03\x04": "zip", b"\xfd7zXZ": "xz"}
_TERMINAL_CODES = re.compile(
    r"\x1b(?:\[[0-?]{0,64}[ -/]?[@-~]|\][^\x07\x1b\n]{0,512}(?:\x07|\x1b\\)|[()][0-9A-B]|[=>])"
)
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\x07\x1a]")
_WIDE_SPACE = re.compile("[\xa0\u2002-\u200a\u202f\u3000]")
_QUOTE_MARKS = re.compile(r"(?m)^ {0,3}(?:> ?){1,4}")
_FENCE = re.compile(r"[ \t]*(?:`{3,}|~{3,})[ \t]*[\w+.-]*")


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
    text = _WIDE_SPACE.sub(" ", _INVISIBLE.sub("", _TERMINAL_CODES.sub("", text)))
    if not text.strip():
        raise InputError("the file is empty")
    return _QUOTE_MARKS.sub("", text)


def fenced(text: str) -> str:
    """Only what stands in Markdown fences; other lines are left empty."""
    kept, inside = [], False
    for line in text.split("\n"):
        if _FENCE.fullmatch(line.rstrip()):
            inside = not inside
            kept.append("")
        elif inside and line.rstrip().endswith("```"):
            inside = False
            kept.append(line.rstrip().rstrip("`"))
        else:
            kept.append(line if inside else "")
    return "\n".join(kept)
