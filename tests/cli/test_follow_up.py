from pathlib import Path

import openpyxl
import pytest
from graded import hand_in, papers_in, table
from running import run

BANK = """
title: Week 5
instructions: You have one hour.
marking: {decimals: 3}
entries:
  - {family: correlated, level: easy, parts: [ls, lambda, beta], marks: {beta: 4}, choices: [ls]}
  - {family: penalty, level: hard, predictors: 3}
  - {xtx: [[1, 0], [0, 1]], xty: [3, 4], yty: 25, t: 4, text: Here t is 4.}
  - by_hand: [{id: essay, prompt: "Why?", model: Because., marks: 2}]
"""
AGAIN = "worksheet --follow-up week5 --seed 2 --format md -o again"
WRONG = "(98, 99)"


@pytest.fixture(autouse=True)
def week5(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bank.yaml").write_text(BANK)
    Path("class.csv").write_text("student\ns1\ns2\ns3\ns4\n")
    run("worksheet bank.yaml --roster class.csv --seed 1 --format md -o week5")


def outline(problem):
    parts = [(part.id, part.marks, part.shape, bool(part.options)) for part in problem.parts]
    return problem.family, problem.level, problem.scheme, parts


def test_each_student_gets_their_own_weak_problems_afresh_and_can_be_graded():
    hand_in(
        "week5",
        {
            "s1": {"Q1 beta": WRONG, "Q2 rss": ""},
            "s2": {"Q2 rss": "-1"},
            "s3": {"Q1 beta": "1 +", "Q4 essay": "It is so."},
        },
    )
    said = run(AGAIN)
    assert "Made 2 papers of 1 to 2 problems" in said
    assert "wait for a person: s3." in said
    assert "no marked script: s4." in said
    old, new = papers_in("week5"), papers_in("again")
    assert list(new) == ["s1", "s2"]
    assert [*map(outline, new["s1"].problems)] == [*map(outline, old["s1"].problems[:2])]
    assert [*map(outline, new["s2"].problems)] == [outline(old["s2"].problems[1])]
    seen = {problem.given.signature for paper in old.values() for problem in paper.problems}
    assert not any(it.given.signature in seen for paper in new.values() for it in paper.problems)
    questions = Path("again/questions.md").read_text(encoding="utf-8")
    assert "Week 5: follow-up" in questions
    assert "one hour" not in questions

    head, _, second = openpyxl.load_workbook("again/answers.xlsx").worksheets[0].iter_rows()
    white = {top.value for top, it in zip(head, second, strict=True) if not it.fill.fill_type}
    assert white == {"student", "sheet", *[f"Q1 {id}" for id in new["s2"].problems[0].letters]}
    hand_in("again", {"s1": {}, "s2": {}})
    assert all(row[1] == row[2] for row in table("again/marks.csv")[1:])
    assert "nothing was wrong: s1; s2." in run("worksheet --follow-up again -o third")
    assert not Path("third").exists()


def test_a_fixed_problem_gives_way_to_the_nearest_family():
    hand_in("week5", {"s1": {"Q3 beta": WRONG}})
    assert "Q3 has fixed numbers, so a problem from 'identity' stands in" in run(AGAIN)
    [problem] = papers_in("again")["s1"].problems
    assert (problem.family.name, problem.preface) == ("identity", None)


def test_adjustments_and_marks_given_by_hand_count():
    hand_in(
        "week5",
        {
            "s1": {"Q1 beta": WRONG},
            "s2": {"Q1 lambda": "", "Q2 rss": "-1"},
            "s3": {"Q4 essay": "It is so."},
        },
    )
    Path("week5/overrides.csv").write_text(
        "student,part,answer,marks,reason\ns3,Q4 essay,,1,Half right\n"
    )
    Path("stray.csv").write_text("student,Q1 lambda\n,1\n")
    run("grade week5 stray.csv")
    for change in ("--drop 'Q1 beta'", "--full-marks 'Q2 rss'", "--rule follow_through=1/2"):
        run(f"adjust week5 {change} --reason Sample")
    said = run(AGAIN)
    assert "nothing like their problems can be drawn: s3." in said
    assert "Q4 is left out for 1 student" in said
    assert "not followed up: 1 script" in said
    [(student, paper)] = papers_in("again").items()
    [problem] = paper.problems
    assert (student, list(problem.letters)) == ("s2", ["ls", "lambda"])
    assert 2 * problem.scheme.follow_through == 1


def test_a_short_paper_keeps_the_worst_and_a_seed_repeats_it():
    hand_in("week5", {"s1": {"Q1 beta": WRONG, "Q2 rss": "-1", "Q3 rss": "-1"}})
    run(f"{AGAIN} -n 1 --separate")
    first = papers_in("again")
    assert [problem.family.name for problem in first["s1"].problems] == ["correlated"]
    assert Path("again/papers/s1.md").is_file()
    assert "--force" in run(AGAIN, 1)
    run(f"{AGAIN} -n 1 --force")
    assert papers_in("again") == first
    assert "This is a follow-up" in run("worksheet --add-to again --roster class.csv", 1)


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        (f"{AGAIN} --level easy", 2, "'--level' cannot go with --follow-up"),
        (f"{AGAIN} --tag a", 2, "cannot go with --follow-up"),
        (f"{AGAIN} bank.yaml", 2, "cannot go with --follow-up"),
        (f"{AGAIN} --add-to week5 --roster class.csv", 2, "cannot go with --follow-up"),
        (f"{AGAIN} -n 0", 1, "the limit is 1 to"),
        (f"{AGAIN} -o week5/../week5 --force", 1, "is the worksheet being followed up"),
        ("worksheet --follow-up week5/key.json -o week5 --force", 1, "being followed up"),
        ("worksheet --follow-up nowhere -o again", 1, "no key.json"),
        (AGAIN, 1, "graded"),
    ],
)
def test_a_refusal_writes_nothing(line, status, words):
    before = sorted(Path().rglob("*"))
    assert words in run(line, status)
    assert sorted(Path().rglob("*")) == before
