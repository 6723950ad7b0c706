"""Works out a class's marks from the key and the record."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import cached_property

import msgspec
from msgspec.structs import replace

from ridgequiz.bundled import program_checksum
from ridgequiz.files import checksum
from ridgequiz.gradebook.changes import changes
from ridgequiz.gradebook.class_marks import Change, ClassMarks, Result, match_of
from ridgequiz.gradebook.ledger import Ledger
from ridgequiz.gradebook.notices import class_notices
from ridgequiz.gradebook.policy import Policy
from ridgequiz.gradebook.rubrics import Rubrics
from ridgequiz.gradebook.student_marks import ScriptMarker, StudentMarks
from ridgequiz.gradebook.student_work import Marked, StudentWork, WorkMarker
from ridgequiz.papers.paper import Paper
from ridgequiz.submissions.misfits import PaperIndex
from ridgequiz.workers import spread

# Passes on students' ids, showing progress through them if it likes.
Track = Callable[[list[str]], Iterable[str]]


class MarkedClass:
    """Marks students when they are asked for.

    `last` has the results last written, by id. With `reuse`, one stands if nothing that it came
    from has changed: the student's paper, scripts and decisions, the policy, and the program.
    Unless `fits`, no script is compared with other papers, so the results are not for storing.
    """

    def __init__(
        self, ledger: Ledger, last: Mapping[str, Result], reuse: bool = True, fits: bool = True
    ) -> None:
        self._fits = fits
        self.ledger, self.key, self._last, self.reuse = ledger, ledger.key, last, reuse
        self.marker = ScriptMarker(Policy(ledger.adjustments), Rubrics(ledger.rubric_edits))
        self._in_full: dict[str, StudentMarks] = {}
        self._checksums: dict[str, str] = {}
        self._results: dict[str, Result] = {}

    def marks(self, folder: str | None = None, track: Track = iter) -> ClassMarks:
        """Return the marks of a folder's students, or of everyone."""
        ledger = self.ledger
        ids = list(ledger.marked) if folder is None else ledger.students_in(folder)
        students = self.results(ids, track)
        held = ledger.held
        if folder is not None:
            held = [it for it in held if it.receipt.content in ledger.folders[folder].contents]
        notices = list(class_notices(ledger, folder, students))
        return ClassMarks(students, self.in_full, held, notices, list(self._changes(students)))

    def result(self, student_id: str) -> Result:
        return self._results.get(student_id) or self.results([student_id])[0]

    def results(self, ids: Sequence[str], track: Track = iter) -> list[Result]:
        """Return these students' results. Any who need marking are passed through `track`."""
        for id in ids if self.reuse else ():
            if (
                id not in self._results
                and id in self._last
                and self._last[id].inputs == self.inputs(id)
            ):
                self._results[id] = self._last[id]
        if stale := [id for id in ids if id not in self._results]:
            job, work = self.work_marker.in_brief, map(self.work, stale)
            with closing(spread(job, work, len(stale))) as marked:
                for _, each in zip(track(stale), marked, strict=True):
                    self.take(each)
        return [self._results[id] for id in ids]

    def in_full(self, student_id: str) -> StudentMarks:
        if student_id not in self._in_full:
            self._in_full[student_id], _ = self.work(student_id).marked(self.marker)
        return self._in_full[student_id]

    def new_results(self) -> list[Result]:
        """Return the results worked out so far that differ from the last."""
        return [it for id, it in self._results.items() if it != self._last.get(id)]

    def work(self, student_id: str) -> StudentWork:
        return StudentWork.of(self.ledger, student_id)

    @property
    def work_marker(self) -> WorkMarker:
        return WorkMarker(self.marker, compared=self._fits and len(self.key.papers) > 1)

    def take(self, marked: Marked) -> None:
        """Keep what the `work_marker` found, in whichever process."""
        result, wrong = marked
        fit = self._index.fit_of(wrong) if wrong and self._index else None
        match = fit and match_of(fit, len(self._paper(result.paper).problems))
        inputs = self.inputs(result.student.id)
        self._results[result.student.id] = replace(result, inputs=inputs, match=match)

    def inputs(self, student_id: str) -> str:
        """Return a checksum of all that the student's marks come from."""
        if student_id not in self._checksums:
            self._checksums[student_id] = self._inputs(student_id)
        return self._checksums[student_id]

    def _inputs(self, student_id: str) -> str:
        ledger, sent = self.ledger, self.ledger.sent[student_id]
        papers = [self._paper(receipt.paper) for receipt in sent.values() if receipt.paper]
        inputs = (
            self._shared_inputs,
            ledger.student(student_id),
            list(sent),
            [([it.checksum for it in paper.summaries], paper.sections) for paper in papers],
            ledger.decisions.get(student_id),
            self.marker.rubrics.bearing_on(ledger.decisions.get(student_id)),
        )
        return checksum(msgspec.json.encode(inputs))

    @cached_property
    def _shared_inputs(self) -> str:
        policy = self.marker.policy.adjustments
        return checksum(msgspec.json.encode((program_checksum(), self.ledger.attempt, policy)))

    @cached_property
    def _index(self) -> PaperIndex | None:
        papers: Sequence[Paper] = self.key.papers
        if self.key.export:  # it has no papers but those that the quiz dealt
            sent = (it for each in self.ledger.sent.values() for it in each.values() if it.paper)
            papers = list(map(self._paper, dict.fromkeys([receipt.paper for receipt in sent])))
        return PaperIndex(papers) if len(papers) > 1 else None

    def _paper(self, paper_id: str) -> Paper:
        paper = self.key.paper(paper_id)
        assert paper
        return paper

    def _changes(self, students: Iterable[Result]) -> Iterator[Change]:
        for new in students:
            old = self._last.get(new.student.id)
            if old is not None and old is not new:
                yield from changes(old, new, self.in_full, self.ledger)
