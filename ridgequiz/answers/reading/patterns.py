"""Regular expressions that cost nothing until an answer needs them."""

import re
from collections.abc import Callable
from functools import cached_property


class Pattern:
    """Compiled on first use, since compiling them all would slow the start of every command."""

    def __init__(self, source: str) -> None:
        self.source = source

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.source)


class Rewrites:
    """Substitutions made in order, each a pattern and its replacement."""

    def __init__(self, *rules: tuple[str, str | Callable[[re.Match[str]], str]]) -> None:
        self.rules = [(Pattern(source), replacement) for source, replacement in rules]

    def __call__(self, text: str) -> str:
        for pattern, replacement in self.rules:
            text = pattern.regex.sub(replacement, text)
        return text


def quoted(text: str) -> str:
    """A short, single-line quotation for a message."""
    text = " ".join(text.split())
    return f"'{text}'" if len(text) <= 40 else f"'{text[:18]} … {text[-18:]}'"
