"""The family contract under each objective that a bank can set."""

import re

import numpy as np
import pytest
from family_contract import (
    OTHER_OBJECTIVES,
    UNDER_OBJECTIVES,
    WORDING,
    as_floats,
    check_everything,
    drawn,
)
from honest_slips import unfair_marks
from no_work import BOUND, best_share, limit
from sklearn.linear_model import Ridge
from true_feedback import check_arithmetic, check_feedback

import ridgequiz as rq
from ridgequiz.answers.showing import text
from ridgequiz.model.objective import USUAL, Objective
from ridgequiz.model.penalised import HABIT
from ridgequiz.model.view import ProblemView

MEAN = Objective("1/n")
NAMES = sorted({name for name, *_ in UNDER_OBJECTIVES})


def statement(problem):
    return ProblemView(problem, WORDING).statement


@pytest.mark.parametrize(("name", "level", "predictors", "objective"), UNDER_OBJECTIVES, ids=str)
@pytest.mark.slow
def test_drawn_problems_keep_the_contract(name, level, predictors, objective):
    problems = [drawn(name, seed, level, predictors, objective) for seed in range(6)]
    check_everything(problems[0])
    check_arithmetic(ProblemView(problems[0], WORDING).solution)
    check_feedback(problems[1], seed=1)
    tried, unfair = unfair_marks(problems)
    assert len(unfair) <= tried / 50, unfair[:3]


@pytest.mark.parametrize(
    "names", sorted({BOUND if it in BOUND else (it,) for it in NAMES}), ids=str
)
@pytest.mark.slow
def test_the_best_script_without_work_earns_little(names):
    """Dividing by n makes λ and many answers small, and so easier to land near."""
    script, share = best_share(names, "easy", searched=18, fresh=75, objective=MEAN)
    assert share <= limit(names), script


@pytest.mark.parametrize("objective", [USUAL, *OTHER_OBJECTIVES], ids=str)
@pytest.mark.parametrize(("name", "level"), [("penalty", "hard"), ("intercept", "medium")])
def test_scikit_learn_minimises_the_printed_objective_at_the_key(name, level, objective):
    """Ridge minimises Σ weight·residual² + alpha·β'β, so it takes both factors as printed."""
    problem = drawn(name, 3, level, objective=objective)
    given = as_floats(problem.given.to_dict())
    half, words = r"(?:\\frac\{1\}\{(\w+)\})?", statement(problem)
    below = re.search(rf"minimises \${half}\\mathrm{{RSS}} \+ {half}\\lambda", words).groups("1")
    n = len(given["y"])
    of_rss, of_penalty = (1 / {"1": 1, "2": 2, "n": n, "2n": 2 * n}[it] for it in below)
    fit = Ridge(alpha=of_penalty * given["lambda"], fit_intercept=name == "intercept")
    fit.fit(given["x"], given["y"], sample_weight=np.full(n, of_rss))
    np.testing.assert_allclose(fit.coef_, as_floats(problem.to_dict()["answers"]["beta"]))
    assert (f"$n = {n}$" in words) == objective.uses_n == (given.get("n") == n)


@pytest.mark.parametrize("name", sorted({*NAMES} - {"budget-table", "concepts", "contours"}))
def test_n_is_stated_and_lambda_stays_tidy(name):
    for seed in range(5):
        problem = drawn(name, seed, "medium", objective=Objective("1/(2n)"))
        assert f"n = {problem.given.n}" in statement(problem)
        lam = problem.answers.get("lambda", getattr(problem.given, "lam", 0))
        assert lam.denominator <= 20


def test_the_usual_objective_by_habit_is_named_and_costs_its_marks_once():
    problem = drawn("shrinkage", 1, "hard", objective=MEAN)
    usual = rq.generate("shrinkage", 1).given.from_dict(
        {k: v for k, v in problem.given.to_dict().items() if k not in ("objective", "n")}
    )
    marks = rq.grade(problem, {id: text(value) for id, value in usual.key.items()}).parts
    assert [id for id, it in marks.items() if it.marks < it.part.marks] == ["factors"]
    assert marks["factors"].mistake == HABIT


def test_naming_the_usual_objective_stops_a_gradient_dividing_by_n():
    assert r"\frac{1}{n}" in statement(drawn("gradient", 1, "hard"))
    problem = drawn("gradient", 1, "hard", objective=USUAL)
    assert r"\frac{1}{n}" not in statement(problem)
    check_everything(problem)


def test_concepts_that_depend_on_the_objective_are_not_asked():
    problems = [drawn("concepts", seed, "hard", objective=MEAN) for seed in range(60)]
    asked = {claim for problem in problems for claim in problem.given.claims}
    assert not [it for it in asked if re.match("doubled-data|mean-loss|left-out|sums-are", it)]
