"""What kind of answer is expected, and what was read."""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any, TypeAlias

from msgspec import Struct

from ridgequiz.exact import Matrix, Number, Rational, Vector


@dataclass(frozen=True)
class YesNo:
    """A verdict. `yes` and `no` are the words, beyond yes/no and true/false, that give one here.

    They belong to the question: "feasible" answers one about feasibility and no other.
    """

    yes: tuple[str, ...] = ()
    no: tuple[str, ...] = ()


@dataclass(frozen=True)
class Choice:
    """One of `count` lettered options. `words[i]` are phrases that also pick option i."""

    count: int
    words: tuple[tuple[str, ...], ...] = ()

    @property
    def letters(self) -> tuple[str, ...]:
        return tuple(ascii_uppercase[: self.count])


@dataclass(frozen=True)
class RubricItem:
    """A comment that a marker can tick, in Markdown, and the marks that it adds or takes away."""

    text: str
    marks: Rational


@dataclass(frozen=True)
class Written:
    """Prose or a derivation, which a person marks. `model` is the model answer, in Markdown."""

    model: str
    rubric: tuple[RubricItem, ...] = ()


# The rows or columns of an unknown: a letter, or a number.
Side: TypeAlias = str | int


@dataclass(frozen=True)
class Unknown:
    """`kind` is number, positive, vector, matrix, symmetric or diagonal."""

    name: str
    kind: str
    size: tuple[Side, ...] = ()


@dataclass(frozen=True)
class Symbolic:
    """A formula in these unknowns. `size` is that of its value, with a column as (n, 1)."""

    unknowns: tuple[Unknown, ...]
    size: tuple[Side, ...] | None = None


class Formula(str):
    """A formula as it can be typed, which equals any equivalent one. See `answers/formulas`.

    Like a letter, it is compared whole and never rounded, so it is text too.
    """

    shape: Symbolic

    @property
    def latex(self) -> str:
        raise NotImplementedError

    @property
    def fault(self) -> str | None:
        """The id of the mistake, if its sizes do not fit each other or the answer's."""
        raise NotImplementedError

    @property
    def is_zero(self) -> bool:
        raise NotImplementedError


# () is a number, (n,) a vector and (n, m) a matrix.
Shape: TypeAlias = tuple[int, ...] | YesNo | Choice | Written | Symbolic

# What a part or a mistake may give. A str is a letter or Formula; None, a written part.
Answer: TypeAlias = Number | int | Vector | Matrix | bool | str | None
# An Answer whose type is known only from its part's shape, when the program runs.
Value: TypeAlias = Any

ACTIVE = YesNo(yes=("active", "binding", "binds", "bind", "tight"), no=("inactive", "slack"))


class Reading(Struct, frozen=True):
    """The exact value typed.

    `rounded` has a flag for each of `entries(value)`: true for a whole number or anything with a
    decimal in it, which may have been rounded; false for a fraction or surd, an exact claim.
    """

    value: Value
    rounded: tuple[bool, ...] = ()


def entries(value: Value) -> tuple[Number, ...]:
    """The numbers of a number, vector or matrix, row by row."""
    if not isinstance(value, tuple):
        return (value,)
    if isinstance(value[0], tuple):
        return tuple([entry for row in value for entry in row])
    return value


def reshape(numbers: tuple[Number, ...], like: Value) -> Value:
    """The inverse of `entries`."""
    if not isinstance(like, tuple):
        return numbers[0]
    if isinstance(like[0], tuple):
        width = len(like[0])
        return tuple([numbers[i : i + width] for i in range(0, len(numbers), width)])
    return numbers
