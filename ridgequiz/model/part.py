"""One thing asked, and the wrong ways of answering it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from itertools import combinations, islice
from string import ascii_uppercase
from types import CodeType, MethodType
from typing import Any, Generic, TypeAlias, TypeVar

from msgspec import Struct

from ridgequiz.answers.shapes import Answer, Choice, RubricItem, Shape, Symbolic, Value, Written
from ridgequiz.exact import Rational, Vector

T = TypeVar("T")

# Answers to the parts before this one, by id: the key's, or a student's own.
Earlier: TypeAlias = Mapping[str, Value]

# The mistakes that any vector is open to.
SLIPS = ("swapped-entries", "sign-slip")
# Beyond this many entries, only one wrong sign or all of them count as a slip.
_EVERY_SIGN_PATTERN = 4


class _Inferred(tuple[str, ...]):
    """The default of `Part.follows`: empty, but told apart from an explicit ()."""


INFERRED = _Inferred()


@dataclass(frozen=True, slots=True)
class Mistake:
    """A wrong method, used in diagnosis, multiple choice, simulated students and drawing.

    `answers` gives what the method leads to, and nothing where it does not apply. Where it leads
    to more than can be listed, `test` recognises them all, and `answers` gives examples.
    """

    id: str
    answers: Callable[[Earlier], Iterable[Answer]]
    test: Callable[[Value], bool] | None = None

    @staticmethod
    def giving(id: str, *answers: Answer) -> "Mistake":
        """Make a mistake that gives these answers, whatever the earlier ones were."""
        return Mistake(id, lambda _: answers)


class FollowThrough(Struct, frozen=True):
    """A way to compute a part from the earlier parts in `follows`. It may give no answers."""

    follows: tuple[str, ...]
    answers: Callable[[Earlier], Iterable[Answer]]

    @staticmethod
    def of(answers: Callable[..., Iterable[Answer]]) -> "FollowThrough":
        """Make one from a function whose parameters name earlier parts, as in `Part.of`."""
        by_name = _ByName(answers)
        return FollowThrough(by_name.ids, by_name)

    def values(self, earlier: Earlier) -> list[Value]:
        """Its answers, or none if it breaks down, as in dividing by a student's zero."""
        try:
            return list(self.answers(earlier))
        except (ArithmeticError, ValueError):
            return []


class LazyMistakes(Struct, frozen=True):
    """Mistakes made afresh whenever they are needed: kept, they are a quarter of a large key."""

    make: Callable[[], Iterator[Mistake]]

    def __iter__(self) -> Iterator[Mistake]:
        return self.make()


