"""The results of marking a part and a problem."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from msgspec import Struct

from ridgequiz.answers.comparing import within_rounding
from ridgequiz.answers.shapes import Reading, Value, entries, reshape
from ridgequiz.answers.showing import reading_text, text
from ridgequiz.exact import Interval, Number, Rational
from ridgequiz.model.givens import CHECKS
from ridgequiz.model.part import Earlier, Part
from ridgequiz.model.problem import Problem


class Status(StrEnum):
    CORRECT = "correct"
    FOLLOW_THROUGH = "follow-through"
    IMPRECISE = "imprecise"
    WRONG = "wrong"
    UNREADABLE = "unreadable"
    BLANK = "blank"
    PENDING = "pending"  # a person marks this part
    MARKED = "marked"  # a person has given the mark, where there was no answer to compare


class Refusal(StrEnum):
    """Why an answer that follows from the student's own earns no follow-through marks."""

    NO_WORK = "no-work"  # it takes no calculation, and the wrong answer behind it shows no work
    SKIPS_WORK = "skips-work"  # it leaves out work, or goes against their other answers


class PartMark(Struct, frozen=True):
    part: Part
    status: Status
    marks: Rational
    typed: str
    reading: Reading | None = None
    matched: Value = None  # the exact value that the answer was taken for
    mistake: str | None = None
    followed: tuple[str, ...] = ()  # the student's own earlier answers that it was computed from
    slips: tuple[str, ...] = ()  # the parts in which that working first went wrong
    cause: str = ""  # why it is unreadable
    refusal: Refusal | None = None
    earlier: Earlier | None = None  # the student's own answers, if `mistake` starts from them

    @property
    def read(self) -> str | None:
        """What was read, as plain text."""
        if self.reading is None:
            return None
        for letter, option in self.part.lettered_options.items():
            if option.value is self.reading.value:
                return f"{letter}: {text(option.value)}"
        return reading_text(self.reading)

    @property
    def as_typed(self) -> Value:
        """The value read, with its decimals made to print as decimals, in arithmetic too."""
        assert self.reading is not None
        value = self.reading.value
        if not self.part.numeric:
            return value
        numbers = [
            Interval.around(number) if rounded and _has_decimals(number) else number
            for number, rounded in zip(entries(value), self.reading.rounded, strict=True)
        ]
        return reshape(tuple(numbers), value)


@dataclass(frozen=True)
class Grade:
    """One student's marks for one problem."""

    problem: Problem
    parts: Mapping[str, PartMark]

    @property
    def score(self) -> Rational:
        return sum([mark.marks for mark in self.parts.values()], Rational(0))

    @property
    def out_of(self) -> Rational:
        return self.problem.marks

    @property
    def own(self) -> dict[str, Value]:
        """The student's answers that could be read."""
        return {id: mark.as_typed for id, mark in self.parts.items() if mark.reading}

    @cached_property
    def checks(self) -> Mapping[str, bool | None]:
        """The three checks on the student's own numbers. None: too little was given to tell."""
        claims = {id: self._meanings(mark) for id, mark in self.parts.items() if mark.reading}
        return {**dict.fromkeys(CHECKS), **self.problem.given.checks(claims)}

    def _meanings(self, mark: PartMark) -> list[Value]:
        """All that an answer may stand for, the cheapest to check first."""
        assert mark.reading is not None
        meanings = [] if mark.matched is None else [mark.matched]
        if mark.status is Status.CORRECT and mark.followed:
            meanings.append(self.problem.answers[mark.part.id])
        if not meanings or mark.matched != mark.reading.value:
            meanings.append(within_rounding(mark.reading, self.problem.scheme.decimals))
        return meanings


def _has_decimals(number: Number) -> bool:
    return not isinstance(number, Rational) or number.denominator > 1
