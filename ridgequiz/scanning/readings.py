"""From the chances of each character to an answer's text, weighed against the answers expected."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from heapq import nlargest
from itertools import islice, product

import numpy as np

from ridgequiz.papers.sheet_layout import Place
from ridgequiz.scanning.characters import CLASSES, CONFIDENT
from ridgequiz.scanning.handwriting import BLANK, Chances, Handwriting

CROSSED_OUT = "A character is crossed out, or is not a digit."
ILL_FORMED = "It is not written as a number, one character to a box."
INCOMPLETE = "Some of its entries are empty."
SLASH = "It may be a fraction written with a slash, which looks like a 1."

# A reading must be this many times as likely as any other...
FREE_ODDS = 9
# ...unless it earns full marks and the other is no known mistake. Far more students write the
# right number than any one near miss, so the ink need say less.
_EXPECTED_ODDS = CONFIDENT / (1 - CONFIDENT)
# As a guess for a person to confirm, the right answer wins against a reading this much likelier.
_BENEFIT_OF_DOUBT = 10
# How likely a student is to write these, beside a plain number. Most are specks and smudges.
_UNUSUAL, _ILL_FORMED = 0.2, 0.05
_SPELLINGS_KEPT, _LEAST_CHANCE = 48, 1e-4
_FRACTIONS_TRIED = 16
_NUMBER = re.compile(r"-?(?:(?:0|[1-9][0-9]*)(?:\.[0-9]+)?|\.[0-9]+)")


class Worth(Enum):
    """What the marker makes of a text."""

    FULL_MARKS = auto()
    KNOWN_MISTAKE = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Reading:
    """With a `doubt`, the text is only a guess."""

    text: str = ""
    doubt: str = ""
    weight: float = 1


def read_answer(place: Place, written: Handwriting, worth: Callable[[str], Worth]) -> Reading:
    """Return an answer's text, which is "" for a blank. `worth` is asked only in a close case."""
    if not written.numbers:
        text = "" if written.choice is None else place.choices[written.choice]
        return Reading(text, written.doubt)
    spelt = [(_as_answer(rows, place.shape, it), rows) for rows, it in spellings(written.numbers)]
    chosen = _chosen(_ranked(reading for reading, _ in spelt), worth)
    rows = next(rows for reading, rows in spelt if reading.text == chosen.text)
    chosen = _with_slashes(chosen, rows, place.shape, worth)
    return Reading(chosen.text, written.doubt or chosen.doubt)


def read_digits(written: Handwriting) -> list[Reading]:
    """Return the ways to read one row of digits, the likeliest first."""
    return _ranked(_as_digits(row, chance) for (row,), chance in spellings(written.numbers))


def spellings(fields: Sequence[Chances]) -> Iterator[tuple[list[str], float]]:
    """Yield the likeliest characters for all the rows of some fields, each with its chance."""
    rows = np.concatenate(fields)
    cells = rows.reshape(-1, len(CLASSES))
    kept = [("", 1.0)]
    for cell in cells:
        if cell[BLANK] == 1:
            kept = [(text + " ", chance) for text, chance in kept]
            continue
        options = [(CLASSES[at], float(cell[at])) for at in np.flatnonzero(cell >= _LEAST_CHANCE)]
        longer = [(text + new, chance * its) for text, chance in kept for new, its in options]
        kept = nlargest(_SPELLINGS_KEPT, longer, key=lambda it: it[1])
    width = rows.shape[1]
    for text, chance in kept:
        yield [text[at : at + width].strip() for at in range(0, len(text), width)], chance


def _chosen(readings: Sequence[Reading], worth: Callable[[str], Worth]) -> Reading:
    best = readings[0]
    close = [it for it in readings if it.weight * max(FREE_ODDS, _BENEFIT_OF_DOUBT) > best.weight]
    if len(close) == 1:
        return best
    worths = {it: Worth.OTHER if it.doubt or not it.text else worth(it.text) for it in close}
    right = next((it for it in close if worths[it] is Worth.FULL_MARKS), None)
    chosen = right or best
    rivals = [it for it in close if it is not chosen and worths[it] is not Worth.FULL_MARKS]
    for rival in rivals:
        expected = right and worths[rival] is Worth.OTHER
        if chosen.weight < rival.weight * (_EXPECTED_ODDS if expected else FREE_ODDS):
            doubt = chosen.doubt or rival.doubt or f"It could also be {rival.text or 'empty'}."
            return Reading(chosen.text, doubt)
    return chosen


