"""Finds the papers that a script's answers are right for, and how likely that is by chance.

Papers are dealt at random. So an answer is right for another paper as often as the class has that
value, and answers that do not come from one another are right for it independently.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate, groupby
from math import comb, exp, log
from typing import Any, NamedTuple

from ridgequiz.answers.comparing import Target
from ridgequiz.answers.reading import read
from ridgequiz.answers.shapes import Reading, Shape, Value, YesNo, entries
from ridgequiz.answers.showing import text
from ridgequiz.answers.storing import restored
from ridgequiz.errors import UnreadableAnswer
from ridgequiz.exact import Rational, approximate
from ridgequiz.generation.likeness import digits
from ridgequiz.marking.marks import Grade, PartMark, Status
from ridgequiz.model.part import Part
from ridgequiz.model.problem import Problem
from ridgequiz.papers.paper import Paper
from ridgequiz.submissions.submission import Answers

# The chance below which a script is listed, and below which a lost sheet code is suggested.
LISTED, _SUGGESTED = 1 / 1_000, 1 / 50
# How common a value is can only be estimated from the class, and the best fit favours estimates
# that are low. On scripts of plausible guesses, that understates a chance by about half.
_CAUTION = 2.5
# A value that is on one paper alone is taken to recur once in this many tries for each digit,
# up to this many digits.
_ODDS_A_DIGIT, _LONGEST = 3, 12
# Papers are looked for from this many of a script's rarest answers.
_STARTS = 12
# A question that agrees by chance more often than this is no guide to the paper.
_STRAY = 1 / 30
_WIDEST_ROUNDING = 0.051
_TOO_LARGE = 10**12
_WRONG = (Status.WRONG, Status.FOLLOW_THROUGH)


class Clue(NamedTuple):
    """An answer, the papers that it is right for, and the chance that any one paper is so."""

    position: int
    part: str
    papers: int  # a bit for each, so that sets of a whole class are quick to intersect
    chance: float


class _Asked(NamedTuple):
    """A part, with all that decides whether an answer is right for another paper's key to it."""

    position: int
    part: str
    shape: Shape
    unordered: bool
    decimals: int


class WrongAnswer(NamedTuple):
    asked: _Asked
    reading: Reading
    explained: bool  # by the student's own paper


@dataclass(frozen=True)
class Fit:
    """Of `compared` papers, these are the ones for which most of a script's answers are right."""

    papers: Sequence[Paper]
    agreeing: Sequence[Clue]
    answers: int  # how many were looked up
    compared: int
    chance: float  # that any paper would fit so well by coincidence


def wrong_answers(grades: Sequence[Grade]) -> list[WrongAnswer]:
    """Return those of a script's answers that might have been copied."""
    return [
        WrongAnswer(_asked(position, grade.problem, mark.part), _as_typed(mark), _explained(mark))
        for position, grade in enumerate(grades)
        for mark in grade.parts.values()
        if mark.status in _WRONG and mark.reading
    ]


class PaperIndex:
    """Papers, looked up by their stored answers, so that none has to be solved."""

    def __init__(self, papers: Sequence[Paper]) -> None:
        self._papers = papers
        self._columns: dict[_Asked, _Column] = {}

    def likely_paper(self, answers: Answers, read_as: Paper) -> Fit | None:
        """Return the one paper that most of these answers are right for, if there is one."""
        clues = self.clues(answers, read_as)
        fit = self._best_fit(clues, clues, len(self._papers), _SUGGESTED)
        return fit if fit and len(fit.papers) == 1 and 2 * len(fit.agreeing) > len(clues) else None

    def clues(self, answers: Answers, read_as: Paper) -> list[Clue]:
        """Return each answer that can be read, with the papers that it is right for."""
        clues = []
        for position, (problem, typed) in enumerate(zip(read_as.problems, answers, strict=True)):
            for part in problem.parts:
                if part.id in typed and not part.by_hand:
                    with suppress(UnreadableAnswer):
                        reading = read(typed[part.id], part.typed_shape)
                        clues.append(self._clue(_asked(position, problem, part), reading))
        return clues

    def fit_of(self, wrong: Sequence[WrongAnswer], wanted: float = LISTED) -> Fit | None:
        """Return the papers that a script's wrong answers fit, at a chance up to `wanted`."""
        clues = [self._clue(it.asked, it.reading) for it in wrong]
        telling = [clue for it, clue in zip(wrong, clues, strict=True) if not it.explained]
        fit = self._best_fit(clues, telling, len(self._papers) - 1, wanted / _CAUTION)
        return fit and replace(fit, chance=fit.chance * _CAUTION)

    def _clue(self, asked: _Asked, reading: Reading) -> Clue:
        if asked not in self._columns:
            self._columns[asked] = _Column(self._papers, asked)
        return Clue(asked.position, asked.part, *self._columns[asked].look_up(reading))

    def _best_fit(
        self, clues: Sequence[Clue], telling: Sequence[Clue], compared: int, wanted: float
    ) -> Fit | None:
        """Return the best fit, if its chance is at most `wanted`. Only `telling` clues count."""
        chances = {
            papers: compared * _chance_of_fit(telling, papers) for papers in _suspects(telling)
        }
        if not chances or chances[best := min(chances, key=chances.__getitem__)] > wanted:
            return None
        # Several papers may share a problem, and a stray match elsewhere must not single one out.
        logs = _logs_by_question(telling, best)
        strong = [at for at in logs if logs[at] <= max(log(_STRAY), min(logs.values()))]
        papers = -1
        for clue in [*telling, *clues]:
            if clue.position in strong and clue.papers & best & papers:
                papers &= clue.papers
        agreeing = [clue for clue in clues if clue.papers & papers == papers]
        found = [self._papers[at] for at in _bits(papers)]
        return Fit(found, agreeing, len(clues), compared, chances[best])


