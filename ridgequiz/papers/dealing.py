"""Deals the problems at one position of a class's papers, so that they are equal.

Every choice between draws looks at the family's whole problem, never at what the entry asks of it.
The one exception is the main answer of a student in the next seat, who can copy only what is asked.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ridgequiz.banks.bank import Entry
from ridgequiz.banks.setting import apply_entry, draw_whole, set_entry, with_total
from ridgequiz.exact import Rational
from ridgequiz.generation.generate import TRIES, Rank
from ridgequiz.generation.likeness import Neighbours
from ridgequiz.model.dice import Dice
from ridgequiz.model.problem import Problem
from ridgequiz.papers.lengths import Lengths
from ridgequiz.papers.shared_answers import main_answers
from ridgequiz.papers.spread import Spread

_LEAST_SAMPLE, _LARGEST_SAMPLE = 20, 120
# A search that keeps failing is cut short, until it wastes about this share of its patience.
_WASTE = 1 / 30


class _Flaws(NamedTuple):
    """What can be wrong with a draw, the gravest first."""

    repeated_paper: int
    missing_parts: int
    answers_next_door: int
    key_length: int
    clashes: int
    common_answer: int
    uneven_verdicts: int
    part_lengths: int
    scarce_answer: int
    common_numbers: int


# How many draws are looked through for one without each flaw.
_PATIENCE = _Flaws(TRIES * TRIES, 600, 1_500, 600, 150, 400, 120, 200, 60, 8)


class Samples:
    """Problems that are never issued, and show what each family offers a class of `size`."""

    def __init__(self, seed: int, size: int) -> None:
        self.size = size
        self._seed = seed
        self._drawn: dict[object, list[Problem]] = {}

    def of(self, entry: Entry) -> list[Problem]:
        """Return whole problems for the entry, or none if there is nothing to balance."""
        if entry.fixed or self.size == 1:
            return []
        kind = entry.family, entry.level, entry.predictors, entry.scheme, entry.objective
        if kind not in self._drawn:
            dice = Dice(self._seed, "sample", entry.family.name, entry.level)
            count = min(max(2 * self.size, _LEAST_SAMPLE), _LARGEST_SAMPLE)
            self._drawn[kind] = [draw_whole(entry, dice) for _ in range(count)]
        return self._drawn[kind]


class Dealer:
    """Deals problems like those `issued` at its position, with exactly their parts and marks."""

    def __init__(self, entry: Entry, samples: Samples, issued: Sequence[Problem] = ()) -> None:
        self._issued = issued
        sample = samples.of(entry)
        having = (apply_entry(entry, it) for it in sample if entry.parts_named <= it.letters.keys())
        self._model = issued[0] if issued else next(having, None)
        self._wanted = _family_parts(self._model) if self._model else entry.parts_named
        givens = [it.given for it in sample if self._wanted <= it.letters.keys()]
        self._lengths = Lengths(givens, [it.given for it in issued if givens])
        self._spread = Spread(samples.size, [g for g in givens if not self._lengths.excess(g)[0]])
        self._searches = 0
        self._failures: Counter[int] = Counter()  # by the index of a flaw
        for problem in issued:
            self.record(problem)

    def record(self, problem: Problem) -> None:
        """Note that a problem has gone on a paper."""
        self._spread.record(problem)

    def deal(
        self,
        entry: Entry,
        label: str,
        neighbours: Neighbours,
        repeats: Callable[[Problem], bool] = lambda _: False,
        beside: Sequence[Problem] = (),
    ) -> Problem:
        """Return the entry's problem for one paper, with dice seeded by `label`.

        `repeats` tells whether a problem would make this paper the same as another. `beside`
        holds the problems at this position of the papers in the seats around.
        """
        dice = Dice(label, "options")
        if entry.fixed:
            whole = draw_whole(entry, dice)
        else:
            whole = self._best(entry, Dice(label), neighbours, repeats, beside)
        return self._spread.with_even_letters(self._set(entry, whole, dice), dice)

    def _best(
        self,
        entry: Entry,
        dice: Dice,
        neighbours: Neighbours,
        repeats: Callable[[Problem], bool],
        beside: Sequence[Problem],
    ) -> Problem:
        """Return the whole problem with the least flaws that is worth looking for."""
        self._searches += 1
        tolerated = 1 + self._searches * _WASTE
        patience = [
            int(most / (1 + neighbours.compromises + self._failures[at] / tolerated))
            for at, most in enumerate(_PATIENCE)
        ]
        next_door = [main_answers(problem) for problem in beside]

        def flaws(problem: Problem) -> _Flaws:
            length, part_lengths = self._lengths.excess(problem.given)
            common, uneven, *lesser = self._spread.excess(problem.given)
            missing = len(self._wanted - problem.letters.keys())
            clashes = neighbours.clashes(problem.given)
            own = main_answers(problem, self._wanted) if beside else set()
            shared = sum([bool(own & theirs) for theirs in next_door])
            gravest = repeats(problem), missing, shared
            return _Flaws(*gravest, length, clashes, common, uneven, part_lengths, *lesser)

        best = draw_whole(entry, dice, neighbours.used, lambda it: Rank.of(flaws(it), patience))
        if flaws(best).missing_parts:
            # The family no longer draws such parts, so a classmate's numbers must do.
            unused = [it for it in self._issued if it.given.signature not in neighbours.used]
            again = [replace(it, parts=it.given.all_parts) for it in dice.shuffled(unused)]
            best = min([best, *again[: _PATIENCE.missing_parts]], key=flaws)
        left = flaws(best)
        self._failures.update([at for at, it in enumerate(left) if it])
        neighbours.compromises += bool(left.key_length or left.clashes)
        return best

    def _set(self, entry: Entry, whole: Problem, dice: Dice) -> Problem:
        """Return the problem with the model's parts and marks or, failing that, its total."""
        model = self._model
        if model is None:
            return set_entry(entry, whole, dice)
        if not self._wanted <= whole.letters.keys():
            problem = set_entry(entry, whole, dice)
            return replace(problem, parts=tuple(with_total(problem.parts, model.marks)))
        marks = {part.id: Rational(part.marks) for part in model.parts if part.id in whole.letters}
        problem = set_entry(
            replace(entry, parts=tuple(marks), marks=marks, total=None), whole, dice
        )
        order = {id: at for at, id in enumerate(marks)}
        parts = sorted(problem.parts, key=lambda part: order.get(part.id, len(order)))
        return replace(problem, parts=tuple(parts))


def _family_parts(problem: Problem) -> set[str]:
    return {part.id for part in problem.parts if not part.by_hand}
