"""The names that come before a value, and whether they leave its meaning alone."""

from ridgequiz.answers.reading.arrays import Size
from ridgequiz.answers.reading.grammar import WORDS
from ridgequiz.answers.reading.patterns import Pattern, Rewrites, quoted
from ridgequiz.errors import UnreadableAnswer

_WORD = Pattern(r"(?<![\d.])[eE](?![^\W\d_])|(?:(?![eE][-+]?\d)[^\W\d_])[^\W\d_]*+")
_ONE_LETTER_NAME = Pattern(r"[^\W\d_](?:[_\d*']|\^T)*+|.*(?:X(?:'|\^?T|t) ?X|[∇∂]).*")
_ALTERING_WORDS = (
    "not no never or but nor either maybe instead actually wrong incorrect rejected impossible "
    "invalid too than most above below over under between twice half double triple times minus "
    "plus negative negated reciprocal divided multiplied sqrt cubed log ln exp pi π hundred "
    "hundreds thousand thousands million millions percent reverse reversed swapped inf infinity "
    "nan because since unless"
)
_ALTERING = frozenset(_ALTERING_WORDS.split())
_ALTERING_PHRASES = ("at least", "lambda squared", "λ squared", "(squared", "square of", "n't")
_GROUP = r"\((?:[^()]|\([^()]*+\))*+\)|\{(?:[^{}]|\{[^{}]*+\})*+\}"
_WITHOUT_DECORATION = Rewrites(
    (rf"_(?:{_GROUP}|[\w.]++)", ""),
    (rf"(?<=[^\W\d]|\*)(?:{_GROUP}|\[\d+\])", ""),
    (r"\^[({]?(?:\*|[^\W\d]+)[)}]?|(?<![\d(])\*(?=\s|$)|\^$", ""),
    (r"(?<=[^\W\d_]{2})-(?=[^\W\d_]{2})|-hat\b|(?<=[^\W\d_])\d+", ""),
    (r"(?i)\b(?:question|part|problem) \d+", ""),
)
_CALCULATION = Pattern(r"[-+*/^√\d]")
_INEQUALITY = Pattern(r"[<>≤≥≠!]")
# Quantities whose usual names are themselves formulas.
_FORMULA_NAME = Pattern(
    r"(?i)\|\S*\^|[xy] ?(?:'|\^[({]?T|ᵀ)|xt[xy]|t\(x\)|\^[({]?2[)}]? ?\+.*\^[({]?2|[Σ∑]|\bsum\b"
    r"|\b(?:r|σ|sigma|τ|tau|norm)\^|\bRSS ?\+|\bRSS\S* ?- ?RSS|\bE ?[(\[]|bias.*\+"
    r"|(?-i:\bA ?(?:\+|\^)|I\b)|(?:β|b|beta) ?(?:'|\^[({]?T)|[∇∂]|nabla|partial|\bd\S*/d|\bd\^"
    r"|max\}? ?/|\bd(?:_?[ij])? ?\+ ?(?:λ|lambda)"
)
_EQUATION_FOR_BETA = Pattern(r"(?:[)A]|X ?(?:'|\^T) ?X)[ *]*+(?:β|beta|b)$")
# Among working these open an equation that is then solved. On the last value they are its name.
_NAME_OF_A_RESULT = Pattern(
    r"X ?(?:'|\^T) ?X[ *]*+(?:β|beta|b)|(?i:bias)(?:\([^()]*+\))?\^[({]?2[)}]?"
)
_DISGUISED_EQUATION = Pattern(r"(λ|lambda) ?\([^()]*\1|[-/] ?t$|(?<!\^)[-+/] ?\d+$|\by, ?x\b")
_INDEX = Pattern(r"[^\W\d_]_?\{?(\d{1,2})")


def is_label(text: str) -> bool:
    """Whether the text holds a name, and so cannot be worked out."""
    if text != "I" and _ONE_LETTER_NAME.regex.fullmatch(text):
        return True
    words = _WORD.regex.findall(text)
    if any(word.lower() not in WORDS for word in words):
        return True
    return bool(words) and text.lstrip("-") != "I" and not any(map(str.isdigit, text))


def changes_meaning(text: str) -> bool:
    """Whether there is a word that could deny, hedge or alter a value beside it."""
    text = text.lower()
    return not _ALTERING.isdisjoint(_WORD.regex.findall(text)) or any(
        phrase in text for phrase in _ALTERING_PHRASES
    )


def names_the_answer(label: str, size: Size) -> bool:
    """False of "2λ", "λ + 1" or "λ >", whose value is not the one asked for."""
    if changes_meaning(label) or _INEQUALITY.regex.search(label):
        return False
    if len(size) == 1 and _EQUATION_FOR_BETA.regex.search(label):
        return False
    if len(size) == 2 and "col" in label.lower():  # a matrix is read by rows
        return False
    if label.isalpha():
        return True
    if _DISGUISED_EQUATION.regex.search(label):
        return False
    if not _CALCULATION.regex.search(_WITHOUT_DECORATION(label)):
        return True
    is_multiple = label[0] in "-√0123456789" and len(size) < 2
    return not is_multiple and bool(_FORMULA_NAME.regex.search(label))


def check_label(label: str, size: Size) -> None:
    if not (names_the_answer(label, size) or _NAME_OF_A_RESULT.regex.fullmatch(label)):
        raise UnreadableAnswer(
            f"{quoted(label)} is not simply the name of the answer. Give the value asked for alone."
        )
    places = [int(index) for index in _INDEX.regex.findall(label)]
    if "," in label and places != sorted(places):
        raise UnreadableAnswer(f"The names in {quoted(label)} are out of order. Put them in order.")
