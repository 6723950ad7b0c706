"""Lifts formulas and numbers out of Markdown, leaving a skeleton with numbered slots.

Markdown's rules then cannot disturb a formula, and passages from one template share a skeleton,
so the slow Markdown parser reads it only once.
"""

import re

from msgspec import Struct

# Non-characters: `printable` removes them from the source, and no entity can spell them.
SLOT = re.compile("\ufdd0([0-9]+)\ufdd1")

_PIECE = re.compile(
    r"""(?=[$\\`~0-9(-])(?:
      \$\$ (?P<display> (?:[^$\\]++|\\.|\$(?!\$))++ ) \$\$
    | \$ (?P<inline> (?!\s) (?:[^$`\\\n]++|\\.|\n(?![ ]*\n))++ ) (?<!\s) \$ (?![0-9])
    | \$ (?P<padded> [ ][A-Za-z][ ] | (?=[^$\n]*[\\^_=]) (?<!\d[ ]\$) [ ][^$`\n]++ ) \$ (?![0-9])
    | \\\[ (?P<bracketed> (?:[^\\]++|\\[^\[\]])++ ) \\\]
    | \\\( (?P<parenthesised> (?:[^\\]++|\\[^()])++ ) \\\)
    | (?P<number> (?<=[A-Za-z,:|][ ]) \(?-?[0-9]++ (?:[./][0-9]++)? )
    | \\.
    | (?P<fence> ```++(?=[^`\n]*\n) | (?<![^\n ])~~~++ ) .*? (?:\n[ >]*(?P=fence)[`~]*|\Z)
    | (?P<ticks> `++ ) (?:(?:[^`\n]++|\n(?![ ]*\n)|(?!(?P=ticks)(?!`))`++)*+ (?P=ticks))?
    )""",
    re.VERBOSE | re.DOTALL,
)
_QUOTE_MARKS = re.compile(r"\n[ >]*>")


class Piece(Struct, frozen=True):
    source: str
    tex: str | None
    display: bool


def lift(markdown: str) -> tuple[str, list[Piece]]:
    pieces: list[Piece] = []

    def slot(found: re.Match[str]) -> str:
        kind = found.lastgroup
        if kind is None or kind in ("fence", "ticks"):
            return found[0]
        tex = None if kind == "number" else found[kind]
        if tex and "\n" in tex and _is_quoted(markdown, found.start()):
            tex = _QUOTE_MARKS.sub("\n", tex)
        pieces.append(Piece(found[0], tex, kind in ("display", "bracketed")))
        return f"\ufdd0{len(pieces) - 1}\ufdd1"

    return _PIECE.sub(slot, markdown), pieces


def restore(text: str, pieces: list[Piece]) -> str:
    """Put the pieces back into their slots, as they were typed."""
    return SLOT.sub(lambda slot: pieces[int(slot[1])].source, text)


def _is_quoted(markdown: str, position: int) -> bool:
    return markdown[markdown.rfind("\n", 0, position) + 1 : position].lstrip().startswith(">")
