"""What was read, as exact SymPy objects."""

import operator
from functools import cache
from typing import Any

import sympy

from ridgequiz.answers.reading.arithmetic import Quantity
from ridgequiz.answers.reading.arrays import Rows, Size
from ridgequiz.exact import Interval, Rational, Surd

# SymPy can take minutes to simplify a high root of a long number, or roots nested deep. Past these
# sizes an expression is left as it was typed, which is just as exact.
_MOST_OPERATIONS = 8
_HIGHEST_ROOT = 6
_LARGEST_NUMBER = 10**9


def as_sympy(rows: Rows, size: Size) -> Any:
    """A SymPy number, or a Matrix: a column for a vector."""
    entries = [[_entry(quantity) for quantity in row] for row in rows]
    if not size:
        return entries[0][0]
    return sympy.Matrix(entries if len(size) == 2 else entries[0])


def _entry(entry: Quantity) -> Any:
    simplify = _is_small(entry)

    @cache  # a power uses its base many times over
    def expression(quantity: Quantity) -> Any:
        if not quantity.recipe:
            terms = _terms(quantity).items()
            return sympy.Add(*[_rational(factor) * sympy.sqrt(r) for r, factor in terms])
        operation, *operands = quantity.recipe
        left, right = map(expression, operands)
        with sympy.evaluate(simplify):
            return operation(left, right)

    return expression(entry)


def _is_small(entry: Quantity) -> bool:
    waiting, operations = [entry], 0
    while waiting:
        quantity = waiting.pop()
        if quantity.recipe:
            operation, left, right = quantity.recipe
            operations += 1
            is_high_root = operation is operator.pow and right.number * _HIGHEST_ROOT < 1
            if is_high_root or operations > _MOST_OPERATIONS:
                return False
            waiting += [left, right]
        elif any(
            max(radicand, abs(factor.numerator), factor.denominator) > _LARGEST_NUMBER
            for radicand, factor in _terms(quantity).items()
        ):
            return False
    return True


def _terms(quantity: Quantity) -> dict[int, Rational]:
    """Each radicand's factor, in a number that has no recipe."""
    number = quantity.number
    assert not isinstance(number, Interval)
    return number.terms if isinstance(number, Surd) else {1: number}


def _rational(number: Rational) -> Any:
    return sympy.Rational(int(number.numerator), int(number.denominator))
