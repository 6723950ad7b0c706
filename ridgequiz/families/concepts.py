"""Ideas without arithmetic: which way a quantity moves, and which statements are true."""

from collections.abc import Container, Hashable, Sequence
from functools import cache, cached_property
from itertools import product
from math import gcd
from typing import Any, Literal, Self, TypeAlias, get_args

from msgspec.structs import replace

from ridgequiz.answers.shapes import Choice, YesNo
from ridgequiz.exact import Rational, matrix, times, vector
from ridgequiz.families.shared.one_slope import OneSlope
from ridgequiz.families.shared.regression import Regression
from ridgequiz.families.shared.tidy_numbers import draw_yty
from ridgequiz.model import Dice, Earlier, Family, Level, Mistake, Part, Picture
from ridgequiz.model.family import LEVELS
from ridgequiz.model.objective import USUAL, Objective

Change: TypeAlias = Literal["lambda-grows", "t-grows", "lambda-falls", "t-falls"]
Direction: TypeAlias = Literal["rises", "falls", "either", "constant"]

TRUE = YesNo(yes=("correct", "right", "holds"), no=("incorrect", "wrong", "untrue"))

# A question's subject is shared by all those that answer it, and a paper asks about each just once.
# Five problems need 10 subjects with only quantities and 20 with only statements, at each level.
# Levels are given by their initials. A question with none is found only in keys already issued.

