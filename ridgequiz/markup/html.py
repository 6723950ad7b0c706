"""Writes HTML. Formulas become MathML, styled by templates/maths.css, or stay TeX for an LMS."""

import html
import re
from functools import lru_cache
from typing import assert_never

from msgspec import Struct

from ridgequiz.markup import formulas, tree, wrapping
from ridgequiz.markup.characters import printable

# Moodle draws "(y)" and ":)" as emoticons, and an LMS takes "\(" and "$$" in text for maths.
_EMOTICON = re.compile(
    r"\((?:[ynh ]|heart|martin|egg|grr)\)|[:;8B^]-?[()]|[:8xP}|V]-[-/.oODPX|\]}]|\^-\)|:[oOP]\b"
)
# Chromium draws this overline or underline through the letters, so maths.css draws a border.
_LINE = '<mo stretchy="true">\u0332</mo>'
_DELIMITER = re.compile(r"\\(?=[()\[\]])|\$(?=\$)")
# A narrow screen shows a wider table with its rows as columns, if that makes it narrower.
_COLUMNS_ON_A_PHONE = 6


def write(markdown: str, pictures: tree.Pictures | None = None, *, tex: bool = False) -> str:
    return _Writer(pictures, tex).blocks(tree.parse(markdown))


def write_inline(markdown: str, *, tex: bool = False) -> str:
    return _Writer(None, tex).inlines(tree.parse_inline(markdown))


def escape(text: str, *, tex: bool = False) -> str:
    escaped = html.escape(printable(text))
    return _shield_from_lms(escaped) if tex else escaped


def _shield_from_lms(escaped: str) -> str:
    shielded = _EMOTICON.sub(r'<span class="nolink">\g<0></span>', escaped)
    return _DELIMITER.sub("\\g<0>\u2060", shielded)


class _Writer(Struct, frozen=True):
    pictures: tree.Pictures | None
    tex: bool

    def blocks(self, blocks: tree.Blocks) -> str:
        return "\n".join([self.block(block) for block in blocks])

    def block(self, block: tree.Block) -> str:
        match block:
            case tree.Paragraph():
                return f"<p>{self.inlines(block.content)}</p>"
            case tree.Display():
                return self.display(block.tex)
            case tree.Heading(level, content):
                return f"<h{level}>{self.inlines(content)}</h{level}>"
            case tree.ItemList():
                return self.item_list(block)
            case tree.Table():
                return self.table(block)
            case tree.Quote(blocks):
                return f"<blockquote>{self.blocks(blocks)}</blockquote>"
            case tree.CodeBlock(text):
                return f"<pre><code>{_text(text, self.tex)}</code></pre>"
            case tree.Rule():
                return "<hr/>"
            case tree.Picture():
                return block.drawn(self.pictures)
        assert_never(block)

    def item_list(self, block: tree.ItemList) -> str:
        items = "\n".join(f"<li>{self.item(item)}</li>" for item in block.items)
        start = "" if block.start == 1 else f' start="{block.start}"'
        return f"<ul>{items}</ul>" if block.start is None else f"<ol{start}>{items}</ol>"

    def item(self, blocks: tree.Blocks) -> str:
        if blocks and isinstance(blocks[0], tree.Paragraph):
            return self.inlines(blocks[0].content) + self.blocks(blocks[1:])
        return self.blocks(blocks)

    def table(self, table: tree.Table) -> str:
        def row(cells: tuple[tree.Inlines, ...], tag: str) -> str:
            written = (
                f'<{tag} style="text-align:{side}">{self.inlines(cell)}</{tag}>'
                for side, cell in zip(table.alignments, cells, strict=True)
            )
            return f"<tr>{''.join(written)}</tr>"

        body = "\n".join(row(cells, "td") for cells in table.rows)
        content = f"<thead>{row(table.head, 'th')}</thead>\n<tbody>{body}</tbody>"
        if self.tex:
            return f"<table>{content}</table>"
        columns = len(table.head)
        turns = columns > max(_COLUMNS_ON_A_PHONE, len(table.rows) + 1)
        attributes = f' class="turns" style="--columns:{columns}"' if turns else ""
        return f'<div class="table-frame"><table{attributes}>{content}</table></div>'

    def inlines(self, content: tree.Inlines) -> str:
        nodes, written = [*content, ""], []
        for index, node in enumerate(nodes):
            if isinstance(node, tree.Formula) and isinstance(after := nodes[index + 1], str):
                # A browser would otherwise start a line with the full stop after a formula.
                nodes[index + 1] = rest = after if self.tex else after.lstrip(".,;:?)")
                written.append(self.formula(node.tex, after.removesuffix(rest)))
            else:
                written.append(self.inline(node))
        return "".join(written)

    def inline(self, node: tree.Inline) -> str:
        match node:
            case str():
                return _text(node, self.tex)
            case tree.Formula():
                return self.formula(node.tex)
            case tree.Strong(content):
                return f"<strong>{self.inlines(content)}</strong>"
            case tree.Emphasis(content):
                return f"<em>{self.inlines(content)}</em>"
            case tree.Code(text):
                return f"<code>{_text(text, self.tex)}</code>"
            case tree.Link(address, content):
                return f'<a href="{html.escape(address)}">{self.inlines(content)}</a>'
            case tree.LineBreak():
                return "<br/>"
        assert_never(node)

    def formula(self, tex: str, punctuation: str = "") -> str:
        return _for_lms(tex, False) if self.tex else _in_text(tex, punctuation)

    def display(self, tex: str) -> str:
        return _for_lms(tex, True) if self.tex else _displayed(tex)


@lru_cache(2048)
def _text(text: str, tex: bool) -> str:
    escaped = html.escape(text, quote=False)
    return _shield_from_lms(escaped) if tex else escaped


@lru_cache(formulas.CACHED_FORMULAS)
def _in_text(tex: str, punctuation: str) -> str:
    return wrapping.in_text(_mathml(tex, False), punctuation)


@lru_cache(formulas.CACHED_FORMULAS)
def _displayed(tex: str) -> str:
    return wrapping.displayed(_mathml(tex, True))


def _for_lms(tex: str, display: bool) -> str:
    formulas.mathml(tex, display)  # which refuses a faulty formula
    source = html.escape(tex, quote=False)
    if display:
        return f'<div class="display-maths"><span class="nolink">$${source}$$</span></div>'
    return rf"\({source}\)"


def _mathml(tex: str, display: bool) -> str:
    return formulas.mathml(tex, display).replace(_LINE, '<mspace class="line"/>')
