import pytest
from hypothesis import given
from hypothesis import strategies as st
from practising import (
    BETA_FROM_LAMBDA_2,
    HINT,
    RADIAL,
    RADIAL_NAME,
    RIGHT,
    SOLUTION,
    all_right,
    answer,
    exercise,
)
from typing_back import key_typed

from ridgequiz.errors import BadInput
from ridgequiz.marking.marker import mark_response
from ridgequiz.marking.marks import Status
from ridgequiz.practice.outcomes import outcome_of
from ridgequiz.practice.work import Move, handing_in, replay

EXERCISE = exercise()
part = EXERCISE.problem.part


def after(*moves):
    return replay(EXERCISE, moves)


def test_right_answers_finish_the_problem_with_full_marks():
    work = after(*all_right())
    assert (work.finished, work.score, work.out_of) == (True, 10, 10)


@pytest.mark.parametrize("typed", ["(2, ", "banana", "", "1, 2, 3"])
def test_an_answer_that_cannot_be_read_costs_no_try(typed):
    assert after(answer("ls", typed)).earned(part("ls")) is None
    assert after(answer("ls", typed), answer("ls")).earned(part("ls")) == 2


def test_a_wrong_answer_is_named_and_stays_open():
    work = after(answer("beta", RADIAL))
    assert RADIAL_NAME in work.feedback(part("beta"))
    assert work.needs_retry(part("beta"))
    assert work.shown_answer(part("beta")) == ""


def test_a_second_try_closes_the_part_but_the_first_is_scored():
    work = after(answer("beta", RADIAL), answer("beta"))
    assert work.is_closed(part("beta"))
    assert (work.score, work.out_of) == (0, 2)
    assert outcome_of(work).mistakes == {"radial-projection": RADIAL_NAME}


def test_follow_through_starts_from_the_latest_answer():
    work = after(answer("lambda", "3"), answer("lambda", "2"), answer("beta", BETA_FROM_LAMBDA_2))
    assert work.latest["beta"].status is Status.FOLLOW_THROUGH
    assert work.earned(part("beta")) == 2
    assert not work.needs_retry(part("beta"))


def test_nothing_follows_from_a_slip_that_has_been_mended():
    work = after(answer("lambda", "2"), answer("lambda"), answer("beta", BETA_FROM_LAMBDA_2))
    assert work.latest["beta"].status is Status.WRONG


def test_a_follow_through_answer_can_be_put_right_and_keeps_its_marks():
    slip = [answer("lambda", "2"), answer("beta", BETA_FROM_LAMBDA_2)]
    work = after(*slip, *all_right())
    assert (work.finished, work.score) == (True, 7)


def test_checking_an_earlier_part_afterwards_gives_the_follow_through():
    waiting = after(answer("beta", BETA_FROM_LAMBDA_2))
    assert (waiting.earned(part("beta")), waiting.awaited(part("beta"))) == (0, ["c"])
    work = waiting.after(answer("lambda", "2"))
    assert (work.earned(part("beta")), work.awaited(part("beta"))) == (2, [])


def test_changing_an_earlier_answer_marks_the_later_ones_again():
    work = after(answer("lambda", "3"), answer("beta", BETA_FROM_LAMBDA_2), answer("lambda", "2"))
    assert (work.latest["beta"].status, work.earned(part("beta"))) == (Status.FOLLOW_THROUGH, 2)
    assert not work.keeps_marks(part("beta"))
    work = work.after(answer("lambda"))
    assert work.keeps_marks(part("beta"))
    assert (work.latest["beta"].status, work.earned(part("beta"))) == (Status.WRONG, 2)


def test_hints_are_those_of_the_part_until_they_run_out():
    work = after(*[Move("hint", "rss")] * 3)
    assert [step.title for step in work.hints(part("rss"))] == ["Find the RSS"]
    assert (work.has_hint(part("rss")), work.has_hint(part("ls"))) == (False, True)


def test_a_hint_halves_its_part_and_the_earlier_ones_that_are_yet_to_be_tried():
    work = after(answer("ls"), Move("hint", "lambda"), *all_right())
    assert [work.earned(part(id)) for id in RIGHT] == [2, 0.5, 1.5, 2, 2]