class Option(Struct, frozen=True):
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
    answer: Callable[[Earlier], Answer]
    # The parts that give follow-through. By default, those that `answer` reads to make the key.
    follows: tuple[str, ...] = INFERRED
    mistakes: Iterable[Mistake] = ()
    accepts: Callable[[Value], bool] | None = None  # for a part with several right answers
    # Whether a wrong answer still leaves later parts their work. By default it does when it is
    # a named mistake, within a factor of ten of the key, or out by at most 1 in one entry.
    leaves_work: Callable[[Value], bool] | None = None
    unordered: bool = False
    options: tuple[Option, ...] = ()
    prompt: str | None = None  # an instructor's own Markdown, in place of the template's
    alternatives: tuple[FollowThrough, ...] = ()  # follow-through by methods other than `answer`
    # Whether a zero or a copy, which takes no calculation, agrees with the student's own answers.
    agrees: Callable[[Value, Earlier], bool] | None = None
    # Set by the givens: finds their own part by its id, so that this one can be unpickled.
    source: Callable[[str], "Part"] | None = field(default=None, compare=False, repr=False)

    @staticmethod
    def of(
        id: str,
        shape: Shape,
        marks: Rational | int,
        answer: Callable[..., Answer],
        mistakes: Iterable[Mistake] = (),
        **options: Any,
    ) -> "Part":
        """Make a part that follows the earlier parts named by the parameters of `answer`.

        The parameter `lam` names the part `lambda`. `options` are any later fields.
        """
        by_name = _ByName(answer)
        mistakes = mistakes if isinstance(mistakes, LazyMistakes) else tuple(mistakes)
        return Part(id, shape, marks, by_name, by_name.ids, mistakes, **options)

    @property
    def numeric(self) -> bool:
        return isinstance(self.shape, tuple)

    @property
    def symbolic(self) -> bool:
        return isinstance(self.shape, Symbolic)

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
    def follow_through(self) -> FollowThrough:
        return FollowThrough(self.follows, lambda earlier: [self.answer(earlier)])

    @property
    def all_mistakes(self) -> tuple[Mistake, ...]:
        """The part's mistakes and, for a vector, swapped entries and sign slips."""
        if not isinstance(self.shape, tuple) or len(self.shape) != 1:
            return tuple(self.mistakes)
        return (
            *self.mistakes,
            Mistake("swapped-entries", lambda earlier: _swaps(self.answer(earlier))),
            Mistake("sign-slip", lambda earlier: _sign_changes(self.answer(earlier))),
        )

    def repeating(self, first: "Part", *mistake_ids: str) -> "Part":
        """A copy that gives follow-through for repeating one of these mistakes from `first`."""
        before = {mistake.id: mistake for mistake in first.mistakes}
        repeats = [
            _repeat(first, before[mistake.id], mistake)
            for mistake in self.mistakes
            if mistake.id in mistake_ids
        ]
        return replace(self, alternatives=(*self.alternatives, *repeats))

    def not_following(self, part_id: str) -> "Part":
        """A copy that gives no follow-through from this part, although `answer` uses it."""
        return replace(self, follows=tuple([id for id in self.follows if id != part_id]))

    def __reduce__(self) -> tuple[Any, ...]:
        """Closures do not pickle, so store the source and the fields that differ from its part."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        if self.source is None:
            return Part, tuple(values.values())
        original = self.source(self.id)
        changes = {name: it for name, it in values.items() if it is not getattr(original, name)}
        # A mark knows its option by identity, so the options always travel with it.
        return _unpickled, (self.source, self.id, {**changes, "options": self.options})


def written_part(
    part_id: str, prompt: str, model: str, marks: Rational | int, rubric: Iterable[RubricItem] = ()
) -> Part:
    """A part that a person marks."""
    return Part(part_id, Written(model, tuple(rubric)), marks, _no_answer, (), prompt=prompt)


def _no_answer(_: Earlier) -> None:
    """The answer to a written part. Unlike a lambda, it pickles."""


def _unpickled(source: Callable[[str], Part], part_id: str, changes: dict[str, Any]) -> Part:
    return replace(source(part_id), **changes)


class _ByName(Generic[T]):
    """Calls a function with the earlier answers that its parameters name."""

    __slots__ = ("function", "ids")

    def __init__(self, function: Callable[..., T]) -> None:
        self.function = function
        self.ids = _part_ids(function.__code__, isinstance(function, MethodType))

    def __call__(self, earlier: Earlier) -> T:
        return self.function(*map(earlier.__getitem__, self.ids))


@cache
def _part_ids(code: CodeType, has_self: bool) -> tuple[str, ...]:
    names = code.co_varnames[has_self : code.co_argcount]
    return tuple(["lambda" if name == "lam" else name for name in names])


def _repeat(first: Part, before: Mistake, again: Mistake) -> FollowThrough:
    """Gives `again` to a student who made `before` in `first`. Their variants pair up in order."""

    def answers(earlier: Earlier) -> Iterator[Value]:
        right = first.answer(earlier)
        sound, made = {**earlier, first.id: right}, earlier[first.id]
        for variant, slip in enumerate(before.answers(sound) if made != right else ()):
            if made == slip:
                yield from islice(again.answers(sound), variant, variant + 1)

    return FollowThrough((*first.follows, first.id), answers)


def _swaps(v: Value) -> Iterator[Vector]:
    for i, j in combinations(range(len(v)), 2):
        yield (*v[:i], v[j], *v[i + 1 : j], v[i], *v[j + 1 :])


def _sign_changes(v: Value) -> Iterator[Vector]:
    counts = range(1, len(v) + 1) if len(v) <= _EVERY_SIGN_PATTERN else (1, len(v))
    for count in counts:
        for changed in combinations(range(len(v)), count):
            yield tuple([-entry if i in changed else entry for i, entry in enumerate(v)])
