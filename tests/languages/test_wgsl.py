"""The front end for WGSL, against Chromium."""

import re

import pytest
import tvm

import built_files
import capdb
from capdb.languages.wgsl import tree
from capdb.languages.wgsl.parser import parse
from kernels import kernel

DEVICE = "webgpu-default"


def shader(body, declarations=""):
    return f"""@group(0) @binding(0) var<storage, read_write> out : array<f32>;
@group(0) @binding(1) var<storage, read> given : array<i32>;
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_id) t : vec3<u32>, @builtin(workgroup_id) w : vec3<u32>) {{
  {body}
}}
{declarations}
"""


def layouts(source):
    bare = re.sub(r"//.*", "", source)
    yield source.replace("\n  ", "\n    ")
    yield source.replace("\n  ", "\n\t").replace("\n", "\r\n")
    yield re.sub(r"\s*([(){};,:\[\]])\s*", r"\1", " ".join(bare.split()))
    yield re.sub(r"[ (]", lambda gap: f"{gap[0]} /* ; /* }} */ */ // {{\n", bare)
    yield re.sub(r"(@compute) (@workgroup_size\(.*?\))", r"\2 \1", source)


def verdict(path):
    """The faults found, and whether some of the WGSL was not judged."""
    findings = capdb.check(path, DEVICE).findings
    faults = {each.fault for each in findings if each.severity == "error"}
    return faults, any("does not check" in each.message for each in findings)