def _with_slashes(
    chosen: Reading, rows: list[str], shape: tuple[int, ...], worth: Callable[[str], Worth]
) -> Reading:
    """Allow for a fraction that is written in one row, since the ink cannot tell 3/4 from 314."""
    splits = [[*_fractions(*entry), entry] for entry in zip(rows[::2], rows[1::2], strict=True)]
    *ways, _ = islice(product(*splits), _FRACTIONS_TRIED + 1)
    if not ways:
        return chosen

    def text_of(entries: Iterable[tuple[str, str]]) -> str:
        return _as_answer([row for entry in entries for row in entry], shape, 1).text

    as_read = worth(chosen.text)
    if as_read is Worth.FULL_MARKS:
        # 2.25/4 would pass for 2.2514, where the last digits are too small to count.
        cut_short = (zip([top for top, _ in way], rows[1::2], strict=True) for way in ways)
        passes = any(worth(text_of(it)) is Worth.FULL_MARKS for it in cut_short)
        return Reading(chosen.text, chosen.doubt or SLASH) if passes else chosen
    worths = {text: worth(text) for text in map(text_of, ways)}
    for wanted in Worth.FULL_MARKS, Worth.KNOWN_MISTAKE:
        if wanted is as_read:
            return chosen
        if meant := next((text for text, it in worths.items() if it is wanted), None):
            return Reading(meant, SLASH)
    return Reading(chosen.text, chosen.doubt or SLASH)


def _fractions(above: str, below: str) -> Iterator[tuple[str, str]]:
    """Yield the two rows that an entry would have had, for each character that may be a slash."""
    for at, character in enumerate("" if below else above):
        top, bottom = above[:at], above[at + 1 :]
        whole = bottom.isdigit() and not bottom.startswith("0")
        if character in "1x" and whole and _NUMBER.fullmatch(top):
            yield top, bottom


def _ranked(readings: Iterable[Reading]) -> list[Reading]:
    """Add up the weights of equal readings, and put the heaviest first."""
    weights: dict[tuple[str, str], float] = {}
    for it in readings:
        weights[it.text, it.doubt] = weights.get((it.text, it.doubt), 0) + it.weight
    merged = [Reading(*key, weight) for key, weight in weights.items()]
    return sorted(merged, key=lambda it: -it.weight)


def _as_digits(row: str, chance: float) -> Reading:
    digits = "".join(filter(str.isdigit, row))
    if digits == row:
        return Reading(digits, "", chance)
    return Reading(digits, CROSSED_OUT, chance * (1 if "x" in row else _ILL_FORMED))


def _as_answer(rows: list[str], shape: tuple[int, ...], chance: float) -> Reading:
    if not any(rows):
        return Reading(weight=chance)
    numbers = list(map(_as_number, rows[::2], rows[1::2]))
    texts = iter([it.text or "?" for it in numbers])
    if len(shape) == 2:
        text = f"[{'; '.join(', '.join(islice(texts, shape[1])) for _ in range(shape[0]))}]"
    else:
        text = f"({', '.join(texts)})" if shape else numbers[0].text
    doubt = next((it.doubt for it in numbers if it.doubt), "")
    return Reading(text, doubt, chance * float(np.prod([it.weight for it in numbers])))


def _as_number(above: str, below: str) -> Reading:
    """Return one entry, weighed by how usual its form is. The guess leaves out what is crossed."""
    if not (above or below):
        return Reading("", INCOMPLETE, _ILL_FORMED)
    top, bottom = (re.sub("[ x]", "", row).rstrip(".") for row in (above, below))
    bottom = f"({bottom})" if bottom.startswith("-") else bottom
    text = "/".join(filter(None, (top, bottom)))
    if "x" in above + below:
        return Reading(text, CROSSED_OUT)
    if not _NUMBER.fullmatch(above) or (below and not (_NUMBER.fullmatch(below) and float(below))):
        return Reading(text, ILL_FORMED, _ILL_FORMED)
    unusual = ("." in above or not below.isdigit()) if below else above.startswith(".")
    return Reading(text, "", _UNUSUAL if unusual else 1)
