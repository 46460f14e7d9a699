"""`capdb import` and `import_dump`: picking, naming, parents, and the descriptor at work."""

import io
import json
import sys

import pytest

import capdb
from capdb.database.importers.importing import import_dump
from dumps import FOLDER, all_dumps, amd_clinfo, capture, device_query, gpuinfo_report, parsed
from kernels import kernel_source

POCL = FOLDER / "pocl-clinfo.txt"
ADAPTER = parsed("chromium-adapter.json")


def test_all_dumps_validate_together(cli, write, tmp_path):
    for number, dump in enumerate(all_dumps().values()):
        output = tmp_path / "devices" / f"{number}.yaml"
        output.parent.mkdir(exist_ok=True)
        assert cli("import", write("dump", dump), "--id", f"gpu{number}", "-o", output)[0] == 0
    assert cli("validate", tmp_path / "devices")[0] == 0


def test_the_descriptor_checks_kernels_at_once(cli, write, tmp_path):
    output = tmp_path / "mine.yaml"
    status, printed, _ = cli("import", write("dump.txt", amd_clinfo()), "-o", output)
    assert (status, "wrote 2 devices" in printed) == (0, True)
    wide = write("wide.py", kernel_source("B[tx] = A[tx]", tx=2048))
    status, printed, _ = cli("check", wide, "-d", output, "--format", "json")
    failing = {each["device"] for each in json.loads(printed)["findings"]}
    assert (status, failing) == (1, {"nvidia-h200-opencl-imported"})


def test_standard_input_and_output(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(POCL.read_bytes())))
    assert cli("import", "-") == (0, import_dump(POCL).text.replace(f", {POCL.name}", ""), "")


def test_the_dump_is_never_overwritten(cli, write, tmp_path, monkeypatch):
    dump = write("dump.txt", POCL.read_bytes())
    (tmp_path / "soft.yaml").symlink_to(dump)
    (tmp_path / "hard.yaml").hardlink_to(dump)
    with dump.open() as redirected:
        monkeypatch.setattr(sys, "stdin", redirected)
        for source, output in ((dump, dump), (dump, "soft.yaml"), (dump, "hard.yaml"), ("-", dump)):
            status, _, errors = cli("import", source, "-o", tmp_path / output)
            assert (status, "would overwrite the dump" in errors) == (2, True)
    assert dump.read_bytes() == POCL.read_bytes()


def test_a_refused_dump_leaves_the_output_alone(cli, write):
    output, dump = write("mine.yaml", "kept"), write("cut.txt", POCL.read_bytes()[:3000])
    status, _, errors = cli("import", dump, "-o", output)
    assert (status, output.read_text()) == (2, "kept")
    assert errors.startswith(f"error: {dump}:") and "cut off" in errors


def test_equal_devices_get_ids_of_their_own(write):
    dump = write("dump", device_query("9.0", "9.0", "9.0"))
    ids = [each.id for each in import_dump(dump).devices]
    assert ids == [f"nvidia-h200-cuda-imported{suffix}" for suffix in ("", "-2", "-3")]
    assert import_dump(dump, device=2).devices[0].id == ids[2]
    assert import_dump(dump, device="h200").devices[0].id == ids[0]
    assert [each.id for each in import_dump(dump, id="lab").devices] == ["lab", "lab-2", "lab-3"]


def test_no_shipped_name_has_the_suffix_of_imported_ones():
    names = [name for each in capdb.list_devices() for name in (each.id, *each.aliases)]
    assert names and not [name for name in names if "imported" in name.lower()]


@pytest.mark.parametrize(
    ("wanted", "threads"), [(0, 1024), ("1", 4096), ("Nvidia h200", 1024), ("pthread", 4096)]
)
def test_a_device_is_picked_by_index_or_name(write, wanted, threads):
    (device,) = import_dump(write("dump", amd_clinfo()), device=wanted).devices
    assert device.limit("threads_per_block").value == threads


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-d", "2"], "'2' is not a device of the dump, which has 0: NVIDIA H200; 1: pthread"),
        (["-d", "a"], "fits several devices"),
        (["--id", "Adreno_740"], "already names something that capdb ships"),
        (["--id", "a: b"], "may hold only"),
        (["--parent", "sm_86"], "is a device for cuda, and the dump is of opencl"),
        (["--parent", "adreno-740-opnecl"], "did you mean 'adreno-740-opencl'"),
    ],
)
def test_bad_options_are_refused(cli, write, options, cause):
    status, printed, errors = cli("import", write("dump", amd_clinfo()), *options)
    assert (status, printed) == (2, "")
    assert cause in errors


