"""What is on a student's feedback, with every piece of text already written in one format."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from msgspec import Struct

from ridgequiz import limits
from ridgequiz.documents.formats import Format
from ridgequiz.documents.ink import shown_ink
from ridgequiz.gradebook.events import Adjustment
from ridgequiz.gradebook.student_marks import AWAITING, Override, StudentMarks
from ridgequiz.marking.feedback import CheckReport, check_reports, part_feedback
from ridgequiz.marking.marks import Grade, PartMark, Status
from ridgequiz.markup.tree import Pictures
from ridgequiz.model.problem import Problem
from ridgequiz.model.scheme import plain_marks, signed_marks
from ridgequiz.model.view import PartView, ProblemView
from ridgequiz.model.wording import Wording
from ridgequiz.papers.paper import Section, part_heading

# Enough to share work across a class, while a paper for each student does not fill the memory.
_PROBLEMS_KEPT = 500
_PASSAGES_KEPT = 4_000


class AskedPart(Struct, frozen=True):
    letter: str
    prompt: str
    options: dict[str, str]
    right_answer: str
    by_hand: bool


class Comment(Struct, frozen=True):
    """A rubric item that was ticked. `marks` has its sign, and is empty if there are none."""

    text: str
    marks: str


class AnsweredPart(Struct, frozen=True):
    asked: AskedPart
    status: str
    marks: float
    out_of: float
    typed: str
    read: str
    explanation: str
    corrected_to: str  # the answer that the instructor put in place of the one typed
    mark_set: bool
    for_everyone: bool
    reason: str
    comments: list[Comment]
    ink: str = ""  # the picture of a handwritten answer, of which `typed` is the machine's reading


class Announcement(Struct, frozen=True):
    """A change to everyone's marking. Its fields are those of an `Adjustment`."""

    action: str
    where: str
    name: str
    value: str
    reason: str


class Figure(Struct, frozen=True):
    picture: str
    caption: str


class MarkedQuestion(Struct, frozen=True):
    number: int
    score: float
    out_of: float
    section: Section | None
    statement: str
    parts: list[AnsweredPart]
    checks: list[CheckReport]
    figures: list[Figure]
    solution: str


class Feedback(Struct, frozen=True):
    name: str
    student_id: str
    score: float
    out_of: float
    awaiting: int  # parts that a person has still to mark
    announcements: list[Announcement]
    questions: list[MarkedQuestion]


class _Asked(Struct, frozen=True):
    """All that is the same for everyone who had a problem."""

    view: ProblemView
    statement: str
    parts: dict[str, AskedPart]
    solution: str
    pictures: list[tuple[str, str]]  # the solution's, by name and description


