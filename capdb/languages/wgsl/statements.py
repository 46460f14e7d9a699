"""Validates variables, and the body of a function."""

from typing import NamedTuple

from capdb.languages.known_names import known_names
from capdb.languages.wgsl import operators, tree
from capdb.languages.wgsl.expressions import Scope, Signature
from capdb.languages.wgsl.problems import Problem, Report, WgslError, mismatch, too_deep
from capdb.languages.wgsl.tokens import spelled, unexpected
from capdb.languages.wgsl.values import INTEGERS, UNKNOWN, VOID, Type, Value, concrete, numeric

_BOOL = numeric("bool", 1)
_SPACES = ("function", "private", "workgroup", "uniform", "storage read", "storage read_write")
_MOST_STATEMENTS = 127
"""Chromium's limit on nesting, towards which a condition or a loop and its block count one each."""


class Memory(NamedTuple):
    """A `var`."""

    name: str
    type: Type
    space: str
    at: int


def is_valid_name(name: str) -> bool:
    is_reserved = name in known_names("wgsl_reserved") or name.startswith("__") or name == "_"
    return name.isidentifier() and not is_reserved


def require_name(name: str, report: Report) -> None:
    if not is_valid_name(name):
        report.is_garbled |= not name.isidentifier() or name in ("true", "false")
        reason = "reserves" if name.isidentifier() else "does not take for a name"
        report.add(WgslError(Problem.RESERVED_NAME, f"uses the name {name}, which WGSL {reason}"))


def declared_value(variable: tree.Variable, scope: Scope) -> Value:
    """What the name of a `var`, `let`, `const` or `override` stands for."""
    keyword, report = variable.keyword, scope.report
    require_name(variable.name, report)
    words = [each.name if isinstance(each, tree.Name) else "?" for each in variable.space]
    for word in words:
        scope.find_unless_hidden(word)
    stated = variable.type and scope.type(variable.type)
    value = scope.value(variable.value) if variable.value else UNKNOWN
    kind = stated or (value.type if keyword == "const" else concrete(value.type))
    constant = scope.require(value, kind).constant
    if keyword != "var":
        scope.has_pointers |= value.type.kind == "ptr"
        if keyword == "override" or (keyword == "const" and constant is None):
            report.skip(f"the value of the {keyword} {variable.name}")
        return Value(kind, None if keyword == "let" else constant)
    space = "storage read" if words == ["storage"] else " ".join(words) or "function"
    if space not in _SPACES or not _is_plain(kind, space):
        report.skip(f"{kind} in {space} memory")
    return Value(kind, None, space)


def _is_plain(kind: Type, space: str) -> bool:
    """Numbers, in a structure or in arrays. What else memory may hold depends on many rules."""
    if kind.kind == "array" and space != "uniform" and (kind.count or "storage" in space):
        return kind.element is not None and _is_plain(kind.element, "")
    return all(each.kind in ("", "numeric", "matrix") for each in kind.members.values() or [kind])


