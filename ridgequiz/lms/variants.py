"""Draws the variants of each question of a quiz, and the key that marks them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ridgequiz import limits
from ridgequiz.banks.bank import Bank, BankSection, Entry
from ridgequiz.errors import BadInput
from ridgequiz.generation.choices import with_choices
from ridgequiz.generation.likeness import Neighbours
from ridgequiz.lms.gaps import problem_code
from ridgequiz.model.dice import Dice
from ridgequiz.model.problem import Problem
from ridgequiz.papers.dealing import Dealer, Samples
from ridgequiz.papers.paper import Key, Paper, Section
from ridgequiz.papers.plans import plan_of


@dataclass(frozen=True)
class Group:
    """The variants of one question, each a paper of one problem. A quiz asks `count` of them."""

    name: str
    variants: tuple[Paper, ...]
    count: int

    @property
    def model(self) -> Problem:
        return self.variants[0].problems[0]


@dataclass(frozen=True)
class Quiz:
    key: Key
    groups: tuple[Group, ...]


class Variant(NamedTuple):
    """A paper of one problem, and how many of its question's variants a quiz asks."""

    paper: Paper
    asked: int


def draw_variants(bank: Bank, variants: int, seed: int) -> Iterator[Variant]:
    """Yield `variants` different problems for each drawn entry, and one for each fixed entry."""
    fixed = Neighbours(entry.given for entry in bank.entries if entry.given is not None)
    for number, section in enumerate(bank.sections):
        heading = (Section(0, section.title, section.instructions),) if section.instructions else ()
        for entry in _in_paper_order(section, Dice(seed, "order", number)):
            count = 1 if section.pick or entry.fixed else entry.count
            for problem in _drawn(entry, 1 if entry.fixed else max(variants, count), seed, fixed):
                for it in _questions(problem):
                    yield Variant(Paper(problem_code(it), (it,), sections=heading), count)


def quiz_of(bank: Bank, system: str, seed: int, variants: Iterable[Variant]) -> Quiz:
    named: dict[tuple[str, int], list[Paper]] = {}
    for paper, asked in variants:
        named.setdefault((str(paper.problems[0].entry), asked), []).append(paper)
    groups = [Group(name, tuple(papers), asked) for (name, asked), papers in named.items()]
    papers = tuple([paper for group in groups for paper in group.variants])
    key = Key(papers, bank.title, bank.instructions, bank.notation, seed, export=system)
    return Quiz(key, tuple(groups))


def quiz_size(bank: Bank, variants: int) -> int:
    """Return roughly how many questions an export will have. Raises BadInput past the limit."""
    total = sum(1 if entry.fixed else variants for entry in bank.entries)
    if variants < 1 or total > limits.EXPORTED_QUESTIONS:
        raise BadInput(
            f"--variants {variants} makes {max(total, 0):,} questions; the limit is 1 to "
            f"{limits.EXPORTED_QUESTIONS:,}. Choose another number."
        )
    return total


def _in_paper_order(section: BankSection, dice: Dice) -> list[Entry]:
    """Order the entries as on paper, where families that look alike are shuffled."""
    once = BankSection(
        tuple([replace(entry, count=1) for entry in section.entries]), shuffle=section.shuffle
    )
    by_id = {entry.id: entry for entry in section.entries}
    return [by_id[place[0].id] for place in plan_of(Bank((once,)), dice).places]


def _drawn(entry: Entry, variants: int, seed: int, fixed: Neighbours) -> Iterator[Problem]:
    """Yield variants as equal as a class's papers, and each different from all in the quiz.

    The LMS decides which meet on one attempt, so only the `fixed` problems are sure neighbours.
    """
    dealer = Dealer(entry, Samples(seed, variants))
    for number in range(variants):
        problem = dealer.deal(entry, f"{seed}/variants/{entry.id}/{number}", fixed)
        # No LMS can mark a typed formula.
        typed = [part.id for part in problem.parts if part.symbolic and not part.options]
        problem = with_choices(problem, Dice(seed, "formulas", entry.id, number), typed)
        dealer.record(problem)
        fixed.used.add(problem.given.signature)
        yield problem


def _questions(problem: Problem) -> Sequence[Problem]:
    """Split off each written part, since neither LMS lets an essay share a question."""
    written = [part for part in problem.parts if part.by_hand]
    if not written or len(problem.parts) == 1:
        return [problem]
    rest = tuple([part for part in problem.parts if not part.by_hand])
    essays = [
        replace(problem, parts=(part,), entry=f"{problem.entry} ({part.id})") for part in written
    ]
    return [replace(problem, parts=rest), *essays] if rest else essays
