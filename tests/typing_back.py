"""Answers as a student would type them."""

from ridgequiz.answers.comparing import rounded_reading
from ridgequiz.answers.showing import reading_text, text


def exactly(value):
    return text(value)


def rounded(value, decimals=2):
    if isinstance(value, bool | str):
        return text(value)
    return reading_text(rounded_reading(value, decimals))


def key_typed(problem, style=exactly):
    """The whole key, by part id."""
    return {
        part.id: problem.right_letter(part) if part.options else style(problem.answers[part.id])
        for part in problem.parts
        if not part.by_hand
    }
