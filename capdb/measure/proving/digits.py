"""Schedules fuse loops, and split the counter again by // and %. This undoes the split, which the
solver can rarely do when the divisors are shapes."""

import math
from collections import Counter
from functools import partial, reduce
from itertools import permutations

from capdb.measure.proving import terms as t
from capdb.measure.proving.terms import Origin, Term, Unknowns


class Digits:
    def __init__(self, unknowns: Unknowns) -> None:
        self._unknowns = unknowns
        self._operands: dict[str, dict[str, tuple[Term, Term]]] = {"div": {}, "mod": {}}

    def divide(self, op: str, a: Term, b: Term) -> Term:
        result = t.arithmetic(op, a, b)
        if result.symbols:
            self._operands[op][result.text] = a, b
        return result

    def add(self, a: Term, b: Term) -> Term:
        """A reshape sums the digits up again: x // n * n + x % n is x."""
        x, n = self._rounded_down(a) or (None, None)
        part, step = self._rounded_down(b) or (b, t.constant(1))
        of, modulus = self._operands["mod"].get(part.text, (None, None))
        if x and n and of and modulus and of.text == x.text and modulus.text == n.text:
            if step.text == "1":
                return x
            if _divides(step, n):
                return t.arithmetic("mul", self.divide("div", x, step), step)
        return t.arithmetic("add", a, b)

    def _rounded_down(self, term: Term) -> tuple[Term, Term] | None:
        """x and n, of x // n * n."""
        first, *rest = term.factors or (term,)
        x, n = self._operands["div"].get(first.text, (None, None))
        if not (x and n and rest) or min(each.low for each in rest) < 1:
            return None
        multiplier = reduce(partial(t.arithmetic, "mul"), rest)
        return (x, n) if _divides(n, multiplier) and _divides(multiplier, n) else None

    def joined(self, parts: list[Term]) -> list[Term]:
        """Terms that are equal for two threads exactly where these all are."""
        for high, low in permutations(parts, 2):
            if whole := self._whole(high, low):
                return self.joined([*(each for each in parts if each not in (high, low)), whole])
        return parts

    def _whole(self, high: Term, low: Term) -> Term | None:
        """x, of x // n and x % n. Likewise x % (m * n), of x % (m * n) // n and x % n."""
        quotients, remainders = self._operands["div"], self._operands["mod"]
        if high.text not in quotients or low.text not in remainders:
            return None
        (whole, divisor), (x, n) = quotients[high.text], remainders[low.text]
        inner, multiple = remainders.get(whole.text, (whole, n))
        is_part = whole.text == x.text or (inner.text == x.text and _divides(n, multiple))
        is_fixed = divisor.text == n.text and n.symbols == self._unknowns.among(
            n.symbols, Origin.SHAPE
        )
        return whole if is_fixed and is_part else None


def _divides(a: Term, b: Term) -> bool:
    own, other = (each.factors or (each,) for each in (a, b))
    numbers = [math.prod(x.low for x in each if not x.symbols) for each in (own, other)]
    rest = [Counter(x.text for x in each if x.symbols) for each in (own, other)]
    return numbers[1] % numbers[0] == 0 and rest[0] <= rest[1]
