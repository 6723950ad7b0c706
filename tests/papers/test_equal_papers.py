import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest
from bank_files import bank_from

from ridgequiz.answers.shapes import YesNo
from ridgequiz.answers.showing import text
from ridgequiz.banks.bank import Bank, BankSection, Entry
from ridgequiz.banks.selecting import bank_of
from ridgequiz.exact import Rational
from ridgequiz.families.shared.own_numbers import own_problem
from ridgequiz.generation.likeness import Neighbours
from ridgequiz.lms.variants import draw_variants
from ridgequiz.model.dice import Dice
from ridgequiz.model.family import Family
from ridgequiz.model.givens import Givens
from ridgequiz.model.part import Part
from ridgequiz.papers import recipe
from ridgequiz.papers.issuing import draw_key, shared_papers
from ridgequiz.papers.key_file import load_key
from ridgequiz.papers.newcomers import add_students
from ridgequiz.papers.paper import Student
from ridgequiz.papers.shortfalls import shortfalls
from ridgequiz.practice.choosing import mock_exam
from ridgequiz.practice.syllabus import syllabus_of

SAMPLES = Path(__file__).parents[1] / "samples"


class Toy(Givens, frozen=True):
    """Its estimate is `n`, and its verdict is yes one time in five."""

    n: int
    filler: int = 0
    topic: int | None = None

    def parts(self):
        yield Part("beta", (), 2, lambda _: Rational(self.n))
        yield Part("round", YesNo(), 1, lambda _: self.filler % 5 == 0)

    @property
    def exclusive(self):
        return () if self.topic is None else [("topic", self.topic)]


class Grown(Toy, frozen=True):
    """The same family in a later version: reordered, with another part and other marks."""

    def parts(self):
        yield Part("twice", (), 4, lambda _: Rational(2 * self.n))
        yield from (replace(part, marks=7) for part in reversed(list(super().parts())))


class Shrunk(Toy, frozen=True):
    """The same family in a version that no longer draws the verdict."""

    def parts(self):
        yield next(super().parts())


def toy_family(values, kind=Toy, topics=None):
    def draw(dice, *_):
        n = 10 + min(dice.between(0, values - 1), dice.between(0, values - 1))
        return kind(n, dice.between(1, 10**6), topics and dice.between(1, topics))

    return Family("toy", "", kind, draw)


def toy_bank(values, count=1, topics=None):
    return Bank((BankSection((Entry("toy", toy_family(values, topics=topics), count=count),)),))


def students(count):
    return [Student(f"s{number}") for number in range(count)]


def at(papers, position=0):
    return [paper.problems[position] for paper in papers]


def outline(paper):
    return [[(p.id, p.marks, len(p.options)) for p in each.parts] for each in paper.problems]


def counts(problems, part_id):
    return sorted(Counter(text(problem.answers[part_id]) for problem in problems).values())


def alike_in_length(problems, part_ids):
    keys = ["".join(text(problem.answers[id]) for id in part_ids) for problem in problems]
    lengths = [len(re.findall(r"\d", key)) for key in keys]
    return max(lengths) <= max(1.5 * min(lengths), min(lengths) + 3)


@cache
def class_of_60():
    return draw_key(bank_of(["correlated", "penalty"], 2, choices=True), 1, students=students(60))


@pytest.mark.parametrize("position", [0, 1])
def test_keys_are_alike_in_length_whichever_parts_are_asked(position):
    problems = at(class_of_60().papers, position)
    ids = [part.id for part in problems[0].parts if part.numeric]
    for size in range(1, len(ids) + 1):
        assert all(alike_in_length(problems, some) for some in combinations(ids, size))


def test_no_estimate_is_on_more_than_one_paper_in_twenty():
    assert counts(at(class_of_60().papers), "beta")[-1] <= 3
    assert counts(at(draw_key(toy_bank(30), 1, versions=219).papers), "beta")[-1] <= 10


def test_a_small_class_shares_no_estimate():
    assert counts(at(draw_key(toy_bank(60), 1, versions=15).papers), "beta")[-1] == 1


def test_verdicts_are_even_and_do_not_alternate():
    problems = at(draw_key(toy_bank(60), 1, versions=100).papers)
    assert counts(problems, "round") == [50, 50]
    verdicts = [problem.answers["round"] for problem in problems]
    assert any(one == other for one, other in zip(verdicts[::2], verdicts[1::2], strict=True))


def test_the_letters_of_multiple_choice_are_even():
    problems = at(class_of_60().papers)
    letters = Counter(problem.right_letter(problem.part("beta")) for problem in problems)
    assert letters == dict.fromkeys("ABCDE", 12)


def test_a_family_with_too_few_values_is_spread_cheaply_and_reported():
    family, draws = toy_family(4), []
    counted = replace(family, draw=lambda *given: draws.append(1) or family.draw(*given))
    papers = draw_key(Bank((BankSection((Entry("toy", counted),)),)), 1, versions=1_000).papers
    assert len(draws) < 15_000
    assert counts(at(papers), "beta")[-1] < 380  # left to chance, about 440
    (shortfall,) = shortfalls(papers)
    assert shortfall.startswith("Q1 beta is the same on")
    assert not list(shortfalls(class_of_60().papers))


