"""What differs between formats: the markup writer, how a picture is placed, and the last step."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, ClassVar

from markupsafe import Markup

from ridgequiz.banks.cover import Logo
from ridgequiz.documents.html_page import html_page
from ridgequiz.documents.logos import SAME_LOGO, logo_svg
from ridgequiz.files import File
from ridgequiz.markup.templating import Templates
from ridgequiz.markup.tree import Pictures
from ridgequiz.model.part import Earlier
from ridgequiz.model.view import ProblemView
from ridgequiz.papers.print_settings import Page


class Format:
    """One document in the making. A subclass and templates/papers/paper.*.j2 make a format."""

    ending: ClassVar[str]
    template: ClassVar[str]
    writer: ClassVar[str]  # a module of ridgequiz.markup
    finished: ClassVar[Callable[[str], str]] = str  # marks text as needing no more escaping
    is_bound: ClassVar[bool] = False  # whether each batch is a finished file, and those are bound

    def __init__(self, name: str, templates: Templates, page: Page, batch: int = 0) -> None:
        """`name` has no ending. A long document is made in batches, which count from 1."""
        self.name, self.templates, self.page, self.batch = name, templates, page, batch
        self._writer = import_module(f"ridgequiz.markup.{self.writer}")
        self.attachments: list[File] = []
        self._logo = ""

    def block(self, markdown: str, pictures: Pictures | None = None) -> str:
        return type(self).finished(self._writer.write(markdown, pictures))

    def inline(self, markdown: str) -> str:
        return type(self).finished(self._writer.write_inline(markdown))

    def text(self, plain: str) -> str:
        return type(self).finished(self._writer.escape(plain))

    def picture(self, svg: str, description: str) -> str:
        raise NotImplementedError

    def logo(self, logo: Logo) -> str:
        """Place the logo on a cover. The papers of one batch share one copy."""
        self._logo = self._logo or self.picture(logo_svg(logo), "Logo")
        return type(self).finished(self._logo)

    def pictures(self, view: ProblemView, own: Earlier | None = None) -> Pictures:
        """Return the function that places a problem's pictures, with `own` answers on them."""
        return lambda name, words: type(self).finished(
            self.picture(view.picture(name, words, own), words)
        )

    def source(self, macro: str, title: str, content: Any, **more: Any) -> str:
        lay_out = self.templates.macro(self.template, macro)
        return lay_out(self.text(title), content, self.page, **more)

    def files(self, source: str) -> list[File]:
        """Return the name and content of the document and of its pictures."""
        return [(f"{self.name}.{self.ending}", source.encode()), *self.attachments]

    def _attach(self, content: bytes, ending: str) -> str:
        """Keep a picture beside the document, and give its path from there."""
        folder, _, stem = self.name.rpartition("/")
        # TeX stumbles on most other characters in a file name.
        stem = "".join(c if c.isascii() and c.isalnum() else f"-{ord(c):x}-" for c in stem)
        batch = f"-{self.batch}" if self.batch else ""
        path = f"pictures/{stem[:200]}{batch}-{len(self.attachments) + 1}.{ending}"
        self.attachments.append((f"{folder}/{path}" if folder else path, content))
        return path


class Pdf(Format):
    ending, template, writer = "pdf", "papers/paper.typ.j2", "typst"
    is_bound = True

    def picture(self, svg: str, description: str) -> str:
        from ridgequiz.documents.typesetting import picture_source

        return picture_source(svg, description)

    def files(self, source: str) -> list[File]:
        from ridgequiz.documents.typesetting import typeset

        return [(f"{self.name}.pdf", typeset(source))]


class Html(Format):
    ending, template, writer, finished = "html", "papers/paper.html.j2", "html", Markup

    def picture(self, svg: str, description: str) -> str:
        return f"<figure>{svg}</figure>"

    def logo(self, logo: Logo) -> str:
        if self._logo or self.batch > 1:
            return Markup(self.picture(SAME_LOGO, "Logo"))
        return super().logo(logo)

    def source(self, macro: str, title: str, content: Any, **more: Any) -> str:
        css = self.templates.text("papers/paper.css") + f"@page {{ size: {self.page}; }}"
        body = super().source(macro, title, content)
        if macro == "questions":  # these are answered on screen
            css += self.templates.text("papers/answering.css") + self.templates.text("keys.css")
        return html_page(self.templates, title, body, css)


class Markdown(Format):
    ending, template, writer = "md", "papers/paper.md.j2", "markdown"

    def picture(self, svg: str, description: str) -> str:
        return f"![{self.text(description)}]({self._attach(svg.encode(), 'svg')})"


class Latex(Format):
    ending, template, writer = "tex", "papers/paper.tex.j2", "latex"

    def picture(self, svg: str, description: str) -> str:
        from ridgequiz.documents.typesetting import convert_picture

        path = self._attach(convert_picture(svg, "pdf"), "pdf")
        return rf"\begin{{center}}\includegraphics{{{path}}}\end{{center}}"

    def source(self, macro: str, title: str, content: Any, **more: Any) -> str:
        return super().source(macro, title, content, packages=self._writer.PREAMBLE)


FORMATS: dict[str, type[Format]] = {kind.ending: kind for kind in (Pdf, Html, Markdown, Latex)}
