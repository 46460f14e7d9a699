"""Validates descriptors, fleets and rules together, telling them apart by their content."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from capdb.database.catalog import Catalog, shipped_catalog
from capdb.database.lint import lint
from capdb.engine.rule_files import read_rules
from capdb.errors import DefinitionError, InputError
from capdb.facts.vocabulary import Api
from capdb.support.files import read_text, shipped_folder, user_folders, yaml_files
from capdb.support.yaml_documents import MOST_YAML_BYTES, read_documents

# A file is capdb's if it has a top-level key from each half of a pair.
_TELLING_KEYS = (
    ({"id"}, {"extends", "api", "checks", "devices", "select"}),
    ({"limits", "features"}, {"extends", "api", "sources"}),
)


def validate_files(
    paths: Sequence[Path], device_dirs: Sequence[Path], rule_dirs: Sequence[Path]
) -> int:
    """Returns the number of files, or raises a DefinitionError with the faults of all of them.

    With no paths, it validates the shipped files and those in the user's folders.
    """
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: no such file")
    given = _expand(paths)
    if paths and not given:
        raise InputError(f"{paths[0]}: no YAML file in it")
    rules = [path for path in given if _is_rule(path)]
    devices = _expand(
        [*(p for p in given if p not in rules), *user_folders(device_dirs, "CAPDB_DEVICE_PATH")]
    )
    rules = _expand([shipped_folder("rules"), *rules, *user_folders(rule_dirs, "CAPDB_RULE_PATH")])
    own = Catalog(devices, shipped_catalog())
    steps: list[Callable[[], object]] = [partial(read_rules, rules)]
    for catalog in [own] if paths else [shipped_catalog(), own]:
        steps += [catalog.own_devices, catalog.own_fleets, partial(_lint, catalog)]
    problems: list[str] = []
    for step in steps:
        try:
            step()
        except DefinitionError as error:
            problems += error.problems
    if problems:
        raise DefinitionError(dict.fromkeys(problems))
    shipped = [] if given else _expand([shipped_folder("devices"), shipped_folder("fleets")])
    return len(given or [*shipped, *devices, *rules])


def is_definition(path: Path) -> bool:
    """Whether the file is meant for capdb. It goes by the text, which may not be valid YAML."""
    if not path.is_file():
        return True
    try:
        text = read_text(path, MOST_YAML_BYTES).lower()
    except InputError:
        with path.open(encoding="latin-1") as file:
            text = file.read(MOST_YAML_BYTES).lower()
    found = re.findall(r"""(?m)^["']?(\w+)["']? *: *["']?(\w*)""", text)
    keys = {key for key, value in found if key != "api" or value in list(Api)}
    return any(keys & first and keys & second for first, second in _TELLING_KEYS)


def _lint(catalog: Catalog) -> None:
    faults = [fault for pair in catalog.valid_descriptors() for fault in lint(*pair)]
    if problems := catalog.clashes() + faults:
        raise DefinitionError(problems)


def _expand(paths: Sequence[Path]) -> list[Path]:
    files = (file for path in paths for file in (yaml_files(path) if path.is_dir() else [path]))
    return list({file.resolve(): file for file in files}.values())


def _is_rule(path: Path) -> bool:
    try:
        return any({"checks", "summary"} & each.data.keys() for each in read_documents(path))
    except DefinitionError:
        return False
