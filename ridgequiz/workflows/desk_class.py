"""What the desk shows of a whole class, and of one student's history."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ridgequiz.documents.feedback import FeedbackWriter
from ridgequiz.gradebook.events import Adjustment, Decision, Graded, Logged, Undone
from ridgequiz.gradebook.live_class import LiveClass
from ridgequiz.gradebook.student_marks import StudentMarks
from ridgequiz.gradebook.waiting import Kind, place_of
from ridgequiz.model.wording import Wording
from ridgequiz.papers.paper import Student, part_heading
from ridgequiz.submissions.receipt import Receipt
from ridgequiz.workflows.desk_queue import READINGS, Progress, progress

_PICTURES = {
    b"\x89PNG\r\n\x1a\n": "image/png",
    b"\xff\xd8\xff": "image/jpeg",
    b"GIF8": "image/gif",
}


@dataclass(frozen=True)
class PartQueue:
    """`kinds` counts the answers that wait. `distinct` is how many decisions those left take."""

    heading: str
    kinds: Counter[Kind]
    progress: Progress
    distinct: int


@dataclass(frozen=True)
class Happening:
    """An event in a student's history, with the receipt that it brought or what undid it."""

    logged: Logged
    receipt: Receipt | None = None
    undone: Logged | None = None


@dataclass(frozen=True)
class HandedIn:
    """A file in the record. `picture` is its media type, if a browser can show it safely."""

    name: str
    checksum: str
    picture: str | None


def part_queues(live: LiveClass) -> list[PartQueue]:
    """Return each part that needs a person or has had one. Unfinished ones come first."""
    decided = {it.heading for each in live.ledger.decisions.values() for it in each.values()}
    headings = decided | {heading for heading, answers in live.waiting.items() if answers}
    queues = []
    for heading in sorted(headings, key=place_of):
        answers = live.waiting[heading].values()
        own = [it for it in answers if (it.student, heading) not in live.ledger.postponed]
        groups = {it.group for it in own if it.kind in ("written", "unread")}
        kinds = Counter(it.kind for it in own)
        counts = progress(live, heading)
        if counts.left or counts.done or counts.set_aside or kinds["key"]:
            queues.append(PartQueue(heading, kinds, counts, len(groups)))
    return sorted(queues, key=lambda it: not (it.progress.left or it.progress.set_aside))


def headings(live: LiveClass) -> list[str]:
    """Return every part that anyone is asked, question by question."""
    papers = live.key.kinds_of_paper
    if live.key.export:
        dealt = {receipt.paper for receipt in live.ledger.standing.values()}
        papers = [paper for id in sorted(dealt) if (paper := live.key.paper(id))]
    asked = [
        part_heading(number, part.id)
        for paper in papers
        for number, summary in enumerate(paper.summaries, 1)
        for part in summary.parts
    ]
    return sorted(dict.fromkeys(asked), key=lambda heading: place_of(heading)[0])


def next_queue(live: LiveClass) -> str | None:
    """Return a queue that has answers left. Readings come first, as marks may follow from them."""
    names = [READINGS, *sorted([it for it in live.waiting if live.waiting[it]], key=place_of)]
    return next((name for name in names if progress(live, name).left), None)


def absent(live: LiveClass) -> list[Student]:
    """Return the known students who have no marks, and no script that is held as theirs."""
    ledger = live.ledger
    held = {it.receipt.student.id for it in ledger.held if it.receipt.student}
    return [
        student
        for id, student in ledger.known.items()
        if id not in ledger.marked and id not in held and not ledger.is_removed(id)
    ]


def history(live: LiveClass, student_id: str) -> Iterator[Happening]:
    """Yield all that has happened to a student's script, in order."""
    ledger, seen = live.ledger, set()
    undoing = {it.event.number: it for it in ledger.events if isinstance(it.event, Undone)}
    for logged in ledger.events:
        match event := logged.event:
            case Graded():
                for number in event.receipts:
                    receipt = ledger.receipts[number]
                    if receipt.student and receipt.student.id == student_id and number not in seen:
                        seen.add(number)
                        yield Happening(logged, receipt)
            case Decision() if event.student == student_id:
                undone = undoing.get(logged.number) or undoing.get(event.part_of)
                yield Happening(logged, undone=undone)
            case Adjustment() if event.action != "discard":
                if event.action not in ("assign", "remove-student") or event.name == student_id:
                    yield Happening(logged, undone=undoing.get(logged.number))


def feedback_page(live: LiveClass, marks: StudentMarks, wording: Wording) -> bytes:
    """Return a student's feedback as it would now be written, in HTML."""
    writer = FeedbackWriter.of(live.key, wording, "html", reveal=not live.settings.withhold)
    return writer.file(marks, live.record.attachment)


def handed_in(live: LiveClass, receipts: Sequence[Receipt]) -> list[HandedIn]:
    """Return the files that came with these receipts, such as photos."""
    files = dict.fromkeys(file for receipt in receipts for file in receipt.attachments)
    return [HandedIn(name, id, picture_type(live.record.attachment(id))) for name, id in files]


def handed_in_by(live: LiveClass, student_id: str) -> list[HandedIn]:
    """Return the files that came with any of a student's scripts."""
    return handed_in(live, list(live.ledger.sent.get(student_id, {}).values()))


def picture_type(content: bytes) -> str | None:
    """Return the media type of a picture that cannot hold a script, going by its content alone."""
    if content[:4] == b"RIFF" and content[8:12] == b"WEBP":
        return "image/webp"
    return next((kind for start, kind in _PICTURES.items() if content.startswith(start)), None)
