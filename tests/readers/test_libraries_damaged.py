"""Files that are cut off, foreign or too large get a clear line, and never a pass."""

import gzip
import os
import random
import tarfile
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import built_files
import capdb
import kernels
from built_files import blob, blob_of, leb, sized, tar, u64, wasm, wasm_of_segments
from capdb.languages.binary import MOST_FILE_BYTES, MOST_UNPACKED_BYTES
from capdb.readers.built import holds_kernels, is_built, read_library

SUFFIXES = {"webgpu": "wgsl", "opencl": "cl", "metal": "metal", "cuda": "cu"}


@cache
def built(api):
    return built_files.build(kernels.shared(100), api)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("libraries")
    for name in ("model.so", "model.tar"):
        built("webgpu").export_library(str(folder / name))
    (folder / "plain.tar").write_bytes(gzip.decompress((folder / "model.tar").read_bytes()))
    model = built_files.model(kernels.shared(100), [("weight", ["n", 8], "float16")])
    (folder / "model.wasm").write_bytes(wasm(blob(model)))
    for api, suffix in SUFFIXES.items():
        (folder / f"model.{suffix}").write_text(built(api).imports[0].inspect_source())
        (folder / f"{api}.wasm").write_bytes(wasm(blob(built(api))))
    return folder


@pytest.mark.parametrize("name", ["model.so", "model.tar", "plain.tar", "model.wasm"])
def test_every_cut_is_refused(files, name, write):
    content = (files / name).read_bytes()
    # A tar archive ends in padding, which nothing needs.
    end = len(content.rstrip(b"\0")) if name == "plain.tar" else len(content)
    for size in {0, 3, 8, *range(512, end, 512), *range(17, end, end // 23), end - 1}:
        with pytest.raises(capdb.InputError, match=r"cut off or damaged|not a library|no GPU"):
            read_library(write(name, content[:size]))
    assert holds_kernels(write(name, content[: end * 3 // 4]))


def test_a_cut_library_exits_with_2(files, cli, write):
    path = write("model.wasm", (files / "model.wasm").read_bytes()[:-10])
    status, output, error = cli("check", path, "-d", "webgpu-default")
    assert (status, output) == (2, "")
    assert error.startswith(f"error: {path}: cut off or damaged: a WebAssembly section ends at")
    assert error.count("\n") == 1


def test_a_cut_blob_in_a_whole_container(write):
    content = blob(built("webgpu"))
    for size in range(90, len(content) - 1, 41):
        with pytest.raises(capdb.InputError, match="cut off or damaged"):
            read_library(write("model.wasm", wasm(content[:size])))


@pytest.mark.parametrize("suffix", SUFFIXES.values())
def test_cut_source(files, suffix, write):
    text = (files / f"model.{suffix}").read_text().rstrip()
    for size in range(len(text) - 1, 0, -len(text) // 40):
        with pytest.raises(capdb.InputError):
            read_library(write(f"cut.{suffix}", text[:size]))


FOREIGN = {
    "empty.so": (b"", "it is empty"),
    "noise.wasm": (random.Random(0).randbytes(4000), "not a library"),
    "page.wasm": (b"<!DOCTYPE html><title>404</title>", "not a library"),
    "other.wasm": (wasm(b"hello"), "no GPU kernels"),
    "photos.tar": (tar({"a.txt": b"hello"}), "no GPU kernels"),
    "text.tar.gz": (gzip.compress(b"hello" * 200), "holds no tar archive"),
    "lfs.wasm": (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    "amd.wasm": (wasm(blob_of("rocm", sized("hsaco"))), "built for rocm"),
    "prose.wgsl": (b"Dear reader; hello.", "prose.wgsl:1: not WGSL"),
    "paint.wgsl": (b"@fragment fn main() { }", "no webgpu kernel"),
    "host.cu": (b"int main() { return 0; }", "no cuda kernel"),
}


@pytest.mark.parametrize("name", FOREIGN)
def test_foreign_files(name, write, cli):
    content, cause = FOREIGN[name]
    path = write(name, content)
    status, _, error = cli("check", path, "-d", "webgpu-default")
    assert (status, error.count("\n")) == (2, 1)
    assert cause in error
    assert str(path) in error
    assert not holds_kernels(path)


def test_a_foreign_native_library(write):
    import _json

    path = write(
        "json.so.1", Path(_json.__file__ if hasattr(_json, "__file__") else "/bin/sh").read_bytes()
    )
    assert is_built(path)
    assert not holds_kernels(path)
    with pytest.raises(capdb.InputError, match="no GPU kernels"):
        read_library(path)


def test_text_is_not_taken_for_a_binary(write, tmp_path):
    assert not is_built(write("a.py", "MZ = 1\n"))
    assert not is_built(tmp_path / "missing.py")
    os.mkfifo(tmp_path / "pipe.so")
    with pytest.raises(capdb.InputError, match="not a regular file"):
        read_library(tmp_path / "pipe.so")


def bomb():
    """Its header alone says that it is too large."""
    info = tarfile.TarInfo("devc.o")
    info.size = MOST_UNPACKED_BYTES
    return gzip.compress(info.tobuf() + b"\x7fELF" + bytes(10**5))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("bomb.tar", bomb(), "unpacks to more than 512 MiB"),
        ("far.wasm", wasm_of_segments([(0, b"a"), (2**31 - 1, b"b")]), "spread over more than"),
        ("many.wasm", b"\0asm\1\0\0\0\x0b\5" + leb(2**31), "claims 2,147,483,648 data segments"),
        ("count.wasm", wasm(blob_of("webgpu", u64(2**60) + b"x")), "a list in TVM's data claims"),
    ],
    ids=lambda each: each if str(each).endswith((".tar", ".wasm")) else "",
)
def test_limits(name, content, cause, write):
    with pytest.raises(capdb.InputError, match=cause):
        read_library(write(name, content))


def test_a_huge_file_is_not_read(write):
    os.truncate(path := write("huge.so", b"\x7fELF"), MOST_FILE_BYTES + 1)
    with pytest.raises(capdb.InputError, match="more than 1,024 MiB"):
        read_library(path)


@settings(max_examples=150)
@given(st.data())
def test_any_edit_gives_a_report_or_an_input_error(files, data):
    original = data.draw(st.sampled_from(sorted(files.glob("[!.]*"))))
    content = bytearray(original.read_bytes())
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(content) - 1))
        new = data.draw(st.binary(max_size=3) | st.sampled_from([b"{", b"}", b"(", b";", b"\xff"]))
        content[at : at + (len(new) if original.suffix == ".wasm" else 2)] = new
    (path := files / f".edited{original.suffix}").write_bytes(content)
    try:
        library = read_library(path)
    except capdb.InputError as error:
        assert str(error).startswith(str(path))
        assert "\n" not in str(error)
    else:
        assert library.kernels
