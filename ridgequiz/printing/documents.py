"""Every document that goes with a set of sheets."""

import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, groupby
from operator import itemgetter

from ridgequiz.course.sheets import Key, Sheet
from ridgequiz.files import file_names
from ridgequiz.model.wording import Wording
from ridgequiz.printing.answer_table import answer_table
from ridgequiz.printing.formats import FORMATS, Format, Page
from ridgequiz.printing.layout import Layout

File = tuple[str, bytes]
Source = tuple[Format, str]

# A row of the answer table costs about this fraction of a worked solution.
_ROWS_A_PROBLEM = 20
# Python cannot feed more than this, and each holds a batch in memory.
_MOST_WORKERS = 4


def documents(
    key: Key,
    sheets: Sequence[Sheet],
    formats: Sequence[str],
    wording: Wording,
    *,
    page: Page = "a4",
    separate: bool = False,
) -> Iterator[File]:
    """Questions, solutions and, for several sheets, the answer table, as names and contents.

    With `separate`, each sheet's questions are a file of their own in papers/.
    """
    for ending in dict.fromkeys(formats):
        kind = FORMATS[ending]
        sources = _Press(key, wording, kind, page).sources(sheets, separate)
        for name, batches in groupby(finished_files(sources), key=itemgetter(0)):
            yield name, kind.bound(name, [content for _, content in batches])


@dataclass(frozen=True)
class _Press:
    key: Key
    wording: Wording
    kind: type[Format]
    page: Page

    def sources(self, sheets: Sequence[Sheet], separate: bool) -> Iterator[Source]:
        """A long document comes as several batches in a row, if its format can bind them."""
        yield from self._papers("solutions", sheets, "solutions")
        if separate:
            labels = [sheet.student.id if sheet.student else sheet.id for sheet in sheets]
            for name, sheet in zip(file_names(labels), sheets, strict=True):
                yield from self._papers(f"papers/{name}", [sheet], "questions")
        else:
            yield from self._papers("questions", sheets, "questions")
        if len(sheets) > 1:
            yield from self._table(sheets)

    def _papers(self, name: str, sheets: Sequence[Sheet], macro: str) -> Iterator[Source]:
        for form, batch in self._batches(name, sheets):
            layout = Layout(self.key, self.wording, form, solved=macro == "solutions")
            yield form, form.source(macro, self.key.title, map(layout.paper, batch))

    def _table(self, sheets: Sequence[Sheet]) -> Iterator[Source]:
        for form, batch in self._batches("answer-table", sheets, _ROWS_A_PROBLEM):
            table = form.block(answer_table(self.key.title, batch))
            yield form, form.source("answer_table", self.key.title, table)

    def _batches(
        self, name: str, sheets: Sequence[Sheet], scale: int = 1
    ) -> Iterator[tuple[Format, Sequence[Sheet]]]:
        most = self.kind.problems_at_once
        size = max(1, scale * most // len(sheets[0].problems)) if most else len(sheets)
        for start in range(0, len(sheets), size):
            form = self.kind(name, self.wording.templates, self.page, whole=size >= len(sheets))
            yield form, sheets[start : start + size]


def finished_files(sources: Iterable[Source]) -> Iterator[File]:
    """In order. Typst sets earlier sources while Python writes the next."""
    workers = min(os.cpu_count() or 1, _MOST_WORKERS)
    with ThreadPoolExecutor(workers) as pool:
        pending: deque[Future[list[File]]] = deque()
        for form, source in sources:
            pending.append(pool.submit(list, form.files(source)))
            if len(pending) > workers:
                yield from pending.popleft().result()
        yield from chain.from_iterable(files.result() for files in pending)