class Body:
    """Validates as it is made."""

    def __init__(self, function: tree.Function, signature: Signature, scope: Scope) -> None:
        self._scope, self._report, self._result = scope, scope.report, signature.result
        self._is_entry_point = "compute" in function.attributes
        self.variables: list[Memory] = []
        match function.body.statements:
            case [*_, (_, tree.Simple("return"))]:
                pass
            case _ if signature.result is not VOID:
                self._report.skip(f"whether {function.name} always returns a value")
        for parameter, kind in zip(function.parameters, signature.parameters, strict=True):
            scope.declare(parameter.name, Value(kind))
        self._statements(function.body, 2, False)

    def _statements(self, block: tree.Block, depth: int, may_jump: bool) -> None:
        for at, statement in block.statements:
            self._report.move_to(at)
            self._statement(statement, depth, may_jump)

    def _statement(self, statement: tree.Statement | None, depth: int, may_jump: bool) -> None:
        scope, report = self._scope, self._report
        if statement and depth > _MOST_STATEMENTS:
            report.add(too_deep(f"over {_MOST_STATEMENTS // 2 - 1} conditions and loops"))
        match statement:
            case tree.Assignment():
                self._assign(*statement)
            case tree.Variable(name=name):
                scope.declare(name, value := declared_value(statement, scope))
                if value.space:
                    self.variables.append(Memory(name, value.type, "function", report.at))
                if value.space not in ("", "function"):
                    report.add(mismatch(f"declares {value.space} memory in a function"))
            case tree.Simple(keyword, operands):
                self._simple(keyword, operands[0] if operands else None, may_jump)
            case tree.Block(_, keyword, selectors):
                if keyword:
                    report.skip(f"the rules of `{keyword}`")
                for each in selectors:
                    if not (isinstance(each, tree.Name) and each.name == "default"):
                        scope.value(each)
                with scope.block():
                    self._statements(statement, depth + 1, may_jump or bool(keyword))
            case tree.If(condition, then, otherwise):
                scope.require(scope.value(condition), _BOOL)
                self._statement(then, depth + 1, may_jump)
                self._statement(otherwise, depth + 1, may_jump)
            case tree.Loop(start, condition, step, body):
                with scope.block():
                    self._statement(start, depth + 1, False)
                    if condition:
                        scope.require(scope.value(condition), _BOOL)
                    if (
                        not condition
                        or type(start) is tree.Simple
                        or type(step) in (tree.Simple, tree.Variable)
                    ):
                        report.skip("an unusual head of a `for`")
                    self._statement(step, depth + 1, False)
                    self._statement(body, depth + 1, True)
            case tree.Invalid(error, words):
                is_declaration = words[:1] in (["let"], ["var"], ["const"]) and len(words) > 1
                if is_declaration and ":" in words and words[1] != "<":
                    require_name(spelled(words[1 : words.index(":")]), report)
                report.add(error)
                for word in words:
                    scope.find(word)
                if is_declaration:
                    scope.declare(words[1], UNKNOWN)

    def _assign(self, node: tree.Expression, symbol: str, source: tree.Expression) -> None:
        scope = self._scope
        target, value = scope.value(node), scope.value(source)
        try:
            if symbol in ("++", "--") and target.type.kind and str(target.type) not in INTEGERS:
                raise mismatch(f"applies {symbol} to {target.type}")
            if symbol != "=":
                value = scope.apply(operators.binary, symbol[:-1], Value(target.type), value)
        except WgslError as error:
            self._report.add(error)
        scope.require(value, target.type)
        if target.type.kind and target.space in ("", "uniform", "storage read"):
            if target.space or not node.operands:
                self._report.add(mismatch("assigns to what is read-only"))
            self._report.skip("an assignment to several lanes, or to a part of a value")

    def _simple(self, keyword: str, node: tree.Expression | None, may_jump: bool) -> None:
        scope, report = self._scope, self._report
        if keyword == "return" and node and self._is_entry_point:
            detail = "returns a value, which an entry point of WGSL cannot"
            report.add(WgslError(Problem.TYPE_MISMATCH, detail))
        value = scope.value(node) if node else Value(VOID)
        if keyword == "return":
            if node or self._result is not VOID:
                scope.require(value, self._result)
        elif keyword in ("break", "continue"):
            if node or not may_jump:
                report.add(unexpected(keyword))
        elif keyword:
            if keyword != "_ =" or not value.type.scalar:
                report.skip(f"`{keyword}`")
        elif value.type is not VOID:
            name = node.callee.name if isinstance(node, tree.Call) else "an expression"
            if not (name.startswith(("atomic", "texture")) or type(scope.find(name)) is Signature):
                report.add(
                    WgslError(Problem.SYNTAX, f"drops the result of {name}, which WGSL forbids")
                )
