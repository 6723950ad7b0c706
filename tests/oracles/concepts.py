"""Each statement and direction, decided by experiment on many small data sets.

The sets include singular X'X, X'y = 0 and true slopes of zero. A statement with "can" needs one
witness, and any other must survive them all.
"""

from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.linalg import eigvalsh, inv, matrix_rank, norm
from scipy.optimize import brentq
from sklearn.linear_model import Lasso

PENALTIES = (0.01, 0.1, 1, 10, 100, 1e4)
ROWS = 8
TINY = 1e-7


@dataclass(frozen=True)
class Data:
    """Centred predictors, and errors of variance 1."""

    x: np.ndarray
    y: np.ndarray
    truth: np.ndarray

    @property
    def invertible(self):
        return matrix_rank(self.x) == self.x.shape[1]

    @property
    def related(self):
        return norm(self.x.T @ self.y) > TINY

    @property
    def ls(self):
        return self.ridge(0)

    def shifted(self, lam):
        return self.x.T @ self.x + lam * np.eye(self.x.shape[1])

    def weights(self, lam):
        """Least squares on data with a row added for each slope's penalty."""
        stacked = np.vstack([self.x, lam**0.5 * np.eye(self.x.shape[1])])
        return np.linalg.pinv(stacked, 1e-10)[:, :ROWS]

    def ridge(self, lam):
        return self.weights(lam) @ self.y

    def intercept(self, lam):
        return np.mean(self.y - self.x @ self.ridge(lam))

    def fit(self, lam):
        return self.intercept(lam) + self.x @ self.ridge(lam)

    def rss(self, lam):
        return norm(self.y - self.fit(lam)) ** 2

    def r_squared(self, lam):
        return 1 - self.rss(lam) / (ROWS * self.y.var())

    def bias(self, lam):
        return self.weights(lam) @ self.x @ self.truth - self.truth

    def mse(self, lam):
        return norm(self.bias(lam)) ** 2 + norm(self.weights(lam)) ** 2

    def test_error(self, lam):
        """For new responses at the same x."""
        spread = norm(self.x @ self.bias(lam)) ** 2 + norm(self.x @ self.weights(lam)) ** 2
        return 1 + (1 + spread) / ROWS

    def matching(self, t):
        if norm(self.ls) ** 2 <= t:
            return 0
        return brentq(lambda lam: norm(self.ridge(lam)) ** 2 - t, 0, 1e6)

    def bounded(self, t):
        return self.ridge(self.matching(t))

    def lasso(self, lam):
        return Lasso(alpha=lam / (2 * ROWS), tol=1e-3).fit(self.x, self.y).coef_

    def with_copy(self):
        return replace(self, x=self.x[:, [0, 1, 0]])


@cache
def data_sets():
    random, sets = np.random.default_rng(1), []
    for index in range(24):
        x = random.normal(size=(ROWS, 2)) @ random.normal(size=(2, 2))
        x = (x - x.mean(axis=0))[:, [0, 0] if index == 0 else [0, 1]]
        truth = random.normal(size=2) * 2 * (index != 1)
        y = 3 + x @ truth + random.normal(size=ROWS)
        if index == 2:
            y -= x @ np.linalg.lstsq(x, y)[0]
        sets.append(Data(x, y, truth))
    return sets


def always(test, where=lambda d: True):
    return all(test(d, lam) for d in data_sets() if where(d) for lam in PENALTIES)


def ever(test, where=lambda d: True):
    return not always(lambda d, lam: not test(d, lam), where)


def invertible(d):
    return d.invertible


def related(d):
    return d.related


def same(a, b):
    return np.allclose(a, b, atol=1e-5)


def never_falls(values):
    return all(later >= earlier - TINY for earlier, later in pairwise(values))


def overfitting_flatters():
    random = np.random.default_rng(2)
    wins = 0
    for _ in range(100):
        x, (y, new) = random.normal(size=(ROWS, 6)), random.normal(size=(2, ROWS))
        fit = x @ np.linalg.lstsq(x, y)[0]
        wins += norm(y - fit) < norm(new - fit)
    return wins > 80


def collinearity_inflates_variance():
    return all(
        never_falls([inv([[4, 6 * r], [6 * r, 9]])[j, j] for r in sign * np.linspace(0, 0.99)])
        for sign in (1, -1)
        for j in (0, 1)
    )


def slope_crosses_zero(d, lam):
    """A continuous path with both signs has a zero between them."""
    return (d.ridge(lam) * d.ls < -TINY).any()


