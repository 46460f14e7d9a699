"""A quick proof of uniformity, which spares most of a model's kernels the full analysis."""

import re
from collections.abc import Set

from capdb.backends.webgpu.reader.declarations import Declaration
from capdb.languages.text import words_of

_BRACE = re.compile(r"[{}]")
_COUNTED = re.compile(r"\s*for \(var (\w+) : [iu]32 = ([^;]*); \1 < ([^;]*); \1\+\+\) ")
_CONDITION = re.compile(r"\s*if (\([^;]*\)) ")
_PLAIN_CALLS = {"i32", "u32", "min", "max"}
_JUMPS = ("return", "break", "continue")


def is_plainly_uniform(entry: Declaration, varying: Set[str]) -> bool:
    """True if each barrier and jump is only under conditions on the launch and on loop counters.

    It reads code as TVM lays it out. Any other gets False, which proves nothing.
    """
    body, called = entry.body, entry.words.called
    if any(name.startswith(("subgroup", "quad", "workgroupUniformLoad")) for name in called):
        return False
    marks = ("Barrier", *entry.words.names.intersection(_JUMPS))
    places = sorted((m.start() for mark in marks for m in re.finditer(mark, body)), reverse=True)
    doubtful = {*varying, *entry.inner_names}
    heads: list[tuple[int, int]] = []
    proven, at = 0, 0
    for brace in _BRACE.finditer(body):
        if not places:
            break
        if places[-1] < brace.start():
            while places and places[-1] < brace.start():
                places.pop()
            # The first is the function's own.
            for start, end in heads[max(proven, 1) :]:
                if not _is_uniform(body[start:end], body, doubtful):
                    return False
            proven = len(heads)
        if brace[0] == "{":
            heads.append((max(body.rfind("\n", at, brace.start()), at), brace.start()))
        else:
            heads.pop()
            proven = min(proven, len(heads))
        at = brace.end()
    return True


def _is_uniform(head: str, body: str, doubtful: set[str]) -> bool:
    """Takes a loop's counter out of `doubtful` if it is uniform."""
    found = _COUNTED.fullmatch(head) or _CONDITION.fullmatch(head)
    if found is None:
        return False
    is_loop = found.re is _COUNTED
    names, called = words_of(" ".join(found.groups()[is_loop:]))
    if not (names.isdisjoint(doubtful) and called <= _PLAIN_CALLS):
        return False
    if is_loop:
        name = found[1]
        # Its declaration and its ++ must be all that can change or hide it.
        changes = rf"{name}(?<!\w{name})\s*(?::|=[^=]|[-+*/%&|^]=|\+\+|--|<<=|>>=)"
        if len(re.findall(changes, body)) != 2 or re.search(
            rf"&\s*\(?{name}\b(?<!&& {name})", body
        ):
            return False
        doubtful.discard(name)
    return True
