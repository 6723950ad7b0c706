"""In every family, no work earns next to nothing, and one slip costs one part."""

import pytest
from family_contract import SETTINGS
from honest_slips import unfair_marks
from no_work import BOUND, best_share, limit

import ridgequiz as rq

# The three bound families read alike, so a student cannot tell which a problem is from.
MIXES = sorted({(BOUND if name in BOUND else (name,), *rest) for name, *rest in SETTINGS})


@pytest.mark.parametrize(
    ("names", "level", "predictors"),
    MIXES,
    ids=lambda it: "+".join(it) if type(it) is tuple else it,
)
@pytest.mark.slow
def test_the_best_script_without_work_earns_little(names, level, predictors):
    script, share = best_share(names, level, predictors)
    assert share <= limit(names), script


@pytest.mark.parametrize(("name", "level", "predictors"), SETTINGS)
@pytest.mark.slow
def test_a_slip_of_one_costs_that_part_alone(name, level, predictors):
    problems = [rq.generate(name, seed, level, predictors) for seed in range(30)]
    tried, unfair = unfair_marks(problems)
    assert tried or not any(part.numeric for part in problems[0].parts)
    assert len(unfair) <= tried / 100, unfair[:3]
