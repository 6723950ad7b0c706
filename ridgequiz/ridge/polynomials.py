"""Polynomials in λ, as coefficients from the highest power down."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import Any, TypeAlias

from gmpy2 import lcm
from sympy import ZZ, Poly, Symbol
from sympy.polys.matrices import DomainMatrix

from ridgequiz.exact import Interval, Matrix, Number, Rational, sqrt

Polynomial: TypeAlias = tuple[Rational, ...]

_LAMBDA = Symbol("lambda")


def shifted_determinant(m: Matrix) -> Polynomial:
    """det(m + λI), the characteristic polynomial of −m."""
    wholes, unit = _over_whole_numbers(m)
    return tuple([Rational(int(a), (-unit) ** k) for k, a in enumerate(wholes.charpoly_berk())])


@lru_cache(maxsize=1024)
def inverse(m: Matrix) -> Matrix:
    """Of a rational matrix that has one."""
    wholes, unit = _over_whole_numbers(m)
    above, below = wholes.inv_den(method="charpoly")
    return tuple(
        tuple([Rational(unit * int(entry), int(below)) for entry in row]) for row in above.to_list()
    )


def common_denominator(numbers: Sequence[Any]) -> int:
    return int(reduce(lcm, [number.denominator for number in numbers], 1))


def whole_multiple(numbers: Sequence[Any]) -> list[int]:
    """Rationals scaled by their common denominator."""
    unit = common_denominator(numbers)
    return [int(unit * number) for number in numbers]


def evaluate(polynomial: Sequence[Any], at: Any) -> Any:
    total = polynomial[0]
    for coefficient in polynomial[1:]:
        total = total * at + coefficient
    return total


def derivative(polynomial: Polynomial) -> Polynomial:
    degree = len(polynomial) - 1
    return tuple([(degree - k) * polynomial[k] for k in range(degree)]) or (Rational(0),)


def sum_of_squares(polynomials: Sequence[Polynomial], length: int) -> Polynomial:
    """Padded with leading zeros to `length` coefficients."""
    total = [Rational(0)] * length
    for polynomial in polynomials:
        start = length - 2 * len(polynomial) + 1
        for i, a in enumerate(polynomial):
            for j, b in enumerate(polynomial):
                total[start + i + j] += a * b
    return tuple(total)


def real_roots(polynomial: Polynomial) -> list[Number]:
    """In rising order: rationals and quadratic surds exactly, the rest to 30 decimal places."""
    roots = closed_form_roots(polynomial)
    for factor in _factors(polynomial):
        if factor.degree() > 2:
            for ends in factor.intervals(eps=10**-30, fast=True, sqf=True):
                roots.append(Interval(*[Rational(end.p, end.q) for end in ends]))
    return sorted(roots)


def closed_form_roots(polynomial: Polynomial) -> list[Number]:
    """The real roots of the linear and quadratic factors."""
    roots: list[Number] = []
    for factor in _factors(polynomial):
        match [Rational(int(coefficient)) for coefficient in factor.all_coeffs()]:
            case [a, b]:
                roots.append(-b / a)
            case [a, b, c] if b * b > 4 * a * c:
                spread = sqrt(b * b - 4 * a * c)
                roots += [(-b - spread) / (2 * a), (-b + spread) / (2 * a)]
    return roots


def _over_whole_numbers(m: Matrix) -> tuple[DomainMatrix, int]:
    """A whole matrix, and the number by which to divide it to get m."""
    unit = common_denominator([entry for row in m for entry in row])
    rows = [[ZZ(int(unit * entry)) for entry in row] for row in m]
    return DomainMatrix(rows, (len(m), len(m)), ZZ), unit


def _factors(polynomial: Polynomial) -> list[Poly]:
    _, factors = Poly.from_list(whole_multiple(polynomial), _LAMBDA, domain=ZZ).factor_list()
    return [factor for factor, _ in factors]
