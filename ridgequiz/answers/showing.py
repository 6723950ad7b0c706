"""Values as LaTeX and as plain text. Whatever is shown here reads back as a right answer."""

from collections.abc import Callable, Sequence
from typing import Any

from ridgequiz.answers.comparing import magnitude
from ridgequiz.answers.shapes import Formula, Reading, Value, entries
from ridgequiz.exact import Interval, Number, Surd, approximate

# Past these sizes an exact form tells a reader less than its decimal does.
_LONGEST_DENOMINATOR = 10**5
_LONGEST_SURD_PART = 10**5
# At least as fine as the finest margin that a marking scheme can set.
PLACES = 4


def is_short(value: Value) -> bool:
    """Whether every entry has an exact form fit to print."""
    return all(map(_is_short, entries(value)))


def decimal(number: Number | int, places: int = PLACES) -> str:
    """Rounded half away from zero, keeping `places` significant figures of a small number."""
    if not number:
        return "0"
    exact = approximate(number)
    above, below = abs(exact.numerator), exact.denominator
    if below == 1:
        return str(exact)
    if 10 * above < below:
        places -= 1 + magnitude(exact)
    digits = str((2 * above * 10**places + below) // (2 * below)).zfill(places + 1)
    whole, fraction = digits[: len(digits) - places], digits[len(digits) - places :].rstrip("0")
    return "-" * (exact < 0) + whole + "." * bool(fraction) + fraction


def exact_decimal(number: Number | int) -> str | None:
    """The decimal that equals the number, if one of up to 20 places does."""
    if isinstance(number, Surd | Interval) or 10**20 % number.denominator:
        return None
    return decimal(number, 20)


def number_text(number: Number | int) -> str:
    """As a student would type it and SymPy reads it: 5/4, -2 + 3*sqrt(5)/2, 1.6412."""
    return exact_text(number) if _is_short(number) else decimal(number)


def exact_text(number: Any) -> str:
    if not isinstance(number, Surd):
        return str(number)
    return _surd(number, "sqrt({})".format, "*", "{}/{}".format)


def number_latex(number: Number | int) -> str:
    return exact_latex(number) if _is_short(number) else decimal(number)


def exact_latex(number: Any) -> str:
    if isinstance(number, Surd):
        return _surd(number, r"\sqrt{{{}}}".format, "", _fraction)
    if number.denominator == 1:
        return str(number)
    return ("-" if number < 0 else "") + _fraction(abs(number.numerator), number.denominator)


def text(value: Value, show: Callable[[Any], str] = number_text) -> str:
    """Any value on one line: 7/8, (5/4, 1/4), [2, 1; 1, 2], yes, B."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return str(value)
    if not isinstance(value, tuple):
        return show(value)
    if isinstance(value[0], tuple):
        return "[" + "; ".join(", ".join(map(show, row)) for row in value) + "]"
    return "(" + ", ".join(map(show, value)) + ")"


def reading_text(reading: Reading) -> str:
    """Exactly what was read, with decimals where the student wrote decimals."""
    return text(reading.value, _as_read(reading, exact_text))


def reading_latex(reading: Reading) -> str:
    """As `reading_text`, in LaTeX, for a number, vector, matrix or formula."""
    if isinstance(reading.value, Formula):
        return reading.value.latex
    return row_latex(reading.value, _as_read(reading, exact_latex))


def latex(value: Value, show: Callable[[Any], str] = number_latex) -> str:
    """A number, a matrix, or a vector as a column."""
    if not isinstance(value, tuple):
        return show(value)
    rows = [" & ".join(map(show, row)) if isinstance(row, tuple) else show(row) for row in value]
    return r"\begin{pmatrix}" + r" \\ ".join(rows) + r"\end{pmatrix}"


def row_latex(value: Value, show: Callable[[Any], str] = number_latex) -> str:
    """As `latex`, but with a vector written across, to sit in a line of text."""
    if not isinstance(value, tuple) or isinstance(value[0], tuple):
        return latex(value, show)
    return bracketed(", ".join(map(show, value)))


def bracketed(inside: str) -> str:
    return rf"\left({inside}\right)" if r"\frac" in inside else f"({inside})"


def signed_sum(terms: Sequence[str]) -> str:
    """Terms joined by + or, where one starts with a minus sign, by that sign."""
    rest = [f" - {term[1:]}" if term.startswith("-") else f" + {term}" for term in terms[1:]]
    return "".join([*terms[:1], *rest]) or "0"


def _as_read(reading: Reading, exactly: Callable[[Any], str]) -> Callable[[Any], str]:
    rounded = iter(reading.rounded)

    def show(number: Any) -> str:
        as_decimal = exact_decimal(number) if next(rounded) else None
        return (
            decimal(number, 10) if isinstance(number, Interval) else as_decimal or exactly(number)
        )

    return show


def _is_short(number: Number | int) -> bool:
    if isinstance(number, Surd):
        return all(
            max(radicand, abs(factor.numerator), factor.denominator) < _LONGEST_SURD_PART
            for radicand, factor in number.terms.items()
        )
    return not isinstance(number, Interval) and number.denominator < _LONGEST_DENOMINATOR


def _fraction(above: object, below: object) -> str:
    return rf"\frac{{{above}}}{{{below}}}"


def _surd(
    surd: Surd, root: Callable[[int], str], times: str, over: Callable[[str, int], str]
) -> str:
    terms = []
    for radicand, factor in sorted(surd.terms.items(), key=lambda term: term[1] < 0):
        above = str(abs(factor.numerator))
        if radicand > 1:
            above = root(radicand) if above == "1" else above + times + root(radicand)
        size = above if factor.denominator == 1 else over(above, factor.denominator)
        terms.append("-" * (factor < 0) + size)
    return signed_sum(terms)
