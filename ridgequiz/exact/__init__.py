"""Numbers that never round silently: rationals, surds, and intervals for everything else.

The three kinds mix freely under + - * / and comparisons. A result is of the simplest kind that
holds it, so a rational value reached through surds is a Rational again.
"""

from ridgequiz.exact.interval import Interval, Rational, Rounded
from ridgequiz.exact.surd import Number, Surd, approximate, sqrt
from ridgequiz.exact.vectors import (
    Matrix,
    Vector,
    add,
    add_to_diagonal,
    diagonal,
    dot,
    floats,
    matrix,
    minus,
    scale,
    times,
    transpose,
    vector,
)

__all__ = [
    "Interval",
    "Matrix",
    "Number",
    "Rational",
    "Rounded",
    "Surd",
    "Vector",
    "add",
    "add_to_diagonal",
    "approximate",
    "diagonal",
    "dot",
    "floats",
    "matrix",
    "minus",
    "scale",
    "sqrt",
    "times",
    "transpose",
    "vector",
]