class FeedbackLayout:
    """Lays out feedback. Unless `reveal`, it makes no answers, so no template can print one."""

    def __init__(self, wording: Wording, form: Format, *, reveal: bool) -> None:
        self._wording, self._form, self._reveal = wording, form, reveal
        self._asked = lru_cache(_PROBLEMS_KEPT)(self._write_problem)
        self._inline = lru_cache(_PASSAGES_KEPT)(form.inline)
        self._block = lru_cache(_PASSAGES_KEPT)(form.block)
        self._worked: dict[tuple[object, ...], list[CheckReport]] = {}

    def feedback(self, marks: StudentMarks, picture: Callable[[str], bytes]) -> Feedback:
        """`picture` takes the checksum of a scanned answer's picture."""
        ink = {
            heading: shown_ink(picture(it.image), self._form, self._wording)
            for heading, it in marks.script.ink.items()
        }
        student, text = marks.student, self._form.text
        name = student.name or student.id
        return Feedback(
            name=text(name),
            student_id=text("" if student.id == name else student.id),
            score=plain_marks(marks.score),
            out_of=plain_marks(marks.out_of),
            awaiting=len(marks.awaiting),
            announcements=[
                Announcement(
                    it.action,
                    text(_as_printed(it, marks)),
                    it.name,
                    text(it.value),
                    text(it.reason),
                )
                for it in marks.adjustments
            ],
            questions=[self._question(marks, index, ink) for index in range(len(marks.grades))],
        )

    def _question(self, marks: StudentMarks, index: int, ink: dict[str, str]) -> MarkedQuestion:
        grade, typed, number = marks.grades[index], marks.script.answers[index], index + 1
        asked = self._asked(grade.problem)
        place = self._form.pictures(asked.view, grade.own if asked.pictures else None)
        return MarkedQuestion(
            number=number,
            score=plain_marks(grade.score),
            out_of=plain_marks(grade.out_of),
            section=self._section(marks, index),
            statement=asked.statement,
            parts=[
                self._part(
                    asked.parts[part_id],
                    grade.problem,
                    mark,
                    typed.get(part_id, ""),
                    marks.overrides.get(part_heading(number, part_id)),
                    ink.get(part_heading(number, part_id), ""),
                )
                for part_id, mark in grade.parts.items()
            ],
            checks=self._checks(grade),
            figures=[
                Figure(place(name, words), self._form.text(words)) for name, words in asked.pictures
            ],
            solution=asked.solution,
        )

    def _section(self, marks: StudentMarks, index: int) -> Section | None:
        for section in marks.script.paper.sections:
            if section.start == index:
                title = self._form.text(section.title)
                return Section(index, title, self._block(section.instructions))
        return None

    def _part(
        self,
        asked: AskedPart,
        problem: Problem,
        mark: PartMark,
        typed: str,
        override: Override | None,
        ink: str,
    ) -> AnsweredPart:
        text = self._form.text
        is_set = override is not None and override.marks is not None
        corrected = override.answer if override else None
        return AnsweredPart(
            asked=asked,
            status=_shown_status(mark, is_set).value,
            marks=plain_marks(mark.marks),
            out_of=plain_marks(mark.part.marks),
            typed=text(typed if asked.by_hand else shortened(typed)),
            read=text(mark.read or ""),
            explanation=self._explanation(problem, mark),
            corrected_to=text(corrected) if corrected and corrected != typed else "",
            mark_set=is_set,
            for_everyone=override is not None and override.for_everyone,
            reason=text(override.reason) if override else "",
            comments=[
                Comment(self._inline(it.text), text(signed_marks(it.marks)) if it.marks else "")
                for it in (override.comments if override else ())
            ],
            ink=ink,
        )

    def _explanation(self, problem: Problem, mark: PartMark) -> str:
        """Return why the answer got its mark, or "" where the status says it all."""
        plainly_right = mark.status is Status.CORRECT and not (mark.followed or mark.part.accepts)
        dropped = mark.status in AWAITING and not mark.part.marks
        if plainly_right or dropped or mark.status is Status.MARKED:
            return ""
        return self._inline(part_feedback(self._wording, problem, mark))

    def _checks(self, grade: Grade) -> list[CheckReport]:
        """Return the three checks, worked once for all who gave the same numbers."""
        numbers = (grade.problem, *[mark.read for mark in grade.parts.values()])
        if numbers not in self._worked:
            if len(self._worked) == _PASSAGES_KEPT:
                self._worked.clear()
            self._worked[numbers] = [
                replace(report, arithmetic=self._block(report.arithmetic))
                for report in check_reports(self._wording, grade, reveal=self._reveal)
            ]
        return self._worked[numbers]

    def _write_problem(self, problem: Problem) -> _Asked:
        form, view = self._form, ProblemView(problem, self._wording)
        pictures: list[tuple[str, str]] = []

        def set_aside(name: str, description: str) -> str:
            """The solution's pictures differ between students, so they go beside the checks."""
            pictures.append((name, description))
            return ""

        return _Asked(
            view=view,
            statement=form.block(view.statement, form.pictures(view)),
            parts={id: self._write_part(it, form.pictures(view)) for id, it in view.parts.items()},
            solution=form.block(view.solution, set_aside) if self._reveal else "",
            pictures=pictures,
        )

    def _write_part(self, shown: PartView, pictures: Pictures) -> AskedPart:
        prompt = shown.prompt
        return AskedPart(
            letter=shown.letter,
            prompt=self._form.block(prompt, pictures) if "![" in prompt else self._block(prompt),
            options={letter: self._inline(option) for letter, option in shown.options.items()},
            right_answer=self._block(shown.answer) if self._reveal else "",
            by_hand=shown.part.by_hand,
        )


def _shown_status(mark: PartMark, is_set: bool) -> Status:
    """Return the status, unless a person's mark would make it read as "Wrong, 3/3"."""
    agrees = mark.status is Status.CORRECT and mark.marks == mark.part.marks
    return Status.MARKED if is_set and not agrees else mark.status


def _as_printed(adjustment: Adjustment, marks: StudentMarks) -> str:
    """Return a question or part as the student's paper has it, such as "2(d)"."""
    if not adjustment.part:
        return str(adjustment.question)
    letters = marks.grades[adjustment.question - 1].problem.letters
    return f"{adjustment.question}({letters[adjustment.part]})"


def shortened(typed: str) -> str:
    """Cut an answer off at the length past which it is not read."""
    longest = limits.ANSWER_CHARACTERS
    return typed if len(typed) <= longest else typed[:longest] + "…"
