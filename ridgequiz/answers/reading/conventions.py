"""Commas and spaces mean different things to different people: try each, and accept one result."""

import re

from ridgequiz.answers.reading import arrays
from ridgequiz.answers.reading.arithmetic import Calculator, Fault, is_too_wide
from ridgequiz.answers.reading.arrays import ANY, Rows, Size
from ridgequiz.answers.reading.grammar import Parser
from ridgequiz.answers.reading.patterns import Pattern, quoted
from ridgequiz.errors import UnreadableAnswer

_MAY_JOIN_DIGITS = re.compile(r"\d(?:,\(?\d|[ '_.]\d{3}[ '_.,]\d|[ '_]\d{3})")
_DECIMAL_COMMA = Pattern(
    r"(?<![\d.])(?<!\d,)([1-9]\d{0,2}(?:[. ]\d{3}){1,9}|\d++),(\d++|\(\d+\)(?!\)))(?![.,]\d)"
)
_THOUSANDS = Pattern(
    r"(?<![\d./^])(?<!\d,)[1-9]\d{0,2}(?:([, '_])\d{3}(?:\1\d{3}){0,60}|(?:\.\d{3}){2,60})"
    r"(?!,?\d)(?!(?<= \d{3})/)"
)
# Whoever writes decimal commas does not also part entries with a bare comma, nor write code, and
# "(2,5)" is a pair even where one number is expected.
_PARTING_COMMA = Pattern(r",(?=\S)|(?i:\b(?!sqr|root|wurzel|raiz|racine)[a-z]++[(\[])")
_PAIR = Pattern(r"(?<![^\[\](,;{\s])[\[(<{][-+\d/. ]+,[-+\d/. ]+[\])>}](?!\s?[*/(]|\^[\d(])")
_TWO_NUMBERS = Pattern(r"-?[\d./]+\s+-[\d./]+|\d+·\d+")


def read_value(text: str, size: Size, calculator: Calculator) -> Rows:
    """The value that every convention which fits the size agrees on."""
    readings = _readings(text, size, calculator)
    rows = readings[0] if len(readings) == 1 else _agreed(readings, text, size)
    if calculator.has_rounded and any(is_too_wide(q.number) for row in rows for q in row):
        raise UnreadableAnswer(f"The roots in {quoted(text)} all but cancel. Simplify them.")
    if not size and (" -" in text or "·" in text) and _TWO_NUMBERS.regex.fullmatch(text):
        raise UnreadableAnswer(f"{quoted(text)} may or may not be a calculation. Give one number.")
    return rows


def _readings(text: str, size: Size, calculator: Calculator) -> list[Rows]:
    """One for each convention that fits. If none does, the one that got furthest says why."""
    readings, furthest, refusal = [], -1, ""
    for spelling in _spellings(text, size):
        for spaces_part in (False, True):
            parser = Parser(spelling, size, calculator, spaces_part)
            try:
                readings.append(arrays.fit(parser.value(), size))
            except Fault as fault:
                if parser.at > furthest:
                    furthest, refusal = parser.at, f"{fault} ({parser.place()})."
            if not parser.met_gap:
                break
    if not readings:
        raise UnreadableAnswer(refusal)
    return readings


def _spellings(text: str, size: Size) -> list[str]:
    """The text as it stands, with decimal commas made points, and with thousands closed up."""
    if not _MAY_JOIN_DIGITS.search(text) or _PAIR.regex.search(text):
        return [text]
    decimal = _DECIMAL_COMMA.regex.sub(lambda m: f"{_digits(m[1])}.{m[2]}", text)
    grouped = _THOUSANDS.regex.sub(lambda m: _digits(m[0]), text)
    if ANY in size:  # "100 200" is two entries
        grouped = _THOUSANDS.regex.sub(lambda m: m[0] if m[1] == " " else _digits(m[0]), text)
    others = [s for s in (decimal, grouped) if s != text and not _PARTING_COMMA.regex.search(s)]
    return [text, *others]


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))


def _agreed(readings: list[Rows], text: str, size: Size) -> Rows:
    if ANY in size:  # with no size to go by, "4,2" and "4 -2" are lists, as they look
        readings = [rows for rows in readings if len(rows[0]) > 1] or readings
    first, *others = [[[entry.number for entry in row] for row in rows] for rows in readings]
    if all(other == first for other in others):
        return readings[0]
    if "," in text and _MAY_JOIN_DIGITS.search(text):
        raise UnreadableAnswer(
            f"A comma in {quoted(text)} may be a decimal mark or a separator. "
            "Write decimals with a point, and thousands with no separator."
        )
    raise UnreadableAnswer(
        f"A space in {quoted(text)} may or may not part two entries. Put commas between entries."
    )
