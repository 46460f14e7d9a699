"""Undoes what copying from a terminal or a web page adds to YAML. Lines keep their numbers."""

import re

_FENCE = re.compile(r"(```+|~~~+) *\w* *")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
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


def as_typed(text: str) -> str:
    """Blanks fences, the prose around them, and the prompts and warnings around the content."""
    lines = _COLOUR.sub("", text).replace("\N{NO-BREAK SPACE}", " ").split("\n")
    if all(line.startswith(">") or not line for line in lines):  # Quoted, as in a reply.
        lines = [re.sub("^> ?", "", line) for line in lines]
    fences = [index for index, line in enumerate(lines) if _FENCE.fullmatch(line)]
    if fences and len(fences) % 2 == 0:
        for start, end in ((0, fences[0]), (fences[-1] + 1, len(lines))):
            if not any(map(_is_content, lines[start:end])):
                lines[start:end] = [""] * (end - start)
    for index in fences:
        lines[index] = ""
    first = next((index for index, line in enumerate(lines) if _is_content(line)), 0)
    if any(_PROMPT.match(line) or _WARNING.match(line) for line in lines[:first]):
        lines[:first] = [""] * first
    return "\n".join("" if _PROMPT.match(line) else line for line in lines)


def _is_content(line: str) -> bool:
    """Any key counts, since a misspelt one must be reported and not dropped."""
    return bool(_KEY.match(line.lstrip())) and not _WARNING_KEY.match(line)