BARRIER, SHARED = "workgroupBarrier();", "var<workgroup> s : array<i32, 4>;"
JUDGED = {
    "abstract": ("let a = 1; var b = 2.5 * 2; out[a] = b + 0x1p-2 + 1e3 + f32(1u << 2);", "", None),
    "swizzle": ("var v = vec3(1, 2, t.x); v.y += 1; out[v.zx.x] = vec2f(v.rg).y;", "", None),
    "any-order": ("var a : Row; a[N - 1] = 1;", "alias Row = array<f32, N>; const N = 3;", None),
    "helper": ("out[0] = twice(1);", "fn twice(x : f32) -> f32 { return x * 2; }", None),
    "member": ("var p : P; p.b.x = p.a;", "struct P { a : f32, b : vec2f, }", None),
    "hides-later": ("out[0] = exp(out[1]); let exp = 1; out[exp] = 2;", "", None),
    "comparisons": ("if t.x < 1 || t.y > 2 && true {}", "", "syntax"),
    "template": ("out[0] = select(0.0, f32(t.x < t.y), (t.x >> 1) > 2);", "", None),
    "two-signs": ("out[0] = out[1]--1.0 + --2.0;", "", None),
    "unevaluated": ("if (false && (1 / 0 > 1)) {}", "", None),
    "no-semicolon": ("out[0] = 1.0", "", "syntax"),
    "stray-break": ("break;", "", "syntax"),
    "dropped": ("sqrt(out[0]);", "", "syntax"),
    "cast": ("out[0] = ((f32*)out)[1];", "", "pointer-cast"),
    "126-brackets": (f"out[0] = {'(' * 126}1.0{')' * 126};", "", None),
    "127-brackets": (f"out[0] = {'(' * 127}1.0{')' * 127};", "", "deep-nesting"),
    "500-terms": (f"let a = out[0]; out[0] = a{' + a' * 500};", "", None),
    "520-terms": (f"let a = out[0]; out[0] = a{' + a' * 520};", "", "deep-nesting"),
    "long-else": ("if t.x > 0 {}" + " else if t.x > 1 {}" * 130, "", "deep-nesting"),
    "keyword": ("var let : array<f32, 2>; let[0] = 1.0;", "", "reserved-name"),
    "no-name": ("let a-b : f32 = 1.0;", "", "reserved-name"),
    "hidden": ("out[0] = abs(out[1]); { let abs = 1; out[0] = abs(out[1]); }", "", "hidden-name"),
    "hidden-space": ("", "var<private> read : f32;", "hidden-name"),
    "twice": ("let t = 1;", "", "hidden-name"),
    "out-of-scope": ("{ let a = 1; out[a + 1] = 1; } out[a + 1] = 1;", "", "undeclared-name"),
    "missing": ("out[0] = erf(out[1]);", "", "missing-function"),
    "mixed": ("out[0] = out[1] * given[0];", "", "type-mismatch"),
    "retyped": ("let a = 1; out[(a)] = 1; { let a = 1.0; out[(a)] = 1; }", "", "type-mismatch"),
    "inferred": ("let a = 1; out[0] = a;", "", "type-mismatch"),
    "read-only": ("given[0] = 1;", "", "type-mismatch"),
    "argument": ("f(1.5);", "fn f(x : i32) {}", "type-mismatch"),
    "recursive": ("f();", "fn f() { f(); }", "type-mismatch"),
    "overflow": ("out[0] = exp(BIG);", "const BIG = 100f;", "non-finite-constant"),
    "negative": ("let a = t.x + -1;", "", "invalid-constant"),
    "folded-index": ("s[2 * 2] = 1;", SHARED, "constant-index"),
    "shared-test": (f"if s[0] > 0 {{ {BARRIER} }}", SHARED, "nonuniform-barrier"),
    "uniform-load": (f"if workgroupUniformLoad(&s[w.x]) > 0 {{ {BARRIER} }}", SHARED, None),
    "varying-load": ("_ = workgroupUniformLoad(&s[t.x]);", SHARED, "nonuniform-barrier"),
    "next-round": (f"var n = 0u; while n < 4 {{ {BARRIER} n = t.x; }}", "", "nonuniform-barrier"),
    "hidden-at-break": (
        f"var n = 0u; while true {{ var n = t.x; break; }} if n > 0 {{ {BARRIER} }}", "", None,
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", JUDGED)
def test_verdict_is_chromiums_in_any_layout(name, chromium, write):
    body, declarations, fault = JUDGED[name]
    source = shader(body, declarations)
    assert chromium.compile(source, "main", {}).accepted == (fault is None)
    for text in (source, *layouts(source)):
        assert verdict(write("a.wgsl", text)) == ({f"wgsl-{fault}"} if fault else set(), False)


# In each, the first choice is right and the second is wrong.
NOT_JUDGED = {
    "switch": ("switch given[0] { case 1, 2: { break; } «default|case 3» { out[0] = 1; } }", ""),
    "loop": ("var i = 0; loop { continuing { i++; «break if i > 3;|» } }", ""),
    "pointer": ("var a = 1; set_to(&a);", "fn set_to(p : ptr<function, «i32|u32»>) { *p = 2; }"),
    "matrix": ("out[0] = (mat2x2f(1, 2, 3, 4) * «vec2f|vec3f»(out[1])).x;", ""),
    "atomic": ("atomicAdd(&n, «1|1.5»);", "var<workgroup> n : atomic<u32>;"),
    "texture": ("", "fn f(image : texture_2d<f32>) { _ = textureLoad(image, «vec2|vec3»(0), 0); }"),
    "built-in": ("out[0] = length(«vec2f|vec2i»(t.xy));", ""),
    "override": ("out[0] = scale;", "@id(«1|-1») override scale = 2.0;"),
    "structure": ("var p = P(«1|1, 2»); out[0] = p.a;", "struct P { @align(16) a : f32 }"),
    "result": ("out[0] = f(true);", "fn f(b : bool) -> f32 { «|if b» { return 1; } }"),
    "assertion": ("const_assert 1 «<|>» 2;", ""),
    "stage": ("", "@fragment fn paint() -> «@location(0)|» vec4f { return vec4f(); }"),
}  # fmt: skip


@pytest.mark.parametrize("name", NOT_JUDGED)
def test_what_is_not_judged_is_neither_an_error_nor_a_pass(name, chromium, write):
    for choice, is_right in ((r"\1", True), (r"\2", False)):
        source = re.sub(r"«(.*?)\|(.*?)»", choice, shader(*NOT_JUDGED[name]))
        assert chromium.compile(source, "main", {}).accepted == is_right
        assert verdict(write("a.wgsl", source)) == (set(), True)


def test_generated_wgsl_is_judged_as_its_ir_in_any_layout(write):
    function = kernel('B[tx] = T.call_pure_extern("float32", "max", A[tx], tx)')
    (expected,) = capdb.check(function, DEVICE).errors
    source = built_files.source(function, "webgpu")
    for text in (source, *layouts(source)):
        (found,) = capdb.check(write("a.wgsl", text), DEVICE).errors
        assert (found.fault, found.message) == ("wgsl-type-mismatch", expected.message)


@pytest.mark.parametrize("name", ["a/b", "a b", "1x", "a[0]", "a,b", "true"])
@pytest.mark.parametrize("role", ["tile", "counter"])
def test_a_name_that_is_none_is_one_error(role, name):
    body = 'tile = T.alloc_buffer((64,), "float32", scope="shared")\n'
    body += "for counter in range(3):\n    tile[tx] = A[tx + counter]\nB[tx] = tile[63 - tx]"
    renamed = tvm.ir.save_json(kernel(body)).replace(f'"{role}"', f'"{name}"')
    (error,) = capdb.check(tvm.ir.load_json(renamed), DEVICE).findings
    assert (error.fault, f"the name {name}," in error.message) == ("wgsl-reserved-name", True)


def test_a_call_that_is_not_judged_is_unknown_in_ir():
    report = capdb.check(kernel('B[tx] = T.call_pure_extern("float32", "length", tx)'), DEVICE)
    assert report.ok
    assert not report.complete


def test_imported_code_is_no_finding_in_ir():
    code = "fn norm(x : f32) -> f32 { return length(vec2(x)); }"
    call = 'B[tx] = T.call_pure_extern("float32", "norm", A[tx])'
    function = kernel(f'with T.attr(0, "pragma_import_c", "{code}"):\n    {call}')
    assert code in built_files.source(function, "webgpu")
    assert capdb.check(function, DEVICE).findings == []


def test_a_statement_has_one_error_and_one_for_each_number_out_of_range(write):
    path = write("a.wgsl", shader("s[2 + 2] = s[2 + 3] + s[6] + s[-1];", SHARED))
    found = [
        re.search(r"index (\S+)", each.message)[1] for each in capdb.check(path, DEVICE).errors
    ]
    assert sorted(found) == ["-1", "4", "6"]


def test_an_error_has_its_line(write):
    path = write("a.wgsl", shader("/* one\n two */ let a = 1;\n\n out[0] =\n a;"))
    assert [each.location.line for each in capdb.check(path, DEVICE).errors] == [8]


def test_the_tree_has_precedence_and_every_statement():
    ((*_, (_, function, _)),) = parse(shader("for (;;) { if true {} else { a[0] += b - c * d; } }"))
    ((_, loop),) = function.body.statements
    ((_, branch),) = loop.body.statements
    ((_, store),) = branch.otherwise.statements
    assert isinstance(store, tree.Assignment)
    assert (store.target.symbol, store.symbol, store.value.symbol) == ("[]", "+=", "-")
    assert [each.name for each in store.value.operands[1].operands] == ["c", "d"]


MANY = 3000
HOSTILE = {
    "parentheses": (f"out[0] = {'(' * MANY}1{')' * MANY};", ""),
    "braces": ("{" * MANY + "}" * MANY, ""),
    "signs": (f"out[0] = {'- ' * MANY}1;", ""),
    "templates": (f"var a : {'array<' * MANY}f32{'>' * MANY};", ""),
    "else": ("if true {}" + " else if true {}" * MANY, ""),
    "digits": (f"out[0] = {'1' * 9 * MANY}; out[0] = 0x{'f' * MANY}.0;", ""),
    "least": ("out[0] = -(-9223372036854775807 - 1);", ""),
    "constants": ("", "".join(f"const c{i} = c{i + 1};" for i in range(MANY))),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_text_gets_an_error_with_its_line(name, write, cli):
    path = write("a.wgsl", shader(*HOSTILE[name]))
    status, output, error = cli("check", path, "-d", DEVICE)
    assert status in (1, 2)
    assert re.search(r"a\.wgsl:[57]\b", output + error)
