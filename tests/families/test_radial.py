"""The radial family."""

from collections import Counter

import pytest
from family_samples import outcomes, sample, stated

from ridgequiz.exact import Surd
from ridgequiz.model.family import LEVELS


def radial(xtx, xty, t):
    return stated("radial", xtx=xtx, xty=xty, yty="77", t=t, lambda_max=8, ls_stated=True)


CORRELATED_YET_RIGHT = radial([["2", "1"], ["1", "2"]], ["6", "6"], "2")
UNCORRELATED_YET_WRONG = radial([["12", "0"], ["0", "2"]], ["24", "-6"], "13/4")


def test_scaling_can_be_right_with_correlated_predictors():
    answers = CORRELATED_YET_RIGHT.to_dict()["answers"]
    assert answers["radial"] == answers["beta"] == ["1", "1"]
    assert (answers["radial_optimal"], answers["extra_rss"]) == (True, "0")


def test_scaling_can_be_wrong_with_uncorrelated_predictors():
    assert UNCORRELATED_YET_WRONG.to_dict()["answers"] == {
        "radial": ["1", "-3/2"],
        "radial_optimal": False,
        "beta": ["3/2", "-1"],
        "rss": "22",
        "extra_rss": "11/2",
    }


@pytest.mark.parametrize(
    ("problem", "verdict"),
    [(CORRELATED_YET_RIGHT, "it fails"), (UNCORRELATED_YET_WRONG, "it works")],
)
def test_judging_by_correlation_is_named(problem, verdict):
    assert outcomes(problem, radial_optimal=verdict) == {"radial_optimal": "judged-by-correlation"}


def test_taking_the_shortcut_where_it_fails_earns_nothing_for_a_cost_of_zero():
    assert outcomes(UNCORRELATED_YET_WRONG, beta="(1, -1.5)", rss="27.5", extra_rss="0") == {
        "beta": "radial-projection",
        "rss": "follow-through",
        "extra_rss": "wrong",
    }


def test_the_cost_follows_from_a_wrong_rss():
    found = outcomes(UNCORRELATED_YET_WRONG, rss="20", extra_rss="7.5")
    assert found["extra_rss"] == "follow-through"


def test_a_slip_in_scaling_carries_to_the_estimate_only_where_scaling_is_right():
    half = "(1/2, 1/2)"
    assert outcomes(CORRELATED_YET_RIGHT, radial=half, beta=half) == {
        "radial": "root-forgotten",
        "beta": "follow-through",
    }
    slip = "(1/2, -3/4)"
    assert outcomes(UNCORRELATED_YET_WRONG, radial=slip, beta=slip)["beta"] == "wrong"


@pytest.mark.parametrize("level", LEVELS)
def test_neither_guessing_nor_correlation_nor_a_tidy_root_tells_the_verdict(level):
    problems = sample("radial", level, 200)
    shapes = Counter((p.answers["radial_optimal"], p.given.design.uncorrelated) for p in problems)
    assert len(shapes) == 4
    assert min(shapes.values()) >= 30
    assert {isinstance(p.given.shrinkage, Surd) for p in problems} == {level == "hard"}
    assert len({(p.given.lambda_max, p.given.lambda_step) for p in problems}) == 1
