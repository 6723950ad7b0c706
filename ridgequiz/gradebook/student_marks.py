"""One student's script, marked in full, under the policy and the decisions that people made."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from msgspec.structs import replace

from ridgequiz.answers.shapes import RubricItem
from ridgequiz.answers.showing import text
from ridgequiz.exact import Rational
from ridgequiz.gradebook.events import Adjustment, Decision
from ridgequiz.gradebook.policy import Policy
from ridgequiz.gradebook.rubrics import Rubrics
from ridgequiz.marking.marker import mark_response
from ridgequiz.marking.marks import Grade, PartMark, Status
from ridgequiz.model.problem import Problem
from ridgequiz.model.scheme import in_hundredths
from ridgequiz.papers.paper import Student, part_heading
from ridgequiz.submissions.script import Script

AWAITING = (Status.PENDING, Status.UNREADABLE)
UNCONFIRMED = "A person has still to confirm how it was read."
DISPUTED = "The key to"
_GRADES_KEPT = 5_000


@dataclass(frozen=True)
class Override:
    """What a person changed in a part: an answer to mark instead, a mark, or both."""

    reason: str
    answer: str | None = None
    marks: Rational | None = None
    for_everyone: bool = False
    comments: tuple[RubricItem, ...] = ()  # the rubric items ticked


@dataclass(frozen=True)
class StudentMarks:
    """A grade for each problem of the script's paper. `overrides` are by heading."""

    script: Script
    grades: tuple[Grade, ...]
    overrides: Mapping[str, Override] = field(default_factory=dict)
    adjustments: Sequence[Adjustment] = ()  # those for everyone that touch this paper
    set_aside: Sequence[Decision] = ()  # made on an answer that has since changed

    @property
    def student(self) -> Student:
        return self.script.student

    @cached_property
    def score(self) -> Rational:
        return sum([grade.score for grade in self.grades], Rational(0))

    @cached_property
    def out_of(self) -> Rational:
        return sum([grade.out_of for grade in self.grades], Rational(0))

    @cached_property
    def parts(self) -> Mapping[str, PartMark]:
        """Each part's mark, by a heading such as "Q1 beta"."""
        return {
            part_heading(number, part_id): mark
            for number, grade in enumerate(self.grades, 1)
            for part_id, mark in grade.parts.items()
        }

    @cached_property
    def typed(self) -> Mapping[str, str]:
        """What the student gave for each part that they answered, by heading."""
        return {
            part_heading(number, part_id): typed
            for number, answers in enumerate(self.script.answers, 1)
            for part_id, typed in answers.items()
        }

    @cached_property
    def awaiting(self) -> Mapping[str, PartMark]:
        """The parts that have no mark until a person looks at them."""
        parts = self.parts.items()
        return {heading: it for heading, it in parts if it.status in AWAITING and it.part.marks}


