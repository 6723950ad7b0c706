"""Reading a picture: training and test error, or the coefficients' paths as λ grows."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from string import ascii_uppercase
from typing import Any, Literal, Self

from msgspec.structs import replace

from ridgequiz.answers.shapes import Choice
from ridgequiz.exact import (
    Number,
    Numbers,
    Rational,
    Table,
    Vector,
    add_to_diagonal,
    dot,
    floats,
    times,
)
from ridgequiz.model import Dice, Earlier, Family, Level, Mistake, Part
from ridgequiz.model.givens import Picture
from ridgequiz.model.penalised import Penalised

_STEPS = 60
_TALLEST = 14  # the most whole numbers that a picture spans, so that its rules can be counted
_TRIES = 200
_STYLES = ("solid", "dashed", "dotted")  # as a picture draws its curves, in order


class Trace(Penalised, frozen=True, kw_only=True):
    """Error curves if `errors` is set, and else a ridge trace.

    `places` are where the dots stand along the axis. `errors` has a row for each curve, and so do
    `starts`, the heights at λ = 0, and `shows`, the coefficient that it is, counting from 0.
    """

    places: Numbers
    axis: Literal["lambda", "df"] = "lambda"
    errors: Table = ()
    xtx: Table = ()
    starts: Numbers = ()
    shows: tuple[int, ...] = ()
    asked: int = 0  # the coefficient whose curve is wanted
    lam: Rational | None = None

    @property
    def stated(self) -> dict[str, Any]:
        """Heights are left out: reading them is the work."""
        if self.errors:
            return {}
        product = self.xty[self.asked] if self.correlated else None
        return {"xtx": self.xtx, "lam": self.lam, "n": self.n, "product": product}

    def restated(self) -> Self:
        if self.errors:  # nothing is worked out from λ, so n plays no part
            return replace(self, n=None)
        places = tuple(map(self.lambda_for, self.places))
        return replace(self, places=places, lam=self.lambda_for(self.lam))

    @property
    def letters(self) -> str:
        return ascii_uppercase[: len(self.errors or self.starts)]

    @property
    def correlated(self) -> bool:
        return bool(self.xtx and self.xtx[0][1])

    @property
    def ls_place(self) -> int:
        """Which dot is least squares."""
        return 0 if self.axis == "lambda" else -1

    @cached_property
    def ls(self) -> Numbers:
        return tuple(self.starts[self.shows.index(j)] for j in range(len(self.shows)))

    @cached_property
    def xty(self) -> Numbers:
        return times(self.xtx, self.ls)

    @cached_property
    def ends(self) -> Vector:
        """Each curve's height at the right-hand edge."""
        beta = _estimate(self.xtx, self.xty, self.ridge_at(self.places[-1]))
        return tuple(beta[j] for j in self.shows)

    def heights(self, letter: str) -> Numbers:
        return self.errors[self.letters.index(letter)]

    def other(self, letter: str) -> str:
        """The other of two curves."""
        return self.letters.replace(letter, "")

    def parts(self) -> Iterator[Part]:
        styled = zip(self.letters.lower(), _STYLES, strict=False)
        words = tuple((f"curve {letter}", it, f"the {it} curve") for letter, it in styled)
        shape = Choice(len(self.letters), words)
        if self.errors:
            yield from self._error_parts(shape)
            return
        backwards = Mistake.giving("axis-backwards", self.ends)
        yield Part.of("starts", (len(self.starts),), 2, lambda: self.starts, [backwards])
        letter = self.letters[self.shows.index(self.asked)]
        yield Part.of("curve", shape, 1, lambda: letter)
        if self.correlated:
            yield from self._correlated_parts()
        else:
            yield self._value_part()

    def picture(self, name: str, own: Earlier) -> Picture:
        if name != "curves":
            return super().picture(name, own)
        from ridgequiz.pictures.curves import Curve, Mark, curve_picture

        places = [float(it) for it in self.places]
        rows: Sequence[Vector] = self.errors or [*zip(self.starts, self.ends, strict=True)]
        dots = [list(zip(places, floats(row), strict=True)) for row in rows]
        lines = dots if self.errors else self._paths()
        return curve_picture(
            [Curve(letter, line) for letter, line in zip(self.letters, lines, strict=True)],
            x_label="λ" if self.axis == "lambda" else "effective degrees of freedom",
            y_label="mean squared error" if self.errors else "coefficient",
            marks=[Mark("", x, y) for row in dots for x, y in row],
            ruled=True,
        )

    def _paths(self) -> list[list[tuple[float, float]]]:
        grid = [self.places[-1] * Rational(step, _STEPS) ** 2 for step in range(_STEPS + 1)]
        fits = [floats(_estimate(self.xtx, self.xty, self.ridge_at(lam))) for lam in grid]
        return [[(float(x), it[j]) for x, it in zip(grid, fits, strict=True)] for j in self.shows]

    def _error_parts(self, shape: Choice) -> Iterator[Part]:
        test = max(self.letters, key=lambda it: self.heights(it)[self.ls_place])
        training = self.other(test)
        swapped = "training-for-test"
        yield Part.of("curve", shape, 1, lambda: test, [Mistake.giving(swapped, training)])

        mistakes = [
            Mistake.giving(swapped, self._ls_error(training)),
            Mistake.giving("axis-backwards", self.heights(test)[-1 - self.ls_place]),
        ]
        yield Part.of("ls_error", (), 2, self._ls_error, mistakes)
        # The training curve is lowest at an end, which leaves nothing to find.
        mistakes = [Mistake.giving(swapped, self._lowest(training))]
        yield Part.of("best", (), 2, lambda: self._lowest(test), mistakes)
        yield Part.of("gain", (), 1, lambda ls_error: ls_error - min(self.heights(test)))

    def _ls_error(self, curve: str) -> Rational:
        return self.heights(curve)[self.ls_place]

    def _lowest(self, curve: str) -> Rational:
        return min(zip(self.heights(curve), self.places, strict=True))[1]

    def _value_part(self) -> Part:
        size = self.xtx[self.asked][self.asked]

        def start(earlier: Earlier) -> Any:
            return earlier["starts"][self.letters.index(earlier["curve"])]

        mistakes = [
            Mistake("uniform-shrinkage", lambda e: [start(e) / (1 + self.ridge)]),
            Mistake("share-removed", lambda e: [start(e) * self.ridge / (size + self.ridge)]),
            *self.habit(lambda e: [start(e) * size / (size + self.lambda_for(self.ridge))]),
        ]
        return Part(
            "value", (), 3, lambda e: start(e) * size / (size + self.ridge), mistakes=(*mistakes,)
        )

    def _correlated_parts(self) -> Iterator[Part]:
        rest = 1 - self.asked
        size = self.xtx[rest][rest]

        def ordered(earlier: Earlier) -> Vector:
            starts: Vector = earlier["starts"]
            return starts if self.letters.index(earlier["curve"]) == self.asked else starts[::-1]

        def fit(earlier: Earlier, ridge: Rational) -> Vector:
            xty = (self.xty[self.asked], earlier["product"])
            return _estimate(self.xtx, xty[::-1] if self.asked else xty, ridge)

        apart = Mistake("off-diagonals-ignored", lambda e: [size * ordered(e)[rest]])
        yield Part("product", (), 2, lambda e: dot(self.xtx[rest], ordered(e)), mistakes=(apart,))

        def shrunk_apart(earlier: Earlier) -> list[Vector]:
            sizes = self.xtx[0][0], self.xtx[1][1]
            pairs = zip(ordered(earlier), sizes, strict=True)
            return [tuple(b * d / (d + self.ridge) for b, d in pairs)]

        mistakes = (
            Mistake("shrunk-separately", shrunk_apart),
            *self.habit(lambda e: [fit(e, self.lambda_for(self.ridge))]),
        )
        yield Part("beta", (2,), 3, lambda e: fit(e, self.ridge), mistakes=mistakes)


