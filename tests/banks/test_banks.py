from fractions import Fraction

import pytest
from bank_files import SUMS, bank_from, draw_paper
from hypothesis import given
from hypothesis import strategies as st

import ridgequiz as rq
from ridgequiz.banks.finding import bundled_banks, load_bank
from ridgequiz.banks.selecting import bank_of, with_families, with_settings, with_tags
from ridgequiz.banks.setting import draw_entry, with_total
from ridgequiz.errors import BadInput
from ridgequiz.exact import Rational
from ridgequiz.model.dice import Dice
from ridgequiz.model.view import ProblemView
from ridgequiz.model.wording import Wording, standard_wording

PARTS = rq.generate("identity", 1).parts


def problem_from(folder, entry):
    (problem,) = draw_paper(bank_from(folder, f"entries: [{{{entry}}}]"), 1).problems
    return problem


def marks_of(problem):
    return {part.id: part.marks for part in problem.parts}


def test_scalars_stay_text(tmp_path):
    bank = bank_from(tmp_path, f"title: no\nentries: [{{{SUMS}, lambda: 0.1, id: 007}}]")
    assert (bank.title, bank.entries[0].id) == ("no", "007")
    assert bank.entries[0].given.lam == Fraction(1, 10)


def test_an_entry_changes_only_the_marking_rules_that_it_names(tmp_path):
    bank = bank_from(
        tmp_path,
        """
        marking: {decimals: 3, follow_through: 50%}
        entries:
          - family: identity
          - family: identity
            marking: {exact: yes}
        """,
    )
    first, second = (problem.scheme for problem in draw_paper(bank, 1).problems)
    assert (first.decimals, first.follow_through, first.exact) == (3, Fraction(1, 2), False)
    assert (second.decimals, second.follow_through, second.exact) == (3, Fraction(1, 2), True)


def test_an_entry_sets_parts_marks_prompts_and_choices(tmp_path):
    problem = problem_from(
        tmp_path,
        "family: correlated, level: easy, predictors: 3, parts: [ls, beta], marks: {beta: 4.5}, "
        "prompts: {beta: Shrink it.}, choices: [ls]",
    )
    assert (problem.level, len(problem.given.xty)) == ("easy", 3)
    assert marks_of(problem) == {"ls": 2, "beta": Fraction(9, 2)}
    assert [len(part.options) for part in problem.parts] == [5, 0]
    assert problem.part("beta").prompt == "Shrink it."


def test_the_range_of_the_multiplier_is_stated_even_when_it_is_not_asked(tmp_path):
    problem = problem_from(tmp_path, "family: correlated, parts: beta")
    assert "from 0 to 6" in ProblemView(problem, standard_wording()).statement


def test_a_total_includes_the_parts_marked_by_hand(tmp_path):
    hand = "by_hand: [{prompt: Why, model: Because, marks: 3}]"
    problem = problem_from(tmp_path, f"family: identity, marks: 8, {hand}")
    assert problem.marks == 8
    assert marks_of(problem)["written"] == 3
    assert problem.parts[-1].by_hand


@given(st.integers(10, 10_000))
def test_shared_marks_add_up_and_leave_no_part_empty(hundredths):
    marks = [part.marks for part in with_total(PARTS, Rational(hundredths, 100))]
    assert sum(marks) == Rational(hundredths, 100)
    assert min(marks) > 0


def test_own_words_come_before_the_numbers_unless_the_bank_says_otherwise(tmp_path):
    wording = standard_wording()
    shown = ProblemView(problem_from(tmp_path, f"{SUMS}, t: 17, text: Mine."), wording).statement
    assert shown.startswith("Mine.") and "t = 17" in shown
    own = problem_from(tmp_path, f"{SUMS}, t: 17, text: Mine., show_numbers: no")
    assert ProblemView(own, wording).statement == "Mine."


def test_bank_text_is_never_run_as_a_template(tmp_path):
    problem = problem_from(tmp_path, "family: identity, text: '<< 6 * 7 >> {{ 6 * 7 }}'")
    assert ProblemView(problem, Wording()).statement.startswith("<< 6 * 7 >> {{ 6 * 7 }}")


def test_data_may_be_in_the_bank_or_in_a_file_beside_it(tmp_path):
    (tmp_path / "doses.csv").write_text("dose,y\n1,2\n2,3\n4,7\n5,8\n")
    rest = "intercept: yes, lambda: 6"
    inline = problem_from(tmp_path, f"x: [1, 2, 4, 5], y: [2, 3, 7, 8], {rest}")
    filed = problem_from(tmp_path, f"data: doses.csv, response: y, {rest}")
    assert inline.answers == filed.answers
    assert (filed.answers["beta"], filed.answers["intercept"]) == ((1,), 2)
    assert "dose" in filed.preface


