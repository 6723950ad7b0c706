"""A numeric answer as a whole: which of its steps give the value, and which are only working."""

import re

from ridgequiz.answers.reading.arithmetic import Calculator
from ridgequiz.answers.reading.arrays import Rows, Size
from ridgequiz.answers.reading.chains import members, read_chain, reconcile, split_outside_brackets
from ridgequiz.answers.reading.components import (
    read_components,
    with_components_joined,
    with_entries_together,
)
from ridgequiz.answers.reading.conventions import read_value
from ridgequiz.answers.reading.labels import is_label, names_the_answer
from ridgequiz.answers.reading.patterns import Pattern, quoted
from ridgequiz.answers.reading.printouts import without_printing
from ridgequiz.answers.reading.remarks import (
    alters_the_value,
    has_digit,
    without_remarks,
    without_trimmings,
)
from ridgequiz.answers.reading.words import in_symbols
from ridgequiz.errors import UnreadableAnswer

# Without one of these there is nothing round the value to remove, and it is not a date.
_MORE_THAN_A_VALUE = re.compile(
    r"[^-+*/^0-9 .,;()\[\]√]|\.(?:$|[*/^])|^\[1\] |[0-9)] \("
    r"|([-/.])[0-9]++\1[0-9]|\*(?:\^| ?10-)|\+/?-"
)
_MONTH = r"(?:jan|feb|m[aä]r(?!k)|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_NOT_VALUES = (
    (
        Pattern(
            rf"(?i)^(?:\d\d?\.?[-/ ]?{_MONTH}(?:[-/ ]\d+)?|{_MONTH}[-/ ]\d+(?:, \d+)?"
            r"|\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d){1,2})"
            r"(?:[ T]\d\d?:[\d:.]+ ?[APMZ]*)?$"
        ),
        "is a date, probably made by a spreadsheet from a fraction. Check what was typed.",
    ),
    (Pattern(r"#(?:[A-Z/0]+[!?]|N/A|##)|^Err:\d+"), "is a spreadsheet's error, not a value."),
    (Pattern(r"±|∓|\+/-|(?:^|[=(,] ?)\+-|plus or minus"), "offers two values. Give one."),
    (Pattern(r"^- [^\n]*+\n\s*+- "), "has dashes that may be bullets or minus signs."),
    (Pattern(r"[*x] ?10-\d"), "may have lost a raised power. Write it as in 1.5*10^-2."),
    (Pattern(r"^[^\W\d]++ ?=> ?0$"), "is an inequality, not a value."),
)
_STEP = Pattern(
    r"[(\[{]|[)\]}]|(?P<cut>=>"
    r"|(?i:\b(?:so|therefore|hence|thus|then|(?:which )?(?:gives|giving|implies|means))\b)"
    r"|\.\s++(?=[^\W\d]{2}|[λβ])|(?:[,;\n]|\band\b) ?(?=[^\W\d][\w*' ]{0,30}+[=≈]))"
)
_NAMED_NUMBER = Pattern(r"(?:(?<![\w(])(?:λ|lambda|t|RSS)|'[bβ]|\|(?:\^\(?2\)?)?) ?[=≈] ?[\d./]++$")
_SET_TO_ZERO = Pattern(r"(?:∇|∂|nabla|partial|/d)[^=]*+= ?0$")
_NAMED_VECTOR = Pattern(r"[=≈] ?[(\[][^()\[\],]*+, [^()\[\]]*+[)\]]'?$")


def read_statement(text: str, size: Size, calculator: Calculator) -> Rows:
    if not _MORE_THAN_A_VALUE.search(text.replace("sqrt", "√")):
        return read_value(text, size, calculator)
    for pattern, cause in _NOT_VALUES:
        if pattern.regex.search(text):
            raise UnreadableAnswer(f"{quoted(text)} {cause}")
    calculator.spend(len(text))
    plain = without_remarks(without_printing(in_symbols(without_trimmings(text))), size)
    if not _has_value(plain):
        raise UnreadableAnswer(f"There is no number in {quoted(text)}.")
    return _conclusion(with_entries_together(plain) if len(size) == 1 else plain, size, calculator)


def _has_value(text: str) -> bool:
    return has_digit(text) or not all(map(is_label, members(text)))


def _conclusion(text: str, size: Size, calculator: Calculator) -> Rows:
    """The value in the last step of the working, unless an earlier step gives another."""
    steps = [step.strip(" ,") for step in split_outside_brackets(text, _STEP)]
    calculator.spend(20 * len(steps))
    if size:
        steps = with_components_joined(steps)
    while len(steps) > 1 and not _has_value(steps[-1]) and not alters_the_value(steps[-1]):
        steps.pop()
    *earlier, last = steps
    claims = [step for step in earlier if _is_claim(step, size)]
    if not _is_another_quantity(last, size):
        claims.append(last)
    elif not claims:
        kind = "one number" if size else "a vector"
        raise UnreadableAnswer(f"{quoted(last)} gives {kind}, which is not what is asked for.")
    values = [
        read_components(claim, size, calculator) or read_chain(claim, size, calculator)
        for claim in claims
    ]
    return reconcile(claims, values, "≈" in text, calculator)


def _is_claim(step: str, size: Size) -> bool:
    """Whether a step may be the answer: it is no comparison, and no equation yet to be solved."""
    if not _has_value(step) or _is_another_quantity(step, size) or set(step) & set("<>≤≥"):
        return False
    if _SET_TO_ZERO.regex.search(step):
        return False
    first = members(step)[0]
    return not is_label(first) or names_the_answer(first, size)


def _is_another_quantity(step: str, size: Size) -> bool:
    """Whether a step gives a number where an array is asked for, or a vector for a number."""
    return bool((_NAMED_NUMBER if size else _NAMED_VECTOR).regex.search(step))
