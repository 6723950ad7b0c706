"""Exact arithmetic on typed numbers, held within limits on size and effort."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, Final, TypeAlias

import gmpy2

from ridgequiz import limits
from ridgequiz.errors import UnreadableAnswer
from ridgequiz.exact import Interval, Number, Rational, Surd, sqrt

Operation: TypeAlias = Callable[[Any, Any], Any]

_TOO_LARGE = gmpy2.mpz(10) ** limits.DIGITS
_LARGEST_EXPONENT = 1000
_WIDEST = Rational(1, 10**40)
# Effort is counted, not timed, so that an answer is read alike on every machine.
# A step is a token or an operation on rationals, and takes a microsecond or two.
_MOST_STEPS = 9000
_STEPS_FOR_A_ROOT = 40


class Kind:
    """How a number was typed. A calculation is of the highest kind among its parts."""

    WHOLE: Final = 0
    EXACT: Final = 1
    DECIMAL: Final = 2


class Quantity:
    """A number, with what is known of how it was typed.

    `places` is the count of decimal places of a number written out in digits. `recipe` is the
    operation and operands behind an Interval, from which its exact form can be rebuilt.
    """

    __slots__ = ("kind", "number", "places", "recipe")

    def __init__(self, number: Number, kind: int = Kind.WHOLE, places: int | None = None) -> None:
        self.number = number
        self.kind = kind
        self.places = places
        self.recipe: tuple[Operation, Quantity, Quantity] | None = None


ZERO = Quantity(Rational(0))
ONE = Quantity(Rational(1))
MINUS_ONE = Quantity(Rational(-1))
HALF = Quantity(Rational(1, 2), Kind.EXACT)


class Fault(Exception):
    """Why one way of reading the text fails. The place is added if no other way succeeds."""


class Calculator:
    """Does the arithmetic of one answer, and counts the effort."""

    __slots__ = ("has_rounded", "steps")

    def __init__(self) -> None:
        self.steps = 0
        self.has_rounded = False  # whether any result has been an Interval

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > _MOST_STEPS:
            # Not a Fault: a reading that was never finished cannot be ruled out.
            raise UnreadableAnswer("The answer holds too much working. Give the result alone.")

    def apply(self, operation: Operation, left: Quantity, right: Quantity) -> Quantity:
        """One of the four operations of arithmetic."""
        kind = left.kind if left.kind > right.kind else right.kind
        if operation is operator.truediv:
            if not right.number:
                raise Fault("There is a division by zero")
            kind = kind or Kind.EXACT
        self.spend(_effort(left.number) * _effort(right.number) if kind else 1)
        result = Quantity(within_limit(operation(left.number, right.number)), kind)
        if type(result.number) is Interval:
            self.spend(_STEPS_FOR_A_ROOT)  # which also keeps recipes shallow enough to follow
            result.recipe = (operation, left, right)
            self.has_rounded = True
        return result

    def negate(self, quantity: Quantity) -> Quantity:
        result = self.apply(operator.mul, MINUS_ONE, quantity)
        result.places = quantity.places
        return result

    def power(self, base: Quantity, exponent: Quantity) -> Quantity:
        if isinstance(exponent.number, Surd | Interval):
            raise Fault("A power must be a whole number or a fraction")
        times, degree = int(exponent.number.numerator), int(exponent.number.denominator)
        if max(abs(times), degree) > _LARGEST_EXPONENT:
            raise Fault(f"A power is too large to work out within {limits.DIGITS} digits")
        if not times and not base.number:
            raise Fault("0^0 has no value")
        root = base if degree == 1 else self._root(base, degree)
        raised = self._raised(root, abs(times)) if times else ONE
        if times < 0:
            raised = self.apply(operator.truediv, ONE, raised)
        result = Quantity(raised.number, max(raised.kind, exponent.kind))
        result.recipe = raised.recipe
        return result

    def _raised(self, base: Quantity, times: int) -> Quantity:
        if times == 1:
            return base
        half = self._raised(base, times // 2)
        square = self.apply(operator.mul, half, half)
        return self.apply(operator.mul, square, base) if times % 2 else square

    def _root(self, base: Quantity, degree: int) -> Quantity:
        self.spend(_STEPS_FOR_A_ROOT + 3 * degree)
        if base.number < 0:
            if degree % 2 == 0:
                raise Fault("The root of a negative number is not real")
            return self.negate(self._root(self.negate(base), degree))
        result = Quantity(_real_root(base.number, degree), base.kind or Kind.EXACT)
        if isinstance(result.number, Interval):
            result.recipe = (operator.pow, base, Quantity(Rational(1, degree)))
            self.has_rounded = True
        return result


def within_limit(number: Number) -> Number:
    if isinstance(number, Surd):
        fits = max(number.terms) < _TOO_LARGE and all(map(within_limit, number.terms.values()))
    elif isinstance(number, Interval):
        size = abs(number).high
        fits = size < _TOO_LARGE and (not number or size * _TOO_LARGE > 1)
    else:
        fits = abs(number.numerator) < _TOO_LARGE and number.denominator < _TOO_LARGE
    if not fits:
        raise too_many_digits()
    return number


def too_many_digits() -> Fault:
    return Fault(f"A number passes the limit of {limits.DIGITS} digits")


def is_too_wide(number: Number) -> bool:
    """Whether cancellation has left too few sure digits to compare with a key."""
    return isinstance(number, Interval) and number.width > _WIDEST * abs(number.middle)


def _effort(number: Number) -> int:
    if type(number) is Rational:
        return 1
    return 4 * len(number.terms) ** 2 + 4 if isinstance(number, Surd) else 8


def _real_root(number: Number, degree: int) -> Number:
    if degree == 2:
        return sqrt(number)
    if not isinstance(number, Surd | Interval):
        top, top_is_exact = gmpy2.iroot(number.numerator, degree)
        bottom, bottom_is_exact = gmpy2.iroot(number.denominator, degree)
        if top_is_exact and bottom_is_exact:
            return Rational(top, bottom)
    return Interval.around(number).root(degree)
