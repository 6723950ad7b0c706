"""Every document that goes with a set of papers, made in batches that any core can take."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, groupby
from math import ceil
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

# Typst needs 2 MB for each worked solution, and each batch has its own copy of the fonts.
_PROBLEMS_A_BATCH: dict[Macro, int] = {"solutions": 10, "questions": 30, "answer_table": 150}
# Roughly, to draw a problem and to print it in one format.
_SECONDS_A_PROBLEM = 0.01


def printers(problems: int, formats: Sequence[str]) -> Workers:
    """Return workers for `documents`, which get ready while the first problems are drawn."""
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
    wanted: list[_Document] = []
    for ending in dict.fromkeys(formats):
        kind = FORMATS[ending]
        if solutions:
            wanted.append(_Document(kind, "solutions", "solutions", papers))
        if questions:
            asking = LargePrint if large_print and ending == "pdf" else kind
            require_cover_and_seats(key, asking("questions", wording.templates, page))
            if separate:
                named = zip(_names(papers), papers, strict=True)
                wanted += [_Document(asking, f"papers/{n}", "questions", [it]) for n, it in named]
            else:
                wanted.append(_Document(asking, "questions", "questions", papers))
        if solutions and len(papers) > 1:
            wanted.append(_Document(kind, "answer-table", "answer_table", papers))
    yield from _Printer(replace(key, papers=()), wording, page).files(wanted, workers)


def one_solution(
    key: Key, paper: Paper, formats: Sequence[str], wording: Wording, *, page: Page
) -> Iterator[File]:
    """Yield the solutions to one paper, in solutions/ and named after its student or its code."""
    name = f"solutions/{_names(key.papers)[key.papers.index(paper)]}"
    wanted = [_Document(FORMATS[it], name, "solutions", [paper]) for it in dict.fromkeys(formats)]
    yield from _Printer(replace(key, papers=()), wording, page).files(wanted)


@dataclass(frozen=True)
class _Document:
    """A document or, if it has a `batch` number, counted from 1, some of its papers."""

    kind: type[Format]
    name: str
    macro: Macro
    papers: Sequence[Paper]
    batch: int = 0

    def batches(self) -> Iterator["_Document"]:
        """Yield it whole if it is short, or else in batches, touching each paper only then."""
        if self.macro == "answer_table" and not self.kind.is_bound:
            yield self
            return
        papers, room, number = list[Paper](), _PROBLEMS_A_BATCH[self.macro], 0
        for paper in self.papers:
            if papers and len(paper.problems) > room:
                yield replace(self, papers=papers, batch=(number := number + 1))
                papers, room = [], _PROBLEMS_A_BATCH[self.macro]
            papers.append(paper)
            room -= len(paper.problems)
        yield replace(self, papers=papers, batch=number and number + 1)

    @property
    def batches_expected(self) -> int:
        size = _PROBLEMS_A_BATCH[self.macro] // len(self.papers[0].problems)
        return ceil(len(self.papers) / max(size, 1))


@dataclass(frozen=True)
class _Made:
    """A batch's own files or else, if it is not finished alone, its `papers` and their pictures."""

    document: tuple[str, str]  # its name and ending
    batch: int
    files: list[File]
    papers: list[PrintedPaper] = field(default_factory=list)


def _names(papers: Sequence[Paper]) -> list[str]:
    return file_names([paper.student.id if paper.student else paper.id for paper in papers])


@dataclass(frozen=True)
class _Printer:
    """Makes batches, in any process. `key` has only what heads every paper."""

    key: Key
    wording: Wording
    page: Page

    def files(self, wanted: list[_Document], workers: Workers | None = None) -> Iterator[File]:
        batches = (batch for document in wanted for batch in document.batches())
        with workers or Workers() as running:
            made = running.map(self._made, batches, sum([it.batches_expected for it in wanted]))
            grouped = groupby(made, lambda it: it.document)
            for document, (_, its_batches) in zip(wanted, grouped, strict=True):
                yield from self._joined(document, its_batches)

    def _made(self, some: _Document) -> _Made:
        form = some.kind(some.name, self.wording.templates, self.page, some.batch)
        made = partial(_Made, (form.name, form.ending), some.batch)
        title, first = self.key.title, some.papers[0]
        if some.macro == "answer_table":
            table = form.block(answer_table(title, some.papers))
            return made(form.files(form.source(some.macro, title, table)))
        layout = PaperLayout(self.key, self.wording, form, solved=some.macro == "solutions")
        papers = list(map(layout.paper, some.papers))
        if some.batch and not form.is_bound:
            return made(form.attachments, papers)
        source = form.source(some.macro, title, papers)
        if first.layout and form.ending == "pdf" and not layout.solved:
            require_sheet(source, first)
        return made(form.files(source))

    def _joined(self, document: _Document, batches: Iterator[_Made]) -> list[File]:
        """Return a document's files, given what was made of its batches."""
        if not (first := next(batches)).batch:
            return first.files
        if document.kind.is_bound:
            from ridgequiz.documents.binding import bind

            pdfs = (pdf for made in chain([first], batches) for _, pdf in made.files)
            return [(f"{document.name}.pdf", bind(pdfs, new_leaves=document.macro == "questions"))]
        form, papers = document.kind(document.name, self.wording.templates, self.page), []
        for made in chain([first], batches):
            form.attachments += made.files
            papers += made.papers
        return form.files(form.source(document.macro, self.key.title, papers))
