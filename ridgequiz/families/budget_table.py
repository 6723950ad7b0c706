"""Which of a few candidate fits a ridge budget or penalty prefers."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from string import ascii_uppercase
from typing import Any, Literal, Self, get_args

from msgspec.structs import replace

from ridgequiz.answers.shapes import Choice
from ridgequiz.exact import (
    N,
    Number,
    Numbers,
    Rational,
    Table,
    Vector,
    VectorOf,
    add,
    dot,
    scale,
    sqrt,
    times,
    vector,
)
from ridgequiz.families.shared.regression import Means, Regression
from ridgequiz.families.shared.tidy_numbers import correlated_xtx, draw_yty, sizes_for
from ridgequiz.model import Dice, Earlier, Family, Level, Mistake, Part
from ridgequiz.model.part import FollowThrough
from ridgequiz.model.penalised import HABIT

Setting = Literal["plain", "rent", "yield", "sales"]

_TRIES = 60
_PLACES = ("first", "second", "third", "fourth", "fifth")


class BudgetTable(Regression, frozen=True, kw_only=True):
    """Either `t` or `lam` is set. The sums are never shown: they make each RSS a real one."""

    candidates: Table
    t: Rational | None = None
    lam: Rational | None = None
    asks_tipping_point: bool = False
    setting: Setting = "plain"
    defines_beta: bool = False  # whether the statement says that β leaves the intercept out

    @property
    def stated(self) -> dict[str, Any]:
        intercepts = tuple(map(self.intercept_for, self.candidates)) if self.means else ()
        table = {"candidates": self.candidates, "rss": self.rss, "intercepts": intercepts}
        return table | {"t": self.t, "lam": self.lam, "n": self.lam and self.n}

    @property
    def observations(self) -> None:
        """The number of rows behind the means is never shown, so n is free to be tidy."""

    def restated(self) -> Self | None:
        if self.lam is None:
            return self
        means = self.means and replace(self.means, rows=self.n or self.means.rows)
        given = replace(self, lam=self.lambda_for(self.lam), means=means)
        return given if _is_instructive(given) else None

    @property
    def exclusive(self) -> list[Hashable]:
        return [("squared norms", frozenset(self.norms))]

    @property
    def letters(self) -> str:
        return ascii_uppercase[: len(self.candidates)]

    @cached_property
    def rss(self) -> Numbers:
        return tuple(map(self.design.rss, self.candidates))

    @cached_property
    def norms(self) -> Numbers:
        return tuple(dot(beta, beta) for beta in self.candidates)

    @cached_property
    def wrong_norms(self) -> Mapping[str, Vector]:
        """What each mistake takes for the squared norms."""
        wrong: dict[str, Vector] = {
            "absolute-values": vector(sum(map(abs, b)) for b in self.candidates)
        }
        if self.means is not None:
            squares = tuple(self.intercept_for(beta) ** 2 for beta in self.candidates)
            wrong["intercept-counted"] = add(self.norms, squares)
        return wrong

    @cached_property
    def wrong_winners(self) -> Mapping[str, str]:
        """The candidate that each mistake picks, where it picks one and that is not the winner."""
        picks = {mistake: self._best(norms) for mistake, norms in self.wrong_norms.items()}
        if self.t is None:
            picks["penalty-ignored"] = self._best(scale(0, self.norms))
            if self.rescales:
                picks[HABIT] = self._best(tuple(map(self.lambda_for, self.norms)))
        else:
            if self.t > 1:  # or else the mistake allows nothing more than the budget does
                picks["budget-as-radius"] = self._best_allowed([n <= self.t**2 for n in self.norms])
            picks["strict-inequality"] = self._best_allowed([n < self.t for n in self.norms])
        winner = self._best(self.norms)
        return {id: best[0] for id, best in picks.items() if len(best) == 1 and best != winner}

    def objectives(self, norms: Vector) -> Vector:
        """Each candidate's objective, divided by the weight of RSS."""
        return add(self.rss, scale(self.ridge, norms))

    def winner(self, norms_sq: Vector) -> str:
        """The best candidate's letter. Raises ValueError if none is allowed, or if two tie."""
        (letter,) = self._best(norms_sq)
        return letter

    def takeovers(self, norms: VectorOf[N], winner: str) -> dict[str, N]:
        """For each candidate that a larger t or λ would favour, the value that ties it."""
        place = self.letters.index(winner)
        rows = zip(self.letters, self.rss, norms, strict=True)
        if self.t is not None:
            return {letter: norm for letter, rss, norm in rows if rss < self.rss[place]}
        return {
            letter: self.lambda_for((rss - self.rss[place]) / (norms[place] - norm))
            for letter, rss, norm in rows
            if norm < norms[place]
        }

    def parts(self) -> Iterator[Part]:
        count = len(self.candidates)
        mistakes = [Mistake.giving(*wrong) for wrong in self.wrong_norms.items()]
        mistakes.append(Mistake("norm-not-squared", lambda _: [tuple(map(sqrt, self.norms))]))
        yield Part.of("norms_sq", (count,), 2, lambda: self.norms, mistakes)

        nouns = ("candidate", "model", "row", "fit")
        words = tuple(
            (f"the {place} row", *[f"{noun} {letter}" for noun in nouns])
            for letter, place in zip(self.letters.lower(), _PLACES, strict=False)
        )
        mistakes = [Mistake.giving(*wrong) for wrong in self.wrong_winners.items()]
        tied = FollowThrough(("norms_sq",), lambda e: self._best(e["norms_sq"]))
        shape = Choice(count, words)
        yield Part.of("winner", shape, 2, self.winner, mistakes, alternatives=(tied,))

        if self.asks_tipping_point:
            later = Mistake("later-takeover", self._later_takeovers)
            habit = self.habit(self._ridge_at_tipping_point) if self.t is None else []
            yield Part.of("tipping_point", (), 2, self._tipping_point, [later, *habit])

    def _ridge_at_tipping_point(self, earlier: Earlier) -> list[Number]:
        return [self.ridge_at(self._tipping_point(earlier["norms_sq"], earlier["winner"]))]

    def _tipping_point(self, norms_sq: Vector, winner: str) -> Number:
        return min(self.takeovers(norms_sq, winner).values())

    def _later_takeovers(self, earlier: Earlier) -> list[Number]:
        values = self.takeovers(earlier["norms_sq"], earlier["winner"]).values()
        return [value for value in values if value > min(values)]

    def _best(self, norms: Vector) -> list[str]:
        if self.t is not None:
            return self._best_allowed([norm <= self.t for norm in norms])
        return _least(dict(zip(self.letters, self.objectives(norms), strict=True)))

    def _best_allowed(self, allowed: Sequence[bool]) -> list[str]:
        rows = zip(self.letters, self.rss, allowed, strict=True)
        return _least({letter: rss for letter, rss, is_allowed in rows if is_allowed})


