"""Kernels whose threads pass values to each other, with and without the barriers that it takes."""

from campaign.control import SYNC
from campaign.dice import allocation, buffer, function, indented

_REDUCERS = {
    "sum": ("x + y", "T.{dtype}(0)"),
    "max": ("T.max(x, y)", 'T.min_value("{dtype}")'),
    "min": ("T.min(x, y)", 'T.max_value("{dtype}")'),
}


def _slot(dice, threads, own=0.4):
    if dice.chance(own):
        return "tx"
    step = dice.one_of(1, 2, 4, 8, 16)
    return dice.one_of(
        f"(tx + {step}) % {threads}", f"{threads - 1} - tx", f"T.bitwise_xor(tx, {step % threads})",
        f"(tx * 5 + {step}) % {threads}", f"(tx + k) % {threads}", f"tx + {threads}",
        f"(tx + n) % {threads}",
    )  # fmt: skip


def _step(dice, threads, memories, depth):
    memory = dice.choice(memories)
    base = f"bx * {2 * threads} + " if memory == "G" else ""
    written = f"{memory}[{base}{_slot(dice, threads, 0.7)}]"
    source = dice.one_of(*[_slot(dice, threads)] * 5, "0", "tx // 2", f"I[tx] % {threads}")
    read = f"{memory}[{base}{source}]"
    kind = dice.choice(["write", "read", "read", "update"] + ["loop", "if"] * depth)
    if kind in ("loop", "if"):
        inner = [
            line
            for _ in range(dice.one_of(1, 2, 3))
            for line in _step(dice, threads, memories, depth - 1)
        ]
        if kind == "loop":
            return [f"for k in range({dice.one_of(2, 3, 'n', 50)}):", *indented(inner)]
        is_uniform = SYNC in "".join(inner) or dice.chance(0.3)
        tests = (
            ("n > 1", "bx == 1", "k == 1") if is_uniform else ("tx < 4", "tx % 2 == 0", "tx > 8")
        )
        return [f"if {dice.choice(tests)}:", *indented(inner)]
    line = {
        "write": f"{written} = mine[0] + tx",
        "read": f"mine[0] = (mine[0] * 3 + {read}) % 1009",
        "update": f"{written} = ({written} + {read}) % 1009",
    }[kind]
    return [line] + [SYNC] * dice.chance(0.45)


def exchange(dice):
    threads = dice.one_of(4, 8, 16, 32, 32, 64)
    memories = dice.one_of(["S"], ["S"], ["S", "R"], ["S", "G"])
    lines = [allocation(name, "int32", 2 * threads, "shared") for name in memories if name != "G"]
    lines += [allocation("mine", "int32", 1, "local"), "mine[0] = I[tx]", "k: T.let = 1"]
    for name in (name for name in memories if name != "G"):
        lines += [f"{name}[tx] = I[tx] + 1", f"{name}[tx + {threads}] = I[tx] + 2"]
    lines += [SYNC] * dice.chance(0.7)
    for _ in range(dice.one_of(1, 2, 3, 4)):
        lines += _step(dice, threads, memories, 2)
    lines.append(f"out[bx * {threads} + tx] = mine[0] + S[tx]")
    params = [buffer(name, "int32") for name in ("I", "G", "out")]
    return function([*params, "n: T.int32"], lines, bx=2, tx=threads)


def reduction(dice):
    dtype, (combine, identity) = dice.dtype(), dice.choice(list(_REDUCERS.values()))
    if "float" in dtype and "T.m" in identity and dice.chance(0.3):
        identity = 'T.{dtype}("-inf")' if "max(" in combine else 'T.{dtype}("inf")'
    most = 1024 if dice.api != "webgpu" else 256
    rows = dice.one_of(1, 1, 2, 3, 4)
    width = dice.one_of(2, 7, 16, 32, 33, 64, 96, dice.near(most // rows), 2 * most // rows)
    across, apart = dice.one_of(("tx", "ty"), ("tx", "ty"), ("ty", "tx"), ("tx", "tz"))
    reducer = f"T.comm_reducer(lambda x, y: {combine}, [{identity.format(dtype=dtype)}])"
    operands = f"T.uint32(1), own[0], T.bool(True), all_[0], {across}"
    reduce = [
        f'with T.attr({reducer}, "reduce_scope", 0):',
        f"    T.tvm_thread_allreduce({operands})",
        f"if {across} == 0:",
        f"    B[{apart}] = all_[0]",
    ]
    guard = dice.one_of(None, None, None, "n > 0", f"{apart} < 2", "A[0] > B[7]")
    lines = [allocation(name, dtype, 1, "local") for name in ("own", "all_")]
    lines.append(f"own[0] = A[{apart} * {width} + {across}]")
    lines += [f"if {guard}:", *indented(reduce)] if guard else reduce
    params = [buffer("A", dtype, rows * width), buffer("B", dtype, 8), "n: T.int32"]
    return function(params, lines, **{apart: rows, across: width})