def test_a_named_parent_fills_in_under_its_own_source(write):
    parent = (
        "id: lab\nextends: opencl-base\nsources: {notes: {title: Lab notes, basis: measured}}\n"
        "limits: {shared_bytes: 1 MiB, private_bytes: 4 KiB}\n"
    )
    folder = write("devices/lab.yaml", parent).parent
    (device,) = import_dump(POCL, parent="lab", device_dirs=[folder]).devices
    assert device.limit("shared_bytes").value == 524288
    assert device.limit("private_bytes").source.title == "Lab notes"


@pytest.mark.parametrize("capability", ["3.5", "13.0"])
def test_an_architecture_that_is_not_shipped_imports(write, capability):
    result = import_dump(write("dump", device_query(capability)))
    (device,) = result.devices
    assert device.target_extras["arch"] == f"sm_{capability.replace('.', '')}"
    assert device.limit("shared_opt_in_bytes") is device.feature("wgmma") is None
    assert f"does not know {device.target_extras['arch']}" in result.warnings[0]


def test_nothing_is_inherited_that_the_dump_contradicts(write):
    dump = write("dump", device_query("13.0", multiprocessor=102400))
    (device,) = import_dump(dump, parent="sm_90").devices
    assert (device.target_extras["arch"], device.limit("shared_opt_in_bytes")) == ("sm_130", None)
    report = {key: gpuinfo_report()[key] for key in ("properties", "features")}
    report["features"]["shaderInt64"] = False
    (device,) = import_dump(write("dump", json.dumps(report)), parent="adreno-750-vulkan").devices
    assert "atomics-int64" not in device.features


def test_tvmjs_gets_no_more_than_it_asks_for(write):
    limits = {"maxComputeWorkgroupStorageSize": 49152, "maxComputeWorkgroupSizeX": 1024}
    dump = write("dump", json.dumps(ADAPTER | {"limits": ADAPTER["limits"] | limits}))
    (device,) = import_dump(dump).devices
    assert (device.limits["shared_bytes"].value, device.limit("shared_bytes").value) == (
        49152,
        32768,
    )
    assert device.limit("block_x").value == 256


def test_a_partial_adapter_is_neither_blamed_nor_trusted_for_what_it_omits(write):
    result = import_dump(write("dump", '{"maxComputeWorkgroupStorageSize": 32768}'))
    (device,) = result.devices
    assert capdb.check(write("good.py", kernel_source("B[tx] = A[tx]")), device).ok
    assert ("storage_buffers" in device.limits, device.limit("storage_buffers").value) == (
        False,
        10,
    )
    assert device.limit("threads_per_block").source.title.startswith("WebGPU specification")
    assert "threads_per_block" in result.warnings[-1]
    (small,) = import_dump(write("dump", '{"maxComputeWorkgroupSizeX": 128}')).devices
    assert "threads_per_block" not in small.limits


def test_a_limit_below_the_guarantee_is_kept_with_a_warning(cli, write, tmp_path):
    dump = write("dump", json.dumps(ADAPTER["limits"] | {"maxComputeWorkgroupStorageSize": 16352}))
    status, _, errors = cli("import", dump, "-o", tmp_path / "old.yaml")
    assert (status, "16,352 B, less than webgpu guarantees" in errors) == (0, True)
    assert cli("validate", tmp_path / "old.yaml")[0] == 0


def test_names_stay_text_and_nothing_private_is_kept(write):
    name = "GPU: #1 [x] {y} 'é' &a *b"
    dump = capture("h200-vulkaninfo.txt").replace("= NVIDIA H200", f"= {name}")
    driver = "580 /home/me/mesa C:\\Users\\me\\icd GPU-dd417e4b-11b1-aba9-a2ca-361d7c9b41d1"
    result = import_dump(write("private/dump.txt", dump.replace("= 580.178.04", f"= {driver}")))
    assert result.devices[0].name == f"{name}, Vulkan"
    assert result.devices[0].sources["dump"].title == "vulkaninfo, driver NVIDIA 580, dump.txt"
