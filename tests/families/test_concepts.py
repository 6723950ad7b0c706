import re
from collections import Counter
from typing import get_args

import pytest
from family_samples import outcomes, sample, share, stated
from oracles import concepts as oracle

import ridgequiz as rq
from ridgequiz.families.concepts import (
    AS_LAMBDA_GROWS,
    CLAIMS,
    FAMILY,
    QUANTITIES,
    SUBJECT,
    TRUTH,
    Change,
)
from ridgequiz.generation.generate import draw_problem
from ridgequiz.markup.tree import check
from ridgequiz.model.dice import Dice
from ridgequiz.model.family import LEVELS
from ridgequiz.model.view import PartView, ProblemView
from ridgequiz.model.wording import standard_wording

WORDING = standard_wording()


def asking(change="t-grows", quantity="training-rss", claim="ridge-selects", level="hard"):
    example = {"xtx": [[2, 1], [1, 1]], "xty": [15, 7], "yty": 120, "lambda": 1}
    options = ["rises", "falls", "either", "constant"]
    asked = {"change": change, "quantities": [quantity], "claims": [claim], "options": options}
    return stated("concepts", **example | asked, level=level)


def prompt(problem, part_id, wording=WORDING):
    return PartView(problem, problem.part(part_id), wording).prompt


def paper(seed, levels):
    """The names of what is asked on a paper with a problem at each of these levels."""
    dice, used, asked = Dice(seed), set(), []
    for level in levels:
        given = draw_problem(FAMILY, dice, level, used=used).given
        used |= {given.signature, *given.exclusive}
        asked += given.quantities + given.claims
    return asked


@pytest.mark.parametrize("claim", TRUTH)
def test_every_statement_is_worded_and_agrees_with_experiment(claim):
    problem = asking(claim=claim)
    assert problem.answers["claim1"] == oracle.is_true(claim)
    assert not prompt(problem, "claim1").endswith("?")
    check(ProblemView(problem, WORDING).solution)


@pytest.mark.parametrize("quantity", AS_LAMBDA_GROWS)
def test_every_direction_is_worded_and_agrees_with_experiment(quantity):
    for change in get_args(Change):
        assert asking(change, quantity).given.direction(quantity) == oracle.direction(
            quantity, change
        )
    problem = asking(quantity=quantity)
    assert "to ?" not in prompt(problem, "direction1")
    check(ProblemView(problem, WORDING).solution)


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("B", "correct"),
        ("it decreases", "correct"),
        ("It can fall, but never rises.", "correct"),
        ("It can rise, but never falls.", "t-like-lambda"),
        ("goes up", "t-like-lambda"),
        ("It can go either way.", "wrong"),
        ("It never changes.", "wrong"),
        ("it depends", "wrong"),
    ],
)
def test_a_direction_may_be_given_in_words(typed, verdict):
    assert [*outcomes(asking(), direction1=typed).values()] == [verdict]


def test_the_examples_show_what_the_solutions_say_of_them():
    for seed in range(100):
        g = rq.generate("concepts", seed).given
        ls, one = g.design.least_squares, g.one_slope
        assert g.beta[1] / ls[1] < -1
        assert abs(g.beta[0]) < abs(ls[0])
        assert g.crossing > 0
        assert g.design.estimate(g.crossing)[1] == 0
        assert one.mse(1) < one.mse(0) < one.mse(one.lam)


@pytest.mark.parametrize("level", LEVELS)
def test_guessing_does_not_pay(level):
    assert 0.4 < share(sample("concepts", level, 400), "claim1") < 0.6
    assert (
        max(share(sample("concepts", level, 400), "direction1", letter) for letter in "ABCDE")
        < 0.32
    )


@pytest.mark.parametrize("level", LEVELS)
def test_guessing_a_direction_by_its_words_does_not_pay(level):
    givens = [problem.given for problem in sample("concepts", level, 400)]
    counts = Counter(g.direction(name) for g in givens for name in g.quantities)
    assert max(counts.values()) < 0.4 * counts.total()


@pytest.mark.parametrize("level", LEVELS)
def test_every_question_names_its_estimator(level):
    for name in QUANTITIES[level]:
        assert "ridge" in prompt(asking(quantity=name), "direction1")
    for name in CLAIMS[level]:
        words = prompt(asking(claim=name), "claim1").lower()
        assert re.search("ridge|lasso", words) or not re.search(r"lambda|\$t\b|\\hat", words), words


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_has_subjects_enough_for_five_problems(level):
    moving, claimed = ({SUBJECT[name] for name in names[level]} for names in (QUANTITIES, CLAIMS))
    assert len(moving - claimed) >= 10
    assert len(claimed - moving) >= 20


@pytest.mark.parametrize("level", LEVELS)
def test_five_problems_never_return_to_a_subject(level):
    for seed in range(50):
        assert len({SUBJECT[name] for name in paper(seed, [level] * 5)}) == 30


def test_a_subject_is_not_returned_to_at_another_level():
    for seed in range(50):
        assert len({SUBJECT[name] for name in paper(seed, LEVELS)}) == 18


@pytest.mark.parametrize("level", LEVELS)
def test_a_long_paper_repeats_only_when_it_has_run_out(level):
    asked = paper(1, [level] * 30)
    assert set(asked) == {*QUANTITIES[level], *CLAIMS[level]}
    assert len({name for name in asked[:60] if name in TRUTH}) == 40


@pytest.mark.parametrize(
    "names",
    [
        ("training-rss", "r-squared", "ridge-can-fit-better", "ridge-can-raise-r-squared"),
        ("squared-norm", "ridge-never-longer", "smaller-t-never-lengthens"),
        ("squared-bias", "ridge-unbiased", "ridge-always-biased"),
        ("test-error", "mse", "ridge-always-beats-least-squares", "training-rss-chooses-lambda"),
        ("coefficient-size", "every-slope-shrinks", "slope-can-change-sign", "ridge-never-zero"),
        ("intercept", "residual-sum", "predictions-tend-to-zero"),
        ("least-squares-unbiased", "collinearity-biases"),
    ],
)
def test_questions_that_answer_each_other_share_a_subject(names):
    assert len({SUBJECT[name] for name in names}) == 1
