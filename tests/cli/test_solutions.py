import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader
from running import contents, run

from ridgequiz.papers.key_file import load_key

ROSTER = "id,name\n007,Sample Student 07\n008,Sample Student 08\n009,Sample Student 09\n"
WORKSHEET = "worksheet -f correlated -n 4 --roster class.csv --paper letter --seed 1"


@pytest.fixture(autouse=True)
def said(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("class.csv").write_text(ROSTER)
    return run(f"{WORKSHEET} --format pdf --format md --no-solutions -o exam")


def documents(folder):
    return {
        name: it for name, it in contents(folder).items() if not name.endswith(("json", "xlsx"))
    }


def test_solutions_made_later_are_those_that_were_left_out(said):
    assert set(contents("exam")) == {"questions.pdf", "questions.md", "answers.xlsx", "key.json"}
    assert "ridgequiz solutions exam" in said
    listed = run("solutions exam")
    assert "3 papers" in listed
    assert ".svg" not in listed
    assert "ridgequiz solutions" not in run(f"{WORKSHEET} --format pdf --format md -o whole")
    assert documents("exam") == documents("whole")
    assert PdfReader("exam/solutions.pdf").root_object["/MarkInfo"]["/Marked"]


def test_one_students_solutions_show_no_other_paper():
    before, key = contents("exam"), load_key(Path("exam"))
    assert "008.pdf" in run("solutions exam --student 8 --format pdf")
    assert contents("exam").keys() - before.keys() == {"solutions/008.pdf"}
    text = "".join(page.extract_text() for page in PdfReader("exam/solutions/008.pdf").pages)
    assert [paper.id in text for paper in key.papers] == [False, True, False]
    run(f"solutions exam/key.json --sheet {key.papers[1].id} --format pdf -o out")
    assert contents("out") == {"solutions/008.pdf": contents("exam")["solutions/008.pdf"]}


def test_late_arrivals_are_printed_alike_and_are_in_the_solutions():
    Path("class.csv").write_text(f"{ROSTER}010,Sample Student 10\n")
    run("worksheet --add-to exam --roster class.csv")
    assert not [*Path("exam").glob("**/solutions*")]
    run("solutions exam --format md")
    assert "Sample Student 10" in Path("exam/solutions.md").read_text(encoding="utf-8")


def test_a_file_in_the_way_is_kept_and_a_new_key_puts_solutions_away():
    Path("exam/solutions.md").write_text("My notes")
    assert "is kept as" in run("solutions exam --format md")
    assert [it.read_text() for it in Path("exam").glob("earlier-*/solutions.md")] == ["My notes"]
    run("solutions exam --student 007 --format md")
    run("worksheet -n 1 --no-solutions --format md --force -o exam")
    assert not [*Path("exam").glob("solutions*")]


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("solutions exam --student 0100", 1, "0100"),
        ("solutions exam --student 007 --sheet ABCDEF", 2, "not both"),
        ("solutions nowhere", 1, "There is no key.json"),
        ("solutions quiz", 1, "exported quiz"),
        ("solutions exam -o other", 1, "belongs to another key"),
    ],
)
def test_a_refusal_names_the_cause_and_writes_nothing(line, status, words):
    run("export -f penalty --to moodle --variants 1 -o quiz")
    shutil.copytree("quiz", "other")
    before = contents()
    assert words in run(line, status)
    assert contents() == before
