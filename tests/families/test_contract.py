"""One contract, over every family, level and number of predictors."""

import pytest
from family_contract import SETTINGS, check_everything

import ridgequiz as rq
from ridgequiz.families import family_names, find_family
from ridgequiz.model.family import LEVELS


@pytest.mark.parametrize(("name", "level", "predictors"), SETTINGS)
def test_drawn_problems_keep_the_contract(name, level, predictors):
    for seed in range(4):
        met = check_everything(rq.generate(name, seed, level, predictors))
        assert find_family(name).main_mistake in met | {None}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", family_names())
def test_sixty_seeds_give_at_least_45_different_problems(name, level):
    assert len({rq.generate(name, seed, level).given.essence for seed in range(60)}) >= 45


@pytest.mark.parametrize("name", family_names())
def test_a_seed_always_gives_the_same_problem(name):
    assert rq.generate(name, seed=7).to_dict() == rq.generate(name, seed=7).to_dict()
