"""Names of variables that TVM passes on, but that CUDA C++, Metal or OpenCL C does not take."""

import re
from collections.abc import Iterator

from capdb.facts.vocabulary import Api
from capdb.languages.known_names import known_names

_LANGUAGES = {Api.CUDA: "CUDA C++", Api.METAL: "Metal", Api.OPENCL: "OpenCL C"}
_DECLARED = re.compile(
    r"[\n(,] *+(?:(?:un)?signed )?\w++ (?:__restrict__ )?([^\s=;,()\[*]+)(?= =|;|,|\) \{)"
)
# For the code read backwards: a search that starts with a fixed character is ten times as fast.
_CALLED = re.compile(r"\((\w+)")
_TYPE = re.compile(r" (?<=[A-Za-z_] )(\w+)")
_CAST_TO = re.compile(r"\((\w++) ?\*?\)(?=[(\w])")


def is_valid_name(name: str, api: Api) -> bool:
    is_keyword = api != Api.OPENCL and name in known_names("cpp_keywords")
    return name.isidentifier() and not is_keyword and name not in known_names(f"{api}_reserved")


def check_names(code: str, api: Api) -> Iterator[str]:
    """Takes the kernels without TVM's header."""
    # Following a name through its scope is slow, so only those that could be hidden are.
    backwards = code[::-1]
    words = {word[::-1] for word in {*_CALLED.findall(backwards), *_TYPE.findall(backwards)}}
    words.update(_CAST_TO.findall(code))
    words |= {"threadIdx", "blockIdx"} if api == Api.CUDA else set()
    for match in _DECLARED.finditer(code):
        name = match[1]
        if name[0] in "-+&<>|!~" or name[0].isdigit():
            continue
        if not is_valid_name(name, api):
            yield f"uses the name {name}, which {_LANGUAGES[api]} does not allow"
        elif name in words and _is_hidden(name, code, match):
            owner = _LANGUAGES[api].removesuffix(" C++").removesuffix(" C")
            yield f"has a variable named {name}, which hides {owner}'s {name}"


def _is_hidden(name: str, code: str, declaration: re.Match[str]) -> bool:
    """Whether the name stands for a function, a type or an index later in the variable's scope."""
    axis = rf"|(?<![\w.]){name}\.[xyz]" * (name in ("threadIdx", "blockIdx"))
    use = rf"[{{}}]|(?<![\w.])(?:{name}\(|{name} [A-Za-z_])|\({name} ?\*?\)[(\w]{axis}"
    line = code[code.rfind("\n", 0, declaration.end()) + 1 : code.find("\n", declaration.end())]
    depth = -line.endswith("{")
    for token in re.finditer(use, code[declaration.end() :]):
        if token[0] not in "{}":
            return True
        depth += 1 if token[0] == "{" else -1
        if depth < 0 and token[0] == "}":
            break
    return False
