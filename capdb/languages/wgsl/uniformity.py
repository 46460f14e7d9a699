"""WGSL's uniformity analysis: a barrier must be provably reached by all threads of a block.

It builds the graph of a function's steps, and searches back from each barrier. So it reads only the
expressions that a barrier depends on, and most of a kernel is arithmetic that none does.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from capdb.languages.wgsl import tree
from capdb.languages.wgsl.builtins import BARRIERS, SHUFFLES
from capdb.languages.wgsl.expressions import Scope, Signature
from capdb.languages.wgsl.problems import Problem, WgslError
from capdb.languages.wgsl.tree import Call, Expression, Name, Operation
from capdb.languages.wgsl.values import Value

_BARRIERS = (*BARRIERS, "workgroupUniformLoad")
_MOST_HIDDEN_NAMES = 100
_MOST_VISITS_PER_STEP = 30


def is_collective(name: str) -> bool:
    return name in _BARRIERS or (name.startswith(("subgroup", "quad")) and not name.islower())


def check_uniformity(entry: tree.Function, scope: Scope) -> bool:
    """Reports the first barrier that some threads may miss. False if it cannot tell."""
    graph = _Graph(entry, scope)
    for name, step, at in graph.collectives if graph.is_whole else ():
        if reason := graph.why_varying(step):
            what = "a barrier" if name in _BARRIERS else "a subgroup operation"
            detail = f"{what} under a condition that depends on {reason}"
            scope.report.move_to(at)
            scope.report.add(WgslError(Problem.NONUNIFORM_BARRIER, detail))
            return True
    return graph.is_whole


@dataclass(eq=False)
class _Step:
    """It varies between threads if what it reads does, or the control before it."""

    before: list["_Step"]
    reads: tuple[Expression, ...]
    renamed: dict[str, str]
    """A name of its own for each variable that hides another."""
    control: "_Step | None" = None
    """The step that decides which threads go on from here, if not this one."""
    writes: str = ""


class _Graph:
    def __init__(self, entry: tree.Function, scope: Scope) -> None:
        self.collectives: list[tuple[str, _Step, int]] = []
        self.is_whole = True
        """False once it has met what it does not follow."""
        self._scope, self._inputs = scope, {each.name: each.builtin for each in entry.parameters}
        self._has_nested = any(is_collective(name) for name in scope.uses - {*BARRIERS})
        self._visible = dict.fromkeys((*self._inputs, *scope.uses))
        self._renamed: dict[str, str] = {}
        self._written: set[str] = set()
        self._jumps: list[tuple[str, _Step]] = []
        self._seen: set[tuple[_Step, str]] = set()
        self._at, self._most_visits = 0, 10**5
        self._statement(entry.body, self._step([]))

    def _step(self, before: list[_Step], *reads: Expression | None) -> _Step:
        self._most_visits += _MOST_VISITS_PER_STEP
        step = _Step(before, tuple(filter(None, reads)), self._renamed)
        pending = [(node, before) for node in step.reads if self._has_nested or not node.operands]
        while pending:
            node, before = pending.pop()
            if isinstance(node, Call) and is_collective(name := node.callee.name):
                is_strict = name == "workgroupUniformLoad" or name in SHUFFLES[1:]
                needs = _Step(before, node.operands[-1:] if is_strict else (), step.renamed)
                self.collectives += (
                    [] if self._scope.find_global(name) else [(name, needs, self._at)]
                )
            if isinstance(node, Operation) and node.symbol in ("&&", "||"):
                left, right = node.operands
                pending += (left, before), (right, [_Step(before, (left,), step.renamed)])
            else:
                pending += ((each, before) for each in node.operands)
        return step

    def _statement(self, statement: tree.Statement | None, last: _Step) -> _Step | None:
        """Returns its last step, or None if control never gets to its end."""
        step: _Step | None = last
        jumps, renamed, visible = len(self._jumps), self._renamed, len(self._visible)
        match statement:
            case tree.Variable(name=name, value=value):
                return self._store(name, self._step([last], value), last, is_new=True)
            case tree.Assignment(target, symbol, value):
                keeps_some = symbol != "=" or target.operands
                step = self._step([last], value, target if keeps_some else None)
                while target.operands:
                    target = target.operands[0]
                return self._store(target.name if isinstance(target, Name) else "", step, last)
            case tree.Simple("return" | "break" | "continue" as keyword):
                self._jumps.append((keyword, last))
                return None
            case tree.Simple(_, operands):
                return self._store("", self._step([last], *operands), last)
            case tree.Block(statements, keyword):
                self.is_whole &= not keyword
                for self._at, each in statements:
                    step = step and self._statement(each, step)
            case tree.If(condition, then, otherwise):
                test = self._step([last], condition)
                ends = [self._statement(then, test), self._statement(otherwise, test)]
                step = self._join(ends, last, jumps)
            case tree.Loop(start, condition, advance, body):
                head = self._step([self._statement(start, last) or last])
                test = self._step([head], condition)
                end = self._join([self._statement(body, test), *self._take("continue", jumps)])
                head.before += filter(None, [end and self._statement(advance, end)])
                ends = [test if condition else None, *self._take("break", jumps)]
                step = self._join(ends, last, jumps)
        self._renamed = renamed
        while len(self._visible) > visible:
            self._visible.popitem()
        return step

    def _store(self, name: str, step: _Step, last: _Step, is_new: bool = False) -> _Step:
        if is_new and name in self._visible:
            self.is_whole &= len(self._renamed) < _MOST_HIDDEN_NAMES
            self._renamed = self._renamed | {name: f"{name} {self._at}"} if self.is_whole else {}
        step.control, step.writes = last.control or last, self._renamed.get(name, name)
        if is_new:
            self._visible[name] = None
            self._written.add(step.writes)
        return step

    def _take(self, keyword: str, since: int) -> list[_Step]:
        jumps = self._jumps[since:]
        self._jumps[since:] = [each for each in jumps if each[0] != keyword]
        return [step for kind, step in jumps if kind == keyword]

    def _join(
        self, ends: list[_Step | None], start: _Step | None = None, jumps: int = 0
    ) -> _Step | None:
        """The threads that were at `start` meet again, unless some have jumped since."""
        step = self._step([each for each in ends if each])
        if start and len(self._jumps) == jumps:
            step.control = start.control or start
        return step if step.before else None

    def why_varying(self, start: _Step) -> str | None:
        """It looks at steps, and at the value that a variable has after a step."""
        pending = [(start, "")]
        while pending and len(self._seen) < self._most_visits:
            step, variable = state = pending.pop()
            if state in self._seen:
                continue
            self._seen.add(state)
            if variable and variable != step.writes:
                pending += [(each, variable) for each in step.before]
                continue
            pending += [(each.control or each, "") for each in step.before]
            for name, member in self._names_read(step.reads):
                if (own := step.renamed.get(name, name)) in self._written:
                    pending += [(each, own) for each in step.before]
                elif reason := self._reason(name, member):
                    return reason
        self.is_whole &= not pending
        return None

    def _reason(self, name: str, member: str) -> str | None:
        if (builtin := self._inputs.get(name)) is not None:
            self.is_whole &= "invocation" in builtin or "workgroup" in builtin
            return name + member if "invocation" in builtin else None
        match self._scope.find_global(name):
            case Value(space="workgroup"):
                return f"the shared buffer {name}"
            case Value(space="private"):
                return f"the private variable {name}"
            case Value(space="storage read_write"):
                return f"{name.removesuffix('_ptr')}, which the kernel also writes"
        return "the result of a subgroup operation" if name in SHUFFLES else None

    def _names_read(self, roots: tuple[Expression, ...]) -> Iterator[tuple[str, str]]:
        """Each with the member that is taken of it. Taking an address reads only the indices."""
        pending = [(node, "") for node in roots]
        while pending:
            node, use = pending.pop()
            if isinstance(node, Name) and use != "&":
                yield node.name, use if use.startswith(".") else ""
            elif isinstance(node, Operation):
                first, *others = node.operands
                pending += [(each, "") for each in others]
                is_plain = others or use.startswith("atomic")
                pending.append((first, use if use == "&" else "" if is_plain else node.symbol))
            elif isinstance(node, Call) and (name := node.callee.name) in SHUFFLES:
                yield name, ""
            elif isinstance(node, Call) and name not in ("workgroupUniformLoad", "arrayLength"):
                is_own = isinstance(self._scope.find_global(name), Signature)
                if is_own or is_collective(name) or name.startswith("texture"):
                    self.is_whole = False
                else:
                    pending += [(each, name) for each in node.operands]
