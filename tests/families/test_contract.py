"""One contract, over every family, level and number of predictors."""

import pytest
from family_contract import SETTINGS, WORDING, check_everything
from family_samples import sample

import ridgequiz as rq
from ridgequiz.families import family_names, find_family
from ridgequiz.marking.marker import mark_response
from ridgequiz.model.family import LEVELS
from ridgequiz.model.view import ProblemView


@pytest.mark.parametrize(("name", "level", "predictors"), SETTINGS)
def test_drawn_problems_keep_the_contract(name, level, predictors):
    for seed in range(4):
        met = check_everything(rq.generate(name, seed, level, predictors))
        assert find_family(name).main_mistake in met | {None}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", family_names())
@pytest.mark.slow
def test_sixty_seeds_give_at_least_45_different_problems(name, level):
    assert len({problem.given.signature for problem in sample(name, level)}) >= 45


@pytest.mark.parametrize("name", family_names())
def test_a_seed_always_gives_the_same_problem(name):
    assert rq.generate(name, seed=7).to_dict() == rq.generate(name, seed=7).to_dict()


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", family_names())
@pytest.mark.slow
def test_every_draw_has_the_same_parts_and_marks(name, level):
    schemes = {tuple((part.id, part.marks) for part in p.parts) for p in sample(name, level)}
    assert len(schemes) == 1


# The bound form's three families share one list of mistakes, which no one of them exhausts.
@pytest.mark.parametrize("name", sorted({*family_names()} - {"correlated", "identity", "inactive"}))
def test_every_listed_mistake_occurs(name):
    listed, made = set(), set()
    for problem in (problem for level in LEVELS for problem in sample(name, level)):
        for part in problem.parts:
            for mistake in part.mistakes:
                listed.add((part.id, mistake.id))
                if list(problem.mistaken_values(part, mistake, problem.answers)):
                    made.add((part.id, mistake.id))
    assert listed == made


@pytest.mark.parametrize(("name", "part_id"), [("trace", "curve"), ("budget-table", "winner")])
def test_an_option_adds_to_its_letter_and_is_read_as_printed(name, part_id):
    problem = rq.generate(name, 1, "medium")
    for letter, words in ProblemView(problem, WORDING).parts[part_id].options.items():
        assert letter not in words.split()
        for typed in (words, f"{letter} {words}"):
            assert mark_response(problem, {part_id: typed}).parts[part_id].reading.value == letter
