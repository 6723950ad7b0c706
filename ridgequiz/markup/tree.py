"""Reads Markdown with LaTeX formulas into the small frozen tree that every writer walks."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

from ridgequiz import limits
from ridgequiz.errors import BadInput
from ridgequiz.markup import formulas
from ridgequiz.markup.characters import one_line, printable
from ridgequiz.markup.lifting import SLOT, Piece, lift, restore

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

Pictures = Callable[[str, str], str]
"""Gives a format's finished markup for a picture, from its name and description."""


class Code(Struct, frozen=True):
    text: str


class Formula(Struct, frozen=True):
    tex: str


class Emphasis(Struct, frozen=True):
    content: Inlines


class Strong(Struct, frozen=True):
    content: Inlines


class Link(Struct, frozen=True):
    address: str
    content: Inlines

    @property
    def shows_address(self) -> bool:
        return self.content == (self.address.removeprefix("mailto:"),)


class LineBreak(Struct, frozen=True):
    pass


class Paragraph(Struct, frozen=True):
    content: Inlines


class Heading(Struct, frozen=True):
    level: int
    content: Inlines


class Display(Struct, frozen=True):
    tex: str


class CodeBlock(Struct, frozen=True):
    text: str


class ItemList(Struct, frozen=True):
    start: int | None
    """The first item's number, or None for bullets."""
    items: tuple[Blocks, ...]


class Quote(Struct, frozen=True):
    blocks: Blocks


class Table(Struct, frozen=True):
    alignments: tuple[str, ...]
    """For each column: left, center or right."""
    head: tuple[Inlines, ...]
    rows: tuple[tuple[Inlines, ...], ...]


class Rule(Struct, frozen=True):
    pass


class Picture(Struct, frozen=True):
    name: str
    description: str

    def drawn(self, pictures: Pictures | None) -> str:
        if pictures is None:
            raise BadInput(f"The picture '{self.name}' cannot be shown here. Remove it.")
        return pictures(self.name, self.description)


Inline = str | Code | Formula | Emphasis | Strong | Link | LineBreak
Inlines = tuple[Inline, ...]
Block = Paragraph | Heading | Display | CodeBlock | ItemList | Quote | Table | Rule | Picture
Blocks = tuple[Block, ...]

_MAY_BE_SPACE = str | LineBreak
_PICTURE_NAME = re.compile(r"[\w-]+")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_MARKS = re.compile(r"[\\`*_$<>&|~#]|^[-+=]")
_LIST_NUMBER = re.compile(r"^([0-9]+)([.)])(?= |$)")


def parse(markdown: str) -> Blocks:
    skeleton, pieces = lift(printable(markdown))
    return _Reader(pieces).blocks(iter(_tokens(skeleton, False)))


def parse_inline(markdown: str) -> Inlines:
    """Read one run of text, in which a leading "1." or "-" starts no list."""
    skeleton, pieces = lift(printable(markdown).strip())
    (run,) = _tokens(skeleton, True)
    return _Reader(pieces).run(run)


def escape(text: str) -> str:
    """Return one line of Markdown that displays as this plain text."""
    marked = _LIST_NUMBER.sub(r"\1\\\2", _MARKS.sub(r"\\\g<0>", one_line(text).strip()))
    # A backslash before a square bracket would open a formula.
    return marked.replace("[", "&#91;").replace("]", "&#93;")


def check(markdown: str) -> None:
    """Raise BadInput unless the passage and all its formulas can be typeset."""
    for node in _descendants(parse(markdown)):
        if isinstance(node, Formula | Display):
            formulas.mathml(node.tex, isinstance(node, Display))


def _descendants(node: object) -> Iterator[object]:
    yield node
    fields = (getattr(node, name) for name in getattr(node, "__struct_fields__", ()))
    for child in node if isinstance(node, tuple) else fields:
        yield from _descendants(child)


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("js-default").disable(["reference", "strikethrough"])
    # Addresses are kept as typed, since they may hold slots; `_Reader` judges them.
    parser.normalizeLink = parser.normalizeLinkText = str  # type: ignore[method-assign,assignment]
    return parser


