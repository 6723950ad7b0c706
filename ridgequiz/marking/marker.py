"""The marking rules: read each answer, then try the key, follow-through and the mistakes."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from ridgequiz.answers.comparing import within_rounding
from ridgequiz.answers.reading import is_blank
from ridgequiz.answers.shapes import Formula, Reading, Value, YesNo
from ridgequiz.answers.showing import is_short
from ridgequiz.errors import UnreadableAnswer
from ridgequiz.exact import Rational
from ridgequiz.marking.marks import Grade, PartMark, Status
from ridgequiz.marking.part_reading import read_part
from ridgequiz.marking.working import Working
from ridgequiz.model.part import Earlier, Part
from ridgequiz.model.problem import Problem
from ridgequiz.model.scheme import in_hundredths

_NO_MARKS = Rational(0)
# Other misfits have many causes, so a family's account of one could be untrue of a student's.
_ONE_CAUSE = ("number-added-to-matrix", "division-by-matrix")


def mark_response(problem: Problem, typed: Mapping[str, str]) -> Grade:
    """Mark what a student typed, by part id. A part left out is blank."""
    working = Working(problem)
    marks = {}
    for part in problem.parts:
        marks[part.id] = mark = _mark_part(problem, part, typed.get(part.id, ""), working)
        working.record(mark)
    return Grade(problem, _without_lone_verdicts(marks))


def _mark_part(problem: Problem, part: Part, typed: str, working: Working) -> PartMark:
    if part.by_hand:
        return PartMark(part, Status.PENDING, _NO_MARKS, typed)
    if is_blank(typed):
        return PartMark(part, Status.BLANK, _NO_MARKS, typed)
    try:
        reading = read_part(problem, part, typed)
    except UnreadableAnswer as fault:
        return PartMark(part, Status.UNREADABLE, _NO_MARKS, typed, cause=str(fault))

    def marked(status: Status, share: Rational | int, matched: Value, **found: Any) -> PartMark:
        marks = Rational(part.marks) if share == 1 else in_hundredths(part.marks * share)
        return PartMark(part, status, marks, typed, reading, matched, **found)

    scheme, key = problem.scheme, problem.targets[part.id]
    if key.matches(reading):
        if scheme.exact and not key.equals(reading.value) and is_short(key.value):
            return marked(Status.IMPRECISE, scheme.imprecise, key.value)
        return marked(Status.CORRECT, 1, key.value)
    if part.accepts and part.accepts(within_rounding(reading, scheme.decimals)):
        return marked(Status.CORRECT, 1, None)
    refused: dict[str, Any] = {}
    for own in working.recomputed(part):
        if problem.target(part, own.value).matches(reading):
            if refusal := working.refusal(part, own):
                refused = refused or {"refusal": refusal, "followed": own.followed}
                continue
            status = Status.CORRECT if own.sound else Status.FOLLOW_THROUGH
            share = 1 if own.sound else scheme.follow_through
            slips = working.slips(own.followed)
            return marked(status, share, own.value, followed=own.followed, slips=slips)
    if key.roughly_matches(reading):
        return marked(Status.IMPRECISE, scheme.imprecise, key.value)

    # An answer that the student's own working explains is no evidence of a wrong method.
    mistake, matched, earlier = (
        (None, None, None) if refused else _diagnose(problem, part, reading, working)
    )
    found = refused or {"earlier": earlier, "followed": working.wrong_so_far() if earlier else ()}
    right = key.right_entries(reading) if scheme.partly_right and not part.options else [False]
    return marked(
        Status.WRONG,
        scheme.partly_right * sum(right) / len(right),
        matched,
        mistake=mistake,
        **found,
    )


def _diagnose(
    problem: Problem, part: Part, reading: Reading, working: Working
) -> tuple[str | None, Value, Earlier | None]:
    """Return the mistake that alone explains a wrong answer, and the exact value that it gives.

    If it does so only from the student's own earlier answers, those are returned too.
    """
    for option in part.options:
        if option.value is reading.value and option.mistake:
            return option.mistake, option.value, None
    found: dict[str, tuple[Value, Earlier | None]] = {
        id: (wrong.value, None)
        for id, wrong in problem.wrong_answers(part)
        if wrong.matches(reading)
    }
    for mistake in part.mistakes:
        if mistake.test and mistake.test(within_rounding(reading, problem.scheme.decimals)):
            found[mistake.id] = None, None
    if not found:
        found = {
            mistake.id: (value, earlier)
            for earlier in working.with_own_answers()
            for mistake in part.all_mistakes
            if mistake.test is None
            for value in problem.mistaken_values(part, mistake, earlier)
            if problem.target(part, value).matches(reading)
        }
    if len(found) != 1 and isinstance(reading.value, Formula):
        return _misfit(problem, part, reading.value), None, None
    if len(found) != 1:
        return None, None, None
    mistake_id, (value, earlier) = found.popitem()
    return mistake_id, value, earlier


def _misfit(problem: Problem, part: Part, formula: Formula) -> str | None:
    """Return the mistake in a formula whose sizes do not fit: the part's own, if it has one."""
    alike = {id for id, wrong in problem.wrong_answers(part) if wrong.value.fault == formula.fault}
    return alike.pop() if formula.fault in _ONE_CAUSE and len(alike) == 1 else formula.fault


def _without_lone_verdicts(marks: dict[str, PartMark]) -> dict[str, PartMark]:
    """Unname the mistake in a yes or no that no other part bears out, as it may be a guess."""
    named = [mark.mistake for mark in marks.values() if mark.mistake]
    for part_id, mark in marks.items() if named else ():
        if isinstance(mark.part.shape, YesNo) and named.count(mark.mistake or "") == 1:
            marks[part_id] = replace(mark, mistake=None, earlier=None, followed=())
    return marks
