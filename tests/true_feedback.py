"""Recomputes what feedback says to random wrong answers.

Each chain of = or ≈ and each inequality between printed numbers is evaluated, in every family.
What a sentence claims in words is checked by tests/claims/NAME.py, whose `CLAIMS` has a function
for each `mistake_*` and `check_*` macro. It takes a `Said` and asserts, with NumPy, what is said.
"""

import importlib
import math
import random
import re
from dataclasses import dataclass
from itertools import pairwise, permutations

import numpy as np
from family_contract import WORDING, as_floats
from typing_back import exactly, rounded

from ridgequiz.answers.formulas.distractors import near_misses
from ridgequiz.answers.shapes import Choice, entries, reshape
from ridgequiz.answers.showing import is_short
from ridgequiz.exact import Rational, floats
from ridgequiz.marking.feedback import check_reports, named_mistake, part_feedback
from ridgequiz.marking.marker import mark_response


@dataclass
class Said:
    """Words, and the numbers that they are about, as floats and arrays."""

    words: str
    given: dict  # as a key stores them
    key: dict
    own: dict  # all that the student typed
    problem: object
    part: str = ""  # this and the next two are for a mistake
    answer: object = None
    earlier: dict = None  # what the mistake starts from: the key, or the student's own answers
    passed: bool = None  # for a check

    @property
    def from_own(self):
        return any(np.any(it != self.key[id]) for id, it in self.earlier.items())


def close(one, other):
    """Equal, allowing for answers that were rounded to two decimals."""
    return np.allclose(one, other, rtol=0.02, atol=0.011)


def as_numpy(value):
    return value if isinstance(value, bool | str | None) else np.array(floats(value))


def wrong_response(problem, rng):
    """Typed answers that mix right working with mistakes, slips, copies, inventions and blanks."""
    own, typed, care = dict(problem.answers), {}, rng.choice([0.2, 0.5, 0.7])
    for part in (part for part in problem.parts if not part.by_hand):
        value = (part.follow_through.values(own) or [own[part.id]])[0]
        if rng.random() > care:
            value = _gone_wrong(problem, part, value, own, rng)
        if rng.random() > 0.1:
            own[part.id] = value = _with_plain_zeros(value) if part.numeric else value
            exact = not part.numeric or (is_short(value) and rng.random() < 0.7)
            typed[part.id] = exactly(value) if exact else rounded(value)
    return typed


def _with_plain_zeros(value):
    """A narrow interval round 0 would be typed as 1e-155, which floats cannot tell from 0."""
    numbers = [Rational(0) if abs(floats(it)) < 1e-12 else it for it in entries(value)]
    return reshape(tuple(numbers), value)


def _gone_wrong(problem, part, value, own, rng):
    start = rng.choice([own, own, problem.answers])
    mistaken = [v for it in part.all_mistakes for v in problem.mistaken_values(part, it, start)]
    if mistaken and rng.random() < 0.6:
        return rng.choice(mistaken)
    if part.symbolic:
        return rng.choice(list(near_misses(value)) or [value])
    if not part.numeric:
        return rng.choice(part.shape.letters) if isinstance(part.shape, Choice) else not value
    copies = [own[it.id] for it in problem.parts if it.shape == part.shape and it is not part]
    numbers, kind = list(entries(value)), rng.random()
    if copies and kind < 0.2:
        return rng.choice(copies)
    if kind < 0.55:
        return reshape(tuple(Rational(rng.randint(-1, 3)) for _ in numbers), value)
    numbers[rng.randrange(len(numbers))] += Rational(rng.choice([-2, -1, 1, 2, 6]), 2)
    return reshape(tuple(numbers), value)


