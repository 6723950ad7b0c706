"""Make one paper again from its key."""

from collections.abc import Iterator
from dataclasses import dataclass
from os.path import lexists
from pathlib import Path

from ridgequiz.documents.papers import documents
from ridgequiz.errors import BadInput
from ridgequiz.files import File, Published
from ridgequiz.model.wording import Wording
from ridgequiz.papers.finding import chosen_paper, require_papers
from ridgequiz.papers.key_file import open_key
from ridgequiz.papers.paper import Key, Paper
from ridgequiz.papers.print_settings import ENDINGS, Ending, PrintSettings, print_settings_of
from ridgequiz.workflows import output


@dataclass(frozen=True)
class ReprintRequest:
    """The options of `ridgequiz reprint`."""

    place: Path
    student: str | None
    sheet: str | None
    large_print: bool
    solutions: bool
    formats: tuple[Ending, ...]
    templates: Path | None
    out: Path | None

    @property
    def file_format(self) -> Ending | None:
        """The format of `out`, if that names a file and not a folder."""
        ending = self.out.suffix[1:].lower() if self.out and not self.out.is_dir() else ""
        return next((it for it in ENDINGS if it == ending), None)


@dataclass(frozen=True)
class Reprinted:
    paper: Paper
    published: Published
    lost_templates: str | None  # the key's own folder of templates, if it has gone


def reprint(request: ReprintRequest) -> Reprinted:
    """Write one paper as it was issued. The key is only read, and no file is replaced."""
    key = open_key(request.place)
    paper = _paper(key, request)
    settings = print_settings_of(key)
    templates, lost = settings.templates_or(request.templates)
    files = documents(
        key,
        [paper],
        _formats(request, settings, paper),
        Wording(key.notation, templates),
        page=settings.paper,
        solutions=request.solutions,
        large_print=request.large_print,
    )
    return Reprinted(paper, _write(request, files), lost)


def _paper(key: Key, request: ReprintRequest) -> Paper:
    require_papers(key)
    if paper := chosen_paper(key, request.student, request.sheet):
        return paper
    if len(key.papers) > 1:
        which = "--student ID or --sheet CODE" if key.issued else "--sheet CODE"
        raise BadInput(f"The key has {len(key.papers):,} papers. Say which, with {which}.")
    return key.papers[0]


def _formats(request: ReprintRequest, settings: PrintSettings, paper: Paper) -> tuple[Ending, ...]:
    asked = request.formats
    if ending := request.file_format:
        if set(asked) - {ending}:
            raise BadInput(f"{request.out} can only be {ending}. Drop --format, or name a folder.")
        asked = (ending,)
    if request.large_print and set(asked) - {"pdf"}:
        raise BadInput("Large print is made as PDF alone. Ask for that, or drop --large-print.")
    if paper.layout and asked and "pdf" not in asked:
        raise BadInput("This paper is to be scanned, and only a PDF has its answer sheet.")
    return asked or (("pdf",) if request.large_print or paper.layout else settings.formats)


def _write(request: ReprintRequest, files: Iterator[File]) -> Published:
    folder, made = request.out or output.fresh_folder("reprint"), dict(files)
    if ending := request.file_format:
        names = {
            f"questions.{ending}": folder.name,
            f"solutions.{ending}": f"{folder.stem}-solutions{folder.suffix}",
        }
        folder, made = folder.parent, {names.get(name, name): it for name, it in made.items()}
    if folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder} is a file. Choose another name with -o.")
    for name in made:
        if lexists(folder / name):
            raise BadInput(f"{folder / name} already exists. Choose another name with -o.")
    return output.write_new(folder, made.items())
