from pathlib import Path

import pytest
from bank_files import bank_file
from running import run

from ridgequiz.banks.finding import bundled_banks


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_bundled_banks_are_listed():
    names = {line.split()[0] for line in run("bank list").splitlines()}
    assert names >= {"ridge-geometry", "ridge-closed-form", "exam-review"}


@pytest.mark.parametrize("name", bundled_banks())
@pytest.mark.slow
def test_a_bundled_bank_passes_its_check(name):
    assert "has no faults" in run(f"bank check {name} --variants 1")


def test_a_new_bank_is_the_starter_and_never_overwrites():
    run("bank new mine.yaml")
    assert Path("mine.yaml").read_bytes() == bundled_banks()["starter"].read_bytes()
    Path("mine.yaml").write_text("edited")
    assert "already exists" in run("bank new mine.yaml", 1)
    assert Path("mine.yaml").read_text() == "edited"


def test_the_check_says_how_many_variants_differ(tmp_path):
    bank_file(tmp_path, "entries: [{family: penalty}]")
    assert "4 of 4 variants differ" in run("bank check bank.yaml --variants 4")


def test_the_check_finds_what_only_printing_shows(tmp_path):
    bank_file(tmp_path, "entries:\n- family: penalty\n- {family: penalty, text: '![A](plot)'}")
    output = run("bank check bank.yaml --variants 1", 1)
    assert "bank.yaml, line 3: penalty-2: This problem has no picture called 'plot'" in output


def test_templates_are_copied_without_overwriting_edits_and_then_used():
    run("templates own")
    letterhead = Path("own/letterhead.md.j2")
    letterhead.write_text("# Sample College")
    Path("own/page.css").unlink()
    assert "Copied 1 template " in run("templates own")
    assert letterhead.read_text() == "# Sample College"
    run("worksheet -n 1 --format md --templates own")
    assert "Sample College" in Path("worksheet/questions.md").read_text(encoding="utf-8")
