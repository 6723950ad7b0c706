import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from practising import AUTHORED, BANK, BETA_FROM_LAMBDA_2, RADIAL, RADIAL_NAME, RIGHT

from ridgequiz.cli import main
from ridgequiz.cli.terminal import exam, screen
from ridgequiz.practice.history import History

REFERENCE = "sections: [{entries: [{xtx: [[2, 1], [1, 2]], xty: [4, 2], yty: 8, t: 13/8}]}]"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="uses signals and XDG_DATA_HOME")


@pytest.fixture
def history(tmp_path, monkeypatch):
    history = History(tmp_path / "ridgequiz" / "history.jsonl")
    monkeypatch.setattr(History, "of_user", lambda: history)
    monkeypatch.setattr(screen, "user_cache_path", lambda *_, **__: tmp_path)
    return history


@pytest.fixture
def bank(tmp_path):
    path = tmp_path / "reference.yaml"
    path.write_text(REFERENCE)
    return str(path)


@pytest.fixture
def practise(history, bank):
    def run(*lines, options=(bank,), status=0):
        typed = "".join(f"{line}\n" for line in lines)
        result = CliRunner().invoke(main, ["practice", *options], typed, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return " ".join(result.output.split())

    return run


def test_a_problem_is_worked_from_statement_to_solution(practise, history):
    said = practise("2 0", "yes", "1", "(5/4,", RADIAL, "hint", "1.25, 0.25", "7/8", "again")
    in_order = [
        "X′X = ⎛2 1⎞",
        "Read as (2, 0) Correct.",
        "That does not count as a try.",
        RADIAL_NAME,
        "Solve for the ridge estimate",
        "Read as (1.25, 0.25) Correct.",
        "Find least squares",
        "Score: 8 of 10",
        "Problem 2",
        "Commonest mistakes",
    ]
    assert re.search(".*".join(map(re.escape, in_order)), said)
    assert [outcome.score for outcome in history.read()] == [8]


def test_no_answer_is_printed_before_it_is_asked_for(practise):
    assert "7/8" not in practise("2, 0", "yes", "1", "5/4, 1/4", "3", "help", "progress")
    assert "Answer to (e): RSS = 7/8" in practise(*["skip"] * 4, "show")


def test_follow_through_moves_on_and_skipped_parts_come_round_again(practise):
    said = practise("2, 0", "yes", "2", "skip", BETA_FROM_LAMBDA_2, "skip", "1", "5/4, 1/4", "7/8")
    assert "Right for your own answer to (c)" in said
    assert "Score: 7 of 10" in said


def test_help_is_priced_before_it_is_asked_for(practise):
    said = practise("skip", "skip")
    assert "hint: halves (a)–(c). show: gives up 3 marks, halves (a), (b)." in said


def test_an_earlier_answer_given_later_marks_the_later_one_again(practise):
    said = practise(*["skip"] * 3, BETA_FROM_LAMBDA_2, *["skip"] * 4, "2", "solution")
    assert "Your answer to (d) is marked again: Right for your own answer to (c)" in said
    assert "Score: 2 of 10" in said


def test_a_named_mistake_offers_a_fresh_problem(practise, bank):
    assert "Type fresh" not in practise(*["skip"] * 3, RADIAL, "fresh")
    other = "{xtx: [[3, 1], [1, 2]], xty: [4, 2], t: 1}"
    Path(bank).write_text(REFERENCE.replace("}]}]", f"}}, {other}]}}]"))
    said = practise("(2, 1)", "(4/3, 1)", "fresh", options=[bank, "--seed", "1"])
    assert "Type fresh for a new problem" in said
    assert "Problem 2" in said


def test_an_authored_family_takes_formulas_and_gives_hints_by_part(practise):
    lines = "X'X + lam I", "hint", "solve(t(X) %*% X + lambda*diag(p)) %*% t(X) %*% y", "solution"
    said = practise(*lines, options=[str(AUTHORED)])
    assert re.search("Correct.*Multiply on the left.*Correct.*Score: 1.5 of 3", said)


def test_empty_input_ends_quietly_and_records_nothing(practise, history):
    assert "Problem 1" in practise()
    assert not history.path.exists()


def test_a_seed_repeats_a_session_whatever_the_history(practise):
    def problems():
        said = practise("solution", "", "solution", options=["-f", "bound", "--seed", "4"])
        return said.partition("Progress")[0]

    assert problems() == problems()


def test_the_family_is_not_named(practise):
    assert "inactive" not in practise("1, 1", "quit", options=["-f", "inactive"]).lower()


def test_a_written_part_is_answered_with_its_model(practise):
    said = practise(*["skip"] * 5, "It is convex.", options=[str(BANK), "-f", "penalty"])
    assert "Model answer to (f): Because the objective is strictly convex." in said


def test_a_picture_that_a_question_needs_is_saved_to_open(practise, tmp_path):
    said = practise(options=["-f", "contours"])
    (picture,) = tmp_path.glob("*.svg")
    assert picture.as_uri() in said


def test_progress_spans_sessions(practise):
    assert "Nothing has been marked" in practise(options=["--progress"])
    for _ in range(3):
        practise(*RIGHT.values())
    assert "3 ########## 100% Mastered" in practise(options=["--progress"])


def test_practice_goes_on_when_history_cannot_be_saved(practise, history):
    history.path.parent.write_text("a file where the folder should be")
    said = practise(*RIGHT.values())
    assert said.count("not being saved") == 1
    assert "Score: 10 of 10" in said


def test_an_exam_says_nothing_until_it_is_handed_in(practise, bank, history):
    lines = ["0, 2", "back", "2, 0", "hint", "", "1", RADIAL, "7/8", ""]
    during, _, afterwards = practise(*lines, options=[bank, "--exam", "5"]).partition(
        "Enter to hand"
    )
    assert not re.search("Correct|Not right|Find least squares", during)
    assert RADIAL_NAME in afterwards
    assert "Mock exam: 7 of 10" in afterwards
    assert [outcome.score for outcome in history.read()] == [7]


def test_an_answer_after_the_deadline_does_not_count(practise, bank, monkeypatch):
    times = iter([0, 1, 2, 3])
    monkeypatch.setattr(exam, "time", SimpleNamespace(monotonic=lambda: next(times, 61)))
    said = practise(*RIGHT.values(), options=[bank, "--exam", "1"])
    assert "Time is up" in said
    assert "Mock exam: 2 of 10" in said


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["-f", "laso"], 1, "Did you mean 'lasso'?"),
        (["no-such-bank"], 1, "neither a bank file nor a bundled bank"),
        (["-n", "3"], 2, "Add --exam"),
    ],
)
def test_bad_options_are_explained(practise, options, status, message):
    assert message in practise(options=options, status=status)


