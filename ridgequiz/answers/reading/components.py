"""A vector or matrix given entry by entry, such as "b2 = 1/6, b1 = 7/6"."""

import re
from itertools import pairwise, product

from ridgequiz.answers.reading.arithmetic import Calculator, Quantity
from ridgequiz.answers.reading.arrays import ANY, Rows, Size
from ridgequiz.answers.reading.chains import members, read_chain
from ridgequiz.answers.reading.labels import check_label
from ridgequiz.answers.reading.patterns import Pattern, Rewrites, quoted
from ridgequiz.errors import UnreadableAnswer

_COMPONENT = Pattern(
    r"""(?<![^\s,;(\[{=≈:&])["']?(?P<name>"""
    r"(?P<stem>[^\W\d_]{1,12}+(?:[_ ]?hat)?)\*?[_ ]?[\[({]?(?P<index>\d{1,2}+|\d,\d)[\])}]?"
    r"(?:_?hat|\^?\*|\^(?:[^\W\d]++|\{[^\W\d]++\}))?"
    r"""|(?P<letter>[xyzA-H]))["']? *+(?:[=≈:]|(?<=\d )(?=-?\d++\.\d))"""
)
_NAMES_TOGETHER = Rewrites(
    (r"^((?:[^\W\d_]++_?\d, ?)++[^\W\d_]++_?\d) ?(?=[=≈])", r"(\1) ", ","),
    (r"(?<=[^\W\d_])_\{?1,_?2\}?(?= ?[=≈])", "", "1,"),
)
_EIGENVALUE = Pattern(r"(?:^|,? (?:or|and) |[,;\n] ?)(?:λ|lambda|d) ?= ?([-\d./]++)")
_OPENING = Pattern(r"(?:\bc)?[(\[{]++\s*+$")


def with_entries_together(text: str) -> str:
    """A vector as one step, if it came as "d1, d2 = 4, 14" or as the roots "λ = 4 or λ = 14"."""
    roots = _EIGENVALUE.regex.findall(text)
    if len(roots) > 1 and not _EIGENVALUE.regex.sub("", text):
        return f"({', '.join(roots)})"
    return _NAMES_TOGETHER(text)


def with_components_joined(steps: list[str]) -> list[str]:
    """The steps of some working, with each run of named entries made into one step."""
    joined = steps[:1]
    for before, step in pairwise(steps):
        if _COMPONENT.regex.match(step) and _COMPONENT.regex.search(before):
            joined[-1] += f", {step}"
        else:
            joined.append(step)
    return joined


def read_components(text: str, size: Size, calculator: Calculator) -> Rows | None:
    """The named entries put in order; None if the text is not of this kind."""
    names = list(_COMPONENT.regex.finditer(text)) if size else []
    # Capitals name a table's rows. In "H = A = [2 1; 1 2]" they name the whole.
    if len(names) < 2 or (len(size) == 2 and all(name["letter"] for name in names)):
        return None
    lead = text[: names[0].start()]
    if opening := _OPENING.regex.search(lead):
        lead, text = lead[: opening.start()], text[: -sum(map(opening[0].count, "([{"))]
    for label in members(lead):
        check_label(label, size)
    values = _values(names, text, calculator)
    if size == (ANY,):
        size = (len(names),)
    places = [_place(name) for name in names]
    if len({name["stem"] and name["stem"].lower() for name in names}) == 1 and ANY not in size:
        for first in (1, 0):
            if sorted(places) == _places(size, first):
                ordered = [values[places.index(place)] for place in sorted(places)]
                return [ordered[i : i + size[-1]] for i in range(0, len(ordered), size[-1])]
    given = quoted(", ".join(name["name"] for name in names))
    count = "×".join(map(str, size)) if ANY not in size else "matrix's"
    raise UnreadableAnswer(f"The names {given} do not give each of the {count} entries once.")


def _values(names: list[re.Match[str]], text: str, calculator: Calculator) -> list[Quantity]:
    values: list[Quantity] = []
    end = len(text)
    for name in reversed(names):
        piece, end = text[name.end() : end].strip(), name.start()
        if piece or not values:
            piece = piece.removesuffix("and").rstrip(" \n,;&")
            values.append(read_chain(piece or name["name"] + " =", (), calculator)[0][0])
        else:  # b1 = b2 = 1/2
            values.append(values[-1])
    return values[::-1]


def _place(name: re.Match[str]) -> int:
    if letter := name["letter"]:
        return ord(letter) - ord("A" if letter.isupper() else "x") + 1
    return int(name["index"].replace(",", ""))


def _places(size: Size, first: int) -> list[int]:
    """The subscripts of the entries, counting from `first`: 1, 2, ... or 11, 12, 21, ..."""
    ranges = [range(first, first + length) for length in size]
    return [int("".join(map(str, subscripts))) for subscripts in product(*ranges)]
