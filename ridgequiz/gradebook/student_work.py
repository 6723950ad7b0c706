"""All that one student's marks come from, apart from the record, so that any core can mark it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from ridgequiz.gradebook.class_marks import Result, in_brief
from ridgequiz.gradebook.events import Attempt, Decision
from ridgequiz.gradebook.ledger import Ledger
from ridgequiz.gradebook.notices import attempts_notice, student_notices
from ridgequiz.gradebook.student_marks import ScriptMarker, StudentMarks
from ridgequiz.papers.paper import Paper, Student
from ridgequiz.submissions.misfits import WrongAnswer, wrong_answers
from ridgequiz.submissions.receipt import Receipt
from ridgequiz.submissions.repeats import added_up, in_order
from ridgequiz.submissions.script import Notice


@dataclass(frozen=True)
class StudentWork:
    """`papers` holds the paper of each receipt, by its id."""

    student: Student
    receipts: Sequence[Receipt]
    papers: Mapping[str, Paper]
    decisions: Mapping[int, Decision] | None
    attempt: Attempt

    @classmethod
    def of(cls, ledger: Ledger, student_id: str) -> "StudentWork":
        sent = [it for it in ledger.sent[student_id].values() if it.paper]
        papers = {it.paper: paper for it in sent if (paper := ledger.key.paper(it.paper))}
        decisions = ledger.decisions.get(student_id)
        return cls(ledger.student(student_id), sent, papers, decisions, ledger.attempt)

    def marked(self, marker: ScriptMarker) -> tuple[StudentMarks, list[Notice]]:
        """Add up the submissions or, for a quiz, choose among the attempts. Returns notices too."""
        sent = in_order(self.receipts)
        answered = [receipt for receipt in sent if receipt.has_answers] or sent[-1:]
        sittings = [[receipt] for receipt in answered if receipt.attempt]
        sittings += filter(None, [[receipt for receipt in answered if not receipt.attempt]])
        scripts = [added_up(self.student, self.papers[each[-1].paper], each) for each in sittings]
        marked = [marker.mark(script, self.decisions) for script, _ in scripts]
        best = max(range(len(marked)), key=lambda at: (marked[at].score, at))
        at = {"highest": best, "first": 0, "latest": -1}[self.attempt]
        return marked[at], [*scripts[at][1], *attempts_notice(marked, marked[at], self.attempt)]


class Marked(NamedTuple):
    """All of a student's marks that need come back from another process."""

    result: Result
    wrong: list[WrongAnswer]


@dataclass(frozen=True)
class WorkMarker:
    """Marks students' work. Their wrong answers are listed only if they are to be `compared`."""

    marker: ScriptMarker
    compared: bool

    def in_brief(self, work: StudentWork) -> Marked:
        return self.both_ways(work)[0]

    def both_ways(self, work: StudentWork) -> tuple[Marked, StudentMarks]:
        marks, notices = work.marked(self.marker)
        result = replace(
            in_brief(marks),
            adjustments=tuple(self.marker.policy.adjustments),
            notices=(*notices, *student_notices(marks)),
        )
        return Marked(result, wrong_answers(marks.grades) if self.compared else []), marks
