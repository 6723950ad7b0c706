"""report.html: how the class did, what to reteach, and what needs a person."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from ridgequiz.documents.attachments import Attachment
from ridgequiz.documents.feedback_layout import shortened
from ridgequiz.documents.html_page import html_page
from ridgequiz.gradebook.class_marks import ClassMarks, held_in_words, plain
from ridgequiz.gradebook.file_names import OVERRIDES_FILE
from ridgequiz.gradebook.overrides import override_line
from ridgequiz.gradebook.statistics import CommonMistake, common_mistakes, part_statistics, spread
from ridgequiz.marking.feedback import named_mistake
from ridgequiz.marking.marks import Status
from ridgequiz.markup import html
from ridgequiz.markup.characters import printable
from ridgequiz.model.scheme import plain_marks
from ridgequiz.model.wording import Wording
from ridgequiz.papers.roster import described
from ridgequiz.submissions.script import Notice


@dataclass(frozen=True)
class Lesson:
    """A mistake, and why it fails on one student's answer. `title` and `why` are Markdown."""

    mistake: CommonMistake
    example: str
    title: str
    why: str
    students: list[str]


class _Query(NamedTuple):
    """An answer that needs a person. Long tables are tuples, which templates read quickly."""

    student: str
    status: str
    typed: str
    cause: str
    out_of: float
    line: str


def lessons(wording: Wording, class_marks: ClassMarks) -> Iterator[Lesson]:
    """Yield the mistakes that the class made, the commonest first."""
    for mistake in common_mistakes(class_marks.students):
        marks = class_marks.in_full(next(iter(mistake.students)))
        heading = next(iter(mistake.headings))
        mark = marks.parts[heading]
        problem = next(it.problem for it in marks.grades if it.parts.get(mark.part.id) is mark)
        if passage := named_mistake(wording, problem, mark):
            students = [*map(described, mistake.students.values())]
            yield Lesson(mistake, mark.read or "", passage.title, passage.body, students)


def by_kind(notices: Iterable[Notice]) -> dict[str, list[str]]:
    grouped = defaultdict(list)
    for notice in notices:
        grouped[notice.kind].append(notice.text)
    return dict(grouped)


def report_html(
    title: str,
    class_marks: ClassMarks,
    wording: Wording,
    feedback: Sequence[str],
    attachments: Sequence[Attachment] = (),
) -> bytes:
    """Return the report. `feedback` names each student's file, if any were written."""
    templates, students = wording.templates, class_marks.students
    body = templates.render(
        "reports/report.html.j2",
        title=title,
        overrides_file=OVERRIDES_FILE,
        totals=sorted({plain_marks(marks.out_of) for marks in students}),
        spread=spread(students),
        parts=part_statistics(class_marks),
        lessons=list(lessons(wording, class_marks)),
        queries=_queries(class_marks),
        held=[
            (
                it.name,
                it.receipt.source,
                it.receipt.given and described(it.receipt.given),
                it.cause,
                it.receipt.typed,
            )
            for it in class_marks.held
        ],
        held_in_words=held_in_words(class_marks.held),
        attachments=attachments,
        notices=by_kind(class_marks.notices),
        changes=[
            (described(it.student), it.heading, plain_marks(it.old), plain_marks(it.new))
            for it in class_marks.changes
        ],
        reasons=[change.reason for change in class_marks.changes],
        students=[
            (described(it.student), plain_marks(it.score), plain_marks(it.out_of), link)
            for it, link in zip(students, feedback or [""] * len(students), strict=True)
        ],
        written=lambda markdown: Markup(html.write_inline(markdown)),
    )
    css = templates.text("reports/statuses.css") + templates.text("reports/report.css")
    return printable(html_page(templates, f"{title}: class report", body, css)).encode()


def _queries(class_marks: ClassMarks) -> dict[str, list[_Query]]:
    """Return the answers that wait for a person, by part, as that is how they are marked."""
    queries: dict[str, list[_Query]] = {heading: [] for heading in class_marks.headings}
    for marks in class_marks.students:
        for heading, mark in marks.awaiting.items():
            queries[heading].append(
                _Query(
                    described(marks.student),
                    mark.status.value,
                    mark.typed if mark.status is Status.PENDING else shortened(mark.typed),
                    mark.cause,
                    plain(mark.out_of),
                    override_line(marks.student, heading),
                )
            )
    return {heading: rows for heading, rows in queries.items() if rows}
