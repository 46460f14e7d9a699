"""capdb's public surface, as a list of statements about each subject.

A later capdb may make more statements, and must make all the earlier ones. The exception is a
statement that starts with "needs": that is a demand on the user, so it may go and may not come.
"""

import re
import shutil
from pathlib import Path

import yaml

import capdb
from capdb.fixes.graph import as_markdown
from released import commands, python_names

HERE = Path(__file__).parent


def broken_promises(released, current):
    for subject, statements in released.items():
        if subject not in current:
            yield f"{subject} is gone"
            continue
        for statement in sorted({*statements} ^ {*current[subject]}):
            is_demand, is_new = statement.startswith("needs "), statement not in statements
            if is_demand == is_new and not _was_filled(statement, current[subject]):
                yield f"{subject}: {'now' if is_new else 'no longer'} {statement}"


def _was_filled(key, statements):
    """A JSON key that was null or empty may come to hold anything."""
    holders = (f"{key} ", f"{key}.", f"{key}[")
    return key.startswith((".", "[")) and any(each.startswith(holders) for each in statements)


def copy_of_project(folder):
    """The files that the commands are run on."""
    return shutil.copytree(HERE / "0.3.0" / "project", folder / "project")


def ids():
    devices = capdb.list_devices()
    descriptors = capdb.get_device("sm_86").path.parents[1].rglob("*.yaml")
    hooks = yaml.safe_load((Path(capdb.__file__).parents[1] / ".pre-commit-hooks.yaml").read_text())
    return {
        **{f"{api} devices": [d.id for d in devices if d.api == api] for api in capdb.Api},
        "aliases": [f"{alias} = {device.id}" for device in devices for alias in device.aliases],
        "parents": sorted({path.stem for path in descriptors} - {d.id for d in devices}),
        "fleets": [fleet.id for fleet in capdb.list_fleets()],
        "rules": [rule.id for rule in capdb.list_rules()],
        "fixes": re.findall(r"^\| `([\w-]+)`", as_markdown(), re.MULTILINE),
        "hooks": [hook["id"] for hook in hooks],
    }


PARTS = {
    "flags": commands.flags,
    "runs": commands.runs,
    "runs with compilers": commands.runs_with_compilers,
    "file formats": commands.file_formats,
    "ids": ids,
    "python": python_names.describe,
}
