"""Whose a held script may be, and which paper it may answer. A person always chooses."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from math import log
from pathlib import PurePosixPath

from ridgequiz.gradebook.class_marks import Held
from ridgequiz.gradebook.ledger import Ledger
from ridgequiz.papers.codes import normal_code
from ridgequiz.papers.paper import Key, Paper, Student
from ridgequiz.papers.roster import name_key
from ridgequiz.submissions.misfits import PaperIndex
from ridgequiz.submissions.placing import Placer
from ridgequiz.submissions.receipt import Receipt
from ridgequiz.submissions.submission import Submission

_SHOWN = 5
_ALIKE = 0.7
_OUTLINES_TRIED = 8
_CONVINCING, _FAINT = log(1_000), 0.3
# What each kind of clue counts for. Right answers are the hardest to come by through a slip.
_ANSWERS, _CODE, _ID, _NAME, _PILE, _ABSENT = 5, 3, 3, 3, 1.5, 0.5


@dataclass(frozen=True)
class Suggestion:
    """`sheet` is the paper that they seem to have sat, or "" if nothing says."""

    student: Student
    sheet: str
    reasons: list[str]
    has_marks: bool


def suggestions(ledger: Ledger, held: Held) -> list[Suggestion]:
    """Return the likeliest students for a held script, the likeliest first."""
    receipt, students = held.receipt, dict(ledger.known)
    if (sender := receipt.student or receipt.given) and not ledger.key.issued:
        students.setdefault(sender.id, sender)
    if not ledger.key.issued:
        listed = (student for it in ledger.folders.values() for student in it.settings.roster)
        students = {student.id: student for student in listed} | students
    papers = list(_paper_clues(ledger, receipt))
    clues: defaultdict[str, list[tuple[float, str]]] = defaultdict(list)
    for paper, weight, reason in papers:
        if paper.student:
            clues[paper.student.id].append((weight, reason))
    written = list(_written_id_clues(receipt, students.values()))
    for student_id, weight, reason in written:
        clues[student_id].append((weight, reason))
    # The name of a scan's file says less than the id that is written on the page.
    for student in students.values() if not written else ():
        clues[student.id] += _likenesses(receipt, student)
    for step, side in ((-1, "before"), (1, "after")) if not receipt.given else ():
        near = ledger.standing.get(held.number + step)
        whose = near.student if near and near.ink and near.file == receipt.file else None
        if whose and (not written or whose.id in [id for id, _, _ in written]):
            clues[whose.id].append((_PILE, f"the page {side} it is theirs"))
    absent = students.keys() - ledger.marked.keys()
    for student_id in [id for id in absent if clues[id] or len(absent) <= _SHOWN]:
        clues[student_id].append((_ABSENT, "they have no marks yet"))
    possible = [id for id in students if clues[id] and not ledger.is_removed(id)]
    ranked = sorted(possible, key=lambda id: -sum(weight for weight, _ in clues[id]))
    # A near miss in a code is a clue to the student, but no reason to mark by that paper.
    sure = [paper.id for paper, weight, _ in papers if weight >= _CODE]
    sure = [receipt.paper] if receipt.ink and receipt.paper else sure
    return [
        Suggestion(
            students[id],
            usual if (usual := _usual_sheet(ledger, id)) in sure or not sure else sure[0],
            [reason for _, reason in sorted(clues[id], reverse=True)],
            id in ledger.marked,
        )
        for id in ranked[:_SHOWN]
    ]


def _written_id_clues(
    receipt: Receipt, students: Iterable[Student]
) -> Iterator[tuple[str, float, str]]:
    """Yield the students whose id may be the one in a scanned page's boxes, or is like it."""
    if not (page := receipt.page) or not page.student_id:
        return
    for student in students:
        if student.id in page.suggested:
            weight = _ID + _ID / (1 + page.suggested.index(student.id))
            yield student.id, weight, "the id on it may be theirs"
        elif likeness := _likeness(page.student_id, "".join(filter(str.isdigit, student.id))):
            yield student.id, _ID * likeness**4, "the id on it is like theirs"


def _usual_sheet(ledger: Ledger, student_id: str) -> str:
    if paper := ledger.key.issued.get(student_id):
        return paper.id
    sent = ledger.sent.get(student_id, {}).values()
    return next((it.paper for it in reversed(sent) if it.paper and not it.attempt), "")


def _paper_clues(ledger: Ledger, receipt: Receipt) -> Iterator[tuple[Paper, float, str]]:
    """Yield the papers that its answers or its code point to, with each clue's weight and words."""
    key = ledger.key
    if key.export or len(key.papers) == 1:
        return
    yield from _best_answered(key, receipt)
    for paper in key.papers if receipt.code else ():
        if (likeness := _likeness(normal_code(receipt.code), normal_code(paper.id))) == 1:
            yield paper, _CODE, "it gives their sheet code"
        elif likeness:
            yield paper, _CODE * likeness**2, "its sheet code is nearly theirs"


def _best_answered(key: Key, receipt: Receipt) -> Iterator[tuple[Paper, float, str]]:
    """Yield the papers for which it has more right answers than chance would give any."""
    if receipt.paper and receipt.ink:  # a scanned page bears its paper's code
        return
    headings, texts = tuple(it for it, _ in receipt.typed), [it for _, it in receipt.typed]
    submission, index = Submission(receipt.source, None, headings, texts), PaperIndex(key.papers)
    best: dict[int, tuple[float, str]] = {}
    for kind in key.kinds_of_paper[:_OUTLINES_TRIED] if texts else ():
        clues = index.clues(Placer().place(submission, kind), kind)
        for at in range(len(key.papers)):
            right = [clue.chance for clue in clues if clue.papers >> at & 1]
            # The logarithm of the odds against any paper in the class fitting so well.
            surprise = -sum(map(log, right)) - log(len(key.papers))
            if surprise > best.get(at, (0, ""))[0]:
                best[at] = surprise, f"{len(right)} of its {len(clues)} answers fit their sheet"
    for at in sorted(best, key=best.__getitem__, reverse=True)[:_SHOWN]:
        share = best[at][0] / max(_CONVINCING, *[it for it, _ in best.values()])
        if share > _FAINT:
            yield key.papers[at], _ANSWERS * share, best[at][1]


def _likenesses(receipt: Receipt, student: Student) -> Iterator[tuple[float, str]]:
    given = receipt.given or receipt.student
    if given is None:
        stem = PurePosixPath(receipt.source).stem
        given = Student(stem, stem)
    for weight, what, own, theirs in (
        (_ID, "id", given.id.casefold(), student.id.casefold()),
        (
            _ID,
            "address",
            given.email.casefold().split("@")[0],
            student.email.casefold().split("@")[0],
        ),
        (_NAME, "name", name_key(given.name or given.id), name_key(student.name)),
    ):
        if likeness := _likeness(own, theirs):
            yield weight * likeness**4, f"{'the same' if likeness == 1 else 'a similar'} {what}"


def _likeness(one: str, other: str) -> float:
    """Return 1 for the same text, less for a similar one, and 0 for any other."""
    if not (one and other):
        return 0
    if one != other and sorted(one) == sorted(other):  # two characters have changed places
        return 0.9
    matcher = SequenceMatcher(None, one[:100], other[:100])
    if matcher.quick_ratio() < _ALIKE:
        return 0
    return ratio if (ratio := matcher.ratio()) >= _ALIKE else 0
