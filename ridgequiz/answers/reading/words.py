"""Numbers, operations and relations that are written in words, turned into symbols."""

import re

from ridgequiz.answers.reading.patterns import Rewrites

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_PARTS = "half third quarter fifth sixth seventh eighth ninth tenth eleventh twelfth"
_NUMBERS = {word: n for n, word in enumerate(_UNITS.split())} | {"nought": 0}
_NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_DENOMINATORS = {word: n for n, word in enumerate(_PARTS.split(), 2)}
_DENOMINATORS |= {"halve": 2, "fourth": 4, "sixteenth": 16}
_DIGIT = "|".join(_UNITS.split()[1:10])


def _number(match: re.Match[str]) -> str:
    return str(sum(_NUMBERS[word.lower()] for word in match.groups() if word))


def _fraction(match: re.Match[str]) -> str:
    return f"frac{{{match[1] or 1}}}{{{_DENOMINATORS[match[2].lower()]}}}"


_SYMBOLS = Rewrites(
    (rf"(?i)\b(?:({_TENS.replace(' ', '|')})[- ]({_DIGIT})|({'|'.join(_NUMBERS)}))\b", _number),
    (r"(?i)(?<=\d) point((?: \d)+)\b", lambda m: "." + m[1].replace(" ", "")),
    (
        rf"(?i)(?:(?<=\d) and |\b)(?:(\d++)[- ]|an? |(?=half$))({'|'.join(_DENOMINATORS)})s?\b",
        _fraction,
    ),
    (r"(?i)\b(?:the )?(?:square ?root|sqrt|root) of\b|\bsquare ?root\b", "sqrt"),
    (r"(?i)\b(?:the )?cube root(?: of)?\b", "cbrt"),
    (r"(?i)(?<=[\d)\]}]) (?:over|divided by)\b", "/"),
    (r"(?i)(?<=[\d)\]}]) (?:times|multiplied by)\b", "*"),
    (r"(?i)(?<=[\d)\]}]) plus\b(?! or)", " +"),
    (r"(?i)(?<=[\d)\]}]) minus ", " - "),
    (r"(?i)(?<!or )\b(?:minus|negative) (?=[\d.(√]|frac|sqrt)", "-"),
    (r"(?i)(?<=[\d)]) squared\b", "^2"),
    (r"(?i)(?<=\d) ?per ?cent\b", "%"),
    (r"(?i)\b(?:the )?0 vector\b", "0"),
    (r"(?i)\b(?:approx(?:imately)?|about|roughly|around|circa|ca)\b\.?|~=|=~|~+", "≈"),
    (
        r"(?i)\b(?:(?:which|that|it) is|it'?s|is|are|was|equals?(?: to)?|(?:would|will|must|should) be"
        r"|(?:i|we) (?:get|got|obtain|find|found)|i\.?e\b\.?)(?![\w'])",
        "=",
    ),
)


def in_symbols(text: str) -> str:
    return _SYMBOLS(text)
