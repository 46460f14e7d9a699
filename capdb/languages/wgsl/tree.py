"""The syntax tree. Equal text shares its nodes, so only blocks and modules hold positions."""

from dataclasses import dataclass, field
from typing import NamedTuple

from capdb.languages.wgsl.problems import WgslError


class Expression:
    operands: tuple["Expression", ...] = ()


@dataclass(eq=False)
class Literal(Expression):
    text: str


@dataclass(eq=False)
class Name(Expression):
    """Of a value or a type. Its operands are those in angle brackets."""

    name: str
    operands: tuple[Expression, ...] = ()


@dataclass(eq=False)
class Call(Expression):
    callee: Name
    operands: tuple[Expression, ...] = field()


@dataclass(eq=False)
class Operation(Expression):
    """A unary or binary operator, `[]` on a whole and an index, or a member such as `.x`."""

    symbol: str
    operands: tuple[Expression, ...] = field()
    is_bare: bool = False
    """A binary operator with no parentheses around it."""


Attributes = dict[str, tuple[Expression, ...]]


class Variable(NamedTuple):
    keyword: str
    """var, let, const, override or alias. A parameter or a member has none."""
    name: str
    space: tuple[Expression, ...]
    type: Expression | None
    value: Expression | None
    attributes: Attributes

    @property
    def builtin(self) -> str:
        """The input that a parameter is, if that is its only attribute."""
        match list(self.attributes.items()):
            case [("builtin", (Name(name),))]:
                return name
        return ""


class Assignment(NamedTuple):
    target: Expression
    symbol: str
    """Such as `=` or `+=`; or `++` or `--`, whose value is 1."""
    value: Expression


class Simple(NamedTuple):
    keyword: str
    """That of a jump, a directive, `const_assert` or `_ =`. A call has none."""
    operands: tuple[Expression, ...]


class Invalid(NamedTuple):
    """Stands for a statement that cannot be parsed."""

    error: WgslError
    words: list[str]


class Block(NamedTuple):
    statements: list[tuple[int, "Statement"]]
    keyword: str = ""
    """switch, case, default, loop or continuing; or `@` for a statement with attributes."""
    selectors: tuple[Expression, ...] = ()


class If(NamedTuple):
    condition: Expression
    then: Block
    otherwise: "Statement | None"


class Loop(NamedTuple):
    """A `for` or a `while`."""

    start: "Statement | None"
    condition: Expression | None
    step: "Statement | None"
    body: Block


class Function(NamedTuple):
    name: str
    parameters: list[Variable]
    result: Expression | None
    body: Block
    attributes: Attributes


class Structure(NamedTuple):
    name: str
    members: list[Variable]


Statement = Variable | Assignment | Simple | Invalid | Block | If | Loop
Named = Variable | Function | Structure
Module = list[tuple[int, Named | Simple, int]]
"""Each declaration, between its start and its end in the text."""
