"""The answers that wait for a person: of what kind each is, and which can be decided together."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ridgequiz.files import checksum
from ridgequiz.gradebook.class_marks import PartResult, Result
from ridgequiz.gradebook.ledger import Ledger
from ridgequiz.gradebook.student_marks import DISPUTED
from ridgequiz.marking.marks import Status
from ridgequiz.papers.paper import Paper
from ridgequiz.submissions.repeats import added_up, in_order
from ridgequiz.submissions.script import Ink

# To be marked; to be retyped; a scan's confident reading; hanging on a key that has changed.
Kind: TypeAlias = Literal["written", "unread", "confident", "key"]


@dataclass(frozen=True)
class Waiting:
    """Those with one `group` are the same answer to the same problem. They come in `order`."""

    student: str
    heading: str
    kind: Kind
    seen: str
    group: str
    order: tuple[object, ...]


def waiting_in(ledger: Ledger, result: Result) -> Iterator[Waiting]:
    """Yield one student's waiting answers, without solving their paper."""
    if not result.awaiting:
        return
    student, paper = result.student, ledger.key.paper(result.paper)
    assert paper
    sent = list(ledger.sent[student.id].values())
    scanned = any(receipt.ink for receipt in sent)
    inks = added_up(student, paper, in_order(sent))[0].ink if scanned else {}
    # A quiz's download leaves out the pictures in an answer.
    has_more = scanned or any(receipt.attachments or receipt.attempt for receipt in sent)
    may_have_more = has_more or ledger.may_have_held_pictures(student.id)
    for heading, part in result.awaiting.items():
        ink, (number, part_id) = inks.get(heading), place_of(heading)
        seen = as_seen(paper, heading, f"scan {ink.image}" if ink else part.typed, part.out_of)
        kind = _kind(part, ink)
        # "See my photo" is a different answer for each student who says it.
        alone = may_have_more or (kind == "unread" and not _is_only_numbers(part.typed))
        group = checksum(f"{seen} {student.id}".encode()) if alone else seen
        if kind == "confident":  # like parts have pictures of one shape, which are quick to scan
            order: tuple[object, ...] = not part.typed, part_id, number, group
        else:  # where papers ask different things under one heading, each is finished in turn
            asked = next(it for it in paper.summaries[number - 1].parts if it.id == part_id)
            order = asked.prompt or "", not (part.typed or ink), group
        yield Waiting(student.id, heading, kind, seen, group, order)


def place_of(heading: str) -> tuple[int, str]:
    """Return the question's number and the part's id in a heading such as "Q1 beta"."""
    question, _, part_id = heading.partition(" ")
    return int(question[1:]), part_id


def as_seen(paper: Paper, heading: str, evidence: str, out_of: int) -> str:
    """Return a checksum of all that a marker goes by: the problem, the answer and its marks."""
    problem = paper.summaries[place_of(heading)[0] - 1].checksum
    return checksum(ascii((problem, heading, evidence.split(), out_of)).encode())


def _is_only_numbers(typed: str) -> bool:
    """Words in place of a number may point to an answer elsewhere, as on the back of a page."""
    return any(map(str.isdigit, typed)) and not any(map(str.isalpha, typed))


def _kind(part: PartResult, ink: Ink | None) -> Kind:
    if part.status is Status.UNREADABLE:
        return "unread"
    if not part.cause:
        return "written"
    if part.cause.startswith(DISPUTED):
        return "key"
    return "confident" if ink and ink.confident else "unread"
