"""Sets numeric parts as multiple choice."""

from collections.abc import Container

from ridgequiz.model.dice import Dice
from ridgequiz.model.problem import Problem


def with_choices(problem: Problem, dice: Dice, only: Container[str] | None = None) -> Problem:
    """Every numeric part, or those named in `only`, with five options."""
    raise NotImplementedError
