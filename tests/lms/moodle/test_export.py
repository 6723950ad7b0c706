import re
from base64 import b64decode
from fractions import Fraction

import pytest
from lms_models import flattened
from quizzes import REFERENCE, REFERENCE_TYPED, boxes_typed, drawn, fixed, in_moodle, problem_of
from typing_back import rounded

from ridgequiz.banks.bank import WrittenPart
from ridgequiz.exact import Rational
from ridgequiz.families import family_names
from ridgequiz.lms.gaps import answers_in_gaps, gaps_of
from ridgequiz.marking.marker import mark_response
from ridgequiz.model.scheme import Scheme

THIRDS = {"xtx": [[1, 0], [0, 1]], "xty": [3, 4], "t": 9}  # λ = 2/3


def only_question(entry):
    return in_moodle(entry)[1][0]


@pytest.fixture(scope="module")
def reference():
    return only_question(fixed())


@pytest.mark.parametrize("typed", ["5/4", "1.25", "1,25", " 5 / 4 ", "10/8", "1.250"])
def test_a_fraction_and_its_decimals_earn_the_mark(reference, typed):
    assert reference.gaps[4].share(typed) == 1


@pytest.mark.parametrize(
    "typed",
    ["5", "125", "-5/4", "1.25e3", "1.25/2", "11.25", "1.256", "5/40", "1.25 or 2", "*", ""],
)
def test_a_value_that_only_resembles_the_key_earns_nothing(reference, typed):
    assert reference.gaps[4].share(typed) == 0


@pytest.mark.parametrize("typed", ["-0", "–0", "-0.00", "0.000000000000"])
def test_zero_may_have_a_sign(reference, typed):
    assert reference.gaps[1].share(typed) == 1


def test_a_dash_is_a_minus_and_a_long_decimal_is_right_only_by_itself():
    gap = only_question(fixed({**THIRDS, "xty": [-3, 4], "t": "25/81"}, parts=("beta",))).gaps[0]
    long = [f"-0.{'3' * places}" for places in range(2, 21)]
    assert all(gap.share(typed) == 1 for typed in ["–1/3", "–0.33", "–0,333", *long])
    wrong = [typed + tail for typed in long for tail in ("/2", "e3", "*2", "²", " or 1")]
    assert not any(map(gap.share, [*wrong, "0.3333333333333333", "––1/3"]))


def test_a_quarter_earns_nothing_when_the_key_is_one(reference):
    assert [reference.gaps[3].share(typed) for typed in ("1", "1/4", "1,000")] == [1, 0, 0]


def test_coarse_rounding_earns_the_share_that_the_scheme_gives_it():
    gap = only_question(fixed(THIRDS, parts=("lambda",))).gaps[0]
    shares = [gap.share(typed) for typed in ("0.67", "0.7", "0.66", "0.6", "0.66/2")]
    assert shares == [1, Fraction(1, 2), Fraction(1, 2), 0, 0]
    assert "not precise enough" in gap.match("0.7").feedback


def test_a_bank_that_wants_exact_answers_does_not_give_a_decimal_the_mark():
    scheme = Scheme(exact=True, imprecise=Rational(0))
    gap = only_question(fixed(THIRDS, parts=("lambda",), scheme=scheme)).gaps[0]
    assert [gap.share(typed) for typed in ("2/3", "0.6667")] == [1, 0]


def test_the_times_sign_of_a_surd_is_no_wildcard():
    surds = {"xtx": [[1, 0], [0, 1]], "xty": [2, 4], "t": 1}  # β = (√5/5, 2√5/5)
    gap = only_question(fixed(surds, parts=("beta",))).gaps[1]
    assert [gap.share(typed) for typed in ("2*sqrt(5)/5", "2/√5", "20sqrt(5)/5")] == [1, 1, 0]
    assert "\\" not in gap.alternatives[0].answer


def test_an_answer_with_no_short_form_is_accepted_in_decimals():
    key, (question,) = in_moodle(fixed({**REFERENCE, "t": 1}))
    problem = problem_of(key, question.code)
    assert question.mark(boxes_typed(problem)) == question.mark(boxes_typed(problem, rounded)) == 1


def test_a_named_mistake_is_explained(reference):
    assert "scaled onto the boundary" in reference.gaps[4].match("1.27").feedback
    assert "Bound ignored" in reference.gaps[4].match("2").feedback
    assert reference.gaps[4].match("1.27").share == 0


