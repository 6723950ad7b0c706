"""One spelling for each symbol, whether it came from a phone, LaTeX, Word or a calculator."""

import re
import unicodedata

from ridgequiz import limits
from ridgequiz.answers.reading.patterns import Pattern, Rewrites
from ridgequiz.errors import UnreadableAnswer

_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2060\u2061\ufe0e\ufe0f\ufeff"
_DASHES = "-‐‑‒–—―−﹣－"
_WITHOUT_INVISIBLE = dict.fromkeys(map(ord, _INVISIBLE))

# Each spelling, and the characters that mean it.
_CHARACTERS = {
    "": _INVISIBLE + "\u0302\u0303\u0304\u20d7ˆ",
    "-": _DASHES + "˗➖ー",
    "+": "➕",
    "*": "×✕⨯∗⋆★✖\u2062",
    "·": "⋅∙•",
    "/": "÷⁄∕➗",
    "⌟": "┘」˩",
    "'": "′’‘ʹʼ´‛",
    '"': "“”„«»",
    ".": "。٫",
    ",": "、،",
    ";": "؛¦",
    "[": "【⟦",
    "]": "】⟧",
    "(": "⟨〈〈〖",
    ")": "⟩〉〉〗",
    "|": "∣│",
    "||": "‖∥",
    "≈": "≃≅≒≐∼",
    "=": "≡≔",
    "=>": "⇒⟹∴⇔",
    "->": "→⟶↦",
    "^T": "ᵀᵗ⊤⊺",
    "E": "ᴇ⏨",
    "cbrt": "∛",
    "root[4]": "∜",
    "\n": "\v\f\x85\u2028\u2029",
    "β": "ß",
}
_TRANSLATION = {ord(mark): plain for plain, marks in _CHARACTERS.items() for mark in marks}

# Compatibility normalisation would turn 2² into 22 and 2¾ into 23/4, so these go first.
_RAISED_AND_LOWERED = Rewrites(
    (r"([⁰¹²³⁴-⁹]+)[⁄/]([₀-₉]+)", lambda m: _fraction(f"{m[1]}⁄{m[2]}")),
    (r"[¼-¾⅐-⅞]", lambda m: _fraction(m[0])),
    (r"(?<![\w)\]])([³⁴-⁹])√", lambda m: f"root[{_plain(m[1])}]"),
    (r"[⁻¯](?=[0-9.√(])", "-"),
    (r"[⁺⁻]?[⁰¹²³⁴-⁹]+(?:[⁄ᐟ][⁰¹²³⁴-⁹]+)?", lambda m: f"^({_plain(m[0]).replace('ᐟ', '/')})"),
    (r"[₀-₉]+", lambda m: f"_{_plain(m[0])}"),
    (r"[①-⓿]", "\ufffd"),
    (r"(?<=\d)[\u2009\u202f](?=\d{3}(?!\d))", " "),
)
_ACCENTS_AND_SCRIPTS = Rewrites(
    (r"(?![0-9])\d", lambda m: str(int(m[0]))),
    (r"(?:\d[\u0305\u0307])(?:\d{0,20}[\u0305\u0307])*", lambda m: _recurring(m[0])),
    (r"[■█]\(([^()]*+(?:\([^()]*+\)[^()]*+)*+)\)", lambda m: f"[{m[1].replace('@', ';')}]"),
    (r"(?m)^ *[⎡⎢⎣⎛⎜⎝]|[⎤⎥⎦⎞⎟⎠] *$", " "),
    (r"(?<![\d.])0·(?=\d)", "0."),
)

