"""Yes/no answers and lettered choices."""

from functools import cache

from ridgequiz.answers.reading.patterns import Pattern, Rewrites, quoted
from ridgequiz.answers.shapes import Choice, YesNo
from ridgequiz.errors import UnreadableAnswer

_YES = "yes y true t yeah yep yup ja oui si sí ✓ ✔ ☑ ✅ 👍"
_NO = "no n false f nope nah nein non ✗ ✘ ❌ ☒ 👎"
_VERDICTS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_NEGATIONS = frozenset(["not", "non", "no", "never", "cannot", "neither", "nor"])
_DOUBTS = Pattern(
    r"\b(?:maybe|perhaps|possibly|unsure|depends|idk|dunno|either|whether|might|unless|unclear"
    r"|(?:no|not) (?:idea|clue|answer|sure|certain|know|tell|say|time|necessarily|always))\b"
)
# A verdict may follow these words, and be followed by those.
_LEAD_IN = Pattern(
    r"(?:(?:the|my|final|correct|answer|ans|is|it|i|think|would|say|choose|pick|so|its|must|be"
    r"|definitely|clearly)\b[ :=]*)*"
)
_AFTER_A_VERDICT = frozenset(
    "it its the this that they there we i because since as so and b beta β lambda λ not".split()
)
_CONTRACTIONS = Rewrites(
    (r"n't\b|(?<=\bis)nt\b|(?<=\bdoes)nt\b|(?<=\bdo)nt\b", " not"),
    (r"'s\b", " is"),
    (r"^\[1\]|\bnp\.|_$", ""),
    (r"\bnon-?(?=[a-z]{3})", "non "),
    (r"(?<=[a-z])-(?=[a-z])", " "),
    (r"\bin (?=active|feasible)", "in"),
)
_CLAUSE_END = Pattern(
    r"[,;:!()\n/]|\.(?!\d)|\s-+\s?|-\s|=>|->|\b(?=(?:because|since|as|so|but|and|or|hence|therefore|thus)\b)"
)
_CONDITION = Pattern(r"\b(?:if|when|would|could|otherwise|were)\b")
_WORD = Pattern(r"[^\W_]+|[^\w\s]")

_OPTION = r"(?:option|choice|picture|figure|plot|panel|graph|diagram|letter|statement)"
_LETTER = Pattern(rf"(?i)(?:{_OPTION} ?)?([(\[]?)([a-z])(?![\w'])([)\]]?)\s*+(.?)")
_OTHER_LETTER = Pattern(
    rf"(?i:\b(?:or|and|{_OPTION}|maybe|actually)\s+|^\s*[,/&+;]?\s*)[(\[]?([A-Za-z])[)\]]?"
    r"(?=\s*(?:$|[,.;/?!)]|or\b|and\b))|(?:^|\s)\(?([A-Z])\)|\bor\s+([A-Z])\b"
)
_AFTER_A_LETTER = Pattern(r"(?i)(?:because|since|as|is (?:the )?(?:correct|right|answer))\b")


def read_verdict(text: str, shape: YesNo) -> bool:
    text = text.lower()
    if text in _VERDICTS:
        return _VERDICTS[text]
    plain = _CONTRACTIONS(text).strip()
    if _DOUBTS.regex.search(plain):
        raise UnreadableAnswer(f"{quoted(text)} does not decide. Answer yes or no.")
    found: dict[bool, str] = {}
    clauses = [clause.strip() for clause in _CLAUSE_END.regex.split(plain)]
    for place, clause in enumerate(filter(None, clauses)):
        for verdict in _verdicts(clause, shape, opening=place == 0):
            found.setdefault(verdict, clause)
    if len(found) == 2:
        raise UnreadableAnswer(
            f"{quoted(text)} says both yes and no: "
            f"{quoted(found[True])} and {quoted(found[False])}. Give one answer."
        )
    if not found:
        raise UnreadableAnswer(f"{quoted(text)} gives no verdict. Answer yes or no.")
    return True in found


