"""Clauses, negation and doubt in the short sentences that give a verdict or a choice."""

from functools import cache
from typing import TypeAlias

from ridgequiz.answers.reading.patterns import Pattern, Rewrites

Groups: TypeAlias = tuple[tuple[str, ...], ...]

_NEGATIONS = frozenset(["not", "non", "no", "never", "cannot", "neither", "nor"])
# A negation reaches a term across these words. Across any other, its scope is unclear.
_TRANSPARENT = Pattern(
    "a|all|an|are|at|be|being|believe|bound|constraint|it|is|like|longer|look|quite|really|seem"
    "|solution|strictly|that|the|think|to|true|yet"
)
_DOUBT = Pattern(
    r"\b(?:maybe|perhaps|possibly|unsure|depends|idk|dunno|n?either|whether|might|unless|unclear"
    r"|n/a|(?:almost|nearly) \w+$|(?:no|not) (?:idea|clue|answer|sure|certain|know|understand"
    r"|remember|tell|say|time|necessarily|always)"
    r"|(?:hardly|far from|fails? to|without) \w+$|^\w+ ?[:=] ?0$)\b"
)
_LEAD_IN = Pattern(
    r"(?i)(?:(?:the|my|final|correct|answer|ans|is|it(?:'?s)?|i|think|would|say|choose|pick|so|must"
    r"|be|or|and|but|hence|therefore|thus|definitely|clearly|q\d+)\b[ :=]*+)*+"
)
_SPELT_OUT = Rewrites(
    (r"n't\b|(?<=\bis)nt\b|(?<=\bdoes)nt\b|(?<=\bdo)nt\b", " not"),
    (r"'s\b", " is"),
    (r"^\[1\]|\bnp\.|_$|^\([a-h]\) ", ""),
    (r"\bnon-?(?=[a-z]{3})", "non "),
    (r"\b(in|un)[- ](?=active|feasible|bound)", r"\1"),
    (r"(?<=[a-z])-(?=[a-z])", " "),
)
_CLAUSE_END = Pattern(
    r"[,;:!)\n/]|(?<!\b[a-z])\(|\.(?!\d)|(?<=\s)-|-\s|[-=]>|(?<=\?)"
    r"|\b(?=(?:because|since|as|so|but|and|or|hence|therefore|thus)\b)"
)
_WORD = Pattern(r"[^\W_]+|[^\w\s]")


def plain(text: str) -> str:
    """In lower case, with contractions spelt out."""
    return _SPELT_OUT(text.lower()).strip()


def doubt(text: str) -> str:
    """The first words that decline to answer, if there are any."""
    match = _DOUBT.regex.search(text)
    return match[0] if match else ""


def clauses(text: str) -> list[str]:
    return list(filter(None, map(str.strip, _CLAUSE_END.regex.split(text))))


def words(text: str) -> list[str]:
    return _WORD.regex.findall(text)


def without_lead_in(text: str) -> str:
    lead_in = _LEAD_IN.regex.match(text)
    return text[lead_in.end() :] if lead_in else text


def mentions(said: list[str], groups: Groups) -> list[tuple[int, bool]]:
    """For each phrase of a group among the words: the group's index, and whether it is negated."""
    found, negated, unclear, at = [], False, False, 0
    phrases = _longest_first(groups)
    while at < len(said):
        for phrase, group in phrases:
            if phrase[0] == said[at] and said[at : at + len(phrase)] == phrase:
                if not unclear:
                    found.append((group, negated))
                at += len(phrase)
                break
        else:
            if said[at] in _NEGATIONS:
                negated = not negated
            elif negated and not _TRANSPARENT.regex.fullmatch(said[at]):
                unclear = True
            at += 1
    return found


@cache
def _longest_first(groups: Groups) -> list[tuple[list[str], int]]:
    phrases = [(words(plain(text)), index) for index, group in enumerate(groups) for text in group]
    return sorted([pair for pair in phrases if pair[0]], key=lambda pair: -len(pair[0]))