def test_a_hint_stored_by_version_0_1_is_the_next_step_and_halves_every_part():
    work = after(answer("ls"), HINT, HINT)
    assert work.hints(part("ls")) + work.hints(part("active")) == EXERCISE.steps[:2]
    assert after(answer("ls"), *[HINT] * 20, *all_right()).score == 2 + 4


def test_seeing_a_later_answer_is_help_but_seeing_an_earlier_one_is_not():
    work = after(Move("reveal", "beta"), answer("lambda"), answer("rss"))
    assert [work.earned(part(id)) for id in ("lambda", "beta", "rss")] == [1.5, 0, 2]


def test_nothing_is_earned_by_copying_the_solution():
    work = after(answer("ls"), SOLUTION, *all_right())
    assert (work.score, work.out_of) == (2, 10)
    assert r"\frac{7}{8}" in work.shown_answer(part("rss"))


def test_the_checks_keep_their_arithmetic_until_the_end():
    assert [check.arithmetic for check in after(answer("beta")).checks] == ["", ""]
    assert all(check.arithmetic for check in after(answer("beta"), SOLUTION).checks)


def test_the_family_is_recorded_only_once_the_problem_is_finished():
    assert outcome_of(after(answer("ls"))).family is None
    assert outcome_of(after(answer("ls"), SOLUTION)).family == "bound-form"


def test_a_problem_that_was_never_tried_is_not_recorded():
    assert outcome_of(after(HINT, answer("ls", "(("), SOLUTION)) is None


def test_a_written_part_shows_its_model_and_is_not_scored():
    mixed = exercise("mixed")
    written = mixed.problem.part("explain")
    moves = [answer(*pair) for pair in key_typed(mixed.problem).items()]
    assert replay(mixed, moves).shown_answer(written) == ""
    work = replay(mixed, [*moves, answer("explain", "It curves upwards.")])
    assert "strictly convex" in work.shown_answer(written)
    assert work.finished
    assert work.score == work.out_of == mixed.problem.marks - 2


def test_a_move_on_a_part_that_does_not_exist_is_refused():
    with pytest.raises(BadInput, match="no such part"):
        after(answer("gamma", "1"))


TYPED = st.sampled_from([*RIGHT.values(), RADIAL, BETA_FROM_LAMBDA_2, "2", "no", "0.9", "", "(("])
PARTS = st.sampled_from(list(RIGHT))
HELP = st.builds(Move, st.sampled_from(["hint", "reveal", "solution"]), PARTS)
MOVES = st.one_of(st.builds(answer, PARTS, TYPED), st.just(HINT), HELP)


@given(st.dictionaries(PARTS, TYPED))
def test_a_mock_exam_scores_what_the_grader_gives_the_same_script(typed):
    work = after(*handing_in(EXERCISE, typed))
    assert (work.score, work.out_of) == (mark_response(EXERCISE.problem, typed).score, 10)


@given(st.dictionaries(PARTS, TYPED), st.permutations(list(RIGHT)))
def test_the_order_of_checking_does_not_matter(typed, order):
    work = after(*[answer(id, typed[id]) for id in order if id in typed])
    grade = mark_response(EXERCISE.problem, typed)
    assert work.score == grade.score
    assert {id: mark.status for id, mark in work.latest.items()} == {
        id: grade.parts[id].status for id in typed
    }


@given(st.lists(HELP, max_size=3), HELP)
def test_help_costs_a_student_who_then_gets_everything_right_what_it_says(earlier, move):
    cost, letters = after(*earlier).cost(move), EXERCISE.problem.letters
    halves = sum(part(id).marks / 2 for id in RIGHT if letters[id] in cost.halved)
    without, with_it = after(*earlier, *all_right()), after(*earlier, move, *all_right())
    assert without.score - with_it.score == cost.lost + halves


@given(st.lists(MOVES, max_size=8), st.lists(MOVES, max_size=8))
def test_marks_never_fall_once_the_earlier_parts_have_been_tried(earlier, later):
    first = [answer("ls", "(3, 0)"), answer("active", "no"), answer("lambda", "2"), *earlier]
    before, since = after(*first), after(*first, *later)
    for each in EXERCISE.problem.parts:
        assert (before.earned(each) or 0) <= (since.earned(each) or 0)
