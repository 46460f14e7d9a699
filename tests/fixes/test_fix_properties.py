"""Seeded random kernels, with NumPy computing each step beside them."""

import random

import numpy as np
import pytest

import capdb
from capdb.execute.runtimes import run
from fix_cases import CHROME, DEFAULT, elementwise, floats, integers
from kernels import buffers, kernel

BLOCKS = 3


def random_steps(chance, threads):
    """Lines of a kernel that pass values between threads, and what each does to (mine, shared)."""
    lanes = np.arange(threads)
    for _ in range(chance.randint(2, 4)):
        shift, edge = chance.randrange(1, threads), chance.randrange(1, threads)
        rounds, other = chance.randint(2, 3), (lanes + shift) % threads
        yield chance.choice(
            [
                (
                    f"mine[0] = mine[0] + S[(tx + {shift}) % {threads}]",
                    lambda m, s, other=other: (m + s[:, other], s),
                ),
                (
                    f"if tx < {edge}:\n    S[tx] = mine[0] * 0.5",
                    lambda m, s, edge=edge: (m, np.where(lanes < edge, m * 0.5, s)),
                ),
                (
                    f"S[tx] = S[tx] - S[(tx + {shift}) % {threads}]",
                    lambda m, s, other=other: (m, s - s[:, other]),
                ),
                (
                    f"if tx >= {edge}:\n    S[tx] = S[tx] + S[tx - {edge}]",
                    lambda m, s, edge=edge: (m, s + np.pad(s, ((0, 0), (edge, 0)))[:, :threads]),
                ),
                (
                    f"for r in range({rounds}):\n    S[tx] = mine[0]\n"
                    f"    mine[0] = S[(tx + {shift}) % {threads}] + 1.0",
                    lambda m, _, by=shift, n=rounds: (
                        np.roll(m, -by * n, 1) + n,
                        np.roll(m, -by * (n - 1), 1) + n - 1,
                    ),
                ),
            ]
        )


def exchange_kernel(seed):
    chance = random.Random(seed)
    x, y = chance.choice([(257, 1), (320, 1), (33, 9), (5, 70), (512, 1)])
    threads, length = x * y, chance.choice([x * y, 4500])
    values = floats(BLOCKS * threads)
    mine = shared = values.reshape(BLOCKS, threads)
    lines = [
        f'S = T.alloc_shared(({length},), "float32")\nmine = T.alloc_local((1,), "float32")',
        f"mine[0] = A[bz * {threads} + tx]\nS[tx] = mine[0]",
    ]
    for line, step in random_steps(chance, threads):
        lines += ['T.tvm_storage_sync("shared")', line]
        mine, shared = step(mine, shared)
    lines += ['T.tvm_storage_sync("shared")', f"B[bz * {threads} + tx] = mine[0] + S[tx]"]
    body = "\n".join(lines).replace("tx", f"(ty * {x} + tx)")
    function = kernel(body, buffers(size=values.size), bz=BLOCKS, ty=y, tx=x)
    return function, values, (mine + shared).reshape(-1)


@pytest.mark.parametrize("seed", range(6))
def test_threads_that_exchange_values_keep_their_results(seed, wgpu):
    function, values, expected = exchange_kernel(seed)
    result = capdb.fix(function, DEFAULT)
    assert result.report.ok, result.declined
    output = np.zeros_like(values)
    assert run(result.module, [values, output]) == "wgpu"
    np.testing.assert_allclose(output, expected, atol=1e-5)


def random_integer_expression(chance, dtype, values, depth):
    if not depth:
        factor = chance.randint(1, 99)
        return f'T.Cast("{dtype}", A[i] * {factor})', (values * factor).astype(dtype)
    (left, a), (right, b) = (
        random_integer_expression(chance, dtype, values, depth - 1) for _ in "ab"
    )
    by = np.dtype(dtype).type(chance.randint(1, 7))
    constant = f"T.{dtype}({by})"
    return chance.choice(
        [
            (f"({left} + {right})", a + b),
            (f"({left} - {right})", a - b),
            (f"({left} * {right})", a * b),
            (f"T.max({left}, {right})", np.maximum(a, b)),
            (f"T.bitwise_xor({left}, {right})", a ^ b),
            (f"T.bitwise_not({left})", ~a),
            (f"T.shift_left({left}, {constant})", a << by),
            (f"T.shift_right({left}, {constant})", a >> by),
            (f"({left} // {constant})", a // by),
            (f"({left} % {constant})", a % by),
        ]
    )


@pytest.mark.parametrize("seed", range(12))
def test_widened_integers_wrap_as_numpy_does(seed, wgpu):
    chance, values = random.Random(seed), integers(100_000)
    dtype = chance.choice(["int8", "uint8", "int16", "uint16"])
    text, expected = random_integer_expression(chance, dtype, values, 3)
    result = capdb.fix(elementwise(f'T.Cast("int32", {text})', "int32"), CHROME)
    assert result.report.ok, result.declined
    output = np.zeros_like(values)
    assert run(result.module, [values, output]) == "wgpu"
    np.testing.assert_array_equal(output, expected)