@lru_cache(2048)
def _tokens(skeleton: str, inline: bool) -> list[Token]:
    tokens = _parser().parseInline(skeleton) if inline else _parser().parse(skeleton)
    _check_depth(tokens)
    _check_rows(tokens, skeleton.split("\n"))
    return tokens


def _check_depth(tokens: list[Token]) -> None:
    for token in tokens:
        if token.level > limits.NESTED_BRACKETS:
            raise BadInput("Lists, quotations or emphasis are nested too deeply. Flatten them.")
        _check_depth(token.children or [])


def _check_rows(tokens: list[Token], lines: list[str]) -> None:
    """Refuse a row with more cells than its table's head, as the parser would drop them."""
    columns = 0
    for token in tokens:
        if token.type == "table_open":
            columns = 0
        elif token.type == "th_open":
            columns += 1
        elif token.type == "tr_open" and token.map and columns:
            row = lines[token.map[0]].lstrip(" >").removeprefix("|").rstrip(" |\t")
            if len(_CELL_BORDER.split(row)) > columns:
                raise BadInput(
                    f"The table row '{SLOT.sub('…', row).strip()}' has more than {columns} cells. "
                    r"Add a heading for each, or write \| for a bar inside a cell."
                )


class _Reader(Struct, frozen=True):
    """Builds nodes from a skeleton's tokens. Each method reads up to its own closing token."""

    pieces: list[Piece]

    def blocks(self, tokens: Iterator[Token]) -> Blocks:
        blocks: list[Block] = []
        for token in tokens:
            if token.nesting < 0:
                break
            if token.type == "paragraph_open":
                blocks += self.paragraph(_enclosed(tokens))
            else:
                blocks.append(self.block(token, tokens))
        return tuple(blocks)

    def block(self, token: Token, tokens: Iterator[Token]) -> Block:
        match token.type:
            case "heading_open":
                return Heading(int(token.tag[1]), self.run(_enclosed(tokens)))
            case "bullet_list_open" | "ordered_list_open":
                start = int(token.attrs.get("start", 1)) if token.tag == "ol" else None
                return ItemList(start, tuple(self.blocks(tokens) for _ in _openings(tokens)))
            case "blockquote_open":
                return Quote(self.blocks(tokens))
            case "table_open":
                return self.table(tokens)
            case "fence" | "code_block":
                return CodeBlock(restore(token.content, self.pieces).rstrip("\n").expandtabs(4))
            case "hr":
                return Rule()
        raise BadInput(f"The Markdown element '{token.type}' is not supported. Remove it.")

    def table(self, tokens: Iterator[Token]) -> Table:
        head, *rows = [
            [(cell, self.run(_enclosed(tokens))) for cell in _openings(tokens)]
            for _section in _openings(tokens)
            for _row in _openings(tokens)
        ]
        return Table(
            tuple(str(cell.attrs.get("style", ":left")).partition(":")[2] for cell, _ in head),
            tuple(content for _, content in head),
            tuple(tuple(content for _, content in row) for row in rows),
        )

    def paragraph(self, run: Token) -> list[Block]:
        """Return a lone picture, or else the text split at each display formula."""
        children = run.children or []
        if len(children) == 1 and children[0].type == "image":
            return [self.picture(children[0])]
        blocks: list[Block] = []
        text: list[Inline] = []
        for node in self.inlines(iter(children)):
            if isinstance(node, Display):
                blocks += (*_trimmed(text), node)
                text = []
            else:
                text.append(node)
        return [*blocks, *_trimmed(text)]

    def picture(self, token: Token) -> Picture:
        name = restore(str(token.attrs["src"]), self.pieces)
        if not _PICTURE_NAME.fullmatch(name):
            raise BadInput(f"'{name}' is not a picture's name. Use a bare word, not a file.")
        words = "".join(
            child.content or " " * (not child.nesting) for child in token.children or []
        )
        return Picture(name, one_line(restore(words, self.pieces)))

    def run(self, run: Token) -> Inlines:
        return _in_line(self.inlines(iter(run.children or [])))

    def inlines(self, tokens: Iterator[Token]) -> list[Inline | Display]:
        nodes: list[Inline | Display] = []
        for token in tokens:
            if token.nesting < 0:
                break
            if token.type == "text":
                self.fill(token.content, nodes)
            elif token.type == "softbreak":
                _add_text(" ", nodes)
            else:
                nodes += self.inline(token, tokens)
        return nodes

    def inline(self, token: Token, tokens: Iterator[Token]) -> Inlines:
        match token.type:
            case "em_open":
                return (Emphasis(_in_line(self.inlines(tokens))),)
            case "strong_open":
                return (Strong(_in_line(self.inlines(tokens))),)
            case "code_inline":
                return (Code(one_line(restore(token.content, self.pieces))),)
            case "hardbreak":
                return (LineBreak(),)
            case "link_open":
                return self.link(token, _in_line(self.inlines(tokens)))
            case "image":
                name = self.picture(token).name
                raise BadInput(f"Put the picture '{name}' in a paragraph of its own.")
        raise BadInput(f"The Markdown element '{token.type}' is not supported. Remove it.")

    def link(self, token: Token, content: Inlines) -> Inlines:
        """Return a Link for a web or email address. Any other stays as it was typed."""
        from urllib.parse import quote

        address = restore(str(token.attrs["href"]), self.pieces)
        if address.lower().startswith(("http://", "https://", "mailto:")):
            return (Link(quote(address, safe="%/:?#@!&+,;="), content),)
        if token.markup == "autolink":
            return ("<", *content, ">")
        return ("[", *content, f"]({one_line(address)})")

    def fill(self, text: str, nodes: list[Inline | Display]) -> None:
        """Add text, with the formula or number that belongs in each of its slots."""
        first, slots = _slots(text)
        _add_text(first, nodes)
        for slot, after in slots:
            piece = self.pieces[slot]
            if piece.tex is None:
                _add_text(piece.source + after, nodes)
            else:
                nodes.append(_formula(piece.tex, piece.display))
                if after:
                    nodes.append(after)