class ScriptMarker:
    """Marks scripts. Identical answers to one problem share a Grade."""

    def __init__(self, policy: Policy | None = None, rubrics: Rubrics | None = None) -> None:
        self.policy, self.rubrics = policy or Policy(), rubrics or Rubrics()
        self._grade = lru_cache(_GRADES_KEPT)(_grade)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process starts with nothing remembered."""
        return ScriptMarker, (Policy(self.policy.adjustments), self.rubrics)

    def mark(self, script: Script, decisions: Mapping[int, Decision] | None = None) -> StudentMarks:
        """Mark a script. `decisions` are its student's, by the numbers of their events."""
        decided, set_aside = _sorted_out(script, decisions) if decisions else ({}, [])
        grades, overrides = [], dict[str, Override]()
        for number, issued in enumerate(script.paper.problems, 1):
            problem = self.policy.adjusted(number, issued)
            here = self._overrides(number, issued, problem, decided)
            corrected = {id: it.answer for id, it in here.items() if it.answer is not None}
            answers = tuple({**script.answers[number - 1], **corrected}.items())
            mark = self._by_chosen_key if problem.issued else self._by_key
            grade = _with_set_marks(mark(number, problem, answers), here)
            grades.append(_with_ink_waiting(grade, number, script, here) if script.ink else grade)
            overrides |= {part_heading(number, id): override for id, override in here.items()}
        adjustments = [it for it in self.policy.adjustments.values() if _touches(it, script)]
        return StudentMarks(script, tuple(grades), overrides, adjustments, set_aside)

    def _overrides(
        self,
        number: int,
        issued: Problem,
        problem: Problem,
        decided: Mapping[str, tuple[int, Decision]],
    ) -> dict[str, Override]:
        overrides = {}
        for part in problem.parts if decided or self.policy.adjustments else ():
            when, decision = decided.get(part_heading(number, part.id), (0, None))
            comments: tuple[RubricItem, ...] = ()
            if decision and decision.ticks is not None:
                decision, comments = self.rubrics.of(issued, part.id).scored(decision, part.marks)
            if decision:
                share = (
                    None
                    if decision.marks is None
                    else Rational(decision.marks, decision.out_of or 1)
                )
                marks = None if share is None else in_hundredths(share * part.marks)
                overrides[part.id] = Override(
                    decision.reason, decision.answer, marks, False, comments
                )
            full = self.policy.latest(number, part.id, "full-marks")
            if full and not (decision and decision.marks is not None and when > full[0]):
                answer = decision.answer if decision else None
                overrides[part.id] = Override(full[1].reason, answer, Rational(part.marks), True)
        return overrides

    def _by_key(self, _: int, problem: Problem, answers: tuple[tuple[str, str], ...]) -> Grade:
        return self._grade(problem, answers)

    def _by_chosen_key(
        self, number: int, problem: Problem, answers: tuple[tuple[str, str], ...]
    ) -> Grade:
        """Mark a problem whose family has changed its key. A mark that hangs on which one waits."""
        choices = {id: self.policy.latest(number, id, "key") for id in problem.issued or ()}
        chosen = {id: choice[1].value if choice else "" for id, choice in choices.items()}
        before = problem.corrected([id for id in chosen if chosen[id] == "corrected"])
        after = problem.corrected([id for id in chosen if chosen[id] != "issued"])
        old, new = _grade(before, answers), _grade(after, answers)
        if all(chosen.values()):
            return max(new, old, key=lambda grade: grade.score)
        cause = " ".join(disputed_key(problem, id) for id in chosen if not chosen[id])
        parts = {
            id: mark
            if mark.marks == old.parts[id].marks
            else PartMark(mark.part, Status.PENDING, Rational(0), mark.typed, cause=cause)
            for id, mark in new.parts.items()
        }
        return Grade(after, parts)


def disputed_key(problem: Problem, part_id: str) -> str:
    issued, now = text(problem.answers[part_id]), text(problem.given.key[part_id])
    return f"{DISPUTED} {part_id} was issued as {issued}, and is now worked out as {now}."


def _grade(problem: Problem, answers: tuple[tuple[str, str], ...]) -> Grade:
    return mark_response(problem, dict(answers))


def _sorted_out(
    script: Script, decisions: Mapping[int, Decision]
) -> tuple[dict[str, tuple[int, Decision]], list[Decision]]:
    """Return the latest decision on each answer as it stands, and those on earlier answers."""
    now = {
        part_heading(number, part.id): (
            summary.fingerprint,
            script.evidence(number, part.id).split(),
        )
        for number, summary in enumerate(script.paper.summaries, 1)
        for part in summary.parts
    }
    standing = {
        it.heading: (number, it)
        for number, it in decisions.items()
        if now.get(it.heading) == (it.problem, it.judged.split())
    }
    gone = {it.heading: it for it in decisions.values() if it.heading not in standing}
    return standing, list(gone.values())


def _touches(adjustment: Adjustment, script: Script) -> bool:
    return not adjustment.question or any(
        adjustment.covers(number, part.id)
        for number, problem in enumerate(script.paper.problems, 1)
        for part in problem.parts
    )


def _with_set_marks(grade: Grade, overrides: Mapping[str, Override]) -> Grade:
    changed = {}
    for part_id, override in overrides.items():
        if override.marks is not None:
            mark = grade.parts[part_id]
            status = mark.status if mark.reading else Status.MARKED
            changed[part_id] = replace(mark, marks=override.marks, status=status)
    return Grade(grade.problem, {**grade.parts, **changed}) if changed else grade


def _with_ink_waiting(grade: Grade, number: int, script: Script, decided: Collection[str]) -> Grade:
    """Hold each scanned answer for a person, unless it is read with confidence and earns it all.

    So the machine may give marks, but never takes them away.
    """
    parts = dict(grade.parts)
    for part_id, mark in grade.parts.items():
        ink = script.ink.get(part_heading(number, part_id))
        if (cause := script.missing.get(part_heading(number, part_id))) and part_id not in decided:
            parts[part_id] = PartMark(mark.part, Status.PENDING, Rational(0), "", cause=cause)
        if not ink or part_id in decided or mark.part.by_hand:
            continue
        if not ink.confident or mark.marks < mark.part.marks:
            parts[part_id] = PartMark(
                mark.part, Status.PENDING, Rational(0), mark.typed, cause=ink.doubt or UNCONFIRMED
            )
    return Grade(grade.problem, parts)
