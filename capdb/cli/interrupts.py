"""Makes Ctrl-C and SIGTERM end a command at once."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_SECONDS_TO_UNWIND = 0.7
_STOPPING = (signal.SIGINT, signal.SIGTERM)


@contextmanager
def prompt_interrupts() -> Iterator[None]:
    """Python sees a signal only between TVM's passes, so a thread ends what does not unwind."""
    if os.name != "posix" or threading.current_thread() is not threading.main_thread():
        yield
        return
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    done = threading.Event()
    watcher = threading.Thread(target=_watch, args=(reading, done), daemon=True)
    watcher.start()
    descriptor = signal.set_wakeup_fd(writing, warn_on_full_buffer=False)
    handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        done.set()
        signal.signal(signal.SIGTERM, handler)
        signal.set_wakeup_fd(descriptor)
        os.write(writing, b"\0")
        watcher.join()
        os.close(reading)
        os.close(writing)


def _watch(signals: int, done: threading.Event) -> None:
    while number := os.read(signals, 1)[0]:
        if number in _STOPPING and not done.wait(_SECONDS_TO_UNWIND):
            os._exit(128 + number)  # Child processes see it, and end themselves.
