"""The hooks, run by the real pre-commit in a real commit."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from conftest import missing
from projects import wide

HOOKS = Path(__file__).parents[2] / ".pre-commit-hooks.yaml"
MARKED = "<!-- capdb:table devices=rtx-3090 -->\n<!-- capdb:end -->\n"


@pytest.fixture
def commit(tmp_path, write):
    try:
        import pre_commit  # noqa: F401
    except ImportError:
        missing("pre-commit is not installed")
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("GIT_", "SKIP"))} | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PRE_COMMIT_HOME": str(tmp_path / ".git/pre-commit-home"),
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_CONFIG_SYSTEM": os.devnull,
    }

    def run(*command):
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, text=True, timeout=300,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        )  # fmt: skip
        return done.returncode, done.stdout

    # The shipped hooks, with this environment in place of one that would be downloaded.
    hooks = [hook | {"language": "system"} for hook in yaml.safe_load(HOOKS.read_text())]
    write(".pre-commit-config.yaml", yaml.dump({"repos": [{"repo": "local", "hooks": hooks}]}))
    write("pyproject.toml", '[tool.capdb]\ndevices = ["sm_86"]\n')
    assert run("git", "init", "-q")[0] == 0
    assert run(sys.executable, "-m", "pre_commit", "install")[0] == 0

    def commit_all():
        run("git", "add", "-A")
        identity = ("-c", "user.name=test", "-c", "user.email=test@example.com")
        status, shown = run("git", *identity, "commit", "-m", "A change")
        assert (run("git", "rev-parse", "--verify", "HEAD")[0] == 0) == (status == 0)
        return status, shown

    return commit_all


def test_the_manifest_is_valid():
    clientlib = pytest.importorskip("pre_commit.clientlib")
    hooks = clientlib.load_manifest(HOOKS)
    assert [hook["id"] for hook in hooks] == ["capdb-check", "capdb-validate", "capdb-docs"]


def test_each_hook_stops_a_commit_until_its_fault_is_dealt_with(commit, write, tmp_path):
    write("train.py", "import tvm\nopen('ran', 'w')\n")
    write("compose.yaml", "services: {}\n")
    write("logo.png", b"\x89PNG\r\n\x1a\n\0")
    write("my kernels/a.py", wide())
    write("gpus/mine.yaml", "id: mine\nextends: sm_86\nlimitz: {}\n")
    page = write("README.md", MARKED)
    status, shown = commit()
    assert (status, shown.count("Failed")) == (1, 3)
    assert "error[threads-per-block] wide_kernel has 2,048 threads in a block" in shown
    assert "--> my kernels/a.py:2" in shown
    assert "gpus/mine.yaml:3: limitz: unknown key" in shown
    assert "sm_86" in page.read_text()
    assert not any(name in shown for name in ("train.py", "compose.yaml", "logo.png"))

    write("pyproject.toml", '[tool.capdb]\ndevices = ["sm_86"]\nignore = [{ kernel = "wide" }]\n')
    write("gpus/mine.yaml", "id: mine\nextends: sm_86\n")
    status, shown = commit()
    assert (status, shown.count("Passed")) == (0, 3), shown
    assert not (tmp_path / "ran").exists()