def largest_eigenvalue_loses_most(d, lam):
    vectors = np.linalg.eigh(d.shifted(0))[1].T
    kept = vectors @ d.ridge(lam) / (vectors @ d.ls)
    return kept.argmin() == len(kept) - 1


CLAIMS = {
    "no-penalty-gives-least-squares": lambda: always(
        lambda d, _: same(d.ridge(0), np.linalg.lstsq(d.x, d.y)[0])
    ),
    "huge-penalty-gives-least-squares": lambda: always(lambda d, _: same(d.ridge(1e12), d.ls)),
    "lasso-can-select": lambda: ever(
        lambda d, lam: ((d.lasso(100 * lam) == 0) & (abs(d.ls) > TINY)).any()
    ),
    "ridge-selects": lambda: always(lambda d, _: (abs(1e6 * d.ridge(1e6)) < TINY).any()),
    "least-squares-fits-best": lambda: always(lambda d, lam: d.rss(lam) >= d.rss(0) - TINY),
    "ridge-can-fit-better": lambda: ever(lambda d, lam: d.rss(lam) < d.rss(0) - TINY),
    "least-squares-unbiased": lambda: always(lambda d, _: same(d.bias(0), 0), invertible),
    "ridge-unbiased": lambda: always(lambda d, lam: same(d.bias(lam), 0), invertible),
    "smaller-t-never-lengthens": lambda: always(
        lambda d, t: norm(d.bounded(t / 2)) <= norm(d.bounded(t)) + TINY
    ),
    "larger-t-shrinks-more": lambda: always(
        lambda d, t: norm(d.bounded(2 * t)) <= norm(d.bounded(t)) + TINY
    ),
    "overfitting-flatters": overfitting_flatters,
    "training-rss-chooses-lambda": lambda: always(
        lambda d, lam: d.test_error(min((0, *PENALTIES), key=d.rss)) <= d.test_error(lam)
    ),
    "lambda-joins-diagonal": lambda: always(
        lambda d, lam: same(d.shifted(lam) @ d.ridge(lam), d.x.T @ d.y)
    ),
    "lambda-joins-inverse": lambda: always(
        lambda d, lam: same(d.ls + lam * d.x.T @ d.y, d.ridge(lam)), invertible
    ),
    "ridge-never-longer": lambda: always(lambda d, lam: norm(d.ridge(lam)) <= norm(d.ls) + TINY),
    "every-slope-shrinks": lambda: always(
        lambda d, lam: (abs(d.ridge(lam)) <= abs(d.ls) + TINY).all()
    ),
    "extra-predictor-never-lowers-r-squared": lambda: always(
        lambda d, _: d.r_squared(0) >= replace(d, x=d.x[:, :1]).r_squared(0) - TINY
    ),
    "ridge-can-raise-r-squared": lambda: ever(
        lambda d, lam: d.r_squared(lam) > d.r_squared(0) + TINY
    ),
    "ridge-always-unique": lambda: always(lambda d, lam: eigvalsh(d.shifted(lam)).min() > TINY),
    "ridge-needs-invertible": lambda: always(
        lambda d, lam: d.invertible or matrix_rank(d.shifted(lam)) < 2
    ),
    "least-squares-ignores-units": lambda: always(
        lambda d, _: same(replace(d, x=d.x * (10, 1)).fit(0), d.fit(0))
    ),
    "ridge-ignores-units": lambda: always(
        lambda d, lam: same(replace(d, x=d.x * (10, 1)).fit(lam), d.fit(lam))
    ),
    "loose-bound-gives-least-squares": lambda: always(
        lambda d, spare: same(d.bounded(norm(d.ls) ** 2 + spare), d.ls)
    ),
    "bound-always-reached": lambda: always(lambda d, t: same(norm(d.bounded(t)) ** 2, t)),
    "ridge-can-beat-least-squares": lambda: ever(
        lambda d, lam: d.mse(lam) < d.mse(0) and not same(d.bias(lam), 0)
    ),
    "ridge-always-beats-least-squares": lambda: always(lambda d, lam: d.mse(lam) < d.mse(0)),
    "collinearity-inflates-variance": collinearity_inflates_variance,
    "collinearity-biases": lambda: ever(lambda d, _: not same(d.bias(0), 0), invertible),
    "shifting-y-keeps-slopes": lambda: always(
        lambda d, lam: same(replace(d, y=d.y + 7).ridge(lam), d.ridge(lam))
    ),
    "predictions-tend-to-zero": lambda: always(lambda d, _: same(d.fit(1e12), 0)),
    "slope-can-change-sign": lambda: ever(slope_crosses_zero),
    "ridge-is-a-multiple": lambda: always(
        lambda d, lam: matrix_rank([d.ls, d.ridge(lam)], tol=TINY) < 2
    ),
    "some-penalty-beats-least-squares": lambda: always(
        lambda d, _: d.mse(1e-3) < d.mse(0), invertible
    ),
    "ridge-always-biased": lambda: always(lambda d, lam: norm(d.bias(lam)) > 0),
    "every-penalty-has-a-bound": lambda: always(
        lambda d, lam: same(d.bounded(norm(d.ridge(lam)) ** 2), d.ridge(lam)), related
    ),
    "every-bound-differs": lambda: always(
        lambda d, t: not same(d.bounded(t), d.bounded(2 * t)), related
    ),
    "copies-share-equally": lambda: always(lambda d, lam: same(*d.with_copy().ridge(lam)[::2])),
    "copy-changes-nothing": lambda: always(lambda d, lam: same(d.with_copy().fit(lam), d.fit(lam))),
    "scaling-y-scales-slopes": lambda: always(
        lambda d, lam: same(replace(d, y=2 * d.y).ridge(lam), 2 * d.ridge(lam))
    ),
    "scaling-x-scales-slopes": lambda: always(
        lambda d, lam: same(replace(d, x=2 * d.x).ridge(lam), d.ridge(lam) / 2)
    ),
    "conditioning-never-worsens": lambda: always(
        lambda d, lam: np.linalg.cond(d.shifted(2 * lam)) <= np.linalg.cond(d.shifted(lam)) + TINY
    ),
    "large-eigenvalues-shrink-most": lambda: always(
        largest_eigenvalue_loses_most, lambda d: d.invertible and d.related
    ),
    "lasso-reaches-zero": lambda: all(not d.lasso(1e5).any() for d in data_sets()),
    "ridge-never-zero": lambda: not ever(slope_crosses_zero),
    "training-r-squared-never-negative": lambda: always(lambda d, lam: d.r_squared(lam) >= -TINY),
    "residuals-orthogonal": lambda: always(lambda d, lam: same(d.x.T @ (d.y - d.fit(lam)), 0)),
}

