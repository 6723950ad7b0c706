"""Problems in the bound form: minimise RSS subject to β'β ≤ t."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Self

from ridgequiz.answers.shapes import ACTIVE, Answer
from ridgequiz.exact import Number, Rational, Rounded, Vector, dot, scale, sqrt
from ridgequiz.families.shared.regression import Regression, contour_plot
from ridgequiz.model import Dice, Earlier, Family, Level, Mistake, Part, Picture
from ridgequiz.model.family import Topic
from ridgequiz.model.givens import Claims
from ridgequiz.model.part import LazyMistakes
from ridgequiz.ridge.bound import Optimum, multiplier, norm_equation, scaled_to, solve_bound
from ridgequiz.ridge.checks import norm_holds, squared_norm, stationary_multiplier
from ridgequiz.ridge.design import Design
from ridgequiz.ridge.polynomials import Polynomial, evaluate, negative_roots, whole_multiple

TEMPLATES = ("forms/bound.md.j2", "forms/regression.md.j2")
TOPIC = Topic(
    "bound", "Ridge with a bound", "whether the bound is active, then λ, the estimate and its RSS"
)


class BoundForm(Regression, frozen=True, kw_only=True):
    """With `lambda_max`, the statement says that λ is a multiple of `lambda_step` up to that.

    Those two and `optimum.lam` are for the usual objective. `stated_lambda` is for this one.
    """

    incidental = (*Regression.incidental, "lambda_max", "lambda_step")

    t: Rational
    lambda_max: int | None = None
    lambda_step: Rational | None = None

    @cached_property
    def optimum(self) -> Optimum:
        return solve_bound(self.design, self.t)

    @property
    def stated_lambda(self) -> Number | None:
        return None if self.optimum.lam is None else self.lambda_for(self.optimum.lam)

    def restated(self) -> Self | None:
        return self

    def parts(self) -> Iterator[Part]:
        design, optimum = self.design, self.optimum
        accepts = self._is_least_squares if design.singular else None
        shape, mistakes = (design.size,), LazyMistakes(self._ls_mistakes)
        yield Part.of("ls", shape, 2, lambda: design.least_squares, mistakes, accepts=accepts)

        # Of many least-squares estimates, only the shortest decides.
        active = (lambda: optimum.active) if design.singular else self._is_active
        as_radius = Mistake("bound-as-radius", lambda e: [squared_norm(e["ls"]) > self.t**2])
        either = (lambda _: True) if optimum.on_boundary else None
        yield Part.of("active", ACTIVE, 1, active, [as_radius], accepts=either)

        if optimum.lam is not None:
            lam = (
                self._spherical_lambda
                if design.spherical and self.t
                else lambda: self.stated_lambda
            )
            mistakes = LazyMistakes(self._lambda_mistakes)
            yield Part.of(
                "lambda",
                (),
                3,
                lam,
                mistakes,
                leaves_work=self._is_plausible_lambda,
                agrees=lambda value, _: value != 0 or not optimum.active,
            )

        accepts = None if optimum.unique else self._is_optimal
        mistakes = LazyMistakes(self._beta_mistakes)
        beta = Part.of(
            "beta", shape, 2, self._beta_method(), mistakes, accepts=accepts, agrees=self._may_copy
        )
        yield beta.not_following("ls") if design.singular else beta
        yield from self.fit_parts()

    def checks(self, claims: Claims) -> Mapping[str, bool | None]:
        if "beta" not in claims:
            return {}
        betas, lams = claims["beta"], [*map(self.ridge_at, claims.get("lambda", []))] or [None]
        fits = (stationary_multiplier(self.design, beta, lam) for beta in betas for lam in lams)
        fitted = next((lam for lam in fits if lam is not None), None)
        return {
            "norm": any(
                norm_holds(beta, fitted if lam is None else lam, self.t)
                for beta in betas
                for lam in lams
            ),
            "stationarity": None if self.t == 0 else fitted is not None,
            "rss": self.rss_check(claims),
        }

    def picture(self, name: str, own: Earlier) -> Picture:
        if name != "contours":
            return super().picture(name, own)
        beta = self.optimum.beta
        return contour_plot(self.design, self.t, beta, radial=self.radial, own=own.get("beta"))

    @property
    def radial(self) -> Vector | None:
        """Least squares scaled onto the circle, where that is a wrong answer to an active bound."""
        return _radial(self.design, self.t) if self.optimum.active and self.t else None

    @property
    def equation(self) -> Polynomial:
        """β(λ)'β(λ) = t as a polynomial in whole numbers, leading coefficient positive."""
        return tuple(
            Rational(-whole) for whole in whole_multiple(norm_equation(self.design, self.t))
        )

    @property
    def trials(self) -> list[Rational]:
        """The values of λ that a student tries, halving the stated range each time."""
        assert self.optimum.lam is not None
        return self.trials_to(self.optimum.lam)

    def trials_to(self, lam: Number) -> list[Rational]:
        assert self.lambda_max is not None
        step = self.lambda_step or Rational(1)
        low, high, tried = 1, int(self.lambda_max / step), list[Rational]()
        while low <= high and lam not in tried:
            middle = (low + high) // 2
            tried.append(middle * step)
            low, high = (middle + 1, high) if tried[-1] < lam else (low, middle - 1)
        return tried

    def _is_active(self, ls: Vector) -> bool:
        return dot(ls, ls) > self.t

    def _spherical_lambda(self, ls: Vector) -> Number:
        """When X'X = kI, λ and β come from least squares and k alone."""
        ratio = sqrt(dot(ls, ls) / self.t)
        return self.lambda_for(self.xtx[0][0] * (ratio - 1)) if ratio > 1 else Rational(0)

    def _beta_method(self) -> Callable[..., Vector]:
        if self.t == 0:
            return lambda: self.optimum.beta
        if self.design.spherical:
            return self._spherical_beta
        return self._estimate if self.optimum.active else self._inactive_beta

    def _estimate(self, lam: Number) -> Vector:
        return self.design.estimate(self.ridge_at(lam))

    def _spherical_beta(self, ls: Vector, lam: Number) -> Vector:
        return scale(self.xtx[0][0] / (self.xtx[0][0] + self.ridge_at(lam)), ls)

    def _inactive_beta(self, ls: Vector, lam: Number) -> Vector:
        return self._estimate(lam) if lam else ls

    def _is_plausible_lambda(self, lam: Number) -> bool:
        """Whether a student who takes this for λ still has work to do in finding β."""
        ridge = self.ridge_at(self.key["lambda"])
        highest = self.lambda_for(self.lambda_max or 10 * (ridge + self.design.trace))
        highest = max(highest, self.key["lambda"] + 1, ridge)
        return (lam > 0 or (lam == 0 and not self.optimum.active)) and lam <= highest

    def _may_copy(self, ls: Vector, own: Earlier) -> bool:
        """Whether a student may give their own least squares as β, with no work skipped."""
        said_active = own.get("active") or own.get("lambda")
        return not (self.optimum.active or said_active or self._is_active(ls))

    def _is_least_squares(self, beta: Vector) -> bool:
        return not any(self.design.pull(beta))

    def _is_optimal(self, beta: Vector) -> bool:
        return squared_norm(beta) <= self.t and self._is_least_squares(beta)

    def _ls_mistakes(self) -> Iterator[Mistake]:
        yield from self.solving_mistakes(Rational(0))
        if self.design.spherical:
            yield Mistake("k-ignored", lambda _: [self.xty])

    def _lambda_mistakes(self) -> Iterator[Mistake]:
        t, k, c = self.t, self.xtx[0][0], self.xty
        if not t or not any(c):
            return
        yield Mistake(
            "negative-multiplier",
            lambda _: map(self.lambda_for, self._negative_roots()),
            lambda lam: self._is_negative_root(self.ridge_at(lam)),
        )
        if self.optimum.active:
            yield Mistake("ignored-bound", lambda _: [Rational(0)])
            yield from self.habit(lambda _: [self.ridge_at(self.key["lambda"])])
        if self.optimum.active and self.design.spherical:
            yield Mistake(
                "root-forgotten",
                self._from_outside(lambda ls: self.lambda_for(k * (dot(ls, ls) / t - 1))),
            )
            yield Mistake(
                "k-ignored", lambda e: [e["lambda"] / k, self.lambda_for(sqrt(dot(c, c) / t) - 1)]
            )

    def _beta_mistakes(self) -> Iterator[Mistake]:
        t, active = self.t, self.optimum.active

        def onto_circle(ls: Vector) -> Vector:
            return scaled_to(ls, t)

        yield Mistake("bound-as-radius", lambda _: self._within_radius_t())
        if active:
            yield Mistake("ignored-bound", self._from_outside(lambda ls: ls))
        elif not self.optimum.on_boundary:
            yield Mistake(
                "forced-onto-boundary",
                lambda e: [onto_circle(e["ls"])],
                lambda beta: squared_norm(beta) == t,
            )
        if t == 0:
            return
        if active and self.design.eigenvalue is None:
            yield Mistake("radial-projection", self._from_outside(onto_circle))
        if active and self.design.spherical:
            yield Mistake(
                "root-forgotten", self._from_outside(lambda ls: scale(t / dot(ls, ls), ls))
            )
            yield Mistake(
                "k-ignored",
                lambda e: [
                    scale(1 / (1 + self.ridge_at(e["lambda"])), v) for v in (e["ls"], self.xty)
                ],
            )
        yield from self.solving_mistakes()
        if active:
            yield from self.habit(lambda e: [self.design.estimate(e["lambda"])])

    def _from_outside(
        self, method: Callable[[Vector], Answer]
    ) -> Callable[[Earlier], list[Answer]]:
        """A mistake's answers, for a method that starts from least squares outside the bound."""
        return lambda earlier: [method(earlier["ls"])] if self._is_active(earlier["ls"]) else []

    def _negative_roots(self) -> list[Number]:
        if (eigenvalue := self.design.eigenvalue) is not None:
            reach = sqrt(dot(self.xty, self.xty) / self.t)
            return [root for root in (-eigenvalue - reach, reach - eigenvalue) if root < 0]
        # Clearing denominators can add a root where X'X + λI is singular.
        roots = negative_roots(norm_equation(self.design, self.t))
        return [root for root in roots if self.design.shifted_determinant(root)]

    def _is_negative_root(self, lam: Number) -> bool:
        if lam > 0:
            return False
        equation = norm_equation(self.design, self.t)
        if isinstance(lam, Rounded):
            ends = lam.value - lam.margin, min(lam.value + lam.margin, Rational(0))
            if evaluate(equation, ends[0]) * evaluate(equation, ends[1]) < 0:
                return True
        return not evaluate(equation, lam) and lam in self._negative_roots()

    def _within_radius_t(self) -> Iterator[Vector]:
        design, t, ls = self.design, self.t, self.design.least_squares
        if 0 < t**2 < dot(ls, ls):
            yield design.estimate(multiplier(design, t**2))
        elif t**2 > dot(ls, ls) > t and design.eigenvalue is not None:
            # Least squares fits within that radius, but the formula t·b/|b| is applied regardless.
            yield scaled_to(ls, t**2)


# A solution asks for it many times over, but its surds are too bulky to keep with every problem.
@lru_cache(maxsize=1_000)
def _radial(design: Design, t: Rational) -> Vector | None:
    return scaled_to(design.least_squares, t) if design.eigenvalue is None else None


def bound_family(
    name: str, summary: str, draw: Callable[[Dice, Level, int], BoundForm | None], main_mistake: str
) -> Family:
    templates = (f"families/{name}.md.j2", *TEMPLATES)
    return Family(
        name,
        summary,
        BoundForm,
        draw,
        main_mistake,
        templates=templates,
        topic=TOPIC,
        any_objective=True,
    )


OWN_BOUND = Family(
    "bound-form",
    "your own numbers, with a bound t",
    BoundForm,
    templates=("forms/own-bound.md.j2", *TEMPLATES),
    topic=TOPIC,
    any_objective=True,
)
