"""Which files --skip-unrelated takes for kernels."""

# ruff: noqa: F811 (the fixture `project` is imported)

import json
import subprocess
import sys
from pathlib import Path

import pytest
import tvm

import kernels
from capdb.project.paths import matches
from capdb.project.scripts import Tracer
from capdb.project.selection import Content, content_of
from capdb.readers.inputs import Input
from projects import CHROME, GOOD, project, wide  # noqa: F401

BODY = GOOD.partition("\n")[2]
INDENTED = "".join(f"    {line}\n" for line in GOOD.splitlines())
FACTORY = f"from tvm.script import tirx as T\ndef make(n=1):\n{INDENTED}    return main\n"
TE = "from tvm import te, topi\nA = te.placeholder((8,))\nB = topi.exp(A)\n"
NEIGHBOURS = {
    "factory.py": FACTORY + "def size():\n    return 4\n",
    "made.py": "from tvm.script import tirx as T\n" + GOOD,
    "pack/__init__.py": "from factory import make as build",
    "compat.py": "from tvm.script import relax as R",
}
RELAX = "(x: R.Tensor((4,), 'float32')):\n    return x\n"

# TVM itself says, in the test, whether each of these leaves a kernel.
SCRIPTS = {
    "printed": GOOD,
    "commented imports": "# from tvm.script import tirx as T\n\n" + GOOD,
    "alias": "from tvm.script import tirx as T, tirx as X\n@X.prim_func(s_tir=True)\n" + BODY,
    "full name": "import tvm\n@tvm.script.tirx.prim_func(s_tir=True)\n" + BODY,
    "assigned alias": "import tvm\nkernel = T.prim_func(s_tir=True)\n@kernel\n" + BODY,
    "module": f"@I.ir_module\nclass M:\n{INDENTED}",
    "relax": "from tvm.script import relax as X, relax as R\n@X.function\ndef f" + RELAX,
    "relax by a neighbour": "from compat import R\n@R.function\ndef f" + RELAX,
    "under try": f"try:\n{INDENTED}except ImportError:\n    pass",
    "factory": FACTORY + "small, large = make(1), make(2)",
    "factory, by a list": FACTORY + "all_ = [make(n) for n in (1, 2)]\nlast = all_[-1]",
    "factory, into globals": FACTORY + "for n in (1, 2):\n    globals()[f'k{n}'] = make(n)",
    "global": FACTORY + "def init():\n    global k\n    k = make()\ninit()",
    "method": FACTORY + "class G:\n    def get(self):\n        return make()\nk = G().get()",
    "neighbour's factory": "from factory import make\nk = make(4)",
    "neighbour's, dotted": "import factory as f\nk = f.make(4)",
    "neighbour's, by star": "from factory import *\nk = make(4)",
    "package's": "import pack\nk = pack.build(4)",
    "neighbour's, changed": "import made\nk = made.main.with_attr('a', 1)",
    "te": TE + "f = te.create_prim_func([A, B])",
    "te, wrapped": TE + "def g():\n    f = te.create_prim_func([A, B])\n    return f\nk = g()",
    "schedule": "import tvm, made\ns = tvm.s_tir.Schedule(made.main)",
    "from_source": f"import tvm\nk = tvm.script.from_source({GOOD!r})",
    "pass": "import tvm, made\nm = tvm.tirx.transform.RemoveNoOp()(tvm.IRModule({'f': made.main}))",
    "template": "import tvm.relax.backend.gpu_generic as g\nf = g.gpu_2d_continuous_cumsum()",
    "empty": "",
    "object": TE + "class G:\n    def f(self):\n        return te.create_prim_func([])\ng = G()",
    "table of makers": "import factory\nMAKERS = {'a': lambda: factory.make()}",
    "type alias": "import tvm\nF = list[tvm.IRModule]",
    "expression": "from tvm import tirx\nx = tirx.exp(tirx.const(1.0))",
    "comment": "".join(f"# {line}\n" for line in GOOD.splitlines()),
    "string": f'"""\n{GOOD}"""\nSOURCE = {GOOD!r}.strip()',
    "training": (
        "import tvm\nfrom tvm import relax\ndev = tvm.cpu()\ntarget = tvm.target.Target('llvm')\n"
        "major = int(tvm.__version__.split('.')[0])\nn = tvm.tirx.Var('n', 'int32')\n"
        "passes = tvm.transform.Sequential([relax.transform.LegalizeOps()])\nprint(dev)"
    ),
    "te, unfinished": TE,
    "builds in a function": TE + "def g():\n    return te.create_prim_func([A, B])",
    "builds as a program": TE + "if __name__ == '__main__':\n    f = te.create_prim_func([A, B])",
    "builds and drops": TE + "def g():\n    te.create_prim_func([A, B])\n    return 0\nrc = g()",
    "neighbour's number": "from factory import size\nn = size()",
    "another function": "import functools as tf\ntf.function = tf.cache\n@tf.function\ndef f(): 0",
    "recursion": "def a():\n    return 0 and b()\ndef b():\n    return a()\nx = a()",
}


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_is_picked_if_running_it_leaves_a_kernel(write, name):
    for neighbour, text in NEIGHBOURS.items():
        write(neighbour, text)
    path = write("script.py", SCRIPTS[name])
    expected = Content.KERNELS if Input(path).modules() else Content.UNRELATED
    assert content_of(path, Tracer()) == expected


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("old.py", "from tvm.script import tir as T\n" + GOOD, "KERNELS"),
        ("older.py", "import tvm\n@tvm.script.tir\n" + BODY, "KERNELS"),
        ("renamed.py", "from tvm.script.tirx import prim_func as k\n@k()\n" + BODY, "KERNELS"),
        ("wrapped.py", "def k(f):\n    return T.prim_func(f)\n@k\n" + BODY, "KERNELS"),
        ("broken.py", GOOD + "    def (", "KERNELS"),
        ("conflict.py", f"<<<<<<< HEAD\n{GOOD}=======\n", "KERNELS"),
        ("broken_te.py", TE + "f = te.create_prim_func([A, B]", "KERNELS"),
        ("windows.PY", GOOD.replace("\n", "\r\n").encode("utf-16"), "KERNELS"),
        ("latin.py", ("# é\n" + GOOD).encode("latin-1"), "KERNELS"),
        ("printed.txt", GOOD, "KERNELS"),
        (
            "template.py",
            (Path(__file__).parents[2] / "examples/wide_prefill.py").read_text(),
            "KERNELS",
        ),
        ("cut.json", '{"root_index": 9, "nodes": [{"ty', "KERNELS"),
        ("factory.py", FACTORY, "OUT_OF_REACH"),
        ("model.wasm", "version https://git-lfs.github.com/spec/v1\n", "LFS_POINTER"),
        ("test_factory.py", FACTORY, "UNRELATED"),
        ("python2.py", "print 'tvm'", "UNRELATED"),
        ("setup.py", "from setuptools import setup\nsetup(install_requires=['tvm'])", "UNRELATED"),
        ("README.md", f"Like this:\n```python\n{GOOD}```\n", "UNRELATED"),
        ("graph.json", '{"nodes": [], "edges": []}', "UNRELATED"),
        ("quoted.json", json.dumps({"x": '{"root_index": 1, "nodes": []}'}), "UNRELATED"),
        ("image.png", b"\x89PNG\r\n\x1a\n\0\0\xff", "UNRELATED"),
        ("plain.wasm", b"\0asm\1\0\0\0", "UNRELATED"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_other_files(write, name, content, expected):
    assert content_of(write(name, content), Tracer()).name == expected


def test_saved_json_is_told_by_content(write):
    saved = tvm.ir.save_json(kernels.parse(GOOD))
    tidied = json.dumps(json.loads(saved), indent=4, sort_keys=True)
    for name, content in [("a.json", saved), ("a.ir", tidied), ("b.json", saved.encode("utf-16"))]:
        assert content_of(write(name, content), Tracer()) == Content.KERNELS
    number = tvm.ir.save_json(tvm.tirx.IntImm("int32", 1))
    assert content_of(write("number.json", number), Tracer()) == Content.UNRELATED


def test_unrelated_files_are_not_run_and_need_neither_a_device_nor_tvm(project):
    project.write("train.py", "import tvm\nopen('ran', 'w')\ndev = tvm.cpu()")
    project.write("notes.md", "words")
    command = [sys.executable, "-X", "importtime", "-m", "capdb", "check", "--skip-unrelated"]
    done = subprocess.run([*command, "train.py", "notes.md"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
    assert all(line.startswith("import time:") for line in done.stderr.splitlines())
    imported = {line.split()[-1] for line in done.stderr.splitlines()}
    assert "capdb" in imported and imported.isdisjoint(["tvm", "tomllib", "capdb.render.sarif"])
    assert not (project.root / "ran").exists()
    status, report = project.report("--skip-unrelated", "train.py")
    assert (status, report["ok"], report["kernels"]) == (0, True, [])


def test_a_folder_is_searched_for_the_projects_own_files(project):
    project.configure('devices = ["sm_86"]\nexclude = ["3rdparty", "*_old.py"]')
    for name in ("3rdparty/tvm/a.py", "src/a_old.py", ".hidden/a.py", "env/lib/a.py"):
        project.write(name, wide("passed_over"))
    project.write("env/pyvenv.cfg", "")
    project.write("src/deep/a.py", wide())
    assert project.found("--skip-unrelated", ".", "src/deep/a.py") == [
        ("wide_kernel", "threads-per-block")
    ]
    assert project.check("src/a_old.py")[0] == 1
    status, _, err = project.check("src")
    assert (status, "--skip-unrelated" in err) == (2, True)


def test_include_names_what_the_syntax_does_not_show(project):
    project.write("hidden.py", f"k = eval('tvm.script.from_source')({wide()!r})")
    assert project.check("--skip-unrelated", "hidden.py", "-d", "sm_86") == (0, "", "")
    project.configure('include = ["hidden.py"]')
    assert project.check("--skip-unrelated", "hidden.py", "-d", "sm_86")[0] == 1


@pytest.mark.parametrize("ending", ["", "KERNELS = [make()]", "KERNELS = list(map(make, [1]))"])
def test_tvmscript_that_cannot_be_reached_is_named(project, ending):
    project.write("factory.py", FACTORY + ending)
    status, out, err = project.check("--skip-unrelated", "factory.py", "-d", CHROME)
    assert (status, out, "warning: factory.py: not checked" in err) == (0, "", True)


@pytest.mark.parametrize("content", [None, GOOD + "    def ("])
def test_a_missing_or_broken_kernel_file_is_no_pass(project, content):
    if content:
        project.write("a.py", content)
    assert project.check("--skip-unrelated", "a.py", "-d", CHROME)[0] == 2


def test_patterns_match_as_gits_do(tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    names = ["a.py", "web/a.py", "web/x/a.py", "x/web/a.py", "webs/a.py", "x/b.wgsl", "web/[a].py"]
    patterns = ["web", "web/", "/web", "web/*.py", "web/**", "**/x/*.py", "*.wgsl", "web/**/a.py"]
    for pattern in [*patterns, "?.py", "/a.py", "[xy]/web"]:
        (tmp_path / ".gitignore").write_text(pattern)
        command = ["git", "-c", "core.excludesFile=", "check-ignore", "--no-index", *names]
        ignored = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
        assert [name for name in names if matches(name, [pattern])] == ignored.split(), pattern
