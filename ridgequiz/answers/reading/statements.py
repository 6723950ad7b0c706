"""A numeric answer as a whole: the working before its value, and the remarks after it."""

import re

from ridgequiz.answers.reading.arithmetic import Calculator, TooMuchWork
from ridgequiz.answers.reading.arrays import ANY, Rows, Size
from ridgequiz.answers.reading.chains import members, read_chain, reconcile, split_outside_brackets
from ridgequiz.answers.reading.components import read_components
from ridgequiz.answers.reading.conventions import read_value
from ridgequiz.answers.reading.labels import changes_meaning, is_label, names_the_answer
from ridgequiz.answers.reading.patterns import Pattern, Rewrites, quoted
from ridgequiz.answers.reading.printouts import without_printing
from ridgequiz.answers.reading.words import in_symbols
from ridgequiz.errors import UnreadableAnswer

# Without one of these there is nothing round the value to remove, and it is not a date.
_MORE_THAN_A_VALUE = re.compile(
    r"[^-+*/^\d .,;()\[\]√]|\.$|^\[1\] |[\d)] \(|\d[-/.]\d++[-/.]\d|\.[*/^]|\*\^"
)

_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_NOT_VALUES = (
    (
        Pattern(
            rf"(?i)^(?:\d{{1,2}}\.?[-/ ]?{_MONTH}(?:[-/ ]\d+)?|{_MONTH}[-/ ]\d+(?:, \d+)?"
            r"|\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{4})(?:[ T]\d\d?:[\d:.]+ ?[APMZ]*)?$"
        ),
        "is a date, probably made by a spreadsheet from a fraction. Check what was typed.",
    ),
    (Pattern(r"#(?:[A-Z/0]+[!?]|N/A|##)|^Err:\d+"), "is a spreadsheet's error, not a value."),
    (Pattern(r"±|∓|\+/-|(?:^|[=(,] ?)\+-|plus or minus"), "offers two values. Give one."),
)
_PRECISION = (
    r"(?:(?:rounded|correct|accurate) )?(?:to )?(?:\d\d?|two|three|four) ?"
    r"(?:d\.? ?p|s\.? ?f|decimals?(?: places?)?|sig(?:nificant|\.)? ?(?:fig(?:ure)?s?|digits)|places)\b\.?"
)
_WITHOUT_TRIMMINGS = Rewrites(
    (r"(?i)^(?:q(?:uestion)? ?)?(?:\d{1,3} ?)?(?:\([a-h]\)|[a-h]\))[.:]? +(?=\S)|^[•·] ", ""),
    (rf"(?i)(?:,? ?[(\[]{_PRECISION}[)\]]|,? {_PRECISION}|^{_PRECISION},?)", ""),
    (
        r"(?i)(?:,? ?\((?:approx(?:imately|\.)?|rounded)\)|,? (?:approx(?:imately|\.)?|rounded))$",
        " ≈",
    ),
    (r"(?:(?<!\.)\.|[?✓✔]| ✅)$", ""),
)
_REASON = Pattern(
    r"(?i),?\s(?:because|since|(?:as|by|from|using|after|where) (?=[^\W\d]|\|))|\s(?:#|--?) (?=[a-z]{3,} )"
    r"|\s\((?=[a-z]{2,}+(?![({\d]))(?!lambda|beta|sqrt|root)(?=(?:[^()]|\([^()]*+\))*+\)$)"
)
_SECOND_THOUGHT = Pattern(r"(?i)\b(?:or|but|maybe|instead|actually|so|therefore|hence|thus)\b|=>")
_CONDITION = Pattern(r"(?i)\(?\b(?:at|for|with|when|given) (?:λ|lambda|t) ?= ?[\d./]++\)?,?")
_ASIDE = Pattern(r"(?<=[\d)\]}'T]) \(([=≈] ?(?:[^()]|\([^()]*+\))++|or [^()]++)\)$")
_RESTATEMENT = Pattern(r"(?<=[\d)}]) \((-?[\d.,/]++)\)$")
_STEP = Pattern(
    r"(?i)[(\[{]|[)\]}]|(?P<cut>=>|\b(?:so|therefore|hence|thus|then|(?:which )?(?:gives|giving|implies|means))\b"
    r"|\.\s+(?=[^\W\d]{2}|[λβ])|(?:[,;\n]|\band\b)\s*+(?=[^\W\d][\w*' ]{0,30}+[=≈]))"
)


def read_statement(text: str, size: Size, calculator: Calculator) -> Rows:
    if not _MORE_THAN_A_VALUE.search(text):
        return read_value(text, size, calculator)
    for pattern, cause in _NOT_VALUES:
        if pattern.regex.search(text):
            raise UnreadableAnswer(f"{quoted(text)} {cause}")
    calculator.spend(len(text))
    plain = _without_remarks(without_printing(in_symbols(_WITHOUT_TRIMMINGS(text))), size)
    if not _has_value(plain):
        raise UnreadableAnswer(f"There is no number in {quoted(text)}.")
    return read_components(plain, size, calculator) or _conclusion(plain, size, calculator)


def _has_value(text: str) -> bool:
    return any(map(str.isdigit, text)) or not all(map(is_label, members(text)))


def _without_remarks(text: str, size: Size) -> str:
    """The text without a closing reason or condition, and with "5/4 (1.25)" made a chain."""
    for reason in _REASON.regex.finditer(text):
        head, remark = text[: reason.start()], text[reason.start() :]
        is_aside = remark[1] == "("
        if _SECOND_THOUGHT.regex.search(remark) or (is_aside and _alters(remark)):
            break
        if any(map(str.isdigit, head)):
            text = head
            break
    if any(map(str.isdigit, unconditional := _CONDITION.regex.sub("", text))):
        text = unconditional.strip()
    text = _ASIDE.regex.sub(r" \1", text)
    return text if size else _RESTATEMENT.regex.sub(r" ≈ \1", text)


def _alters(remark: str) -> bool:
    """A remark such as "the bound is not active" has a "not", but denies no value."""
    return changes_meaning(re.sub(r"(?:\bnot|n't) (?:active|binding|bind|tight)", "", remark))


def _conclusion(text: str, size: Size, calculator: Calculator) -> Rows:
    """The value in the last step of the working, unless an earlier step gives another."""
    steps = [step.strip(" ,") for step in split_outside_brackets(text, _STEP)]
    calculator.spend(20 * len(steps))
    while len(steps) > 1 and not _has_value(steps[-1]) and not _alters(steps[-1]):
        steps.pop()
    *working, last = steps
    claims = [step for step in working if _is_claim(step, size, calculator)] + [last]
    values = [read_chain(claim, size, calculator) for claim in claims]
    return reconcile(claims, values, "≈" in text, calculator)


def _is_claim(step: str, size: Size, calculator: Calculator) -> bool:
    """Whether a step might be the answer, and not an equation, a comparison or another rank."""
    if not _has_value(step) or any(sign in step for sign in "<>≤≥"):
        return False
    first = members(step)[0]
    if is_label(first) and not names_the_answer(first, size):
        return False
    if not size:
        return True
    try:
        read_chain(step, (), calculator)
    except TooMuchWork:
        raise
    except UnreadableAnswer:
        return True
    return size in ((1,), (ANY,))
