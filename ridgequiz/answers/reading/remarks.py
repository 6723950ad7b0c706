"""What students add round a value without changing it: reasons, precision, the part's letter."""

from ridgequiz.answers.reading.arrays import Size
from ridgequiz.answers.reading.labels import changes_meaning
from ridgequiz.answers.reading.patterns import Pattern, Rewrites

_PRECISION = (
    r"(?:(?:rounded|correct|accurate) )?(?:to )?(?:\d\d?|two|three|four) ?(?:d\.? ?p|s\.? ?f|places"
    r"|decimals?(?: places?)?|sig(?:nificant|\.)? ?(?:fig(?:ure)?s?|digits))\b\.?"
)
without_trimmings = Rewrites(
    (r"^(?:Q(?:uestion)? ?)?(?:\d{1,3} ?)?\(?[a-h]\)[.:]? ++(?![=≈])|^[•·] ", "", ")|•|·"),
    (
        rf"(?i)(?:^|,? |(?=[(\[]))(?:[(\[]{_PRECISION}[)\]]|{_PRECISION})",
        "",
        "dp|d.p|d p|d. p|sf|s.f|s f|s. f|decimal|sig|places",
    ),
    (r"(?i),? (?:\(|(?=.*[^)]$))(?:approx(?:imately|\.)?|rounded)\)?\.?$", " ≈", "approx|rounded"),
    # A solver's one solution, and the zero imaginary parts of NumPy's eigenvalues.
    (r"^[\[{]{1,2}+([^\W\d]++) ?(?:->|:) ?([^\[\]{},]++)[\]}]{1,2}$", r"\1 = \2", "}"),
    (r"(?<=[\d.]) *+\+0\.?0*+j", "", "j"),
    (r"(?<!\.)\.$|[?✓✔✅]$", "", ".|?|✓|✔|✅"),
    (r"\A([^<>!]*[=≈][^<>=]*[\d)}]) ?(?:>=?|≥) ?0$", r"\1", ">|≥"),
)
_REASON = Pattern(
    r"(?i),?\s(?P<reason>because|since|(?:as|where) (?=[^\W\d]|\|))"
    r"|,?\s(?:by|from|using|after) (?=[^\W\d])|\s(?:#|--?) (?=[a-z]{3,} )"
    r"|,\s(?=(?:in|not |non-)?(?:active|binding)$)|\s(?=\(I think\)$)"
    r"|\s\((?=[a-z]{2,}+(?![({\d]))(?!lambda|beta|sqrt|root)(?=(?:[^()]|\([^()]*+\))*+\)$)"
)
_SECOND_THOUGHT = Pattern(r"(?i)\b(?:or|but|maybe|instead|actually|so|therefore|hence|thus)\b|=>")
_RESULT = Pattern(r"[=≈] ?-?\d(?![^()]*+\))")
_CONDITION = Pattern(
    r"(?i)\(?\b(?:at|if|for|with|when|given|using) (?:λ|lambda|t) ?= ?[\d./]++(?!\S*\d)\)?,?"
)
_ASIDE = Pattern(r"(?<=[\d)\]}'T]) \(([=≈](?:[^()]|\([^()]*+\))++|or [^()]++)\)$")
_RESTATEMENT = Pattern(r"(?<=[\d)}]) \((-?[\d.,/]++)\)$")
_without_verdict = Rewrites((r"(?:\bnot|n't) (?:active|binding|bind|tight)", ""))


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def alters_the_value(remark: str) -> bool:
    """A remark such as "the bound is not active" has a "not", but denies no value."""
    return changes_meaning(_without_verdict(remark))


def without_remarks(text: str, size: Size) -> str:
    """The text without a closing reason or condition, and with "5/4 (1.25)" made a chain."""
    text = _without_reason(text)
    if "=" in text and has_digit(unconditional := _CONDITION.regex.sub("", text)):
        text = unconditional.strip()
    if not text.endswith(")"):
        return text
    text = _ASIDE.regex.sub(r" \1", text)
    return text if size else _RESTATEMENT.regex.sub(r" ≈ \1", text)


def _without_reason(text: str) -> str:
    digit = next((place for place, mark in enumerate(text) if mark.isdigit()), len(text))
    reason = _REASON.regex.search(text, digit) if " " in text[digit:] else None
    if not reason or _SECOND_THOUGHT.regex.search(remark := text[reason.start() :]):
        return text
    # Only "because" and its like make sure that what follows is not more of the calculation.
    goes_on = alters_the_value(remark) or _RESULT.regex.search(remark)
    return text if goes_on and not reason["reason"] else text[: reason.start()]
