from dataclasses import replace
from functools import cache

import pytest
from response_files import marks_of, right_answers, sample_student

from ridgequiz.answers.comparing import rounded_reading
from ridgequiz.answers.showing import reading_text
from ridgequiz.banks.selecting import bank_of
from ridgequiz.documents.class_report import report_html
from ridgequiz.documents.fit_notices import fit_notices
from ridgequiz.gradebook.student_marks import ScriptMarker
from ridgequiz.model.wording import standard_wording
from ridgequiz.papers.issuing import draw_key
from ridgequiz.submissions.misfits import PaperIndex, wrong_answers
from ridgequiz.submissions.script import Script
from ridgequiz.submissions.simulation import simulate_class


@cache
def class_key(choices=False):
    bank = bank_of(["penalty", "correlated", "lasso"], 3, choices=choices)
    return draw_key(bank, 1, students=[sample_student(number) for number in range(1, 31)])


def marked(*scripts):
    return tuple(map(ScriptMarker().mark, scripts))


def notices(key, *scripts):
    students = marks_of(scripts, PaperIndex(key.papers)).students
    return [notice.text for notice in fit_notices(key, students, standard_wording())]


def rounded_answers(paper):
    return tuple(
        typed
        | {p.id: reading_text(rounded_reading(it.answers[p.id], 2)) for p in it.parts if p.numeric}
        for it, typed in zip(paper.problems, right_answers(paper), strict=True)
    )


@pytest.mark.parametrize("typed", [right_answers, rounded_answers])
def test_one_question_from_another_paper_is_listed_with_its_chance(typed):
    one, two, *_ = (key := class_key()).papers
    (text,) = notices(key, Script(one.student, one, (typed(two)[0], *typed(one)[1:])))
    assert f"right for sheet {two.id}, held by Sample Student 02" in text
    assert "(Q1 shifted, beta" in text
    assert "any of the 29 other sheets by coincidence is under 1 in" in text
    assert "If they sat" not in text


def test_a_whole_paper_is_listed_with_how_to_mend_a_swap_and_keeps_its_marks():
    one, two, *_ = (key := class_key()).papers
    marks = marks_of([Script(one.student, one, right_answers(two))], PaperIndex(key.papers))
    found = tuple(fit_notices(key, marks.students, standard_wording()))
    page = report_html("Test", marks.with_notices(found), standard_wording(), []).decode()
    assert "under 1 in 1,000,000. If they sat that paper, give its code" in page
    assert "no mark has been changed" in page


def test_every_paper_with_the_problem_is_named_whatever_else_happens_to_agree():
    one, two, three, *rest = class_key().papers
    three = replace(three, problems=(two.problems[0], *three.problems[1:]))
    key = replace(class_key(), papers=(one, two, three, *rest))
    stray = {"lambda": right_answers(two)[1]["lambda"]}
    (text,) = notices(key, Script(one.student, one, (right_answers(two)[0], stray, {})))
    assert f"sheet {two.id}, held by" in text
    assert f"and for sheet {three.id}, held by" in text


def test_letters_from_another_paper_are_listed():
    one, two, *_ = (key := class_key(choices=True)).papers
    letters = tuple(
        {part.id: it.right_letter(part) for part in it.parts if part.options} for it in two.problems
    )
    (text,) = notices(key, Script(one.student, one, letters))
    assert two.id in text


def test_an_export_compares_what_each_student_was_set():
    one, two, *rest = (key := class_key()).papers
    honest = [Script(paper.student, paper, right_answers(paper)) for paper in (two, *rest)]
    copy = Script(one.student, one, right_answers(two))
    (text,) = notices(replace(key, export="moodle"), copy, *honest)
    assert "right for the questions set to Sample Student 02" in text


def test_answers_that_are_merely_wrong_or_few_list_no_one():
    one, two, *_ = (key := class_key()).papers
    few = ({"beta": right_answers(two)[0]["beta"]}, {}, {})
    wrong = tuple(dict.fromkeys(each, "1") for each in right_answers(one))
    huge = tuple(dict.fromkeys(each, "10^150") for each in right_answers(one))
    assert notices(key, *[Script(one.student, one, it) for it in (few, wrong, huge)]) == []


@pytest.mark.parametrize("choices", [False, True])
def test_the_chance_does_not_understate_how_often_honest_scripts_fit(choices):
    index = PaperIndex((key := class_key(choices)).papers)
    students = marked(*simulate_class(key, 300))
    assert sum(bool(index.fit_of(wrong_answers(it.grades), 1 / 10)) for it in students) <= 30
    assert not any(index.fit_of(wrong_answers(it.grades)) for it in students)