# Each spelling, and the LaTeX commands that mean it. Other commands lose only their backslash.
_COMMANDS = {
    "": "left right big Big bigl bigr Bigl Bigr bigg Bigg biggl biggr displaystyle textstyle "
    "hat widehat tilde vec boldsymbol bm mathbf mathit boxed fbox rm bf ! ( ) [ ]",
    " ": ", : > quad qquad enspace thinspace space",
    ";": "\\ cr",
    "frac": "dfrac tfrac cfrac nicefrac sfrac",
    "/": "div over",
    "*": "times cdot ast star",
    "≈": "approx simeq sim cong doteq",
    "=>": "Rightarrow Longrightarrow implies therefore iff",
    "->": "to rightarrow",
    "T": "top intercal",
    "'": "prime",
    "(": "langle",
    ")": "rangle",
    "[": "lbrack",
    "]": "rbrack",
    "||": "| Vert lVert rVert",
    "|": "vert lvert rvert",
    "...": "dots ldots cdots",
    "±": "pm mp",
    "≤": "le leq",
    "≥": "ge geq",
    "≠": "ne neq",
    "λ": "lambda",
    "β": "beta",
}
_COMMAND_SPELLINGS = {name: plain for plain, names in _COMMANDS.items() for name in names.split()}
_COMMAND_SPELLINGS[";"] = " "
_ARGUMENT = r"\s*(\d|\{(?:[^{}]|\{[^{}]*+\})*+\})"
_LATEX = Rewrites(
    (r"\\\\(?=[dt]?frac\{|sqrt\{|begin|end\{|left|right)(?!.*\\\\[^a-z])(?<![\d}]\\\\)", r"\\"),
    (r"\\(?:begin|end)\{(?:equation|align|aligned|displaymath)\*?\}", ""),
    (r"&\s*(?==|\\approx)", ""),
    (r"\\begin\{(?:array\}\s*\{[lcr| ]*|(?:[pbB]|small|psmall|bsmall)?matrix\*?)\}", "["),
    (r"\\end\{(?:array|(?:[pbB]|small|psmall|bsmall)?matrix\*?)\}", "]"),
    (r"\\\\\[[\d.]+(?:pt|ex|em|mm)\]", ";"),
    (r"\\(?:text(?:rm|bf|it)?|math(?:rm|sf)|mbox|operatorname)\s*\{([^{}]*)\}", r"\1"),
    (r"\\(?:hat|widehat|tilde|vec|boldsymbol|bm|mathbf)\s*\{(\\?[^\W\d]+)\}", r" \1"),
    (r"(?<=[\d.])\\(?:overline|bar)\s*(?:\{(\d+)\}|(\d))", lambda m: _recurring(m[0])),
    (
        r"(?<=[\d.])(?:\\dot\s*(?:\{\d\}|\d)(?:\d*\\dot\s*(?:\{\d\}|\d))?)",
        lambda m: _recurring(m[0]),
    ),
    (r"\\[dtc]?frac\s*(\d)\s*(\d)", r"\\frac{\1}{\2}"),
    (r"(\\[dtc]?frac|\\sqrt)\s*(\d)(?![\d.])", r"\1{\2}"),
    (r"\\[dt]?binom" + _ARGUMENT + _ARGUMENT, r"[\1;\2]"),
    (r"\\([a-zA-Z]+|.)", lambda m: _COMMAND_SPELLINGS.get(m[1], m[1])),
    (r"(?<=[\d,;&])~", " "),
)
_MARKUP = Rewrites(
    (r"```[a-zA-Z]*\n|[`$]", ""),
    (r"(?<![\w)\]}*])\*\*(?=\S)([^*]*+(?:\*[^*]++)*+)(?<=\S)\*\*(?![\w(])", r"\1"),
    (r"\{,\}(?=\d{3}(?!\d))", ","),
    (r"\{[,.]\}", "."),
    (r"\r\n?", "\n"),
)
_MARKED_UP = re.compile(r"[`$*{\r]")
_QUOTED = Pattern(r"""(?s)(["'*_])(.+)\1\.?|'(.+)""")


def is_blank(text: str) -> bool:
    """Whether there is only white space, or the lone dash that Moodle writes for no response."""
    if not text.isascii():
        text = text.translate(_WITHOUT_INVISIBLE)
    text = text.strip()
    return len(text) <= 1 and text in _DASHES


def normalise(text: str) -> str:
    if not text.isascii():
        text = _plain(_RAISED_AND_LOWERED(text).translate(_TRANSLATION)).translate(_TRANSLATION)
        text = _ACCENTS_AND_SCRIPTS(text)
        if len(text) > 4 * limits.ANSWER_CHARACTERS:
            raise UnreadableAnswer("The answer is too long once its symbols are spelt out.")
    if "\\" in text:
        text = _LATEX(text)
    if _MARKED_UP.search(text):
        text = _MARKUP(text)
    text = text.strip()
    if text[:1] in "\"'*_" and (match := _QUOTED.regex.fullmatch(text)):
        return (match[2] or match[3]).strip()
    return text


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _fraction(text: str) -> str:
    top, bottom = _plain(text).split("⁄")
    return f"frac{{{top}}}{{{bottom}}}"


def _recurring(marked: str) -> str:
    """The digits under a bar or dots, in the one spelling that the tokens know."""
    return "‾" + "".join(filter(str.isdigit, marked))