# The subject, the levels, the quantity, and what it does as λ grows. "rises" means "never falls".
_QUANTITIES: tuple[tuple[str, str, str, Direction], ...] = (
    ("bias", "emh", "squared-bias", "rises"),
    ("conditioning", "h", "eigenvalue-gap", "constant"),
    ("covariance", "h", "covariance", "either"),
    ("error", "em", "test-error", "either"),
    ("error", "h", "mse", "either"),
    ("fit", "em", "training-rss", "rises"),
    ("fit", "mh", "r-squared", "falls"),
    ("fitted-spread", "h", "fitted-spread", "falls"),
    ("freedom", "em", "degrees-of-freedom", "falls"),
    ("freedom", "h", "leverage", "falls"),
    ("intercept", "em", "intercept", "constant"),
    ("intercept", "h", "residual-sum", "constant"),
    ("matrix", "e", "diagonal-entry", "rises"),
    ("matrix", "m", "off-diagonal-entry", "constant"),
    ("noise", "em", "noise-variance", "constant"),
    ("norm", "emh", "squared-norm", "falls"),
    ("objective", "mh", "least-objective", "rises"),
    ("one-fit", "e", "one-prediction", "either"),
    ("one-fit", "mh", "one-residual", "either"),
    ("one-slope", "mh", "coefficient-size", "either"),
    ("path-ends", "mh", "distance-from-least-squares", "rises"),
    ("penalty-term", "mh", "penalty-term", "either"),
    ("total", "e", "total-sum-of-squares", "constant"),
    ("variance", "em", "variance", "falls"),
    ("variance", "h", "one-variance", "falls"),
)
# The subject, the levels, a true statement and a false one.
_PAIRS = (
    ("added-rows", "mh", "root-lambda-rows-give-ridge", "lambda-rows-give-ridge"),
    ("bias", "m", "ridge-can-be-biased", "ridge-unbiased"),
    ("bias", "h", "ridge-can-be-unbiased", "ridge-always-biased"),
    ("bound", "em", "loose-bound-gives-least-squares", "bound-always-reached"),
    ("bound", "h", "every-penalty-has-a-bound", "every-bound-differs"),
    ("collinearity", "em", "collinearity-inflates-variance", "variance-ignores-correlation"),
    ("conditioning", "h", "conditioning-never-worsens", "conditioning-can-worsen"),
    ("contours", "em", "contours-about-least-squares", "contours-about-origin"),
    ("eigenvectors", "mh", "small-eigenvalues-shrink-most", "large-eigenvalues-shrink-most"),
    ("eigenvectors", "h", "eigenvector-gives-a-multiple", "uncorrelated-gives-a-multiple"),
    ("error", "h", "some-penalty-beats-least-squares", "ridge-always-beats-least-squares"),
    ("error", "", "ridge-can-beat-least-squares", "training-rss-chooses-lambda"),
    ("exact-fit", "em", "least-squares-can-fit-exactly", "least-squares-never-exact"),
    ("extra", "em", "extra-predictor-never-lowers-r-squared", "extra-predictor-can-raise-rss"),
    ("extra", "h", "extra-predictor-never-raises-objective", "extra-predictor-never-hurts-ridge"),
    ("fit", "e", "least-squares-fits-best", "ridge-can-fit-better"),
    ("fit", "m", "least-squares-fits-best", "ridge-can-raise-r-squared"),
    ("inputs", "e", "sums-are-enough", "ridge-needs-noise-variance"),
    ("intercept", "m", "shifting-y-keeps-slopes", "predictions-tend-to-zero"),
    ("least-squares-bias", "em", "least-squares-unbiased", "collinearity-biases"),
    ("left-out", "h", "left-out-never-closer", "left-out-can-be-closer"),
    ("loss-weight", "mh", "doubled-data-halve-lambda", "doubled-data-change-nothing"),
    ("loss-weight", "mh", "mean-loss-multiplies-lambda", "mean-loss-divides-lambda"),
    ("matrix", "", "lambda-joins-diagonal", "lambda-joins-inverse"),
    ("more-data", "h", "more-data-steady-least-squares", "more-data-steady-ridge"),
    ("norm", "m", "ridge-never-longer", "ridge-can-be-longer"),
    ("norm", "", "smaller-t-never-lengthens", "larger-t-shrinks-more"),
    ("one-slope", "e", "lone-slope-keeps-sign", "lone-slope-can-change-sign"),
    ("one-slope", "h", "slope-can-change-sign", "every-slope-shrinks"),
    ("one-slope", "", "slope-can-change-sign", "ridge-is-a-multiple"),
    ("one-slope", "", "slope-can-change-sign", "ridge-never-zero"),
    ("order", "e", "order-never-matters", "order-can-matter"),
    ("orthogonality", "em", "least-squares-residuals-orthogonal", "residuals-can-correlate"),
    ("orthogonality", "h", "residuals-balance-penalty", "residuals-orthogonal"),
    ("orthogonality", "h", "ridge-in-row-space", "ridge-can-leave-row-space"),
    ("orthonormal", "em", "orthonormal-divides", "orthonormal-subtracts"),
    ("outlier", "mh", "outlier-has-no-limit", "penalty-limits-outlier"),
    ("overfitting", "e", "overfitting-flatters", "more-data-overfit-more"),
    ("path-ends", "e", "no-penalty-gives-least-squares", "huge-penalty-gives-least-squares"),
    ("penalty-size", "e", "doubled-slopes-pay-four-times", "doubled-slopes-pay-twice"),
    ("prior", "mh", "prior-variance-over-lambda", "prior-variance-times-lambda"),
    ("r-squared-range", "e", "r-squared-at-most-one", "r-squared-can-exceed-one"),
    ("r-squared-range", "h", "training-r-squared-never-negative", "new-r-squared-never-negative"),
    ("refitting", "mh", "refitting-can-shrink", "refitting-changes-nothing"),
    ("region", "e", "region-is-a-disk", "region-is-a-square"),
    ("rotation", "em", "negated-predictor-negates-slope", "negated-predictor-can-change-fit"),
    ("rotation", "h", "ridge-ignores-rotation", "lasso-ignores-rotation"),
    ("selection", "em", "lasso-can-select", "ridge-selects"),
    ("selection", "h", "lasso-reaches-zero", "ridge-reaches-zero"),
    ("shortcut", "mh", "shortcut-gives-objective", "shortcut-gives-rss"),
    ("sources", "e", "noise-raises-variance", "true-slopes-can-raise-variance"),
    ("sources", "mh", "variance-ignores-true-slopes", "noise-can-change-bias"),
    ("stages", "h", "stages-work-if-uncorrelated", "stages-always-work"),
    ("uniqueness", "mh", "copies-share-equally", "copy-changes-nothing"),
    ("uniqueness", "emh", "ridge-always-unique", "ridge-needs-invertible"),
    ("unrelated", "e", "unrelated-y-gives-zero", "unrelated-y-can-give-slopes"),
    ("unrelated", "mh", "unrelated-predictor-can-count", "unrelated-predictor-gets-zero"),
    ("x-units", "em", "least-squares-ignores-units", "ridge-ignores-units"),
    ("x-units", "h", "scaling-x-and-lambda-scales-slopes", "scaling-x-scales-slopes"),
    ("y-units", "em", "scaling-y-scales-slopes", "scaling-y-keeps-slopes"),
    ("y-units", "h", "scaling-y-scales-slopes", "scaling-y-scales-lasso"),
)
AS_LAMBDA_GROWS = {name: direction for _, _, name, direction in _QUANTITIES}
TRUTH = {name: name == true for _, _, true, false in _PAIRS for name in (true, false)}
SUBJECT = {name: subject for subject, _, name, _ in _QUANTITIES} | {
    name: subject for subject, _, *pair in _PAIRS for name in pair
}
QUANTITIES = {
    level: [name for _, levels, name, _ in _QUANTITIES if level[0] in levels] for level in LEVELS
}
CLAIMS = {
    level: [name for _, levels, *pair in _PAIRS if level[0] in levels for name in pair]
    for level in LEVELS
}
# Under another objective, these would change their truth or their proof. So they are not asked,
# and nor is the other statement of a pair.
_USUAL_OBJECTIVE_ONLY = {
    "doubled-data-halve-lambda",
    "doubled-slopes-pay-twice",
    "lasso-can-select",
    "lasso-ignores-rotation",
    "lasso-reaches-zero",
    "left-out-never-closer",
    "mean-loss-divides-lambda",
    "more-data-steady-ridge",
    "penalty-term",
    "scaling-y-scales-lasso",
    "shortcut-gives-objective",
    "sums-are-enough",
    "training-r-squared-never-negative",
}
_LEFT_OUT = {
    level: _USUAL_OBJECTIVE_ONLY.union(
        *[pair for _, at, *pair in _PAIRS if level[0] in at and _USUAL_OBJECTIVE_ONLY & {*pair}]
    )
    for level in LEVELS
}
_CHANGES: dict[Level, tuple[Change, ...]] = {
    "easy": ("lambda-grows",),
    "medium": ("lambda-grows", "t-grows", "t-grows"),
    "hard": get_args(Change),
}

