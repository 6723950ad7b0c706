"""Regular expressions that cost nothing until an answer needs them."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import TypeAlias

Replacement: TypeAlias = str | Callable[[re.Match[str]], str]


class Pattern:
    """Compiled on first use, since compiling them all would slow the start of every command."""

    def __init__(self, source: str) -> None:
        self.source = source

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.source)


class Rewrites:
    """Substitutions made in order, each a pattern, its replacement and perhaps its cues.

    Cues are lower-case scraps of text, parted by "|", one of which every match holds. A rule whose
    cues are all absent is neither run nor compiled.
    """

    def __init__(self, *rules: tuple[str, Replacement] | tuple[str, Replacement, str]) -> None:
        self.rules = [
            (Pattern(rule[0]), rule[1], rule[2].split("|") if len(rule) == 3 else [""])
            for rule in rules
        ]

    def __call__(self, text: str) -> str:
        lowered = text.lower()
        for pattern, replacement, cues in self.rules:
            for cue in cues:
                if cue in lowered:
                    text = pattern.regex.sub(replacement, text)
                    lowered = text.lower()
                    break
        return text


def quoted(text: str) -> str:
    """A short, single-line quotation for a message."""
    text = " ".join(text.split())
    return f"'{text}'" if len(text) <= 40 else f"'{text[:18]} … {text[-18:]}'"
