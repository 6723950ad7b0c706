from pathlib import Path

import openpyxl
import pytest
from graded import hand_in, table
from running import run

ROSTER = """student,name,email
007,Sample Student 07,sample07@example.org
008,=Sample <b>,sample08@example.org
"""


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def graded(folder, departures, roster=ROSTER):
    Path("class.csv").write_text(roster)
    run(f"worksheet -f correlated -n 1 --roster class.csv --seed 1 --format md -o {folder}")
    hand_in(folder, departures)


def test_a_term_has_every_score_and_leaves_a_missing_one_empty():
    graded("week1", {"007": {}, "008": {"Q1 rss": "1 +"}})
    graded("=week2", {"sample07@example.org": {"Q1 rss": "-1"}}, "sample07@example.org\n")
    graded("week3", {"007": {}})
    said = run("course week1 =week2 week3/key.json -o term")
    assert "week1 has 1 provisional score" in said
    assert table("term/course.csv") == [
        ["student", "week1", "'=week2", "week3"],
        ["007", "10", "8", "10"],
        ["008", "8", "", ""],
    ]
    scores = openpyxl.load_workbook("term/course.xlsx")["Scores"]
    assert [row[3:] for row in scores.values] == [
        ("week1", "=week2", "week3", "total", "out of", "missed", "provisional"),
        (10, 8, 10, 28, 30, None, None),
        (8, None, None, 8, 10, "week3", "week1"),
    ]
    assert scores["A2"].value == "007"
    assert not any(cell.data_type == "f" for row in scores.rows for cell in row)
    page = Path("term/course.html").read_text(encoding="utf-8")
    assert "Missed by: 008 (=Sample &lt;b&gt;)" in page
    assert "007 in week1 is sample07@example.org in =week2" in page


def test_a_second_run_has_adjustments_and_held_scripts_and_keeps_the_first():
    graded("week1", {"007": {}})
    run("course week1 -o term")
    Path("stray.csv").write_text("student,Q1 rss\n,1\n")
    run("grade week1 stray.csv")
    run("adjust week1 --drop 'Q1 rss' --reason Sample")
    assert "week1 has 1 held script" in run("course week1 -o term")
    assert "1 held" in Path("term/course.html").read_text(encoding="utf-8")
    [earlier] = Path("term").glob("earlier-*/course.csv")
    assert (table(earlier)[1], table("term/course.csv")[1]) == (["007", "10"], ["007", "8"])


def test_like_folders_and_doubtful_students_are_told_apart():
    graded("a/quiz", {"007": {}})
    graded("b/quiz", {"007": {}}, "student,name\n007,Another Person\n")
    graded("student", {"009": {}}, "009\n")
    said = run("course a/quiz b/quiz student")
    assert "Kept apart" in said
    assert "007 (Another Person) in b/quiz" in said
    head, *rows = table("course/course.csv")
    assert head[:3] == ["student", "a/quiz", "b/quiz"]
    assert head[3].endswith("/student")
    assert [row[0] for row in rows] == ["007 (a/quiz)", "008", "007 (b/quiz)", "009"]


@pytest.mark.parametrize(
    ("places", "words"),
    [("week1 ./week1", "same worksheet"), ("week1 new", "graded"), ("week1 none", "no key.json")],
)
def test_a_refusal_writes_nothing(places, words):
    graded("week1", {"007": {}})
    run("worksheet -n 1 --format md -o new")
    assert words in run(f"course {places} -o term", 1)
    assert not Path("term").exists()
