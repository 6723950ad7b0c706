import re
from collections import Counter

import pytest

import ridgequiz as rq
from ridgequiz.families import find_family
from ridgequiz.generation.fairness import why_unfair
from ridgequiz.generation.generate import draw_problem
from ridgequiz.model.dice import Dice
from ridgequiz.model.family import LEVELS, Family
from ridgequiz.model.view import PartView, ProblemView
from ridgequiz.model.wording import standard_wording

FAMILIES = ("identity", "correlated", "inactive")


@pytest.fixture(scope="module", params=FAMILIES)
def many(request):
    return [rq.generate(request.param, seed) for seed in range(2000)]


@pytest.mark.slow
def test_medium_problems_are_varied_and_keep_to_the_size_limits(many):
    assert len({(p.given.xtx, p.given.xty, p.given.t) for p in many}) >= 1500
    for problem in many:
        g, key = problem.given, problem.answers
        assert all(a.denominator == 1 and abs(a) <= 12 for row in g.xtx for a in row)
        assert all(c.denominator == 1 and abs(c) <= 30 for c in g.xty)
        assert all(entry.denominator <= 8 for entry in key["beta"])
        assert max(g.t.denominator, key["rss"].denominator) <= 64
        assert key["lambda"] in range(g.lambda_max + 1)


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_the_three_families_are_asked_in_the_same_words(level):
    wording = standard_wording()

    def words(problem):
        prompts = "".join(PartView(problem, part, wording).prompt for part in problem.parts)
        return re.sub(r"\\frac|[-\d{}]", "", ProblemView(problem, wording).statement) + prompts

    assert len({words(rq.generate(f, seed, level)) for f in FAMILIES for seed in range(10)}) == 1


@pytest.mark.parametrize("level", LEVELS)
def test_the_look_of_t_does_not_say_whether_the_bound_is_active(level):
    def whole_share(*families):
        bounds = [rq.generate(f, seed, level).given.t for f in families for seed in range(100)]
        return Counter(t.denominator for t in bounds)[1] / len(bounds)

    assert abs(whole_share("inactive") - whole_share("identity", "correlated")) < 0.2


def test_a_seed_gives_the_same_problem_on_every_platform():
    assert rq.generate("correlated", seed=7).to_dict()["given"] == {
        "xtx": [["6", "-1"], ["-1", "1"]],
        "xty": ["-10", "8"],
        "yty": "65",
        "t": "52/25",
        "lambda_max": 6,
    }


def test_a_draw_is_unfair_if_a_negative_root_rounds_to_the_key():
    xtx = [[3, -2, -2], [-2, 5, -1], [-2, -1, 3]]
    problem = rq.problem(xtx=xtx, xty=[4, -3, -3], yty=13, t="164/9")
    assert why_unfair(problem) == "on 'lambda', negative-multiplier looks like the key"


def test_a_problem_already_used_is_not_drawn_again():
    family = find_family("identity")
    first = draw_problem(family, Dice(1))
    assert draw_problem(family, Dice(1), used={first.given.signature}).given != first.given


def test_a_family_that_runs_out_says_so():
    given = rq.generate("identity", seed=1).given
    family = Family("one", "one problem", type(given), lambda *_: given)
    with pytest.raises(rq.BadInput, match="too few different"):
        draw_problem(family, Dice(1), used={given.signature})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"family": "corelated"}, "Did you mean 'correlated'"),
        ({"family": "identity", "level": "tough"}, "no level 'tough'"),
        ({"family": "identity", "predictors": 4}, "2 or 3 predictors"),
    ],
)
def test_an_impossible_request_is_explained(arguments, message):
    with pytest.raises(rq.BadInput, match=message):
        rq.generate(**arguments)
