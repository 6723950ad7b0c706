import pytest
from practising import authored

from ridgequiz.model.dice import Dice
from ridgequiz.model.family import LEVELS
from ridgequiz.practice.choosing import with_same_trap
from ridgequiz.practice.syllabus import syllabus_at
from ridgequiz.practice.work import Move, replay

SYLLABUSES = [syllabus_at(level) for level in LEVELS]
FAMILIES = [entry.family.name for entry in SYLLABUSES[0].entries()]


def exercises(family):
    for syllabus in SYLLABUSES:
        entry = next(entry for entry in syllabus.entries() if entry.family.name == family)
        for seed in range(3):
            yield syllabus, syllabus.draw(entry, Dice(seed))


@pytest.mark.parametrize("family", FAMILIES)
def test_every_part_has_hints_of_its_own(family):
    for _, exercise in exercises(family):
        for part in exercise.scored_parts:
            assert 0 < len(exercise.hint_steps[part.id]) < len(exercise.steps), part.id


def test_an_authors_hints_and_steps_go_to_the_parts_that_they_lead_to():
    _, exercise = authored()
    titles = {id: [exercise.steps[at].title for at in it] for id, it in exercise.hint_steps.items()}
    assert titles == {
        "matrix": ["Differentiate", "Collect terms"],
        "estimator": ["Hint", "Invert"],
        "slope": ["Substitute"],
    }


def test_a_familys_opening_hint_is_not_sold_to_a_student_on_a_later_part():
    for _, exercise in exercises("derivation"):
        first, *later = exercise.hint_steps.values()
        assert 0 in first and not any(0 in steps for steps in later)


def test_the_price_of_a_hint_does_not_tell_whether_the_bound_is_active():
    prices = {
        str([replay(it).cost(Move("hint", part.id)) for part in it.problem.parts])
        for family in ("identity", "correlated", "inactive")
        for _, it in exercises(family)
    }
    assert len(prices) == 1


@pytest.mark.parametrize("family", FAMILIES)
def test_a_mistake_leads_to_another_problem_on_which_it_matters(family):
    syllabus, exercise = next(exercises(family))
    mistakes = {mistake.id for part in exercise.problem.parts for mistake in part.mistakes}
    found = {
        id: with_same_trap(syllabus, exercise, id) for id in filter(exercise.sets_trap, mistakes)
    }
    assert [*found.values()].count(None) <= len(found) / 4
    for mistake, fresh in filter(all, found.items()):
        assert fresh.sets_trap(mistake)
        assert fresh.fingerprint != exercise.fingerprint
