"""Fuzzes descriptors, fleets and rules. A file is either valid and usable, or gets a CapdbError.

Usage: python fuzz/descriptors.py [-max_total_time=600 and other libFuzzer flags]
"""

import random
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

PARSERS = [
    "capdb.database",
    "capdb.support.yaml_documents",
    "capdb.support.pasted_text",
    "capdb.support.validation",
    "capdb.engine.rule_schema",
]
with atheris.instrument_imports(include=PARSERS):
    from capdb.database.catalog import Catalog, shipped_catalog
    from capdb.database.lint import lint
    from capdb.engine.rule_files import read_rules

from capdb.errors import CapdbError  # noqa: E402
from capdb.measure.lowerings import Lowering  # noqa: E402
from capdb.render.devices import device_to_json, render_device  # noqa: E402
from capdb.support.files import shipped_folder, yaml_files  # noqa: E402

ODD_VALUES = [
    "", "null", "~", "true", "0", "-1", "0x", "9" * 5000, "1e9", ".inf", "[]", "{}", "[[]]", "[{}]",
    "&a [*a]", "*a", "!!binary AA==", "!!set {a}", "!!pairs [a: b]", "!!int x", "!!bool x", "|",
    '"\\ud800"', '"\\0"', "2020-13-45", "{<<: 1}", "{value: }", "{1: 2}", "sm_86", "cuda-all",
    "{0}", "9" * 40,
]  # fmt: skip
SCRATCH = Path(tempfile.mkdtemp())


def mutate(data, most, seed):
    """Most random bytes break YAML itself, so most mutations keep to whole lines and values."""
    chance, lines = random.Random(seed), data.decode(errors="replace").split("\n")
    at, kind = chance.randrange(len(lines)), chance.random()
    if kind < 0.3:
        return atheris.Mutate(data, most)
    if kind < 0.75:
        lines[at] = f"{lines[at].rpartition(':')[0]}: {chance.choice(ODD_VALUES)}"
    else:
        lines[at : at + chance.randrange(3)] = chance.sample(lines, chance.randrange(2))
    return "\n".join(lines).encode()[:most]


def try_out(data):
    path = SCRATCH / "fuzzed.yaml"
    path.write_bytes(data)
    if b"checks" in data:
        with suppress(CapdbError):
            read_rules([path])
        return
    catalog = Catalog([path], shipped_catalog())
    with suppress(CapdbError):
        for document, device in catalog.valid_descriptors():
            lint(document, device)
            render_device(device), device_to_json(device), Lowering.for_device(device)
        catalog.own_devices()
        for fleet in catalog.own_fleets():
            fleet.target_config()


if __name__ == "__main__":
    corpus = SCRATCH / "corpus"
    corpus.mkdir()
    for kind, step in (("devices", 12), ("fleets", 1), ("rules", 3)):
        for sample in list(yaml_files(shipped_folder(kind)))[::step]:
            text = sample.read_text().replace("\nid: ", "\nid: my-").replace("\naliases", "\n#")
            (corpus / sample.name).write_text(text)
    atheris.Setup([*sys.argv, "-max_len=8000", str(corpus)], try_out, custom_mutator=mutate)
    atheris.Fuzz()
