"""`capdb docs`: the Markdown pages, and what it may and may not touch."""

import json
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt

import capdb
from capdb.engine.rule_files import list_rules
from capdb.render.markdown.syntax import paragraph
from capdb.render.reference import file_stem
from capdb.render.reference_columns import format_value
from pages import AWKWARD, AWKWARD_LINE, markdown_rows

DEVICE = {
    "id": "my-gpu",
    "api": "metal",
    "name": AWKWARD,
    "sources": {"mine": {"title": "a test", "basis": "reported"}},
    "limits": {"threads_per_block": 768, "shared_bytes": {"value": 24576, "basis": "inferred"}},
    "features": {"float16": True, "int64": True},
    "codegen": {"features": {"int64": False}},
}
RULE = {
    "id": "my-rule",
    "summary": AWKWARD,
    "checks": [{"fact": "threads", "value": 1, "message": "too many"}],
    "docs": {"why": AWKWARD, "error_text": "```\n# out", "failing": {"device": "`", "code": "x"}},
}


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def reference(tmp_path):
    return tmp_path / "docs/reference"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_every_device_and_rule_is_written_without_tvm_and_the_same_in_any_process(cli, reference):
    script = (
        "import sys; from capdb.cli.main import app; app(['docs'], standalone_mode=False);"
        "assert 'tvm' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
    assert cli("docs", "--check")[0] == 0
    assert {path.suffix for path in contents(reference)} == {".md"}
    tables = {
        api: markdown_rows((reference / f"{api}.md").read_text("utf-8"))
        for api in ("cuda", "metal", "opencl", "rocm", "vulkan", "webgpu")
    }
    assert all(device.id in tables[device.api] for device in capdb.list_devices())
    assert all((reference / f"rules/{rule.id}.md").exists() for rule in list_rules())
    assert list(tables["cuda"]).index("sm_90") < list(tables["cuda"]).index("sm_100")
    assert tables["webgpu"]["webgpu-default"]["Shared memory"] == "16 KiB"
    assert "CC BY 4.0" in (reference / "vulkan.md").read_text("utf-8")


def test_a_users_device_and_rule_stay_text(cli, write, reference):
    write("devices/gpu.yaml", json.dumps(DEVICE))
    write("rules/rule.yaml", json.dumps(RULE))
    assert cli("docs", "--device-dir", "devices", "--rule-dir", "rules")[0] == 0
    row = markdown_rows((reference / "metal.md").read_text("utf-8"))["my-gpu"]
    assert row["Name"] == AWKWARD_LINE
    assert [row[name] for name in ("Threads per block", "Shared memory", "bfloat16", "int64")] == [
        "768",
        "<em_open>24 KiB<em_close>†",
        "?",
        "no (device: yes)",
    ]
    tokens = MarkdownIt().parse((reference / "rules/my-rule.md").read_text("utf-8"))
    assert [token.content for token in tokens if token.type == "fence"] == ["```\n# out\n", "x\n"]
    lines = [[part.content for part in token.children or ()] for token in tokens]
    assert lines.count([AWKWARD_LINE]) == 2


@pytest.mark.parametrize("line", ["- a", "+ a", "1. a", "2) a", "---", "> a", "# a", "[a]: b"])
def test_a_paragraph_cannot_become_another_block(line):
    tokens = MarkdownIt().parse(paragraph(line))
    assert (tokens[0].type, [part.content for part in tokens[1].children]) == (
        "paragraph_open",
        [line],
    )


def test_check_lists_stale_missing_and_orphaned_pages_and_writes_nothing(cli, write, reference):
    write("rules/rule.yaml", json.dumps(RULE))
    cli("docs", "--rule-dir", "rules")
    (reference / "cuda.md").unlink()
    metal = reference / "metal.md"
    metal.write_bytes(metal.read_bytes().replace(b"32 KiB", b"64 KiB"))
    vulkan = reference / "vulkan.md"
    vulkan.write_bytes(vulkan.read_bytes().replace(b"\n", b"\r\n"))
    own = [
        write("docs/reference/rules/notes.md", "mine"),
        write("docs/reference/rules/copy.md", (reference / "rules/my-rule.md").read_bytes()),
    ]
    before = contents(reference)
    status, out, _ = cli("docs", "--check")
    assert (status, contents(reference)) == (1, before)
    assert sorted(out.splitlines()[:-1]) == [
        "docs/reference/cuda.md: missing",
        "docs/reference/index.md: stale",
        "docs/reference/metal.md: stale",
        "docs/reference/rules/my-rule.md: orphaned",
    ]
    assert "removed docs/reference/rules/my-rule.md" in cli("docs")[1]
    assert cli("docs", "--check")[0] == 0
    assert [path.read_bytes() for path in own] == [before[path] for path in own]


def test_a_users_own_file_is_never_replaced(cli, write, reference):
    own = write("docs/reference/index.md", "# Mine\n")
    status, _, err = cli("docs")
    assert (status, contents(reference)) == (2, {own: b"# Mine\n"})
    assert "index.md: capdb did not write this file" in err
    assert cli("docs", "--check")[0] == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "a-file", "--format", "markdown"], "a-file: not a folder"),
        (["-o", "a-file/below", "--format", "markdown"], "a-file/below: cannot change it"),
        (["gone.md"], "gone.md: no such file"),
        (["a-file", "--format", "site"], "-o"),
        (["--device-dir", "gone"], "gone: no such folder"),
    ],
)
def test_bad_usage_names_its_cause(cli, write, arguments, cause):
    write("a-file", "")
    status, _, err = cli("docs", *arguments)
    assert status == 2
    assert cause in err


def test_file_names_are_safe_and_distinct_even_where_case_is_ignored():
    ids = [
        "a.b",
        "a b",
        "a-b",
        "A-b",
        "a+b",
        "ab.",
        "con",
        "nul.1",
        "aé",
        "aè",
        "x" * 300,
        "x" * 301,
    ]
    stems = [file_stem(id) for id in ids]
    assert len({stem.lower() for stem in stems}) == len(ids)
    assert all(stem.replace("-", "").isalnum() and stem.isascii() for stem in stems)
    assert max(map(len, stems)) < 100
    assert "con" not in stems


@pytest.mark.parametrize(
    ("value", "text"),
    [(0, "0 B"), (32764, "32,764 B"), (101376, "99 KiB"), (2**32 - 1, "4 GiB \u2212 1 B")],
)
def test_sizes_are_never_rounded(value, text):
    assert format_value(value, "shared_bytes") == text
