"""The mathematics, through `rq.problem`."""

from fractions import Fraction

import numpy as np
import pytest
import sympy
from family_contract import as_floats, check_printed_key_earns_full_marks, check_words
from hypothesis import assume, given
from hypothesis import strategies as st
from oracles import bound_form
from scipy.optimize import minimize
from sklearn.linear_model import Ridge

import ridgequiz as rq

IDENTITY = [[1, 0], [0, 1]]


def answers(**given):
    return rq.problem(**given).to_dict()["answers"]


@pytest.mark.parametrize(
    ("xtx", "xty", "yty", "t", "ls", "lam", "beta", "rss"),
    [
        (IDENTITY, [3, 4], 25, 4, ["3", "4"], "3/2", ["6/5", "8/5"], "9"),
        ([[2, 1], [1, 2]], [4, 2], 8, "13/8", ["2", "0"], "1", ["5/4", "1/4"], "7/8"),
        ([[3, 1], [1, 2]], [5, 5], 18, 6, ["1", "2"], "0", ["1", "2"], "3"),
        (IDENTITY, [6, 8], None, 25, ["6", "8"], "1", ["3", "4"], None),
        (IDENTITY, [3, 4], None, 9, ["3", "4"], "2/3", ["9/5", "12/5"], None),
    ],
)
def test_reference_values(xtx, xty, yty, t, ls, lam, beta, rss):
    expected = {"ls": ls, "active": lam != "0", "lambda": lam, "beta": beta}
    assert answers(xtx=xtx, xty=xty, yty=yty, t=t) == expected | ({"rss": rss} if rss else {})


def test_scaling_is_right_on_an_eigenvector_and_wrong_off_one():
    assert answers(xtx="2 1; 1 2", xty="3, 3", t="9/8")["beta"] == ["3/4", "3/4"]
    unequal = rq.problem(xtx=[[4, 0], [0, 1]], xty=[8, 2], t=2)
    assert rq.grade(unequal, {"beta": "(1, 1)"}).parts["beta"].mistake == "radial-projection"


def test_a_bound_of_zero_asks_for_no_multiplier():
    assert answers(xtx=IDENTITY, xty=[3, 4], t=0) == {
        "ls": ["3", "4"],
        "active": True,
        "beta": ["0", "0"],
    }
    assert answers(xtx=IDENTITY, xty=[0, 0], t=0)["lambda"] == "0"


def test_a_singular_design_is_unique_only_when_the_shortest_solution_is_not_inside():
    def status(t, beta):
        problem = rq.problem(xtx=[[1, 1], [1, 1]], xty=[2, 2], t=t)
        return rq.grade(problem, {"beta": beta}).parts["beta"].status

    assert status(4, "(2, 0)") == status(4, "(1, 1)") == "correct"
    assert status(2, "(1, 1)") == status("1/2", "(1/2, 1/2)") == "correct"
    assert status(2, "(2, 0)") == "wrong"


def test_a_coefficient_can_rise_as_the_penalty_grows():
    second = [answers(xtx="2 1; 1 2", xty="4, 2", lam=lam)["beta"][1] for lam in (0, 1)]
    assert second == ["0", "1/4"]


def test_a_quadratic_multiplier_is_a_surd_even_off_an_eigenvector():
    # With u = (λ + 2)², the equation 1/(λ + 1)² + 1/(λ + 3)² = 3/4 is a quadratic in u.
    found = answers(xtx=[[1, 0], [0, 3]], xty=[1, 1], t="3/4")
    assert found["lambda"] == "sqrt(5) - 2"


def test_an_irrational_multiplier_is_stored_to_at_least_twenty_digits():
    x = sympy.Symbol("x")
    root = sympy.Poly(2 * x**4 + 20 * x**3 + 20 * x**2 - 50 * x - 75).real_roots()[-1]
    found = answers(xtx=[[3, 1], [1, 2]], xty=[5, 5], t=2)["lambda"]
    assert abs(sympy.Rational(found) - root.evalf(50)) < 1e-28


