"""Draws ridge problems backwards, from a tidy answer to the data that give it."""

from dataclasses import dataclass
from functools import cache, lru_cache
from math import gcd
from operator import mul

from msgspec import Struct

from ridgequiz.exact import (
    Numbers,
    Rational,
    Table,
    add_to_diagonal,
    dot,
    matrix,
    times,
)
from ridgequiz.model import Dice, Level
from ridgequiz.ridge.design import Design
from ridgequiz.ridge.elimination import inverse
from ridgequiz.ridge.polynomials import common_denominator, shifted_determinant

_TRIES = 10_000
# The same few small matrices are drawn again and again.
_MATRICES_KEPT = 4_096


@dataclass(frozen=True)
class Sizes:
    """How large the numbers of a problem may be."""

    diagonal: int
    k: int  # in X'X = kI
    determinant: int
    xty: int
    beta: int
    beta_denominator: int
    ls_denominator: int
    lambda_max: int
    lambda_denominator: int = 1


def sizes_for(level: Level, predictors: int) -> Sizes:
    return _SIZES[level, min(predictors, 3)]


_SIZES = {
    ("easy", 2): Sizes(5, 4, 15, 24, 5, 2, 1, 3),
    ("medium", 2): Sizes(12, 6, 60, 30, 5, 8, 8, 6),
    ("hard", 2): Sizes(12, 6, 60, 40, 5, 9, 12, 5, 2),
    ("easy", 3): Sizes(3, 3, 12, 20, 4, 2, 1, 3),
    ("medium", 3): Sizes(5, 5, 30, 25, 3, 4, 6, 4),
    ("hard", 3): Sizes(6, 6, 40, 30, 4, 6, 10, 3, 2),
}


def correlated_xtx(dice: Dice, sizes: Sizes, predictors: int) -> Table:
    """Draw a positive definite X'X with a modest determinant and some non-zero correlation."""
    for _ in range(_TRIES):
        rows = [[0] * predictors for _ in range(predictors)]
        for i in range(predictors):
            rows[i][i] = dice.between(1, sizes.diagonal)
            for j in range(i):
                reach = max(1, min(rows[i][i], rows[j][j]) - (predictors > 2))
                # With three predictors, a zero here and there keeps elimination short.
                if predictors == 2 or dice.chance(2, 3):
                    rows[i][j] = rows[j][i] = dice.signed(reach)
        if xtx := _if_usable(tuple(map(tuple, rows)), sizes.determinant):
            return xtx
    raise ValueError("no X'X fits these sizes")


@lru_cache(_MATRICES_KEPT)
def _if_usable(rows: tuple[tuple[int, ...], ...], largest: int) -> Table | None:
    determinant = shifted_determinant(xtx := matrix(rows))
    correlated = any(any(row[:i]) for i, row in enumerate(rows))
    return xtx if correlated and min(determinant) > 0 and 1 < determinant[-1] <= largest else None


def draw_multiplier(dice: Dice, sizes: Sizes) -> Rational:
    """Draw λ. If `sizes` allows fractions, it is one three times in four."""
    denominator = sizes.lambda_denominator
    whole = Rational(dice.between(1, sizes.lambda_max))
    if denominator == 1 or dice.chance(1, 4):
        return whole
    return whole - Rational(dice.between(1, denominator - 1), denominator)


def tidy_solution(dice: Dice, m: Table, high: int, denominator: int) -> Numbers:
    """A vector v of entries up to about `high`, over at most `denominator`, with mv whole.

    Any whole right side gives some v; multiplying it cuts its denominator, and adding whole
    numbers sets its size. Neither spoils mv, if m is whole.
    """
    solver = _in_wholes(inverse(m))
    return _over(_tidy_numerators(dice, solver, high, denominator), solver.below)


def tidy_design(dice: Dice, sizes: Sizes, xtx: Table, lam: Rational) -> Design | None:
    """Whole X'y and y'y that make least squares and β(λ) tidy, if they are soon found."""
    shifted = add_to_diagonal(xtx, lam)
    forwards, solver = _in_wholes(shifted), _in_wholes(inverse(shifted))
    below = forwards.below * solver.below
    for _ in range(20):
        high = dice.between(2, sizes.beta)
        beta = _tidy_numerators(dice, solver, high, sizes.beta_denominator)
        above = forwards.times(beta)
        if all(beta) and gcd(below, *above) == below and max(map(abs, above)) <= below * sizes.xty:
            ls = times(inverse(xtx), xty := _over(above, below))
            if common_denominator(ls) <= sizes.ls_denominator:
                return Design(xtx, xty, draw_yty(dice, xty, ls))
    return None


class _Wholes(Struct, frozen=True):
    """A matrix over one denominator. Most tries are rejected, and whole numbers do that sooner."""

    rows: list[list[int]]
    below: int

    def times(self, v: list[int]) -> list[int]:
        return [sum(map(mul, row, v)) for row in self.rows]


@lru_cache(_MATRICES_KEPT)
def _in_wholes(m: Table) -> _Wholes:
    below = common_denominator([entry for row in m for entry in row])
    return _Wholes([[int(entry * below) for entry in row] for row in m], below)


def _over(numerators: list[int], below: int) -> Numbers:
    return tuple([Rational(above, below) for above in numerators])


def _tidy_numerators(dice: Dice, solver: _Wholes, high: int, denominator: int) -> list[int]:
    """Return a `tidy_solution`, over the denominator of the matrix's inverse, `solver`."""
    start, below = solver.times([dice.between(0, 99) for _ in solver.rows]), solver.below
    order = below // gcd(below, *start)
    cut = order // dice.choice(_denominators(order, denominator))
    parts = [entry * cut % below for entry in start]
    return [part + below * dice.between(-high, high - (part > 0)) for part in parts]


@cache
def _denominators(order: int, largest: int) -> list[int]:
    """List those that a solution can be cut to, with a whole solution the least likely."""
    return [d for d in range(2, largest + 1) if order % d == 0] * 3 + [1]


def is_modest(xty: Numbers, sizes: Sizes) -> bool:
    return common_denominator(xty) == 1 and max(map(abs, xty)) <= sizes.xty


def draw_yty(dice: Dice, xty: Numbers, ls: Numbers) -> Rational:
    """Draw a whole y'y that leaves least squares a small positive RSS."""
    return Rational(dot(xty, ls) // 1 + dice.between(1, 12))
