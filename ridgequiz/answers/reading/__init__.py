"""Typed text to the exact value that it means, or a refusal that names the cause.

`scanning` cuts the text into tokens, `roles` says what each does, and `statements` divides them.
A yes/no then goes to `verdicts` and a letter to `choices`. For a number, vector or matrix, `claims`
decides which statements answer the part, `grammar` works out their values, and `numbers` requires
them to agree. Bare numbers need none of these, so they are imported when first used.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from operator import truediv
from typing import TYPE_CHECKING, Any

from ridgequiz import limits
from ridgequiz.answers.reading.arithmetic import Calculator, Fault, Kind, Quantity
from ridgequiz.answers.reading.arrays import ANY, Rows, Size, fit
from ridgequiz.answers.reading.characters import is_blank
from ridgequiz.answers.reading.numerals import numeral
from ridgequiz.answers.shapes import Choice, Reading, Shape, Symbolic, YesNo
from ridgequiz.errors import UnreadableAnswer
from ridgequiz.exact import Matrix, Vector

if TYPE_CHECKING:
    from ridgequiz.answers.comparing import Target
    from ridgequiz.answers.reading.names import Names
    from ridgequiz.answers.reading.tokens import Tokens

__all__ = ["is_blank", "read", "read_expression", "read_matrix", "read_option", "read_vector"]

_NUMBER = r"[-−]?[0-9]++(?:[./][0-9]++)?"
# Between two digits, a comma with no space could be a decimal point.
_ENTRIES = rf"{_NUMBER}(?:(?:, |,(?=[-−])){_NUMBER})++"
_PLAIN_NUMBER = re.compile(rf"(\$?){_NUMBER}\1")
_PLAIN_VECTOR = re.compile(rf"(\$?)(?:\({_ENTRIES}\)|\[{_ENTRIES}\])\1")
_PLAIN_ENTRY = re.compile(r"([-−]?)([\d.]+)/?(\d*)")


def read(text: str, shape: Shape, names: Names | None = None) -> Reading:
    """Return the one value of this shape that the text gives, to the part with any such names.

    Raises UnreadableAnswer if it gives none, or more than one.
    """
    if isinstance(shape, tuple):
        return _reading(_rows(text, shape, names), shape)
    if isinstance(shape, Symbolic):
        return read_symbolic(text, shape, {})
    from ridgequiz.answers.reading import choices, roles, verdicts

    if isinstance(shape, YesNo):
        return Reading(verdicts.read_verdict(_checked(text), shape))
    if not isinstance(shape, Choice):
        raise UnreadableAnswer("A written answer is read by a person.")
    tokens = roles.tokenise(_checked(text), shape.words)
    return Reading(choices.read_choice(tokens, shape, None, False))


def read_symbolic(text: str, shape: Symbolic, renamed: Mapping[str, str]) -> Reading:
    """Return the formula typed. `renamed` has the course's own symbol for any unknown."""
    from ridgequiz.answers.formulas.reading import read_formula

    return Reading(read_formula(_checked(text), shape, renamed))


def read_option(text: str, size: Size, options: Sequence[Target], names: Names) -> str:
    """Return the letter of the numeric option that the text picks by letter, by value or both."""
    from ridgequiz.answers.reading import choices, numbers, roles

    shape, calculator = Choice(len(options)), Calculator()
    names = replace(names, forgiving=False)  # in "λ = 2, so E" the value is a step, not the pick

    def by_value(tokens: Tokens) -> str:
        reading = _reading(numbers.read_numbers(tokens, size, names, calculator), size)
        pairs = zip(shape.letters, options, strict=True)
        return next((letter for letter, option in pairs if option.matches(reading)), "?")

    tokens = roles.tokenise(_checked(text), names=names.words)
    return choices.read_choice(tokens, shape, by_value, bool(size))


def read_expression(text: str, shape: Shape) -> Any:
    """Return what `read` gives, as a SymPy number or Matrix in which nested roots stay exact."""
    if not isinstance(shape, tuple):
        return read(text, shape).value
    from ridgequiz.answers.reading.expressions import as_sympy

    return as_sympy(_rows(text, shape, None), shape)


def read_vector(text: str) -> Vector:
    """Return a vector whose length is not known beforehand."""
    vector: Vector = read(text, (ANY,)).value
    return vector


def read_matrix(text: str) -> Matrix:
    """Return a matrix whose size is not known beforehand."""
    matrix: Matrix = read(text, (ANY, ANY)).value
    return matrix


def is_plain(text: str, size: Size) -> bool:
    """Whether the text is as bare as 7/8 or (1.25, -2), so that it reads alike for every part."""
    return bool((_PLAIN_VECTOR if size else _PLAIN_NUMBER).fullmatch(text))


def _checked(text: str) -> str:
    if len(text) > limits.ANSWER_CHARACTERS:
        raise UnreadableAnswer(
            f"The answer has {len(text):,} characters; the limit is {limits.ANSWER_CHARACTERS:,}."
        )
    if is_blank(text):
        raise UnreadableAnswer("The answer is blank.")
    return text


def _rows(text: str, size: Size, names: Names | None) -> Rows:
    if is_plain(_checked(text), size):
        with suppress(Fault):  # the full reader says what is wrong, and where
            return fit([_plain(*entry) for entry in _PLAIN_ENTRY.findall(text)], size)
    from ridgequiz.answers.reading import numbers, roles
    from ridgequiz.answers.reading.names import Names

    names = names or Names()
    return numbers.read_numbers(roles.tokenise(text, names=names.words), size, names, Calculator())


def _plain(sign: str, top: str, bottom: str) -> Quantity:
    calculator, number = Calculator(), numeral(top)
    number = calculator.apply(truediv, number, numeral(bottom)) if bottom else number
    return calculator.negate(number) if sign else number


def _reading(rows: Rows, size: Size) -> Reading:
    rounded = tuple([entry.kind != Kind.EXACT for row in rows for entry in row])
    values = tuple([tuple([entry.number for entry in row]) for row in rows])
    return Reading(values if len(size) == 2 else values[0] if size else values[0][0], rounded)