def test_sections_take_entries_by_tag(tmp_path):
    bank = bank_from(
        tmp_path,
        """
        entries:
          - {id: one, family: penalty, tags: [Short]}
          - {id: two, family: identity, tags: "long, spare"}
          - {id: three, family: penalty, tags: unused}
        sections:
          - {title: First, tagged: long}
          - {title: Second, tagged: [short]}
        """,
    )
    paper = draw_paper(bank, 1)
    assert [problem.entry for problem in paper.problems] == ["two", "one"]
    assert [(s.start, s.title) for s in paper.sections] == [(0, "First"), (1, "Second")]


def test_aliases_and_merges_share_settings(tmp_path):
    bank = bank_from(
        tmp_path,
        """
        entries:
          - &usual {family: identity, level: hard}
          - {<<: *usual, family: penalty}
          - *usual
        """,
    )
    assert [(entry.id, entry.level) for entry in bank.entries] == [
        ("identity", "hard"),
        ("penalty", "hard"),
        ("identity-2", "hard"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_bank_reads_alike_however_an_editor_saves_it(tmp_path, encoding, newline):
    path = tmp_path / "bank.yaml"
    text = "title: β\nnotation: Xᵀ\ninstructions: |\n  a\n  b\nentries: [{family: Identity}]\n"
    path.write_text(text, encoding=encoding, newline=newline)
    bank = load_bank(path)
    assert (bank.title, bank.notation, bank.instructions) == ("β", "transpose", "a\nb")


def test_escapes_that_a_program_writes_are_accepted(tmp_path):
    text = r'{"instructions": "$\\beta$\nnext \u03bb", "entries": [{"family": "identity"}]}'
    assert bank_from(tmp_path, text).instructions == "$\\beta$\nnext λ"


def test_options_narrow_a_bank():
    bank = load_bank("ridge-geometry")
    assert [entry.id for entry in with_tags(bank, ["Tilted"]).entries] == [
        "correlated",
        "reference-2",
    ]
    assert [entry.id for entry in with_families(bank, ["inactive"]).entries] == ["inactive"]
    harder = draw_paper(with_settings(bank, "hard", None, False), 1)
    assert [problem.level for problem in harder.problems] == ["hard"] * 3 + [None] * 5


def test_an_option_that_would_do_nothing_is_refused():
    bank = load_bank("ridge-geometry")
    with pytest.raises(BadInput, match="Did you mean 'tilted'"):
        with_tags(bank, ["tiltd"])
    with pytest.raises(BadInput, match="draws from 'penalty'"):
        with_families(bank, ["penalty"])
    with pytest.raises(BadInput, match="--level would change nothing"):
        with_settings(with_tags(bank, ["reference"]), "easy", None, False)
    with pytest.raises(BadInput, match="no room for 2 families"):
        bank_of(["identity", "penalty"], 1)


def test_the_geometry_bank_holds_the_reference_problems():
    fixed = draw_paper(load_bank("ridge-geometry"), 1).problems[3:]
    answers = [problem.to_dict()["answers"] for problem in fixed]
    assert [(each["lambda"], each["beta"], each.get("rss")) for each in answers] == [
        ("3/2", ["6/5", "8/5"], "9"),
        ("1", ["5/4", "1/4"], "7/8"),
        ("0", ["1", "2"], "3"),
        ("1", ["3", "4"], None),
        ("2/3", ["9/5", "12/5"], None),
    ]


@pytest.mark.parametrize("name", bundled_banks())
def test_a_bundled_bank_is_worth_the_same_whatever_is_picked(name):
    bank = load_bank(name)
    for pool in [section for section in bank.sections if section.size < section.capacity]:
        assert len({draw_entry(entry, Dice(1)).marks for entry in pool.entries}) == 1


@pytest.mark.parametrize(("name", "marks"), [("exam-review", 50), ("machine-learning", 88)])
def test_a_timed_paper_is_out_of_what_its_bank_says(name, marks):
    assert sum(problem.marks for problem in draw_paper(load_bank(name), 1).problems) == marks


def test_an_unknown_bank_gets_a_suggestion():
    with pytest.raises(BadInput, match="Did you mean 'ridge-geometry'"):
        load_bank("ridge-geometri")
