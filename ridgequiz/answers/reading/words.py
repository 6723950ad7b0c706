"""Numbers, operations and relations that are written in words, turned into symbols."""

import re

from ridgequiz.answers.reading.patterns import Pattern, Rewrites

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
_ANY_DIGIT = "|".join(_UNITS.split()[1:10])
_ANY_TEN = "|".join(_TENS.split())
_ANY_NUMBER = "|".join(_NUMBERS)
_ANY_PART = "|".join(_DENOMINATORS)
_OPEN_SUM = Pattern(r"\d ?(?:[-+]|plus|minus)(?![^()]*+\))")


def _number(match: re.Match[str]) -> str:
    return str(sum(_NUMBERS[word.lower()] for word in match.groups() if word))


def _fraction(match: re.Match[str]) -> str:
    return f"frac{{{match[1] or 1}}}{{{_DENOMINATORS[match[2].lower()]}}}"


def _division(match: re.Match[str]) -> str:
    """Speech has no brackets, so "1 + √5 over 2" is left in words, and refused."""
    return match[0] if _OPEN_SUM.regex.search(match.string) else "/"


in_symbols = Rewrites(
    (rf"(?i)\b(?:({_ANY_TEN})[- ]({_ANY_DIGIT})|({_ANY_NUMBER}))\b", _number, _ANY_NUMBER),
    (r"(?i)(?<=\d) point((?: \d)+)\b", lambda m: "." + m[1].replace(" ", ""), "point"),
    (
        rf"(?i)(?:(?<=\d) and |\b)(?:(\d++)[- ]|an? |(?=half$))({_ANY_PART})s?\b",
        _fraction,
        _ANY_PART,
    ),
    (r"(?i)\b(?:the )?(?:square ?root|sqrt|root) of\b|\bsquare ?root\b", "sqrt", "root|sqrt of"),
    (r"(?i)\b(?:the )?cube root(?: of)?\b", "cbrt", "cube"),
    (r"(?i)(?<=[\d)\]}]) (?:over|divided by)\b", _division, "over|divided"),
    (r"(?i)(?<=[\d)\]}]) (?:times|multiplied by)\b", "*", "times|multiplied"),
    (r"(?i)(?<=[\d)\]}]) plus ", " + ", "plus"),
    (r"(?i)(?<=[\d)\]}]) minus ", " - ", "minus"),
    (r"(?i)\b(?:minus|negative) (?=[\d.(√]|frac|sqrt)", "-", "minus|negative"),
    (r"(?i)(?<=[\d)]) squared\b", "^2", "squared"),
    (r"(?i)(?<=\d)\.(\d)\1*+ ?\(?(?:recurring|repeating)\)?", r".(\1)", "recurring|repeating"),
    (r"(?i)(?<=\d) ?per ?cent\b", "%", "cent"),
    (r"(?i)\b(?:the )?0 vector\b", "0", "0 vector"),
    (
        r"(?i)\b(?:approx(?:imately)?|about|roughly|around|circa|ca)\b\.?|~=|=~|(?<!~)~(?!~)",
        "≈",
        "approx|about|roughly|around|ca|~",
    ),
    (
        r"(?i)\b(?:(?:which|that|it) is|it'?s|is|are|was|equals?(?: to)?|i\.e\b\.?|comes to"
        r"|(?:would|will|must|should) be|(?:i|we) (?:get|got|obtain|find|found))(?![\w'])",
        "=",
        "is|it|are|was|equal|i.e|comes| be|i |we ",
    ),
)