def check_feedback(problem, seed, responses=12):
    """Check all that is said to some wrong responses. Returns the macros whose claims were met."""
    claims = importlib.import_module("claims." + problem.family.name.replace("-", "_")).CLAIMS
    rng, met = random.Random(seed), set()
    given = as_floats(problem.given.to_dict())
    key = {id: as_numpy(value) for id, value in problem.answers.items()}
    for _ in range(responses):
        typed = wrong_response(problem, rng)
        grade = mark_response(problem, typed)
        own = {id: as_numpy(it.reading.value) for id, it in grade.parts.items() if it.reading}
        said = {}
        for id, mark in grade.parts.items():
            words = part_feedback(WORDING, problem, mark)
            check_arithmetic(words)
            check_entries(words, mark, own.get(id), key[id])
            why = named_mistake(WORDING, problem, mark)
            if why and mark.mistake in [it.id for it in mark.part.mistakes]:
                assert why.body, f"mistake_{mark.mistake} must take `earlier`: {typed} {problem}"
                earlier = {k: as_numpy(v) for k, v in (mark.earlier or problem.answers).items()}
                name = "mistake_" + mark.mistake.replace("-", "_")
                said[id] = name, Said(why.body, given, key, own, problem, id, own[id], earlier)
        for it in check_reports(WORDING, grade):
            check_arithmetic(it.arithmetic)
            words = " ".join(it.arithmetic.split())
            said[it] = f"check_{it.name}", Said(words, given, key, own, problem, passed=it.passed)
        for name, each in said.values():
            try:
                claims[name](each)
            except AssertionError as fault:
                raise AssertionError(f"{name}: {each.words} | {typed} | {problem}") from fault
            met.add(name)
    return met


def check_entries(words, mark, answer, key):
    """What is said of a vector's entries, signs and order."""
    if answer is None or not np.ndim(key):
        return
    rounded = np.reshape(mark.reading.rounded, key.shape)
    typed = {at: (answer[at], rounded[at]) for at in np.ndindex(key.shape)}
    if mark.part.unordered:
        if counted := re.search(r"(\d+) of the \d+ values (?:is|are) right", words):
            pairings = (sum(map(_same, order, key)) for order in permutations(typed.values()))
            assert int(counted[1]) == max(pairings), words
        assert "No entry is right" not in words or not any(
            _same(a, k) for a in typed.values() for k in key
        )
        return
    right = {at for at in np.ndindex(key.shape) if _same(typed[at], key[at])}
    if listed := re.search(r"Entr(?:y|ies) ([\d(][^.]*) (?:is|are) right", words):
        numbers = [int(it) - 1 for it in re.findall(r"\d+", listed[1])]
        assert set(zip(*[iter(numbers)] * key.ndim, strict=True)) <= right, words
    assert "No entry is right" not in words or not np.any(answer == key), words
    if "The numbers in" in words:
        assert close(np.sort(answer), np.sort(key)), words
    if "The entries of" in words:
        assert close(abs(answer), abs(key)), words


def _same(typed, key):
    number, is_rounded = typed
    return abs(number - key) <= (0.005 * min(1, 10 * abs(key) or 1) if is_rounded else 0) + 1e-9


_RELATION = re.compile(r"(=|<|>|\\approx|\\le\b|\\ge\b|\\neq?\b)")
_HOLDS = {
    "<": lambda a, b: np.all(a < b),
    ">": lambda a, b: np.all(a > b),
    r"\le": lambda a, b: np.all(a <= b),
    r"\ge": lambda a, b: np.all(a >= b),
    r"\ne": lambda a, b: np.any(a != b),
    r"\neq": lambda a, b: np.any(a != b),
}


def check_arithmetic(markdown):
    """Evaluate each relation that has plain numbers on both sides."""
    for formula in re.findall(r"\$+([^$]+)\$+", markdown):
        pieces = _RELATION.split(formula)
        sides = map(value_of, pieces[::2])
        for relation, (left, right) in zip(pieces[1::2], pairwise(sides), strict=True):
            if left is not None and right is not None:
                equal = np.allclose(left, right, rtol=2e-3, atol=2e-2 if "." in formula else 1e-9)
                assert _HOLDS[relation](left, right) if relation in _HOLDS else equal, formula


def value_of(latex):
    """The number or vector that LaTeX stands for, or None if it has a symbol in it."""
    code = re.sub(r"\\left|\\right|\\,", "", latex).strip(" .,")
    code = code.replace(r"\times", "*").replace(r"\div", "/")
    for _ in range(4):
        code = re.sub(r"\\sqrt\{([^{}]*)\}", r"(√(\1))", code)
        code = re.sub(r"\\t?frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", code)
    code = re.sub(r"(?<=[\d)])\s*\(", "*(", code).replace("^", "**")
    if not re.fullmatch(r"[-+*/()√\d., ]+", code):
        return None
    try:
        return np.array(eval(code.replace("√", "root"), {"root": math.sqrt}), dtype=float)
    except (SyntaxError, TypeError):
        return None
