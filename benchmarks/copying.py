"""How often the report lists honest scripts, and how often it lists copied ones.

Give class sizes, then any bundled bank or families: python benchmarks/copying.py 30,180 exam-review
"""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from msgspec import structs

from ridgequiz.answers.comparing import rounded_reading
from ridgequiz.answers.shapes import Value
from ridgequiz.answers.showing import reading_text, text
from ridgequiz.banks.finding import load_bank
from ridgequiz.banks.selecting import bank_of
from ridgequiz.families import family_names
from ridgequiz.gradebook.student_marks import ScriptMarker
from ridgequiz.model.dice import Dice
from ridgequiz.model.problem import Problem
from ridgequiz.papers.issuing import draw_key, more_papers
from ridgequiz.papers.paper import Key
from ridgequiz.papers.plans import plan_of
from ridgequiz.submissions import misfits
from ridgequiz.submissions.script import Script
from ridgequiz.submissions.simulation import simulate_class

HONEST, COPIED = 1_000, 100
MISREAD = ("xty", "ls", "t", "lam", "point")


@cache
def key_typed(problem: Problem, rounded: bool) -> dict[str, str]:
    """Return the right answers, as a student would type them."""
    typed = {}
    for part in problem.parts:
        if part.options:
            typed[part.id] = problem.right_letter(part)
        elif not part.by_hand:
            value, decimals = problem.answers[part.id], problem.scheme.decimals
            typed[part.id] = (
                reading_text(rounded_reading(value, decimals))
                if rounded and part.numeric
                else text(value)
            )
    return typed


def copied(key: Key, script: Script, whole: bool, rounded: bool, dice: Dice) -> Script:
    """Return the script with another paper's key in place of one question, or of all."""
    source = dice.choice([paper for paper in key.papers if paper is not script.paper])
    one = dice.between(0, len(source.problems) - 1)
    answers = [
        key_typed(problem, rounded) if whole or at == one else script.answers[at]
        for at, problem in enumerate(source.problems)
    ]
    return replace(script, answers=tuple(answers))


def misread(script: Script, dice: Dice) -> Script:
    """Return a script that gets one given of each problem wrong, and then works perfectly."""

    def changed(field: Value) -> Value:
        if not isinstance(field, tuple):
            return dice.choice([-field, field + 1, field - 1, 2 * field, field / 2])
        at = dice.between(0, len(field) - 1)
        return (*field[:at], changed(field[at]), *field[at + 1 :])

    answers = []
    for problem, typed in zip(script.paper.problems, script.answers, strict=True):
        given = problem.given
        names = [name for name in MISREAD if getattr(given, name, None)]
        try:
            name = dice.choice(names)
            other = structs.replace(given, **{name: changed(getattr(given, name))})
            answers.append({**typed, **{id: text(other.key[id]) for id in typed}})
        except (ArithmeticError, AssertionError, LookupError, TypeError, ValueError):
            answers.append(dict(typed))
    return replace(script, answers=tuple(answers))


def guessed(unissued: Key, script: Script, dice: Dice) -> Script:
    """Return a script of the most plausible guesses: each is the key of some unissued paper."""
    answers = [
        {
            id: key_typed(dice.choice(unissued.papers).problems[at], False).get(id, "")
            for id in typed
        }
        for at, typed in enumerate(script.answers)
    ]
    return replace(script, answers=tuple(answers))


def chances(index: misfits.PaperIndex, scripts: Iterable[Script]) -> list[float]:
    """Return the chance stated for each script, whether or not it would be listed."""
    fits = [
        index.fit_of(misfits.wrong_answers(marks.grades), 1)
        for marks in map(ScriptMarker().mark, scripts)
    ]
    return [fit.chance if fit else 1 for fit in fits]


def summary(found: Sequence[float]) -> str:
    counts = [f"{sum(it <= 1 / n for it in found)} under 1/{n}" for n in (10, 100, 1_000, 10_000)]
    return f"{sum(it <= misfits.LISTED for it in found)} listed ({', '.join(counts)})"


def main(sizes: str, names: Sequence[str]) -> None:
    drawn = set(names) <= set(family_names())
    bank = bank_of(names) if drawn else load_bank(names[0])
    for size in map(int, sizes.split(",")):
        key, dice = draw_key(bank, size, versions=size), Dice("copying")
        index, scripts = misfits.PaperIndex(key.papers), simulate_class(key, HONEST)
        others = tuple(more_papers(plan_of(bank, Dice(size, "plan")), -size, (), [None] * 200))
        unissued = Key(others)
        print(f"{size} papers", flush=True)
        for kind, honest in {
            "with the usual mistakes": scripts,
            "that misread a given": [misread(it, dice) for it in scripts],
            "that guess": [guessed(unissued, it, dice) for it in scripts],
        }.items():
            print(f"  {HONEST} honest scripts {kind}: {summary(chances(index, honest))}")
        for whole in (False, True):
            for rounded in (False, True):
                copies = [copied(key, it, whole, rounded, dice) for it in scripts[:COPIED]]
                what = (
                    f"{'a paper' if whole else 'a question'}, {'rounded' if rounded else 'exact'}"
                )
                print(f"  {COPIED} copies of {what}: {summary(chances(index, copies))}")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
