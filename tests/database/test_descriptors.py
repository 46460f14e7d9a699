"""Descriptors: their meaning, their JSON Schema, the ways they are saved, and what is read."""

import json
from pathlib import Path

import jsonschema
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import capdb
from capdb.database import descriptor_files
from capdb.database.catalog import Catalog, shipped_catalog
from capdb.render.json_schemas import SchemaKind, json_schema
from capdb.support.files import shipped_folder, yaml_file_names, yaml_files

ROOT = Path(__file__).parents[2]
SOURCES = "sources:\n  mine: {title: A report, basis: reported}\n"
PHONE = f"id: phone\nextends: adreno-750-vulkan\n{SOURCES}limits:\n  shared_bytes: 16 KiB\n"


@pytest.mark.parametrize(
    ("parent", "values", "problem"),
    [
        ("vulkan-base", "limits: {shared_bytes: 8 KiB}", "less than the 16,384 B that vulkan"),
        ("webgpu-default", "limits: {storage_buffers: 4}", "less than the 8 that webgpu"),
        ("sm_86", "limits: {shared_bytes: 48}", "48 B is less than the 49,152 B"),
        ("sm_86", "limits: {shared_opt_in_bytes: 99}", "above shared_opt_in_bytes at 99 B"),
        ("8gen2", "limits: {subgroup_min: 256}", "subgroup_min is 256, above subgroup_max"),
        ("8gen2", "limits: {subgroup_max: 96}", "96 is not a power of two"),
        ("8gen2-vulkan", "features: {atomics-int64: true}", "it needs int64, which is false"),
        ("sm_86", "features: {wmma: false}", "the inherited wmma-int8 needs it"),
        ("chrome-no-f16", "features: {float16-storage: true}", "it needs float16"),
    ],
)
def test_what_cannot_be_true_is_reported_and_still_opens(write, cli, parent, values, problem):
    path = write("d.yaml", f"id: d\nextends: {parent}\n{SOURCES}{values}\n")
    status, _, errors = cli("validate", path)
    assert (status, f"{path}:5: " in errors, problem in errors) == (1, True, True)
    assert capdb.get_device(path).id == "d"


def test_a_budget_may_be_below_the_guarantee(write, cli):
    budget = PHONE.replace("16 KiB", "{value: 4 KiB, below_guarantee: true}")
    assert cli("validate", write("d.yaml", budget))[0] == 0


def test_one_fault_does_not_hide_another(write, cli):
    path = write("d.yaml", PHONE.replace("16 KiB", "1 KiB") + "---\nid: b\nextends: b\n")
    errors = cli("validate", path)[2]
    assert "inheritance cycle" in errors
    assert "vulkan guarantees" in errors


def test_reserved_names_keep_their_device():
    for line in (ROOT / "capdb/database/reserved_names.txt").read_text().splitlines():
        device, *aliases = line.split()
        assert shipped_catalog().has(device)
        assert {capdb.get_device(alias).id for alias in aliases} <= {device}


@pytest.mark.parametrize("name", ["mali-g78-vulkan", "android-all"])
def test_a_users_device_may_be_older_than_a_shipped_name(write, cli, name):
    path = write("devices/old.yaml", PHONE.replace("id: phone", f"id: {name}"))
    assert capdb.get_device(path).path == path
    assert capdb.get_device(name, device_dirs=[path.parent]).path == path
    listed = [d.path for d in capdb.list_devices(device_dirs=[path.parent]) if d.id == name]
    assert listed == [path]
    assert "already names the" in cli("validate", path)[2]


@pytest.fixture
def files_read(monkeypatch):
    read, original = [], descriptor_files.read_documents
    monkeypatch.setattr(
        descriptor_files, "read_documents", lambda path: read.append(path.stem) or original(path)
    )
    return read


def test_a_look_up_reads_the_device_and_its_parents_alone(files_read):
    catalog = Catalog(yaml_file_names(shipped_folder("devices")))
    assert catalog.get("Apple M1").id == "apple7"
    assert files_read == ["apple7", "apple6", "apple5", "apple4", "metal-base"]


def test_a_large_folder_is_read_on_demand(write, files_read):
    for index in range(150):
        path = write(f"many/d{index}.yaml", f"id: d{index}\nextends: sm_86\naliases: [a{index}x]")
    assert capdb.get_device("A77X", device_dirs=[path.parent]).id == "d77"
    assert [name for name in files_read if name.startswith("d")] == ["d77"]
    write("many/broken.yaml", "id: [")
    with pytest.raises(capdb.DefinitionError, match=r"broken\.yaml"):
        capdb.get_device("broken", device_dirs=[path.parent])


