"""Adds papers to a key for the students who are new on its roster."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ridgequiz.errors import BadFamily, BadInput
from ridgequiz.papers.follow_up import FOLLOWS_UP
from ridgequiz.papers.issuing import more_papers
from ridgequiz.papers.paper import Key, Paper, Student
from ridgequiz.papers.recipe import restore_plan
from ridgequiz.papers.roster import AmbiguousStudent, Roster, described
from ridgequiz.papers.seating import require_free_seats
from ridgequiz.papers.seats import Seat

_MEND = "Give each their own id or email, or list only the new students."


@dataclass(frozen=True)
class Addition:
    """`key` has every earlier paper, and then those `added`."""

    key: Key
    added: Sequence[Paper]
    unlisted: tuple[Student, ...]  # they have a paper, and keep it, but are not on the new roster
    moved: tuple[Student, ...] = ()  # the new roster gives them a seat that is not on their paper


def add_students(
    key: Key, students: Sequence[Student], seats: Mapping[str, Seat] | None = None
) -> Addition:
    """Draw papers for those of `students` who have none. `seats` is by the new roster's ids."""
    seats = seats or {}
    if FOLLOWS_UP in (key.recipe or {}):
        raise BadInput(
            "This is a follow-up, whose papers come from each student's own mistakes, so none can "
            "be added from a roster. Grade the newcomers on the first worksheet, then run "
            "--follow-up again into a new folder."
        )
    issued = [paper.student for paper in key.papers if paper.student]
    if not issued:
        raise BadInput(
            "This key was made without a roster, so it cannot tell who has a paper already. "
            "Make a new worksheet in another folder, with --roster."
        )
    newcomers, matched = _match_students(issued, students)
    require_free_seats(key.papers, newcomers, seats)
    added = _papers_for(key, newcomers, seats) if newcomers else ()
    unlisted = tuple([student for student in issued if student.id not in matched])
    moved = tuple([it for id, it in matched.items() if _moved(key.issued[id], seats.get(it.id))])
    return Addition(replace(key, papers=(*key.papers, *added)), added, unlisted, moved)


def _moved(paper: Paper, seat: Seat | None) -> bool:
    return seat is not None and seat.order != (paper.seat or Seat()).order


def _match_students(
    issued: Sequence[Student], students: Sequence[Student]
) -> tuple[list[Student], dict[str, Student]]:
    """Return the new students, and the others by their id in the key."""
    roster, by_id = Roster(issued), {student.id: student for student in issued}
    newcomers: list[Student] = []
    matched: dict[str, Student] = {}
    for student in students:
        try:
            known = roster.find(student)
        except AmbiguousStudent as fault:
            raise BadInput(f"On the new roster, {fault} {_MEND}") from None
        if known is None and student.id in by_id:
            raise BadInput(
                f"{described(student)} seems to be new, but has the id of "
                f"{described(by_id[student.id])}. {_MEND}"
            )
        if known is None:
            newcomers.append(student)
        elif (other := matched.setdefault(known.id, student)) is not student:
            raise BadInput(
                f"The paper of {described(known)} could belong to {described(other)} or to "
                f"{described(student)}. Add only the one who is new, by id or email alone."
            )
    if not matched and _known_by(issued).isdisjoint(_known_by(students)):
        raise BadInput(
            f"The key knows its students by {' and '.join(sorted(_known_by(issued)))}, which the "
            "new roster does not give, so everyone would get a second paper. Add that column."
        )
    return newcomers, matched


def _known_by(students: Sequence[Student]) -> set[str]:
    kinds = set()
    for student in students:
        has_id = student.id not in (student.name, student.email) or student.accounts
        details = {"name": student.name, "email": student.email, "id": has_id}
        kinds |= {kind for kind, detail in details.items() if detail}
    return kinds


def _papers_for(
    key: Key, newcomers: Sequence[Student], seats: Mapping[str, Seat]
) -> tuple[Paper, ...]:
    try:
        if key.recipe is None or key.seed is None:
            raise ValueError("it or the seed is missing")
        plan = restore_plan(key.recipe)
        if any(len(paper.problems) != len(plan.places) for paper in key.papers):
            raise ValueError("it does not fit the papers")
    except BadFamily:
        raise
    except ValueError as fault:
        raise BadInput(
            f"The key's recipe is damaged: {str(fault).rstrip('.')}. Restore the key from a copy."
        ) from None
    return tuple(more_papers(plan, key.seed, key.papers, newcomers, seats))
