"""A label and one or more forms of the same value, such as "λ = 10/14 = 5/7 ≈ 0.714"."""

from typing import cast

from ridgequiz.answers.reading.agreement import finest
from ridgequiz.answers.reading.arithmetic import Calculator
from ridgequiz.answers.reading.arrays import Rows, Size
from ridgequiz.answers.reading.conventions import read_value
from ridgequiz.answers.reading.labels import changes_meaning, check_label, is_label
from ridgequiz.answers.reading.patterns import Pattern, Rewrites, quoted
from ridgequiz.errors import UnreadableAnswer

_RELATION = Pattern(r"[(\[{]|[)\]}]|(?P<cut>[=≈][=≈:\s]*+|(?<!\d):|(?<=[^\W\d]\d):|,? or\b)")
_LEAD_IN = (
    "the|my|final|answer|ans|result|value|exactly|just|only|still|probably|i think|i believe"
    "|i guess|lambda|λ|beta|β|rss|hat|optimal"
)
_TAIL = "exactly|i think|i believe|i guess|units|respectively|here"
_WITHOUT_FILLER = Rewrites(
    (rf"(?i)^(?:(?:{_LEAD_IN}),?\s++)++(?=[\d.(\[√]|-\S|frac|sqrt|c\()", "", _LEAD_IN),
    (rf"(?i),? (?:{_TAIL})$", "", _TAIL),
    (r",?\sand\s", ", ", "and"),
)
# One value and then the name of the next, as in the middle of "λ = 2, λ^2 = 4".
_RUNS_INTO_A_NAME = Pattern(
    r"^[-+\d./,() ]*+(?<=[\s,])[^\W\d]\w*+\*?$|^[-\d./]++[^\W\d]\w*+$"
    r"|^(?:[-+*/^\d.√]|sqrt|frac|[(\[{][-+*/\d.,;√ ]*+[)\]}]'?)++"
    r"(?:[,;\n]| ++(?!\(?X)[^-+*/\d][^-+]*+$)"
)


def split_outside_brackets(text: str, pattern: Pattern) -> list[str]:
    """Cut where the pattern's group `cut` matches. Its other matches are the brackets."""
    pieces, start, depth = [], 0, 0
    for match in pattern.regex.finditer(text):
        if not match["cut"]:
            depth += 1 if match[0] in "([{" else -1
        elif depth <= 0:
            pieces.append(text[start : match.start()].strip())
            start = match.end()
    return [*pieces, text[start:].strip()]


def members(text: str) -> list[str]:
    return [member for member in split_outside_brackets(text, _RELATION) if member]


def read_chain(text: str, size: Size, calculator: Calculator) -> Rows:
    calculator.spend(20)
    forms = _forms([_WITHOUT_FILLER(member) for member in members(text)], text, size, calculator)
    values = [read_value(form, size, calculator) for form in forms]
    return reconcile(forms, values, "≈" in text, calculator)


def _forms(chain: list[str], text: str, size: Size, calculator: Calculator) -> list[str]:
    """The members that can be worked out, once the others are known to be harmless."""
    calculator.spend(20 * len(chain))
    labels = [member for member in chain if is_label(member)]
    forms = [member for member in chain if member not in labels]
    if chain and chain[-1] in labels and any(map(str.isdigit, chain[-1])):
        return chain[-1:]  # the grammar will name the word that it cannot read
    if not forms:
        raise UnreadableAnswer(f"There is no number in {quoted(text)}.")
    if labels:
        check_label(labels[0], size)
    for label in labels[1:]:  # these are formulas, or the words of a sentence
        if _RUNS_INTO_A_NAME.regex.match(label) or changes_meaning(label.replace("sqrt", "")):
            raise UnreadableAnswer(
                f"It is unclear what is meant at {quoted(label)}. Give one value."
            )
    return forms


def reconcile(forms: list[str], values: list[Rows], roughly: bool, calculator: Calculator) -> Rows:
    """The most exact form of each entry, provided that the other forms agree with it."""
    if len(values) == 1:
        return values[0]
    if len({(len(rows), len(rows[0])) for rows in values}) == 1:
        best = [
            [finest(list(entry), roughly, calculator) for entry in zip(*row, strict=True)]
            for row in zip(*values, strict=True)
        ]
        if all(map(all, best)):
            return cast(Rows, best)
    shown = " and ".join(map(quoted, forms[-3:]))
    raise UnreadableAnswer(f"{shown} are not the same value. Give one answer.")