@pytest.mark.parametrize(
    "saved",
    [
        "$ cat phone.yaml\n" + PHONE + "$ \n",
        "me@box:~/gpu$ capdb import dump.txt\nWARNING: [Loader] no layers\n" + PHONE,
        "PS C:\\Users\\me> type phone.yaml\n" + PHONE + "PS C:\\Users\\me>",
        "(venv) [me@box gpu]$ cat phone.yaml\n" + PHONE,
        "lib.py:3: UserWarning: old\n  warnings.warn(text)\n" + PHONE,
        "Here is my phone:\n\n```yaml\n" + PHONE + "```\n\nThanks a lot!\n",
        '[Loader] INFO: done\n{"level": "warning"}\n' + PHONE,
        "".join(f"> {line}\n" for line in PHONE.splitlines()),
        PHONE.encode("utf-16-le"),
        "~~~\n" + PHONE + "~~~\n",
        "# From vulkaninfo\n" + "".join(f"  {line}\n" for line in PHONE.splitlines()),
        PHONE.replace("limits", "Limits").replace("shared_bytes", "SHARED_BYTES"),
        PHONE.replace("reported", "Reported") + "API: Vulkan\ndefault_source: MINE\n",
    ],
)
def test_a_descriptor_as_people_save_it(write, saved):
    assert capdb.get_device(write("a.yaml", saved)) == capdb.get_device(write("b.yaml", PHONE))


_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        pytest.param(_BOMB, "with its aliases expanded", id="aliases"),
        ("id: &a [*a]", "nests more than 50 levels"),
        pytest.param("id: " + "[" * 500_000, "nest", id="nesting"),
        pytest.param("#" * (17 << 20), "too large", id="size"),
        (PHONE + "  Shared_Bytes: 32 KiB\n", ":7: limits.shared_bytes: repeated"),
        (PHONE[:60], "is the file cut off?"),
        ("$ cat x\nextend: sm_86\n" + PHONE, ":2: extend: unknown key"),
        pytest.param(PHONE.replace("16 KiB", "9" * 5000), "not 5,000 characters", id="digits"),
        ("? [a]\n: b", "a key must be a plain name"),
    ],
)
def test_a_file_that_is_refused(write, text, problem):
    with pytest.raises(capdb.DefinitionError) as raised:
        capdb.get_device(write("d.yaml", text))
    assert problem in str(raised.value)


@given(
    at=st.integers(0, len(PHONE)),
    removed=st.integers(0, 20),
    inserted=st.sampled_from(
        [*"[]{}:&*!|>'\"#\t\n-", "!!binary ", "<<: ", "null", "!!set ", "---"]
    ),
)
def test_an_edited_descriptor_opens_or_is_explained(tmp_path_factory, at, removed, inserted):
    path = tmp_path_factory.mktemp("edit") / "d.yaml"
    path.write_text(PHONE[:at] + inserted + PHONE[at + removed :])
    try:
        assert capdb.get_fleet(path).devices
    except capdb.DefinitionError as error:
        assert all(str(path) in problem for problem in error.problems)


def test_unrelated_yaml_is_passed_over(write, cli):
    others = [
        write("workflow.yaml", "name: CI\non: push\njobs: {}\n"),
        write(".yamllint.yaml", "extends: default\nrules: {}\n"),
        write("chart.yaml", "id: 3\napi: v2\n{{ not yaml }}\n"),
        write("latin.yaml", b"caf\xe9: 1\n"),
    ]
    assert cli("validate", "--skip-unrelated", *others) == (0, "", "")
    broken = write("d.yaml", PHONE + "\tbroken")
    status, _, errors = cli("validate", "--skip-unrelated", *others, broken)
    assert (status, errors.count("error: "), "d.yaml:7" in errors) == (1, 1, True)


@pytest.mark.parametrize("kind", SchemaKind)
def test_the_published_schema_is_current_and_takes_the_shipped_files(kind, cli):
    published = json.loads((ROOT / f"schemas/{kind}.schema.json").read_text())
    assert published == json.loads(cli("schema", kind)[1]), "run: make generated"
    jsonschema.Draft7Validator.check_schema(published)
    validator = jsonschema.Draft7Validator(published)
    paths = list(yaml_files(shipped_folder(f"{kind}s")))
    for path in paths[:: 1 + len(paths) // 100]:
        # An editor sees YAML as JSON, whose keys are text.
        validator.validate(json.loads(json.dumps(yaml.load(path.read_text(), yaml.CSafeLoader))))


@pytest.mark.parametrize(
    "edit",
    [("shared_bytes", "shared_byte"), ("16 KiB", "16 KB"), ("reported", "heard"), ("extends", "x")],
)
def test_the_schema_marks_a_slip(edit):
    validator = jsonschema.Draft7Validator(json_schema(SchemaKind.DEVICE))
    assert validator.is_valid(yaml.safe_load(PHONE))
    assert not validator.is_valid(yaml.safe_load(PHONE.replace(*edit)))
