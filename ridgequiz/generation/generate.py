"""From a family and dice to a problem fit to set."""

import secrets
from collections.abc import Callable, Container, Sequence
from heapq import heappop, heappush
from typing import Any, NamedTuple

from ridgequiz.errors import BadInput, suggestion
from ridgequiz.generation.fairness import slip_looks_copied, why_unfair
from ridgequiz.model.dice import Dice
from ridgequiz.model.family import LEVELS, Family, Level
from ridgequiz.model.objective import Objective
from ridgequiz.model.problem import Problem
from ridgequiz.model.scheme import Scheme

TRIES = 3_000
_ROUNDS = 4
_STANDARD = Scheme()


class Rank(NamedTuple):
    """How well a proposal suits its place. The default suits it perfectly."""

    flaws: tuple[int, ...] = ()  # compared in order, and less is better
    patience: int = 0  # how many proposals to see before settling for this one

    @classmethod
    def of(cls, flaws: tuple[int, ...], patience: Sequence[int]) -> "Rank":
        """Take the flaws and the patience for each, and wait as long as the worst one asks."""
        return cls(flaws, max([patience[at] for at, it in enumerate(flaws) if it], default=0))


def fresh_seed() -> int:
    """Too large to guess from a paper, and small enough for any JSON reader to keep whole."""
    return secrets.randbits(53)


def draw_problem(
    family: Family,
    dice: Dice,
    level: Level = "medium",
    predictors: int | None = None,
    scheme: Scheme = _STANDARD,
    used: Container[Any] = (),
    rank: Callable[[Problem], Rank] = lambda _: Rank(),
    objective: Objective | None = None,
) -> Problem:
    """Return a fair problem that asks every part, and whose `given.signature` is not in `used`.

    It is the best by `rank` of those proposed. Fairness is the costly test, so it comes last.
    """
    if family.draw is None:
        raise BadInput(f"'{family.name}' holds an instructor's own numbers, so none can be drawn.")
    if level not in LEVELS:
        raise BadInput(f"There is no level '{level}'. {suggestion(str(level), LEVELS)}")
    predictors = family.predictors[0] if predictors is None else predictors
    if predictors not in family.predictors:
        if len(family.predictors) == 1:
            raise BadInput(f"The number of predictors cannot be chosen for '{family.name}'.")
        allowed = " or ".join(map(str, sorted(family.predictors)))
        raise BadInput(f"'{family.name}' is drawn with {allowed} predictors, not {predictors}.")
    family.require_objective(objective)

    reason = "its draw proposed nothing"
    proposed = repeats = unfair = strict_until = 0
    waiting: list[tuple[Rank, int, Problem]] = []
    for left in reversed(range(TRIES)):
        given = family.propose(dice, level, predictors, objective)
        if given is not None:
            given = given.avoiding(dice, used)
            if given.signature in used:
                repeats += 1
            else:
                proposed += 1
                problem = Problem(family, given, given.all_parts, scheme, level)
                heappush(waiting, (rank(problem), proposed, problem))
        # Patience starts again, a few times, when the best turns out to be unfair.
        while waiting and (
            not left or waiting[0][0].patience * min(1 + unfair, _ROUNDS) <= proposed
        ):
            *_, problem = heappop(waiting)
            # A family in which this can never be avoided is still drawn, after a while.
            strict_until = strict_until if unfair else max(left - TRIES // 10, 0)
            if not (left > strict_until and slip_looks_copied(problem)):
                if (found := why_unfair(problem)) is None:
                    return problem
                reason = found
            unfair += 1
    if repeats:
        raise BadInput(
            f"'{family.name}' has too few different {level} problems for this request. "
            "Ask for fewer, add another family, or choose a harder level."
        )
    raise BadInput(f"'{family.name}' gave no usable {level} problem in {TRIES:,} tries: {reason}.")
