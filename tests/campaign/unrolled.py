"""Kernels with an unrolled loop nest, many with a fault in just a few of its rounds."""

from campaign.control import SYNC
from campaign.dice import allocation, buffer, function, indented


def _index(dice, extents, threads, lanes, by_thread):
    """An index that is linear in the loops, and the length that it needs."""
    steps = {name: lanes * dice.one_of(0, 1, 1, 1, 2, 3, 4, -1) for name in extents}
    if dice.chance(0.15):
        steps[dice.choice(list(steps))] = 1
    reaches = [step * (extents[name] - 1) for name, step in steps.items()]
    start = -sum(each for each in reaches if each < 0) - dice.chance(0.04)
    terms = [str(start), *(f"{name} * {step}" for name, step in steps.items())]
    stride = lanes * dice.one_of(0, 1, 1, 1, 2, 8) * by_thread
    if dice.chance(0.05):
        terms.append(dice.one_of("n", "i * j", "i % 3", "i // 2", "(i + 1) % 4 * 5"))
    length = start + sum(each for each in reaches if each > 0) + stride * (threads - 1) + lanes
    return " + ".join([*terms, f"tx * {stride}"]), max(length - dice.chance(0.06), 1)


def _filling(dice, name, length, threads):
    if dice.chance(0.15):
        return [f"{name}[tx % {length}] = A[tx]"]
    if length <= 20 and dice.chance(0.5):
        return ["if tx == 0:", *indented(f"{name}[{i}] = A[{i}]" for i in range(length))]
    lanes = dice.one_of(1, 2, 4) if length % 4 == 0 else 1
    at = f"(r * {threads} + tx) * {lanes}"
    return [
        f"for r in range({-(-length // (threads * lanes))}):",
        f"    if {at} < {length}:",
        f"        for v in T.vectorized({lanes}):",
        f"            {name}[{at} + v] = A[tx * {lanes} + v]",
    ]


def unrolled(dice):
    threads, lanes = dice.one_of(1, 8, 32, 64), dice.one_of(1, 1, 2, 4)
    dtype = dice.one_of(*["float32"] * 8, "float16", "int32")
    extents = {"i": dice.one_of(8, 11, 16), "j": dice.one_of(4, 5), "k": dice.one_of(1, 1, 2, 3)}
    (own, own_length), (left, left_length), (right, right_length) = (
        _index(dice, extents, threads, lanes, by_thread) for by_thread in (False, True, True)
    )
    lane = " + v" * (lanes > 1)
    operator = dice.one_of("*", "*", "+", "-")
    nest = [f"own[{own}{lane}] += L[{left}] {operator} R[{right}{lane}]"]
    if lanes > 1:
        nest = [f"for v in T.vectorized({lanes}):", *indented(nest)]
    by_pragma = dice.chance(0.5)
    for name, extent in reversed(extents.items()):
        nest = [f"for {name} in {'range' if by_pragma else 'T.unroll'}({extent}):", *indented(nest)]
    body = [
        *_filling(dice, "L", left_length, threads),
        *_filling(dice, "R", right_length, threads),
        *[SYNC] * dice.chance(0.3),
        *nest,
    ]
    settings = {"pragma_auto_unroll_max_step": dice.one_of(16, 256, 256, 1024)} if by_pragma else {}
    if by_pragma and dice.chance(0.5):
        settings["pragma_unroll_explicit"] = dice.one_of(1, 1, 1, 0)
    around = dice.one_of("once", "once", "for", "for", "while", "by hand")
    if around == "for":
        body = [f"for rounds in range({dice.one_of(2, 50, 'n')}):", *indented(body)]
    elif around == "while":
        count = [allocation("left", "int32", 1, "local"), "left[0] = n", "while left[0] > 0:"]
        body = [*count, *indented([*body, "left[0] -= 1"])]
    elif around == "by hand":
        body = ['with T.attr(0, "hand_threaded", 0):', *indented(body)]
    lines = [
        allocation("L", dtype, left_length, "shared"),
        allocation("R", dtype, right_length, "shared"),
        allocation("own", dtype, own_length, "local"),
        f"for once in T.serial(1, annotations={settings}):",
        *indented(
            [
                f"for r in range({own_length}):",
                "    own[r] = A[r % 256]",
                *body,
                f"B[tx] = own[tx % {own_length}]",
            ]
        ),
    ]
    return function([buffer("A", dtype), buffer("B", dtype), "n: T.int32"], lines, tx=threads)
