"""Tells whether a program has changed how TVM lowers its intrinsics."""

from functools import lru_cache

from tvm.ir import Op

from capdb.facts.vocabulary import Api
from capdb.ir import nodes as ir

_ATTRIBUTES = [
    f"{target}{mode}.{kind}"
    for target in ("default", *Api)
    for mode in ("", ".fastmath")
    for kind in ("FLowerIntrinsic", "FLegalize")
]


def has_python_rule() -> bool:
    """All that TVM starts with are in C++, and no key could cover what another might do."""
    operators = _operators(len(Op.list_op_names()))
    # `has_attr` says whether any operator has it.
    rules = (op.get_attr(a) for a in _ATTRIBUTES if operators[0].has_attr(a) for op in operators)
    return not all(ir.is_written_in_cpp(rule) for rule in rules if rule is not None)


@lru_cache(1)
def _operators(_count: int) -> list[Op]:
    """Operators are never removed, so their count tells when to list them again."""
    return [Op.get(name) for name in Op.list_op_names() if not name.startswith("relax.")]
