"""Dumps as people save them: dressed up, cut off, repeated, mixed, or no dump at all."""

import gzip
import json
import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from capdb.database.catalog import Catalog, shipped_catalog
from capdb.database.importers.formats import read_captures
from capdb.database.importers.importing import import_content
from capdb.database.lint import lint
from capdb.errors import InputError
from dumps import all_dumps, amd_clinfo, capture, device_query, opencl_answers, parsed

DUMPS = all_dumps()
# The H200's long files have the same layout as llvmpipe's.
SHORT_DUMPS = [name for name in DUMPS if not name.startswith("h200-vulkaninfo")]
WHOLE_NUMBER = re.compile(r"(?<=[ \t(\[])[1-9][0-9]+(?=[,)\]\n]| \(| bytes)")
WARNINGS = (
    "WARNING: [Loader Message] Code 0 : terminator_CreateInstance: skipping this driver.\n"
    "[Vulkan Loader] INFO: done\nX server found. dri2 connection failed!\n"
    '{"level": "warning", "message": "no display"}\n'
)
PROSE = "\nDevice Name is odd, and\nLocal memory size 1 is what I expected.\nWarp size: 64?\n"


def with_numbers(text, spell):
    return WHOLE_NUMBER.sub(lambda match: spell(int(match[0])), text)


def json_with_numbers(text, spell):
    if not text.startswith("{"):
        return with_numbers(text, spell)
    return json.dumps(json.loads(text, parse_int=lambda digits: spell(int(digits))))


FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "adb's line ends": lambda text: text.replace("\n", "\r\r\n"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: f"PS C:\\> tool\n{text}".replace("\n", "\r\n").encode("utf-16"),
    "utf-16-le, no bom": lambda text: text.encode("utf-16-le"),
    "utf-16-be, no bom": lambda text: text.encode("utf-16-be"),
    "code page": lambda text: f"C:\\Users\\José> tool\n{text}".encode("cp1252"),
    "prompts": lambda text: f"[me@box ~]$ adb shell\nkalama:/ $ tool\n{text}\nkalama:/ $ ",
    "warnings": lambda text: WARNINGS + text,
    "colours": lambda text: re.sub(r"(?m)^(.+)$", "\x1b[1;32m\\1\x1b[0m", text),
    "fence": lambda text: f"My GPU:\n\n```console\n$ tool\n{text}\n```\n{PROSE}",
    "quoted": lambda text: textwrap.indent(text, "> "),
    "indented": lambda text: textwrap.indent(text, "    "),
    "from a web page": lambda text: re.sub("[ \t]+", "\N{NO-BREAK SPACE}", text),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "lower case": str.lower,
    "upper case": str.upper,
    "hex": lambda text: with_numbers(text, hex),
    "hex strings": lambda text: json_with_numbers(text, hex),
    "strings": lambda text: json_with_numbers(text, str),
}


def values(content):
    captures = read_captures(content if isinstance(content, bytes) else content.encode())
    return [(c.name.lower(), c.api, c.api_version, c.limits, c.features) for c in captures]


def refusal(content):
    with pytest.raises(InputError) as error:
        import_content(content if isinstance(content, bytes) else content.encode())
    return str(error.value)


@pytest.mark.parametrize("name", SHORT_DUMPS)
def test_every_way_of_saving_gives_the_same_values(name):
    clean = values(DUMPS[name])
    assert all(len(limits) >= 7 for *_, limits, _ in clean)
    for form, save in FORMS.items():
        assert values(save(DUMPS[name])) == clean, form


def test_a_summary_above_the_whole_dump_is_passed_over():
    whole = capture("llvmpipe-vulkaninfo.txt")
    assert values(capture("llvmpipe-vulkaninfo-summary.txt") + whole) == values(whole)


def test_extensions_that_a_terminal_wrapped_are_joined():
    text = capture("h200-clinfo.txt")
    line = re.search(r"(?m)^  Device Extensions  .*$", text)[0]
    for width in range(70, 90):
        wrapped = "\n".join(line[start : start + width] for start in range(0, len(line), width))
        assert values(text.replace(line, wrapped)) == values(text), width