def test_a_bound_a_hair_inside_least_squares_is_solved():
    t = Fraction(5) - Fraction(1, 10**80)
    assert 0 < Fraction(answers(xtx=[[3, 1], [1, 2]], xty=[5, 5], t=t)["lambda"]) < 1e-79


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"xtx": [[2, 1], [0, 2]]}, "not symmetric"),
        ({"xtx": [[1, 2], [2, 1]]}, "not positive semi-definite"),
        ({"xtx": [[0, 0], [0, -1]]}, "not positive semi-definite"),
        ({"xtx": [[1, 1], [1, 1]]}, "column space"),
        ({"yty": 7}, "at least 8"),
        ({"t": -1}, "t = -1 is negative"),
        ({"t": None, "lam": "-1/2"}, "negative"),
        ({"xty": [1, 2, 3]}, "sizes disagree"),
        ({"xtx": [[1, 2], [3]]}, "square"),
        ({"xtx": np.eye(21, dtype=int), "xty": [1] * 21}, "limit is 1 to 20"),
        ({"lam": 1}, "not both"),
        ({"t": "sqrt(2)"}, "not roots"),
        ({"t": float("nan")}, "t: "),
        ({"intercept": True}, "needs the means"),
    ],
)
def test_impossible_numbers_are_refused_with_the_cause(given, cause):
    with pytest.raises(rq.BadInput, match=cause):
        rq.problem(**{"xtx": [[2, 1], [1, 2]], "xty": [4, 2], "t": 1} | given)


def test_floats_arrays_and_sympy_values_mean_what_they_print_as():
    plain = rq.problem(xtx=[["1/10", 0], [0, 2]], xty=[1, 2], t="1/4")
    assert plain == rq.problem(
        xtx=np.array([[0.1, 0], [0, 2]]), xty=sympy.Matrix([1, 2]), t=Fraction(1, 4)
    )


@st.composite
def data(draw):
    rows, columns = draw(st.integers(1, 7)), draw(st.integers(1, 5))
    column = st.lists(st.integers(-6, 6), min_size=rows, max_size=rows)
    return np.array([draw(column) for _ in range(columns)]).T, np.array(draw(column))


positive = st.fractions(Fraction(1, 20), 30, max_denominator=20)


@given(data(), positive, st.booleans())
def test_the_penalty_form_agrees_with_scikit_learn(xy, lam, intercept):
    x, y = xy
    found = as_floats(answers(x=x, y=y, lam=lam, intercept=intercept))
    fit = Ridge(alpha=float(lam), fit_intercept=intercept).fit(x, y)
    np.testing.assert_allclose(found["beta"], fit.coef_, atol=1e-8)
    np.testing.assert_allclose(found.get("intercept", 0), fit.intercept_, atol=1e-8)
    np.testing.assert_allclose(found["rss"], np.sum((y - fit.predict(x)) ** 2), atol=1e-7)
    np.testing.assert_allclose(found["norm_sq"], fit.coef_ @ fit.coef_, atol=1e-7)


@given(data(), positive)
def test_no_feasible_point_that_scipy_finds_beats_the_bound_form(xy, t):
    x, y = xy
    found = as_floats(answers(x=x, y=y, t=t))
    search = minimize(
        lambda beta: np.sum((y - x @ beta) ** 2),
        np.zeros(x.shape[1]),
        method="SLSQP",
        constraints={"type": "ineq", "fun": lambda beta: float(t) - beta @ beta},
        tol=1e-12,
    )
    assert found["beta"] @ found["beta"] <= t + 1e-12
    np.testing.assert_allclose(found["rss"], np.sum((y - x @ found["beta"]) ** 2), atol=1e-8)
    assume(search.success)
    np.testing.assert_allclose(found["rss"], search.fun, atol=1e-4)


@given(data(), st.fractions(0, 30, max_denominator=8), st.sampled_from(["t", "lam"]), st.booleans())
def test_any_own_problem_has_a_solution_to_read_and_a_key_that_earns_full_marks(
    xy, amount, form, intercept
):
    problem = rq.problem(x=xy[0], y=xy[1], intercept=intercept, **{form: amount})
    check_words(problem)
    check_printed_key_earns_full_marks(problem)


def test_twenty_predictors_are_solved():
    x = np.random.RandomState(0).randint(-9, 10, (40, 20))
    problem = rq.problem(xtx=x.T @ x, xty=x.T @ np.arange(40), t="1/3")
    stored = as_floats(problem.to_dict())
    expected = bound_form.solve(stored["given"])
    for part in ("ls", "lambda", "beta"):
        np.testing.assert_allclose(stored["answers"][part], expected[part], rtol=1e-7)
    check_words(problem)
    check_printed_key_earns_full_marks(problem)
