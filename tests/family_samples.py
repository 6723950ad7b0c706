"""Samples of a family's draws, and short ways to mark answers, for its own tests."""

from functools import cache

import ridgequiz as rq
from ridgequiz.families import find_family
from ridgequiz.model.problem import Problem


@cache
def sample(name, level, count=60):
    return [rq.generate(name, seed, level) for seed in range(count)]


def stated(name, **given):
    """The family's problem with these numbers, written as a key stores them."""
    family = find_family(name)
    return Problem.of(family, family.givens.from_dict(given))


def outcomes(problem, **answers):
    """For each part answered: the mistake named, or else the status."""
    parts = rq.grade(problem, answers).parts
    return {part: parts[part].mistake or str(parts[part].status) for part in answers}


def share(problems, part_id, answer=True):
    return sum(problem.answers[part_id] == answer for problem in problems) / len(problems)
