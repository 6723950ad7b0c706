"""Cuts a long formula into pieces that a line can break between, as templates/maths.css lays out.

Chromium and Safari never break a line inside MathML. The pieces nest, so a display breaks at its
wide gaps first, then before its relations, and within a sum only if that alone is too long.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from ridgequiz.markup.formulas import CACHED_FORMULAS

# A run of MathML elements, none inside another.
Row = list[str]

# An element that holds only text is taken whole, which saves two steps in three.
_TOKEN = re.compile(r"<\w[^>]*+(?:(?<=/)>|>[^<]*</\w+>)|<(/?)[^>]*>")
_TEXT = re.compile(r">([^<]+)")
_NUMBER = re.compile(r"(<mn>[0-9.]+)")
_GAP = re.compile(r'<mspace width="[12]em"/>')
_RELATION = re.compile(r"<mo\b[^>]*>(?:[=≈≠≤≥⇒⇔]|&lt;|&gt;)</mo>")
# A sign with no second operand has its spacing set to 0, so it does not match.
_SIGN = re.compile(r'<mo(?: form="infix")?>[+−]</mo>')
_COMMA = re.compile(r"<mo\b[^>]*>,</mo>")
_BRACKET = re.compile(r'(?:<ms\w+>)?<mo stretchy="false"[^>]*>(?:([(\[{])|[)\]}])</mo>')
_UNFORMED_OPERATOR = re.compile(r"^<mo\b(?![^>]*form=)")
_EQUATIONS = '<mtable displaystyle="true"'
_TWO_COLUMNS = re.compile(r"<mtd[^>]*text-align: right.*<mtd[^>]*text-align: left", re.DOTALL)

# In characters: too little to end a line with, what fits any line, and what may not fit a phone's.
_SYMBOL, _SHORT, _LONG = 4, 14, 24


def displayed(mathml: str) -> str:
    """Return the HTML of a displayed formula, given its <math> element."""
    return _by_shape(_displayed, mathml)


def in_text(mathml: str, punctuation: str = "") -> str:
    """Return the HTML of a formula within a line of text, and the punctuation that follows it."""
    return _by_shape(_in_text, mathml, punctuation)


def _by_shape(cut: Callable[..., str], mathml: str, *more: str) -> str:
    """Cut once for all the formulas that differ only in their digits. Cutting keeps the order."""
    parts: list[Any] = _NUMBER.split(mathml)
    numbers = parts[1::2]
    parts[1::2] = map(len, numbers)
    parts = _cut_shape(cut, more, *parts).copy()
    parts[1::2] = numbers
    return "".join(parts)


@lru_cache(CACHED_FORMULAS)
def _cut_shape(cut: Callable[..., str], more: tuple[str, ...], *parts: str | int) -> list[str]:
    """`parts` are a formula's markup, with the length of each `_NUMBER` in its place."""
    zeros = [it if isinstance(it, str) else "<mn>".ljust(it, "0") for it in parts]
    return _NUMBER.split(cut("".join(zeros), *more))


def _displayed(mathml: str) -> str:
    clauses = _cut(_children(mathml), lambda _, element: _GAP.match(element))
    without_gaps = [row[1:] if row and _GAP.match(row[0]) else row for row in clauses]
    return f'<div class="display-maths">{"".join(map(_clause, filter(None, without_gaps)))}</div>'


def _in_text(mathml: str, punctuation: str) -> str:
    formulas = [mathml]
    if _length(mathml) > _SHORT:
        pieces = [term for side in _sides(_children(mathml)) for term in _terms(side)]
        if len(pieces) > 1 and _length(pieces[0]) <= _SYMBOL and _length(pieces[1]) <= _SHORT:
            pieces[:2] = [pieces[0] + pieces[1]]
        formulas = list(map(_inline_piece, pieces))
    if punctuation:
        formulas[-1] = f'<span class="unbroken">{formulas[-1]}{punctuation}</span>'
    return "<wbr/>".join(formulas)


def _inline_piece(piece: str) -> str:
    formula = f"<math>{piece}</math>"
    return f'<span class="long-maths">{formula}</span>' if _length(piece) > _LONG else formula


def _clause(row: Row) -> str:
    if cells := _equations(row):
        return f'<span class="equations">{"".join(map(_chain, cells))}</span>'
    return _chain(row)


def _chain(row: Row) -> str:
    sides = [
        "".join([f'<math display="block">{term}</math>' for term in _terms(side)])
        for side in _sides(row)
    ]
    return f'<span class="chain"><span>{"</span><span>".join(sides)}</span></span>'


def _equations(row: Row) -> list[Row]:
    """Return the cells, two to a line, if the row is only equations aligned at one place."""
    if len(row) != 1 or not row[0].startswith(_EQUATIONS):
        return []
    lines = list(map(_children, _children(row[0])))
    if not all(len(line) == 2 and _TWO_COLUMNS.match("".join(line)) for line in lines):
        return []
    return [cell for left, right in lines for cell in (_children(left), _infix(_children(right)))]


def _sides(row: Row) -> list[Row]:
    first, *others = _cut(row, lambda _, element: _RELATION.match(element))
    return [first, *map(_infix, others)]


def _terms(side: Row) -> list[str]:
    """Return the MathML of a side, cut before its signs and after its commas if it is long."""
    if _length(whole := "".join(side)) <= _SHORT:
        return [whole]
    first, *others = _cut(side, lambda last, element: _SIGN.match(element) or _COMMA.match(last))
    return ["".join(first), *["".join(_infix(it) if _SIGN.match(it[0]) else it) for it in others]]


def _infix(row: Row) -> Row:
    """An operator that opens a formula would be spaced as a prefix."""
    return [_UNFORMED_OPERATOR.sub('<mo form="infix"', it) for it in row[:1]] + row[1:]


def _cut(row: Row, breaks_between: Callable[[str, str], object]) -> list[Row]:
    """Cut a row between each pair of elements that is chosen, unless it is within brackets."""
    pieces, depth, last = [Row()], 0, ""
    for element in row:
        if last and depth <= 0 and breaks_between(last, element):
            pieces.append([])
        pieces[-1].append(last := element)
        if bracket := _BRACKET.match(element):
            depth += 1 if bracket[1] else -1
    return pieces


def _children(element: str) -> Row:
    children, depth, start = [], 0, 0
    for token in _TOKEN.finditer(element, element.index(">") + 1, element.rindex("<")):
        if not depth:
            start = token.start()
        if token[1] is not None:
            depth += -1 if token[1] else 1
        if not depth:
            children.append(element[start : token.end()])
    return children


def _length(mathml: str) -> int:
    return len("".join(_TEXT.findall(mathml)))
