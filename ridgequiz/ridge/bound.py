"""The bound form: minimise RSS subject to β'β ≤ t."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gmpy2
from msgspec import Struct

from ridgequiz.errors import BadInput
from ridgequiz.exact import Interval, Number, Rational, Vector, dot, scale, sqrt
from ridgequiz.ridge.design import Design
from ridgequiz.ridge.polynomials import (
    Polynomial,
    closed_form_roots,
    derivative,
    evaluate,
    sum_of_squares,
    whole_multiple,
)

_ENCLOSURE_BITS = 480
_NEWTON_STEPS = 1_000
_JUST_SHORT = 1 - Rational(1, 2**40)


class Optimum(Struct, frozen=True):
    """The solution of a bound problem. `lam` is None when t = 0 forces β to 0: no finite λ does."""

    beta: Vector
    lam: Number | None
    active: bool
    on_boundary: bool  # least squares lies exactly on the circle
    unique: bool


def solve_bound(design: Design, t: Rational) -> Optimum:
    if t < 0:
        raise BadInput(f"t = {t} is negative, but it bounds a sum of squares. Give t ≥ 0.")
    ls = design.least_squares
    slack = t - dot(ls, ls)
    if slack >= 0:
        return Optimum(ls, Rational(0), False, slack == 0, slack == 0 or not design.singular)
    if t == 0:
        return Optimum(scale(0, ls), None, True, False, True)
    lam = multiplier(design, t)
    if isinstance(lam, Interval):
        lam = next((root for root in closed_form_roots(norm_equation(design, t)) if root > 0), lam)
    return Optimum(design.estimate(lam), lam, True, False, True)


def norm_equation(design: Design, t: Rational) -> Polynomial:
    """β(λ)'β(λ) − t with its denominator cleared. An active bound gives one positive root."""
    above, below = _squared_norm(design)
    return tuple([a - t * b for a, b in zip(above, below, strict=True)])


def multiplier(design: Design, t: Rational) -> Number:
    """The λ > 0 at which β(λ)'β(λ) = t, for an active bound with t > 0."""
    if (eigenvalue := design.eigenvalue) is not None:
        return sqrt(dot(design.xty, design.xty) / t) - eigenvalue

    above, below = _squared_norm(design)
    equation = whole_multiple([a - t * b for a, b in zip(above, below, strict=True)])
    exact = [above, derivative(above), design.denominator, derivative(design.denominator)]

    def rational_root(estimate: Rational) -> Rational | None:
        # A rational root's denominator divides the leading coefficient, so it has one candidate.
        candidate = Rational(round(estimate * equation[0]), equation[0])
        return candidate if candidate > 0 and evaluate(equation, candidate) == 0 else None

    # Newton's method only proposes: exact arithmetic then proves a root or a change of sign.
    start = Rational(0)
    with suppress(ArithmeticError, ValueError):  # the numbers may be too large for floats
        rough = Rational(_newton(exact, t, start, float))
        if tidy := rational_root(rough):
            return tidy
        start = near if evaluate(equation, near := rough * _JUST_SHORT) > 0 < near else start
    bits = 2 * max(map(int.bit_length, equation)) + _ENCLOSURE_BITS + 64
    with gmpy2.context(precision=bits):
        estimate = Rational(_newton(exact, t, start, gmpy2.mpfr))
    if tidy := rational_root(estimate):
        return tidy
    leeway = estimate / 2**_ENCLOSURE_BITS
    root = Interval(estimate - leeway, estimate + leeway)
    if not evaluate(equation, Rational(root.low)) > 0 > evaluate(equation, Rational(root.high)):
        raise ArithmeticError("the multiplier could not be enclosed")
    return root


def scaled_to(beta: Vector, t: Number) -> Vector:
    """β moved along its own ray until β'β = t."""
    return scale(sqrt(t / dot(beta, beta)), beta)


def _squared_norm(design: Design) -> tuple[Polynomial, Polynomial]:
    """The numerator and denominator of β(λ)'β(λ)."""
    length = 2 * design.rank + 1
    return sum_of_squares(design.reduced, length), sum_of_squares([design.denominator], length)


def _newton(
    exact: list[Polynomial], t: Rational, start: Rational, real: Callable[[Any], Any]
) -> Any:
    """Solve 1/|β(λ)| = 1/√t in `real` numbers. The left side is concave, so steps rise to the root.

    `exact` holds the numerator of β'β and the denominator of β, each followed by its derivative.
    """
    polynomials = [list(map(real, polynomial)) for polynomial in exact]
    lam, bound, root = real(start), real(t), math.sqrt if real is float else gmpy2.sqrt
    for _ in range(_NEWTON_STEPS):
        top, top_slope, bottom, bottom_slope = [evaluate(p, lam) for p in polynomials]
        excess = root(top / bound) / bottom - 1
        step = 2 * excess / (2 * bottom_slope / bottom - top_slope / top)
        if not excess > 0 or lam + step == lam:
            break
        lam += step
    return lam
