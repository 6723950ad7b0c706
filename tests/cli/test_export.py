import json
from pathlib import Path

import pytest
import running
from click.testing import CliRunner
from lms_models import moodle_download, moodle_import
from quizzes import boxes_typed, problem_of

from ridgequiz.cli import main
from ridgequiz.papers.key_file import load_key


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def export(folder, *more):
    return run("export", "-f", "inactive", "--variants", 2, "-o", folder, *more)


def test_a_quiz_goes_to_moodle_and_its_marks_to_the_gradebook(tmp_path):
    assert export(tmp_path, "--to", "moodle", "--seed", 987654321).exit_code == 0
    content = (tmp_path / "moodle.xml").read_bytes()
    question = moodle_import(content)[1]
    assert b"987654321" not in content and "inactive" not in question.text
    typed = boxes_typed(problem_of(load_key(tmp_path), question.code))
    download = tmp_path / "responses.csv"
    attempt = ("sample01@example.org", "1:10", [(question.text, typed)])
    download.write_text(moodle_download([attempt]), encoding="utf-8")
    assert run("grade", tmp_path, download, "--gradebook", "moodle").exit_code == 0
    (uploaded,) = tmp_path.rglob("gradebook-moodle.csv")
    assert uploaded.read_text().splitlines()[1] == "sample01@example.org,10"


def test_an_earlier_key_is_never_overwritten(tmp_path):
    export(tmp_path, "--to", "canvas")
    first = (tmp_path / "key.json").read_bytes()
    assert json.loads(first)["export"] == "canvas"
    refused = export(tmp_path, "--to", "canvas")
    assert refused.exit_code == 1 and "--force" in refused.output
    assert export(tmp_path, "--to", "canvas", "--force").exit_code == 0
    assert first in [path.read_bytes() for path in tmp_path.glob("key-*.json")]


@pytest.mark.parametrize("variants", [0, -1, 10**9])
def test_an_impossible_number_of_variants_is_refused(tmp_path, variants):
    result = export(tmp_path / "quiz", "--to", "moodle", "--variants", variants)
    assert result.exit_code == 1 and "the limit is" in result.output
    assert not (tmp_path / "quiz").exists()


def test_a_template_that_drops_a_gap_is_refused(tmp_path):
    (tmp_path / "exports").mkdir()
    (tmp_path / "exports" / "question.html.j2").write_text("<< statement >><< gap >>")
    result = export(tmp_path / "quiz", "--to", "moodle", "--templates", tmp_path)
    assert result.exit_code == 1 and "one gap for each" in result.output


@pytest.mark.parametrize("padding", [0, 30_000])
def test_a_large_moodle_quiz_is_split_into_files_that_make_the_same_quiz(
    tmp_path, monkeypatch, padding
):
    monkeypatch.chdir(tmp_path)
    entries = "entries: [{family: correlated}, {family: contours}]"
    Path("bank.yaml").write_text(f"instructions: Read{' this' * (padding // 5)}\n{entries}")
    line = "export bank.yaml --to moodle --variants 4 --seed 1 -o quiz --force"
    running.run(line)
    whole = moodle_import(Path("quiz/moodle.xml").read_bytes())
    monkeypatch.setattr("ridgequiz.lms.moodle.export.LARGEST_FILE", 110_000)
    said, files = running.run(line), sorted(Path("quiz").glob("*.xml"))
    assert len(files) > 2 and f"in {len(files)} files" in said
    assert files[0].name == f"moodle-1-of-{len(files)}.xml"
    assert all(file.stat().st_size <= 110_000 for file in files)
    parts = [question for file in files for question in moodle_import(file.read_bytes())]
    assert [(it.category, it.text, it.gaps) for it in parts] == [
        (it.category, it.text, it.gaps) for it in whole
    ]
    running.run(line.replace("variants 4", "variants 1"))
    assert not any(file.exists() for file in files)
