"""Draws each student a paper of fresh problems like those in which they lost marks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from ridgequiz.banks.bank import Entry
from ridgequiz.banks.setting import draw_whole, set_entry
from ridgequiz.errors import BadInput
from ridgequiz.exact import Rational
from ridgequiz.generation.generate import TRIES, Rank
from ridgequiz.generation.likeness import Neighbours
from ridgequiz.model.dice import Dice
from ridgequiz.model.problem import Problem
from ridgequiz.papers.codes import new_code
from ridgequiz.papers.look_alikes import entry_like
from ridgequiz.papers.paper import Key, Paper, Student

# A key's recipe has this, with the title of the worksheet followed up, in place of a plan.
FOLLOWS_UP = "follows_up"


class Weakness(Struct, frozen=True):
    """Problem `number` of a paper, the parts in which marks were lost, and the mistakes named."""

    number: int
    problem: Problem
    parts: frozenset[str]
    share_lost: Rational
    mistakes: frozenset[str]


class FollowUp(Struct, frozen=True):
    """One student's new paper, if any problem could be drawn for it.

    Both others are by the number of a problem on the earlier paper: `replaced` gives the family
    that stands in for a fixed one, and `left_out` those for which nothing can be drawn.
    """

    student: Student
    paper: Paper | None
    replaced: dict[int, str]
    left_out: list[int]


class _Flaws(NamedTuple):
    """What can be wrong with a draw, the gravest first."""

    missing_parts: int
    harmless_mistakes: int
    near_copies: int
    on_another_paper: int


# How many draws are looked through for one without each flaw.
_PATIENCE = _Flaws(TRIES, 300, 100, 10)


class FollowUps:
    """Draws the papers that follow up those of `earlier`, one student at a time."""

    def __init__(self, earlier: Key, seed: int, most: int | None = None) -> None:
        self._seed, self._most = seed, most
        self._codes = {paper.id for paper in earlier.papers}
        self._issued = {it.given.signature for paper in earlier.papers for it in paper.problems}
        self._failures: Counter[object] = Counter()

    def draw(self, student: Student, sat: Paper, weaknesses: Iterable[Weakness]) -> FollowUp:
        """Return the follow-up to the paper `sat`. If it must be short, the worst losses stay."""
        drawn: dict[int, Problem] = {}
        replaced, left_out = {}, []
        neighbours = Neighbours()
        for weakness in sorted(weaknesses, key=lambda it: -it.share_lost):
            if len(drawn) == self._most:
                break
            dice = Dice(self._seed, "follow-up", student.id, weakness.number)
            if (problem := self._fresh(weakness, sat.problems, neighbours, dice)) is None:
                left_out.append(weakness.number)
                continue
            drawn[weakness.number] = problem
            neighbours.add(problem.given)
            self._issued.add(problem.given.signature)
            if weakness.problem.level is None:
                replaced[weakness.number] = problem.family.name
        if not drawn:
            return FollowUp(student, None, replaced, left_out)
        problems = tuple([drawn[number] for number in sorted(drawn)])
        self._codes.add(code := new_code(problems, self._codes))
        return FollowUp(student, Paper(code, problems, student), replaced, left_out)

    def _fresh(
        self, weakness: Weakness, sat: Sequence[Problem], neighbours: Neighbours, dice: Dice
    ) -> Problem | None:
        """Return a new problem for the weakness, or None if no family has one."""
        if (entry := entry_like(weakness.problem, weakness.parts)) is None:
            return None
        try:
            return set_entry(entry, self._best(entry, weakness, sat, neighbours, dice), dice)
        except BadInput:  # the family has run out of problems, or no longer draws these parts
            return None

    def _best(
        self,
        entry: Entry,
        weakness: Weakness,
        sat: Sequence[Problem],
        neighbours: Neighbours,
        dice: Dice,
    ) -> Problem:
        """Return the whole problem with the least flaws that is worth looking for."""
        # A problem that states no numbers asks about ideas, and those should come back.
        before = Neighbours(it.given for it in sat if it.given.stated)
        used = neighbours.used | {it.given.signature for it in sat}
        # A search that has failed for others is cut short, so that a large class stays quick.
        search = entry.family.name, entry.level, entry.predictors, entry.parts, weakness.mistakes
        patience = [most // (1 + self._failures[search, at]) for at, most in enumerate(_PATIENCE)]

        def flaws(problem: Problem) -> _Flaws:
            return _Flaws(
                len(entry.parts_named - problem.letters.keys()),
                sum(not _goes_wrong(problem, entry, mistake) for mistake in weakness.mistakes),
                neighbours.clashes(problem.given) + before.clashes(problem.given),
                problem.given.signature in self._issued,
            )

        best = draw_whole(entry, dice, used, lambda it: Rank.of(flaws(it), patience))
        self._failures.update([(search, at) for at, it in enumerate(flaws(best)) if it])
        return best


def _goes_wrong(problem: Problem, entry: Entry, mistake_id: str) -> bool:
    """Whether the mistake gives a wrong answer to a part that the entry asks."""
    return any(
        True
        for part in problem.parts
        if entry.asks(part.id)
        for mistake in part.all_mistakes
        if mistake.id == mistake_id
        for _ in problem.mistaken_values(part, mistake, problem.answers)
    )
