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
_RAISED = "[⁰¹²³⁴-⁹]"
_RAISED_AND_LOWERED = Rewrites(
    (rf"(?<!{_RAISED})({_RAISED}++)[⁄/]([₀-₉]+)", lambda m: _fraction(f"{m[1]}⁄{m[2]}"), "/|⁄"),
    (r"[¼-¾⅐-⅞]", lambda m: _fraction(m[0])),
    (r"(?<![\w)\]])([³⁴-⁹])√", lambda m: f"root[{_plain(m[1])}]", "√"),
    (r"[⁻¯](?=[0-9.√(])", "-", "⁻|¯"),  # a TI calculator's minus
    (rf"[⁺⁻]?{_RAISED}+(?:[⁄ᐟ]{_RAISED}+)?", lambda m: f"^({_plain(m[0]).replace('ᐟ', '/')})"),
    (r"[₀-₉]+", lambda m: f"_{_plain(m[0])}"),
    (r"[①-⒛]", "•"),  # these number the items of a list
)
_ACCENTS_AND_SCRIPTS = Rewrites(
    (r"[^\D0-9]", lambda m: str(int(m[0]))),
    (r"\d[\u0305\u0307](?:\d{0,20}[\u0305\u0307])*", lambda m: _recurring(m[0]), "\u0305|\u0307"),
    # Word's linear format, and SymPy's tall brackets.
    (r"[■█]\(((?:[^()]|\([^()]*+\))*+)\)", lambda m: f"[{m[1].replace('@', ';')}]", "■|█"),
    (r"(?m)^ *+[⎡⎢⎣⎛⎜⎝]|[⎤⎥⎦⎞⎟⎠] *+$", " ", "⎡|⎛"),
    (r"(?<![\d.])0·(?=\d)", "0.", "·"),
)

# Each spelling, and the LaTeX commands that mean it. Other commands lose only their backslash.
_COMMANDS = {
    "": "left right big Big bigl bigr Bigl Bigr bigg Bigg biggl biggr displaystyle textstyle "
    "hat widehat tilde vec boldsymbol bm mathbf mathit boxed fbox rm bf ! ( ) [ ]",
    " ": ", : > quad qquad enspace thinspace space",
    ";": "\\ cr",
    "frac": "dfrac tfrac cfrac nicefrac sfrac",
    "/": "div",
    "\\over": "over",  # left unread where its reach is unclear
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
_ARGUMENT = r"\s*+(\d|\{(?:[^{}]|\{[^{}]*+\})*+\})"
_SIDE_OF_OVER = r"((?:(?!\\over)[^{}=$&]|\{[^{}]*+\})++)"
_MATRIX = r"(?:[pbB]|small|psmall|bsmall)?matrix\*?"
_DOTTED = r"\\dot\s*+(?:\{\d\}|\d)"
_LATEX = Rewrites(
    # Chat programs and JSON double every backslash.
    (r"\A(?=[^\\]*+\\\\[a-zA-Z(])(?:[^\\]|\\\\)*+\Z", lambda m: m[0].replace(r"\\", "\\"), r"\\"),
    (r"\\(?:begin|end)\{(?:equation|align|aligned|displaymath)\*?\}|&\s*+(?==)", "", "begin"),
    (rf"\\begin\{{(?:array\}}\s*+\{{[lcr| ]*+|{_MATRIX})\}}", "[", "begin"),
    (rf"\\end\{{(?:array|{_MATRIX})\}}", "]", "end"),
    (r"\\\\\[[\d.]+(?:pt|ex|em|mm)\]", ";", r"\\["),
    (r"\\(?:text(?:rm|bf|it)?|math(?:rm|sf)|mbox|operatorname)\s*+\{([^{}]*+)\}", r"\1"),
    (r"\\(?:hat|widehat|tilde|vec|boldsymbol|bm|mathbf)\s*+\{(\\?[^\W\d]++)\}", r" \1"),
    (r"(?<=[\d.])\\(?:overline|bar)\s*+(?:\{\d+\}|\d)", lambda m: _recurring(m[0]), "overline|bar"),
    (rf"(?<=[\d.]){_DOTTED}(?:\d*+{_DOTTED})?", lambda m: _recurring(m[0]), r"\dot"),
    (
        rf"(?:^|(?<=[{{=$])){_SIDE_OF_OVER}\\over(?![a-z]){_SIDE_OF_OVER}(?=$|[}}=$])",
        r"\\frac{\1}{\2}",
        r"\over",
    ),
    (r"\\[dtc]?frac\s*+(\d)\s*+(\d)", r"\\frac{\1}{\2}", "frac"),
    (r"(\\[dtc]?frac|\\sqrt)\s*+(\d)(?![\d.])", r"\1{\2}"),
    (r"\\[dt]?binom" + _ARGUMENT + _ARGUMENT, r"[\1;\2]", "binom"),
    (r"(?<=\\sqrt)(?=\\)", " ", "sqrt\\"),
    (r"\\([a-zA-Z]+|[^\w.+-]|_)", lambda m: _COMMAND_SPELLINGS.get(m[1], m[1])),
    (r"(?<=[\d,;&])~", " ", "~"),
)
_HTML = Rewrites(
    (r"</?(?:p|div|span|strong|em)(?: [^<>]*+)?>", " ", "</"),
    (r"<br ?/?>", "\n", "<br"),
    (r"<sup>([^<>]*+)</sup>", r"^(\1)", "<sup"),
    (r"<sub>([^<>]*+)</sub>", r"_\1", "<sub"),
    (r"&(?:[a-z]{2,6}\d{0,2}|#\d{2,5});", lambda m: _entity(m[0]), ";"),
)
_MARKUP = Rewrites(
    (r"```[a-zA-Z]*\n|(?<!\d)[`$]|[`$](?!\d)", "", "`|$"),
    (r"(?<![\w)\]}*])\*\*(?=\S)([^*]*+(?:\*[^*]++)*+)(?<=\S)\*\*(?![\w(])", r"\1", "**"),
    (r"\{,\}(?=\d{3}(?!\d))", ",", "{,}"),
    (r"\{[,.]\}", ".", "{,}|{.}"),
    (r"\r\n?", "\n", "\r"),
    (r"\t", "  ", "\t"),
    # Long runs of white space say no more than short ones, and patterns cross them slowly.
    (r" {3,}", "  ", "   "),
    (r"\n\s*\n", "\n", "\n"),
)
_MARKED_UP = re.compile(r"[`$*{\r\t\n]|   ")
_QUOTED = Pattern(r"""(?s)(["'*_])(.+)\1\.?|'(.+)""")


def is_blank(text: str) -> bool:
    """Whether there is only white space, or the lone dash that Moodle writes for no response."""
    if not text.isascii():
        text = text.translate(_WITHOUT_INVISIBLE)
    text = text.strip()
    return len(text) <= 1 and text in _DASHES


def normalise(text: str) -> str:
    if "&" in text or "<" in text:
        text = _HTML(text)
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


def _entity(text: str) -> str:
    from html import unescape

    return unescape(text)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _fraction(text: str) -> str:
    top, bottom = _plain(text).split("⁄")
    return f"frac{{{top}}}{{{bottom}}}"


def _recurring(marked: str) -> str:
    """The digits under a bar or dots, in the one spelling that the tokens know."""
    return "‾" + "".join(filter(str.isdigit, marked))
