"""Fills the templates in templates/desk, and typesets problems for them."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property, lru_cache
from typing import Any
from urllib.parse import urlencode

from flask import request
from markupsafe import Markup

from ridgequiz import limits
from ridgequiz.answers.showing import reading_latex
from ridgequiz.bundled import TEMPLATES
from ridgequiz.exact import Rational
from ridgequiz.gradebook.class_marks import held_in_words
from ridgequiz.gradebook.student_marks import AWAITING
from ridgequiz.gradebook.verdicts import Answer
from ridgequiz.marking.feedback import part_feedback
from ridgequiz.marking.marks import Status
from ridgequiz.markup import html
from ridgequiz.markup.templating import Templates
from ridgequiz.model.scheme import plain_marks, signed_marks
from ridgequiz.model.view import PartView, ProblemView
from ridgequiz.model.wording import Wording
from ridgequiz.papers.roster import described
from ridgequiz.practice.exercise import how_to_type

_PASSAGES_KEPT = 4_096


@dataclass(frozen=True)
class Typeset:
    """An answer's problem and marking, as HTML."""

    answer: Answer
    wording: Wording

    @cached_property
    def problem(self) -> ProblemView:
        return ProblemView(self.answer.grade.problem, self.wording)

    @property
    def part(self) -> PartView:
        return self.problem.parts[self.answer.mark.part.id]

    @property
    def reading(self) -> str:
        """How the answer was read, or "" if it was not."""
        mark = self.answer.mark
        if mark.reading and mark.part.symbolic and not mark.part.options:
            return _inline(f"${self.part.latex(mark.reading.value)}$")
        if mark.reading and mark.part.numeric and not mark.part.options:
            return _inline(f"${reading_latex(mark.reading)}$")
        return mark.read or ""

    @property
    def status(self) -> Status:
        override = self.answer.marks.overrides.get(self.answer.heading)
        return Status.MARKED if override and override.marks is not None else self.answer.mark.status

    @property
    def explanation(self) -> str:
        """Why it has its mark or waits, or "" where the status says it all."""
        mark = self.answer.mark
        if self.status in AWAITING:
            return mark.cause
        if self.status in (Status.MARKED, Status.BLANK, Status.CORRECT) and not mark.followed:
            return ""
        return _inline(part_feedback(self.wording, self.answer.grade.problem, mark))

    def block(self, markdown: str) -> Markup:
        if "![" not in markdown:
            return _block(markdown)
        return Markup(html.write(markdown, self._figure))

    def _figure(self, name: str, words: str) -> str:
        return f"<figure>{self.problem.picture(name, words)}</figure>"


def render(name: str, /, **values: Any) -> str:
    return _templates().render(f"desk/{name}.html.j2", **values)


def region(name: str, /, *values: Any) -> str:
    """Return a piece of a page, from a macro in regions.html.j2."""
    return str.strip(_regions()[name](*values))


def warm_up() -> None:
    """Compile the templates, so that no marker waits for that."""
    for path in (TEMPLATES / "desk").glob("*.j2"):
        _templates().environment.get_template(f"desk/{path.name}")


def _link(path: str = "", **query: object) -> str:
    given = {name: value for name, value in query.items() if value not in ("", False)}
    return f"{request.script_root}/{path}{'?' * bool(given)}{urlencode(given)}"


@lru_cache(_PASSAGES_KEPT)
def _block(markdown: str) -> Markup:
    return Markup(html.write(markdown))


@lru_cache(_PASSAGES_KEPT)
def _inline(markdown: str) -> Markup:
    return Markup(html.write_inline(markdown))


def _when(time: str) -> str:
    local = datetime.fromisoformat(time).astimezone()
    return f"{local.day} {local:%b %Y, %H:%M}"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _size(size: int) -> str:
    return f"{size / 10**6:,.1f} MB" if size >= 10**6 else f"{max(1, round(size / 1000))} kB"


@cache
def _regions() -> dict[str, Any]:
    return _templates().macros("desk/regions.html.j2")


@cache
def _templates() -> Templates:
    filters: dict[str, Callable[..., object]] = {
        "inline": _inline,
        "when": _when,
        "counted": _counted,
        "held_in_words": held_in_words,
        "size": _size,
        "marks": plain_marks,
        "signed": signed_marks,
        "hundredths": lambda marks: plain_marks(Rational(marks, 100)),
        "percent": lambda share: f"{float(share):.0%}",
        "described": described,
        "how_to_type": how_to_type,
    }
    templates = Templates(filters=filters)
    templates.environment.globals.update(limits=limits, link=_link, Typeset=Typeset)
    return templates
