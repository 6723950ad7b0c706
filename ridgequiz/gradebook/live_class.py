"""A class that keeps up with its record, marking again only the students whom a change touches."""

from bisect import bisect_left
from collections import defaultdict

from ridgequiz.gradebook.class_marks import Result
from ridgequiz.gradebook.events import (
    Decision,
    Graded,
    Logged,
    Postponed,
    RubricEdit,
    RubricStart,
    Saved,
    Settings,
)
from ridgequiz.gradebook.ledger import Ledger
from ridgequiz.gradebook.marked_class import MarkedClass
from ridgequiz.gradebook.record import Record
from ridgequiz.gradebook.student_marks import StudentMarks
from ridgequiz.gradebook.waiting import Waiting, waiting_in
from ridgequiz.papers.paper import Key
from ridgequiz.submissions.script import Script


class LiveClass:
    """`waiting` holds the answers that need a person, by heading and then by student."""

    def __init__(self, key: Key, record: Record) -> None:
        self.key, self.record = key, record
        # Any of these may be out of date: `MarkedClass` checks each against its inputs.
        self._known = record.results()
        self.waiting: defaultdict[str, dict[str, Waiting]] = defaultdict(dict)
        self._start_from(Ledger.of(key, record))

    def refresh(self) -> None:
        """Take in whatever has been added to the record, by anyone."""
        if not (events := self.record.events(self.ledger.revision)):
            return
        if not all(map(self._is_plain_save, events)):
            self._start_from(self.ledger.updated(self.record))
            return
        self._use(self.ledger.with_saves(events))
        touched = set()
        for decision in [it.event for it in events if isinstance(it.event, Decision)]:
            was = self.waiting[decision.heading].pop(decision.student, None)
            if not (was and was.kind == "written"):  # no other part follows from a written one
                touched.add(decision.student)
        for student_id in touched:
            for answers in self.waiting.values():
                answers.pop(student_id, None)
            self._list_waiting(student_id)

    def result(self, student_id: str) -> Result:
        self._known[student_id] = result = self.marked.result(student_id)
        return result

    def results(self) -> dict[str, Result]:
        return {student_id: self.result(student_id) for student_id in self.ledger.marked}

    def in_full(self, student_id: str) -> StudentMarks | None:
        """Return a student's marks, which are blank if they were issued a paper but sent none."""
        if any(receipt.paper for receipt in self.ledger.sent.get(student_id, {}).values()):
            return self.marked.in_full(student_id)
        paper = self.key.issued.get(student_id)
        if not (paper and paper.student) or self.ledger.is_removed(student_id):
            return None
        return self.marked.marker.mark(
            Script(paper.student, paper, tuple({} for _ in paper.problems))
        )

    def logged(self, number: int) -> Logged | None:
        events = self.ledger.events
        at = bisect_left(events, number, key=lambda logged: logged.number)
        return events[at] if at < len(events) and events[at].number == number else None

    @property
    def settings(self) -> Settings:
        """How the results of `folder` are written."""
        folder = self.ledger.folders.get(self.folder)
        return folder.settings if folder else Settings()

    def _is_plain_save(self, logged: Logged) -> bool:
        if isinstance(event := logged.event, Decision):
            return bool(event.part_of) and event.student in self.ledger.marked
        return isinstance(event, Saved | Postponed | RubricEdit | RubricStart)

    def _start_from(self, ledger: Ledger) -> None:
        # First, so that a damaged paper leaves the class as it was, and is reported again.
        marked = MarkedClass(ledger, self._known, fits=False)
        self._known.update(zip(ledger.marked, marked.results(list(ledger.marked)), strict=True))
        self.ledger, self.marked = ledger, marked
        runs = [it.event for it in ledger.events if isinstance(it.event, Graded)]
        self.folder = runs[-1].folder if runs else "."  # the one last graded into
        self.waiting.clear()
        for student_id in ledger.marked:
            self._list_waiting(student_id)

    def _use(self, ledger: Ledger) -> None:
        self.ledger, self.marked = ledger, MarkedClass(ledger, self._known, fits=False)

    def _list_waiting(self, student_id: str) -> None:
        for answer in waiting_in(self.ledger, self.result(student_id)):
            self.waiting[answer.heading][student_id] = answer
