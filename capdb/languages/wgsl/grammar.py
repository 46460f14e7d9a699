"""Parses the tokens of one piece: expressions, attributes, and statements that hold no block."""

from functools import lru_cache

from capdb.languages.wgsl import tree
from capdb.languages.wgsl.problems import Problem, WgslError, too_deep
from capdb.languages.wgsl.tokens import Group, Token, spelled, unexpected
from capdb.languages.wgsl.tree import Expression, Literal, Name, Operation

_PRODUCTS, _SUMS, SHIFTS = ("*", "/", "%"), ("+", "-"), ("<<", ">>")
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
ARITHMETIC = _SUMS + _PRODUCTS
_LOOSEST_FIRST = (("&&", "||"), ("&", "|", "^"), COMPARISONS, SHIFTS, (*_SUMS, "--"), _PRODUCTS)
_LEVELS: dict[Token, int] = {s: at for at, level in enumerate(_LOOSEST_FIRST) for s in level}
# The operators that an operand may have with no parentheses around it.
_MAY_HOLD: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(ARITHMETIC, ARITHMETIC),
    **dict.fromkeys(SHIFTS, ()),
    **dict.fromkeys(COMPARISONS, ARITHMETIC + SHIFTS),
    **{symbol: (symbol,) for symbol in "&|^"},
    **{symbol: (symbol, *ARITHMETIC, *SHIFTS, *COMPARISONS) for symbol in ("&&", "||")},
}
_UNARY = frozenset((*"-~!&*", "--"))
_ASSIGNMENTS = frozenset(f"{symbol}=" for symbol in ("", *ARITHMETIC, *SHIFTS, *"&|^"))
_MOST_BRACKETS = 128
"""Chromium's parser goes no deeper, in brackets of all kinds."""


def require_depth(depth: int) -> None:
    if depth > _MOST_BRACKETS:
        raise too_deep(f"brackets more than {_MOST_BRACKETS} deep")


@lru_cache(4096)
def _leaf(token: str) -> Expression:
    if token in ("true", "false") or token.removeprefix(".")[:1].isdigit():
        return Literal(token)
    if not token.isidentifier():
        raise unexpected(token)
    return Name(token)


