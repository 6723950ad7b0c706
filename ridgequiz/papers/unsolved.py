"""A stored paper's problems, and what is known of them before they are solved.

Solving a whole key takes seconds, and one late script needs only its own paper.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from string import ascii_uppercase
from typing import Any, overload

import msgspec

from ridgequiz.files import checksum
from ridgequiz.model.problem import Problem
from ridgequiz.model.symbols import Symbols


class _Option(msgspec.Struct):
    value: Any


class _Part(msgspec.Struct):
    id: str
    prompt: str | None = None
    options: tuple[_Option, ...] = ()


class Summary(msgspec.Struct, dict=True):
    """Some fields of a stored problem. `checksum` covers all of them."""

    family: str
    given: dict[str, Any]
    answers: dict[str, Any]
    parts: list[_Part]
    preface: str | None = None
    statement: str | None = None
    definition: Any = None
    symbols: Symbols | None = None
    checksum: str = ""

    def typed_key(self, part_id: str) -> Any:
        """Return a part's stored answer or, for multiple choice, its letter; or else None."""
        answer = self.answers.get(part_id)
        for part in self.parts:
            if part.id == part_id and part.options:
                letters = zip(ascii_uppercase, part.options, strict=False)
                return next((letter for letter, it in letters if it.value == answer), None)
        return answer

    @property
    def outline(self) -> tuple[object, ...]:
        """Equal for problems that ask parts of the same kinds and sizes."""
        parts = [(part.id, _kind(self.answers.get(part.id))) for part in self.parts]
        return self.family, self.symbols, *parts

    @cached_property
    def fingerprint(self) -> str:
        """Equal for problems that the same answers fit, whatever their marks or rules."""
        parts = [(part.id, part.options) for part in self.parts]
        # A problem with no numbers is known by its words.
        asked: Any = self.given or [self.preface, self.statement, *[it.prompt for it in self.parts]]
        if self.definition:  # under one name and with the same numbers, it may ask something else
            asked = [asked, self.answers]
        return checksum(msgspec.json.encode((self.family, asked, parts), order="sorted"))


def _kind(answer: Any) -> object:
    return tuple(map(_kind, answer)) if isinstance(answer, list) else type(answer)


_DECODER = msgspec.json.Decoder(Summary)


class Unsolved(Sequence[Problem]):
    """Problems that are solved on first use. `solve` takes an index."""

    def __init__(self, summaries: Sequence[Summary], solve: Callable[[int], Problem]) -> None:
        self.summaries, self._solve = summaries, solve
        self._solved: dict[int, Problem] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Unsolved, (self.summaries, self._solve)

    def __len__(self) -> int:
        return len(self.summaries)

    @overload
    def __getitem__(self, index: int) -> Problem: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Problem]: ...
    def __getitem__(self, index: int | slice) -> Problem | Sequence[Problem]:
        if isinstance(index, slice):
            return tuple(self)[index]
        index = range(len(self))[index]
        if index not in self._solved:
            self._solved[index] = self._solve(index)
        return self._solved[index]


def summary_of(json: bytes) -> Summary:
    summary = _DECODER.decode(json)
    summary.checksum = checksum(json)
    return summary


def summaries_of(problems: Sequence[Problem]) -> Sequence[Summary]:
    if isinstance(problems, Unsolved):
        return problems.summaries
    return [_summary_of_solved(problem) for problem in problems]


@lru_cache(maxsize=5_000)  # attempts at a quiz share their problems
def _summary_of_solved(problem: Problem) -> Summary:
    return summary_of(msgspec.json.encode(problem.to_dict()))
