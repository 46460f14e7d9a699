"""What must hold before a fix moves accesses to another buffer, row or block."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from functools import wraps

from tvm import tirx

from capdb.fixes.definition import NotApplicableError, Problem
from capdb.ir import nodes as ir
from capdb.ir.nodes import Node

_ABOUT_PLACES = ("out-of-bounds", "block-race")
Rewrite = Callable[[Node, Problem], Node]


def hiding_nothing(rewrite: Rewrite) -> Rewrite:
    """A stray access that lands in a neighbouring row is as wrong, and no rule would see it."""

    @wraps(rewrite)
    def guarded(function: Node, problem: Problem) -> Node:
        def strays(each: Node) -> Counter[str]:
            return Counter(f.rule for f in problem.errors_in(each) if f.rule in _ABOUT_PLACES)

        result, before = rewrite(function, problem), strays(function)
        if before and (hidden := before - strays(result)):
            raise NotApplicableError(f"it would hide the {min(hidden)} error; correct that first")
        return result

    return guarded


def require_countable(extents: Iterable[Node], dtype: str, what: str) -> None:
    """TVM lets a product of constants wrap."""
    count = math.prod(ir.constant(each) or 1 for each in extents)
    if count >= 2 ** (ir.parse_dtype(dtype).bits - 1):
        raise NotApplicableError(f"{count:,} {what} are more than {dtype} can count")


def memory_owners(root: Node) -> Callable[[Node], int]:
    """Gives, for a buffer or a view of one, the identity of the buffer that owns the memory."""
    viewed = {
        ir.identity(each.buffer): ir.identity(origin)
        for each in ir.find_all(root, tirx.DeclBuffer)
        if (origin := ir.pointer_origin(each.data)[0]) is not None
    }

    def owner(buffer: Node) -> int:
        key = ir.identity(buffer)
        while key in viewed:
            key = viewed[key]
        return key

    return owner
