"""Output and code pasted from R, Python, MATLAB, Julia and others, cut down to its numbers."""

from ridgequiz.answers.reading.grammar import WORDS
from ridgequiz.answers.reading.labels import changes_meaning
from ridgequiz.answers.reading.patterns import Pattern, Rewrites, quoted
from ridgequiz.errors import UnreadableAnswer

_CODE = Rewrites(
    # Prompts, and the commands typed at them when output follows.
    (r"(?m)^(?:##|#>) ?", "", "#"),
    (r"\A(?:(?:>++|julia>|sage:|In ?\[\d+\]:=?|\(%i\d+\)) [^\n]*+\n)++", "", "\n"),
    (r"\A\s*+(?:>>++|Out ?\[\d+\](?://\w+)?[:=]|\(%o\d+\)|Ans(?= +[-\d]))", "", ">>|out|%o|ans"),
    # What is printed about a value's type or size.
    (r"\A\s*+\d++(?:-element| ?[*x] ?\d++) [A-Za-z][^\n]*+\n|\A\w++\[\d+,\d+\] *\n", "", "\n"),
    (r"(?m)^Diagonal Matrix *\n|(?<==) \d++\*\d++ *(?=\n)", "", "\n"),
    (r"\b\d++ ?[*x] ?\d++ (?=vector|matrix)", "", " vector| matrix"),
    (r"(?<=[=:]) \[1\](?= +-?\d)", "", "[1]"),
    (r",\s*+(?:dtype|device|grad_fn) ?= ?[\w.'\":<>]+", "", "dtype|device|grad_fn"),
    (r"\b(?:np|numpy|[mM]ath|sp|sympy|torch|pd|jnp|linalg|fractions)\.(?=[A-Za-z])", "", "."),
    (r"\b(?:Rational\{Int\d*\}|Float64|Any)(?=\[)|\bMASS::", "", "}[|64[|any[|::"),
    (r"(?<=\()(?:QQ|ZZ|RR|SR), ?|(?<=Vector\()\d++, ?(?=\[)", "", "matrix(|vector("),
    (r"\b(?i:float|int)(?:16|32|64)(?=\()", "float", "float|int"),
    (r"""(["'])(-?[\d./]++)\1""", r"\2", "\"|('"),
    (r"(?<=\d)(?:L|f0)\b", "", "l,|l)|f0"),
    # Other spellings of operations and of layout.
    (r"(?<=\d)\*\^", "e", "*^"),
    (r"(?<=[\])])(?:\.'|\.T\b|\^tr\b| ?transposed?\b)", "'", ".'|.t|tr"),
    (r"(?<=[\])' ])\.(?=[*/^])", "", ".*|./|.^"),
    (r"->", lambda m: "=>" if "=" in m.string else "=", "->"),
    (r"<-(?= )|:=|==", "=", "<-|:=|=="),
    (r"(?<![\d.])(\d++)⌟(\d++)⌟(\d++)", r"\1 \2/\3", "⌟"),
    (r"(?:\A|(?<==))\s*+([\d.]++e[-+]\d++) \* *\n([^=]*+)\Z", r"\1*[\2]", " *"),  # MATLAB's scale
    (r"\A<(<[^<>]*+>(?: ?\| ?<[^<>]*+>)++)>\Z", r"[\1]'", "<<"),  # Maple's columns
    (r"(?i)\brow ?1 ?[:=]([^:=]*)\brow ?2 ?[:=]([^:=]*+)\Z", r"[\1\n\2]", "row"),
)
_SERIES_FOOTER = Pattern(r"(?:Name: [^\n]{0,80})?dtype: \w+")
_NAME = r"(?:[^\W\d][\w.]*+|\(Intercept\))"
_HEADING = Pattern(rf"(?:(?:{_NAME}|\[,\d+\])\s*+)++")
_ROW_LABEL = Pattern(rf"(\[\d+,?\]|{_NAME})\s+(?=-?[\d.])")
_NUMBERED = Pattern(r"(\D*+)(\d{1,3})\D*+")


def without_printing(text: str) -> str:
    text = _CODE(text).strip()
    if "\n" not in text and not text.startswith("[1] "):
        return text
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    label = [lines.pop(0)] if lines[0].endswith(("=", ":")) and len(lines) > 1 else []
    return "\n".join(label + _table_body(lines))


def _table_body(lines: list[str]) -> list[str]:
    """The lines without the headings of their columns and rows."""
    if len(lines) < 2:
        return _without_row_labels(lines)
    if all(line[0] == line[-1] == "|" for line in lines):
        return [line.replace("|", " ").strip() for line in lines if line.strip("|-: ")]
    if _SERIES_FOOTER.regex.fullmatch(lines[-1]):
        return _without_index(lines[:-1]) or _without_row_labels(lines[:-1])
    headings = lines[0].split()
    named = bool(_HEADING.regex.fullmatch(lines[0])) and all(map(_is_name, headings))
    if named:
        _require_order(headings)
    numbered = headings == [str(i) for i in range(len(headings))]
    indexed = all(len(line.split()) == len(headings) + 1 for line in lines[1:])
    if (named or numbered) and indexed and len(lines) > 2 and (body := _without_index(lines[1:])):
        return body
    return _without_row_labels(lines[1:] if named else lines)


def _without_index(lines: list[str]) -> list[str]:
    """The lines without a first column that counts them; none if there is no such column."""
    index, rest = zip(*[line.partition(" ")[::2] for line in lines], strict=True)
    counts = [str(i) for i in range(len(lines) + 1)]
    return list(rest) if list(index) in (counts[:-1], counts[1:]) and all(rest) else []


def _without_row_labels(lines: list[str]) -> list[str]:
    labels = [match for line in lines if (match := _ROW_LABEL.regex.match(line))]
    if len(labels) < len(lines) or not all(_is_name(label[1]) for label in labels):
        return lines
    if labels[0][1].lower().startswith("col"):
        return lines
    _require_order([label[1] for label in labels])
    rows = [label.string[label.end() :] for label in labels]
    # R breaks a long vector into lines that each start with the place of their first entry.
    return [" ".join(rows)] if labels[0][1] == "[1]" else rows


def _is_name(word: str) -> bool:
    stem = word.rstrip("0123456789").lower()
    return (len(stem) == 1 or stem not in WORDS) and not changes_meaning(word)


def _require_order(names: list[str]) -> None:
    numbered = [match for name in names if (match := _NUMBERED.regex.fullmatch(name))]
    places = [int(match[2]) for match in numbered]
    if len({match[1] for match in numbered}) == 1 and places != sorted(set(places)):
        raise UnreadableAnswer(
            f"The headings {quoted(' '.join(names))} are out of order. Give the entries in order."
        )
