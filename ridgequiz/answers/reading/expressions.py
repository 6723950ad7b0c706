"""What was read, as exact SymPy objects."""

from functools import cache
from typing import Any

import sympy

from ridgequiz.answers.reading.arithmetic import Quantity
from ridgequiz.answers.reading.arrays import Rows, Size
from ridgequiz.exact import Rational, Surd


def as_sympy(rows: Rows, size: Size) -> Any:
    """A SymPy number, or a Matrix: a column for a vector."""

    @cache  # a power uses its base many times over
    def expression(quantity: Quantity) -> Any:
        if quantity.recipe:
            operation, left, right = quantity.recipe
            return operation(expression(left), expression(right))
        number = quantity.number
        terms = number.terms if isinstance(number, Surd) else {1: number}
        return sympy.Add(*[_rational(factor) * sympy.sqrt(r) for r, factor in terms.items()])

    entries = [[expression(quantity) for quantity in row] for row in rows]
    if not size:
        return entries[0][0]
    return sympy.Matrix(entries if len(size) == 2 else entries[0])


def _rational(number: Rational) -> Any:
    return sympy.Rational(int(number.numerator), int(number.denominator))
