"""Writes devices/*/generated from a clone of the vulkan.gpuinfo.org mirror.

    python scripts/generate_devices.py gpuinfo-vulkan-reports-mirror [--extract FILE] [--check]

docs/sources.md gives the method.
"""

import argparse
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from capdb.errors import CapdbError, InputError
from capdb.support.files import write_atomically
from devicegen.consensus import gather
from devicegen.descriptor import HEADER, to_yaml
from devicegen.devices import describe
from devicegen.mirror import read_mirror
from devicegen.reports import Report, load_extract, save_extract, summarize_all


def generate(reports: Iterable[Report], folder: Path) -> dict[Path, str]:
    """Each file's text. A descriptor that is kept by hand, in `folder/API`, is passed over."""
    return {
        folder / each.api / "generated" / f"{each.id}.yaml": to_yaml(each)
        for evidence in gather(reports)
        for each in describe(evidence)
        if not (folder / each.api / f"{each.id}.yaml").exists()
    }


def load_reports(clone: Path, extract: Path | None) -> list[Report]:
    if extract and extract.exists():
        return load_extract(extract)
    reports, unreadable = summarize_all(read_mirror(clone))
    if unreadable:
        print(f"passed over reports that are not whole: {unreadable}", file=sys.stderr)
    if extract:
        save_extract(reports, extract)
    return reports


def update(wanted: dict[Path, str], folder: Path, check: bool) -> list[Path]:
    """Returns the files that were out of date."""
    present = {path: path.read_text("utf-8") for path in folder.glob("*/generated/*.yaml")}
    if lost := sorted(path.stem for path in present.keys() - wanted.keys()):
        raise InputError(
            f"these reports no longer give {', '.join(lost[:5])} ({len(lost)} in all); "
            "a released id has to stay, so move each out of generated/ to keep it by hand"
        )
    if edited := sorted(path for path, text in present.items() if not text.startswith(HEADER)):
        raise InputError(f"{edited[0]} is not this script's; move it out of generated/")
    stale = sorted(path for path, text in wanted.items() if present.get(path) != text)
    for path in () if check else stale:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, wanted[path])
    return stale


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Writes devices/*/generated.")
    parser.add_argument("clone", type=Path, help="the mirror's work tree or git directory")
    parser.add_argument("--devices", type=Path, default=Path(__file__).parents[1] / "devices")
    parser.add_argument(
        "--extract", type=Path, help="read this digest of the mirror, or write it if it is absent"
    )
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 if stale")
    options = parser.parse_args(arguments)
    try:
        wanted = generate(load_reports(options.clone, options.extract), options.devices)
        stale = update(wanted, options.devices, options.check)
    except (CapdbError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print(f"{len(wanted)} descriptors; {len(stale)} {'stale' if options.check else 'written'}")
    return int(options.check and bool(stale))


if __name__ == "__main__":
    sys.exit(main())
