"""One module of WGSL, with what all its kernels have in common."""

import re
from collections.abc import Iterator

from capdb.backends.webgpu.reader.declarations import Declaration
from capdb.backends.webgpu.reader.layout import Types, scalar_dtype
from capdb.languages.text import split_list

_NOT_IN_WGSL = ("i4", "u4", "i8", "u8", "i16", "u16", "i64", "u64", "f64")


class Module:
    def __init__(self, declarations: list[Declaration]) -> None:
        self.declarations = declarations
        self.entry_points = [each for each in declarations if each.is_entry_point]
        self._named = {each.name: each for each in declarations if each.is_named}
        self.types = Types(self._named)
        enabled = (each for each in declarations if each.keyword == "enable")
        self.extensions = [name for each in enabled for name in split_list(each.name + each.rest)]
        self.special_dtypes = {dtype for each in declarations for dtype in _foreign_dtypes(each)}
        """A module is compiled whole, so a type counts even if no kernel uses it."""
        if "f16" in self.extensions:
            self.special_dtypes.add("float16")

    def statically_used(self, entry: Declaration) -> list[Declaration]:
        """The entry point, and all that it names, directly or not."""
        found, pending = {entry.name: entry}, [entry]
        while pending:
            for name in pending.pop().words.names:
                if name in self._named and name not in found:
                    found[name] = self._named[name]
                    pending.append(found[name])
        return sorted(found.values(), key=lambda each: each.start)


def _foreign_dtypes(declaration: Declaration) -> Iterator[str]:
    for name in declaration.words.names.intersection(_NOT_IN_WGSL):
        # TVM names loop variables i0, i1 and so on, so the name alone does not make it a type.
        as_type = rf"\w<\s*{name}\s*[,>]|:\s*{name}\b|\b{name}\("
        if re.search(as_type, declaration.rest + declaration.body):
            yield str(scalar_dtype(name))
