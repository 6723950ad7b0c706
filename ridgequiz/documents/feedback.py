"""A file of feedback for each student, as HTML or PDF."""

from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property, partial

from ridgequiz.documents.feedback_layout import FeedbackLayout
from ridgequiz.documents.formats import FORMATS, Format
from ridgequiz.documents.html_page import html_page
from ridgequiz.files import file_names
from ridgequiz.gradebook.marked_class import MarkedClass
from ridgequiz.gradebook.student_marks import StudentMarks
from ridgequiz.gradebook.student_work import Marked, StudentWork, WorkMarker
from ridgequiz.model.wording import Wording
from ridgequiz.papers.paper import Key
from ridgequiz.papers.print_settings import Page, print_settings_of
from ridgequiz.workers import spread

# Takes the checksum of a scanned answer's picture, and returns the picture.
Ink = Callable[[str], bytes]


def feedback_names(student_ids: Sequence[str], ending: str) -> list[str]:
    return [f"feedback/{stem}.{ending}" for stem in file_names(student_ids)]


@dataclass(frozen=True)
class FeedbackWriter:
    """Writes one student's file at a time, sharing what it can between them."""

    title: str
    page: Page
    wording: Wording
    ending: str
    reveal: bool

    @classmethod
    def of(cls, key: Key, wording: Wording, ending: str, *, reveal: bool) -> "FeedbackWriter":
        return cls(key.title, print_settings_of(key).paper, wording, ending, reveal)

    def file(self, marks: StudentMarks, ink: Ink) -> bytes:
        templates, form = self.wording.templates, self._form
        title, content = form.text(self.title), self._layout.feedback(marks, ink)
        if self.ending == "pdf":
            lay_out = templates.macro("reports/feedback.typ.j2", "feedback")
            ((_, pdf),) = form.files(lay_out(title, content, self.page))
            return pdf
        body = templates.macro("reports/feedback.html.j2", "feedback")(title, content)
        return html_page(templates, f"{self.title}: feedback", body, self._css).encode()

    @cached_property
    def _form(self) -> Format:
        return FORMATS[self.ending]("feedback", self.wording.templates, self.page)

    @cached_property
    def _layout(self) -> FeedbackLayout:
        return FeedbackLayout(self.wording, self._form, reveal=self.reveal)

    @cached_property
    def _css(self) -> str:
        text = self.wording.templates.text
        return text("reports/statuses.css") + text("reports/feedback.css")


def class_feedback(
    writer: FeedbackWriter, marked: MarkedClass, student_ids: Sequence[str], ink: Ink
) -> Generator[bytes, None, None]:
    """Yield the file of each of these students in turn, marking them as it goes.

    Marks in full are slow to send between processes, so one process makes them and the file.
    """

    def with_pictures(student_id: str) -> tuple[StudentWork, Mapping[str, bytes]]:
        work = marked.work(student_id)
        names = {it.image for receipt in work.receipts for it in receipt.ink.values()}
        return work, {name: ink(name) for name in names}

    job = partial(_marked_with_file, writer, marked.work_marker)
    with closing(spread(job, map(with_pictures, student_ids), len(student_ids))) as made:
        for brief, file in made:
            marked.take(brief)
            yield file


def _marked_with_file(
    writer: FeedbackWriter, marker: WorkMarker, given: tuple[StudentWork, Mapping[str, bytes]]
) -> tuple[Marked, bytes]:
    work, pictures = given
    brief, marks = marker.both_ways(work)
    return brief, writer.file(marks, pictures.__getitem__)