@lru_cache(8192)
def _slots(text: str) -> tuple[str, list[tuple[int, str]]]:
    """Return the text before the first slot, and each slot's number with the text after it."""
    # An entity can spell a control character.
    first, *rest = [it if it.isprintable() else one_line(it) for it in SLOT.split(text)]
    return first, list(zip(map(int, rest[::2]), rest[1::2], strict=True))


@lru_cache(formulas.CACHED_FORMULAS)
def _formula(source: str, display: bool) -> Formula | Display:
    return (Display if display else Formula)(formulas.normalised(source))


def _add_text(text: str, nodes: list[Inline | Display]) -> None:
    if nodes and isinstance(nodes[-1], str):
        nodes[-1] += text
    elif text:
        nodes.append(text)


def _enclosed(tokens: Iterator[Token]) -> Token:
    run, _closing = next(tokens), next(tokens)
    return run


def _openings(tokens: Iterator[Token]) -> Iterator[Token]:
    """The opening token of each child. The caller reads that child before asking for the next."""
    while (token := next(tokens)).nesting > 0:
        yield token


def _in_line(nodes: list[Inline | Display]) -> Inlines:
    return tuple([Formula(node.tex) if isinstance(node, Display) else node for node in nodes])


def _trimmed(nodes: list[Inline]) -> list[Paragraph]:
    """Return a paragraph without the spaces and line breaks at its ends, if anything is left."""
    for end, strip in ((0, str.lstrip), (-1, str.rstrip)):
        while nodes and isinstance(node := nodes[end], _MAY_BE_SPACE):
            if isinstance(node, str) and (kept := strip(node)):
                nodes[end] = kept
                break
            del nodes[end]
    return [Paragraph(tuple(nodes))] if nodes else []
