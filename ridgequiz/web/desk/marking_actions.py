"""What a marking screen asks for: the next answer, a preview, a save, an undo, a rubric change."""

from collections.abc import Sequence
from typing import Any

import msgspec
from flask import Blueprint

from ridgequiz.errors import BadInput
from ridgequiz.gradebook.events import Decision, Postponed, Step
from ridgequiz.gradebook.live_class import LiveClass
from ridgequiz.gradebook.verdicts import Answer, Verdict
from ridgequiz.web.desk.incoming import body, marker
from ridgequiz.web.desk.rendering import region
from ridgequiz.workflows import desk_marking
from ridgequiz.workflows.desk import Desk
from ridgequiz.workflows.desk_class import handed_in_by, next_queue
from ridgequiz.workflows.desk_marking import RubricChange, StaleSave
from ridgequiz.workflows.desk_queue import READINGS, Seat, likely_next, next_answers, progress

Reply = dict[str, Any]


class _Save(msgspec.Struct):
    """`seat` has no queue on a student's own page, where there is no next answer."""

    seat: Seat
    revision: int
    verdicts: list[Verdict]


class _Pulse(msgspec.Struct):
    seat: Seat
    holding: bool = False


def marking_actions(desk: Desk) -> Blueprint:
    routes = Blueprint("marking", __name__, url_prefix="/api")

    def progress_of(live: LiveClass, seat: Seat) -> str:
        return region("progress", progress(live, seat.queue), seat) if seat.queue else ""

    def screen(live: LiveClass, seat: Seat, again: Sequence[Step] = ()) -> Reply:
        """Return the next thing to show at a seat."""
        shown = next_answers(live, desk.claims, seat, again)
        if not shown:
            counts = progress(live, seat.queue)
            card = region("finished", counts, seat, next_queue(live), live.ledger.held)
        elif seat.queue == READINGS:
            card = region("readings", shown, live.ledger.revision)
        else:
            files = handed_in_by(live, shown[0].answer.student_id)
            card = region("next", shown[0], files, desk.wording, seat)
        return {"card": card, "progress": progress_of(live, seat)}

    @routes.post("/pulse")
    def pulse() -> Reply:
        asked = body(_Pulse)
        with desk.reading() as live:
            if asked.holding:
                desk.claims.renew(asked.seat.tab)
            else:
                desk.claims.hold(asked.seat.tab)
            return {"version": desk.version, "progress": progress_of(live, asked.seat)}

    @routes.post("/next")
    def next_screen() -> Reply:
        with desk.reading() as live:
            return screen(live, body(Seat))

    @routes.post("/ahead")
    def ahead() -> Reply:
        """While a marker reads one answer, solve and typeset the next, so that all is cached."""
        seat = body(Seat)
        with desk.reading() as live:
            for shown in likely_next(live, desk.claims, seat)[:1]:
                region("next", shown, [], desk.wording, seat)
        return {}

    @routes.post("/preview")
    def preview() -> Reply:
        verdict = body(Verdict)
        with desk.reading() as live:
            answer = Answer.find(live, "".join(verdict.students[:1]), verdict.heading)
            try:
                after = answer.after(answer.decision(verdict))
            except BadInput as fault:
                return {"html": region("no_outcome", str(fault))}
            return {"html": region("outcome", answer, after, verdict, desk.wording)}

    @routes.post("/save")
    def save() -> tuple[Reply, int]:
        asked = body(_Save)
        seat = asked.seat
        with desk.reading() as live:
            try:
                desk_marking.save(desk, marker(), seat.queue, asked.revision, asked.verdicts)
            except StaleSave as stale:
                return {
                    "html": region("conflicts", stale.conflicts),
                    "students": [[it.now.student_id for it in each] for each in stale.conflicts],
                    "revision": live.ledger.revision,
                }, 409
            desk.claims.hold(seat.tab)
        with desk.reading() as live:
            return (screen(live, seat) if seat.queue else {}), 200

    @routes.post("/undo")
    def undo() -> Reply:
        seat = body(Seat)
        with desk.reading():  # held throughout, so that nobody else is given what comes back
            steps = desk_marking.undo_last(desk, marker(), seat.queue)
            with desk.reading() as live:
                answers = sum(isinstance(it, Decision | Postponed) for it in steps)
                return screen(live, seat, steps) | {"said": region("undone", answers)}

    @routes.post("/rubric")
    def rubric() -> Reply:
        change = body(RubricChange)
        rescored = desk_marking.change_rubric(desk, marker(), change)
        with desk.reading() as live:
            return {
                "html": region("rubric", Answer.find(live, change.student, change.heading), ()),
                "item": rescored.item,
                "said": region("rescored", change, rescored),
            }

    return routes
