"""The static site, opened from a folder in Chromium, with no network."""

import json
import re

import pytest

import capdb
from capdb.cli.main import app
from pages import AWKWARD, AWKWARD_LINE, offline_page, scrolls_sideways_on_a_phone

SOURCES = {
    "reports": {
        "title": "Acme reports",
        "url": "https://example.com/r",
        "basis": "reported",
        "reports": [17, 4242],
    },
    "script": {"title": AWKWARD, "url": "javascript:oops()", "basis": "measured"},
}
ACME = {"vendor": "Acme", "api": "vulkan", "sources": SOURCES, "default_source": "reports"}
DEVICES = [
    {
        "id": "acme-big",
        "name": "Thunder 9000",
        "aliases": ["zeta_core-7"],
        "limits": {
            "threads_per_block": 1024,
            "shared_bytes": {"value": 2**20, "spread": {2**20: 9, 2**21: 1}, "note": "old drivers"},
        },
        "features": {"float16": True, "int64": True},
        "runtime": {"name": "acmert", "requests": {"threads_per_block": [512]}},
    },
    {
        "id": "acme-small",
        "api": "metal",
        "limits": {"threads_per_block": 64, "shared_bytes": {"value": 8192, "basis": "inferred"}},
        "features": {"float16": False, "int64": True},
    },
    {
        "id": "Acme v1.0+",
        "name": AWKWARD,
        "notes": AWKWARD,
        "limits": {"threads_per_block": {"value": 128, "source": "script", "note": AWKWARD}},
    },
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "mine").mkdir()
    documents = (json.dumps(ACME | device) for device in DEVICES)
    fleet = {"id": "acme-pair", "name": AWKWARD, "devices": ["acme-big", "acme-small"]}
    (folder / "mine/acme.yaml").write_text("\n---\n".join(documents))
    (folder / "mine/fleet.yaml").write_text(json.dumps(fleet))
    arguments = ["docs", "-o", folder / "out #1", "--device-dir", folder / "mine"]
    app(list(map(str, arguments)), standalone_mode=False)
    return folder / "out #1"


@pytest.fixture(scope="module")
def browser_page():
    with offline_page() as opened:
        yield opened


@pytest.fixture
def visit(site, browser_page):
    page, faults = browser_page
    faults.clear()

    def go(address):
        page.goto("about:blank")
        page.goto(f"{site.as_uri()}/{address}")
        return page

    yield go
    assert faults == []


def listed(page):
    return page.eval_on_selector_all("#devices input", "boxes => boxes.map(box => box.value)")


def test_every_device_is_listed_and_every_link_leads_to_a_file(site, visit):
    expected = [device.id for device in capdb.list_devices()] + [each["id"] for each in DEVICES]
    assert sorted(listed(visit("index.html"))) == sorted(expected)
    assert len(list(site.glob("devices/*.html"))) == len(expected)
    assert (site / "vulkan.md").exists()
    links = {
        path.parent / link
        for path in site.rglob("*.html")
        for link in re.findall(r'<[^<>]* (?:href|src)="(?!https?:|data:)([^"#]+)', path.read_text())
    }
    assert len(links) > len(expected)
    assert [link for link in links if not link.is_file()] == []


def test_search_finds_ids_aliases_and_names_however_they_are_spaced(visit):
    page = visit("index.html#q=acme")
    for query in ("ACME_BIG", "Zeta Core7", "thunder-9000", "9000 acme"):
        page.fill("#search", query)
        assert listed(page) == ["acme-big"]
    page.fill("#search", "RTX 3090")
    assert listed(page)[0] == "sm_86"
    page.fill("#search", "(no such gpu")
    assert listed(page) == []
    assert page.is_visible("#empty")
    page.click("#clear")
    assert "sm_86" in listed(page)


def test_filters_combine_and_survive_a_reload(visit):
    page = visit("index.html#fleet=acme-pair")
    assert listed(page) == ["acme-big", "acme-small"]
    page.select_option("#api", "metal")
    assert listed(page) == ["acme-small"]
    page.select_option("#api", "")
    page.select_option("#vendor", "Acme")
    page.select_option("#fleet", "")
    page.select_option("#feature", "int64")
    page.select_option("#feature", "float16")
    page.reload()
    assert listed(page) == ["acme-big"]
    assert "unknown on 1 more" in page.inner_text("#count")
    page.get_by_label("Stop requiring float16").click()
    assert listed(page) == ["acme-big", "acme-small"]


def test_an_old_bookmark_still_opens(visit):
    page = visit(
        "index.html#vendor=acme&api=gone&features=x&columns=y&sort=z&compare=w&view=compare"
    )
    assert len(listed(page)) == 3


def test_columns_sort_by_number_with_unknown_last(visit):
    page = visit("index.html#vendor=Acme")
    page.click("#sort-shared_bytes")
    assert listed(page) == ["acme-small", "acme-big", "Acme v1.0+"]
    page.keyboard.press("Enter")
    assert listed(page) == ["acme-big", "acme-small", "Acme v1.0+"]
    page.click("#choose")
    page.get_by_role("checkbox", name="Grid size").check()
    assert page.is_visible("#sort-grid")


