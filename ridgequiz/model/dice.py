"""Randomness that gives the same draws on every platform and Python version."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from ridgequiz.exact import Numbers, Rational

T = TypeVar("T")


class Dice:
    """Random numbers seeded by any labels. Only raw bits are used: Python won't change those."""

    def __init__(self, *labels: object) -> None:
        self._bits = Random("/".join(map(str, labels))).getrandbits

    def between(self, low: int, high: int) -> int:
        """A whole number, both ends included."""
        if (span := high - low) < 0:
            raise ValueError(f"no whole number lies from {low} to {high}")
        while (offset := self._bits(span.bit_length())) > span:
            pass
        return low + offset

    def signed(self, high: int, low: int = 1) -> int:
        """A whole number of either sign, from `low` to `high` in size."""
        return self.between(low, high) * (1 if self._bits(1) else -1)

    def chance(self, times: int, out_of: int) -> bool:
        return self.between(1, out_of) <= times

    def choice(self, options: Sequence[T]) -> T:
        return options[self.between(0, len(options) - 1)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        pool = list(items)
        return [pool.pop(self.between(0, len(pool) - 1)) for _ in items]

    def vector(self, size: int, high: int, denominator: int = 1) -> Numbers:
        """Non-zero multiples of 1/denominator, up to `high` in size."""
        return tuple([Rational(self.signed(high * denominator), denominator) for _ in range(size)])
