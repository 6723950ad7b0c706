"""What stands after a record's events: whose scripts count, which are held, what was decided."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from ridgequiz.gradebook.class_marks import Held
from ridgequiz.gradebook.events import (
    Adjustment,
    Attempt,
    Cleared,
    Copied,
    Decision,
    Graded,
    Logged,
    Postponed,
    RubricEdit,
    RubricStart,
    Settings,
    Undone,
)
from ridgequiz.gradebook.record import Record
from ridgequiz.papers.paper import Key, Student
from ridgequiz.papers.roster import Roster
from ridgequiz.submissions.receipt import Receipt
from ridgequiz.submissions.script import Notice


@dataclass
class Folder:
    """A folder of results: the receipts graded into it, by content, and how it is written."""

    settings: Settings = field(default_factory=Settings)
    contents: set[str] = field(default_factory=set)


class Ledger:
    """A record's events, replayed. It does not change when the record does."""

    def __init__(self, key: Key, events: list[Logged], receipts: Mapping[int, Receipt]) -> None:
        self.key, self.events, self.receipts = key, events, receipts
        self.undone = {it.event.number for it in events if isinstance(it.event, Undone)}
        self.folders: dict[str, Folder] = {}
        self.attempt: Attempt = "highest"
        self.encoding: str | None = None
        # These two hold those that have not been undone, by the number of their event.
        self.adjustments: dict[int, Adjustment] = {}
        self.decisions: defaultdict[str, dict[int, Decision]] = defaultdict(dict)  # by student
        self.rubric_edits: list[RubricEdit | RubricStart] = []
        self.postponed: dict[tuple[str, str], int] = {}  # each event, by student and heading
        self._standing: dict[str, int] = {}  # receipts by content, the last given last
        self._first_seen: dict[str, int] = {}  # students, by id
        self._settled: dict[str, int | None] = {}  # held receipts as assigned, by content
        self._removed: dict[str, set[str]] = {}  # students, with the contents that left with them
        self._notices: list[tuple[str, set[str], tuple[Notice, ...]]] = []
        for logged in events:
            if logged.number not in self.undone:
                self._apply(logged)

    @classmethod
    def of(cls, key: Key, record: Record) -> "Ledger":
        # In this order, every receipt that an event names is read, whatever is added meanwhile.
        events = record.events()
        return cls(key, events, record.receipts())

    def updated(self, record: Record) -> "Ledger":
        """Return the ledger with whatever has since been added to the record."""
        if not (events := record.events(self.revision)):
            return self
        receipts = {**self.receipts, **record.receipts(max(self.receipts, default=0))}
        return Ledger(self.key, self.events + events, receipts)

    def with_saves(self, events: list[Logged]) -> "Ledger":
        """Return it with saves at the desk added, with no replay. Their students must have rows."""
        ledger = copy(self)
        ledger.events, ledger.decisions = self.events + events, self.decisions.copy()
        ledger.rubric_edits, ledger.postponed = [*self.rubric_edits], {**self.postponed}
        for logged in events:
            if isinstance(event := logged.event, Decision):
                ledger.decisions[event.student] = {**ledger.decisions[event.student]}
            ledger._apply(logged)
        return ledger

    @property
    def revision(self) -> int:
        return self.events[-1].number if self.events else 0

    @cached_property
    def standing(self) -> dict[int, Receipt]:
        """The receipts that count or are held, by number, the last given last."""
        numbers = (self._settled.get(content, it) for content, it in self._standing.items())
        found = {number: self._checked(self.receipts[number]) for number in numbers if number}
        return {number: receipt for number, receipt in found.items() if receipt}

    @cached_property
    def sent(self) -> dict[str, dict[int, Receipt]]:
        """Each student's receipts that count. The roster comes first, then others as they came."""
        found: dict[str, dict[int, Receipt]] = {
            id: {} for id in [*self.key.issued, *self._first_seen]
        }
        for number, receipt in self.standing.items():
            if receipt.student and not receipt.held:
                found.setdefault(receipt.student.id, {})[number] = receipt
        return {id: receipts for id, receipts in found.items() if receipts}

    @cached_property
    def marked(self) -> dict[str, Student]:
        """The students who have a row of marks, by id."""
        return {id: self.student(id) for id in self.sent if self._has_row(id)}

    @cached_property
    def held(self) -> list[Held]:
        waiting = [Held(number, it, it.held) for number, it in self.standing.items() if it.held]
        cause = "It cannot be read as answers. Type them in at the desk, or give overrides."
        return waiting + [
            Held(number, receipt, cause)
            for id, receipts in self.sent.items()
            if id not in self.marked
            for number, receipt in receipts.items()
            if receipt.attachments
        ]

    def may_have_held_pictures(self, student_id: str) -> bool:
        """Whether a held file or scanned page is this student's, or is not known to be anyone's."""
        return not self._with_held_pictures.isdisjoint([student_id, None])

    @cached_property
    def _with_held_pictures(self) -> set[str | None]:
        held = [it for it in self.standing.values() if it.held and (it.attachments or it.ink)]
        return {it.student.id if it.student else None for it in held}

    def student(self, student_id: str) -> Student:
        """Return a student as the roster has them, or else as they last described themselves."""
        if (paper := self.key.issued.get(student_id)) and paper.student:
            return paper.student
        *_, last = self.sent[student_id].values()
        assert last.student
        return last.student

    @cached_property
    def known(self) -> dict[str, Student]:
        """Everyone who is on the roster or named by a receipt that counts, by id."""
        return {id: self.student(id) for id in [*self.key.issued, *self.sent]}

    def find(self, given: str) -> Student | None:
        """Return a known student by id, or else loosely, as a spreadsheet turns 007 into 7."""
        exact = self.known.get(given) or self.known.get(given.removeprefix("'"))
        return exact or (self._roster.find(given) if given else None)

    @cached_property
    def _roster(self) -> Roster:
        return Roster(self.known.values())

    @cached_property
    def from_overrides(self) -> dict[int, Decision]:
        """The decisions that are rows of overrides.csv, by the number of their event."""
        made = (pair for decisions in self.decisions.values() for pair in decisions.items())
        return {number: decision for number, decision in made if decision.row}

    def for_replaced_papers(self) -> list[Receipt]:
        """Return the receipts for papers that are gone, or have gone to another student.

        A new key with the same first paper shares this one's record.
        """

        def is_replaced(receipt: Receipt) -> bool:
            own = self.key.issued.get(receipt.student.id) if receipt.student else None
            is_anothers = own is not None and own.id != receipt.paper and not receipt.code
            return is_anothers or not self._is_in_key(receipt)

        return [it for it in self.receipts.values() if it.paper and is_replaced(it)]

    def is_removed(self, student_id: str) -> bool:
        return student_id in self._removed

    def students_in(self, folder: str) -> list[str]:
        """Return the ids of the marked students who were graded into a folder."""
        contents, found = self.folders.get(folder, Folder()).contents, []
        for student_id in self.marked:
            sent = self.sent[student_id].values()
            # A blank row brings no one in, unless there is nothing else of theirs.
            if any(it.content in contents for it in [it for it in sent if not it.is_empty] or sent):
                found.append(student_id)
        return found

    def notices_in(self, folder: str) -> Iterator[Notice]:
        """Yield what was said about the files that were graded into a folder, as they were read."""
        contents = self.folders.get(folder, Folder()).contents
        for _, brought, notices in self._notices:
            if not brought.isdisjoint(contents):
                yield from notices

    def _apply(self, logged: Logged) -> None:
        match event := logged.event:
            case Graded():
                self._grade(event)
            case Cleared(folder=name):
                gone = self.folders.pop(name, Folder()).contents
                for content in gone.difference(*[it.contents for it in self.folders.values()]):
                    self._standing.pop(content, None)
            case Copied(folder=name, sources=sources):
                others = [self.folders[it].contents for it in sources if it in self.folders]
                self.folders.setdefault(name, Folder()).contents.update(*others)
            case Decision() if event.part_of not in self.undone:
                self.decisions[event.student][logged.number] = event
            case RubricEdit() | RubricStart() if event.part_of not in self.undone:
                self.rubric_edits.append(event)
            case Postponed() if event.part_of not in self.undone:
                self.postponed[event.student, event.heading] = logged.number
            case Adjustment():
                self.adjustments[logged.number] = event
                if event.action == "remove-student":
                    self._removed[event.name] = set(self._standing)
                elif event.action == "assign":
                    self._settled[self.receipts[event.receipt].content] = event.receipt
                elif event.action == "discard":
                    for number in (event.receipt, *event.others):
                        self._settled[self.receipts[number].content] = None

    def _grade(self, run: Graded) -> None:
        folder = self.folders.setdefault(run.folder, Folder())
        folder.settings, self.encoding = run.settings, run.encoding
        self.attempt = run.attempt or self.attempt
        for old, new in run.replaced.items():
            self._standing.pop(old, None)
            for each in self.folders.values():
                if old in each.contents:
                    each.contents.remove(old)
                    each.contents.add(new)
        brought = defaultdict(set)
        for number in run.receipts:
            receipt = self.receipts[number]
            self._standing.pop(receipt.content, None)
            self._standing[receipt.content] = number
            folder.contents.add(receipt.content)
            brought[receipt.file].add(receipt.content)
            if receipt.student:
                self._first_seen.setdefault(receipt.student.id, number)
        for file, notices in run.notices.items():
            # A new version of a file ends its old notices; another file saved over it does not.
            senders = self._senders(brought[file])
            self._notices = [
                said
                for said in self._notices
                if said[0] != file or not self._senders(said[1]) <= senders
            ]
            if notices:
                self._notices.append((file, brought[file], notices))

    def _senders(self, contents: set[str]) -> set[str]:
        receipts = (self.receipts[self._standing[it]] for it in contents if it in self._standing)
        return {receipt.student.id for receipt in receipts if receipt.student}

    def _checked(self, receipt: Receipt) -> Receipt | None:
        """Return the receipt, held if it cannot count any more, or None if it was removed."""
        if receipt.student and receipt.student.id in self._removed:
            if receipt.is_empty or receipt.content in self._removed[receipt.student.id]:
                return None
            cause = "Its student was removed from the marks. Undo that to mark it."
        elif receipt.paper and not self._is_in_key(receipt):
            if receipt.is_empty:
                return None
            cause = f"It answers sheet {receipt.paper} as an earlier key had it, and not this one."
        else:
            return receipt
        return replace(receipt, held=receipt.held or cause)

    def _is_in_key(self, receipt: Receipt) -> bool:
        paper = self.key.paper(receipt.paper)
        return paper is not None and paper.fingerprints == receipt.problems

    def _has_row(self, student_id: str) -> bool:
        """Whether they answered, a person gave them marks, or their paper is all written."""
        sent = self.sent[student_id].values()
        if any(receipt.has_answers for receipt in sent):
            return True
        papers = [paper for it in sent if (paper := self.key.paper(it.paper))]
        only_written = papers and not any(summary.answers for summary in papers[-1].summaries)
        return bool(papers and self.decisions.get(student_id)) or bool(only_written)
