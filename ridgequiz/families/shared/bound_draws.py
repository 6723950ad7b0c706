"""Draws problems with an active bound, whose λ can be found by hand and not by guessing."""

from dataclasses import replace
from functools import cache

from ridgequiz.exact import Rational, Table, add_to_diagonal, diagonal, dot, matrix, scale
from ridgequiz.families.shared.bound import BoundForm
from ridgequiz.families.shared.tidy_numbers import (
    Sizes,
    correlated_xtx,
    draw_yty,
    is_modest,
    sizes_for,
    tidy_design,
)
from ridgequiz.model import Dice, Level
from ridgequiz.ridge.design import Design
from ridgequiz.ridge.polynomials import common_denominator

_TRIES = 200
# About four degrees. Any closer, and a picture cannot part ridge from scaled least squares.
_SQUARED_COSINE = Rational(995, 1000)
# At each λ tried on the way, a student squares and adds fractions over at most this.
_TRIAL_DENOMINATOR = 40
# With halves up to 4, halving the range tries whole numbers until it reaches the root.
_CHANGED_SIZES = {
    ("easy", 2): {"lambda_max": 5, "xty": 36, "k": 6},
    ("easy", 3): {"lambda_max": 5, "xty": 30, "diagonal": 4, "k": 6, "determinant": 20},
    ("medium", 2): {"diagonal": 8, "determinant": 40, "beta_denominator": 6},
    ("hard", 2): {"lambda_max": 4, "diagonal": 6, "determinant": 24, "beta_denominator": 7},
    ("hard", 3): {"lambda_max": 4, "diagonal": 4, "determinant": 24},
}


@cache
def bound_sizes(level: Level, predictors: int) -> Sizes:
    return replace(sizes_for(level, predictors), **_CHANGED_SIZES.get((level, predictors), {}))


def active_sphere(dice: Dice, level: Level, predictors: int) -> BoundForm | None:
    """Draw an active bound with X'X = kI. At the hard level its answers are surds."""
    sizes = bound_sizes(level, predictors)
    k = 1 if dice.chance(1, 10) else dice.between(2, sizes.k)
    xtx = add_to_diagonal(matrix([[0] * predictors] * predictors), k)
    if level == "hard":
        return _with_surds(dice, sizes, xtx)
    lam = _draw_lambda(dice, sizes)
    tidy = [
        Rational(c)
        for c in range(1, min(sizes.xty, int((k + lam) * (sizes.beta + 1))) + 1)
        if Rational(c, k).denominator <= sizes.ls_denominator
        and (c / (k + lam)).denominator <= sizes.beta_denominator
    ]
    if len(tidy) < 3 or _is_copyable(dice, lam, xtx):
        return None
    xty = tuple([dice.choice(tidy) * dice.signed(1) for _ in xtx])
    if common_denominator(scale(1 / (k + lam), xty)) > sizes.beta_denominator:
        return None
    design = Design(xtx, xty, draw_yty(dice, xty, scale(Rational(1, k), xty)))
    return _bounded_at(design, lam, sizes)


def active_ellipse(dice: Dice, level: Level, predictors: int) -> BoundForm | None:
    """Draw an active bound with correlated predictors, where least squares is no eigenvector."""
    sizes = bound_sizes(level, predictors)
    lam = _draw_lambda(dice, sizes)  # first, so that no value is likelier than another
    for _ in range(_TRIES):
        xtx = correlated_xtx(dice, sizes, predictors)
        design = None if _is_copyable(dice, lam, xtx) else tidy_design(dice, sizes, xtx, lam)
        if design and (given := _bounded_at(design, lam, sizes)) and _is_clear_by_hand(given, lam):
            return given
    return None


def _draw_lambda(dice: Dice, sizes: Sizes) -> Rational:
    steps = sizes.lambda_denominator
    return Rational(dice.between(1, steps * sizes.lambda_max - (steps > 1)), steps)


def _is_copyable(dice: Dice, lam: Rational, xtx: Table) -> bool:
    """Whether to reject a λ that is a diagonal entry, which is tidy and so too common."""
    return lam in diagonal(xtx) and dice.chance(2, 3)


def _bounded_at(design: Design, lam: Rational, sizes: Sizes) -> BoundForm | None:
    """Return the problem that this λ solves, unless β's entries are all of one size."""
    beta, steps = design.estimate(lam), sizes.lambda_denominator
    if len(set(map(abs, beta))) == 1:  # these come up so often that they are worth guessing
        return None
    return BoundForm(
        xtx=design.xtx,
        xty=design.xty,
        yty=design.yty,
        t=dot(beta, beta),
        lambda_max=sizes.lambda_max,
        lambda_step=Rational(1, steps) if steps > 1 else None,
    )


def _with_surds(dice: Dice, sizes: Sizes, xtx: Table) -> BoundForm | None:
    ls = dice.vector(len(xtx), 2 * sizes.beta // len(xtx) + 2)
    # b'b/t is a small fraction, so its root is a short surd.
    ratio = dice.choice(["2", "3", "5", "6", "8", "10", "3/2", "5/2", "9/2", "5/4"])
    t, xty = dot(ls, ls) / Rational(ratio), scale(xtx[0][0], ls)
    if t.denominator > 2 or not is_modest(xty, sizes):
        return None
    return BoundForm(xtx=xtx, xty=xty, yty=draw_yty(dice, xty, ls), t=t)


def _is_clear_by_hand(given: BoundForm, lam: Rational) -> bool:
    """Whether β is plainly not along least squares, and the search for λ needs no calculator."""
    design = given.design
    ls, beta = design.least_squares, design.estimate(lam)
    return dot(ls, beta) ** 2 < _SQUARED_COSINE * dot(ls, ls) * given.t and all(
        common_denominator(design.estimate(it)) <= _TRIAL_DENOMINATOR for it in given.trials_to(lam)
    )
