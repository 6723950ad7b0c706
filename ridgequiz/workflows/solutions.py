"""Make a worksheet's worked solutions from its key."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ridgequiz.documents.papers import documents, one_solution
from ridgequiz.files import Published
from ridgequiz.model.wording import Wording
from ridgequiz.papers.finding import chosen_paper, require_papers
from ridgequiz.papers.key_file import key_path, open_key
from ridgequiz.papers.paper import Paper
from ridgequiz.papers.print_settings import Ending, print_settings_of
from ridgequiz.workflows import output


@dataclass(frozen=True)
class SolutionsRequest:
    """The options of `ridgequiz solutions`."""

    place: Path
    student: str | None
    sheet: str | None
    formats: tuple[Ending, ...]
    templates: Path | None
    out: Path | None


@dataclass(frozen=True)
class Solutions:
    papers: Sequence[Paper]
    published: Published
    lost_templates: str | None  # the key's own folder of templates, if it has gone


def make_solutions(request: SolutionsRequest) -> Solutions:
    """Write the solutions to one paper, or to all with their answer table. The key is only read."""
    key = open_key(request.place)
    require_papers(key)
    folder = request.out or key_path(request.place).parent
    output.require_own_folder(folder, request.place)
    settings = print_settings_of(key)
    templates, lost = settings.templates_or(request.templates)
    how = request.formats or settings.formats, Wording(key.notation, templates)
    if paper := chosen_paper(key, request.student, request.sheet):
        files = one_solution(key, paper, *how, page=settings.paper)
    else:
        files = documents(key, key.papers, *how, page=settings.paper, questions=False)
    return Solutions((paper,) if paper else key.papers, output.write_folder(folder, files), lost)