class _Column:
    """The keys to one part on every paper that asks it in the same way."""

    def __init__(self, papers: Sequence[Paper], asked: _Asked) -> None:
        position, part_id, shape, unordered, decimals = asked
        by_value: dict[str, tuple[Any, int]] = {}
        for at, paper in enumerate(papers):
            if position < len(paper.summaries):
                data = paper.summaries[position].typed_key(part_id)
                _, holders = by_value.get(name := repr(data), (data, 0))
                by_value[name] = data, holders | 1 << at
        keys = [
            (Target(restored(data) if _is_numeric(data) else data, decimals, unordered), holders)
            for data, holders in by_value.values()
            if _has_shape(data, shape)
        ]
        self._asked = sum([holders.bit_count() for _, holders in keys])
        # In order of the sum of their entries, so that only the near ones need be compared.
        totalled = sorted([(_total(key.value), at) for at, (key, _) in enumerate(keys)])
        self._keys = [total for total, _ in totalled], [keys[at] for _, at in totalled]
        self._found: dict[Reading, tuple[int, float]] = {}

    def look_up(self, reading: Reading) -> tuple[int, float]:
        """Return the papers that an answer is right for, and the chance that any one paper is."""
        if reading not in self._found:
            totals, keys = self._keys
            total, leeway = _total(reading.value), _WIDEST_ROUNDING * len(reading.rounded)
            near = keys[bisect_left(totals, total - leeway) : bisect_right(totals, total + leeway)]
            matching = [(key, papers) for key, papers in near if key.matches(reading)]
            papers, chance = sum([papers for _, papers in matching]), 0.0
            if papers:
                # The paper that is found shows that the value occurs, but not that it is common.
                length = min(digits(text(key.value)) for key, _ in matching)
                itself = min(1, self._asked * _ODDS_A_DIGIT ** -min(length, _LONGEST))
                chance = (papers.bit_count() - 1 + itself) / self._asked
            self._found[reading] = papers, chance
        return self._found[reading]


def _asked(position: int, problem: Problem, part: Part) -> _Asked:
    return _Asked(position, part.id, part.typed_shape, part.unordered, problem.scheme.decimals)


def _is_numeric(data: Any) -> bool:
    """Whether a stored answer is a number, vector or matrix, and not a letter or a verdict."""
    return isinstance(data, list) or (isinstance(data, str) and not data.isalpha())


def _has_shape(data: Any, shape: Shape) -> bool:
    if not isinstance(shape, tuple):
        return isinstance(data, bool if isinstance(shape, YesNo) else str) and not _is_numeric(data)
    if isinstance(data, list):
        return bool(shape) and len(data) == shape[0] and _has_shape(data[0], shape[1:])
    return not shape and _is_numeric(data)


def _as_typed(mark: PartMark) -> Reading:
    """Return what was read or, for multiple choice, the letter picked."""
    assert mark.reading is not None
    for letter, option in mark.part.lettered_options.items():
        if option.value is mark.reading.value:
            return Reading(letter)
    return mark.reading


def _explained(mark: PartMark) -> bool:
    """Whether a typed number comes from the student's own paper: by a mistake, or their working."""
    typed_number = isinstance(mark.part.typed_shape, tuple)
    return typed_number and bool(mark.mistake or mark.followed)


def _suspects(clues: Sequence[Clue]) -> Iterator[int]:
    """Yield sets of papers that agree alike with the clues, narrowed from each of the rarest."""
    rarest = sorted([clue for clue in clues if clue.papers], key=lambda clue: clue.chance)
    for start in rarest[:_STARTS]:
        papers = start.papers
        for clue in sorted(rarest, key=lambda clue: clue.position != start.position):
            papers = papers & clue.papers or papers
        yield papers


def _chance_of_fit(clues: Sequence[Clue], papers: int) -> float:
    """Return the chance that one paper agrees with the clues as well as `papers` do.

    It allows for all the other answers, and questions, that might have been the ones to agree.
    """
    logs = sorted(_logs_by_question(clues, papers).values())
    return exp(min(log(comb(len(logs), n)) + total for n, total in enumerate(accumulate(logs), 1)))


def _logs_by_question(clues: Sequence[Clue], papers: int) -> dict[int, float]:
    """Return the logarithm of that chance for each question alone, by its position."""
    logs = {}
    for position, group in groupby(clues, key=lambda clue: clue.position):
        question = list(group)
        agreeing = [log(clue.chance) for clue in question if clue.papers & papers]
        logs[position] = log(comb(len(question), len(agreeing))) + sum(agreeing)
    return logs


def _total(value: Value) -> float:
    """Return the sum of a value's entries, as a sort key that is the same in any order."""
    if isinstance(value, bool | str):
        return 0
    total = sum(map(approximate, entries(value)), Rational(0))
    return float(total) if abs(total) < _TOO_LARGE else _TOO_LARGE


def _bits(number: int) -> list[int]:
    return [at for at, bit in enumerate(reversed(f"{number:b}")) if bit == "1"]
