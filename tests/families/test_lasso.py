from family_samples import outcomes, stated

PROBLEM = stated("lasso", **{"ls": [10, -1, -5], "lambda": 4, "coefficient": 1, "budget": 9})


def test_the_threshold_is_half_of_lambda():
    found = outcomes(PROBLEM, lasso="(8, 0, -3)", zeroing_lambda="20", budget_lambda="6")
    assert [*found.values()] == ["correct"] * 3


def test_taking_lambda_for_the_threshold_costs_marks_once():
    found = outcomes(
        PROBLEM, lasso="(6, 0, -1)", l1_norm="7", zeroing_lambda="10", budget_lambda="3"
    )
    assert [*found.values()] == ["threshold-not-halved", *["follow-through"] * 3]


def test_copying_lambda_after_a_zeroed_coefficient_earns_nothing():
    assert [*outcomes(PROBLEM, lasso="(0, 0, -3)", zeroing_lambda="4").values()] == [
        "wrong",
        "wrong",
    ]


def test_a_coefficient_carried_past_zero_is_named():
    assert [*outcomes(PROBLEM, lasso="(8, 1, -3)").values()] == ["no-clipping"]


def test_exchanging_the_two_methods_costs_marks_once():
    found = outcomes(PROBLEM, beta="(8, 0, -3)", lasso="(2, -0.2, -1)")
    assert [*found.values()] == ["methods-exchanged", "follow-through"]
