"""The HTML report, as Chromium shows it."""

from dataclasses import replace

import pytest

import capdb
from capdb.engine.judging import judge
from capdb.engine.report import Report
from capdb.engine.rule_files import list_rules
from capdb.facts import Buffer, FunctionFacts, Hazard, KernelFacts, Location
from capdb.facts.formulas import product, unstated, variable
from capdb.facts.vocabulary import Api
from capdb.render.html_report import report_to_html
from pages import AWKWARD, AWKWARD_LINE, offline_page, scrolls_sideways_on_a_phone


@pytest.fixture(scope="module")
def browser_page():
    with offline_page() as opened:
        yield opened


@pytest.fixture
def show(browser_page, tmp_path):
    page, faults = browser_page
    faults.clear()

    def open_report(report, file_errors=()):
        path = tmp_path / "report.html"
        path.write_text(report_to_html(report, file_errors), encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield open_report
    assert faults == []


def function(name, threads=64, shared=0, buffers=2, **more):
    kernel = KernelFacts(
        name,
        name,
        Api.WEBGPU,
        block_extents=(threads, 1, 1),
        static_shared=shared,
        buffers=tuple(Buffer(f"B{index}", "float32", (4,), 16) for index in range(buffers)),
    )
    return FunctionFacts(name, (replace(kernel, **more),))


def judged(functions, *devices, bounds=None):
    devices = [capdb.get_device(device) for device in devices]
    return judge({device.id: functions for device in devices}, devices, list_rules(), bounds or {})


def cells(page, kernel):
    return page.locator("#matrix tbody tr", has=page.get_by_text(kernel, exact=True)).locator("td")


def bars(cell):
    """The figures beside each bar, and how full it is drawn."""
    return cell.locator(".use").evaluate_all(
        """uses => uses.map(use => [
            use.lastChild.textContent,
            getComputedStyle(use.querySelector(".bar")).getPropertyValue("--share"),
        ])"""
    )


def test_a_kernel_that_passes_has_bars_against_webgpus_default_limits(show):
    page = show(judged([function("small", 64, 8192, 2)], "webgpu-default"))
    assert "Passes" in page.inner_text("h1")
    assert bars(cells(page, "small")) == [
        ["64 / 256", "25.0%"],
        ["8,192 / 16,384 B", "50.0%"],
        ["2 / 8", "25.0%"],
    ]
    assert not scrolls_sideways_on_a_phone(page)


def test_a_failing_cell_leads_to_its_finding(show):
    kernels = [function("a_small"), function("wide", shared=20_000)]
    page = show(judged(kernels, "webgpu-default", "chrome-webgpu-no-f16"))
    assert "Fails on 1 of 2 devices" in page.inner_text("h1")
    assert page.locator("#matrix tbody th").all_inner_texts() == ["wide", "a_small"]
    failing, passing = cells(page, "wide").all()
    assert (failing.get_attribute("class"), passing.get_attribute("class")) == ("error", "ok")
    assert "20,000 / 16,384 B" in failing.locator(".over").inner_text()
    failing.locator("a").click()
    assert "wide uses 20,000 B of shared memory" in page.inner_text(":target")


def test_cuda_holds_dynamic_shared_memory_against_the_opt_in_limit(show):
    kernel = function("tiles", api=Api.CUDA, shared=1024, dynamic_shared=65_536)
    page = show(judged([kernel], "sm_86"))
    assert bars(cells(page, "tiles"))[1][0] == "66,560 / 101,376 B"
    assert page.locator("#matrix .over").count() == 0


def test_a_size_with_no_bound_is_no_pass_for_any_kernel_that_has_it(show):
    kernels = [function(name, shared=product(4, variable("n"))) for name in ("first", "second")]
    page = show(judged(kernels, "webgpu-default"))
    assert "unknown" in page.inner_text("h1")
    assert page.locator("#matrix td.unknown").count() == 2
    assert bars(cells(page, "second"))[1] == ["varies / 16,384 B", ""]
    page = show(judged(kernels, "webgpu-default", bounds={"n": 8192}))
    assert bars(cells(page, "second"))[1] == ["32,768 / 16,384 B", "100.0%"]


def test_a_size_that_built_code_does_not_tell_is_unknown(show):
    page = show(judged([function("built", threads=unstated())], "webgpu-default"))
    assert bars(page.locator("#matrix td.unknown"))[0] == ["unknown / 256", ""]


def test_a_limit_that_the_descriptor_lacks_is_shown_as_unchecked(show, write):
    page = show(judged([function("small")], write("bare.yaml", "id: bare\napi: webgpu\n")))
    assert bars(cells(page, "small"))[0] == ["64 / unknown", ""]
    assert "threads-per-block" in page.inner_text("#outcome")
    assert "shared-memory" in page.inner_text("#devices")


def test_a_function_that_was_not_analysed_is_unknown_for_each_of_its_kernels(show):
    devices = [capdb.get_device(name) for name in ("webgpu-default", "sm_86")]
    measured = {
        "webgpu-default": [FunctionFacts("f", hazards=(Hazard("not_analyzed", "no lowering"),))],
        "sm_86": [replace(function("f_kernel", function="f"), name="f")],
    }
    page = show(judge(measured, devices, list_rules(), {}))
    assert "Not fully checked" in page.inner_text("h1")
    assert page.inner_text("#not-analyzed a") == "f"
    assert [cell.get_attribute("class") for cell in cells(page, "f_kernel").all()] == [
        "unknown",
        "ok",
    ]


@pytest.mark.parametrize("anything_read", [True, False])
def test_a_file_that_could_not_be_read_is_no_pass(show, anything_read):
    report = judged([function("small")], "webgpu-default") if anything_read else Report()
    page = show(report, ["gone\udcff.py: no such file"])
    assert "Not fully checked" in page.inner_text("h1")
    assert "gone\\udcff.py: no such file" in page.inner_text("#file-errors")
    assert "passes" not in page.inner_text("body").lower()


def test_kernels_of_one_name_in_two_files_show_the_worse(show):
    reports = [
        judged([function("main", threads, location=Location(file, 3))], "webgpu-default")
        for file, threads in (("a.py", 512), ("b.py", 64))
    ]
    page = show(reports[0] + reports[1])
    assert bars(page.locator("#matrix td.error"))[0] == ["512 / 256", "100.0%"]


def test_names_and_messages_stay_text(show):
    device = replace(capdb.get_device("webgpu-default"), name=AWKWARD)
    report = judged([function(AWKWARD, 512, location=Location(AWKWARD))], device)
    page = show(replace(report, fleets={AWKWARD: (device.id,)}), [AWKWARD])
    assert page.locator("img").count() == 0
    for place in ("#matrix", "#devices", ".finding", "#file-errors", ".fleet h2"):
        assert AWKWARD_LINE in " ".join(page.locator(place).first.text_content().split())


def test_a_large_fleet_is_summed_up_and_can_be_narrowed(show):
    base = capdb.get_device("webgpu-default")
    shared = base.limits["shared_bytes"]
    devices = [
        replace(
            base,
            id=f"gpu-{index}",
            limits={**base.limits, "shared_bytes": replace(shared, value=(index % 10 + 1) * 1000)},
        )
        for index in range(50)
    ]
    kernels = [function(f"kernel_{index}", shared=index * 250) for index in range(12)]
    report = judged(kernels, *devices)
    page = show(replace(report, fleets={"phones": tuple(report.devices)}))
    # The largest kernel has 2,750 B, so the devices with 1,000 and 2,000 B fail.
    assert "phones: runs on 40 of 50" in page.inner_text(".fleet")
    assert "10 more devices" in page.inner_text(".fleet")
    assert page.locator("#matrix thead th").count() == 1 + 10
    assert page.locator("#devices tbody tr").count() == 50
    assert not scrolls_sideways_on_a_phone(page)
    page.fill("[name=device]", "GPU 41")
    page.check("[name=problems]")
    assert page.locator("#matrix td:visible").count() == len([2250, 2500, 2750])
    assert "gpu-41" in page.inner_text("#matrix thead")
    cell = cells(page, "kernel_9").locator("visible=true")
    cell.hover()
    assert "2,250 / 2,000 B" in cell.get_attribute("title")
