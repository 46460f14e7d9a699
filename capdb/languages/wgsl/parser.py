"""Parses WGSL into modules. A syntax error in a statement spoils that statement alone."""

import re

from capdb.languages.wgsl import tokens, tree
from capdb.languages.wgsl.grammar import Cursor, require_depth
from capdb.languages.wgsl.problems import MalformedError, Problem, WgslError
from capdb.languages.wgsl.tokens import damaged, unexpected

DIRECTIVES = ("enable", "requires", "diagnostic")
_POINTER_TYPE = re.compile(r"\* \)|^(?:let|var) \w+ : [^=]*\*(?: ?=|$)")


def parse(text: str) -> list[tree.Module]:
    """The modules that have a compute shader. Raises MalformedError."""
    return _modules(_Parser(text).declarations())


class _Parser:
    def __init__(self, text: str) -> None:
        self._groups: dict[tuple[tokens.Token, ...], tokens.Group] = {}
        self._pieces, self._at, self._text = tokens.pieces(text), 0, ""
        self._advance()

    def declarations(self) -> tree.Module:
        found: tree.Module = []
        while self._mark:
            self._start, head = self._at, self._text
            try:
                declaration = self._declaration() if head or self._mark != ";" else None
            except MalformedError:
                raise
            except WgslError:
                cause = f"not WGSL: {(head[:40] or self._mark).splitlines()[0]!r} is no declaration"
                raise MalformedError(Problem.SYNTAX, cause, self._start) from None
            except RecursionError:
                raise MalformedError(Problem.DEEP_NESTING, "nests too deeply", self._at) from None
            if not isinstance(declaration, tree.Function):
                self._advance()
            found += [(self._start, declaration, self._end)] if declaration else []
        if self._text:
            raise damaged("it ends inside a declaration", self._at)
        return found

    def _advance(self) -> None:
        self._end = self._at + len(self._text) + 1
        self._at, self._text, self._mark = next(self._pieces, (0, "", ""))

    def _cursor(self) -> Cursor:
        return Cursor(tokens.tokenize(self._text, self._groups))

    def _declaration(self) -> tree.Named | tree.Simple:
        cursor = self._cursor()
        attributes = cursor.attributes()
        found: tree.Named | tree.Simple
        match cursor.take(), self._mark:
            case "fn", "{":
                name, parameters = cursor.declared_name("("), cursor.parentheses().fields()
                has_result = cursor.accept("->")
                attributes |= {f"{each} on a result": () for each in cursor.attributes()}
                result = cursor.expression() if has_result else None
                attributes |= cursor.attributes()
                found = tree.Function(name, parameters, result, self._block(1), attributes)
            case "struct", "{" if not attributes:
                self._advance()
                if not self._mark:
                    raise damaged("a brace is never closed", self._start)
                if not (self._text and self._mark.startswith("}")):
                    raise unexpected(self._mark)
                found = tree.Structure(cursor.declared_name(), self._cursor().fields())
            case "var" | "const" | "override" | "alias" as keyword, ";":
                found = cursor.variable(keyword, attributes)
            case keyword, ";" if keyword in (*DIRECTIVES, "const_assert") and not attributes:
                inner = cursor.parentheses() if keyword == "diagnostic" else cursor
                found = tree.Simple(keyword, inner.expressions())
            case keyword, _:
                raise unexpected(keyword)
        cursor.expect("")
        return found

    def _block(self, level: int) -> tree.Block:
        """From its opening brace to past its closing one. `level` counts that brace."""
        block = tree.Block([])
        self._advance()
        while self._mark in ("{", ";"):
            if self._mark == "{":
                block.statements.append((self._at, self._compound(level)))
                continue
            if self._text:
                block.statements.append((self._at, self._simple(level)))
            self._advance()
        if not self._mark:
            raise damaged("a brace is never closed", self._start)
        if self._text:
            block.statements.append((self._at, self._invalid(unexpected("}"))))
        self._advance()
        return block

    def _simple(self, level: int) -> tree.Statement:
        try:
            statement = (cursor := self._cursor()).statement()
            cursor.expect("")
            require_depth(level + 1 + cursor.depth)
        except WgslError as error:
            return self._invalid(error)
        return statement

    def _invalid(self, error: WgslError) -> tree.Invalid:
        words = tokens.TOKEN.findall(self._text)
        if error.problem is Problem.SYNTAX and _POINTER_TYPE.search(" ".join(words)):
            error = WgslError(Problem.POINTER_CAST, "casts a pointer, which WGSL cannot do")
        return tree.Invalid(error.with_traceback(None), words[2 * (words[:1] == ["for"]) :])

    def _compound(self, level: int, follows_if: bool = False) -> tree.Statement:
        at, keyword, start, step = self._at, "", None, None
        heads: tuple[tree.Expression, ...] = ()
        try:
            cursor = self._cursor()
            is_else, attributes = follows_if and cursor.accept("else"), cursor.attributes()
            if (keyword := cursor.take()) == "for" and not is_else:
                head = cursor.parentheses()
                start = None if head.peek() == ";" else head.statement()
                head.expect(";")
                heads = () if head.peek() == ";" else (head.expression(),)
                head.expect(";")
                step = head.statement() if head.peek() else None
                head.expect("")
                cursor.depth = head.depth + 1
            elif keyword == "if" or (keyword in ("while", "switch") and not is_else):
                heads = (cursor.expression(),)
            elif keyword in ("case", "default", "loop", "continuing") and not is_else:
                heads = cursor.expressions()
                cursor.accept(":")
            elif keyword:
                raise unexpected(keyword)
            attributes |= cursor.attributes()
            cursor.expect("")
            require_depth(level + cursor.depth)
        except WgslError as error:
            invalid = self._invalid(error)
            return tree.Block([(at, invalid), *self._block(level + 1).statements])
        found: tree.Statement
        body = self._block(level + 1)
        if keyword == "if":
            has_else = self._mark == "{" and re.match(r"else\b", self._text)
            found = tree.If(heads[0], body, self._compound(level, True) if has_else else None)
        elif keyword in ("for", "while"):
            found = tree.Loop(start, heads[0] if heads else None, step, body)
        else:
            found = tree.Block(body.statements, keyword, heads)
        return tree.Block([(at, found)], "@") if attributes else found


def _modules(found: tree.Module) -> list[tree.Module]:
    """TVM writes a module for each kernel, and one after the other when asked for its source."""
    all_ = [each for _, each, _ in found]
    ends = [
        i + 1 for i, d in enumerate(all_) if type(d) is tree.Function and "compute" in d.attributes
    ]
    names = [each.name for each in all_ if not isinstance(each, tree.Simple)]
    if not ends:
        return []
    is_late = any(type(d) is tree.Simple and d.keyword in DIRECTIVES for d in all_[ends[0] :])
    if len(set(names)) == len(names) and not is_late:
        return [found]
    if rest := found[ends[-1] :]:
        raise damaged("these declarations repeat a name, or belong to no kernel", rest[0][0])
    return [found[start:end] for start, end in zip([0, *ends], ends, strict=False)]
