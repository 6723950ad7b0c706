"""Every document that goes with a set of papers, made in batches that any core can take."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Literal

from ridgequiz.documents.answer_table import answer_table
from ridgequiz.documents.cover_page import require_cover_and_seats
from ridgequiz.documents.formats import FORMATS, Format
from ridgequiz.documents.large_print import LargePrint
from ridgequiz.documents.paper_layout import PaperLayout, PrintedPaper
from ridgequiz.documents.scan_sheet import require_sheet
from ridgequiz.files import File, file_names
from ridgequiz.model.wording import Wording
from ridgequiz.papers.paper import Key, Paper
from ridgequiz.papers.print_settings import Page
from ridgequiz.workers import Workers

Macro = Literal["solutions", "questions", "answer_table"]

# Typst needs 2 MB for each worked solution, and keeps what it did for its last ten batches.
_PROBLEMS_A_BATCH: dict[Macro, int] = {"solutions": 10, "questions": 30, "answer_table": 400}
# Roughly, to draw a problem and to print it in one format.
_SECONDS_A_PROBLEM = 0.01


def printers(problems: int, formats: Sequence[str]) -> Workers:
    """Return workers for `documents`, which get ready while this many problems are drawn."""
    writers = [f"ridgequiz.markup.{FORMATS[ending].writer}" for ending in formats]
    modules = [__name__, "ridgequiz.pictures.svg", "markdown_it", *writers]
    return Workers(problems * len(formats) * _SECONDS_A_PROBLEM, modules)


def documents(
    key: Key,
    papers: Sequence[Paper],
    formats: Sequence[str],
    wording: Wording,
    *,
    page: Page = "a4",
    separate: bool = False,
    questions: bool = True,
    solutions: bool = True,
    large_print: bool = False,
    workers: Workers | None = None,
) -> Iterator[File]:
    """Yield the solutions and the questions, as names and contents.

    The solutions to several papers come with an answer table. With `separate`, each paper's
    questions are a file of their own in papers/. `large_print` applies to those of a PDF.
    """
    wanted: list[list[_Batch]] = []
    for ending in dict.fromkeys(formats):
        kind = FORMATS[ending]
        if solutions:
            wanted.append(_batches(kind, "solutions", "solutions", papers))
        if questions:
            asking = LargePrint if large_print and ending == "pdf" else kind
            require_cover_and_seats(key, asking("questions", wording.templates, page))
            if separate:
                named = zip(_names(papers), papers, strict=True)
                wanted += [_batches(asking, f"papers/{n}", "questions", [it]) for n, it in named]
            else:
                wanted.append(_batches(asking, "questions", "questions", papers))
        if solutions and len(papers) > 1:
            wanted.append(_batches(kind, "answer-table", "answer_table", papers))
    yield from _Printer(replace(key, papers=()), wording, page).files(wanted, workers)


def one_solution(
    key: Key, paper: Paper, formats: Sequence[str], wording: Wording, *, page: Page
) -> Iterator[File]:
    """Yield the solutions to one paper, in solutions/ and named after its student or its code."""
    name = f"solutions/{_names(key.papers)[key.papers.index(paper)]}"
    wanted = [_batches(FORMATS[it], name, "solutions", [paper]) for it in dict.fromkeys(formats)]
    yield from _Printer(replace(key, papers=()), wording, page).files(wanted)


@dataclass(frozen=True)
class _Batch:
    """Some papers of the document `name`. `number` counts from 1, or is 0 if there are no more."""

    kind: type[Format]
    name: str
    macro: Macro
    papers: Sequence[Paper]
    number: int


@dataclass(frozen=True)
class _Made:
    """A batch's own files or else, if it is not finished alone, its `papers` and their pictures."""

    files: list[File]
    papers: list[PrintedPaper] = field(default_factory=list)


def _batches(kind: type[Format], name: str, macro: Macro, papers: Sequence[Paper]) -> list[_Batch]:
    size = max(1, _PROBLEMS_A_BATCH[macro] // max(len(paper.problems) for paper in papers))
    if size >= len(papers) or (macro == "answer_table" and not kind.is_bound):
        return [_Batch(kind, name, macro, papers, 0)]
    starts = enumerate(range(0, len(papers), size), 1)
    return [_Batch(kind, name, macro, papers[at : at + size], number) for number, at in starts]


def _names(papers: Sequence[Paper]) -> list[str]:
    return file_names([paper.student.id if paper.student else paper.id for paper in papers])


@dataclass(frozen=True)
class _Printer:
    """Makes batches, in any process. `key` has only what heads every paper."""

    key: Key
    wording: Wording
    page: Page

    def files(self, wanted: list[list[_Batch]], workers: Workers | None = None) -> Iterator[File]:
        """Yield the files of each document, given as its batches."""
        batches = [batch for document in wanted for batch in document]
        with workers or Workers() as running:
            made = running.map(self._made, batches, len(batches))
            for document in wanted:
                yield from self._joined(document[0], islice(made, len(document)))

    def _made(self, batch: _Batch) -> _Made:
        form = batch.kind(batch.name, self.wording.templates, self.page, batch.number)
        title, first = self.key.title, batch.papers[0]
        if batch.macro == "answer_table":
            table = form.block(answer_table(title, batch.papers))
            return _Made(form.files(form.source(batch.macro, title, table)))
        layout = PaperLayout(self.key, self.wording, form, solved=batch.macro == "solutions")
        papers = list(map(layout.paper, batch.papers))
        if batch.number and not form.is_bound:
            return _Made(form.attachments, papers)
        source = form.source(batch.macro, title, papers)
        if first.layout and form.ending == "pdf" and not layout.solved:
            require_sheet(source, first)
        return _Made(form.files(source))

    def _joined(self, first: _Batch, batches: Iterator[_Made]) -> list[File]:
        """Return a document's files, given its `first` batch and what was made of them all."""
        if not first.number:
            return next(batches).files
        if first.kind.is_bound:
            from ridgequiz.documents.binding import bind

            pdfs = (pdf for made in batches for _, pdf in made.files)
            return [(f"{first.name}.pdf", bind(pdfs, new_leaves=first.macro == "questions"))]
        form, papers = first.kind(first.name, self.wording.templates, self.page), []
        for made in batches:
            form.attachments += made.files
            papers += made.papers
        return form.files(form.source(first.macro, self.key.title, papers))