def _least(scores: Mapping[str, Number]) -> list[str]:
    lowest = min(scores.values(), default=None)
    return [letter for letter, score in scores.items() if score == lowest]


def draw(dice: Dice, level: Level, predictors: int) -> BudgetTable | None:
    """Choose the kind of table first, so that budgets and penalties are set about as often."""
    xtx = correlated_xtx(dice, sizes_for("easy", predictors), predictors)
    ls = tuple(Rational(dice.signed(5 - predictors // 3, 2)) for _ in xtx)
    xty = times(xtx, ls)
    means = Means(dice.between(10, 30), dice.vector(predictors, 1), Rational(dice.between(2, 5)))
    fields: dict[str, Any] = {
        "xtx": xtx,
        "xty": xty,
        "yty": draw_yty(dice, xty, ls),
        "means": None if level == "easy" else means,
        "asks_tipping_point": level == "hard",
        "defines_beta": level != "easy",
        "setting": dice.choice(get_args(Setting)),
    }
    with_budget = level == "easy" or dice.chance(1, 2)
    for _ in range(_TRIES):
        candidates = _candidates(dice, level, ls)
        if with_budget:
            beta = dice.choice(candidates)
            fields["t"] = dot(beta, beta) + dice.choice([0, 1, 2])
        else:
            fields["lam"] = Rational(dice.between(1, 6), 2 if level == "hard" else 1)
        given = BudgetTable(candidates=candidates, **fields)
        if _is_instructive(given):
            return given
    return None


def _candidates(dice: Dice, level: Level, ls: Numbers) -> Table:
    """Points between zero and least squares, in halves at the hard level."""
    steps = 2 if level == "hard" else 1
    return tuple(
        tuple(b / abs(b) * dice.between(0, int(abs(b)) * steps) / steps for b in ls)
        for _ in range(4 if level == "easy" else 5)
    )


def _is_instructive(g: BudgetTable) -> bool:
    """Whether it has one winner, no ties or zero rows, and a pick that one mistake explains."""
    if len(set(g.rss)) < len(g.rss) or len(set(g.norms)) < len(g.norms) or not all(g.norms):
        return False
    try:
        winner = g.winner(g.norms)
    except ValueError:
        return False
    picks = list(g.wrong_winners.values())
    if not any(picks.count(letter) == 1 for letter in picks):
        return False
    if not g.asks_tipping_point:
        return True
    takeovers = sorted(g.takeovers(g.norms, winner).values())
    return len(set(takeovers[:2])) == 2 and takeovers[0].denominator <= (40 if g.rescales else 12)


FAMILY = Family(
    "budget-table",
    "which of a table of candidate fits wins under a ridge budget or penalty",
    BudgetTable,
    draw,
    main_mistake="absolute-values",
    any_objective=True,
).titled("Choosing among fits")
