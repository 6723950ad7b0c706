"""Checks a LaTeX formula and converts it to MathML, from which other formats are written."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from math_core import LatexError, LatexToMathML

from ridgequiz import limits
from ridgequiz.errors import BadInput

CACHED_FORMULAS = 2048
INVISIBLE = frozenset("\u2061\u2062\u2063\u2064")

_CONVERTER = LatexToMathML(fancy_error=False)
_QUOTED_CHARACTERS = 200
# math-core accepts these, but they define commands or cannot be shown in every format.
_REFUSED = re.compile(
    r"\\(?:[egx]?def|let|global|(?:re)?new(?:command|environment)|providecommand"
    r"|DeclareMathOperator|(?:text)?color|tag|label|(?:eq)?ref)(?![A-Za-z])"
)
_ESCAPE = re.compile(r"\\[^A-Za-z]")
_ROW_GAP = re.compile(r"\\\\\[ *-?[\d.]+ *(?:pt|em|ex|mm|cm) *\]")
_NUMBERED = re.compile(r"\\(begin|end) *\{(align|gather|equation)\*?\}|\\no(?:number|tag)\b")
_UNNUMBERED = {"align": "aligned", "gather": "gathered"}
_ROW_MARKS = re.compile(r"\\begin\b|\\end\b|\\.")
_ACCENTS = {
    "ˆ": "\u0302",
    "¯": "\u0304",
    "‾": "\u0304",
    "˜": "\u0303",
    "˙": "\u0307",
    "¨": "\u0308",
    "ˇ": "\u030c",
    "˘": "\u0306",
    "´": "\u0301",
    "`": "\u0300",
    "→": "\u20d7",
    "←": "\u20d6",
}
_THREE_DOTS = re.compile(r"<mo[^>]*>([.·])</mo>(?:<mo[^>]*>\1</mo>){2}")
# A sign just after & in aligned equations carries on the line above, so it is not unary.
_CONTINUING_SIGN = re.compile(r'padding-left: 0;"><mo[^>]*>(?=[+−])')
_STRUCK = re.compile(r'<menclose notation="(?!box")')
_NESTING_MARKS = re.compile(r"\\.|[{}&]|[^ -~]")
_COMMANDS_A_CELL = 400
_DEEPEST = 120
_TOO_DEEP = "it is too long or too deeply nested, so split it up"


def refusal(tex: str, cause: str) -> BadInput:
    shown = tex if len(tex) <= _QUOTED_CHARACTERS else tex[:_QUOTED_CHARACTERS] + "…"
    return BadInput(f"The formula ${shown}$ cannot be typeset: {cause.rstrip('.')}.")


def normalised(source: str) -> str:
    """The formula on one line, without equation numbers or row gaps, which each format sets."""
    tex = " ".join(source.split())
    if tex.endswith("\\") and source[-1].isspace():
        tex += " "
    return _NUMBERED.sub(_unnumbered, _ROW_GAP.sub(r"\\\\", tex)) if "\\" in tex else tex


def _unnumbered(found: re.Match[str]) -> str:
    name = _UNNUMBERED.get(found[2])
    return f"\\{found[1]}{{{name}}}" if name else ""


@lru_cache(CACHED_FORMULAS)
def mathml(tex: str, display: bool) -> str:
    if cause := _fault(tex):
        raise refusal(tex, cause)
    try:
        markup = _CONVERTER.convert_with_local_state(tex, displaystyle=display)
    except LatexError as fault:
        raise refusal(tex, re.sub(r"^\d+: ", "", str(fault))) from fault
    markup = _THREE_DOTS.sub(_ellipsis, markup.replace("&ApplyFunction;", "\u2061"))
    if _STRUCK.search(markup):
        raise refusal(tex, "a line through or round a term is not supported, but \\boxed is")
    if _may_nest_deeply(tex) and _depth(fromstring(markup)) > _DEEPEST:
        raise refusal(tex, _TOO_DEEP)
    return _CONTINUING_SIGN.sub(r'padding-left: 0;"><mo form="infix">', markup)


def _ellipsis(dots: re.Match[str]) -> str:
    return "<mi>…</mi>" if dots[1] == "." else "<mi>⋯</mi>"


def structure(tex: str, display: bool) -> Element:
    return fromstring(mathml(tex, display))


def _fault(tex: str) -> str | None:
    """Return why to refuse a formula that math-core would mangle or run as code, or None."""
    if not tex.strip():
        return "it is empty"
    if refused := _REFUSED.search(tex):
        return f"{refused[0]} is not supported, so write the formula without it"
    if "%" in tex and "%" in _ESCAPE.sub("", tex):
        return r"% would hide the rest of it, so write \% for a percent sign"
    if "\\\\" in tex and _has_stray_row(tex):
        return r"\\ starts a new row only inside an environment, such as \begin{aligned}"
    if _may_nest_deeply(tex) and _is_too_deep(tex):
        return _TOO_DEEP
    return None


def _may_nest_deeply(tex: str) -> bool:
    return not tex.isascii() or tex.count("\\") + tex.count("{") > limits.NESTED_BRACKETS


def _is_too_deep(tex: str) -> bool:
    """math-core recurses on braces and on chains of commands, and crashes when the stack ends."""
    commands = [0]
    for mark in _NESTING_MARKS.findall(tex):
        if mark == "{":
            commands.append(commands[-1])
        elif mark == "}":
            commands = commands[:-1] or [0]
        elif mark in ("&", "\\\\"):
            commands[-1] = commands[-2] if len(commands) > 1 else 0
        else:
            commands[-1] += 1
        if len(commands) > limits.NESTED_BRACKETS or commands[-1] > _COMMANDS_A_CELL:
            return True
    return tex.count(r"\begin") > _COMMANDS_A_CELL


def _depth(root: Element) -> int:
    depth, level = 0, [root]
    while level := [child for parent in level for child in parent]:
        depth += 1
    return depth


def _has_stray_row(tex: str) -> bool:
    depth = 0
    for mark in _ROW_MARKS.findall(tex):
        depth += (mark == r"\begin") - (mark == r"\end")
        if mark == "\\\\" and not depth:
            return True
    return False


def fences(row: Element) -> tuple[str, str] | None:
    """Return the \\left and \\right brackets round a row, or None. Either may be empty."""
    if row.tag != "mrow" or len(row) < 2 or not (_stretches(row[0]) and _stretches(row[-1])):
        return None
    left, right = ("" if end.text in INVISIBLE else end.text or "" for end in (row[0], row[-1]))
    return left, right


def _stretches(element: Element) -> bool:
    return (
        element.tag == "mo"
        and (element.text or "") in "()[]{}|‖⟨⟩⌊⌋⌈⌉\u2063"
        and element.get("stretchy") != "false"
        and "minsize" not in element.attrib
    )


def accent(element: Element) -> str | None:
    """The combining character for the hat, bar or line that an element puts on its base."""
    mark = element[1].text or ""
    if element.get("accent") == "true":
        return "\u0305" if mark == "\u0332" else _ACCENTS.get(mark, mark)
    return mark if mark == "\u0332" else None


def alignment(cell: Element) -> str:
    found = re.search(r"text-align: (left|right)", cell.get("style", ""))
    return found[1] if found else "center"


def is_aligned(table: Element) -> bool:
    """Whether the rows are equations, rather than those of a matrix or of cases."""
    return table.get("displaystyle") == "true"


def ems(space: Element) -> float:
    """The width of a space, which is negative for \\! and its kin."""
    found = re.search(r"(-?[\d.]+)r?em", space.get("width") or space.get("style", ""))
    return float(found[1]) if found else 0
