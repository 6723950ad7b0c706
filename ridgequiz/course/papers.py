"""Draws papers from a plan: all different, and alike in their parts, marks and arithmetic."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import median_low

from ridgequiz import limits
from ridgequiz.answers.showing import text
from ridgequiz.course.banks.bank import Bank, Entry
from ridgequiz.course.banks.setting import draw_entry, with_total
from ridgequiz.course.plans import Plan, plan_of
from ridgequiz.course.recipe import recipe_of
from ridgequiz.course.sheet_codes import new_code
from ridgequiz.course.sheets import Key, Sheet, Student
from ridgequiz.drawing.generate import fresh_seed
from ridgequiz.errors import BadInput
from ridgequiz.model.dice import Dice
from ridgequiz.model.problem import Problem

__all__ = ["draw_entry", "draw_key", "draw_sheet", "effort", "more_sheets", "shared_papers"]

Paper = tuple[Problem, ...]

_TRIAL_PAPERS = 7
_TRIES_FOR_PARTS = 40
_TRIES_FOR_BALANCE = 40
_TRIES_FOR_NOVELTY = 1_000
# A paper's effort is within a tenth of the usual, or within these few digits if that is more.
_TOLERANCE, _LEAST_TOLERANCE = 10, 3
_DIGIT = re.compile(r"\d")


def draw_sheet(bank: Bank, seed: int | None = None) -> Sheet:
    """One paper for nobody in particular."""
    return draw_key(bank, seed).sheets[0]


def draw_key(
    bank: Bank,
    seed: int | None = None,
    *,
    students: Sequence[Student] = (),
    versions: int = 1,
    count: int | None = None,
) -> Key:
    """A paper for each student, or else `versions` papers. `count` sets their length."""
    seed = fresh_seed() if seed is None else seed
    _require_class_size(len(students) or versions)
    plan = plan_of(bank, Dice(seed, "plan"), count)
    sheets = more_sheets(plan, seed, (), students or [None] * versions)
    return Key(sheets, bank.title, bank.instructions, bank.notation, seed, recipe_of(plan))


def more_sheets(
    plan: Plan, seed: int, issued: Sequence[Sheet], students: Sequence[Student | None]
) -> tuple[Sheet, ...]:
    """A paper for each student, like those already issued but the same as none of them."""
    _require_class_size(len(issued) + len(students))
    models = [sheet.problems for sheet in issued]
    if not issued and len(students) > 1:
        models = _trial_papers(plan, seed)
    setter = _Setter(plan, models)
    seen = {_contents(sheet.problems) for sheet in issued}
    codes = {sheet.id for sheet in issued}
    sheets = []
    for student in students:
        paper = setter.new_paper(Dice(seed, "paper", len(codes)), seen)
        sheets.append(Sheet(new_code(paper, codes), paper, student, plan.sections))
        seen.add(_contents(paper))
        codes.add(sheets[-1].id)
    return tuple(sheets)


def shared_papers(sheets: Iterable[Sheet]) -> int:
    """How many of the sheets have the same problems as another."""
    counts = Counter(_contents(sheet.problems) for sheet in sheets)
    return sum(count for count in counts.values() if count > 1)


def effort(problem: Problem) -> int:
    """The size of the arithmetic: how many digits its givens and exact answers have."""
    answers = [text(problem.answers[part.id]) for part in problem.parts if part.numeric]
    return len(_DIGIT.findall(f"{problem.given.to_dict()}{answers}"))


class _Setter:
    """Sets papers with the parts and marks of the first model, and the effort of the middle one."""

    def __init__(self, plan: Plan, models: Sequence[Paper]) -> None:
        self.plan = plan
        self.pattern = models[0] if models else None
        self.usual = median_low(sum(map(effort, paper)) for paper in models) if models else None

    def new_paper(self, dice: Dice, seen: set[frozenset[object]]) -> Paper:
        for attempt in range(_TRIES_FOR_NOVELTY):
            entries = self._entries(dice)
            paper = self.paper(entries, dice)
            # A small family may have no unused paper of the usual effort left.
            if attempt < _TRIES_FOR_BALANCE:
                paper = self._balanced(entries, paper, dice)
            if _contents(paper) not in seen:
                return paper
            if all(entry.fixed for entry in entries) and attempt >= self._picks:
                return paper
        raise BadInput(
            f"Only about {len(seen):,} different papers can be made of these problems. "
            "Put more problems on the sheet, or choose a harder level."
        )

    def paper(self, entries: Sequence[Entry], dice: Dice) -> Paper:
        used = {entry.given.essence for entry in entries if entry.given is not None}
        problems = []
        for position, entry in enumerate(entries):
            problems.append(self._problem(position, entry, dice, used))
            used.add(problems[-1].given.essence)
        return tuple(problems)

    @property
    def _picks(self) -> int:
        """How long to look for a new pick of fixed problems, before issuing one again."""
        return _TRIES_FOR_BALANCE if any(len(place) > 1 for place in self.plan.places) else 0

    def _entries(self, dice: Dice) -> list[Entry]:
        chosen: list[Entry] = []
        taken: set[str] = set()
        for place in self.plan.places:
            chosen.append(dice.choice([e for e in place if e.id not in taken] or place))
            taken.add(chosen[-1].id)
        return chosen

    def _problem(self, position: int, entry: Entry, dice: Dice, used: set[object]) -> Problem:
        if self.pattern is None or entry.fixed:
            return draw_entry(entry, dice, used)
        model = self.pattern[position]
        for _ in range(_TRIES_FOR_PARTS):
            problem = draw_entry(entry, dice, used)
            if outline(problem) == outline(model):
                return problem
        return replace(problem, parts=tuple(with_total(problem.parts, model.marks)))

    def _balanced(self, entries: Sequence[Entry], paper: Paper, dice: Dice) -> Paper:
        """Draw problems again, keeping each that brings the paper nearer to the usual effort."""
        drawn = [position for position, entry in enumerate(entries) if not entry.fixed]
        if self.usual is None or not drawn:
            return paper
        problems = list(paper)
        excess = sum(map(effort, problems)) - self.usual
        for _ in range(_TRIES_FOR_BALANCE):
            if abs(excess) <= max(self.usual // _TOLERANCE, _LEAST_TOLERANCE):
                break
            position = dice.choice(drawn)
            used: set[object] = {problem.given.essence for problem in problems}
            other = self._problem(position, entries[position], dice, used)
            change = effort(other) - effort(problems[position])
            if abs(excess + change) < abs(excess):
                problems[position], excess = other, excess + change
        return tuple(problems)


def outline(problem: Problem) -> list[tuple[object, ...]]:
    """What must agree between two papers at one position."""
    return [(part.id, part.marks) for part in problem.parts]


def _trial_papers(plan: Plan, seed: int) -> list[Paper]:
    dice = Dice(seed, "trials")
    papers: list[Paper] = []
    for _ in range(_TRIAL_PAPERS):
        setter = _Setter(plan, papers[:1])
        papers.append(setter.paper(setter._entries(dice), dice))
    return papers


def _contents(paper: Paper) -> frozenset[object]:
    """Equal for two papers with the same problems, in any order."""
    return frozenset((p.given.essence, p.entry if p.family.draw is None else None) for p in paper)


def _require_class_size(papers: int) -> None:
    if not 1 <= papers <= limits.STUDENTS:
        raise BadInput(f"That makes {papers:,} papers; the limit is 1 to {limits.STUDENTS:,}.")
