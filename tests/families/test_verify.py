"""The verify family."""

import pytest
from family_samples import outcomes, sample, share, stated

import ridgequiz as rq
from ridgequiz.model.family import LEVELS

SUMS = {"xtx": [["2", "1"], ["1", "2"]], "xty": ["4", "2"], "yty": "8"}
VERDICTS = ("norm_passes", "stationarity_passes", "rss_passes", "optimal")


def claim(beta=("5/4", "1/4"), lam="1", rss="7/8", t="13/8"):
    return stated("verify", **SUMS, t=t, claimed_beta=beta, claimed_lambda=lam, claimed_rss=rss)


@pytest.mark.parametrize(
    ("problem", "verdicts"),
    [
        pytest.param(claim(), "yyyy", id="the optimum"),
        pytest.param(claim(rss="5/2"), "yyny", id="objective for RSS"),
        pytest.param(claim(beta=("1/4", "5/4"), rss="39/8"), "ynyn", id="elsewhere on the circle"),
        pytest.param(claim(t="3"), "nyyn", id="inside with a positive multiplier"),
        pytest.param(claim(("2", "0"), "0", "0", t="5"), "yyyy", id="an inactive bound"),
        pytest.param(claim(("2", "0"), "0", "0"), "nyyn", id="bound ignored"),
        pytest.param(claim(("16/5", "-4/5"), "-1/2", "1", "272/25"), "ynnn", id="negative"),
    ],
)
def test_each_check_is_decided_on_its_own(problem, verdicts):
    assert "".join("ny"[problem.answers[part]] for part in VERDICTS) == verdicts


def test_a_point_on_the_circle_taken_for_optimal_is_named():
    found = outcomes(claim(beta=("1/4", "5/4")), stationarity_passes="fails", optimal="yes")
    assert found == {"stationarity_passes": "correct", "optimal": "boundary-taken-for-optimal"}


@pytest.mark.parametrize(
    "answers", [{"norm_sq": "1.63", "norm_passes": "no"}, {"rss": "0.88", "rss_passes": "no"}]
)
def test_rounding_is_no_ground_for_failing_a_check(answers):
    assert list(outcomes(claim(), **answers).values()) == ["correct", "wrong"]


def test_one_slip_in_the_product_costs_only_that_part():
    found = outcomes(
        claim(),
        xtx_beta="(11/4, 3/4)",
        stationarity_passes="no",
        rss="5/8",
        rss_passes="no",
        optimal="no",
    )
    assert found.pop("xtx_beta") == "wrong"
    assert set(found.values()) == {"follow-through"}


def test_copying_the_claim_earns_no_follow_through():
    found = outcomes(
        claim(rss="3", t="3"), norm_sq="3", norm_passes="yes", rss="3", rss_passes="yes"
    )
    assert not {"correct", "follow-through"} & set(found.values())


@pytest.mark.parametrize("level", LEVELS)
def test_the_key_agrees_with_the_checks_that_a_students_answer_would_get(level):
    for problem in sample("verify", level, 200)[:30]:
        given = problem.to_dict()["given"]
        original = rq.problem(**{name: given[name] for name in (*SUMS, "t")})
        claimed = {part: given[f"claimed_{part}"] for part in ("beta", "lambda", "rss")}
        checks = rq.grade(original, claimed).checks
        assert checks == {name: problem.answers[f"{name}_passes"] for name in checks}


@pytest.mark.parametrize("level", LEVELS)
def test_guessing_does_not_pay(level):
    problems = sample("verify", level, 200)
    assert all(0.33 <= share(problems, part) <= 0.67 for part in VERDICTS)
