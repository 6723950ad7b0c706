"""Makes a person's decision on one answer, from a corrected reading, a mark or both."""

from ridgequiz.answers.reading import is_blank
from ridgequiz.errors import BadInput, UnreadableAnswer
from ridgequiz.gradebook.events import Decision
from ridgequiz.gradebook.notices import typed_marks
from ridgequiz.gradebook.policy import Policy
from ridgequiz.marking.part_reading import read_part
from ridgequiz.model.part import Part
from ridgequiz.model.problem import Problem
from ridgequiz.model.scheme import plain_marks
from ridgequiz.papers.paper import Paper, part_heading
from ridgequiz.submissions.script import Script
from ridgequiz.submissions.slots import outline_of, slots_for


def part_named(text: str, paper: Paper) -> tuple[int, str] | None:
    """Return the question's number and the part's id that a text such as "1(d)" names."""
    (slot,) = slots_for([text], outline_of(paper.problems))
    if slot is None or slot.entry or slot.rival or slot.loose:
        return None
    return slot.number, slot.part_id


def decision_on(
    script: Script, policy: Policy, named: str, reason: str, answer: str = "", marks: str = ""
) -> Decision:
    """Return a decision on the part `named`, as the script now has it. Raises BadInput."""
    paper = script.paper
    if not (found := part_named(named, paper)):
        example = part_heading(1, paper.problems[0].parts[0].id)
        raise BadInput(
            f"'{named[:80]}' does not name one part of this student's sheet. "
            f"Write it as in marks.csv, such as '{example}'."
        )
    number, part_id = found
    heading, issued = part_heading(number, part_id), paper.problems[number - 1]
    if answer:
        _require_readable(answer, issued, issued.part(part_id))
    worth = policy.adjusted(number, issued).part(part_id).marks or issued.part(part_id).marks
    given = typed_marks(marks, int(100 * worth)) if marks else None
    if marks and given is None:
        raise BadInput(
            f"'{marks[:80]}' is not a mark for {heading}. Give a number from 0 to "
            f"{plain_marks(worth)}, with at most two decimals."
        )
    problem, judged = paper.fingerprints[number - 1], script.evidence(number, part_id)
    return Decision(
        script.student.id, heading, problem, judged, reason, int(100 * worth), answer or None, given
    )


def _require_readable(answer: str, problem: Problem, part: Part) -> None:
    if part.by_hand:
        raise BadInput("this part is marked by hand. Give its marks, and leave the answer empty.")
    try:
        if not is_blank(answer):
            read_part(problem, part, answer)
    except UnreadableAnswer as fault:
        raise BadInput(
            f"the answer '{answer[:80]}' cannot be read. {fault} (A spreadsheet may turn 5/4 "
            "into a date, but leaves (5/4) alone.)"
        ) from None
