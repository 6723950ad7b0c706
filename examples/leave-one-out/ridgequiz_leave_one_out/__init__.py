"""The leave-one-out residual of a ridge fit with one predictor, found without refitting."""

from collections.abc import Sequence
from pathlib import Path

from ridgequiz.exact import Rational, dot
from ridgequiz.model.dice import Dice
from ridgequiz.model.family import Family, Level
from ridgequiz.model.givens import Givens, Numbers
from ridgequiz.model.part import Earlier, Mistake, Part

_OBSERVATIONS = {"easy": 2, "medium": 3, "hard": 4}


class LeaveOneOut(Givens, frozen=True):
    """The first observation is the one left out."""

    x: Numbers
    y: Numbers
    lam: Rational

    @property
    def xx(self) -> Rational:
        return dot(self.x, self.x)

    @property
    def xy(self) -> Rational:
        return dot(self.x, self.y)

    def residual(self, earlier: Earlier) -> Rational:
        return self.y[0] - self.x[0] * earlier["beta"]

    def parts(self) -> Sequence[Part]:
        def fitted(part_id: str, top: Rational) -> Part:
            ignored = Mistake("penalty-ignored", lambda _: [top / self.xx])
            return Part(part_id, (), 2, lambda _: top / (self.xx + self.lam), mistakes=(ignored,))

        left_out = Part(
            "left_out",
            shape=(),
            marks=2,
            answer=lambda earlier: self.residual(earlier) / (1 - earlier["leverage"]),
            follows=("beta", "leverage"),
            mistakes=(Mistake("training-residual", lambda earlier: [self.residual(earlier)]),),
        )
        return [fitted("beta", self.xy), fitted("leverage", self.x[0] ** 2), left_out]


def draw(dice: Dice, level: Level, predictors: int) -> LeaveOneOut | None:
    count = _OBSERVATIONS[level]
    given = LeaveOneOut(dice.vector(count, 3), dice.vector(count, 6), Rational(dice.between(1, 5)))
    tidy = all(answer and answer.denominator <= 10 for answer in given.key.values())
    return given if tidy else None


FAMILY = Family(
    "leave-one-out",
    "the leverage and leave-one-out residual of a ridge fit with one predictor",
    LeaveOneOut,
    draw,
    main_mistake="training-residual",
    predictors=(1,),
    templates=(Path(__file__).with_name("leave-one-out.md.j2"),),
)
