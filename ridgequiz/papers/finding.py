"""Finds one of a key's papers from what an instructor types."""

from difflib import get_close_matches

from ridgequiz.errors import BadInput
from ridgequiz.papers.codes import normal_code
from ridgequiz.papers.paper import Key, Paper
from ridgequiz.papers.roster import AmbiguousStudent, Roster, described

_CODES_SHOWN = 8


def require_papers(key: Key) -> None:
    if key.export:
        raise BadInput("This is the key of an exported quiz, which has no papers to print.")


def chosen_paper(key: Key, student: str | None, code: str | None) -> Paper | None:
    """Return the paper that --student or --sheet names, or None if neither was given."""
    if student is not None:
        return paper_of_student(key, student)
    return None if code is None else paper_with_code(key, code)


def paper_of_student(key: Key, typed: str) -> Paper:
    """Return the paper of the student with this id, email, login or name. Raises BadInput."""
    if not key.issued:
        raise BadInput(f"These papers have no names. Choose one with --sheet: {_codes(key)}.")
    if typed in key.issued:
        return key.issued[typed]
    students = [paper.student for paper in key.papers if paper.student]
    try:
        if student := Roster(students).find(typed.strip()):
            return key.issued[student.id]
    except AmbiguousStudent as fault:
        raise BadInput(f"{fault} Give the id.") from None
    known = {label.casefold(): it for it in students for label in (it.id, it.name, it.email)}
    nearest = get_close_matches(typed.casefold(), list(filter(None, known)), n=1)
    hint = f" Did you mean {described(known[nearest[0]])}?" if nearest else ""
    raise BadInput(
        f"No paper was issued to '{typed}'.{hint} A new student needs 'worksheet --add-to'."
    )


def paper_with_code(key: Key, typed: str) -> Paper:
    """Return the paper with this sheet code, in any letter case. Raises BadInput."""
    if paper := key.paper(typed) or key.paper(normal_code(typed)):
        return paper
    nearest = get_close_matches(normal_code(typed), [paper.id for paper in key.papers], n=1)
    hint = f"Did you mean {nearest[0]}?" if nearest else f"Its sheets are {_codes(key)}."
    raise BadInput(f"The key has no sheet '{typed}'. {hint}")


def _codes(key: Key) -> str:
    more = len(key.papers) - _CODES_SHOWN
    shown = ", ".join([paper.id for paper in key.papers[:_CODES_SHOWN]])
    return f"{shown} and {more:,} more" if more > 0 else shown
