"""The rule for a student who submitted more than once."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from ridgequiz.course.responses.submission import Answers, Submission
from ridgequiz.course.roster import described
from ridgequiz.course.sheets import Notice, Script, Sheet, Student, part_heading


@dataclass(frozen=True)
class Attempt:
    """A submission whose sheet is known, with at least one answer."""

    submission: Submission
    sheet: Sheet
    answers: Answers


def one_script(student: Student, attempts: Sequence[Attempt]) -> tuple[Script, Notice | None]:
    """Of each file the latest attempt counts. Files add up, the latest answer to a part winning."""
    if len(attempts) == 1:
        only = attempts[0]
        return Script(student, only.sheet, only.answers, only.submission.source), None
    timed = all(attempt.submission.time for attempt in attempts)
    if timed:
        attempts = sorted(attempts, key=lambda attempt: attempt.submission.time or datetime.min)
    sheet = attempts[-1].sheet
    latest = {attempt.submission.origin: attempt for attempt in attempts}
    used = [a for a in attempts if latest[a.submission.origin] is a and a.sheet == sheet]
    answers = tuple(
        {part: text for attempt in used for part, text in attempt.answers[index].items()}
        for index in range(len(sheet.problems))
    )
    script = Script(student, sheet, answers, _sources(used))
    order = "the latest by timestamp" if timed else "the last given"
    if len(used) > 1:
        text = f"marked {script.source} together; where they answer one part, {order} counts."
    else:
        text = f"marked {script.source}, {order}."
    kept = set(map(id, used))
    if dropped := [attempt for attempt in attempts if id(attempt) not in kept]:
        text += f" Set aside: {_sources(dropped)}{_lost_parts(dropped, script)}."
    return script, Notice("Repeated submissions", f"{described(student)}: {text}")


def _sources(attempts: Sequence[Attempt]) -> str:
    return " and ".join(attempt.submission.source for attempt in attempts)


def _lost_parts(dropped: Sequence[Attempt], script: Script) -> str:
    lost = {
        part_heading(index + 1, part): None
        for attempt in dropped
        if attempt.sheet == script.sheet
        for index, typed in enumerate(attempt.answers)
        for part in typed
        if part not in script.answers[index]
    }
    return f", with the only answers to {', '.join(lost)}" if lost else ""
