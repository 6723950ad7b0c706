"""Removes the characters that no page can show and that a terminal would obey."""

import re

# Controls, text-direction overrides, lone surrogates and non-characters.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]"
)
_LINE_END = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")
_GAP = re.compile(r"[ \t\n]+")


def printable(text: str) -> str:
    """The text with plain line ends, and no other control character but tabs."""
    if text.replace("\n", "").isprintable():
        return text
    return _UNPRINTABLE.sub("", _LINE_END.sub("\n", text))


def one_line(text: str) -> str:
    """Printable text, with each run of spaces and line ends as one space."""
    return _GAP.sub(" ", printable(text))
