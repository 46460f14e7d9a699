"""How much of a device's threads, shared memory and buffers a kernel uses."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from capdb.database.device import Device
from capdb.engine.quantities import QUANTITIES
from capdb.engine.report import Finding
from capdb.facts import KernelFacts
from capdb.facts.formulas import Size, is_unstated


class Bar(NamedTuple):
    label: str
    used: Size
    limit: int | None
    unit: str = ""

    @property
    def share(self) -> float | None:
        """None if the use or the limit is unknown."""
        if not isinstance(self.used, int) or self.limit is None:
            return None
        return self.used / self.limit if self.limit else 2.0 * bool(self.used)

    @property
    def figures(self) -> str:
        vague = "unknown" if is_unstated(self.used) else "varies"
        used = f"{self.used:,}" if isinstance(self.used, int) else vague
        if self.limit is None:
            return f"{used}{self.unit} / unknown"
        return f"{used} / {self.limit:,}{self.unit}"


class _Measure(NamedTuple):
    label: str
    fact: str
    limit: str


_THREADS = [_Measure("threads", "threads", "threads_per_block")]
_SHARED = [_Measure("shared", "shared_bytes", "shared_bytes")]
_OPT_IN_SHARED = [
    _Measure("shared", "static_shared_bytes", "shared_bytes"),
    _Measure("shared", "shared_bytes", "shared_opt_in_bytes"),
]
_BUFFERS = [
    _Measure("buffers", "buffer_count", "storage_buffers"),
    _Measure("buffers", "buffer_slots", "buffer_slots"),
    _Measure("arguments", "parameter_bytes", "parameter_bytes"),
]


def kernel_bars(
    kernels: Sequence[KernelFacts], device: Device | None, findings: Sequence[Finding]
) -> tuple[Bar, ...]:
    """Where several limits bear on one thing, or kernels share a name, the fullest bar is kept."""
    if not kernels:
        return ()
    dynamic = any(kernel.dynamic_shared != 0 for kernel in kernels)
    shared = (
        _OPT_IN_SHARED if dynamic and device and device.limit("shared_opt_in_bytes") else _SHARED
    )
    threads = [_bar(m, kernel, device) for m in _THREADS for kernel in kernels]
    memory = [_bar(m, kernel, device) for m in shared for kernel in kernels]
    buffers = [_bar(m, kernel, device) for m in _BUFFERS for kernel in kernels]
    return (
        _fullest(_at_bound(bar, findings, "threads-per-block") for bar in threads),
        _fullest(_at_bound(bar, findings, "shared-memory") for bar in memory),
        # An API has one of these limits, so the absence of the others leaves nothing unknown.
        _fullest([bar for bar in buffers if bar.limit is not None] or buffers),
    )


def _bar(measure: _Measure, kernel: KernelFacts, device: Device | None) -> Bar:
    (quantity,) = QUANTITIES[measure.fact](kernel)
    limit = device.limit(measure.limit) if device else None
    unit = " B" if measure.fact.endswith("_bytes") else ""
    return Bar(measure.label, quantity.size, limit.value if limit else None, unit)


def _at_bound(bar: Bar, findings: Sequence[Finding], rule: str) -> Bar:
    """For a size that depends on a variable, only a finding knows the figure at its bound."""
    if isinstance(bar.used, int):
        return bar
    found = (f.used for f in findings if f.rule == rule and f.limit == bar.limit)
    return bar._replace(used=next((used for used in found if isinstance(used, int)), bar.used))


def _fullest(bars: Iterable[Bar]) -> Bar:
    """One that is past its limit, else one that may be, else the nearest."""
    return max(bars, key=lambda bar: (1.0, 1) if bar.share is None else (bar.share, 0))
