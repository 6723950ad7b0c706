"""Every document that goes with a set of sheets."""

import os
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from ridgequiz.course.sheets import Key, Sheet
from ridgequiz.files import file_names
from ridgequiz.model.wording import Wording
from ridgequiz.printing.answer_table import answer_table
from ridgequiz.printing.formats import FORMATS, Format, Page
from ridgequiz.printing.layout import Layout


def documents(
    key: Key,
    sheets: Sequence[Sheet],
    formats: Sequence[str],
    wording: Wording,
    *,
    page: Page = "a4",
    separate: bool = False,
) -> Iterator[tuple[str, bytes]]:
    """Questions, solutions and, for several sheets, the answer table, as names and contents.

    With `separate`, each sheet's questions are a file of their own in papers/.
    """
    workers = os.cpu_count() or 1
    # Typst sets one document while Python writes the next.
    with ThreadPoolExecutor(workers) as pool:
        pending: deque[Future[list[tuple[str, bytes]]]] = deque()
        for ending in dict.fromkeys(formats):
            for form, source in _sources(key, sheets, FORMATS[ending], wording, page, separate):
                pending.append(pool.submit(list, form.files(source)))
                if len(pending) > workers:
                    yield from pending.popleft().result()
        for files in pending:
            yield from files.result()


def _sources(
    key: Key,
    sheets: Sequence[Sheet],
    kind: type[Format],
    wording: Wording,
    page: Page,
    separate: bool,
) -> Iterator[tuple[Format, str]]:
    def papers(name: str, some: Sequence[Sheet], macro: str) -> tuple[Format, str]:
        form = kind(name, wording.templates, page)
        layout = Layout(key, wording, form, solved=macro == "solutions")
        return form, form.source(macro, key.title, list(map(layout.paper, some)))

    yield papers("solutions", sheets, "solutions")
    if separate:
        names = file_names([sheet.student.id if sheet.student else sheet.id for sheet in sheets])
        for name, sheet in zip(names, sheets, strict=True):
            yield papers(f"papers/{name}", [sheet], "questions")
    else:
        yield papers("questions", sheets, "questions")
    if len(sheets) > 1:
        form = kind("answer-table", wording.templates, page)
        yield (
            form,
            form.source("answer_table", key.title, form.block(answer_table(key.title, sheets))),
        )
