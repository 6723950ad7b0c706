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