@pytest.mark.parametrize("name", SHORT_DUMPS)
def test_a_cut_never_changes_a_value_or_loses_one_silently(name):
    content = DUMPS[name].encode()
    whole = read_captures(content)
    in_values = re.finditer(rb"32768|49152|524288|cl_khr_fp64|shaderFloat16|Compute Mode", content)
    cuts = {match.start() + 3 for match in list(in_values)[-12:]}
    for cut in range(len(content) // 25, len(content), len(content) // 25):
        cuts |= {cut, content.rfind(b"\n", 0, cut) + 1 or cut}
    refused = 0
    for cut in cuts:
        try:
            captures = read_captures(content[:cut])
        except InputError as error:
            assert "cut off" in str(error), cut
            refused += 1
            continue
        for part, full in zip(captures, whole, strict=name != "wgpu"):
            assert part.limits == full.limits or not part.limits, cut
            assert part.features.items() <= full.features.items(), cut
            assert part.features == full.features or "cut off" in " ".join(part.remarks), cut
    assert refused > len(cuts) / 2


def test_a_last_list_with_no_line_end_is_whole_if_it_ends_as_the_platforms_does():
    text = amd_clinfo()
    extensions = opencl_answers("pocl-clinfo.json")["CL_DEVICE_EXTENSIONS"]
    assert "float16" not in values(text.rstrip())[1][4]
    assert values(f"Platform Extensions: {extensions}\n{text.rstrip()}") == values(text)


def test_a_number_at_the_very_end_is_not_trusted():
    start = "CL_DEVICE_NAME: a GPU\nCL_DEVICE_LOCAL_MEM_SIZE: "
    assert "standard input:2: the dump is cut off" in refusal(f"{start}327")
    assert (
        values(f"{start}32768\n")[0][3] == values(f"{start}32 KB")[0][3] == {"shared_bytes": 32768}
    )


def test_a_dump_that_stops_between_devices_is_cut_off():
    for text, second in (
        (device_query("9.0", "9.0"), "\nDevice 1"),
        (
            amd_clinfo(),
            f"\n  Platform Name:\t\t\t\t {opencl_answers('pocl-clinfo.json')['CL_DEVICE_VENDOR']}",
        ),
    ):
        assert "describes 1 of the 2" in refusal(text[: text.index(second)])
    text = capture("llvmpipe-vulkaninfo.txt")
    assert "describes 1 of the 2 GPUs" in refusal(f"\t\tGPU id = 1 (another)\n{text}")


def test_json_without_its_start_is_cut_off():
    assert "start is cut off" in refusal(capture("chromium-adapter.json")[400:])


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("pocl-clinfo.txt", "Local memory size"),
        ("pocl-clinfo.txt", "Device Name"),
        ("pocl-clinfo-raw.txt", "CL_DEVICE_LOCAL_MEM_SIZE"),
        ("AMD's clinfo", "Max work group size"),
        ("llvmpipe-vulkaninfo.txt", "maxComputeSharedMemorySize"),
        ("llvmpipe-vulkaninfo.json", "maxComputeSharedMemorySize"),
        ("gpuinfo.json", "shaderInt64"),
        ("deviceQuery", "Maximum number of threads per block"),
        ("h200-cupy.json", "MaxBlockDimX"),
        ("chromium-adapter.json", "maxBufferSize"),
        ("wgpu", "max_buffer_size"),
    ],
)
@pytest.mark.parametrize("spell", [str, str.swapcase])
def test_a_repeated_key_is_named(name, key, spell):
    line = re.search(rf"(?m)^.*{key}\b.*\n", DUMPS[name])[0]
    other = re.sub(r"\b[0-9]{3,}", "64", line).replace(key, spell(key))
    message = refusal(DUMPS[name].replace(line, line + other, 1))
    assert "repeated" in message
    assert key.lower().replace("_", "") in message.lower().replace("_", "")


@pytest.mark.parametrize("written", ["32.768", "32 768", "-1", "lots", "1e99", "9" * 30, "32 KQ"])
def test_a_value_that_is_no_whole_number_is_refused_with_its_line(written):
    text = re.sub(r"(Local memory size +).*", rf"\g<1>{written}", capture("pocl-clinfo.txt"))
    line = text[: text.index("Local memory size")].count("\n") + 1
    assert f":{line}: Local memory size: expected a whole number, not " in refusal(text)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "the file is empty"),
        ("hello\n", "not a dump that capdb knows"),
        (b"\x89PNG\0\0\1\2" + bytes(range(256)), "not text"),
        (gzip.compress(b"clinfo", mtime=0), "gzip archive"),
        (capture("llvmpipe-vulkaninfo-summary.txt"), "without --summary"),
        ("Platform #0: PoCL\n `-- Device #0: cpu\n", "without -l"),
        ("Number of platforms  0\n", "describes no device"),
        ("cl_khr_fp16 cl_khr_fp64\n", "extensions, but no limits"),
        ("sh: clinfo: command not found\n", "the tool did not run"),
        (" CUDA Device Query (Runtime API)\nResult = FAIL\n", "deviceQuery failed"),
        ('{"limits": {}, "features": {}}', "JSON.stringify(adapter.limits)"),
        ('{"limits": {"maxBufferSize": 1,}}', ":1: not valid JSON"),
        (
            capture("pocl-clinfo.txt") + device_query("9.0"),
            "both clinfo's output and deviceQuery's",
        ),
        (json.dumps({"maxBufferSize": 1, **parsed("chromium-adapter.json")}), "two sets of limits"),
        (b" " * (8 * 2**20 + 1), "up to 8 MiB"),
        (json.dumps({"a": [0] * 250_002}), "up to 250,000 values"),
        ("[\n" * 100_000, "more than 64 levels"),
        ("\n" * 250_001, "up to 250,000 lines"),
        ("[" * 100_000, "more than 64 levels"),
        ('{"a":' * 65 + "1" + "}" * 65, "more than 64 levels"),
        ('{"a": ' + "1" * 5000 + "}", "thousands of digits"),
        (device_query(*["9.0"] * 257), "more than 256 devices"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_a_refusal_names_its_cause(content, cause):
    assert cause in refusal(content)


JUNK = st.sampled_from(["", "0", "-1", "3", "null", "[]", "{}", '"x"', "true", "1.5", "\n", "'#"])


@settings(max_examples=100)
@given(name=st.sampled_from(SHORT_DUMPS), data=st.data())
def test_a_damaged_dump_is_refused_or_gives_a_valid_descriptor(tmp_path_factory, name, data):
    text = DUMPS[name]
    read = (
        r"(?i)(?:name|vendor|subgroup_?\w*size|warp ?size|shared\w*|int64|max_?compute\w*)\W+(\w+)"
    )
    places = [match.span(1) for match in re.finditer(read, text)]
    for start, end in sorted(data.draw(st.sets(st.sampled_from(places), max_size=3)), reverse=True):
        text = text[:start] + data.draw(JUNK | st.text(max_size=5)) + text[end:]
    try:
        imported = import_content(text.encode(errors="replace"))
    except InputError:
        return
    path = tmp_path_factory.getbasetemp() / "damaged.yaml"
    path.write_text(imported.text, encoding="utf-8")
    descriptors = list(Catalog([path], shipped_catalog()).valid_descriptors())
    assert [lint(*each) for each in descriptors] == [[]] * len(imported.devices)
