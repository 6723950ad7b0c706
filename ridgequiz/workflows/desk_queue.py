"""What a marker is shown next: one answer of a part's queue, or a screen of scanned readings."""

from collections.abc import Sequence
from dataclasses import dataclass

from ridgequiz.gradebook.events import Decision, Postponed, Step
from ridgequiz.gradebook.live_class import LiveClass
from ridgequiz.gradebook.verdicts import Answer
from ridgequiz.gradebook.waiting import Waiting
from ridgequiz.workflows.desk_claims import Claims

READINGS = "readings"  # the queue of confident readings; each other is named by its heading
_READINGS_A_SCREEN = 12
_LARGEST_GROUP = 2_000  # their ids must fit in a request


@dataclass(frozen=True)
class Seat:
    """Where a marker is. With `aside`, they go through what was set aside; `apart` ungroups."""

    tab: str
    queue: str
    aside: bool = False
    apart: bool = False


@dataclass(frozen=True)
class Shown:
    """An answer, with everyone who gave it. `draft` is an undone decision to start again from."""

    answer: Answer
    students: Sequence[str]
    draft: Decision | None = None


@dataclass(frozen=True)
class Progress:
    """Counts of a queue's answers."""

    left: int
    done: int
    set_aside: int


def next_answers(
    live: LiveClass, claims: Claims, seat: Seat, again: Sequence[Step] = ()
) -> list[Shown]:
    """Return what to show, and claim it. The answers of the undone steps `again` come first."""
    taken, mine = claims.of_others(seat.tab), claims.of(seat.tab)
    drafts = {(it.student, it.heading): it for it in again if isinstance(it, Decision)}
    places = [(it.student, it.heading) for it in again if isinstance(it, Decision | Postponed)]
    back = [it for student, heading in places if (it := live.waiting[heading].get(student))]
    pool = back or _in_queue(live, seat.queue, seat.aside)
    busy = {it.group for it in pool if _place(it) in taken} if not seat.apart else set()
    free = [it for it in pool if _place(it) not in taken and it.group not in busy]
    postponed = live.ledger.postponed
    # What is on the screen stays there through a reload.
    free.sort(key=lambda it: (_place(it) not in mine, postponed.get(_place(it), 0), it.order))
    if seat.queue == READINGS:
        groups = [[it] for it in free[:_READINGS_A_SCREEN]]
    else:
        same = [it for it in free if it.group == free[0].group]
        groups = [same[: 1 if seat.apart else _LARGEST_GROUP]] if same else []
    claims.hold(seat.tab, [_place(it) for group in groups for it in group])
    return [
        Shown(
            Answer.find(live, *_place(group[0])),
            [it.student for it in group],
            drafts.get(_place(group[0])),
        )
        for group in groups
    ]


def likely_next(live: LiveClass, claims: Claims, seat: Seat) -> list[Shown]:
    """Return what would be shown after what is on the screen, without claiming it."""
    trial = Claims()
    trial.hold(f"not {seat.tab}", claims.of(seat.tab) | claims.of_others(seat.tab))
    return next_answers(live, trial, seat)


def progress(live: LiveClass, queue: str) -> Progress:
    return Progress(
        len(_in_queue(live, queue, aside=False)),
        0 if queue == READINGS else len(decided_on(live, queue)),
        len(_in_queue(live, queue, aside=True)),
    )


def decided_on(live: LiveClass, heading: str) -> dict[str, int]:
    """Return the last decision's number for each student whose answer a person has settled."""
    waiting, marked = live.waiting[heading], live.ledger.marked
    return {
        student_id: number
        for student_id, decisions in live.ledger.decisions.items()
        if student_id not in waiting and student_id in marked
        for number, decision in decisions.items()
        if decision.heading == heading
    }


def _in_queue(live: LiveClass, queue: str, aside: bool) -> list[Waiting]:
    postponed = live.ledger.postponed
    if queue == READINGS:  # one that is set aside goes to its part's queue, to be seen alone
        every = (it for answers in live.waiting.values() for it in answers.values())
        sure = [it for it in every if it.kind == "confident" and _place(it) not in postponed]
        return [] if aside else sure
    answers = live.waiting[queue].values()
    if aside:
        return [it for it in answers if _place(it) in postponed]
    return [
        it for it in answers if it.kind in ("written", "unread") and _place(it) not in postponed
    ]


def _place(answer: Waiting) -> tuple[str, str]:
    return answer.student, answer.heading
