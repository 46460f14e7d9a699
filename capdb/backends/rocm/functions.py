"""The functions that a kernel can call: LLVM's intrinsics, and those of ROCm's library ocml."""

import re
from collections.abc import Iterator
from functools import cache

from capdb.backends.backend import Backend
from capdb.backends.cures import OTHER_TERMS
from capdb.backends.fault import Case, Effect, Example, FinalKernel, Form, fault
from capdb.backends.lazy import Node, ed, ir, tirx, tvm
from capdb.support.files import package_text

_WITHOUT_A_RULE = (
    "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "copysign", "cosh", "exp10", "fmod",
    "hypot", "ldexp", "log1p", "nextafter", "sinh", "tan",
)  # fmt: skip
_NOT_IN_FLOAT64 = ("cos", "exp", "exp2", "log", "log10", "log2", "pow", "sin")
_IN_EVERY_TYPE = ("ceil", "fabs", "floor", "fmuladd", "nearbyint", "sqrt", "trunc")
_OF_A_SHUFFLE = ("amdgcn.mbcnt.lo", "amdgcn.mbcnt.hi", "amdgcn.ds.bpermute")
_KNOWN_INTRINSICS = {f"llvm.{name}" for name in (*_NOT_IN_FLOAT64, *_IN_EVERY_TYPE, *_OF_A_SHUFFLE)}


@cache
def ocml_names() -> frozenset[str]:
    listed = re.sub(r"#.*", "", package_text("capdb.backends.rocm", "ocml.txt"))
    return frozenset(
        f"__ocml_{stem}_{suffix}"
        for suffixes, stems in re.findall(r"\[(.*)\]([^[]*)", listed)
        for suffix in suffixes.split()
        for stem in stems.split()
    )


def from_ocml(call: Node) -> Node:
    """A float of 16 bits is worked out as float32."""
    name, dtype = ir.op_name(call), ir.element_dtype(call)
    is_wide = dtype.scalar == "float64"
    if name == "sigmoid" and is_wide:
        return 1 / (1 + from_ocml(tirx.exp(-call.args[0])))
    is_missing = name in _WITHOUT_A_RULE or (is_wide and name in (*_NOT_IN_FLOAT64, "erf", "tanh"))
    working = "float64" if is_wide else "float32"
    if not is_missing or dtype.is_integer or (name == "nextafter" and dtype.scalar != working):
        return call
    operands = [ed.cast(working, each) for each in call.args]
    if name == "ldexp":
        operands[1] = ed.cast("int32", call.args[1])
    function = f"__ocml_{name}_f{working[-2:]}"
    return ed.cast(dtype, tirx.call_pure_extern(working, function, *operands))


def _named_calls(kernel: FinalKernel) -> Iterator[tuple[str, Node]]:
    for call in ir.find_all(kernel.bodies, tvm.ir.Call):
        if ir.op_name(call).startswith("call_llvm_"):
            yield tvm.target.codegen.llvm_get_intrinsic_name(ir.constant(call.args[0])), call
        elif name := ir.extern_name(call):
            yield name, call


def _has_its_own_types(name: str, call: Node) -> bool:
    """The linker joins a call to ocml's function whatever the types."""
    dtypes = filter(None, map(ir.dtype_of, (call, *call.args)))
    floats = {str(each) for each in dtypes if not each.is_integer}
    return floats == {f"float{name.rpartition('_f')[2]}"}


@fault(
    "rocm-undefined-function", Effect.REFUSED, Form.FINAL,
    Example("gfx942", "B[i] = T.tan(A[i])"), OTHER_TERMS,
)  # fmt: skip
def undefined_function(kernel: FinalKernel, _: Backend) -> Iterator[str | Case]:
    """TVM gives C's names to the functions that it has no rule for, and links only ROCm's ocml,
    which has none of those. Which of LLVM's intrinsics a processor has, only LLVM can tell."""
    for name, call in _named_calls(kernel):
        if name in _KNOWN_INTRINSICS or (name in ocml_names() and _has_its_own_types(name, call)):
            continue
        is_intrinsic = name[:5] == "llvm." and tvm.target.codegen.llvm_lookup_intrinsic_id(name)
        if name in ocml_names():
            yield Case(f"{name} with other types than its name gives", is_doubt=True)
        elif is_intrinsic and not name.startswith("llvm.nvvm."):
            yield Case(name, is_doubt=True)
        else:
            yield f"calls {name}, which ROCm's linker does not find"


@fault(
    "rocm-float64-function", Effect.REFUSED, Form.FINAL,
    Example("gfx942", "B[i] = T.exp(A[i])", "float64"), OTHER_TERMS,
)  # fmt: skip
def float64_function(kernel: FinalKernel, _: Backend) -> Iterator[str]:
    """LLVM has no exponential, logarithm, power, sine or cosine of float64 for AMD's GPUs, and
    ends the process that asks for one."""
    for name, call in _named_calls(kernel):
        stem = name.removeprefix("llvm.")
        if stem != name and stem in _NOT_IN_FLOAT64 and ir.element_dtype(call).bits == 64:
            yield f"needs {stem} of float64, on which LLVM ends the process that builds it"
