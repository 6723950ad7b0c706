"""What λ does along each eigenvector of X'X: shrink factors, degrees of freedom, conditioning."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from ridgequiz.exact import Matrix, Number, Rational, Vector, diagonal, matrix, sqrt
from ridgequiz.model.dice import Dice
from ridgequiz.model.family import Family, Level
from ridgequiz.model.givens import Givens, Table
from ridgequiz.model.part import Earlier, Mistake, Part
from ridgequiz.ridge.polynomials import Polynomial, evaluate, shifted_determinant

if TYPE_CHECKING:
    from ridgequiz.pictures.picture import Picture

_LARGEST_EIGENVALUE = 60
_STAND_INS = ("diagonal-for-eigenvalues", "singular-values-for-eigenvalues")
_DF_DENOMINATOR = {"easy": 12, "medium": 36, "hard": 90}

# Whole vectors to serve as eigenvectors: one in a plane, or two perpendicular ones in space.
_DIRECTIONS = {
    "easy": [(1, 1)],
    "medium": [(1, 2), (1, 2), (1, 3)],
    "hard": [(1, 2), (1, 3), (2, 3), (1, 4), (3, 4)],
}
_SPACE_PAIRS = [((1, 1, 1), (1, -1, 0)), ((1, 1, 1), (1, 1, -2)), ((1, 1, 2), (1, -1, 0))]


class Shrinkage(Givens, frozen=True, kw_only=True):
    """With `target_condition`, the λ that gives that condition number is asked too."""

    xtx: Table
    lam: Rational
    target_condition: Rational | None = None

    @cached_property
    def characteristic(self) -> Polynomial:
        """det(dI − X'X) as a polynomial in d."""
        return tuple(c * (-1) ** k for k, c in enumerate(shifted_determinant(self.xtx)))

    @cached_property
    def eigenvalues(self) -> Vector:
        """Largest first."""
        candidates = map(Rational, range(_LARGEST_EIGENVALUE, 0, -1))
        roots = tuple(d for d in candidates if not evaluate(self.characteristic, d))
        if len(roots) != len(self.xtx):
            raise ValueError("the eigenvalues of X'X are not distinct small whole numbers")
        return roots

    def factors(self, eigenvalues: Vector) -> Vector:
        return tuple(d / (d + self.lam) for d in eigenvalues)

    def parts(self) -> Sequence[Part]:
        factors = self._factors_part()
        before = self._condition_part("condition_before", _spread).repeating(factors, *_STAND_INS)
        after = self._condition_after_part().repeating(factors, *_STAND_INS)
        after = after.repeating(before, *_STAND_INS, "ratio-inverted")
        parts = [self._eigenvalues_part(), factors, self._df_part(), before, after]
        if self.target_condition is None:
            return parts
        return [*parts, self._lambda_needed_part().repeating(after, "only-smallest-raised")]

    def picture(self, name: str, own: Earlier) -> "Picture":
        if name != "factors":
            return super().picture(name, own)
        from ridgequiz.pictures.curves import Curve, Mark, curve_picture

        lam = float(self.lam)
        grid = [3 * lam * (step / 60) ** 2 for step in range(61)]
        sizes = [int(d) for d in self.eigenvalues]
        return curve_picture(
            [Curve(f"d = {d}", [(x, d / (d + x)) for x in grid]) for d in sizes],
            x_label="λ",
            y_label="shrink factor",
            marks=[Mark("", lam, d / (d + lam)) for d in sizes],
            guide=(lam, f"λ = {self.lam}"),
        )

    def _eigenvalues_part(self) -> Part:
        return Part(
            "eigenvalues",
            (len(self.xtx),),
            2,
            lambda _: self.eigenvalues,
            mistakes=(
                *self._stand_ins(lambda values: values),
                Mistake("lambda-added-early", lambda _: [self._raised(self.eigenvalues)]),
            ),
            unordered=True,
        )

    def _factors_part(self) -> Part:
        def lost(earlier: Earlier) -> Iterator[Vector]:
            yield tuple(1 - factor for factor in self.factors(earlier["eigenvalues"]))

        return Part(
            "factors",
            (len(self.xtx),),
            2,
            lambda earlier: self.factors(earlier["eigenvalues"]),
            follows=("eigenvalues",),
            mistakes=(
                *self._stand_ins(self.factors),
                Mistake(
                    "eigenvalues-squared",
                    lambda e: [self.factors(tuple(d * d for d in e["eigenvalues"]))],
                ),
                Mistake("share-removed", lost),
            ),
            unordered=True,
        )

    def _df_part(self) -> Part:
        return Part(
            "df",
            (),
            1,
            lambda earlier: sum(earlier["factors"]),
            follows=("eigenvalues", "factors"),
            mistakes=(
                *self._stand_ins(lambda values: sum(self.factors(values))),
                Mistake("predictors-counted", lambda _: [Rational(len(self.xtx))]),
            ),
        )

    def _condition_after_part(self) -> Part:
        def smallest_raised(earlier: Earlier) -> Iterator[Number]:
            yield max(earlier["eigenvalues"]) / (min(earlier["eigenvalues"]) + self.lam)

        return self._condition_part(
            "condition_after",
            lambda values: _spread(self._raised(values)),
            Mistake("only-smallest-raised", smallest_raised),
        )

    def _condition_part(
        self, part_id: str, condition: Callable[[Vector], Number], *mistakes: Mistake
    ) -> Part:
        return Part(
            part_id,
            (),
            1,
            lambda earlier: condition(earlier["eigenvalues"]),
            follows=("eigenvalues",),
            mistakes=(
                *self._stand_ins(condition),
                Mistake("ratio-inverted", lambda e: [1 / condition(e["eigenvalues"])]),
                *mistakes,
            ),
        )

    def _lambda_needed_part(self) -> Part:
        target = Rational(self.target_condition)

        def gap(earlier: Earlier) -> Number:
            return max(earlier["eigenvalues"]) - target * min(earlier["eigenvalues"])

        return Part(
            "lambda_needed",
            (),
            2,
            lambda earlier: gap(earlier) / (target - 1),
            follows=("eigenvalues",),
            mistakes=(Mistake("only-smallest-raised", lambda e: [gap(e) / target]),),
        )

    def _stand_ins(self, method: Callable[[Vector], Vector | Number]) -> tuple[Mistake, ...]:
        """The right method, given something other than the eigenvalues."""
        return (
            Mistake("diagonal-for-eigenvalues", lambda _: [method(diagonal(self.xtx))]),
            Mistake(
                "singular-values-for-eigenvalues",
                lambda _: [method(tuple(map(sqrt, self.eigenvalues)))],
            ),
        )

    def _raised(self, values: Vector) -> Vector:
        return tuple(d + self.lam for d in values)


def _spread(values: Vector) -> Number:
    return max(values) / min(values)


def draw(dice: Dice, level: Level, predictors: int) -> Shrinkage | None:
    xtx, eigenvalues = _xtx(dice, level, predictors)
    if len(set(eigenvalues)) < predictors or max(eigenvalues) > _LARGEST_EIGENVALUE:
        return None
    lams = [Rational(2 * k - (level == "hard"), 2) for k in range(1, 11)]
    tidy = [
        lam
        for lam in lams
        if sum(d / (d + lam) for d in eigenvalues).denominator
        <= _DF_DENOMINATOR[level] * (predictors - 1)
    ]
    if not tidy:
        return None
    lam = dice.choice(tidy)
    if level != "hard":
        return Shrinkage(xtx=xtx, lam=lam)
    high, low = max(eigenvalues), min(eigenvalues)
    targets = [k for k in range(2, 6) if high > k * low and high + lam != k * (low + lam)]
    if not targets:
        return None
    return Shrinkage(xtx=xtx, lam=lam, target_condition=Rational(dice.choice(targets)))


def _xtx(dice: Dice, level: Level, predictors: int) -> tuple[Matrix, list[int]]:
    """mI + j·uu' + k·vv' and its eigenvalues. Below hard, a third predictor is uncorrelated."""
    u: tuple[int, ...]
    v: tuple[int, ...]
    if predictors == 3 and level == "hard":
        (u, v), j, k = dice.choice(_SPACE_PAIRS), dice.between(1, 3), dice.between(1, 2)
    else:
        u, j = dice.choice(_DIRECTIONS[level]), dice.between(1, 6 if level == "easy" else 3)
        u, v, k = (u, (0, 0), 0) if predictors == 2 else ((*u, 0), (0, 0, 1), dice.between(1, 9))
    base = dice.between(1, 8 if predictors == 2 else 4)
    order = dice.shuffled(range(predictors))
    signs = [dice.signed(1) for _ in order]
    xtx = matrix(
        [signs[r] * signs[c] * (base * (r == c) + j * u[r] * u[c] + k * v[r] * v[c]) for c in order]
        for r in order
    )
    raised = [base + weight * sum(e * e for e in w) for weight, w in ((j, u), (k, v)) if weight]
    return xtx, [base, *raised]


FAMILY = Family(
    "shrinkage",
    "shrink factors, effective degrees of freedom and the condition number, from eigenvalues",
    Shrinkage,
    draw,
    main_mistake="diagonal-for-eigenvalues",
)
