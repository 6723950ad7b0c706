"""Writes folders of results from the key and the record: tables, the report and feedback."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Protocol, TypeVar

from ridgequiz.bundled import folder_checksum
from ridgequiz.documents.attachments import attachments
from ridgequiz.documents.class_report import report_html
from ridgequiz.documents.feedback import FeedbackWriter, class_feedback, feedback_names
from ridgequiz.documents.fit_notices import fit_notices
from ridgequiz.documents.marks_table import mail_merge_csv, marks_csv, marks_workbook
from ridgequiz.errors import BadInput
from ridgequiz.files import File, Published, checksum, name_from
from ridgequiz.gradebook.class_marks import ClassMarks
from ridgequiz.gradebook.events import Settings
from ridgequiz.gradebook.ledger import Ledger
from ridgequiz.gradebook.marked_class import MarkedClass
from ridgequiz.gradebook.record import Output, Record
from ridgequiz.lms.canvas.gradebook import canvas_rows
from ridgequiz.lms.gradebook import gradebook_file
from ridgequiz.lms.moodle.feedback_zip import feedback_zip
from ridgequiz.lms.moodle.gradebook import moodle_rows
from ridgequiz.model.wording import Wording
from ridgequiz.papers.paper import Key
from ridgequiz.papers.print_settings import print_settings_of
from ridgequiz.submissions.script import Notice
from ridgequiz.workflows import output
from ridgequiz.workflows.output import (
    MAIL_FILE,
    MARKS_FILE,
    MARKS_WORKBOOK,
    MOODLE_FEEDBACK,
    REPORT_FILE,
)

T = TypeVar("T")

GRADEBOOKS = {"moodle": moodle_rows, "canvas": canvas_rows}
# Results are written again if the record changed meanwhile, but not for ever.
_ROUNDS = 5
_BEHIND = Notice(
    "Results behind the record",
    "Marking went on while these files were written. Run grade again when it has stopped.",
)


class Track(Protocol):
    """Passes on `total` items, showing progress through them if it likes."""

    def __call__(self, items: Iterable[T], total: int, task: str, /) -> Iterable[T]: ...


@dataclass(frozen=True)
class Results:
    marks: ClassMarks
    wording: Wording
    published: Published
    feedback: Sequence[str]  # the name of each student's file, if they have any
    settings: Settings


@dataclass(frozen=True)
class ResultsWriter:
    """`notices` are about this command alone. Files with the names `spared` are left alone.

    With `keep_marks`, the old table of marks is kept under a dated name.
    """

    key: Key
    record: Record
    home: Path
    track: Track
    notices: Sequence[Notice] = ()
    spared: Collection[str] = ()
    keep_marks: bool = False

    def write(self, folders: Mapping[str, Path], everyone_afresh: bool = False) -> list[Results]:
        """Write each folder, given by its name on record, with the settings that it last had."""
        last = self.record.results()
        try:
            for _ in range(_ROUNDS):
                revision, ledger = self.record.revision, Ledger.of(self.key, self.record)
                marked = MarkedClass(ledger, last, reuse=not everyone_afresh)
                results = [_Folder(self, marked, *folder).write() for folder in folders.items()]
                if self.record.revision == revision:
                    break
            else:
                results = [replace(it, marks=it.marks.with_notices([_BEHIND])) for it in results]
        except BadInput as fault:
            raise BadInput(
                f"{fault}\nAll that was given is in the record, so nothing is lost. Once this is "
                f"mended, write the results with: ridgequiz grade {self.home}"
            ) from fault
        return results


class _Folder:
    """Makes the files of one folder, less those that are there already as they should be."""

    def __init__(self, writer: ResultsWriter, marked: MarkedClass, name: str, path: Path) -> None:
        self._writer, self._marked, self._name, self._path = writer, marked, name, path
        self._key, self._record = writer.key, writer.record
        self._settings = settings = marked.ledger.folders[name].settings
        self._templates = writer.home / settings.templates if settings.templates else None
        self._wording = Wording(self._key.notation, self._templates)
        self._made = self._record.outputs()
        self._ids, ending = marked.ledger.students_in(name), settings.feedback
        self._feedback = [] if ending == "none" else feedback_names(self._ids, ending)
        self._new: list[Output] = []
        self._current: list[str] = []

    def write(self) -> Results:
        writer = self._writer
        with ExitStack() as lock:

            def earlier(stamps: Mapping[str, str]) -> set[Output]:
                stamped = [it._replace(checksum=stamps[it.name]) for it in self._new if it.inputs]
                # Noted before they are moved in, the files are known as ours even after a kill.
                with self._record.change():
                    self._record.add_outputs(self._name, self._new + stamped)
                lock.enter_context(self._record.change())
                return self._record.outputs()

            published = output.write_results(
                self._path, self._files(), self._current, earlier, writer.keep_marks
            )
            self._record.add_results(self._marked.new_results())
        published = replace(published, written=(*published.written, *self._current))
        return Results(self._tables[0], self._wording, published, self._feedback, self._settings)

    @cached_property
    def _tables(self) -> tuple[ClassMarks, list[File]]:
        """The class's marks, and any gradebook's file."""
        writer = self._writer
        marks = self._marked.marks(self._name, lambda ids: writer.track(ids, len(ids), "Marking"))
        fits = fit_notices(self._key, marks.students, self._wording)
        marks = replace(marks, notices=(*fits, *marks.notices, *writer.notices))
        if not (system := self._settings.gradebook):
            return marks, []
        roster, title = self._settings.roster, self._key.title
        content, notices = gradebook_file(GRADEBOOKS[system], marks, title, roster)
        return marks.with_notices(notices), [(f"gradebook-{system}.csv", content)]

    def _files(self) -> Iterator[File]:
        """The feedback comes first, since making it also marks its students."""
        yield from self._feedback_files()
        (marks, gradebook), feedback = self._tables, self._feedback
        attached = list(attachments(marks, self._marked.ledger.sent))
        tables = [
            (MARKS_FILE, marks_csv(marks)),
            (MARKS_WORKBOOK, marks_workbook(marks)),
            (MAIL_FILE, mail_merge_csv(marks, feedback)),
            *gradebook,
            (REPORT_FILE, report_html(self._key.title, marks, self._wording, feedback, attached)),
        ]
        # A copy of the key's folder has the same record, and is told apart by where it is.
        origin = name_from(self._path, self._writer.home)
        yield from (self._noted(*it, origin) for it in tables if it[0] not in self._writer.spared)
        for file in attached:
            if self._is_needed(file.path, file.checksum):
                yield self._noted(file.path, self._record.attachment(file.checksum), file.checksum)

    def _feedback_files(self) -> Iterator[File]:
        from_moodle, pages = self._from_moodle(), {}
        for name, content in self._changed_feedback():
            yield name, content
            if name in from_moodle:
                pages[name] = content
        if from_moodle:
            files = (
                (
                    folder,
                    f"feedback{Path(name).suffix}",
                    pages.get(name) or (self._path / name).read_bytes(),
                )
                for name, folder in from_moodle.items()
            )
            yield self._noted(MOODLE_FEEDBACK, feedback_zip(files))

    def _from_moodle(self) -> dict[str, str]:
        """Return each feedback file for work sent to a Moodle assignment, with its folder there."""
        return {
            name: receipt.moodle_folder
            for name, student_id in zip(self._feedback, self._ids, strict=False)
            for receipt in self._marked.ledger.sent[student_id].values()
            if receipt.moodle_folder
        }

    def _changed_feedback(self) -> Iterator[File]:
        key, settings, marked = self._key, self._settings, self._marked
        own_templates = self._templates and folder_checksum(self._templates)
        page = print_settings_of(key).paper
        style = key.title, key.notation, page, settings.withhold, own_templates
        needed = [
            (name, inputs, id)
            for name, id in zip(self._feedback, self._ids, strict=False)
            if self._is_needed(name, inputs := checksum(ascii((style, marked.inputs(id))).encode()))
        ]
        if not needed:
            return
        writer = FeedbackWriter.of(
            key, self._wording, settings.feedback, reveal=not settings.withhold
        )
        ids = [student_id for _, _, student_id in needed]
        with closing(class_feedback(writer, marked, ids, self._record.attachment)) as pages:
            tracked = self._writer.track(pages, len(needed), "Marking")
            for (name, inputs, _), content in zip(needed, tracked, strict=True):
                yield self._noted(name, content, inputs)

    def _is_needed(self, name: str, inputs: str) -> bool:
        if self._marked.reuse and output.is_current(self._path, name, inputs, self._made):
            self._current.append(name)
            return False
        return True

    def _noted(self, name: str, content: bytes, inputs: str = "") -> File:
        self._new.append(Output(name, checksum(content), inputs))
        return name, content
