"""How the fuzzers of built code start."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import atheris


def fuzz(read: Callable[[bytes], None], write_seeds: Callable[[Path], None]) -> None:
    folder = Path(sys.argv[1])
    if sys.argv[2:] == ["--seeds"]:
        sys.path[:0] = [str(Path(__file__).parents[1] / name) for name in ("tests", "examples")]
        write_seeds(folder)
        return
    folder.mkdir(exist_ok=True)
    if not any(folder.iterdir()):  # In a process of its own, to keep TVM out of this one.
        subprocess.run([sys.executable, sys.argv[0], folder, "--seeds"], check=True)
    atheris.Setup([*sys.argv, "-timeout=20"], read)
    atheris.Fuzz()
