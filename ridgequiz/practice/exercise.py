"""A problem as a practising student meets it."""

import json
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2s

from ridgequiz.answers.shapes import Symbolic, YesNo
from ridgequiz.model.family import Topic
from ridgequiz.model.part import Part
from ridgequiz.model.view import ProblemView
from ridgequiz.practice.hints import steps_by_part
from ridgequiz.practice.words import say


@dataclass(frozen=True, eq=False)
class Exercise(ProblemView):
    """`id` is enough to draw it again, and names no family."""

    id: str
    topic: Topic

    @cached_property
    def fingerprint(self) -> str:
        """A code shared by exercises with the same numbers and parts, however worded."""
        problem = self.problem
        numbers = problem.given.to_dict() or problem.entry  # a written problem has none
        return blake2s(json.dumps([numbers, *problem.letters]).encode(), digest_size=6).hexdigest()

    @property
    def precision(self) -> str:
        """How exact numbers must be, if any are to be typed."""
        typed = any(part.numeric and not part.options for part in self.problem.parts)
        return say("precision", self.problem.scheme) if typed else ""

    @property
    def scored_parts(self) -> list[Part]:
        """The parts that earn marks in practice, where nobody can mark a written one."""
        return [part for part in self.problem.parts if not part.by_hand]

    @property
    def takes_formulas(self) -> bool:
        return any(part.symbolic and not part.options for part in self.problem.parts)

    @cached_property
    def hint_steps(self) -> dict[str, list[int]]:
        """The indexes in `steps` of each part's hints, by its id."""
        return steps_by_part(self)

    def sets_trap(self, mistake_id: str) -> bool:
        """Whether this mistake would lead to a wrong answer here."""
        return any(
            True
            for part in self.problem.parts
            for mistake in part.all_mistakes
            if mistake.id == mistake_id
            for _ in self.problem.mistaken_values(part, mistake, self.problem.answers)
        )


def how_to_type(part: Part) -> str:
    """The form that an answer takes, as plain text."""
    match part.typed_shape:
        case ():
            return "a number"
        case (size,):
            return f"({_blanks(size)})"
        case (rows, columns):
            return f"[{'; '.join([_blanks(columns)] * rows)}]"
        case Symbolic():
            return "a formula"
        case YesNo():
            return "yes or no"
    return "in your own words" if part.by_hand else "a letter"


def _blanks(count: int) -> str:
    return ", ".join(["_"] * count)
