"""Make a worksheet, or add papers to one for students who came late."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ridgequiz.documents.answer_sheet import answer_sheet
from ridgequiz.documents.papers import documents, printers
from ridgequiz.errors import BadInput
from ridgequiz.files import File, Published
from ridgequiz.model.wording import Wording
from ridgequiz.papers.issuing import draw_key
from ridgequiz.papers.key_file import key_path, load_key
from ridgequiz.papers.newcomers import Addition, add_students
from ridgequiz.papers.paper import Key, Paper
from ridgequiz.papers.print_settings import (
    Ending,
    Page,
    PrintSettings,
    print_settings_of,
    with_print_settings,
)
from ridgequiz.papers.roster import read_listing
from ridgequiz.papers.seating import seats_in
from ridgequiz.papers.sheet_plan import with_layouts
from ridgequiz.workers import Workers
from ridgequiz.workflows import output
from ridgequiz.workflows.selection import Selection


@dataclass(frozen=True)
class WorksheetRequest(Selection):
    """The options of `ridgequiz worksheet`."""

    count: int | None
    seed: int | None
    versions: int | None
    roster: Path | None
    formats: tuple[Ending, ...]
    paper: Page | None
    separate: bool
    templates: Path | None
    out: Path | None
    force: bool
    scan: bool = False
    no_solutions: bool = False

    def print_settings(self, usual: PrintSettings) -> PrintSettings:
        """Return the `usual` settings, changed by those that were asked for."""
        asked: dict[str, Any] = {
            "formats": tuple(dict.fromkeys(self.formats)),
            "paper": self.paper,
            "separate": self.separate,
            "templates": self.templates and str(self.templates.resolve()),
        }
        usual = replace(usual, solutions=usual.solutions and not self.no_solutions)
        return replace(usual, **{name: value for name, value in asked.items() if value})


@dataclass(frozen=True)
class Added:
    addition: Addition
    written: tuple[Path, Published] | None = None  # with the new papers' folder, if there are any
    lost_templates: str | None = None  # the key's own folder of templates, if it has gone


def make_worksheet(request: WorksheetRequest) -> tuple[Key, Published]:
    """Draw the papers, and write them with their solutions, the answer sheet and the key."""
    if request.out:
        output.require_room_for_key(request.out, request.force, request.separate)
    bank = request.selected_bank(request.count)
    listing = read_listing(request.roster, request.encoding) if request.roster else None
    students, seats = (listing.students, seats_in(listing)) if listing else ([], {})
    versions = 1 if request.versions is None else request.versions
    size = request.count or sum(entry.count for entry in bank.entries)
    papers = len(students) or versions
    with printers(papers * size if papers > 1 else 0, request.formats or ["pdf"]) as workers:
        key = draw_key(
            bank,
            request.seed,
            students=students,
            versions=versions,
            count=request.count,
            seats=seats,
            lazily=True,
        )
        return key, write_worksheet(request, key, workers)


def write_worksheet(
    request: WorksheetRequest, key: Key, workers: Workers | None = None
) -> Published:
    """Write a new key with all its documents, where and how the request asks."""
    settings = request.print_settings(PrintSettings())
    if request.scan:
        key, settings = _for_scanning(key, settings)
    stored, files = with_print_settings(key, settings), printed(key, key.papers, settings, workers)
    folder = request.out or output.fresh_folder("worksheet")
    return output.write_key(folder, stored, files, request.force, request.separate)


def add_papers(request: WorksheetRequest, place: Path, roster: Path) -> Added:
    """Give a paper to each student on the roster who has none in the key at `place`."""
    old_key = output.Seen(key_path(place))
    key, listing = load_key(place), read_listing(roster, request.encoding)
    addition = add_students(key, listing.students, seats_in(listing))
    if not addition.added:
        return Added(addition)
    settings = request.print_settings(print_settings_of(addition.key))
    if lost := settings.templates_or(request.templates)[1]:
        settings = replace(settings, templates=None)
    if addition.key.is_for_scanning:
        key, settings = _for_scanning(addition.key, settings)
        addition = replace(addition, key=key, added=key.papers[-len(addition.added) :])
    elif request.scan:
        raise BadInput(
            "The papers of this key were made without --scan, and added ones are printed as they "
            "were. Leave --scan out, or make a new worksheet in another folder."
        )
    files = printed(addition.key, addition.added, settings)
    return Added(addition, output.write_added(old_key, addition.key, files), lost)


def _for_scanning(key: Key, settings: PrintSettings) -> tuple[Key, PrintSettings]:
    """Give each paper a layout. Only a PDF puts boxes where that says, so one is always made."""
    formats: tuple[Ending, ...] = ("pdf", *[it for it in settings.formats if it != "pdf"])
    return with_layouts(key, settings.paper), replace(settings, formats=formats)


def printed(
    key: Key, papers: Sequence[Paper], settings: PrintSettings, workers: Workers | None = None
) -> Iterator[File]:
    """Yield the documents and the answer sheet for some of a key's papers."""
    wording = Wording(key.notation, Path(settings.templates) if settings.templates else None)
    yield from documents(
        key,
        papers,
        settings.formats,
        wording,
        page=settings.paper,
        separate=settings.separate,
        solutions=settings.solutions,
        workers=workers,
    )
    yield output.ANSWERS_FILE, answer_sheet(key, papers)
