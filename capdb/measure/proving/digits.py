"""Schedules fuse loops, and split the counter again by // and %. This undoes the split, which the
solver can rarely do when the divisors are shapes."""

import math
from collections import Counter

from capdb.measure.proving import terms as t
from capdb.measure.proving.terms import Term


class Digits:
    def __init__(self) -> None:
        self._remainders: dict[str, dict[Term, Term]] = {}
        self._splits: dict[str, tuple[str, Term]] = {}
        """By remainder, the quotient that goes with it, and the whole."""

    def remainder(self, a: Term, b: Term) -> Term:
        """x % n is written as x % (m * n) % n, if x % (m * n) has been seen."""
        known = self._remainders.setdefault(a.text, {})
        if b not in known:
            outer = (term for multiple, term in reversed(known.items()) if _divides(b, multiple))
            whole = next((each for each in outer if each.symbols), a)
            known[b] = t.arithmetic("mod", whole, b)
            self._splits[known[b].text] = t.arithmetic("div", whole, b).text, whole
        return known[b]

    def joined(self, parts: list[Term]) -> list[Term]:
        """Terms that are equal for two threads exactly where these all are."""
        for part in parts:
            quotient, whole = self._splits.get(part.text, (None, part))
            if part.symbols and any(each.text == quotient for each in parts):
                rest = [each for each in parts if each.text not in (part.text, quotient)]
                return self.joined([*rest, whole])
        return parts


def _divides(a: Term, b: Term) -> bool:
    own, other = (each.factors or (each,) for each in (a, b))
    numbers = [math.prod(x.low for x in each if not x.symbols) for each in (own, other)]
    rest = [Counter(x.text for x in each if x.symbols) for each in (own, other)]
    return numbers[1] % numbers[0] == 0 and rest[0] <= rest[1]
