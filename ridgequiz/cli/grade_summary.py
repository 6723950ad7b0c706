"""What `grade` and `demo` print about a marked class."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import click

from ridgequiz.cli.screen import counted, outermost, quoted
from ridgequiz.documents.class_report import by_kind, lessons
from ridgequiz.files import Published
from ridgequiz.gradebook.class_marks import ClassMarks, held_in_words
from ridgequiz.gradebook.statistics import spread
from ridgequiz.markup.terminal import escape, write_inline
from ridgequiz.model.scheme import plain_marks
from ridgequiz.papers.roster import described
from ridgequiz.workflows.results import Results

# The report has everything; the terminal shows this much of each list.
_MISTAKES_SHOWN = 3
_NOTICES_SHOWN = 5
_CHANGES_SHOWN = 50
_HELD_SHOWN = 20
_NOTICE_CHARACTERS = 400


def print_summary(results: Results, home: Path) -> None:
    """Print what a run of `grade` found and wrote. `home` is the key's folder."""
    marks = results.marks
    _print(_scores(marks), _mistakes(results), _notices(marks), _changes(marks))
    _print(_files(results.published), _held(marks), _awaiting(marks, home))


def print_changes(results: Results, home: Path) -> None:
    """Print the marks that an adjustment moved, and the files that it wrote."""
    marks = results.marks
    _print(_changes(marks) if marks.changes else ["No student's mark changed."], _scores(marks))
    _print(_files(results.published), _held(marks), _awaiting(marks, home))
    if results.settings.withhold and results.feedback:
        click.echo(
            "The feedback withholds the answers. To give them, run grade without --withhold."
        )


def _print(*sections: Iterable[str]) -> None:
    for section in sections:
        for indent, line in enumerate(section):
            click.echo("  " * bool(indent) + escape(line))


def _scores(marks: ClassMarks) -> Iterator[str]:
    if not (scores := spread(marks.students)):
        yield "Nobody has a mark yet."
        return
    yield (
        f"Marked {counted(len(marks.students), 'student')}: mean {scores.mean:.0%}, "
        f"median {scores.median:.0%}, lowest {scores.lowest:.0%}, highest {scores.highest:.0%}."
    )


def _mistakes(results: Results) -> Iterator[str]:
    if commonest := list(islice(lessons(results.wording, results.marks), _MISTAKES_SHOWN)):
        yield "Commonest mistakes:"
        for lesson in commonest:
            yield f"{write_inline(lesson.title)}: {counted(len(lesson.students), 'student')}"


def _notices(marks: ClassMarks) -> Iterator[str]:
    if marks.notices:
        yield "Notices:"
    for kind, texts in by_kind(marks.notices).items():
        for text in _first(texts, _NOTICES_SHOWN):
            rest = " ... (in full in the report)" if len(text) > _NOTICE_CHARACTERS else ""
            yield f"{kind}: {text[:_NOTICE_CHARACTERS]}{rest}"


def _changes(marks: ClassMarks) -> Iterator[str]:
    if marks.changes:
        yield f"{counted(len(marks.changes), 'mark')} changed:"
    lines = [
        f"{described(it.student)}, {it.heading}: {plain_marks(it.old)} -> {plain_marks(it.new)}"
        f" ({it.reason[:_NOTICE_CHARACTERS]})"
        for it in marks.changes
    ]
    yield from _first(lines, _CHANGES_SHOWN)


def _held(marks: ClassMarks) -> Iterator[str]:
    if marks.held:
        yield f"Held, with no marks until you settle them: {held_in_words(marks.held)}."
        lines = [
            f"{it.name}, {it.receipt.source}"
            + (f", {described(it.receipt.given)}" if it.receipt.given else "")
            + f": {it.cause[:_NOTICE_CHARACTERS]}"
            for it in marks.held
        ]
        yield from _first(lines, _HELD_SHOWN)
        if all(it.receipt.page for it in marks.held):
            yield "Without the desk, use adjust --assign or --discard."
        else:
            yield "Mend the file and grade it again, or use adjust --assign or --discard."
        if max(Counter(it.receipt.file for it in marks.held).values()) > 1:
            yield "If a file is another class's, --discard FILE sets aside all that it has held."


def _awaiting(marks: ClassMarks, home: Path) -> Iterator[str]:
    statuses = Counter(mark.status for each in marks.students for mark in each.awaiting.values())
    if statuses:
        kinds = ", ".join(f"{count:,} {status}" for status, count in statuses.items())
        yield f"To look at: {counted(statuses.total(), 'answer')} with no marks yet ({kinds})."
    if statuses or marks.held:
        yield f"Settle them with: ridgequiz desk {quoted(home)}"


def _files(published: Published) -> Iterator[str]:
    yield "Wrote:"
    folder = published.folder
    one_of_each = {name.partition("/")[0]: name for name in published.written}
    yield from (outermost(folder / name, folder) for name in one_of_each.values())
    for path in published.kept:
        yield f"{path} (what was there before)"


def _first(lines: Sequence[str], count: int) -> list[str]:
    more = len(lines) - count
    return [*lines[:count], f"and {more:,} more in the report."] if more > 0 else list(lines)
