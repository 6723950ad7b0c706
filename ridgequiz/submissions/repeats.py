"""Adds up the answers of a student who sent more than one submission."""

from collections.abc import Sequence
from datetime import datetime

from ridgequiz.papers.paper import Paper, Student, part_heading
from ridgequiz.papers.roster import described
from ridgequiz.submissions.pages import missing_pages
from ridgequiz.submissions.receipt import Receipt
from ridgequiz.submissions.script import Ink, Notice, Script
from ridgequiz.submissions.submission import excerpt

REPEATS = "Repeated submissions"


def in_order(receipts: Sequence[Receipt]) -> list[Receipt]:
    """Return them as they were given, except that those with timestamps change places by time."""
    timed = iter(sorted([it for it in receipts if it.time], key=lambda it: it.time or datetime.min))
    return [next(timed) if receipt.time else receipt for receipt in receipts]


def added_up(
    student: Student, paper: Paper, receipts: Sequence[Receipt]
) -> tuple[Script, list[Notice]]:
    """Return one script from receipts that are in order, and a notice of whatever does not count.

    The last answer to each part counts, and a blank erases nothing.
    """
    used = [receipt for receipt in receipts if receipt.paper == paper.id]
    given: dict[tuple[int, str], dict[str, str]] = {}  # each part's texts, with their sources
    for receipt in used:
        for index, typed in enumerate(receipt.answers):
            for part_id, text in typed.items():
                texts = given.setdefault((index, part_id), {})
                texts.pop(text, None)
                texts[text] = receipt.source
    answers: tuple[dict[str, str], ...] = tuple([{} for _ in paper.summaries])
    said = []
    for (index, part_id), texts in given.items():
        *earlier, answers[index][part_id] = texts
        if earlier:
            *before, last = [f"{excerpt(text)} ({source})" for text, source in texts.items()]
            said.append(f"{part_heading(index + 1, part_id)} is {last}, not {' or '.join(before)}")
    said += [
        f"{it.source} is for sheet {it.paper}, and does not count beside later ones for {paper.id}"
        for it in receipts
        if it.paper != paper.id
    ]
    source = " and ".join(dict.fromkeys(receipt.source for receipt in used))
    notices = [Notice(REPEATS, f"{described(student)}: {'; '.join(said)}.")] if said else []
    missing, absent = missing_pages(student, paper, used, given)
    return Script(student, paper, answers, source, _ink(used), missing), notices + absent


def _ink(receipts: Sequence[Receipt]) -> dict[str, Ink]:
    """Return the ink of each answer that counts. An empty box displaces no earlier answer."""
    ink: dict[str, Ink] = {}
    answered: set[str] = set()
    for receipt in receipts if any(it.ink for it in receipts) else ():
        own = set(receipt.answered)
        ink = {heading: it for heading, it in ink.items() if heading not in own}
        ink |= {
            heading: it
            for heading, it in receipt.ink.items()
            if heading in own or heading not in answered or not it.confident
        }
        answered |= own
    return ink
