"""Samples of a family's draws, and short ways to mark answers, for its own tests."""

from functools import cache

import ridgequiz as rq
from ridgequiz.families import find_family
from ridgequiz.model.family import LEVELS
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


def mistakes_never_made(name):
    """Those that a part lists, but that lead to a wrong answer in no sampled draw."""
    listed, made = set(), set()
    for problem in (problem for level in LEVELS for problem in sample(name, level)):
        for part in problem.parts:
            for mistake in part.mistakes:
                listed.add((part.id, mistake.id))
                if list(problem.mistaken_values(part, mistake, problem.answers)):
                    made.add((part.id, mistake.id))
    return listed - made


def share(problems, part_id, answer=True):
    return sum(problem.answers[part_id] == answer for problem in problems) / len(problems)


def mark_schemes(problems):
    return {tuple((part.id, part.marks) for part in problem.parts) for problem in problems}