class Cursor:
    """Reads tokens that stand in `level` brackets. `depth` is how deeply what it has read nests."""

    def __init__(self, tokens: list[Token], level: int = 0) -> None:
        self._tokens, self._at, self._level, self.depth = [*tokens, "", ""], 0, level, 0

    def peek(self) -> Token:
        return self._tokens[self._at]

    def take(self) -> str:
        token = self._tokens[self._at]
        self._at += token != ""
        return str(token)

    def accept(self, wanted: str) -> bool:
        return self._tokens[self._at] == wanted and self.take() == wanted

    def expect(self, wanted: str) -> None:
        if not self.accept(wanted):
            raise unexpected(self.peek())

    def parentheses(self) -> "Cursor":
        if not isinstance(token := self.peek(), Group) or self.take() != "(":
            raise unexpected(token)
        return Cursor(token.tokens)

    def expressions(self) -> tuple[Expression, ...]:
        items = []
        while self._tokens[self._at] not in ("", ":", "@"):
            items.append(self.expression())
            if not self.accept(","):
                break
        return tuple(items)

    def expression(self, loosest: int = 0) -> Expression:
        left = self._operand()
        while (level := _LEVELS.get(self._tokens[self._at], -1)) >= loosest:
            if (symbol := self.take()) == "--":  # As in a--1.
                self._at -= 1
                symbol = self._tokens[self._at] = "-"
            right = self.expression(level + 1)
            for one in (left, right):
                if type(one) is Operation and one.is_bare and one.symbol not in _MAY_HOLD[symbol]:
                    both = (one.symbol, symbol) if one is left else (symbol, one.symbol)
                    detail = f"mixes {' and '.join(both)}, which WGSL allows only in parentheses"
                    raise WgslError(Problem.SYNTAX, detail)
            left = Operation(symbol, (left, right), True)
        return left

    def _operand(self) -> Expression:
        tokens, first = self._tokens, self._at
        while tokens[self._at] in _UNARY:
            self._at += 1
        token, signs = tokens[self._at], self._at - first
        self._at += 1
        node = _leaf(token) if isinstance(token, str) else self._only(token, "(", signs)
        if isinstance(node, Operation):
            node.is_bare = False
        while isinstance(after := tokens[self._at], Group) or after == ".":
            self._at += 1
            if isinstance(after, str):
                node = Operation(f".{self.take()}", (node,))
            elif after.bracket == "[" or not (isinstance(node, Name) and isinstance(token, str)):
                node = Operation("[]", (node, self._only(after, "[", signs)))
            elif after.bracket == "<":
                node = Name(node.name, self._items(after, signs))
            else:
                node = tree.Call(node, self._items(after, signs))
        for symbol in "".join(map(str, tokens[first : first + signs]))[::-1] if signs else ():
            node, self.depth = Operation(symbol, (node,)), max(self.depth, signs)
        return node

    def _only(self, group: Group, bracket: str, signs: int) -> Expression:
        if group.bracket != bracket or not group.tokens or "," in group.tokens:
            raise unexpected(group)
        return self._items(group, signs)[0]

    def _items(self, group: Group, signs: int = 0) -> tuple[Expression, ...]:
        if group.items is None:
            require_depth(self._level)
            inner = Cursor(group.tokens, self._level + 1)
            items = inner.expressions()
            inner.expect("")
            group.items, group.depth = items, inner.depth + 1
        self.depth = max(self.depth, group.depth + signs)
        return group.items

    def _items_if(self, bracket: str) -> tuple[Expression, ...]:
        if not isinstance(token := self.peek(), Group) or token.bracket != bracket:
            return ()
        self.take()
        return self._items(token)

    def attributes(self) -> tree.Attributes:
        found: tree.Attributes = {}
        while self.accept("@"):
            name = self.take()
            found[f"{name} again" if name in found else name] = self._items_if("(")
        return found

    def declared_name(self, before: str = ":") -> str:
        """TVM passes on any name, such as `a/b`. The validator says what is wrong with it."""
        end = self._at
        while str(self._tokens[end]) not in ("", ";", before):
            end += 1
        end = end if str(self._tokens[end]) == before else self._at + 1
        parts, self._at = self._tokens[self._at : end], end
        if not (parts and parts[0]):
            raise unexpected("")
        return spelled(parts)

    def variable(self, keyword: str, attributes: tree.Attributes) -> tree.Variable:
        space = self._items_if("<") if keyword == "var" else ()
        name = self.declared_name()
        stated = self.expression() if self.accept("=" if keyword == "alias" else ":") else None
        value = self.expression() if keyword not in ("", "alias") and self.accept("=") else None
        if not (value or (stated and keyword not in ("let", "const"))):
            raise unexpected(self.peek())
        return tree.Variable(keyword, name, space, stated, value, attributes)

    def fields(self) -> list[tree.Variable]:
        """Parameters, or the members of a structure."""
        found = []
        while self.peek():
            found.append(self.variable("", self.attributes()))
            self.expect("," if self.peek() else "")
        return found

    def statement(self) -> tree.Statement:
        start, first, second = self._at, self.take(), str(self.peek())
        if f"{first} {second}" in ("_ =", "break if"):
            return tree.Simple(f"{first} {self.take()}", (self.expression(),))
        # TVM names variables `let` or `return` too, and that is an error of its own.
        if first in ("let", "var", "const") and second not in ("[", "="):
            return self.variable(first, {})
        if first in ("return", "break", "continue", "discard", "const_assert") and second != "[":
            return tree.Simple(first, (self.expression(),) if second else ())
        self._at = start
        target = self._operand()
        if self.peek() in ("++", "--"):
            return tree.Assignment(target, self.take(), _leaf("1"))
        if self.peek() in _ASSIGNMENTS:
            return tree.Assignment(target, self.take(), self.expression())
        return tree.Simple("", (target,))
