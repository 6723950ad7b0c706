"""Gaussian elimination as it is done on paper."""

from math import gcd

from ridgequiz.exact import Matrix, Vector, minus, scale, vector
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
    rows = [(*row, entry) for row, entry in zip(m, right, strict=True)]
    for k in range(len(rows)):
        found = next((i for i in range(k, len(rows)) if rows[i][k]), k)
        rows[k], rows[found] = rows[found], rows[k]
        pivot = scale(1 / rows[k][k], rows[k])
        rows = [pivot if i == k else minus(row, scale(row[k], pivot)) for i, row in enumerate(rows)]
    return tuple([row[-1] for row in rows])
