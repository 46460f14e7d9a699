"""Tells TVM's failures from capdb's: only what is raised inside `calling_tvm` is TVM's."""

import re
from collections.abc import Iterator
from contextlib import contextmanager


class TvmError(Exception):
    """A pass or a generator has refused the user's IR. The message is TVM's, in one line."""


@contextmanager
def calling_tvm() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise TvmError(explain_error(error)) from error


def explain_error(error: BaseException) -> str:
    """TVM's message in one line, without the C++ condition that failed or dumps of IR."""
    if "KeyboardInterrupt" in str(error):
        raise KeyboardInterrupt from None  # Ctrl-C inside a pass arrives as one of TVM's errors.
    text = re.split(r"\. The function is|\n\s*# from |Stack trace:", str(error))[0]
    text = " ".join(text.split())
    text = re.sub(r'ir\.Op\(.*?name="(?:tirx\.)?([\w.]+)".*', r"\1", text)
    stated = re.sub(r"^Check failed: .*?(?: is false|\(\S+ vs\. \S+\)) ?: ?", "", text)
    # Some checks say nothing but an address, and then the condition is the only clue.
    if not re.search(r"[A-Za-z]{2}\S* +\S", re.sub(r"0x\w+", "", stated)):
        stated = re.sub(r"0x\w+ ?", "", text)
    return (stated or type(error).__name__)[:300].rstrip(".: ")