def test_a_kernels_value_is_told_from_the_devices_own(visit):
    page = visit("index.html#q=acme-big&columns=threads_per_block")
    assert page.inner_text("#devices td.number").split() == ["512", "device:", "1,024"]
    page.select_option("#layer", "own")
    assert page.inner_text("#devices td.number") == "1,024"


def test_unknown_and_inferred_values_differ_in_more_than_colour(visit):
    page = visit("index.html#vendor=Acme&columns=shared_bytes&sort=shared_bytes")
    looks = page.eval_on_selector_all(
        "#devices td.number span",
        """spans => spans.map(span => {
            const style = getComputedStyle(span);
            return [span.textContent, style.fontStyle, style.borderStyle];
        })""",
    )
    assert looks == [
        ["8 KiB†", "italic", "none"],
        ["1 MiB", "normal", "none"],
        ["?", "normal", "dashed"],
    ]


def test_devices_are_compared_by_keyboard_with_their_differences_marked(visit):
    page = visit("index.html#fleet=acme-pair")
    page.get_by_label("Compare acme-big").focus()
    for key in ("Space", "Tab", "Tab", "Space", "Enter"):
        page.keyboard.press(key)
    page.reload()
    names = page.locator("#side-by-side th[scope=row]")
    assert names.all_text_contents() == [
        "≠Threads per block",
        "≠Shared memory",
        "int64",
        "≠float16",
    ]
    page.check("#differences")
    assert names.count() == 3
    page.go_back()
    assert page.get_by_label("Compare acme-small").first.is_checked()


def test_an_unknown_value_is_no_difference_but_is_not_hidden_as_equal(visit):
    page = visit("index.html#compare=acme-big,Acme+v1.0%2B&view=compare&only=differences")
    assert page.locator(".differs th").all_text_contents() == ["≠Threads per block"]
    assert "Shared memory" in page.inner_text("#side-by-side")


def test_a_devices_page_backs_each_value(visit):
    page = visit("index.html#q=acme-big")
    page.click("#devices a")
    shared = page.inner_text("[data-name=shared_bytes]")
    for part in ("1 MiB", "1,048,576 B", "reported", "Acme reports", "old drivers"):
        assert part in shared
    assert "1 MiB in 9 reports · 2 MiB in 1 report" in shared
    granted, own = page.locator("[data-name=threads_per_block]").all_inner_texts()[:2]
    assert ("512" in granted, "set by acmert" in granted, "1,024" in own) == (True, True, True)
    assert "float64 ?" in page.locator(".unknown").all_inner_texts()
    assert page.get_attribute(".sources a", "href") == "https://example.com/r"
    assert "17, 4242" in page.text_content(".sources")
    assert "CC BY 4.0" in page.inner_text("footer")


def test_names_and_notes_stay_text(visit):
    def shows_it_as_text(*places):
        texts = [" ".join(page.locator(place).first.text_content().split()) for place in places]
        return page.locator("img").count() == 0 and all(AWKWARD_LINE in text for text in texts)

    page = visit("index.html#q=acme+v1")
    assert shows_it_as_text("#devices a")
    page.click("#devices a")
    assert shows_it_as_text("title", "h1", "p.note", "td .note", ".sources")
    assert page.locator(".sources a").count() == 0
    assert "-d 'Acme v1.0+'" in page.inner_text("pre")
    assert page.get_attribute("text=Compare with", "href").endswith("#compare=Acme+v1.0%2B")
    visit("fleets.html")
    assert shows_it_as_text(".cards")


@pytest.mark.parametrize(
    "address",
    [
        "index.html#vendor=Acme&compare=acme-big,acme-small,sm_86,apple7",
        "index.html#compare=acme-big,acme-small,sm_86,apple7&view=compare",
        "devices/chrome-webgpu-linux-nvidia.html",
        "rules/shared-memory.html",
        "fleets.html",
    ],
)
def test_pages_fit_a_phone(visit, address):
    assert not scrolls_sideways_on_a_phone(visit(address))


def test_only_the_pages_of_devices_that_are_gone_are_removed(tmp_path, cli, write, monkeypatch):
    # A database of two keeps this quick.
    devices = [capdb.get_device("sm_86"), capdb.get_device("apple7")]
    monkeypatch.setattr("capdb.render.documents.list_devices", lambda device_dirs: devices)
    write("devices/mine.html", "<p>mine")
    assert cli("docs", "-o", tmp_path)[0] == 0
    devices.pop()
    assert "apple7.html: orphaned" in cli("docs", "-o", tmp_path, "--check")[1]
    assert cli("docs", "-o", tmp_path, "--format", "site")[0] == 0
    assert {path.name for path in tmp_path.glob("devices/*")} == {"sm_86.html", "mine.html"}
    assert "apple7" in (tmp_path / "metal.md").read_text("utf-8")
