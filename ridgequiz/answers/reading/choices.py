"""A lettered option, picked by its letter or by its own words."""

from ridgequiz.answers.reading.patterns import Pattern, quoted
from ridgequiz.answers.reading.phrases import (
    clauses,
    doubt,
    mentions,
    plain,
    without_lead_in,
    words,
)
from ridgequiz.answers.shapes import Choice
from ridgequiz.errors import UnreadableAnswer

_OPTION = r"(?:option|choice|picture|figure|plot|panel|graph|diagram|letter|statement)"
# Without punctuation, "a circle" and "b is inside" do not open with an option's letter.
_OPENING_LETTER = Pattern(
    rf"(?i)(?:{_OPTION} ?)?[(\[]?([a-z])(?:[)\]]|$|(?=[.,:;!?\n]|\s++(?:[-(]|because|since|as\b"
    r"|is (?:the |my )?(?:correct|right|answer)))|(?-i:(?<=[A-Z]))(?= [\d√]))"
)
_LIST_OF_LETTERS = Pattern(rf"(?i)(?:(?:{_OPTION}|and\b|or\b|[a-z]\b)|[-,;/&+.()\[\]\s])++")
_LONE_LETTER = Pattern(r"\b[A-Za-z]\b")
_SECOND_LETTER = Pattern(
    rf"(?i:\b(?:or|and|maybe|actually|{_OPTION})\s++|[,;]\s*+)[(\[]?([A-Za-z])[)\]]?\s*+(?:$|[,.;?!])"
    r"|\s\(?([A-Z])\)|\b(?:or|maybe|actually)\s++([A-Z])\b"
)


def read_choice(text: str, shape: Choice) -> str:
    letters = shape.letters
    if text.upper() in letters:
        return text.upper()
    picked = _lettered(without_lead_in(text), shape) or _described(text, shape)
    if len(picked) > 1:
        raise UnreadableAnswer(
            f"{quoted(text)} names more than one option: {' and '.join(sorted(picked))}. Give one."
        )
    if not picked or not picked <= set(letters):
        raise UnreadableAnswer(
            f"{quoted(text)} picks none of the options. Give a letter from A to {letters[-1]}."
        )
    return picked.pop()


def _lettered(text: str, shape: Choice) -> set[str]:
    """The letter that opens the answer, with any other option that is offered after it."""
    if _LIST_OF_LETTERS.regex.fullmatch(text):
        return set(_LONE_LETTER.regex.findall(text.upper()))
    opening = _OPENING_LETTER.regex.match(text)
    if not opening:
        return set()
    rest = text[opening.end() :]
    offered = {"".join(groups).upper() for groups in _SECOND_LETTER.regex.findall(rest)}
    return {opening[1].upper()} | (offered & set(shape.letters)) | _described(rest, shape)


def _described(text: str, shape: Choice) -> set[str]:
    """The options whose own words come before any reason."""
    said, letters = plain(text), shape.letters
    hedge = doubt(said)
    if hedge and not any(hedge in plain(phrase) for group in shape.words for phrase in group):
        return set()
    picked = set()
    for clause in clauses(said):
        if clause.startswith(("because", "since")):
            break
        found = mentions(words(clause), shape.words)
        picked |= {letters[option] for option, negated in found if not negated}
    return picked
