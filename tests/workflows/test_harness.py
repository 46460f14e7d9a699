"""The folder that capdb harness writes."""

import json

import numpy as np
import pytest

from capdb.workflows.harness import examples, folder
from kernels import buffers, copy, kernel, launch
from verify_inputs import saved


def _manifest(path):
    return json.loads((path / "manifest.json").read_text())


def _contents(path):
    return {str(f.relative_to(path)): f.read_bytes() for f in path.rglob("*") if f.is_file()}


@pytest.fixture
def export(cli, tmp_path):
    def write_harness(*options, **functions):
        status, _, errors = cli(
            "harness", saved(tmp_path, **functions), "-o", tmp_path / "h", *options
        )
        assert (status, errors) == (0, "")
        return _manifest(tmp_path / "h")

    return write_harness


def test_expected_values_are_numpys(export, tmp_path):
    function = kernel(
        "B[tx] = A[tx] * scale + T.exp(A[63 - tx])", f"{buffers(size=64)}, scale: T.float32"
    )
    manifest = export("--warmup=0", "--runs=7", main=function)
    assert [manifest[key] for key in ("schema_version", "warmup", "runs")] == [1, 0, 7]
    (example,) = manifest["examples"]
    (a, b), (only,) = example["buffers"], example["launches"]
    given, wanted = (
        np.fromfile(tmp_path / "h" / name, "<f4") for name in (a["input"], b["expected"]["file"])
    )
    scale = np.array(only["scalars"], np.uint32).view(np.float32)
    np.testing.assert_allclose(wanted, given * scale + np.exp(given[::-1]), rtol=1e-6)
    assert a["expected"] is None


@pytest.mark.parametrize("operator", ["//", "%", "<<"])
def test_no_input_divides_by_zero_or_shifts_too_far(export, tmp_path, operator):
    manifest = export(main=kernel(f"B[tx] = B[tx] {operator} A[tx]", buffers("int32")))
    given = np.fromfile(tmp_path / "h" / manifest["examples"][0]["buffers"][0]["input"], "<i4")
    assert (given.min(), given.max()) == (1, 31)


def test_bounds_cap_the_inputs(export):
    params = 'a: T.handle, B: T.Buffer((1,), "float32")'
    before = 'rows = T.int32()\nA = T.match_buffer(a, (rows,), "float32")'
    manifest = export(
        "--bound=rows=5", main=kernel("A[bx] = B[0]", params, before=before, bx="rows")
    )
    (example,) = manifest["examples"]
    assert (example["buffers"][0]["shape"], example["launches"][0]["grid"]) == ([5], [5, 1])


def test_each_kernel_without_inputs_says_why(export):
    manifest = export(
        "-d", "chrome-no-f16",
        huge=kernel("B[tx] = A[tx]", buffers(size=2**30)),
        stray=kernel("B[tx + 4090] = A[tx]"),
        deep=launch(bz=2, tx=1),
        foreign=kernel('B[tx] = T.call_pure_extern("float32", "saturate", A[tx])'),
    )  # fmt: skip
    kernels = {each["function"]: each for each in manifest["kernels"]}
    assert kernels["huge"]["note"] == "no inputs: they would pass 16 MiB"
    assert kernels["huge"]["findings"][0].startswith("error[buffer-size]")
    assert kernels["stray"]["note"] == "no inputs: it goes outside B"
    assert (kernels["deep"]["shader"], kernels["deep"]["note"][:14]) == (None, "TVM refuses it")
    assert kernels["foreign"]["note"].startswith("not compared")
    assert [each["function"] for each in manifest["examples"]] == ["foreign"]


def test_a_slow_reference_is_given_up(export, monkeypatch):
    monkeypatch.setattr(examples, "_MOST_SECONDS", 0.2)
    manifest = export(main=kernel("for i in range(100000000):\n    B[tx] = B[tx] + A[tx]"))
    assert manifest["kernels"][0]["note"].startswith("not compared: its serial execution takes")


