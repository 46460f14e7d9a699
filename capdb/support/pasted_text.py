"""Undoes what terminals, editors and web pages add to a text. Lines keep their numbers."""

import re
from collections.abc import Callable

_TERMINAL_CODES = re.compile(
    r"\x1b(?:\[[0-?]{0,64}[ -/]?[@-~]|\][^\x07\x1b\n]{0,512}(?:\x07|\x1b\\)|[()][0-9A-B]|[=>])"
)
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\x07\x1a]")
# After a letter that is not ASCII, or an emoji, joiners and marks of direction belong to the text.
_STRAY_MARKS = re.compile("(?<![^\0-\x7f])[\u200c-\u200f]+")
_WIDE_SPACE = re.compile("[\xa0\u2002-\u200a\u202f\u3000]")
_QUOTE_MARKS = re.compile(r"(?m)^ {0,3}(?:> ?){1,4}")
_FENCE = r"(?:`{3,}+|~{3,}+)[ \t]*+[\w+.-]*+[ \t]*+$"
_BLOCK = re.compile(rf"(?ms)^[ \t]*+{_FENCE}(.*?)(?:^[ \t]*+{_FENCE}|(?<!`)```++[ \t]*+$|\Z)")
# In YAML, an indented fence is part of a value, such as a rule's docs.
_BLOCK_AT_MARGIN = re.compile(rf"(?ms)^{_FENCE}(.*?)(?:^{_FENCE}|\Z)")
_KEY = re.compile(r"""["']?[\w-]+["']? *:( |$)|---|%YAML|<<|[&!]|[{](?!.*[}] *$)""")
_PROMPT = re.compile(
    r"""(\(\S+\)\ )? (
        [$%>\u276f\u279c](\s|$)                  # sh, zsh, and their themes
        | \[?[\w.-]+@[\w.-]+[^$#%]*[$#%](\s|$)   # user@host:~$
        | [\w.-]+:[/~]\S*\ ?[$#](\s|$)           # adb shell
        | (PS\ )?[A-Za-z]:\\[^>]*> | PS\ /[^>]*> # cmd and PowerShell
    )""",
    re.VERBOSE,
)
_WARNING_KEY = re.compile(r"(?i)(\w*warning|warn|error|info|bash|zsh|sh) *:")
_WARNING = re.compile(r"(?i)(?! *#).{0,200}(warn|error|info)")


def plain(text: str) -> str:
    """Without colours, characters that cannot be seen, and spaces that only look like one."""
    text = _WIDE_SPACE.sub(" ", _INVISIBLE.sub("", _TERMINAL_CODES.sub("", text)))
    return _STRAY_MARKS.sub("", text)


def unquoted(text: str) -> str:
    return _QUOTE_MARKS.sub("", text)


def fenced(
    text: str, block: re.Pattern[str] = _BLOCK, keeps: Callable[[str], bool] = lambda _: False
) -> str:
    """What stands in Markdown fences. The prose around them is left empty, unless it is kept."""
    parts = enumerate(block.split(text))
    return "".join(part if at % 2 or keeps(part) else "\n" * part.count("\n") for at, part in parts)


def yaml_as_typed(text: str) -> str:
    """YAML gives `>` and fences a meaning too, so nothing is dropped that may be its content."""
    text = plain(text)
    if all(line.startswith(">") or not line for line in text.split("\n")):
        text = unquoted(text)
    if _BLOCK_AT_MARGIN.search(text):
        text = fenced(text, _BLOCK_AT_MARGIN, lambda part: any(map(_is_content, part.split("\n"))))
    lines = text.split("\n")
    first = next((index for index, line in enumerate(lines) if _is_content(line)), 0)
    if any(_PROMPT.match(line) or _WARNING.match(line) for line in lines[:first]):
        lines[:first] = [""] * first
    return "\n".join("" if _PROMPT.match(line) else line for line in lines)


def _is_content(line: str) -> bool:
    """Any key counts, since a misspelt one must be reported and not dropped."""
    return bool(_KEY.match(line.lstrip())) and not _WARNING_KEY.match(line)
