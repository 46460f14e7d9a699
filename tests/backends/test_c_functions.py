"""Calls of C's functions by name: every form that capdb passes, a real compiler takes."""

from itertools import product

import pytest

import capdb
from capdb.backends.c_family.functions import spellings
from capdb.backends.c_family.overloads import check_arguments
from capdb.facts.vocabulary import Api
from capdb.ir.nodes import parse_dtype
from corpus.judges import generated, opencl_source
from kernels import buffers, kernel, rules

SM_90 = {"kind": "cuda", "arch": "sm_90"}
INTEGERS = ("int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64")


def call(name, dtypes):
    operands = "".join(f", X_{dtype}[tx + {i}]" for i, dtype in enumerate(dtypes))
    return f'X_{dtypes[0]}[tx] = T.call_pure_extern("{dtypes[0]}", "{name}"{operands})'


def calling(calls):
    dtypes = sorted({dtype for _, each in calls for dtype in each})
    params = ", ".join(buffers(dtype, names=[f"X_{dtype}"]) for dtype in dtypes)
    return kernel("\n".join(call(*each) for each in calls), params)


def passed_calls(api, dtypes):
    lists = {(each,) * count for each in dtypes for count in (1, 2, 3)}
    lists |= {(*[each] * count, "int32") for each in dtypes for count in (1, 2)}
    return [
        (name, each)
        for name, each in product(sorted(spellings(api).keys() - {"barrier"}), sorted(lists))
        if not check_arguments(name, [parse_dtype(dtype) for dtype in each], api)
    ]


@pytest.mark.parametrize(
    "dtypes", [("float32", "float64"), ("float16",), ("bfloat16",), INTEGERS], ids="-".join
)
def test_cuda_has_every_form_that_passes(dtypes, nvcc):
    function = calling(passed_calls(Api.CUDA, dtypes))
    assert "unsupported-feature" not in rules(capdb.check(function, "sm_90"))
    assert nvcc(generated(function, SM_90), "sm_90").message == ""


def test_opencl_has_every_form_that_passes(pocl):
    function = calling(passed_calls(Api.OPENCL, ("float32", "float64", *INTEGERS)))
    assert pocl(opencl_source(function)).accepted


@pytest.mark.parametrize(
    ("name", "dtype", "severity"),
    [("Max", "int64", "unknown"), ("Add", "uint64", "unknown"), ("Add", "int64", "error")],
)
def test_a_wide_atomic_is_an_error_only_if_nvrtc_refuses_it_too(name, dtype, severity, nvcc):
    atomic = f'T.call_extern("{dtype}", "atomic{name}", T.address_of(B[tx]), A[tx])'
    function = kernel(f"T.evaluate({atomic})", buffers(dtype))
    source = generated(function, SM_90)
    as_in_nvrtc = source.replace("uint64_t*", "unsigned long long*").replace(
        "int64_t*", "long long*"
    )
    assert not nvcc(source, "sm_90").accepted
    assert nvcc(as_in_nvrtc, "sm_90").accepted == (severity == "unknown")
    assert [each.severity for each in capdb.check(function, "sm_90").findings] == [severity]


@pytest.mark.parametrize(
    ("name", "dtypes"),
    [
        ("maxf", ["float32"] * 2),
        ("__sqrtf", ["float32"]),
        ("__exp2f", ["float32"]),
        ("hmax", ["float16"] * 2),
        ("clz", ["int32"]),
        ("acos", ["float16"]),
        ("powf", ["float32"]),
        ("ldexp", ["float32"]),
    ],
)
def test_a_name_that_only_looks_like_cudas_does_not_pass(name, dtypes, nvcc, write):
    function = calling([(name, dtypes)])
    source = generated(function, SM_90)
    assert not nvcc(source, "sm_90").accepted
    assert "unsupported-feature" in rules(capdb.check(function, "sm_90"))
    if name not in spellings(Api.CUDA):
        assert "unsupported-feature" in rules(capdb.check(write("k.cu", source), "sm_90"))
