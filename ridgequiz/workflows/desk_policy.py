"""What `adjust` does, from the desk: tried first to see who gains and loses, and then made."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from ridgequiz import limits
from ridgequiz.errors import BadInput
from ridgequiz.exact import Rational
from ridgequiz.gradebook.adjustments import Asked, Listed, listed
from ridgequiz.gradebook.class_marks import Result
from ridgequiz.gradebook.live_class import LiveClass
from ridgequiz.gradebook.marked_class import MarkedClass
from ridgequiz.papers.paper import Student
from ridgequiz.workflows.adjust import AdjustRequest, record_adjustments
from ridgequiz.workflows.current import nothing_graded
from ridgequiz.workflows.desk import Desk


@dataclass(frozen=True)
class Move:
    """A student's marks before and after. One who joins or leaves the marks has only one."""

    student: Student
    old: Result | None
    new: Result | None

    @property
    def gain(self) -> Rational:
        """The change in their share of the marks, since dropping a part moves both numbers."""
        return _share(self.new) - _share(self.old) if self.old and self.new else Rational(0)


@dataclass(frozen=True)
class Trial:
    """`moves` has the students whose score or total would change, the greatest loss first."""

    changed: Sequence[Listed]
    moves: Sequence[Move]
    unmoved: int


class _RollBack(Exception):
    pass


def try_policy(
    desk: Desk, marker: str, asked: Sequence[Asked], undo: Sequence[int], reason: str
) -> Trial:
    """Return what some adjustments would do. The record is left as it was."""
    with suppress(_RollBack), desk.changing(marker) as live:
        before, old = live.ledger, live.results()
        _record(desk, live, asked, undo, reason)
        after = before.updated(live.record)
        raise _RollBack
    marked = MarkedClass(after, old, fits=False)
    new = dict(zip(after.marked, marked.results(list(after.marked)), strict=True))
    moves = [
        Move(result.student, old.get(id), new.get(id))
        for id, result in (old | new).items()
        if _totals(old.get(id)) != _totals(new.get(id))
    ]
    earlier = listed(before)
    changed = [it for it in listed(after) if it not in earlier]
    return Trial(changed, sorted(moves, key=lambda it: it.gain), len(old | new) - len(moves))


def change_policy(
    desk: Desk, marker: str, asked: Sequence[Asked], undo: Sequence[int], reason: str
) -> list[Listed]:
    """Record adjustments, after undoing those numbered in `undo`. Returns those that it made."""
    with desk.reading():
        with desk.changing(marker) as live:
            earlier = len(listed(live.ledger))
            _record(desk, live, asked, undo, reason)
        return listed(live.ledger)[earlier:]


def _record(
    desk: Desk, live: LiveClass, asked: Sequence[Asked], undo: Sequence[int], reason: str
) -> None:
    if not live.ledger.folders:
        raise nothing_graded(desk.home)
    if not (asked or undo):
        raise BadInput("Choose a change to make, or one to undo.")
    if asked and not 0 < len(reason.strip()) <= limits.COMMENT_CHARACTERS:
        raise BadInput(f"Give a reason, in up to {limits.COMMENT_CHARACTERS:,} characters.")
    request = AdjustRequest(desk.place, asked, undo, reason.strip())
    record_adjustments(live.record, live.ledger, request)


def _totals(result: Result | None) -> tuple[Rational, Rational] | None:
    return (result.score, result.out_of) if result else None


def _share(result: Result) -> Rational:
    return result.score / (result.out_of or 1)
