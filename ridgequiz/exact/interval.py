"""A real number known to lie between two bounds."""

from __future__ import annotations

from typing import Any

import gmpy2
from gmpy2 import mpq as Rational  # the element type of SymPy's QQ

__all__ = ["Interval", "Rational", "Rounded"]

BITS = 512
_DOWN = gmpy2.context(precision=BITS, round=gmpy2.RoundDown)
_UP = gmpy2.context(precision=BITS, round=gmpy2.RoundUp)


class Interval:
    """Encloses a number that has no short exact form, or all that a rounded answer may mean.

    Every operation rounds outward. Two values are equal when they may be the same number, and one
    is less than another only when it surely is.
    """

    __slots__ = ("high", "low")

    def __init__(self, low: Any, high: Any) -> None:
        self.low = gmpy2.mpfr(low, BITS, _DOWN)
        self.high = gmpy2.mpfr(high, BITS, _UP)

    @staticmethod
    def around(number: Any) -> Interval:
        if isinstance(number, Interval):
            return number
        if isinstance(number, int | Rational):
            return Interval(number, number)
        return number.enclosure

    @property
    def middle(self) -> Rational:
        return (Rational(self.low) + Rational(self.high)) / 2

    @property
    def width(self) -> Rational:
        return Rational(self.high) - Rational(self.low)

    def root(self, degree: int) -> Interval:
        """The root of a number that is not negative."""
        return Interval(_DOWN.rootn(max(self.low, 0), degree), _UP.rootn(self.high, degree))

    def __add__(self, other: Any) -> Interval:
        other = Interval.around(other)
        return Interval(_DOWN.add(self.low, other.low), _UP.add(self.high, other.high))

    def __neg__(self) -> Interval:
        return Interval(_DOWN.minus(self.high), _UP.minus(self.low))

    def __abs__(self) -> Interval:
        if self.low >= 0:
            return self
        return -self if self.high <= 0 else Interval(0, max(self.high, _UP.minus(self.low)))

    def __sub__(self, other: Any) -> Interval:
        other = Interval.around(other)
        return Interval(_DOWN.sub(self.low, other.high), _UP.sub(self.high, other.low))

    def __rsub__(self, other: Any) -> Interval:
        return Interval.around(other) - self

    def __mul__(self, other: Any) -> Interval:
        other = Interval.around(other)
        corners = [(a, b) for a in (self.low, self.high) for b in (other.low, other.high)]
        return Interval(
            min([_DOWN.mul(a, b) for a, b in corners]), max([_UP.mul(a, b) for a, b in corners])
        )

    def __truediv__(self, other: Any) -> Interval:
        other = Interval.around(other)
        if other.low <= 0 <= other.high:
            raise ZeroDivisionError("division by zero")
        return self * Interval(_DOWN.div(1, other.high), _UP.div(1, other.low))

    def __rtruediv__(self, other: Any) -> Interval:
        return Interval.around(other) / self

    def __pow__(self, exponent: int) -> Interval:
        if exponent < 0:
            return 1 / self**-exponent
        base = self if exponent % 2 else abs(self)
        return Interval(_DOWN.pow(base.low, exponent), _UP.pow(base.high, exponent))

    __radd__ = __add__
    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, int | Rational | Interval) and not hasattr(other, "enclosure"):
            return NotImplemented
        return self <= other and self >= other

    def __lt__(self, other: Any) -> bool:
        return self.high < Interval.around(other).low

    def __gt__(self, other: Any) -> bool:
        return self.low > Interval.around(other).high

    def __le__(self, other: Any) -> bool:
        return not self > other

    def __ge__(self, other: Any) -> bool:
        return not self < other

    def __bool__(self) -> bool:
        return not self.low <= 0 <= self.high

    def __float__(self) -> float:
        return float(self.middle)

    def __repr__(self) -> str:
        return f"Interval({float(self.low)!r}, {float(self.high)!r})"


class Rounded(Interval):
    """All that a rounded answer may stand for: `value`, give or take `margin`."""

    __slots__ = ("margin", "value")

    def __init__(self, value: Rational, margin: Rational) -> None:
        super().__init__(value - margin, value + margin)
        self.value = value
        self.margin = margin

    @property
    def middle(self) -> Rational:
        return self.value
