"""One kernel, as it is handed to a real compiler."""

from dataclasses import dataclass

from capdb.facts import KernelFacts


@dataclass(frozen=True)
class KernelCode:
    """A kernel; or a function, if it has none."""

    function: str
    facts: KernelFacts | None = None
    entry_point: str = ""
    source: str | None = None
    lacking: str = ""
    """Why there is no source."""
    refused_by_tvm: bool = False

    @property
    def name(self) -> str:
        return self.facts.name if self.facts else self.function
