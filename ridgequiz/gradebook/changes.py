"""The marks that differ from the last time a student was graded, each with its reason."""

from collections.abc import Callable, Iterator
from itertools import groupby

from ridgequiz.exact import Rational
from ridgequiz.gradebook.class_marks import Change, Result
from ridgequiz.gradebook.events import Adjustment
from ridgequiz.gradebook.ledger import Ledger
from ridgequiz.gradebook.student_marks import StudentMarks
from ridgequiz.marking.marks import PartMark, Refusal
from ridgequiz.papers.paper import split_heading

_REFUSALS = {
    Refusal.NO_WORK: "it takes no calculation, and follows a wrong answer that shows no work",
    Refusal.SKIPS_WORK: "it skips work, or disagrees with the student's other answers",
}


def changes(
    old: Result, new: Result, in_full: Callable[[str], StudentMarks], ledger: Ledger
) -> Iterator[Change]:
    """Yield each of a student's marks that has moved. `in_full` is asked only for a hard reason."""
    moved = {
        heading: (before, after)
        for heading in new.parts | old.parts
        if (before := _marks(old, heading)) != (after := _marks(new, heading))
    }
    reasons = dict(_reasons(old, new, ledger)) if moved and old.paper == new.paper else {}
    other = f"the {ledger.attempt} attempt counts" if ledger.key.export else "a different paper"
    for heading, hundredths in moved.items():
        was, now = (Rational(each, 100) for each in hundredths)
        given, cause = reasons.get(heading, (other, ""))
        reason = given or _as_marked(in_full(new.student.id).parts[heading]) + cause
        yield Change(new.student, heading, was, now, reason)


def _marks(result: Result, heading: str) -> int:
    return result.parts[heading].marks if heading in result.parts else 0


def _reasons(old: Result, new: Result, ledger: Ledger) -> Iterator[tuple[str, tuple[str, str]]]:
    """Yield each heading with why its mark would have changed, if known, and words on what led."""
    made_or_undone = set(old.adjustments) ^ set(new.adjustments)
    adjusted = [
        (it.event, "adjustment" if it.number in new.adjustments else "adjustment undone")
        for it in (ledger.events if made_or_undone else ())
        if it.number in made_or_undone and isinstance(it.event, Adjustment)
    ]
    for number, headings in groupby(new.parts, key=lambda heading: split_heading(heading)[0]):
        earlier = ""  # the first answer to this problem that is not what it was
        for heading in headings:
            _, part_id = split_heading(heading)
            before, now = old.parts.get(heading), new.parts[heading]
            reasons = [
                f"{what}: {it.reason}"
                for it, what in adjusted
                if it.covers(number, part_id) or it.action in ("rule", "key")
            ]
            if before and before.typed != now.typed and not now.override:
                reasons, earlier = ["a different answer"], earlier or heading
            elif before and before.override != now.override and not reasons:
                reasons = [f"override: {now.override}" if now.override else "override removed"]
                earlier = earlier or heading
            elif now.override and not reasons:
                reasons = [f"override: {now.override}"]
            after = f", after a change to {earlier}" if earlier else ""
            yield heading, (reasons[-1] if reasons else "", after)


def _as_marked(mark: PartMark) -> str:
    if mark.refusal:
        return f"no follow-through, as {_REFUSALS[mark.refusal]}"
    if mark.cause:
        return f"now held as {mark.status}: {mark.cause.rstrip('.')}"
    return f"the same answer is now {f'read as {mark.read} and ' if mark.read else ''}{mark.status}"
