"""Sums of rational multiples of square roots, in one canonical form."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property, lru_cache, reduce
from math import gcd, isqrt
from operator import add
from typing import TypeAlias, TypeVar

from ridgequiz.exact.interval import Interval
from ridgequiz.exact.rational import Rational

_ZERO = Rational(0)
_TRIAL_LIMIT = 1000
_PRIMES = [n for n in range(2, _TRIAL_LIMIT) if all(n % d for d in range(2, isqrt(n) + 1))]
# Longer sums help no reader and multiply slowly, so they become intervals.
_MOST_TERMS = 4


class Surd:
    """An irrational sum such as 3 − 2√2, held as {1: 3, 2: −2}. Make one with `sqrt`.

    Radicands are square-free, so two surds are equal exactly when their terms are.
    """

    def __init__(self, terms: dict[int, Rational]) -> None:
        self.terms = terms

    @cached_property
    def enclosure(self) -> Interval:
        return reduce(add, [_root(radicand) * factor for radicand, factor in self.terms.items()])

    def __add__(self, other: Number | int) -> Number:
        if isinstance(other, Interval):
            return other + self
        terms = dict(self.terms)
        for radicand, factor in terms_of(other).items():
            terms[radicand] = terms.get(radicand, _ZERO) + factor
        return _simplest(terms)

    def __mul__(self, other: Number | int) -> Number:
        if isinstance(other, Interval):
            return other * self
        if not isinstance(other, Surd) and other:
            return Surd({radicand: factor * other for radicand, factor in self.terms.items()})
        terms: dict[int, Rational] = {}
        for a, a_factor in self.terms.items():
            for b, b_factor in terms_of(other).items():
                shared = gcd(a, b)
                radicand = a * b // shared**2
                terms[radicand] = terms.get(radicand, 0) + a_factor * b_factor * shared
        return _simplest(terms)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Number:
        return self * -1

    def __abs__(self) -> Number:
        return -self if self < 0 else self

    def __sub__(self, other: Number | int) -> Number:
        return self + -other

    def __rsub__(self, other: Number | int) -> Number:
        return -self + other

    def __truediv__(self, other: Number | int) -> Number:
        return self * (Rational(1) / other)

    def __rtruediv__(self, other: Number | int) -> Number:
        # Each radicand is a multiple of `pivot` or coprime to it, so flipping the signs of the
        # multiples gives a conjugate whose product with self is free of √pivot.
        pivot = max(self.terms)
        for radicand in self.terms:
            if (shared := gcd(pivot, radicand)) > 1:
                pivot = shared
        conjugate = Surd({r: -f if r % pivot == 0 else f for r, f in self.terms.items()})
        return other * conjugate / (self * conjugate)

    def __pow__(self, exponent: int) -> Number:
        if exponent < 0:
            return 1 / self**-exponent
        if exponent == 0:
            return Rational(1)
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Interval):
            return other == self
        return isinstance(other, Surd) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(frozenset(self.terms.items()))

    def __lt__(self, other: Number | int) -> bool:
        return self.enclosure < other

    def __gt__(self, other: Number | int) -> bool:
        return self.enclosure > other

    def __le__(self, other: Number | int) -> bool:
        return self.enclosure <= other

    def __ge__(self, other: Number | int) -> bool:
        return self.enclosure >= other

    def __float__(self) -> float:
        return float(self.enclosure)

    def __repr__(self) -> str:
        return f"Surd({self.terms!r})"


Number: TypeAlias = Rational | Surd | Interval
# For functions that return rationals when they are given only rationals.
N = TypeVar("N", Rational, Number)


def sqrt(number: Number | int) -> Number:
    """The square root, as a rational or a surd where a short one exists."""
    if number < 0:
        raise ValueError("the square root of a negative number is not real")
    if isinstance(number, Surd | Interval):
        return Interval.around(number).root(2)
    square = Rational(number)
    rest, outside, inside = int(square.numerator * square.denominator), 1, 1
    for prime in _PRIMES:
        if prime * prime > rest:
            break
        while rest % (prime * prime) == 0:
            rest //= prime * prime
            outside *= prime
        if rest % prime == 0:
            rest //= prime
            inside *= prime
    if isqrt(rest) ** 2 == rest:
        outside *= isqrt(rest)
    elif rest < _TRIAL_LIMIT**3:  # at most two primes are left, and they differ
        inside *= rest
    else:
        return Interval.around(square).root(2)
    return _simplest({inside: Rational(outside, square.denominator)})


def approximate(number: Number | int) -> Rational:
    """The number itself if it is rational, or else a rational agreeing to about 150 digits."""
    if type(number) is Rational:
        return number
    return Rational(number) if isinstance(number, int) else Interval.around(number).middle


def terms_of(number: Surd | Rational | int) -> Mapping[int, Rational | int]:
    """Each radicand with its factor. A rational number has the one radicand 1."""
    return number.terms if isinstance(number, Surd) else {1: number}


@lru_cache(1024)
def _root(radicand: int) -> Interval:
    return Interval(radicand, radicand).root(2)


def _simplest(terms: dict[int, Rational]) -> Number:
    terms = {radicand: factor for radicand, factor in sorted(terms.items()) if factor}
    if not terms.keys() - {1}:
        return terms.get(1, _ZERO)
    return Surd(terms) if len(terms) <= _MOST_TERMS else Surd(terms).enclosure
