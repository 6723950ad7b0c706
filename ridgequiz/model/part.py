"""One thing asked, and the wrong ways of answering it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import combinations, islice
from string import ascii_uppercase
from typing import Any, TypeAlias

from ridgequiz.answers.shapes import Choice, Shape, Value, Written
from ridgequiz.exact import Rational, Vector

# Answers to the parts before this one, by id: the key's, or a student's own.
Earlier: TypeAlias = Mapping[str, Value]

# Beyond this many entries, only one wrong sign or all of them count as a slip.
_EVERY_SIGN_PATTERN = 4


@dataclass(frozen=True, slots=True)
class Mistake:
    """A wrong method. It serves diagnosis, multiple choice, simulated students and drawing.

    `answers` gives what the method leads to, and nothing where it does not apply. Where it leads
    to more than can be listed, `test` recognises them all, and `answers` gives examples.
    """

    id: str
    answers: Callable[[Earlier], Iterable[Value]]
    test: Callable[[Value], bool] | None = None


@dataclass(frozen=True, slots=True)
class Route:
    """A way to carry earlier answers into a part. `answers` gives none where it does not apply."""

    follows: tuple[str, ...]
    answers: Callable[[Earlier], Iterable[Value]]


@dataclass(frozen=True, slots=True)
class Deferred:
    """Mistakes made afresh whenever they are needed: kept, they are a quarter of a large key."""

    make: Callable[[Any], Iterable[Mistake]]
    given: Any

    def __iter__(self) -> Iterator[Mistake]:
        return iter(self.make(self.given))


@dataclass(frozen=True, slots=True)
class Option:
    """One line of a numeric part set as multiple choice."""

    value: Value
    mistake: str | None = None


@dataclass(frozen=True, slots=True)
class Part:
    """`answer` gives the key from the key's earlier answers, and follow-through from a student's.

    `accepts` and `Mistake.test` see rounded entries as intervals, so `==` allows for rounding.
    """

    id: str
    shape: Shape
    marks: Rational | int
    answer: Callable[[Earlier], Value]
    follows: tuple[str, ...] = ()  # the earlier parts from which follow-through is given
    mistakes: Iterable[Mistake] = ()
    accepts: Callable[[Value], bool] | None = None  # for a part with several right answers
    # Whether a wrong answer still leaves later parts their work. By default it does when it is
    # a named mistake, or within a factor of ten of the key.
    leaves_work: Callable[[Value], bool] | None = None
    unordered: bool = False
    options: tuple[Option, ...] = ()
    prompt: str | None = None  # an instructor's own Markdown, in place of the template's
    other_routes: tuple[Route, ...] = ()  # follow-through by methods other than `answer`

    @property
    def numeric(self) -> bool:
        return isinstance(self.shape, tuple)

    @property
    def by_hand(self) -> bool:
        return isinstance(self.shape, Written)

    @property
    def typed_shape(self) -> Shape:
        """What the student is asked to write: a letter, if the part is set as multiple choice."""
        return Choice(len(self.options)) if self.options else self.shape

    @property
    def lettered_options(self) -> dict[str, Option]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    @property
    def routes(self) -> tuple[Route, ...]:
        return (Route(self.follows, lambda earlier: [self.answer(earlier)]), *self.other_routes)

    @property
    def all_mistakes(self) -> tuple[Mistake, ...]:
        """Its own, and the slips that any vector is open to."""
        if not isinstance(self.shape, tuple) or len(self.shape) != 1:
            return tuple(self.mistakes)
        return (
            *self.mistakes,
            Mistake("swapped-entries", lambda earlier: _swaps(self.answer(earlier))),
            Mistake("sign-slip", lambda earlier: _sign_changes(self.answer(earlier))),
        )

    def repeating(self, first: "Part", *mistake_ids: str) -> "Part":
        """This part, with follow-through for any of these mistakes once it has cost `first`."""
        before = {mistake.id: mistake for mistake in first.mistakes}
        repeats = [
            _repeat(first, before[mistake.id], mistake)
            for mistake in self.mistakes
            if mistake.id in mistake_ids
        ]
        return replace(self, other_routes=(*self.other_routes, *repeats))


def written_part(part_id: str, prompt: str, model: str, marks: Rational | int) -> Part:
    """A part that a person marks."""
    return Part(part_id, Written(model), marks, lambda _: None, prompt=prompt)


def _repeat(first: Part, before: Mistake, again: Mistake) -> Route:
    """Where a mistake has several variants, the two parts list them in the same order."""

    def answers(earlier: Earlier) -> Iterator[Value]:
        right = first.answer(earlier)
        sound, made = {**earlier, first.id: right}, earlier[first.id]
        for variant, slip in enumerate(before.answers(sound) if made != right else ()):
            if made == slip:
                yield from islice(again.answers(sound), variant, variant + 1)

    return Route((*first.follows, first.id), answers)


def _swaps(v: Vector) -> Iterator[Vector]:
    for i, j in combinations(range(len(v)), 2):
        yield (*v[:i], v[j], *v[i + 1 : j], v[i], *v[j + 1 :])


def _sign_changes(v: Vector) -> Iterator[Vector]:
    counts = range(1, len(v) + 1) if len(v) <= _EVERY_SIGN_PATTERN else (1, len(v))
    for count in counts:
        for changed in combinations(range(len(v)), count):
            yield tuple([-entry if i in changed else entry for i, entry in enumerate(v)])
