"""What a release made public stays."""

import subprocess
import sys

import pytest
import yaml

import capdb
from released import python_names
from released.surface import HERE, PARTS, broken_promises, copy_of_project

RELEASES = {
    path.parent.name: yaml.safe_load(path.read_text()) for path in HERE.glob("*/surface.yaml")
}
OWN_FIX = """
from capdb.fixes.definition import Fix, NotApplicableError, Problem

def give_up(function, problem: Problem):
    raise NotApplicableError(f"{problem.used('no-buffers')} on {problem.api}")

FIXES = (Fix("give-up", "Gives up.", give_up, after=("schedule",), safe=True, whole_module=False),)
"""
OWN_RULE = """
id: no-buffers
summary: No kernel meets it.
fixes: [give-up]
checks: [{fact: buffer_count, value: 0, message: It has a buffer.}]
"""
USE_OWN_FIX = """
import sys
import capdb.fixes.rewrites
from capdb.fixes.graph import as_markdown

capdb.fixes.rewrites.__path__.append(sys.argv[1])
assert "`give-up`" in as_markdown()
result = capdb.fix("vendored/double.py", "sm_86", rule_dirs=[sys.argv[1]])
print([each.reason for each in result.declined if each.fix == "give-up"])
"""


@pytest.mark.parametrize("part", PARTS)
def test_nothing_that_was_released_is_gone(part, request, tmp_path, monkeypatch):
    if part == "runs with compilers":
        request.getfixturevalue("nvcc")
        request.getfixturevalue("chromium")
    monkeypatch.chdir(copy_of_project(tmp_path))
    current = PARTS[part]()
    assert RELEASES["0.3.0"][part]
    broken = [
        f"{version}: {each}"
        for version, surface in RELEASES.items()
        for each in broken_promises(surface.get(part, {}), current)
    ]
    assert not broken, "\n".join(broken)


@pytest.mark.parametrize(
    ("now", "broken"),
    [
        (lambda a, b=1, *, c=2: 0, []),
        (lambda a=0, b=1, c=2, d=3, *, e=4: 0, []),
        (lambda a, b=1: 0, ["no longer c=2", "no longer takes c"]),
        (lambda a, b=5, *, c=2: 0, ["no longer b=1"]),
        (lambda a, b=1, *, c=2, d: 0, ["now needs d"]),
        (lambda a, *, b=1, c=2: 0, ["no longer takes b at 1"]),
        (lambda a, c=2, b=1: 0, ["no longer takes b at 1"]),
        (lambda a, /, b=1, *, c=2: 0, ["no longer takes a"]),
    ],
)
def test_only_an_addition_to_a_signature_passes(now, broken, monkeypatch):
    monkeypatch.setattr(capdb, "check", lambda a, b=1, *, c=2: 0)
    before = python_names.describe()
    monkeypatch.setattr(capdb, "check", now)
    found = broken_promises(before, python_names.describe())
    assert list(found) == [f"capdb.check: {each}" for each in broken]


@pytest.mark.parametrize(
    ("now", "is_kept"),
    [
        ([".a int", ".b", ".c str"], True),
        ([".a int", ".b.c str"], True),
        ([".a str", ".b"], False),
        ([".a int", ".bb str"], False),
    ],
)
def test_only_an_addition_to_json_passes(now, is_kept):
    assert any(broken_promises({"run": [".a int", ".b"]}, {"run": now})) != is_kept


def test_each_type_that_users_receive_is_exported():
    exported = [getattr(capdb, name) for name in capdb.__all__]
    received = python_names.reachable_types(exported)
    assert capdb.Step in received
    assert [kind for kind in received if kind not in exported] == []


def test_importing_capdb_does_not_import_tvm():
    code = "import sys, capdb; sys.exit('tvm' in sys.modules or 'tvm_ffi' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_definition_error_lists_its_problems(write):
    with pytest.raises(capdb.DefinitionError) as raised:
        capdb.get_device(write("a.yaml", "id: a\nextends: sm_86\none: 1\ntwo: 2\n"))
    assert len(raised.value.problems) == 2


def test_a_fix_written_as_the_docs_say_is_found(write, tmp_path):
    write("own/giving_up.py", OWN_FIX)
    write("own/rule.yaml", OWN_RULE)
    command = [sys.executable, "-c", USE_OWN_FIX, tmp_path / "own"]
    done = subprocess.run(command, cwd=copy_of_project(tmp_path), capture_output=True, text=True)
    assert done.stdout == "['{2} on cuda']\n", done.stderr
