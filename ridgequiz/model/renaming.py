"""Puts a course's symbols into words and pictures that were made with the usual ones."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ridgequiz.markup.lifting import SLOT, lift
from ridgequiz.model.symbols import LETTERS, Symbol, Symbols, replacements

if TYPE_CHECKING:
    from ridgequiz.pictures.picture import Label, Picture

# The first choice is for what holds words and not symbols.
_IN_A_FORMULA = re.compile(
    r"\\begin\s*\{array\}\s*\{[^{}]*\}"
    r"|\\(?:text[a-z]*|math(?:rm|sf|tt|bb)|operatorname\*?|mbox|begin|end|hspace)\s*"
    r"\{(?:[^{}]|\{[^{}]*\})*\}|\\\\\[[^\]]*\]"
    r"|\\(?P<command>[A-Za-z]+)|\\.|(?P<letter>[^\W\d_])",
    re.DOTALL,
)
# A Latin letter is a symbol only where it stands alone, and is not the word "a", a part's letter,
# the end of "doesn't" or a unit after a number. Code and the targets of links are passed over.
_IN_PROSE = re.compile(
    r"`[^`]*`|\]\([^()\s]*\)|\([a-z]\)|\b(?:e\.g|i\.e)\."
    r"|(?P<letter>[Α-ω]|(?<![\w'’\\/-])(?<![\d\ufdd1] )[b-z](?![^\W₀-₉]|-\w))"
)
# What may take the next token alone as its argument.
_TAKES_ONE = re.compile(r"(?:[_^]|\\[A-Za-z]+|frac\{[^{}]*\}) *\Z")
_RIDGE = re.compile(r"(?P<before>[\d}/] ?)?\\ridge(?![A-Za-z])(?P<after>\^(?!\*))?")


def renamed(markdown: str, symbols: Symbols | None) -> str:
    """Return Markdown with the symbols in its formulas and its prose changed."""
    return _renamed(markdown, symbols) if symbols else markdown


@lru_cache(maxsize=4_096)
def _renamed(markdown: str, symbols: Symbols) -> str:
    skeleton, pieces = lift(markdown)

    def restored(slot: re.Match[str]) -> str:
        piece = pieces[int(slot[1])]
        return piece.source if piece.tex is None else renamed_formula(piece.source, symbols)

    return SLOT.sub(restored, renamed_text(skeleton, symbols))


def letters_in(markdown: str) -> set[str]:
    """Return the letters that its formulas use as symbols."""
    formulas = " ".join([piece.tex for piece in lift(markdown)[1] if piece.tex])
    return set(filter(None, map(_letter, _IN_A_FORMULA.finditer(formulas))))


def _letter(found: re.Match[str]) -> str:
    return found["letter"] or LETTERS.get(found["command"], "")


def renamed_formula(tex: str, symbols: Symbols | None) -> str:
    """Return LaTeX with its symbols changed."""
    if not symbols:
        return tex
    changes = replacements(symbols)

    def changed(found: re.Match[str]) -> str:
        symbol = changes.get(_letter(found))
        if symbol is None:
            return found[0]
        before, after = tex[: found.start()][-30:], tex[found.end() :]
        is_one_token = re.fullmatch(r"\\?[A-Za-z]+", symbol.tex)
        if not is_one_token and (_TAKES_ONE.search(before) or re.match(r"[_^\d]", after)):
            return f"{{{symbol.tex}}}"
        # A space keeps a command's name from running into the next letter.
        ends_command = symbol.tex[0].isalpha() and re.search(r"\\[A-Za-z]+\Z", before)
        opens_word = not symbol.tex.isalpha() and after[:1].isalpha()
        return " " * bool(ends_command) + symbol.tex + " " * opens_word

    return _IN_A_FORMULA.sub(changed, tex)


def renamed_text(text: str, symbols: Symbols | None) -> str:
    """Return plain text with its symbols changed."""
    if not symbols:
        return text
    changes: Mapping[str, Symbol] = replacements(symbols)
    return _IN_PROSE.sub(
        lambda found: changes[found["letter"]].plain if found["letter"] in changes else found[0],
        text,
    )


def renamed_picture(picture: Picture, symbols: Symbols | None) -> Picture:
    """Return the picture with the symbols in its labels changed."""
    if not symbols:
        return picture

    def changed(labels: tuple[Label, ...]) -> tuple[Label, ...]:
        return tuple([replace(it, text=renamed_text(it.text, symbols)) for it in labels])

    panels = [
        replace(
            it, axes=replace(it.axes, labels=changed(it.axes.labels)), labels=changed(it.labels)
        )
        for it in picture.panels
    ]
    return replace(picture, panels=tuple(panels))


def with_ridge(markdown: str, factor: str) -> str:
    r"""Spell out `\ridge` as λ after the LaTeX `factor`, bracketed wherever that is needed."""
    if not factor:
        return markdown.replace(r"\ridge", r"\lambda")

    def spelt(found: re.Match[str]) -> str:
        before, after = found["before"] or "", found["after"] or ""
        term = rf"{factor}\lambda"
        if before or after:
            return rf"{before}\left({term}\right){after}"
        return " " * markdown[: found.start()][-1:].isalpha() + term

    return _RIDGE.sub(spelt, markdown)