def test_weights_are_whole_and_keep_the_proportions_of_the_parts():
    marks = {"ls": Rational(1), "active": Rational(1, 2), "beta": Rational(3)}
    question = only_question(fixed(parts=tuple(marks), marks=marks))
    assert [gap.weight for gap in question.gaps] == [1, 1, 1, 3, 3]


def test_yes_and_no_are_both_right_on_the_boundary():
    gap = only_question(fixed({**REFERENCE, "t": 4}, parts=("active",))).gaps[0]
    assert [gap.share("yes"), gap.share("no")] == [1, 1]


def test_a_singular_problem_says_which_of_its_answers_to_give():
    question = only_question(fixed({"xtx": [[1, 1], [1, 1]], "xty": [2, 2], "t": 9}, parts=("ls",)))
    assert "give the shortest" in question.text
    assert question.mark(["1", "1"]) == 1


def test_a_written_part_is_an_essay_that_restates_the_problem():
    why = WrittenPart("why", "Derive it.", "Set the gradient to zero.", Rational(4))
    _, (cloze, essay) = in_moodle(fixed(by_hand=(why,)))
    assert cloze.mark(REFERENCE_TYPED) == 1
    assert (essay.kind, essay.element.findtext("defaultgrade")) == ("essay", "4")
    assert r"\frac{13}{8}" in essay.text and "gradient to zero" not in essay.text
    assert "space after any less-than sign" in essay.text and "less-than" not in cloze.text
    assert "gradient to zero" in essay.element.findtext("generalfeedback/text")


def test_an_instructors_words_stay_words():
    words = "Use {1:SA:=x} and {#1}, mean(y), a < b & ]]> <script>."
    _, (question,) = in_moodle(fixed(preface=words), title="Week 5/6 <b>")
    assert question.mark(REFERENCE_TYPED) == 1
    assert words in flattened(question.text)
    assert question.category.count("/") == 2


def test_each_entry_has_a_category_of_different_variants():
    key, questions = in_moodle(drawn("correlated"), fixed(), variants=3)
    categories = [question.category.rpartition("/")[2] for question in questions]
    assert categories == ["correlated"] * 3 + ["fixed"]
    assert len({paper.problems[0].given.signature for paper in key.papers}) == 4


def test_two_exports_never_share_a_category(reference):
    assert only_question(fixed(THIRDS)).category != reference.category


@pytest.mark.parametrize("family", family_names())
@pytest.mark.slow
def test_moodle_and_our_own_grader_agree_on_every_family(family):
    key, questions = in_moodle(drawn(family, level="hard"), variants=2)
    chosen_key, chosen = in_moodle(drawn(family, choices=True))
    for own_key, question in [*[(key, it) for it in questions], (chosen_key, chosen[0])]:
        problem = problem_of(own_key, question.code)
        right = boxes_typed(problem)
        assert question.mark(right) == question.mark(boxes_typed(problem, rounded)) == 1
        for index, (gap, ours) in enumerate(zip(question.gaps, gaps_of(problem), strict=True)):
            assert gap.kind == ("SHORTANSWER" if ours.takes_number else "MULTICHOICE")
            for listed in gap.alternatives:
                typed = [*right[:index], listed.answer.replace(r"\*", "*"), *right[index + 1 :]]
                answer = answers_in_gaps(problem, typed)[ours.part.id]
                mark = mark_response(problem, {ours.part.id: answer}).parts[ours.part.id]
                assert (mark.status == "correct") == (listed.share == 1), (ours.part.id, answer)


@pytest.mark.parametrize("family", family_names())
def test_a_question_shows_its_code_and_pictures_but_gives_nothing_away(family):
    _, questions = in_moodle(drawn(family), variants=2)
    boxes = [gap for question in questions for gap in question.gaps if gap.kind == "SHORTANSWER"]
    assert len({gap.width for gap in boxes}) <= 1
    for question in questions:
        assert question.code in flattened(question.text)
        assert question.text.count("_____") == len(question.gaps)
        assert all("_____" not in maths for maths in re.findall(r"\\\(.*?\\\)", question.text))
        for page in ("questiontext", "generalfeedback"):
            files = {it.get("name"): it.text for it in question.element.findall(f"{page}/file")}
            shown = re.findall(r'@@PLUGINFILE@@/([^"]+)', question.element.findtext(f"{page}/text"))
            assert set(shown) == set(files)
            assert all(re.fullmatch(r"[0-9a-f]+\.png", name) for name in files)
            assert all(b64decode(content).startswith(b"\x89PNG") for content in files.values())
