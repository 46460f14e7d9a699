"""The random choices that all families of kernels share."""

import random

from kernels import AXES

COMMON = ("float32", "float32", "float32", "int32", "int32", "uint32")
RARE = (
    "float16", "float16", "float16", "bfloat16", "bfloat16", "float64", "int8", "int8", "uint8",
    "int16", "uint16", "int64", "int64", "int64", "uint64", "bool", "float8_e4m3fn", "float8_e5m2",
)  # fmt: skip


class Dice(random.Random):
    """`api` decides which limits the kernels aim at, and how often they use rare types."""

    def __init__(self, api, name):
        super().__init__(f"{api} {name}")
        self.api = api

    def chance(self, probability):
        return self.random() < probability

    def one_of(self, *choices):
        return self.choice(choices)

    def dtype(self, rare=0.12):
        # Nearly every rare type is refused on WebGPU, which would hide whatever else is wrong.
        return self.choice(
            RARE if self.chance(rare * (4 if self.api != "webgpu" else 1)) else COMMON
        )

    def near(self, *limits, step=1):
        """At a limit, or just on either side of it."""
        return max(self.choice(limits) + step * self.one_of(0, 0, 0, 1, 1, -1, 2, -3), 1)


def bytes_of(dtype):
    scalar, _, lanes = dtype.partition("x")
    digits = "".join(filter(str.isdigit, scalar.partition("_")[0]))
    return int(digits or 8) // 8 * int(lanes or 1)


def cast(dtype, value):
    return f'T.Cast("{dtype}", {value})'


def indented(lines):
    return [f"    {line}" for line in lines]


def function(params, lines, name="main", **axes):
    bindings = [f'{var} = T.launch_thread("{AXES[var]}", {n})' for var, n in axes.items()]
    header = ["@T.prim_func(s_tir=True)", f"def {name}({', '.join(params)}):"]
    return "\n".join([*header, *indented([*bindings, *lines]), ""])


def buffer(name, dtype="float32", size=256):
    return f'{name}: T.Buffer(({size},), "{dtype}")'


def allocation(name, dtype, size, scope):
    return f'{name} = T.alloc_buffer(({size},), "{dtype}", scope="{scope}")'
