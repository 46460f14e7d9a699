"""YAML documents that remember their lines, so that every fault can be given its place."""

import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from capdb.errors import DefinitionError, InputError
from capdb.support.files import read_text
from capdb.support.pasted_text import yaml_as_typed
from capdb.support.validation import KeyPath as KeyPath
from capdb.support.validation import describe

Model = TypeVar("Model", bound=BaseModel)

MOST_YAML_BYTES = 16 * 2**20
MOST_NESTING = 50
MOST_VALUES = 100_000
"""In one document, with its aliases expanded."""
# A shorter text cannot nest deeply enough to overflow the stack of the parser, which is in C.
_SHORT_TEXT = 4096


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """Leaves numbers as text. YAML would read 010 as 8, and 16.000 as 16."""


for _tag in ("int", "float", "timestamp"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_tag}", _Loader.construct_yaml_str)


@dataclass(frozen=True)
class Document:
    path: Path
    data: dict[str, Any]
    node: yaml.Node

    def problem(self, keys: KeyPath, message: str) -> str:
        """One line that names the file, the line, the key and the cause."""
        name = ".".join(map(str, keys))
        return f"{self.path}:{self._line(keys)}: {name + ': ' if name else ''}{message}"

    def validate(self, model: type[Model], context: Mapping[str, Any] | None = None) -> Model:
        """Raises a DefinitionError that lists all of the document's faults, by line."""
        faults = list(_slips(self.node, ()))
        try:
            result = model.model_validate(self.data, context=context)
        except ValidationError as error:
            faults += [describe(details, model, "yaml") for details in error.errors()]
        if faults:
            faults.sort(key=lambda fault: self._line(fault[0]))
            raise DefinitionError(dict.fromkeys(self.problem(*fault) for fault in faults))
        return result

    def _line(self, keys: KeyPath) -> int:
        node = marked = self.node
        for key in keys:
            if isinstance(node, yaml.MappingNode):
                pairs = [pair for pair in node.value if pair[0].value == str(key)]
                if pairs:
                    marked, node = pairs[-1]
            elif isinstance(node, yaml.SequenceNode) and isinstance(key, int):
                if key >= len(node.value):
                    break
                node = marked = node.value[key]
        return int(marked.start_mark.line) + 1


def read_documents(path: Path) -> list[Document]:
    text = ""
    try:
        text = yaml_as_typed(read_text(path, MOST_YAML_BYTES))
        if len(text) > _SHORT_TEXT:
            _refuse_deep_nesting(text)
        loader = _Loader(text)
        documents = []
        while loader.check_node():
            node = loader.get_node()
            assert node is not None
            _fold_keys(node, itertools.count(), 0)
            # Constructing resolves merge keys in place, which would look like repeated keys.
            data = loader.construct_document(_copy(node))
            if isinstance(data, dict):
                documents.append(Document(path, data, node))
            elif data is not None:
                line = node.start_mark.line + 1
                raise DefinitionError([f"{path}:{line}: expected lines of the form 'key: value'"])
    except InputError as error:
        raise DefinitionError([str(error)]) from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        cause = " ".join(filter(None, (error.context, error.problem)))
        if re.match(r" *\t", "".join(text.split("\n")[line - 1 : line])):
            cause = "it is indented with a tab, and YAML takes only spaces"
        elif "end of stream" in cause or (line >= text.count("\n") and "a flow" in cause):
            cause += "; is the file cut off?"
        raise DefinitionError([f"{path}:{line}: not valid YAML: {cause}"]) from None
    except (yaml.YAMLError, ValueError, LookupError, TypeError) as error:
        cause = str(error).partition("\n")[0]
        raise DefinitionError([f"{path}: not valid YAML: {cause}"]) from None
    if not documents:
        raise DefinitionError([f"{path}: the file is empty"])
    return documents


def _past_limit(cause: str, mark: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=cause, problem_mark=mark)


def _refuse_deep_nesting(text: str) -> None:
    depth = 0
    for event in yaml.parse(text, _Loader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MOST_NESTING:
            raise _past_limit(f"it nests more than {MOST_NESTING} levels", event.start_mark)


def _fold_keys(node: yaml.Node, count: Iterator[int], depth: int, parent: object = None) -> None:
    """Puts keys in lower case, but for the names of sources. Stops aliases that never end."""
    if depth > MOST_NESTING:
        raise _past_limit(f"it nests more than {MOST_NESTING} levels", node.start_mark)
    if next(count) > MOST_VALUES:
        cause = f"with its aliases expanded, it has more than {MOST_VALUES:,} values"
        raise _past_limit(cause, node.start_mark)
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            _fold_keys(item, count, depth + 1)
    elif isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise _past_limit("a key must be a plain name", key.start_mark)
            if parent != "sources":
                key.value = key.value.lower()
            _fold_keys(value, count, depth + 1, key.value)


def _copy(node: yaml.Node) -> yaml.Node:
    if isinstance(node, yaml.MappingNode):
        pairs = [(key, _copy(value)) for key, value in node.value]
        return yaml.MappingNode(node.tag, pairs, node.start_mark, node.end_mark)
    if isinstance(node, yaml.SequenceNode):
        items = [_copy(item) for item in node.value]
        return yaml.SequenceNode(node.tag, items, node.start_mark, node.end_mark)
    return node


def _slips(node: yaml.Node, keys: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    """What YAML lets pass, though it changes the meaning: repeated keys and forgotten values."""
    if isinstance(node, yaml.SequenceNode):
        for index, item in enumerate(node.value):
            yield from _slips(item, (*keys, index))
    elif isinstance(node, yaml.MappingNode):
        first_lines: dict[str, int] = {}
        for key, value in node.value:
            name = str(key.value)
            if name in first_lines:
                yield (*keys, name), f"repeated; it is first given on line {first_lines[name]}"
            if keys and value.tag.endswith(":null") and not value.value:
                yield (*keys, name), "has no value; to take back a parent's, write null"
            first_lines.setdefault(name, key.start_mark.line + 1)
            yield from _slips(value, (*keys, name))
