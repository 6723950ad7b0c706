"""One variant as HTML with TeX formulas, with a place left for each gap."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any

from markupsafe import Markup

from ridgequiz.errors import BadInput
from ridgequiz.lms.gaps import gaps_of
from ridgequiz.lms.pictures import image_element, png_file
from ridgequiz.markup import html
from ridgequiz.model.scheme import plain_marks
from ridgequiz.model.view import PartView, ProblemView
from ridgequiz.model.wording import Wording
from ridgequiz.papers.paper import Paper

# Markup drops control characters, so no text can be mistaken for a gap.
_GAP = "\0"
# No style sheet travels with a question.
_RESTYLED = {"<table>": '<table cellpadding="6">', "<h3>": "<h5>", "</h3>": "</h5>"}


@dataclass(frozen=True)
class Page:
    """HTML, and the pictures in it by name."""

    html: str
    pictures: dict[str, bytes]


@dataclass(frozen=True)
class Question:
    code: str
    is_essay: bool
    text: Page
    solution: Page

    def filled(self, gaps: Iterable[str], escape_gaps: Callable[[str], str]) -> str:
        """Return the text with `gaps` put in, and all else that looks like one escaped."""
        first, *rest = escape_gaps(self.text.html).split(_GAP)
        return "".join([first, *chain.from_iterable(zip(gaps, rest, strict=True))])


def write_question(paper: Paper, system: str, wording: Wording, folder: str) -> Question:
    """`folder` is the address under which the system serves the pictures."""
    (problem,) = paper.problems
    view = ProblemView(problem, wording)
    asking, solving = _PageWriter(view, folder), _PageWriter(view, folder)
    text = asking.page(
        "question",
        system=system,
        code=paper.id,
        instructions=[asking.blocks(section.instructions) for section in paper.sections],
        statement=asking.blocks(view.statement),
        parts=list(map(asking.asked, view.parts.values())),
        scheme=problem.scheme,
        gap=Markup(_GAP),
    )
    by_hand = problem.parts[0].by_hand
    if text.html.count(_GAP) != (0 if by_hand else len(gaps_of(problem))):
        raise BadInput(
            "The template exports/question.html.j2 must place one gap for each number or choice "
            "asked. Mend the template."
        )
    solution = solving.page(
        "solution",
        by_hand=by_hand,
        answers=[
            (it.letter, solving.blocks(f"{it.answer}\n\n{it.note}")) for it in view.parts.values()
        ],
        working="" if by_hand else solving.blocks(view.solution),
    )
    return Question(paper.id, by_hand, text, solution)


class _PageWriter:
    """Writes one page, noting the pictures that it uses."""

    def __init__(self, view: ProblemView, folder: str) -> None:
        self._view, self._folder = view, folder
        self._pictures: dict[str, bytes] = {}

    def page(self, name: str, **values: Any) -> Page:
        written = self._view.wording.templates.render(f"exports/{name}.html.j2", **values)
        return Page(written.strip(), self._pictures)

    def blocks(self, markdown: str) -> Markup:
        written = html.write(markdown, self._picture, tex=True)
        for plain, styled in _RESTYLED.items():
            written = written.replace(plain, styled)
        return Markup(written)

    def asked(self, shown: PartView) -> dict[str, Any]:
        part = shown.part
        shape = part.typed_shape if isinstance(part.typed_shape, tuple) else None
        return {
            "letter": shown.letter,
            "prompt": self.blocks(shown.prompt),
            "marks": plain_marks(part.marks),
            "options": [(letter, _line(words)) for letter, words in shown.options.items()],
            "by_hand": part.by_hand,
            "shape": shape,
            "symbol": _line(f"${shown.symbol} =$") if shown.symbol else "",
            "unordered": part.unordered and shape is not None,
            "several_right": part.accepts is not None and shape is not None,
        }

    def _picture(self, name: str, description: str) -> str:
        file, content = png_file(self._view.picture(name, description))
        self._pictures[file] = content
        return image_element(f"{self._folder}/{file}", description)


@lru_cache(1024)
def _line(markdown: str) -> Markup:
    return Markup(html.write_inline(markdown, tex=True))
