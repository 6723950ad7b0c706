import json
import subprocess
import sys
from pathlib import Path

import pytest
from bank_files import SUMS, bank_file
from pypdf import PdfReader
from running import contents, run

from ridgequiz.papers.key_file import load_key

SMALL = "worksheet -f penalty -n 1 --format md"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_roster(*numbers):
    rows = "".join(f"s{number},sample{number:02}@example.org\n" for number in numbers)
    Path("class.csv").write_text(f"id,email\n{rows}")


def test_with_no_options_it_makes_a_mixed_sheet_whose_seed_is_in_the_key_alone():
    output = run("worksheet")
    files = contents("worksheet")
    assert set(files) == {"questions.pdf", "solutions.pdf", "answers.xlsx", "key.json"}
    key = json.loads(files["key.json"])
    (paper,) = key["sheets"]
    assert len(paper["problems"]) == 5
    text = "".join(page.extract_text() for page in PdfReader("worksheet/questions.pdf").pages)
    assert paper["id"] in text
    assert str(key["seed"]) not in text + output
    assert not any(problem["family"] in text for problem in paper["problems"])


def test_without_a_folder_each_run_gets_a_fresh_one():
    run(f"{SMALL} --seed 7")
    run(f"{SMALL} --seed 7")
    assert contents("worksheet") == contents("worksheet-2")


def test_options_reach_the_papers():
    run("worksheet -f identity -n 2 --level EASY --predictors 3 --choices --title Mock --format md")
    key = load_key(Path("worksheet"))
    problems = key.papers[0].problems
    assert key.title == "Mock"
    assert [(p.level, len(p.given.xty), len(p.parts[0].options)) for p in problems] == [
        ("easy", 3, 5)
    ] * 2


def test_an_existing_key_is_left_alone():
    run(f"{SMALL} -o out")
    before = contents()
    assert "key.json already exists" in run(f"{SMALL} -o out", 1)
    assert contents() == before


@pytest.mark.parametrize("name", ["answers.xlsx", "questions.md", "overrides.csv"])
def test_a_users_file_is_not_overwritten_even_where_there_is_no_key(name):
    Path(name).write_text("mine")
    assert f"{name} already exists" in run(f"{SMALL} -o .", 1)
    assert contents() == {name: b"mine"}


def test_force_loses_nothing_and_leaves_no_old_paper_beside_the_new_key():
    run("worksheet -f identity -n 1 --format md --format html --versions 2 --separate -o out")
    for name in ("answers.xlsx", "overrides.csv", "last-marks.json", "marks.csv", "notes.txt"):
        Path("out", name).write_text(f"work in {name}")
    before = contents("out")
    run("worksheet -f penalty -n 1 -o out --force")
    assert set(before.values()) <= set(contents("out").values())
    undated = {path.name for path in Path("out").iterdir() if "-20" not in path.name}
    assert undated - {"record.sqlite"} == {
        "questions.pdf",
        "solutions.pdf",
        "answers.xlsx",
        "key.json",
        "notes.txt",
    }
    assert [path.read_bytes() for path in Path("out").glob("key-*.json")] == [before["key.json"]]


def test_a_failure_while_printing_changes_nothing():
    run(f"{SMALL} -o out")
    Path("own").mkdir()
    Path("own/letterhead.md.j2").write_text("<< undefined >>")
    before = contents()
    assert "letterhead" in run(f"{SMALL} -o out --force --templates own", 1)
    assert contents() == before


def test_papers_are_added_as_the_first_were_printed_after_the_bank_has_gone(tmp_path):
    bank = bank_file(tmp_path, "title: Mock\nentries: [{family: penalty, marks: 4}]")
    Path("own").mkdir()
    Path("own/letterhead.md.j2").write_text("# Sample College")
    write_roster(1, 2)
    run("worksheet bank.yaml --roster class.csv --format md --templates own -o out")
    bank.unlink()
    Path("out/answers.xlsx").write_text("filled in")
    before, issued = contents("out"), load_key(Path("out")).papers

    write_roster(3, 2)
    output = run("worksheet --add-to out --roster class.csv")
    after, papers = contents("out"), load_key(Path("out")).papers
    assert papers[:2] == issued
    assert (papers[2].student.id, papers[2].problems[0].marks) == ("s3", 4)
    assert [name for name in before if before[name] != after[name]] == ["key.json"]
    assert before["key.json"] in after.values()
    text = after["added-1/questions.md"].decode()
    assert "Sample College" in text and papers[2].id in text and papers[1].id not in text
    assert "keeping their papers: s1" in output

    assert "Nothing was changed" in run("worksheet --add-to out --roster class.csv")
    assert contents("out") == after


def test_papers_cannot_be_added_to_a_key_that_names_nobody():
    run(f"{SMALL} --versions 2 -o out")
    write_roster(1)
    assert "without a roster" in run("worksheet --add-to out --roster class.csv", 1)


def test_identical_papers_are_not_issued_silently(tmp_path):
    bank_file(tmp_path, f"entries: [{{{SUMS}, lambda: 1}}]")
    write_roster(1, 2, 3)
    output = run("worksheet bank.yaml --roster class.csv --format md")
    assert "3 of the 3 papers are identical" in output


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        ("--versions 2 --roster class.csv", 2, "not both"),
        ("--tag easy", 2, "Name a BANK"),
        ("--encoding cp1252", 2, "there is neither"),
        ("--add-to out", 2, "needs --roster"),
        ("--add-to out --roster class.csv --seed 1", 2, "'--seed' cannot go with --add-to"),
        ("starter --add-to out --roster class.csv", 2, "cannot go with --add-to"),
        ("-f corelated", 1, "Did you mean 'correlated'"),
        ("-n 501", 1, "the limit is 1 to 500"),
        ("starter -n 0", 1, "the limit is 1 to 500"),
        ("--versions 0", 1, "the limit is 1 to 50,000"),
        ("--predictors 9", 1, "2 or 3 predictors"),
        ("--roster gone.csv", 1, "gone.csv"),
        ("--templates gone", 1, "not a folder"),
        ("ridge-geometry --tag reference -n 6", 1, "cannot fill a sheet of 6"),
    ],
)
def test_a_bad_request_gets_a_message_and_leaves_nothing(options, status, words):
    assert words in run(f"worksheet {options}", status)
    assert list(Path().iterdir()) == []


def test_yaml_is_not_imported_without_a_bank():
    script = (
        "import sys; from ridgequiz.cli import main;"
        f"main({SMALL.split()}, standalone_mode=False); sys.exit('yaml' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
    assert Path("worksheet/key.json").exists()
