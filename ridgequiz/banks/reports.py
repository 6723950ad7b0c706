"""What an author should know of a family before setting it, measured on many draws."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

from ridgequiz.answers.showing import text
from ridgequiz.banks import no_work
from ridgequiz.banks.authored.checking import check_draws
from ridgequiz.banks.authored.definition import Place
from ridgequiz.banks.authored.drawing import Drawer
from ridgequiz.banks.bank import Bank, Entry
from ridgequiz.banks.faults import Faults
from ridgequiz.generation.fairness import why_unfair
from ridgequiz.generation.generate import draw_problem
from ridgequiz.generation.likeness import digits
from ridgequiz.model.dice import Dice
from ridgequiz.model.family import LEVELS, Family, Level
from ridgequiz.model.objective import USUAL, Objective
from ridgequiz.model.problem import Problem

_DRAWS_A_VARIANT = 6
_LEAST_DRAWS, _MOST_DRAWS = 100, 5_000
_SEARCHED, _SCORED = 36, 150


@dataclass(frozen=True)
class FamilyReport:
    family: str
    level: Level
    predictors: int | None  # unless it is the family's default
    objective: Objective
    drawn: int  # draws that were fit to set
    different: int
    estimate: int | None  # of how many problems there are in all; None if too many to tell
    rejected: float  # the share of all tries
    cause: str  # the commonest
    untidiest: dict[str, str]  # by part id
    coinciding: dict[str, float]  # the share of draws on which each mistake gives the key
    no_work: float
    script: str

    @property
    def is_guessable(self) -> bool:
        return self.no_work > no_work.LIMIT


def family_reports(bank: Bank, variants: int, faults: Faults) -> Iterator[FamilyReport]:
    """Yield a report on each of the bank's own families, at each level that changes it.

    A family is measured as its entries set it: with each number of predictors and each objective.
    """
    draws = min(max(_DRAWS_A_VARIANT * variants, _LEAST_DRAWS), _MOST_DRAWS)
    for family in bank.families:
        before = len(faults)
        check_draws(family, faults, variants)
        entries = [entry for entry in bank.entries if entry.family == family]
        varies = re.search(r"\b(level|numbers_from)\b", family.definition or "")
        levels = () if len(faults) > before else LEVELS if varies else LEVELS[1:2]
        settings = dict.fromkeys(map(_setting, entries or [Entry(family.name, family)]))
        for (predictors, objective), level in product(settings, levels):
            with faults.at(entries[0].line if entries else 1, family.name):
                yield _report(family, level, predictors, objective, draws)


def _setting(entry: Entry) -> tuple[int, Objective]:
    return entry.predictors or entry.family.predictors[0], entry.objective or USUAL


def _report(
    family: Family, level: Level, predictors: int, objective: Objective, draws: int
) -> FamilyReport:
    assert isinstance(family.draw, Drawer)
    dice, unmet = Dice("report", level), Counter[tuple[Place, str]]()
    drawer = family.draw.under(objective)
    draw = partial(draw_problem, family, dice, level, predictors, objective=objective)
    givens = [drawer.counting(dice, level, predictors, unmet) for _ in range(draws)]
    judged = [(it, why_unfair(it)) for it in (Problem.of(family, own, level) for own in givens)]
    fair = [problem for problem, why in judged if why is None] or [draw()]
    causes = Counter([why for _, why in judged if why])
    causes.update({f"{cause} (line {place.line})": n for (place, cause), n in unmet.items()})
    seen = Counter([problem.given.signature for problem in fair])
    cases = [no_work.case_of(draw()) for _ in range(_SEARCHED + _SCORED)]
    script = no_work.best_script(cases[:_SEARCHED])
    return FamilyReport(
        family.name,
        level,
        None if predictors == family.predictors[0] else predictors,
        objective,
        drawn=len(fair),
        different=len(seen),
        estimate=_estimate(list(seen.values())),
        rejected=causes.total() / (draws + unmet.total()),
        cause=causes.most_common(1)[0][0] if causes else "",
        untidiest=_untidiest(fair),
        coinciding=_coinciding(fair),
        no_work=no_work.share_earned(script, cases[_SEARCHED:]),
        script="; ".join(f"{id}: {rule!r}" for id, rule in script.items()),
    )


def _estimate(counts: Sequence[int]) -> int | None:
    """Return Chao's estimate, from how many problems came once and twice, to two figures."""
    once, twice = counts.count(1), counts.count(2)
    if sum(counts) - len(counts) < 3:
        return None
    unseen = once * (once - 1) // (2 * twice + 2)
    return max(len(counts), int(float(f"{len(counts) + unseen:.2g}"))) if unseen else len(counts)


def _untidiest(problems: Sequence[Problem]) -> dict[str, str]:
    printed: dict[str, list[str]] = {}
    for problem in problems:
        for part in (it for it in problem.parts if it.numeric):
            printed.setdefault(part.id, []).append(text(problem.answers[part.id]))
    return {id: max(answers, key=digits) for id, answers in printed.items()}


def _coinciding(problems: Sequence[Problem]) -> dict[str, float]:
    counts = Counter[str]()
    for problem in problems:
        for part in problem.parts:
            for mistake in part.mistakes:
                try:
                    gives_key = any(
                        map(problem.targets[part.id].equals, mistake.answers(problem.answers))
                    )
                except ValueError:
                    continue
                counts[f"{mistake.id} in {part.id}"] += gives_key
    return {name: count / len(problems) for name, count in counts.most_common() if count}
