"""What `[tool.capdb]` holds, and which one governs a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from capdb.errors import InputError
from capdb.project.paths import anchored, matches, relative_name, shown
from capdb.support.files import decode_text, read_bytes

FILE_NAME = "pyproject.toml"
KeyPath = tuple[str | int, ...]


@dataclass(frozen=True)
class Override:
    paths: tuple[str, ...]
    devices: tuple[str, ...] = ()
    bounds: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Ignore:
    """A finding must match each key that is given, by any of that key's values."""

    rule: tuple[str, ...] = ()
    fault: tuple[str, ...] = ()
    kernel: tuple[str, ...] = ()
    device: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    reason: str = ""


@dataclass(frozen=True)
class Table:
    devices: tuple[str, ...] = ()
    bounds: Mapping[str, int] = field(default_factory=dict)
    strict: bool = False
    select: tuple[str, ...] = ()
    disable: tuple[str, ...] = ()
    severity: Mapping[str, Literal["error", "warning"]] = field(default_factory=dict)
    device_dirs: tuple[str, ...] = ()
    rule_dirs: tuple[str, ...] = ()
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    baseline: str = ""
    overrides: tuple[Override, ...] = ()
    ignore: tuple[Ignore, ...] = ()


@dataclass(frozen=True, eq=False)
class Config:
    """With no path, it stands for the lack of any configuration."""

    table: Table = Table()
    path: Path | None = None
    text: str = ""

    @property
    def folder(self) -> Path:
        return self.path.parent if self.path else Path.cwd()

    def path_to(self, written: str) -> Path:
        return shown(anchored(self.folder / Path(written.replace("\\", "/")).expanduser()))

    def covers(self, file: Path, patterns: tuple[str, ...]) -> bool:
        if not patterns:
            return False
        name = relative_name(file, self.folder)
        is_outside = name.startswith("../")
        return matches(name, (each for each in patterns if each.startswith("..") == is_outside))

    def problem(self, keys: KeyPath, message: str) -> str:
        """One line that names the file, the line, the key and the cause."""
        from capdb.project.toml_lines import line_of

        assert self.path is not None
        keys = ("tool", "capdb", *keys)
        name = ".".join(key for key in keys if isinstance(key, str))
        return f"{shown(self.path)}:{line_of(self.text, keys)}: {name}: {message}"


class ConfigFinder:
    """Reads each pyproject.toml once."""

    def __init__(self, given: Path | None = None, isolated: bool = False) -> None:
        self._none = Config()
        self._by_folder: dict[Path, Config | None] = {}
        self._only = self._none if isolated else None
        if given is not None:
            self._only = _read(given)
            if self._only is None:
                raise InputError(f"{given}: it has no [tool.capdb] table")

    def for_path(self, path: Path) -> Config:
        """The nearest at or above the path; failing that, the working folder's."""
        return (
            self._only or self._nearest(anchored(path)) or self._nearest(Path.cwd()) or self._none
        )

    def _nearest(self, folder: Path) -> Config | None:
        if folder not in self._by_folder:
            found = _read(shown(folder / FILE_NAME)) if _is_file(folder / FILE_NAME) else None
            is_last = found is not None or folder == folder.parent
            self._by_folder[folder] = found if is_last else self._nearest(folder.parent)
        return self._by_folder[folder]


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def _read(path: Path) -> Config | None:
    content = read_bytes(path)
    if b"capdb" not in content.replace(b"\0", b"").lower():  # UTF-16 has zeros between letters.
        return None
    from capdb.project.config_reader import parse_config  # Its imports would slow every run.

    return parse_config(path, decode_text(content, path))
