"""The facts that are read alike from OpenCL C, Metal and CUDA."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from capdb.backends import backend_for
from capdb.backends.barriers import named_barriers
from capdb.backends.built import (
    Shader,
    argument,
    new_kernel,
    type_uses,
    with_checked,
    with_driver_layout,
    with_faults,
)
from capdb.backends.c_family.functions import is_spelled_as_in_cuda
from capdb.backends.c_family.source import CSource
from capdb.backends.c_family.types import CType, c_type
from capdb.backends.fault import Call, Form
from capdb.backends.layouts import packed_bytes
from capdb.facts import Buffer, KernelFacts, Use
from capdb.facts.formulas import product, unstated
from capdb.facts.vocabulary import Api
from capdb.languages.binary import UnreadableError, damaged
from capdb.languages.c import (
    Function,
    Unit,
    Variable,
    compact,
    declared_with,
    plain_arrays,
    signature,
    variable,
)
from capdb.languages.text import Places, split_list

_NOT_CALLS = {"if", "for", "while", "switch", "return", "sizeof", "alignas", "asm", "volatile"}
_CONVERSION = re.compile(r"^(?:convert_|as_|make_)")
_SHARED = {"__local", "local", "threadgroup", "__shared__"}
_PROGRAM = re.compile(r"// Function: \w+\n")


@dataclass(frozen=True)
class Dialect:
    api: Api
    mark_of_tvm: re.Pattern[str]
    kernel_mark: re.Pattern[str]
    shared_mark: re.Pattern[str]
    built_in: re.Pattern[str]
    """Its functions, besides those that the three have in common."""
    features: tuple[tuple[re.Pattern[str], str], ...]
    """By the name of a function or type."""


@dataclass(frozen=True)
class ParsedKernel:
    """One kernel in its file."""

    dialect: Dialect
    unit: Unit
    places: Places
    functions: list[Function]
    """The kernel, then those that it calls."""

    @property
    def entry(self) -> Function:
        return self.functions[0]

    @property
    def parameters(self) -> list[Variable]:
        written = [each for each in split_list(self.entry.parameters) if each != "void"]
        unread = Variable("?", "", frozenset(), False, (), None, self.entry.start)
        return [
            variable(each, self.entry.start) or unread._replace(is_pointer="*" in each)
            for each in written
        ]

    def shared(self) -> Iterator[Variable | None]:
        mark = self.dialect.shared_mark
        names = {name for function in self.functions for name in function.words.names}
        for text, at in self.unit.outside:
            if "(" not in text or "align" in text:
                yield from (
                    v for v in declared_with(mark, text, at) if v is None or v.name in names
                )
        for function in self.functions:
            yield from declared_with(mark, function.body, function.body_start)
        # The host chooses the size of these.
        yield from (None for each in self.parameters if each.qualifiers & _SHARED)

    def buffer(self, declared: Variable | None) -> Buffer:
        if declared is None:
            return argument("a declaration that capdb cannot read", "?")
        kind = c_type(declared.type, self.dialect.api)
        shape = tuple(map(self.unit.number, declared.extents))
        size = product(kind.size if kind and not declared.is_pointer else unstated(), *shape)
        return Buffer(
            _name(declared), self.dtype(declared), shape, size, self.places.of(declared.at)
        )

    def dtype(self, declared: Variable) -> str:
        kind = c_type(declared.type, self.dialect.api)
        return kind.dtype if kind else declared.type


def read_kernels(
    dialect: Dialect, text: str, file: str | None, measure: Callable[[ParsedKernel], KernelFacts]
) -> list[Shader]:
    shaders = []
    for source, line in _programs(text):
        try:
            unit = Unit(source)
        except UnreadableError as error:
            raise UnreadableError(str(error), line - 1 + (error.line or 1)) from None
        places = Places(unit.code, file, line)
        entries = [each for each in unit.functions if dialect.kernel_mark.search(each.head)]
        _require_definitions(dialect, unit, entries, source, line)
        kernels = (ParsedKernel(dialect, unit, places, unit.reached_from(each)) for each in entries)
        shaders += [Shader(measure(kernel), source) for kernel in kernels]
    return shaders


def _require_definitions(
    dialect: Dialect, unit: Unit, entries: list[Function], source: str, line: int
) -> None:
    """TVM announces each kernel, so a file that is cut between two is noticed too."""
    heads = (text.partition("{")[0] for text, _ in unit.outside)
    calls = (signature(head) for head in heads if dialect.kernel_mark.search(head))
    announced = [call[1] if call else "of an unreadable name" for call in calls]
    if header := _PROGRAM.match(source):
        announced = [header[0].split()[-1]]  # Older programs declare all the other kernels too.
    defined = {each.name for each in entries}
    for name in announced:
        if name not in defined:
            raise damaged(f"the kernel {name} is announced, and never defined", line)


def common_facts(
    kernel: ParsedKernel, is_buffer: Callable[[Variable], bool], scalars: Iterable[Variable]
) -> KernelFacts:
    api, entry = kernel.dialect.api, kernel.entry
    place = kernel.places.of(entry.start)
    private = [
        kernel.buffer(each)
        for each in plain_arrays(entry)
        if not each.qualifiers & _SHARED and c_type(each.type, api)
    ]
    scalar_types = [c_type(each.type, api) for each in scalars]
    facts = replace(
        with_driver_layout(new_kernel(entry.name, api, place), map(kernel.buffer, kernel.shared())),
        private_buffers=tuple(private),
        buffers=tuple(
            argument(_name(p), kernel.dtype(p), place) for p in kernel.parameters if is_buffer(p)
        ),
        scalar_count=len(scalar_types),
        scalar_bytes=packed_bytes(
            (each.size if each else 8 for each in scalar_types), backend_for(api).layout
        ),
    )
    names = sorted({name for function in kernel.functions for name in function.words.names})
    spelled = (c_type(_CONVERSION.sub("", name), api) for name in _with_signs(names, kernel))
    kinds = [kind for kind in (*spelled, *scalar_types) if kind]
    features = {
        feature: Use(feature, name)
        for name in reversed(names)
        for pattern, feature in kernel.dialect.features
        if pattern.match(name)
    }
    if named_barriers().keys().isdisjoint(names):
        facts = with_checked(facts, "barriers")
    return replace(
        with_checked(facts, "types", "features", "private"),
        types=type_uses(facts, {kind.scalar for kind in kinds if not _stands_in(kind, api)}),
        vector_lanes=max((kind.lanes for kind in kinds), default=1),
        features=tuple(features.values()),
    )


def with_faults_found(
    facts: KernelFacts, kernel: ParsedKernel, atomics: Iterable[tuple[str, str | None]] = ()
) -> KernelFacts:
    """`atomics` holds each atomic function that it calls, with the type of its memory."""
    entry, text = kernel.entry, kernel.unit.with_strings
    code = " ".join(kernel.unit.code[each.start : each.end] for each in kernel.functions)
    # What a name cannot hold, the parser has left before it.
    name = re.split(r"[\s)*&:]", entry.head)[-1] + entry.name
    is_generated = facts.location is None or kernel.dialect.mark_of_tvm.search(text)
    source = CSource(name, text, compact(code), bool(is_generated))
    # What a person wrote may include a definition of any function.
    calls = [each._replace(by_author=None if is_generated else True) for each in _calls(kernel)]
    calls += [
        Call(name, is_instruction=True, is_defined=kernel.unit.defines(name), memory_dtype=dtype)
        for name, dtype in atomics
    ]
    return with_faults(facts, {Form.CALLS: calls, Form.SOURCE: source, Form.BUILT_SOURCE: source})


def _calls(kernel: ParsedKernel) -> Iterator[Call]:
    dialect = kernel.dialect
    for name in sorted(kernel.entry.words.called - _NOT_CALLS):
        if not c_type(_CONVERSION.sub("", name), dialect.api):
            is_built_in = (
                name in named_barriers()
                or (dialect.built_in.fullmatch(name) and not is_spelled_as_in_cuda(name))
                or any(pattern.match(name) for pattern, _ in dialect.features)
            )
            yield Call(name, is_instruction=bool(is_built_in), is_defined=kernel.unit.defines(name))


def _stands_in(kind: CType, api: Api) -> bool:
    """For CUDA, TVM writes vectors of bool, and of eight 32-bit lanes, as these."""
    return api == Api.CUDA and kind.lanes > 1 and kind.scalar in ("uint16", "uint64")


def _name(declared: Variable) -> str:
    return declared.name.removesuffix("_ptr")


def _with_signs(names: list[str], kernel: ParsedKernel) -> Iterator[str]:
    """Leaves out `char` and the like where they only follow `unsigned`."""
    for name in names:
        if name in ("char", "short", "long") and "unsigned" in names:
            code = " ".join(each.parameters + each.body for each in kernel.functions)
            yield from set(re.findall(rf"(?:unsigned (?:long )?)?\b{name}\b", code))
        else:
            yield name


def _programs(text: str) -> list[tuple[str, int]]:
    """TVM writes a whole program for each kernel, under a comment. Gives each one's first line."""
    starts = [each.start() for each in _PROGRAM.finditer(text)]
    if not starts or text[: starts[0]].strip():
        return [(text, 1)]
    places = Places(text, None)
    ends = [*starts[1:], len(text)]
    return [(text[start:end], places.line(start)) for start, end in zip(starts, ends, strict=True)]
