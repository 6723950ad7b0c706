"""A class's marks in brief: enough for the tables and the report, and small enough to store."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import msgspec

from ridgequiz.exact import Rational
from ridgequiz.gradebook.student_marks import AWAITING, StudentMarks
from ridgequiz.marking.marks import Status
from ridgequiz.papers.paper import Student, split_heading
from ridgequiz.submissions.misfits import Fit
from ridgequiz.submissions.receipt import Receipt
from ridgequiz.submissions.script import Notice

_NO_REASON = "decided at the desk"


class PartResult(msgspec.Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """Marks are in hundredths. `override` is the reason that a person gave."""

    marks: int
    out_of: int
    status: Status
    typed: str = ""
    mistake: str = ""
    cause: str = ""
    override: str = ""


class Match(msgspec.Struct, frozen=True):
    """Other papers that a script's wrong answers are right for. `Fit` has the meanings."""

    papers: tuple[str, ...]
    agreeing: tuple[tuple[int, str], ...]  # each question's number, with a part's id
    answers: int
    compared: int
    chance: float
    questions: int  # on the script's own paper


class Result(msgspec.Struct, frozen=True, omit_defaults=True, dict=True):
    """One student's marks, by heading. `inputs` is a checksum of all that they come from."""

    student: Student
    paper: str
    parts: dict[str, PartResult]
    inputs: str = ""
    adjustments: tuple[int, ...] = ()  # the events of the policy that it was marked under
    notices: tuple[Notice, ...] = ()
    match: Match | None = None

    @cached_property
    def score(self) -> Rational:
        return Rational(sum([part.marks for part in self.parts.values()]), 100)

    @cached_property
    def out_of(self) -> Rational:
        return Rational(sum([part.out_of for part in self.parts.values()]), 100)

    @cached_property
    def awaiting(self) -> Mapping[str, PartResult]:
        """The parts that have no mark until a person looks at them."""
        return {at: it for at, it in self.parts.items() if it.status in AWAITING and it.out_of}


@dataclass(frozen=True)
class Held:
    """A receipt that waits for a person, with its number and the cause."""

    number: int
    receipt: Receipt
    cause: str

    @property
    def name(self) -> str:
        return f"H{self.number}"

    @property
    def noun(self) -> str:
        return "page" if self.receipt.page else "script"


def held_in_words(held: Iterable[Held]) -> str:
    """Return how many there are, as "2 pages and 1 script"."""
    counts = sorted(Counter(it.noun for it in held).items()) or [("script", 0)]
    return " and ".join(f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts)


@dataclass(frozen=True)
class Change:
    """A mark that differs from the last time the student was graded."""

    student: Student
    heading: str
    old: Rational
    new: Rational
    reason: str


@dataclass(frozen=True)
class ClassMarks:
    """`in_full` takes a student's id, and marks them with all that feedback needs."""

    students: Sequence[Result]
    in_full: Callable[[str], StudentMarks]
    held: Sequence[Held] = ()
    notices: Sequence[Notice] = ()
    changes: Sequence[Change] = ()

    @cached_property
    def headings(self) -> list[str]:
        """Every part that anyone was asked, problem by problem. Papers may ask different parts."""
        asked = dict.fromkeys([heading for result in self.students for heading in result.parts])
        return sorted(asked, key=lambda heading: split_heading(heading)[0])

    def with_notices(self, notices: Iterable[Notice]) -> "ClassMarks":
        return replace(self, notices=(*self.notices, *notices))


def in_brief(marks: StudentMarks) -> Result:
    parts = {
        heading: PartResult(
            int(100 * mark.marks),
            int(100 * mark.part.marks),
            mark.status,
            marks.typed.get(heading, ""),
            mark.mistake or "",
            mark.cause,
            (marks.overrides[heading].reason or _NO_REASON) if heading in marks.overrides else "",
        )
        for heading, mark in marks.parts.items()
    }
    return Result(marks.student, marks.script.paper.id, parts)


def match_of(fit: Fit, questions: int) -> Match:
    return Match(
        tuple([paper.id for paper in fit.papers]),
        tuple([(clue.position + 1, clue.part) for clue in fit.agreeing]),
        fit.answers,
        fit.compared,
        fit.chance,
        questions,
    )


def plain(hundredths: int) -> int | float:
    """Return a part's marks as a spreadsheet's cell."""
    return hundredths / 100 if hundredths % 100 else hundredths // 100
