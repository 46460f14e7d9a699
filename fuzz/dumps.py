"""Fuzzes `capdb import`. A dump is either refused with an InputError, or gives a valid descriptor.

Usage: python fuzz/dumps.py [MORE_SAMPLES_FOLDER] [-max_total_time=600 and other libFuzzer flags]
"""

import importlib.util
import json
import random
import re
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["capdb.database.importers", "capdb.support.pasted_text"]):
    from capdb.database.importers.importing import import_content

from capdb.database.catalog import Catalog, shipped_catalog
from capdb.database.lint import lint
from capdb.errors import InputError

SAMPLES = Path(__file__).parents[1] / "tests" / "dumps" / "__init__.py"
# Samples are cut down to the lines and keys that matter, so that most mutations hit one.
MATTERS = re.compile(
    r"(?i)name|vendor|version|driver|profile|extension|number of|^#|^gpu|device \d|detected|null p"
    r"|work|local.mem|alloc|param|argument|image.supp|sub.?group|warp|shared|storage.?buffer"
    r"|buffer.?size|shader(int|float|buffer)|float16|compute|dim|thread|^\s*(\d+|[{}])\s*$|[{]$"
    r"|limits|features:?$|properties:?$|capabilit|device|online|platforms|core1|extended|supported"
    r"|info|adapter|attributes|label|agent|format$|architecture|baseline|must|index|length"
)
ODD_VALUES = [None, True, 0, -1, 3, 2**64, 1.5, 1e999, "", "0x", "x", "\ud800", [], {}, [[]], [{}]]
ODD_WORDS = ["", "0", "3", "-1", "1,024", "0x", "9" * 40, "1.5 GB", "(n/a)", "\n", "\u0130", "\xb2"]


def samples(folders):
    spec = importlib.util.spec_from_file_location("samples", SAMPLES)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    yield from module.all_dumps().values()
    adapter = module.parsed("chromium-adapter.json")
    yield json.dumps({"format": "capdb-harness-results", "schema_version": 1, "adapter": adapter})
    for folder in folders:
        files = (path for path in sorted(Path(folder).rglob("*")) if path.is_file())
        yield from (path.read_text(errors="replace") for path in files)


def shortened(text):
    def keep(pairs):
        return {
            key: value[:8] if isinstance(value, list) else value
            for key, value in pairs
            if (MATTERS.search(key) or isinstance(value, dict)) and value != {} and key != "formats"
        }

    try:
        return json.dumps(json.loads(text, object_pairs_hook=keep))
    except ValueError:
        lines = (" ".join(line.split())[:200] for line in text.splitlines() if MATTERS.search(line))
        return "".join(f"{line}\n" for line in lines if not re.search("(EXT|KHR|NV):$|^VK_E", line))


def mutate(data, most_bytes, seed):
    """Mutating bytes mostly breaks JSON, so two in three changes are to a value or a line."""
    choice = random.Random(seed)
    if choice.random() < 1 / 3:
        return atheris.Mutate(data, most_bytes)
    text = data.decode(errors="replace")
    try:
        document = json.loads(text)
        text = json.dumps(_mutate_json(document, choice))
    except (ValueError, RecursionError):
        text = _mutate_lines(text.split("\n"), choice)
    return text.encode(errors="replace")[:most_bytes]


def _mutate_json(value, choice):
    if not isinstance(value, dict | list) or not value or choice.random() < 0.05:
        return choice.choice([*ODD_VALUES, [value], {"limits": value}])
    key = choice.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if choice.random() < 0.1:
        del value[key]
    else:
        value[key] = _mutate_json(value[key], choice)
    return value


def _mutate_lines(lines, choice):
    at, other = choice.randrange(len(lines)), choice.choice(lines)
    reworded = f"{lines[at].rpartition(' ')[0]} {choice.choice(ODD_WORDS)}"
    lines[at : at + 1] = choice.choice([[], [reworded], [reworded], [other, lines[at]]])
    return "\n".join(lines)


def try_import(content, scratch):
    try:
        imported = import_content(content)
    except InputError:
        return
    scratch.write_text(imported.text, encoding="utf-8")
    catalog = Catalog([scratch], shipped_catalog())
    assert len(catalog.own_devices()) == len(imported.devices)
    faults = [fault for pair in catalog.valid_descriptors() for fault in lint(*pair)]
    assert not faults, faults


def main():
    flags = [each for each in sys.argv[1:] if each.startswith("-")]
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "corpus")
        corpus.mkdir()
        for number, text in enumerate(samples(set(sys.argv[1:]) - set(flags))):
            (corpus / str(number)).write_text(shortened(text), encoding="utf-8")
        scratch = Path(folder, "imported.yaml")
        arguments = [sys.argv[0], str(corpus), "-max_len=40000", "-timeout=20", *flags]
        atheris.Setup(arguments, lambda data: try_import(data, scratch), custom_mutator=mutate)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
