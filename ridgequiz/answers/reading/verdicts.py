"""Yes/no answers: a word such as "yes", the question's own terms, or both in agreement."""

from ridgequiz.answers.reading.patterns import Pattern, quoted
from ridgequiz.answers.reading.phrases import (
    clauses,
    doubt,
    mentions,
    plain,
    without_lead_in,
    words,
)
from ridgequiz.answers.shapes import YesNo
from ridgequiz.errors import UnreadableAnswer

_YES = "yes y true t yeah yep yup ja oui si sí sim ✓ ✔ ☑ ✅ 👍"
_NO = "no n false f nope nah nein non não ✗ ✘ ❌ ☒ 👎"
_VERDICTS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
# Before any other word, "no" and "true" may be adjectives, as in "no comment".
_AFTER_A_VERDICT = frozenset(
    [
        "it",
        "its",
        "the",
        "this",
        "that",
        "they",
        "there",
        "we",
        "b",
        "beta",
        "β",
        "lambda",
        "λ",
        "not",
    ]
)
_CONDITION = Pattern(r"\b(?:if|when|would(?! say)|could|otherwise|were)\b")
_QUESTION_REPEATED = Pattern(
    r"([^,;.:=?]++)[?:=]++\s*+(?=(?:yes|no|true|false|y|n)\s*+(?:$|[,.;!(-]))"
)
_ECHO = Pattern(r"(?:it|they|the (?:bound|constraint)) (?:is|are|does|do)( not)?")


def read_verdict(text: str, shape: YesNo) -> bool:
    if (verdict := _VERDICTS.get(text.lower())) is not None:
        return verdict
    said = plain(text)
    if doubt(said):
        raise UnreadableAnswer(f"{quoted(text)} does not decide. Answer yes or no.")
    question = _QUESTION_REPEATED.regex.match(said)
    if question and _by_terms(words(question[1]), shape) == [True]:  # as in "active: no"
        said = said[question.end() :]
    found: dict[bool, str] = {}
    for place, clause in enumerate(clauses(said)):
        if not _CONDITION.regex.search(clause):
            for verdict in _verdicts(clause, shape, opening=place == 0):
                found.setdefault(verdict, clause)
        elif not found:
            raise UnreadableAnswer(f"{quoted(clause)} is conditional. Answer yes or no.")
    if len(found) == 2:
        places = " and ".join(dict.fromkeys(map(quoted, found.values())))
        raise UnreadableAnswer(f"The answer says both yes and no, in {places}. Give one verdict.")
    if not found:
        raise UnreadableAnswer(f"{quoted(text)} gives no clear verdict. Answer yes or no.")
    return True in found


def _verdicts(clause: str, shape: YesNo, opening: bool) -> list[bool]:
    """Everything that one clause says."""
    if echo := _ECHO.regex.fullmatch(clause):
        return [not echo[1]]
    said = words(without_lead_in(clause))
    if said in (["not"], ["not", "true"]):
        return [False]
    if said[-1:] == ["?"]:
        return [_VERDICTS[said[0]]] if len(said) == 2 and said[0] in _VERDICTS else []
    if len(said) == 1 and said[0] in _VERDICTS:
        is_symbol = said == ["t"] and not opening
        return [] if is_symbol else [_VERDICTS[said[0]]]
    verdicts = _by_terms(said, shape)
    if opening and len(said) > 1 and said[0] in _VERDICTS and said[0] not in ("t", "y", "n", "f"):
        if said[1] in _AFTER_A_VERDICT:
            return [_VERDICTS[said[0]], *_verdicts(" ".join(said[1:]), shape, opening=False)]
        if verdicts or _VERDICTS[said[0]] or not said[0].isalpha():
            verdicts.append(_VERDICTS[said[0]])
    is_reason = clause.startswith(("because", "since", "as "))
    if said and said[-1] in ("yes", "no", "false") and not is_reason:
        verdicts.append(_VERDICTS[said[-1]])
        if "not" in said:  # "not yes" is too odd to trust
            verdicts.append(not verdicts[-1])
    return verdicts


def _by_terms(said: list[str], shape: YesNo) -> list[bool]:
    return [bool(side) != negated for side, negated in mentions(said, (shape.no, shape.yes))]
