"""A real number known to lie between two bounds."""

from __future__ import annotations

from typing import Any, Protocol, TypeAlias

import gmpy2

from ridgequiz.exact.rational import Rational

_RATIONAL_TYPES = (Rational, int)

BITS = 512
_DOWN: Any = gmpy2.context(precision=BITS, round=gmpy2.RoundDown)
_UP: Any = gmpy2.context(precision=BITS, round=gmpy2.RoundUp)
_DOUBLE: Any = gmpy2.context(precision=2 * BITS)
_ZERO = gmpy2.mpfr(0)


class _HasEnclosure(Protocol):
    @property
    def enclosure(self) -> Interval: ...


Operand: TypeAlias = "Interval | Rational | int | _HasEnclosure"


class Interval:
    """Encloses a number that has no short exact form, or all that a rounded answer may mean.

    Every operation rounds outward. Two values are equal when they may be the same number, and one
    is less than another only when it surely is.
    """

    __slots__ = ("high", "low")

    def __init__(self, low: Any, high: Any) -> None:
        # Adding rounds as `mpfr` would, in a quarter of the time.
        self.low: gmpy2.mpfr = _DOWN.add(_ZERO, low)
        self.high: gmpy2.mpfr = _UP.add(_ZERO, high)

    @staticmethod
    def around(number: Operand) -> Interval:
        if isinstance(number, Interval):
            return number
        if isinstance(number, _RATIONAL_TYPES):
            return Interval(number, number)
        return number.enclosure

    @property
    def middle(self) -> Rational:
        return Rational(_DOUBLE.add(self.low, self.high)) / 2

    @property
    def width(self) -> Rational:
        return Rational(self.high) - Rational(self.low)

    def root(self, degree: int) -> Interval:
        """The root of a number that is not negative."""
        return _between(_DOWN.rootn(max(self.low, _ZERO), degree), _UP.rootn(self.high, degree))

    def __add__(self, other: Operand) -> Interval:
        other = Interval.around(other)
        return _between(_DOWN.add(self.low, other.low), _UP.add(self.high, other.high))

    def __neg__(self) -> Interval:
        return _between(_DOWN.minus(self.high), _UP.minus(self.low))

    def __abs__(self) -> Interval:
        if self.low >= 0:
            return self
        return -self if self.high <= 0 else Interval(0, max(self.high, _UP.minus(self.low)))

    def __sub__(self, other: Operand) -> Interval:
        other = Interval.around(other)
        return _between(_DOWN.sub(self.low, other.high), _UP.sub(self.high, other.low))

    def __rsub__(self, other: Operand) -> Interval:
        return Interval.around(other) - self

    def __mul__(self, other: Operand) -> Interval:
        other = Interval.around(other)
        a, b, c, d = self.low, self.high, other.low, other.high
        down, up = _DOWN.mul, _UP.mul
        if a >= 0 and c >= 0:
            return _between(down(a, c), up(b, d))
        return _between(
            min(down(a, c), down(a, d), down(b, c), down(b, d)),
            max(up(a, c), up(a, d), up(b, c), up(b, d)),
        )

    def __truediv__(self, other: Operand) -> Interval:
        other = Interval.around(other)
        if other.low <= 0 <= other.high:
            raise ZeroDivisionError("division by zero")
        return self * _between(_DOWN.div(1, other.high), _UP.div(1, other.low))

    def __rtruediv__(self, other: Operand) -> Interval:
        return Interval.around(other) / self

    def __pow__(self, exponent: int) -> Interval:
        if exponent < 0:
            return 1 / self**-exponent
        base = self if exponent % 2 else abs(self)
        return _between(_DOWN.pow(base.low, exponent), _UP.pow(base.high, exponent))

    __radd__ = __add__
    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (Interval, *_RATIONAL_TYPES)) and not hasattr(other, "enclosure"):
            return NotImplemented
        other = Interval.around(other)
        return self.low <= other.high and other.low <= self.high

    def __lt__(self, other: Operand) -> bool:
        return self.high < Interval.around(other).low

    def __gt__(self, other: Operand) -> bool:
        return self.low > Interval.around(other).high

    def __le__(self, other: Operand) -> bool:
        return not self > other

    def __ge__(self, other: Operand) -> bool:
        return not self < other

    def __bool__(self) -> bool:
        return not self.low <= 0 <= self.high

    def __float__(self) -> float:
        return float(self.middle)

    def __repr__(self) -> str:
        return f"Interval({float(self.low)!r}, {float(self.high)!r})"


def _between(low: Any, high: Any) -> Interval:
    """Make an interval from bounds that are already rounded outward."""
    interval = Interval.__new__(Interval)
    interval.low, interval.high = low, high
    return interval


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
