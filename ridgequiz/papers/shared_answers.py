"""The main answers that neighbours must not share, and where they still do."""

from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct

from ridgequiz.generation.likeness import main_parts, printed_key
from ridgequiz.model.problem import Problem
from ridgequiz.papers.paper import Paper
from ridgequiz.papers.seats import Seat, neighbours_of


class SharedAnswer(Struct, frozen=True):
    """The pairs of neighbours who have the same main answer to one question."""

    question: int
    fixed: bool  # its numbers are the bank's own
    pairs: list[tuple[Seat, Seat]]


def main_answers(problem: Problem, asked: Collection[str] = ()) -> set[tuple[str, str]]:
    """Return the id and value of each main answer among the parts `asked`, or else all parts."""
    parts = [part for part in problem.parts if not asked or part.id in asked]
    key = printed_key(problem.given)
    return {(id, key[id]) for id in main_parts(parts) if id in key}


def shared_answers(papers: Sequence[Paper]) -> Iterator[SharedAnswer]:
    """Yield each question on which any neighbours have the same main answer."""
    seated = [(paper, paper.seat) for paper in papers if paper.seat]
    seats = [seat for _, seat in seated]
    near = neighbours_of(seats)
    pairs = [(one, other) for one, its in enumerate(near) for other in sorted(its) if one < other]
    for number, problems in enumerate(zip(*[it.problems for it, _ in seated], strict=False), 1):
        answers = [main_answers(problem) for problem in problems]
        if same := [(seats[a], seats[b]) for a, b in pairs if answers[a] & answers[b]]:
            yield SharedAnswer(number, problems[0].level is None, same)