def _estimate(xtx: Table, xty: Vector, ridge: Rational) -> tuple[Number, ...]:
    """Return the ridge estimate, for an X'X that is diagonal or has two rows."""
    shifted = add_to_diagonal(xtx, ridge)
    if len(xtx) > 2:
        return tuple(it / shifted[j][j] for j, it in enumerate(xty))
    (a, r), (_, d) = shifted
    return tuple(it / (a * d - r * r) for it in (d * xty[0] - r * xty[1], a * xty[1] - r * xty[0]))


def draw(dice: Dice, level: Level, predictors: int) -> Trace | None:
    if level == "easy":
        return _error_curves(dice)
    return _orthogonal_trace(dice) if level == "medium" else _correlated_trace(dice)


def _error_curves(dice: Dice) -> Trace | None:
    """Heights are drawn from the least-squares end, with test error above training error."""
    count = dice.between(7, 8)
    best = dice.between(2, count - 3)
    # Training error leaves least squares with no slope, so its first step is the smallest.
    rises = [1, *[dice.choice([1, 1, 2]) for _ in range(count - 2)]]
    training = list(accumulate(rises, initial=dice.between(1, 2)))
    falls = sorted(dice.between(1, 3) for _ in range(best))
    climbs = [dice.between(1, 2) for _ in range(count - 1 - best)]
    lowest = training[best] + dice.between(1, 4)
    _, *before = accumulate(falls, initial=lowest)
    test = [*reversed(before), *accumulate(climbs, initial=lowest)]
    too_close = any(high <= low for high, low in zip(test, training, strict=True))
    if too_close or max(test) > _TALLEST + 1 or test[0] == test[-1]:
        return None
    rows = [tuple(map(Rational, row)) for row in dice.shuffled([training, test])]
    if dice.chance(1, 3):
        places = tuple(Rational(df) for df in range(1, count + 1))
        return Trace(places=places, axis="df", errors=tuple(row[::-1] for row in rows))
    step = dice.choice([1, 2, 5, 10, 20, 50])
    return Trace(places=tuple(Rational(step * k) for k in range(count)), errors=tuple(rows))