# Each belief that two parts of a problem can show, and the statements that it gets wrong.
_BELIEFS = {
    "training-error-as-test-error": (
        "ridge-can-fit-better",
        "ridge-can-raise-r-squared",
        "training-rss-chooses-lambda",
    ),
    "bias-forgotten": ("ridge-unbiased", "ridge-always-beats-least-squares"),
    "every-coefficient-shrinks": (
        "every-slope-shrinks",
        "slope-can-change-sign",
        "ridge-is-a-multiple",
    ),
    "intercept-penalised": ("predictions-tend-to-zero", "shifting-y-keeps-slopes"),
}
# Beliefs about what a quantity does as λ grows.
_BELIEVED_DIRECTIONS: dict[str, dict[str, Direction]] = {
    "coefficient-size": {"every-coefficient-shrinks": "falls"},
    "test-error": {"training-error-as-test-error": "rises", "bias-forgotten": "falls"},
    "mse": {"bias-forgotten": "falls"},
    "intercept": {"intercept-penalised": "falls"},
}
_REVERSED: dict[Direction, Direction] = {"rises": "falls", "falls": "rises"}
# The reader refuses words that it does not know, so these must cover each option as it is printed.
_WORDS = {
    "rises": ("rises", "increases", "grows", "up", "goes up", "can rise", "never falls"),
    "falls": ("falls", "decreases", "shrinks", "down", "goes down", "can fall", "never rises"),
    "either": ("either", "either way", "can go either way", "both", "depends", "u shaped"),
    "constant": ("constant", "unchanged", "same", "never changes", "no change", "does not change"),
}


class Concepts(Regression, frozen=True, kw_only=True):
    """Quantities and claims are stored by name, and `options` gives the directions' letters.

    The sums and `lam` are the solution's example, in which the second slope changes sign and grows.
    `level` is where other questions are drawn from.
    """

    change: Change
    quantities: tuple[str, ...]
    claims: tuple[str, ...]
    options: tuple[Direction, ...]
    lam: Rational
    level: Level | None = None

    @property
    def signature(self) -> tuple[Any, ...]:
        return (type(self), self.change, frozenset(self.quantities), frozenset(self.claims))

    @property
    def exclusive(self) -> list[Hashable]:
        return [feature for name in self.quantities + self.claims for feature in _features(name)]

    def avoiding(self, dice: Dice, taken: Container[Hashable]) -> Self:
        if self.level is None or not any(feature in taken for feature in self.exclusive):
            return self
        return replace(self, **_questions(dice, self.level, taken, self.form))

    def under(self, objective: Objective, dice: Dice) -> Self | None:
        given = super().under(objective, dice)
        if given is None or self.level is None or objective.usual:
            return given
        return replace(given, **_questions(dice, self.level, (), objective))

    @property
    def stated(self) -> dict[str, Any]:
        return {}

    @property
    def changes_bound(self) -> bool:
        return self.change in ("t-grows", "t-falls")

    @property
    def shrinks_more(self) -> bool:
        return self.change in ("lambda-grows", "t-falls")

    @cached_property
    def beta(self) -> tuple[Rational, ...]:
        return self.design.estimate(self.ridge)

    @property
    def crossing(self) -> Rational:
        """The λ at which the example's second slope is zero."""
        slope, constant = self.design.numerators[1]
        return -constant / slope

    @property
    def one_slope(self) -> OneSlope:
        """An example whose MSE is least at a ridge of 1, and above that of least squares by 5."""
        one = Rational(1)
        return OneSlope(xtx=(self.xtx[0][:1],), noise_variance=one, true_beta=one, lam=5 * one)

    def direction(self, quantity: str) -> Direction:
        return self._under_change(AS_LAMBDA_GROWS[quantity])

    def parts(self) -> Sequence[Part]:
        return [
            *[self._direction_part(k, name) for k, name in enumerate(self.quantities, 1)],
            *[_claim_part(k, name) for k, name in enumerate(self.claims, 1)],
        ]

    def picture(self, name: str, own: Earlier) -> Picture:
        if name != "trace":
            stated = replace(self.one_slope, objective=self.objective, n=self.n).restated()
            return (stated or self.one_slope).picture(name, own)
        return self.ridge_trace(
            self.lam, 4 * self.lam + self.lambda_for(Rational(8)), 48, "ridge slope"
        )

    def _direction_part(self, number: int, quantity: str) -> Part:
        shape = Choice(len(self.options), tuple(_WORDS[option] for option in self.options))
        letters = dict(zip(self.options, shape.letters, strict=True))
        beliefs = dict(_BELIEVED_DIRECTIONS.get(quantity, {}))
        if opposite := _REVERSED.get(AS_LAMBDA_GROWS[quantity]):
            beliefs["t-like-lambda" if self.changes_bound else "direction-reversed"] = opposite
        mistakes = [
            Mistake.giving(belief, letters[self._under_change(direction)])
            for belief, direction in beliefs.items()
        ]
        right = letters[self.direction(quantity)]
        return Part.of(f"direction{number}", shape, 1, lambda: right, mistakes)

    def _under_change(self, as_lambda_grows: Direction) -> Direction:
        if self.shrinks_more:
            return as_lambda_grows
        return _REVERSED.get(as_lambda_grows, as_lambda_grows)


