"""Kernels that compute one random, well-typed expression: casts, constants, intrinsics, vectors."""

from campaign.dice import allocation, buffer, bytes_of, cast, function, indented

_FLOATS = ("0.0", "1.0", "-1.0", "0.5", "2.0", "3.25", "-7.5", "10.0")
_ODD_FLOATS = (
    '"inf"', '"-inf"', '"nan"', "-0.0", "3.4028234663852886e38", "-3.4028234663852886e38", "3e38",
    "1e30", "1e-30", "1e-40", "1e-45", "65504.0", "100.0", "-100.0", "4294967296.0", "2147483648.0",
)  # fmt: skip
_UNARY = (
    "abs acos acosh asin asinh atan atanh ceil cos cosh erf exp exp2 exp10 floor log log2 log10 "
    "log1p nearbyint round rsqrt sigmoid sin sinh sqrt tan tanh trunc exp log sqrt abs"
)
_BINARY = "pow pow atan2 fmod hypot copysign nextafter min max min max"
_ON_INTEGERS = (
    "floordiv floormod truncdiv truncmod shift_left shift_right bitwise_and bitwise_or "
    "bitwise_xor min max"
)
_WITH_CONSTANT = ("Add", "Div", "Mod", "FloorDiv", "LShift", "RShift")


def _is_float(dtype):
    return "float" in dtype