def _orthogonal_trace(dice: Dice) -> Trace | None:
    """Each curve falls to 1/k of its start, for its own k, so both of its ends are whole."""
    edge = dice.choice([12, 24, 36, 60])
    shrinks = dice.shuffled([k for k in range(2, 8) if edge % (k - 1) == 0])[:3]
    sizes = [Rational(edge, k - 1) for k in shrinks]
    ls = [Rational(k * dice.signed(9 // k)) for k in shrinks]
    asked, lam = dice.between(0, 2), Rational(dice.between(2, edge - 1))
    value = ls[asked] * sizes[asked] / (sizes[asked] + lam)
    # A whole value could be read from the picture.
    if not 1 < value.denominator <= 5:
        return None
    xtx = tuple(tuple(size * (i == j) for j in range(3)) for i, size in enumerate(sizes))
    return _if_legible(dice, xtx, tuple(ls), Rational(edge), lam, asked)


def _correlated_trace(dice: Dice) -> Trace | None:
    """The right-hand ends are drawn whole, and kept if least squares is whole too."""
    for _ in range(_TRIES):
        a, d, r = dice.between(2, 9), dice.between(2, 9), dice.signed(5)
        edge, u, v = dice.between(4, 12), dice.signed(3), dice.signed(3)
        determinant, moves = a * d - r * r, (edge * (d * u - r * v), edge * (a * v - r * u))
        if determinant <= 0 or r in (a, d) or any(it % determinant for it in moves):
            continue
        xtx = (Rational(a), Rational(r)), (Rational(r), Rational(d))
        ls = Rational(u + moves[0] // determinant), Rational(v + moves[1] // determinant)
        lam = Rational(dice.between(1, edge - 1))
        beta: Any = _estimate(xtx, times(xtx, ls), lam)
        if all(times(xtx, ls)) and 2 < max(it.denominator for it in beta) <= 9:
            return _if_legible(dice, xtx, ls, Rational(edge), lam, dice.between(0, 1))
    return None


def _if_legible(
    dice: Dice, xtx: Table, ls: Numbers, edge: Rational, lam: Rational, asked: int
) -> Trace | None:
    """Letter the curves at random. Return None if two share an end, or the picture is too tall."""
    shows = tuple(dice.shuffled(range(len(ls))))
    starts = tuple(ls[j] for j in shows)
    given = Trace(
        places=(Rational(0), edge), xtx=xtx, starts=starts, shows=shows, asked=asked, lam=lam
    )
    heights = [Rational(0), *starts, *given.ends]
    is_apart = len({0, *starts}) > len(starts) == len(set(given.ends))
    return given if is_apart and max(heights) - min(heights) <= _TALLEST else None


FAMILY = Family(
    "trace",
    "reading error curves and ridge traces: which curve is which, and where least squares is",
    Trace,
    draw,
    main_mistake="axis-backwards",
    predictors=(2,),
    any_objective=True,
).titled("Reading ridge plots")