def _claim_part(number: int, name: str) -> Part:
    mistakes = [Mistake.giving(id, not TRUTH[name]) for id in _BELIEFS if name in _BELIEFS[id]]
    return Part.of(f"claim{number}", TRUE, 1, lambda: TRUTH[name], mistakes)


def draw(dice: Dice, level: Level, predictors: int) -> Concepts:
    first, off, second, large, lam = dice.choice(_examples())
    sign, tilt = dice.signed(1), dice.signed(1)
    xtx = matrix([[first, tilt * off], [tilt * off, second]])
    ls = vector([sign * large, -sign * tilt])
    xty = times(xtx, ls)
    return Concepts(
        xtx=xtx,
        xty=xty,
        yty=draw_yty(dice, xty, ls),
        lam=Rational(lam),
        change=dice.choice(_CHANGES[level]),
        options=tuple(dice.shuffled(get_args(Direction))),
        level=level,
        **_questions(dice, level, (), USUAL),
    )


def _questions(
    dice: Dice, level: Level, taken: Container[Hashable], objective: Objective
) -> dict[str, Any]:
    """Return the fields `quantities` and `claims`, on six different subjects.

    A subject that is not taken comes first, then a new question on one that is, and last a repeat.
    """
    chosen: dict[str, str] = {}
    for names, total in ((QUANTITIES[level], 2), (CLAIMS[level], 6)):
        ranked = sorted(dice.shuffled(names), key=lambda n: [it in taken for it in _features(n)])
        for name in ranked:
            if len(chosen) < total and (objective.usual or name not in _LEFT_OUT[level]):
                chosen.setdefault(SUBJECT[name], name)
    asked = tuple(chosen.values())
    return {"quantities": asked[:2], "claims": asked[2:]}


def _features(name: str) -> tuple[Hashable, Hashable]:
    """What a quantity or statement takes up on a paper: itself, and its subject."""
    return ("concept", name), ("subject", SUBJECT[name])


@cache
def _examples() -> list[tuple[int, ...]]:
    """X'X = [a r; r d], m and λ for which b = (m, −1) becomes a tidy estimate with β₂ > 1."""
    small, examples = range(1, 6), list[tuple[int, ...]]()
    for a, r, d, m, lam in product(small[1:], small, small, range(4, 10), small):
        determinant = (a + lam) * (d + lam) - r * r
        first = (d + lam) * (a * m - r) - r * (r * m - d)
        second = (a + lam) * (r * m - d) - r * (a * m - r)
        denominator = determinant // gcd(first, second, determinant) if a * d > r * r else 0
        if 0 < denominator <= 10 and second > determinant:
            examples.append((a, r, d, m, lam))
    return examples


FAMILY = Family(
    "concepts",
    "which way RSS, bias and variance move; true or false on ridge, least squares and the lasso",
    Concepts,
    draw,
    predictors=(2,),
    templates=("families/concepts-questions.md.j2", "families/concepts.md.j2"),
    any_objective=True,
)
