"""A label and one or more forms of the same value, such as "λ = 10/14 = 5/7 ≈ 0.714"."""

from ridgequiz.answers.reading.arithmetic import Calculator, Kind, Quantity
from ridgequiz.answers.reading.arrays import Rows, Size
from ridgequiz.answers.reading.conventions import read_value
from ridgequiz.answers.reading.labels import changes_meaning, check_label, is_label
from ridgequiz.answers.reading.patterns import Pattern, Rewrites, quoted
from ridgequiz.errors import UnreadableAnswer
from ridgequiz.exact import Rational

_RELATION = Pattern(
    r"[(\[{]|[)\]}]|(?P<cut>[=≈][=≈:\s]*+|(?<![\d\s]):|(?<=[^\W\d]\d):|(?<=[^\W\d] ):|,? \bor\b(?! about))"
)
_FILLER = (
    r"(?:the|my|final|answer|ans|result|value|so|then|thus|hence|therefore|exactly|just|only|still"
    r"|probably|i think|i believe|i guess|lambda|λ|beta|β|rss|hat|optimal|units?|respectively|here)"
)
_WITHOUT_FILLER = Rewrites(
    (rf"(?i)^(?:{_FILLER},?\s++)++(?=[\d.(\[√]|-\S|frac|sqrt|c\()", ""),
    (r"(?i)(?:,? (?:exactly|i think|i believe|i guess|units?|respectively|here))++$", ""),
    (r",?\s(?:and)\s", ", "),
)
_RUNS_INTO_A_NAME = Pattern(r"^[-+\d./,() ]*+(?<=[\s,])[^\W\d]\w*+\*?$|^[-\d./]++[^\W\d]\w*+$")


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
    for place, label in enumerate(labels):
        if place == 0 or not any(map(str.isdigit, label)) and " " in label and label[0].isalpha():
            check_label(label, size)
        elif _RUNS_INTO_A_NAME.regex.match(label) or changes_meaning(label.replace("sqrt", "")):
            raise UnreadableAnswer(f"More than one thing is stated at {quoted(label)}. Give one.")
    return forms


def reconcile(forms: list[str], values: list[Rows], roughly: bool, calculator: Calculator) -> Rows:
    """The most exact form of each entry, provided that the other forms agree with it."""
    best = values[0]
    for rows in values[1:]:
        if list(map(len, rows)) != list(map(len, best)):
            raise UnreadableAnswer(f"The forms of {quoted(forms[0])} differ in size.")
        best = [
            [min(a, b, key=_coarseness) for a, b in zip(*pair, strict=True)]
            for pair in zip(best, rows, strict=True)
        ]
    for form, rows in zip(forms, values, strict=True):
        for row, best_row in zip(rows, best, strict=True):
            if not all(
                _agrees(a, b, roughly, calculator) for a, b in zip(row, best_row, strict=True)
            ):
                other = next(f for f, v in zip(forms, values, strict=True) if v is not rows)
                raise UnreadableAnswer(
                    f"{quoted(form)} and {quoted(other)} are different values. Give one answer."
                )
    return best


def _coarseness(quantity: Quantity) -> tuple[int, int]:
    if quantity.places is None:
        return (0 if quantity.kind == Kind.EXACT else 1, 0)
    return (2, -quantity.places)


def _agrees(stated: Quantity, best: Quantity, roughly: bool, calculator: Calculator) -> bool:
    """Whether `stated` is `best`, or is `best` rounded or cut off."""
    if stated is best:
        return True
    calculator.spend(2 if type(best.number) is Rational else 100)
    if stated.number == best.number:
        return True
    if stated.places is None or (stated.kind == Kind.WHOLE and not roughly):
        return False
    unit = Rational(10) ** -stated.places
    gap = abs(best.number - stated.number)
    cut_off = stated.kind == Kind.DECIMAL and abs(stated.number) < abs(best.number)
    return bool(gap <= unit / 2 or (cut_off and gap < unit))
