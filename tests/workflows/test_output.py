"""A command deletes and replaces only what ridgequiz wrote, whatever happens while it runs."""

from pathlib import Path

import pytest
from running import run

from ridgequiz.papers.key_file import load_key
from ridgequiz.workflows import results, worksheet
from ridgequiz.workflows.output import fresh_folder

SMALL = "worksheet -f penalty -n 1 --format md"
GRADE = "grade out responses.csv"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("responses.csv").write_text("student,Q1 rss\nsample1,3\n")


@pytest.fixture
def meanwhile(monkeypatch):
    """Runs an action once, just before the next command calls a function."""

    def arrange(module, name, action):
        real = getattr(module, name)

        def after_action(*arguments, **named):
            monkeypatch.setattr(module, name, real)
            action()
            return real(*arguments, **named)

        monkeypatch.setattr(module, name, after_action)

    return arrange


def texts(pattern):
    return [path.read_text(encoding="utf-8") for path in Path().glob(pattern)]


def test_an_interrupted_worksheet_spares_its_neighbour(meanwhile):
    def neighbour_then_interrupt():
        run(f"{SMALL} -o term/b")
        raise KeyboardInterrupt

    meanwhile(worksheet, "answer_sheet", neighbour_then_interrupt)
    run(f"{SMALL} -o term/a", 1)
    assert [path.name for path in Path("term").iterdir()] == ["b"]
    assert load_key(Path("term/b")).papers


def test_a_worksheet_made_meanwhile_in_the_same_folder_stands(meanwhile):
    meanwhile(worksheet, "answer_sheet", lambda: run(f"{SMALL} --seed 2 -o out"))
    assert "key.json already exists" in run(f"{SMALL} --seed 1 -o out", 1)
    key = load_key(Path("out"))
    assert key.seed == 2 and key.papers[0].id in texts("out/questions.md")[0]


@pytest.mark.parametrize("step", ["draw_key", "answer_sheet"])
def test_two_worksheets_at_once_take_different_default_folders(meanwhile, step):
    meanwhile(worksheet, step, lambda: run(f"{SMALL} --seed 2"))
    run(f"{SMALL} --seed 1")
    assert {load_key(Path(name)).seed for name in ("worksheet", "worksheet-2")} == {1, 2}


def test_force_keeps_a_paper_as_it_was_last_saved(meanwhile):
    run(f"{SMALL} -o out")
    meanwhile(worksheet, "answer_sheet", lambda: Path("out/questions.md").write_text("edited"))
    run(f"{SMALL} -o out --force")
    assert texts("out/earlier-*/questions.md") == ["edited"]


def test_papers_added_meanwhile_stay_in_the_key(meanwhile):
    for number in (1, 2, 3):
        Path(f"{number}.csv").write_text(f"id\ns{number}\n")
    run(f"{SMALL} --roster 1.csv -o out")
    meanwhile(worksheet, "add_students", lambda: run("worksheet --add-to out --roster 2.csv"))
    assert "was changed while" in run("worksheet --add-to out --roster 3.csv", 1)
    assert [paper.student.id for paper in load_key(Path("out")).papers] == ["s1", "s2"]


def test_the_demo_does_not_replace_a_file_of_the_users():
    Path("simulated-answers.csv").write_text("mine")
    assert "simulated-answers.csv already exists" in run("demo -o .", 1)
    run("demo -o . --force")
    assert texts("earlier-*/simulated-answers.csv") == ["mine"]


@pytest.mark.parametrize("name", ["report.html", "feedback/sample1.html"])
def test_grade_keeps_a_page_that_it_did_not_write(name):
    run(f"{SMALL} -o out")
    Path("results/feedback").mkdir(parents=True)
    Path("results", name).write_text("mine")
    assert "what was there before" in run(f"{GRADE} -o results")
    assert "what was there before" not in run(f"{GRADE} -o results")
    assert texts(f"results/earlier-*/{name}") == ["mine"]


@pytest.mark.parametrize(("name", "kept"), [("marks", "marks-*"), ("overrides", "overrides")])
def test_a_table_saved_while_grade_runs_is_kept(meanwhile, name, kept):
    run(f"{SMALL} -o out")
    meanwhile(results, "report_html", lambda: Path(f"out/{name}.csv").write_text("mine"))
    run(GRADE)
    assert texts(f"out/{kept}.csv") == ["mine"]


def test_two_grades_at_once_both_take_effect(meanwhile):
    run(f"{SMALL} -o out")
    Path("late.csv").write_text("student,Q1 rss\nsample2,3\n")
    meanwhile(results, "report_html", lambda: run("grade out late.csv"))
    assert "Marked 2 students" in run(GRADE)
    assert len(texts("out/feedback/*")) == 2 and "sample2" in texts("out/marks.csv")[0]
    assert not list(Path("out").glob("*-20*"))


def test_a_fresh_folder_is_never_an_existing_one():
    for _ in range(3):
        fresh_folder("demo").mkdir()
    assert sorted(path.name for path in Path().glob("demo*")) == ["demo", "demo-2", "demo-3"]
