"""Marks a student's tries at a problem, so that the order of checking the parts costs nothing.

A try is marked beside the answers to the earlier parts. Where one of those had not been given yet,
its first answer stands in. So one try at each part earns what the grader gives the same script.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from ridgequiz.marking.marker import mark_response
from ridgequiz.marking.marks import Grade, PartMark
from ridgequiz.model.part import Part
from ridgequiz.model.problem import Problem


@dataclass(frozen=True)
class Try:
    """An answer that could be read."""

    part: str
    typed: str
    helped: bool  # made after a hint or an answer that gives some of it away


@dataclass(frozen=True)
class Tries:
    problem: Problem
    made: tuple[Try, ...] = ()

    def plus(self, another: Try) -> "Tries":
        return Tries(self.problem, (*self.made, another))

    @cached_property
    def first(self) -> dict[str, Try]:
        """The first try at each part that has one, by id."""
        return {each.part: each for each in reversed(self.made)}

    @cached_property
    def grade(self) -> Grade:
        """The marks for the latest answer to each part."""
        return mark_response(self.problem, {each.part: each.typed for each in self.made})

    @cached_property
    def first_marks(self) -> dict[str, PartMark]:
        """The mark for each first try: its best beside any earlier answers held since."""
        return {part.id: self._best(part) for part in self.problem.parts if part.id in self.first}

    def marks(self) -> Iterator[PartMark]:
        """Yield a mark for every try."""
        yield from self.first_marks.values()
        for each, script in zip(self.made, self._scripts, strict=True):
            if each is not self.first[each.part]:
                yield self._marked(script, each)

    @cached_property
    def _scripts(self) -> list[dict[str, str]]:
        """The answers to all parts as they stood after each try."""
        scripts = [{id: each.typed for id, each in self.first.items()}]
        for each in self.made:
            scripts.append({**scripts[-1], each.part: each.typed})
        return scripts[1:]

    def _best(self, part: Part) -> PartMark:
        first, letters = self.first[part.id], self.problem.letters
        start = self.made.index(first)
        best = self._marked(self._scripts[start], first)
        for later, script in zip(self.made[start:], self._scripts[start:], strict=True):
            if best.marks < part.marks and letters[later.part] < letters[part.id]:
                best = max(best, self._marked(script, first), key=lambda mark: mark.marks)
        return best

    def _marked(self, script: Mapping[str, str], one: Try) -> PartMark:
        typed = {**script, one.part: one.typed}
        is_latest = typed == self._scripts[-1]
        return (self.grade if is_latest else mark_response(self.problem, typed)).parts[one.part]
