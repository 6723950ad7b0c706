"""Writes Markdown for other programs: pictures resolved, `$` round formulas, HTML kept as text."""

import re
from itertools import count, repeat
from typing import assert_never

from ridgequiz.markup import formulas, tree
from ridgequiz.markup.tree import escape

__all__ = ["escape", "write", "write_inline"]

# Paired brackets that can start no link are easier to read as they are.
_PLAIN_BRACKETS = re.compile(r"&#91;([^&]*)&#93;(?![(:])")
_RULES = {"left": ":--", "center": ":-:", "right": "--:"}


def write(markdown: str, pictures: tree.Pictures | None = None) -> str:
    return _blocks(tree.parse(markdown), pictures)


def write_inline(markdown: str) -> str:
    return _inlines(tree.parse_inline(markdown))


def _blocks(blocks: tree.Blocks, pictures: tree.Pictures | None) -> str:
    return "\n\n".join(_block(block, pictures) for block in blocks)


def _block(block: tree.Block, pictures: tree.Pictures | None) -> str:
    match block:
        case tree.Paragraph(content):
            return _inlines(content)
        case tree.Display(tex):
            return f"$$\n{_formula(tex, True)}\n$$"
        case tree.Heading(level, content):
            return f"{'#' * level} {_inlines(content)}"
        case tree.ItemList(start, items):
            markers = repeat("- ") if start is None else (f"{n}. " for n in count(start))
            return "\n".join(
                marker + _indented(_blocks(item, pictures), " " * len(marker))
                for marker, item in zip(markers, items, strict=False)
            )
        case tree.Table(alignments, head, rows):
            rule = f"|{'|'.join(_RULES[side] for side in alignments)}|"
            return "\n".join([_row(head), rule, *map(_row, rows)])
        case tree.Quote(blocks):
            return "> " + _blocks(blocks, pictures).replace("\n", "\n> ")
        case tree.CodeBlock(text):
            fence = _ticks(text, 3)
            return f"{fence}\n{text}\n{fence}"
        case tree.Rule():
            return "***"
        case tree.Picture():
            return block.drawn(pictures)
    assert_never(block)


def _indented(text: str, indent: str) -> str:
    return re.sub(r"\n(?=.)", "\n" + indent, text)


def _row(cells: tuple[tree.Inlines, ...]) -> str:
    return f"| {' | '.join(_inlines(cell, in_table=True) for cell in cells)} |"


def _ticks(code: str, fewest: int) -> str:
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", code))])


def _inlines(content: tree.Inlines, in_table: bool = False) -> str:
    return "".join(_inline(node, in_table) for node in content)


def _inline(node: tree.Inline, in_table: bool) -> str:
    match node:
        case str():
            words = _PLAIN_BRACKETS.sub(r"[\1]", escape(node))
            return " " * node.startswith(" ") + words + " " * (bool(words) and node.endswith(" "))
        case tree.Formula(tex):
            source = _formula(tex, False)
            if in_table:  # Other readers end a cell at a bar, even in a formula.
                source = source.replace(r"\|", r"\Vert ").replace("|", r"\vert ")
            return f"${source.strip()}$"
        case tree.Strong(content):
            return f"**{_inlines(content, in_table)}**"
        case tree.Emphasis(content):
            return f"*{_inlines(content, in_table)}*"
        case tree.Code(text):
            ticks, gap = _ticks(text, 1), " " * ("`" in text)
            return ticks + gap + (text.replace("|", r"\|") if in_table else text) + gap + ticks
        case tree.Link(address, content):
            return f"[{_inlines(content, in_table)}]({address})"
        case tree.LineBreak():
            return "\\\n"
    assert_never(node)


def _formula(tex: str, display: bool) -> str:
    formulas.mathml(tex, display)
    # A reader that knows no maths would take "<b" for the start of a tag.
    return re.sub(r"<(?=[A-Za-z/!?])", "< ", tex)