def test_a_single_paper_draws_no_more_than_it_sets():
    family, draws = toy_family(1_000), []
    counted = replace(family, draw=lambda *given: draws.append(1) or family.draw(*given))
    draw_key(Bank((BankSection((Entry("toy", counted, count=3),)),)), 1)
    assert len(draws) == 3


def test_problems_on_a_paper_share_no_answer_and_no_exclusive_feature():
    for paper in draw_key(toy_bank(30, count=5, topics=6), 1, versions=20).papers:
        assert len({problem.given.n for problem in paper.problems}) == 5
        assert len({problem.given.topic for problem in paper.problems}) == 5


def test_a_paper_is_still_set_when_the_features_run_out():
    (paper,) = draw_key(toy_bank(1_000, count=200, topics=3), 1).papers
    assert {problem.given.topic for problem in paper.problems[:3]} == {1, 2, 3}
    assert len(paper.problems) == 200


@pytest.mark.parametrize(
    ("other", "clashes"),
    [
        ({"xtx": [[2, 1], [1, 3]], "xty": [7, 11], "lam": 5}, True),  # the same data
        ({"xtx": [[3, -1], [-1, 2]], "xty": [11, -7], "lam": 5}, True),  # and relabelled
        ({"xtx": [[4, 0], [0, 4]], "xty": [17, 26], "lam": 7}, True),  # the same estimate
        ({"xtx": [[4, 0], [0, 4]], "xty": ["17/11", "26/11"], "lam": 2}, True),  # it states it
        ({"xtx": [[2, 1], [1, 3]], "xty": [5, 9], "lam": 2}, False),
    ],
)
def test_near_copies_and_giveaways_are_recognised_either_way_round(other, clashes):
    one, two = own_problem(xtx=[[2, 1], [1, 3]], xty=[7, 11], lam=1), own_problem(**other)
    assert bool(Neighbours([one.given]).clashes(two.given)) is clashes
    assert bool(Neighbours([two.given]).clashes(one.given)) is clashes


def test_a_mock_exam_avoids_near_copies():
    syllabus = syllabus_of(toy_bank(12))
    for seed in range(10):
        exam = mock_exam(syllabus, (), 4, Dice(seed))
        assert len({exercise.problem.given.n for exercise in exam}) == 4


@pytest.mark.parametrize(
    "change",
    [
        "parts: [lambda, rss]",
        "marks: {rss: 9}",
        "marks: 20, choices: yes",
        "prompts: {beta: Find it.}, by_hand: [{prompt: Why, model: So, marks: 1}]",
    ],
)
def test_what_an_entry_asks_does_not_change_the_numbers(tmp_path, change):
    def numbers(extra):
        entries = f"[{{family: identity, {extra}}}, {{family: lasso}}]"
        bank = bank_from(tmp_path, f"entries: {entries}")
        papers = [*draw_key(bank, 3, versions=12).papers, *draw_key(bank, 3).papers]
        variants = [it.paper for it in draw_variants(bank, 6, 3)]
        exported = dict.fromkeys(paper.problems[0].given for paper in variants)
        return [[problem.given for problem in paper.problems] for paper in papers], list(exported)

    assert numbers(change) == numbers("")


def test_the_variants_of_an_export_are_equal_too():
    problems = at([it.paper for it in draw_variants(bank_of(["correlated"], 1), 60, 1)])
    assert alike_in_length(problems, ["ls", "lambda", "beta", "rss"])
    assert counts(problems, "beta")[-1] <= 3
    assert len({problem.given.signature for problem in problems}) == 60


def test_the_rules_hold_across_old_and_new_papers():
    key = draw_key(bank_of(["correlated"], 1, choices=True), 2, students=students(25))
    for size in (26, 80):
        key = add_students(key, students(size)).key
    problems = at(key.papers)
    assert not list(shortfalls(key.papers))
    assert alike_in_length(problems, ["rss"])
    assert set(Counter(it.right_letter(it.part("rss")) for it in problems).values()) == {16}


@pytest.mark.parametrize("kind", [Grown, Shrunk])
def test_a_newcomer_has_the_classmates_parts_and_marks_though_the_family_changed(monkeypatch, kind):
    key = draw_key(toy_bank(60, count=2), 1, students=students(5))
    monkeypatch.setattr(recipe, "stored_family", lambda *_: toy_family(60, kind))
    addition = add_students(key, students(7))
    assert [outline(paper) for paper in addition.added] == [outline(key.papers[0])] * 2
    assert shared_papers(addition.key.papers) == 0


def test_a_newcomer_to_a_released_key_has_its_parts_and_marks():
    key = load_key(SAMPLES / "key-format-1-roster.json")
    (added,) = add_students(key, [*(paper.student for paper in key.papers), Student("new")]).added
    assert outline(added) == outline(key.papers[0])
