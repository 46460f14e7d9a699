"""The CUDA architectures that compiled code loads on."""

import re
from typing import NamedTuple

_NAME = re.compile(r"sm_(\d{2,3})([af]?)")
# The CUDA programming guide promises no binary compatibility to or from Tegra's GPUs.
_TEGRA = (53, 62, 72, 87)


class Architecture(NamedTuple):
    number: int
    suffix: str = ""
    """"a" for code that uses features of just this architecture, "f" of its family."""
    is_ptx: bool = False

    def __str__(self) -> str:
        return f"{'compute' if self.is_ptx else 'sm'}_{self.number}{self.suffix}"

    def runs_on(self, name: str) -> bool | None:
        """The driver compiles PTX for any later GPU; a cubin needs one of its major version."""
        device = parse_architecture(name)
        if device is None:
            return None
        if self.is_ptx and not self.suffix:
            return device.number >= self.number
        if self.suffix == "a" or self.number in _TEGRA or device.number in _TEGRA:
            return device.number == self.number
        return device.number // 10 == self.number // 10 and device.number >= self.number


def parse_architecture(name: str, is_ptx: bool = False) -> Architecture | None:
    parts = _NAME.fullmatch(name)
    return Architecture(int(parts[1]), parts[2], is_ptx) if parts else None
