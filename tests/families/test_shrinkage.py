from family_samples import outcomes, stated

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


def test_inverting_both_condition_numbers_costs_marks_once():
    found = outcomes(PROBLEM, condition_before="0.17", condition_after="3/8")
    assert [*found.values()] == ["ratio-inverted", "follow-through"]
