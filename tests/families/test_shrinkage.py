import pytest
from family_samples import mark_schemes, mistakes_never_made, outcomes, sample, stated

from ridgequiz.model.family import LEVELS

PROBLEM = stated("shrinkage", **{"xtx": [[5, 2], [2, 2]], "lambda": 2})


def test_eigenvalues_and_factors_are_right_in_either_order():
    assert [*outcomes(PROBLEM, eigenvalues="1, 6", factors="(3/4, 1/3)").values()] == [
        "correct"
    ] * 2
    assert [*outcomes(PROBLEM, eigenvalues="6, 1", factors="(0.33, 0.75)").values()] == [
        "correct"
    ] * 2


def test_taking_the_diagonal_costs_marks_once():
    found = outcomes(
        PROBLEM, eigenvalues="5, 2", factors="5/7, 1/2", df="17/14", condition_after="7/4"
    )
    assert [*found.values()] == ["diagonal-for-eigenvalues", *["follow-through"] * 3]


def test_a_zero_eigenvalue_gives_no_condition_number_to_follow():
    assert [*outcomes(PROBLEM, eigenvalues="7, 0", condition_before="7").values()] == [
        "wrong",
        "wrong",
    ]


def test_every_listed_mistake_occurs():
    assert not mistakes_never_made("shrinkage")


@pytest.mark.parametrize("level", LEVELS)
def test_every_draw_has_the_same_parts_and_marks(level):
    assert len(mark_schemes(sample("shrinkage", level))) == 1


def test_inverting_both_condition_numbers_costs_marks_once():
    found = outcomes(PROBLEM, condition_before="0.17", condition_after="3/8")
    assert [*found.values()] == ["ratio-inverted", "follow-through"]