def test_shader_source_is_only_compiled(cli, export, tmp_path):
    shader = tmp_path / "h" / export(main=copy("float32"))["kernels"][0]["shader"]
    assert cli("harness", shader, "-o", tmp_path / "again")[0] == 0
    manifest = _manifest(tmp_path / "again")
    assert ([each["name"] for each in manifest["kernels"]], manifest["examples"]) == (
        ["main_kernel"],
        [],
    )


def test_writing_again_replaces_only_what_capdb_wrote(export, write, tmp_path):
    old = export(first=copy("float32"))["kernels"][0]["shader"]
    own = [write(name, "mine") for name in ("h/capdb-results.json", "h/shaders/notes.txt")]
    new = export(second=copy("int32"))["kernels"][0]["shader"]
    assert [(tmp_path / "h" / name).exists() for name in (old, new)] == [False, True]
    assert [path.read_text() for path in own] == ["mine", "mine"]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("index.html", "mine", "not a harness"),
        ("manifest.json", '{"name": "a web app"}', "not a harness"),
        ("manifest.json", "{", "not valid JSON"),
        ("manifest.json", '{"format": "capdb-harness", "schema_version": 2}', "upgrade capdb"),
        (
            "manifest.json",
            '{"format": "capdb-harness", "schema_version": 1, "capdb_version": "1", "warmup": 0,'
            '"runs": 1, "kernels": [{"name": "k", "function": "f", "entry_point": "k",'
            '"shader": "shaders/../../other"}]}',
            "kernels.0.shader",
        ),
    ],
)
def test_another_folder_is_left_alone(cli, write, name, content, words):
    other = write(f"other/{name}", content).parent
    for arguments in (("-o", other), ("--smoke-test", other)):
        status, _, errors = cli("harness", *arguments)
        assert status == 2
        assert words in errors
    assert _contents(other) == {name: content.encode()}


@pytest.mark.parametrize("before", ["nothing", "an empty folder", "a harness"])
def test_a_full_disk_leaves_what_was_there(cli, export, tmp_path, monkeypatch, before):
    if before == "a harness":
        export(first=copy("float32"))
    elif before == "an empty folder":
        (tmp_path / "h").mkdir()
    path = saved(tmp_path, second=copy("int32"))
    listing, contents, write = (
        set(tmp_path.rglob("*")),
        _contents(tmp_path),
        folder.write_atomically,
    )

    def fail_at_last(target, content):
        if target.name == "manifest.json":
            raise OSError(28, "No space left on device")
        write(target, content)

    monkeypatch.setattr(folder, "write_atomically", fail_at_last)
    status, _, errors = cli("harness", path, "-o", tmp_path / "h")
    assert (status, set(tmp_path.rglob("*")), _contents(tmp_path)) == (2, listing, contents)
    assert "No space left" in errors


def test_a_missing_file_is_named_before_chromium_starts(cli, export, tmp_path):
    shader = tmp_path / "h" / export(main=copy("float32"))["kernels"][0]["shader"]
    shader.unlink()
    status, _, errors = cli("harness", "--smoke-test", tmp_path / "h")
    assert status == 2
    assert f"{shader}: no such file" in errors


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "name a folder"),
        ("-o h -d sm_86", "sm_86 is for cuda"),
        ("-o h -d safari -d chrome-f16", "one device"),
        ("-o h --runs 0", "--runs"),
        ("-o h --timeout 5", "goes with --smoke-test"),
        ("absent.py -o h", "absent.py: no such file"),
        ("--smoke-test h", "no such folder"),
        ("--smoke-test h --runs 2", "as it is"),
        ("--smoke-test . -o manifest.json", "part of the harness"),
    ],
)
def test_bad_usage(cli, tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    status, _, errors = cli("harness", *arguments.split())
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert words in errors
