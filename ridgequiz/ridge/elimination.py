"""Gaussian elimination as it is done on paper."""

from collections.abc import Sequence
from functools import lru_cache
from math import gcd

from ridgequiz.exact import Matrix, Number, Vector, minus, scale, vector
from ridgequiz.ridge.polynomials import whole_multiple


def triangular(m: Matrix, right: Vector) -> Matrix:
    """The augmented rows of mx = right after elimination, each in lowest whole numbers.

    m is rational and positive definite, so no pivot is zero.
    """
    rows = [(*row, entry) for row, entry in zip(m, right, strict=True)]
    for k in range(len(rows)):
        pivot = rows[k]
        rows[k + 1 :] = [minus(row, scale(row[k] / pivot[k], pivot)) for row in rows[k + 1 :]]
    wholes = map(whole_multiple, rows)
    return tuple(vector(entry // gcd(*row) for entry in row) for row in wholes)


def solved(m: Matrix, right: Vector) -> Vector:
    """m⁻¹·right for any square m, such as a student's. A singular m raises ZeroDivisionError."""
    return tuple([entry for (entry,) in _reduced(m, [(entry,) for entry in right])])


@lru_cache(maxsize=1024)
def inverse(m: Matrix) -> Matrix:
    """Of a rational matrix that has one."""
    return _reduced(m, [[int(i == j) for j in range(len(m))] for i in range(len(m))])


def _reduced(m: Matrix, right: Sequence[Sequence[Number]]) -> Matrix:
    """What Gauss–Jordan elimination of m makes of the rows set beside it."""
    rows = [(*row, *beside) for row, beside in zip(m, right, strict=True)]
    for k in range(len(rows)):
        found = next((i for i in range(k, len(rows)) if rows[i][k]), k)
        rows[k], rows[found] = rows[found], rows[k]
        pivot = scale(1 / rows[k][k], rows[k])
        rows = [pivot if i == k else minus(row, scale(row[k], pivot)) for i, row in enumerate(rows)]
    return tuple([row[len(m) :] for row in rows])
