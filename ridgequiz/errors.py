"""The faults that a user can mend. Each message says where the fault is and what to do."""

from collections.abc import Sequence


class BadInput(ValueError):
    """Something given to ridgequiz cannot be used. Commands print it and exit with status 1."""


class BadFamily(BadInput):
    """A family is unknown or will not load. A key that names it may be perfectly sound."""


class UnreadableAnswer(BadInput):
    """Typed text has no single reading. The message is plain text naming the cause and place."""


def suggestion(word: str, known: Sequence[str]) -> str:
    """A sentence offering the nearest known word, or else all of them."""
    from difflib import get_close_matches

    if nearest := get_close_matches(word.lower(), known, n=1):
        return f"Did you mean '{nearest[0]}'?"
    return f"Choose from: {', '.join(known)}."