def _verdicts(clause: str, shape: YesNo, opening: bool) -> list[bool]:
    """What one clause says, by a word such as "yes" and by the question's own terms."""
    if _CONDITION.regex.search(clause.replace("would say", "")):
        if opening:
            raise UnreadableAnswer(f"{quoted(clause)} is conditional. Answer yes or no.")
        return []
    words = _WORD.regex.findall(_without_lead_in(clause.removeprefix("or ").removeprefix("and ")))
    verdicts = []
    if words and words[0] in _VERDICTS:
        first, rest = words[0], words[1:]
        is_letter = first.isalpha() and len(first) == 1  # elsewhere t, y and n are symbols
        if (not rest and (opening or first not in "ty" or clause.startswith("or "))) or (
            rest and opening and not is_letter and rest[0] in _AFTER_A_VERDICT
        ):
            verdicts.append(_VERDICTS[first])
            words = rest
        elif opening and first == "no" and rest and " ".join(rest) in shape.no:
            return [False]
        elif opening and first == "yes":
            verdicts.append(True)
    elif words in (["not"], ["not", "true"]) and opening:
        return [False]
    if words[-1:] == ["?"] and not verdicts:
        return []
    terms = _terms((shape.no, shape.yes))
    return verdicts + [bool(side) != negated for side, negated in _mentions(words, terms)]


def read_choice(text: str, shape: Choice) -> str:
    if text.upper() in shape.letters:
        return text.upper()
    if _DOUBTS.regex.search(_CONTRACTIONS(text.lower())):
        raise UnreadableAnswer(f"{quoted(text)} does not decide. Give one letter.")
    picked = _letters(text, shape) or _described(text, shape)
    if len(picked) > 1:
        raise UnreadableAnswer(
            f"{quoted(text)} names more than one option: {' and '.join(sorted(picked))}. Give one."
        )
    if not picked or not picked <= set(shape.letters):
        raise UnreadableAnswer(
            f"{quoted(text)} names none of the options. Give a letter from A to {shape.letters[-1]}."
        )
    return picked.pop()


def _letters(text: str, shape: Choice) -> set[str]:
    """The letter that opens the answer, with any other that is offered after it."""
    text = _without_lead_in(text)
    match = _LETTER.regex.match(text)
    if not match:
        return set()
    _, letter, closer, following = match.groups()
    rest = text[match.start(4) :]
    others = {"".join(groups).upper() for groups in _OTHER_LETTER.regex.findall(rest)}
    others &= set(shape.letters)
    # Without punctuation, "a circle" and "b is inside" do not open with an option's letter.
    if not (closer or following in ".,:;-(!?" or others or _AFTER_A_LETTER.regex.match(rest)):
        return set()
    if following == "-" and not closer and rest[1:].strip().upper() in shape.letters:
        others.add(rest[1:].strip().upper())
    return {letter.upper()} | others | _described(_clauses(rest)[0], shape)


def _described(text: str, shape: Choice) -> set[str]:
    """The options picked by their own words, in the part of the text before any reason."""
    terms = _terms(shape.words)
    return {
        shape.letters[option]
        for clause in _clauses(text)
        if not clause.startswith(("because", "since", "as "))
        for option, negated in _mentions(_WORD.regex.findall(clause), terms)
        if not negated
    }


def _clauses(text: str) -> list[str]:
    clauses = _CLAUSE_END.regex.split(_CONTRACTIONS(text.lower()))
    return [clause.strip() for clause in clauses if clause.strip()] or [""]


def _without_lead_in(text: str) -> str:
    lead_in = _LEAD_IN.regex.match(text.lower())
    return text[lead_in.end() :] if lead_in else text


@cache
def _terms(groups: tuple[tuple[str, ...], ...]) -> list[tuple[list[str], int]]:
    """The words of each phrase and the index of its group, longest first."""
    terms = [
        (_WORD.regex.findall(_CONTRACTIONS(phrase.lower())), index)
        for index, phrases in enumerate(groups)
        for phrase in phrases
    ]
    return sorted([term for term in terms if term[0]], key=lambda term: -len(term[0]))


def _mentions(words: list[str], terms: list[tuple[list[str], int]]) -> list[tuple[int, bool]]:
    """The group of each phrase among the words, and whether it is negated."""
    mentions, negated, at = [], False, 0
    while at < len(words):
        for phrase, group in terms:
            if phrase[0] == words[at] and words[at : at + len(phrase)] == phrase:
                mentions.append((group, negated))
                at += len(phrase)
                break
        else:
            negated ^= words[at] in _NEGATIONS
            at += 1
    return mentions
