"""Papers as they were issued, the students who were given them, and their key."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from typing import Any

from ridgequiz.banks.bank import Bank
from ridgequiz.banks.cover import Cover
from ridgequiz.files import checksum
from ridgequiz.model.problem import Problem
from ridgequiz.model.symbols import headings_for
from ridgequiz.model.wording import Notation
from ridgequiz.papers.seats import Seat
from ridgequiz.papers.sheet_layout import Layout
from ridgequiz.papers.unsolved import Summary, Unsolved, summaries_of

# The tab of answers.xlsx that holds its instructions, and no answers.
GUIDE_TAB = "How to fill in"


@dataclass(frozen=True)
class Student:
    """`id` is what marks.csv calls the student. `accounts` holds the ids that a gradebook knows."""

    id: str
    name: str = ""
    email: str = ""
    accounts: Mapping[str, str] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Section:
    """A heading, and Markdown under it, printed before the problem at index `start`."""

    start: int
    title: str
    instructions: str = ""


@dataclass(frozen=True)
class Paper:
    """What one student is given. `id` is the code printed on it."""

    id: str
    problems: Sequence[Problem]
    student: Student | None = None
    sections: tuple[Section, ...] = ()
    seat: Seat | None = None
    layout: Layout | None = None  # of its answer sheet, if it was printed to be scanned

    @cached_property
    def summaries(self) -> Sequence[Summary]:
        """What can be known of each problem without solving it."""
        return summaries_of(self.problems)

    @property
    def fingerprints(self) -> tuple[str, ...]:
        return tuple([summary.fingerprint for summary in self.summaries])


@dataclass(frozen=True)
class Key:
    """Every paper issued, with all that is needed to mark it."""

    papers: Sequence[Paper]
    title: str = Bank.title
    instructions: str = ""  # Markdown
    notation: Notation = "prime"
    seed: int | None = None
    # How the papers were drawn and printed, so that more can be added. Marking never reads it.
    recipe: Mapping[str, Any] | None = None
    # "moodle" or "canvas", if each paper is one exported variant of a question.
    export: str | None = None
    cover: Cover | None = None

    @cached_property
    def part_ids(self) -> frozenset[str]:
        """The id of every part that any paper asks, as it is and in the course's own symbols."""
        summaries = (summary for paper in self.papers for summary in paper.summaries)
        asked = {(tuple([part.id for part in it.parts]), it.symbols) for it in summaries}
        return frozenset(
            [name for ids, symbols in asked for name in (*ids, *dict(headings_for(ids, symbols)))]
        )

    @cached_property
    def is_for_scanning(self) -> bool:
        return any(paper.layout for paper in self.papers)

    @cached_property
    def kinds_of_paper(self) -> list[Paper]:
        """One paper for each different list of parts that papers ask."""
        kinds = {
            tuple([(it.family, *[part.id for part in it.parts]) for it in paper.summaries]): paper
            for paper in reversed(self.papers)
        }
        return list(kinds.values())

    @cached_property
    def fingerprint(self) -> str:
        """The same for as long as papers are only added, and different for other problems."""
        return checksum(" ".join(self.papers[0].fingerprints).encode())

    def paper(self, paper_id: str) -> Paper | None:
        """Return a paper by id. That of an attempt at a quiz joins its variants' ids by spaces."""
        if paper_id in self._by_id:
            return self._by_id[paper_id]
        variants = [self._by_id.get(code) for code in paper_id.upper().split()]
        if not (self.export and variants and all(variants)):
            return None
        found = [variant for variant in variants if variant]
        problems = Unsolved([it.summaries[0] for it in found], partial(_only_problem, found))
        return self._by_id.setdefault(paper_id, Paper(paper_id, problems))

    @cached_property
    def issued(self) -> Mapping[str, Paper]:
        """The named papers, by their students' ids."""
        return {paper.student.id: paper for paper in self.papers if paper.student}

    @cached_property
    def _by_id(self) -> dict[str, Paper]:
        return {paper.id: paper for paper in self.papers}


def _only_problem(variants: Sequence[Paper], index: int) -> Problem:
    return variants[index].problems[0]


@lru_cache(maxsize=4_096)  # so that a whole class shares one copy of each
def part_heading(number: int, part_id: str) -> str:
    """Return a heading such as "Q1 beta". Problems count from 1."""
    return f"Q{number} {part_id}"


def split_heading(heading: str) -> tuple[int, str]:
    """Return the number and the part's id, given what `part_heading` made of them."""
    number, _, part_id = heading[1:].partition(" ")
    return int(number), part_id
