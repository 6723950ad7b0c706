"""Vectors and matrices as plain tuples of exact numbers."""

from collections.abc import Iterable
from operator import mul
from typing import Any, TypeAlias

from ridgequiz.exact.interval import Rational
from ridgequiz.exact.surd import Number

Vector: TypeAlias = tuple[Number, ...]
Matrix: TypeAlias = tuple[Vector, ...]

_ZERO = Rational(0)


def vector(entries: Iterable[Rational | int]) -> Vector:
    """Whole numbers made rational, so that dividing them stays exact."""
    return tuple(map(Rational, entries))


def matrix(rows: Iterable[Iterable[Rational | int]]) -> Matrix:
    return tuple(map(vector, rows))


def dot(u: Vector, v: Vector) -> Number:
    return sum(map(mul, u, v), _ZERO)


def add(u: Vector, v: Vector) -> Vector:
    return tuple([a + b for a, b in zip(u, v, strict=True)])


def minus(u: Vector, v: Vector) -> Vector:
    return tuple([a - b for a, b in zip(u, v, strict=True)])


def scale(factor: Number | int, v: Vector) -> Vector:
    return tuple([factor * entry for entry in v])


def times(m: Matrix, v: Vector) -> Vector:
    return tuple([dot(row, v) for row in m])


def transpose(m: Matrix) -> Matrix:
    return tuple(zip(*m, strict=True))


def diagonal(m: Matrix) -> Vector:
    return tuple([row[i] for i, row in enumerate(m)])


def add_to_diagonal(m: Matrix, amount: Number | int) -> Matrix:
    return tuple([(*row[:i], row[i] + amount, *row[i + 1 :]) for i, row in enumerate(m)])


def floats(value: Any) -> Any:
    """A number, vector or matrix in floating point, for drawing. None stays None."""
    if isinstance(value, tuple):
        return tuple(map(floats, value))
    return None if value is None else float(value)