def start(bank, folder, **streams):
    command = [sys.executable, "-u", "-m", "ridgequiz", "practice", bank]
    environment = {**os.environ, "XDG_DATA_HOME": str(folder), "PYTHONUTF8": "1"}
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True, **streams)


@on_linux
@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 0), ("SIGKILL", -9)])
def test_being_stopped_in_mid_problem_loses_nothing(bank, history, tmp_path, stop, status):
    with start(bank, tmp_path, stdin=subprocess.PIPE) as process:
        process.stdin.write("2, 0\n")
        process.stdin.flush()
        next(line for line in process.stdout if "Correct" in line)
        process.send_signal(getattr(signal, stop))
        assert process.wait(30) == status
    assert [(outcome.score, outcome.out_of) for outcome in history.read()] == [(2, 2)]


@on_linux
def test_at_a_keyboard_a_surprising_reading_can_be_withdrawn(bank, tmp_path):
    keyboard, terminal = os.openpty()
    with Path(os.ttyname(terminal)).open() as stdin, start(bank, tmp_path, stdin=stdin) as process:
        os.write(keyboard, b"2, 0\nyes\n1 1/2\n1\nquit\n")
        said = process.communicate(timeout=30)[0]
    os.close(keyboard)
    os.close(terminal)
    assert "Read as 3/2\nEnter if that is what you meant" in said
    assert "Not right" not in said
    assert "100%" in said
