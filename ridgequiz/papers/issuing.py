"""Draws papers from a plan: all different, and equal question by question."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from ridgequiz import limits
from ridgequiz.banks.bank import Bank, Entry
from ridgequiz.errors import BadInput
from ridgequiz.generation.generate import fresh_seed
from ridgequiz.generation.likeness import Neighbours
from ridgequiz.model.dice import Dice
from ridgequiz.model.problem import Problem
from ridgequiz.papers.codes import new_code
from ridgequiz.papers.dealing import Dealer, Samples
from ridgequiz.papers.paper import Key, Paper, Student
from ridgequiz.papers.plans import Plan, plan_of
from ridgequiz.papers.recipe import recipe_of
from ridgequiz.papers.seats import Seat, neighbours_of, pile_order
from ridgequiz.papers.undrawn import Undrawn

_TRIES_FOR_NOVELTY = 20


def draw_key(
    bank: Bank,
    seed: int | None = None,
    *,
    students: Sequence[Student] = (),
    versions: int = 1,
    count: int | None = None,
    seats: Mapping[str, Seat] | None = None,
    lazily: bool = False,
) -> Key:
    """Draw a paper for each student, or else `versions` papers, of `count` problems each.

    If `lazily`, each is drawn when it is first used, which may then raise BadInput.
    """
    seed = fresh_seed() if seed is None else seed
    _require_class_size(size := len(students) or versions)
    plan = plan_of(bank, Dice(seed, "plan"), count)
    drawing = more_papers(plan, seed, (), students or [None] * versions, seats)
    papers, recipe = Undrawn(drawing, size) if lazily else tuple(drawing), recipe_of(plan)
    return Key(papers, bank.title, bank.instructions, bank.notation, seed, recipe, cover=bank.cover)


def more_papers(
    plan: Plan,
    seed: int,
    issued: Sequence[Paper],
    students: Sequence[Student | None],
    seats: Mapping[str, Seat] | None = None,
) -> Iterator[Paper]:
    """Yield a paper for each student, comparable to those issued but equal to none.

    With `seats`, by student id, the papers come in the order of the pile.
    """
    _require_class_size(size := len(issued) + len(students))
    samples = Samples(seed, size)
    dealers = [
        Dealer(place[0], samples, [paper.problems[position] for paper in issued])
        for position, place in enumerate(plan.places)
    ]
    seen = {_contents(paper.problems) for paper in issued}
    codes = {paper.id for paper in issued}
    wanted = [seats.get(student.id) if student and seats else None for student in students]
    pile = [(students[index], wanted[index]) for index in pile_order(wanted)]
    near = neighbours_of([paper.seat for paper in issued] + [seat for _, seat in pile])
    papers = list(issued)
    for student, seat in pile:
        nearby = [papers[index] for index in near[len(papers)] if index < len(papers)]
        problems = _unseen_paper(plan, dealers, f"{seed}/paper/{len(codes)}", seen, nearby)
        for dealer, problem in zip(dealers, problems, strict=True):
            dealer.record(problem)
        papers.append(Paper(new_code(problems, codes), problems, student, plan.sections, seat=seat))
        seen.add(_contents(problems))
        codes.add(papers[-1].id)
        yield papers[-1]


def shared_papers(papers: Iterable[Paper]) -> int:
    """Count the papers that have the same problems as another."""
    counts = Counter(_contents(paper.problems) for paper in papers)
    return sum(count for count in counts.values() if count > 1)


def _unseen_paper(
    plan: Plan,
    dealers: Sequence[Dealer],
    label: str,
    seen: Container[object],
    nearby: Sequence[Paper],
) -> tuple[Problem, ...]:
    """Return problems that are not in `seen`. Only a paper of fixed problems may be a repeat."""
    varies = sum(len(place) > 1 or not place[0].fixed for place in plan.places)
    beside = [[paper.problems[at] for paper in nearby] for at in range(len(plan.places))]
    # A lone drawn problem is searched for thoroughly the first time.
    for attempt in range(_TRIES_FOR_NOVELTY if varies > plan.draws else 1):
        entries = plan.entries_for_paper(Dice(label, attempt), beside)
        problems = _paper(entries, dealers, f"{label}/{attempt}", seen, beside)
        if _contents(problems) not in seen:
            return problems
    if plan.draws:
        raise BadInput(
            "These problems do not vary enough to give everyone a different paper. "
            "Put more problems on the sheet, or choose a harder level."
        )
    return problems


def _paper(
    entries: Sequence[Entry],
    dealers: Sequence[Dealer],
    label: str,
    seen: Container[object],
    beside: Sequence[Sequence[Problem]],
) -> tuple[Problem, ...]:
    """Deal the fixed problems, then draw the rest round them. The last keeps the paper unseen."""
    dealt: dict[int, Problem] = {}
    neighbours = Neighbours()

    def repeats(problem: Problem) -> bool:
        return len(dealt) == len(entries) - 1 and _contents([*dealt.values(), problem]) in seen

    for at in sorted(range(len(entries)), key=lambda at: not entries[at].fixed):
        dealt[at] = dealers[at].deal(entries[at], f"{label}/{at}", neighbours, repeats, beside[at])
        neighbours.add(dealt[at].given)
    return tuple([dealt[at] for at in range(len(entries))])


def _contents(problems: Iterable[Problem]) -> frozenset[object]:
    """Return a value that is equal for papers with the same problems, in any order."""
    return frozenset(
        (p.given.signature, p.entry if p.family.draw is None else None) for p in problems
    )


def _require_class_size(count: int) -> None:
    if not 1 <= count <= limits.STUDENTS:
        raise BadInput(f"That makes {count:,} papers; the limit is 1 to {limits.STUDENTS:,}.")