class Expressions:
    """`at` is the index at which buffers are read. A `fixed` expression has only constants."""

    def __init__(self, dice, at):
        self.dice, self.at = dice, at
        self.params = {}
        self.bound = {}
        self.rare = dice.one_of(0, 0, 0.2)

    def make(self, dtype, depth, fixed=False):
        dice = self.dice
        fixed = fixed or dice.chance(0.12)
        if depth <= 0 or dice.chance(0.1):
            return self._leaf(dtype, fixed)

        def inner(other=dtype, constant=False):
            return self.make(other, depth - dice.one_of(1, 1, 2), fixed or constant)

        if dice.chance(0.17):
            return cast(dtype, inner(dice.one_of("bool", *(self.dtype() for _ in range(4)))))
        if dice.chance(0.12):
            choice = dice.one_of("Select", "if_then_else")
            return f"T.{choice}({inner('bool')}, {inner()}, {inner()})"
        if dtype in ("float32", "int32", "uint32") and dice.chance(0.07):
            return f'T.reinterpret("{dtype}", {inner(dice.one_of("float32", "int32", "uint32"))})'
        if dtype == "bool":
            return self._condition(inner)
        if dice.chance(0.35):
            operator = dice.choice("+-**/" if _is_float(dtype) else "+-*")
            return f"({inner()} {operator} {inner(constant=dice.chance(0.3))})"
        return self._float(inner) if _is_float(dtype) else self._integer(inner)

    def dtype(self):
        return self.dice.dtype(self.rare)

    def _float(self, inner):
        dice = self.dice
        if dice.chance(0.6):
            return f"T.{dice.choice(_UNARY.split())}({inner()})"
        if dice.chance(0.1):
            return f"T.fma({inner()}, {inner()}, {inner()})"
        return f"T.{dice.choice(_BINARY.split())}({inner()}, {inner(constant=dice.chance(0.4))})"

    def _integer(self, inner):
        dice = self.dice
        if dice.chance(0.2):
            return f"T.{dice.one_of('abs', 'bitwise_not', 'popcount', 'clz')}({inner()})"
        name = dice.choice(_ON_INTEGERS.split())
        return f"T.{name}({inner()}, {inner(constant=dice.chance(0.5))})"

    def _condition(self, inner):
        dice = self.dice
        if dice.chance(0.55):
            other = "bool" if dice.chance(0.08) else self.dtype()
            name = dice.one_of("LT", "LE", "GT", "GE", "EQ", "NE")
            return f"T.{name}({inner(other)}, {inner(other)})"
        if dice.chance(0.2):
            return f"T.{dice.one_of('isnan', 'isinf', 'isfinite')}({inner('float32')})"
        if dice.chance(0.25):
            return f"T.{dice.one_of('Not', 'Not', 'bitwise_not')}({inner()})"
        name = dice.one_of("And", "Or", "And", "Or", "bitwise_and", "bitwise_or", "bitwise_xor")
        return f"T.{name}({inner()}, {inner()})"

    def _leaf(self, dtype, fixed):
        dice = self.dice
        if dtype == "bool":
            return f"T.LT({self._leaf('float32', fixed)}, T.float32(0.5))"
        if fixed or dice.chance(0.15):
            return self._constant(dtype)
        if dtype in self.bound and dice.chance(0.5):
            return self.bound[dtype]
        if dice.chance(0.1):
            return cast(dtype, self.at)
        if dice.chance(0.1) and "float8" not in dtype:
            self.params[f"s_{dtype}"] = f"s_{dtype}: T.{dtype}"
            return f"s_{dtype}"
        if dtype in ("int64", "float16", "int8") and dice.chance(0.5):
            return cast(dtype, self._leaf("float32" if _is_float(dtype) else "int32", False))
        name = f"{dice.choice('AB')}_{dtype}"
        self.params[name] = buffer(name, dtype)
        return f"{name}[{self.at}]"

    def _constant(self, dtype):
        dice, bits = self.dice, 8 * bytes_of(dtype)
        if dice.chance(0.08):
            return f'T.{dice.one_of("min_value", "max_value")}("{dtype}")'
        if _is_float(dtype):
            is_odd = bits >= 32 and dice.chance(0.3)
            choices = _ODD_FLOATS if is_odd else _FLOATS + _ODD_FLOATS[:3] * dice.chance(0.2)
            return f"T.{dtype}({dice.choice(choices)})"
        numbers = [0, 1, 2, 3, 7, 8, 31, 32, 33, 64, 100, 2 ** (bits - 2), 2 ** (bits // 2)]
        numbers += [] if dtype.startswith("u") else [-1, -2, -5]
        return f"T.{dtype}({dice.choice(numbers)})"


def _kernel(dice, lanes):
    at = f"tx * {lanes} + v" if lanes > 1 else "tx"
    expressions = Expressions(dice, at)
    dtype, lines = expressions.dtype(), []
    if dice.chance(0.2):
        held = dice.one_of("bool", expressions.dtype(), expressions.dtype())
        lines.append(f"held: T.let = {expressions.make(held, 2)}")
        expressions.bound[held] = "held"
    value = expressions.make(dtype, dice.one_of(1, 2, 2, 3, 3, 4))
    stores = [f"out[{at}] = {value}"]
    before, after = [], []
    if dice.chance(0.15):
        kept = dice.one_of("bool", expressions.dtype(), expressions.dtype())
        slot = "v" if lanes > 1 else "0"
        before = [allocation("kept", kept, lanes, "local")]
        stores = [f"kept[{slot}] = {cast(kept, value)}"]
        after = [f"out[{at}] = {cast(dtype, f'kept[{slot}]')}"]
    if dice.chance(0.15):
        stores = [f"if {expressions.make('bool', 2)}:", *indented(stores)] if not after else stores
    lines += stores
    if lanes > 1:
        loop = f"for v in T.vectorized({lanes}):"
        lines, after = [loop, *indented(lines)], after and [loop, *indented(after)]
    params = [*expressions.params.values(), buffer("out", dtype)]
    return function(params, before + lines + after, tx=16)


def scalar(dice):
    return _kernel(dice, 1)


def vector(dice):
    return _kernel(dice, dice.one_of(2, 2, 3, 4, 4, 4, 4, 4, 8, dice.one_of(5, 6, 8, 16)))


def constant(dice):
    """A compiler works these out itself, and WGSL's is strict about what they come to."""
    lanes = dice.one_of(1, 1, 1, 2, 4)
    expressions = Expressions(dice, at := f"tx * {lanes} + v")
    expressions.rare = 0.1 * (dice.api != "webgpu")
    dtype = expressions.dtype()
    value = expressions.make(dtype, dice.one_of(2, 3, 3, 4), fixed=True)
    operator = dice.choice(("Add", "Div", "Mul") if _is_float(dtype) else _WITH_CONSTANT)
    loop = f"for v in T.{'vectorized' if lanes > 1 else 'serial'}({lanes}):"
    lines = [loop, f"    out[{at}] = T.{operator}(A[{at}], {value})"]
    return function([buffer("A", dtype), buffer("out", dtype)], lines, tx=16)