QUANTITIES = {
    "training-rss": Data.rss,
    "squared-bias": lambda d, lam: norm(d.bias(lam)) ** 2,
    "distance-from-least-squares": lambda d, lam: norm(d.ridge(lam) - d.ls),
    "squared-norm": lambda d, lam: norm(d.ridge(lam)) ** 2,
    "variance": lambda d, lam: norm(d.weights(lam)) ** 2,
    "r-squared": Data.r_squared,
    "degrees-of-freedom": lambda d, lam: np.trace(d.x @ d.weights(lam)),
    "fitted-spread": lambda d, lam: d.fit(lam).var(),
    "test-error": Data.test_error,
    "mse": Data.mse,
    "coefficient-size": lambda d, lam: abs(d.ridge(lam)[0]),
    "penalty-term": lambda d, lam: lam * norm(d.ridge(lam)) ** 2,
    "noise-variance": lambda d, lam: 1,
    "intercept": Data.intercept,
    "residual-sum": lambda d, lam: np.sum(d.y - d.fit(lam)),
}


@cache
def is_true(claim):
    return bool(CLAIMS[claim]())


@cache
def penalties_met(change):
    """For each data set, the values of λ that the change passes through."""
    knob, way = change.split("-")
    values = PENALTIES if way == "grows" else PENALTIES[::-1]
    if knob == "t":
        return [[d.matching(t) for t in values] for d in data_sets()]
    return [sorted((0, *values), reverse=way == "falls") for _ in data_sets()]


@cache
def direction(quantity, change):
    paths = zip(data_sets(), penalties_met(change), strict=True)
    steps = np.array([np.diff([QUANTITIES[quantity](d, lam) for lam in lams]) for d, lams in paths])
    rises, falls = steps.max() > TINY, steps.min() < -TINY
    return "either" if rises and falls else "rises" if rises else "falls" if falls else "constant"


def solve(given):
    directions = {
        f"direction{number}": "ABCD"[given["options"].index(direction(name, given["change"]))]
        for number, name in enumerate(given["quantities"], 1)
    }
    return directions | {f"claim{k}": is_true(name) for k, name in enumerate(given["claims"], 1)}
