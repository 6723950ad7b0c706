"""A family written in a bank works wherever a bundled one does."""

import json
import pickle
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import family_contract
import numpy as np
import pytest
from authoring import BANKS, problem_with
from bank_files import bank_from
from honest_slips import unfair_marks
from lms_models import moodle_import
from oracles.objective import alpha
from running import run
from typing_back import key_typed

import ridgequiz as rq
from ridgequiz import families
from ridgequiz.banks.setting import draw_entry
from ridgequiz.errors import BadInput
from ridgequiz.model.dice import Dice
from ridgequiz.model.family import LEVELS
from ridgequiz.model.view import ProblemView
from ridgequiz.model.wording import standard_wording
from ridgequiz.papers.key_file import load_key, open_key
from ridgequiz.submissions.simulation import responses_bytes, simulate_class


def slope(g):
    beta = g["sxy"] / (g["sxx"] + g["lambda"])
    return {"slope": beta, "prediction": beta * g["x0"]}


def leave_one_out(g):
    x, y, lam = g["x"], g["y"], g["lambda"]
    refitted = x[1:] @ y[1:] / (x[1:] @ x[1:] + lam)
    total = x @ x + lam
    return {
        "beta": x @ y / total,
        "leverage": x[0] ** 2 / total,
        "left_out": y[0] - x[0] * refitted,
    }


def shrinking(g):
    right = 1 + (np.argmax if g["larger"] else np.argmin)(g["d"] / (g["d"] + g["lambda"]))
    return {
        "path": lambda lam: g["c"][0] / (g["d"][0] + lam),
        "beta": np.linalg.solve(np.diag(g["d"] + g["lambda"]), g["c"]),
        "most": "ABC"[list(g["order of most"]).index(right)],
    }


def closed_form(g):
    def left(X, W, lam, p):
        return X.T @ (W @ X if g["weighted"] else X) + g["k"] * lam * np.eye(int(p))

    def estimator(X, W, y, lam, p):
        return np.linalg.solve(left(X, W, lam, p), X.T @ (W @ y if g["weighted"] else y))

    return {"left": left, "estimator": estimator}


def fitted_value(g):
    beta = np.linalg.solve(g["xtx"] + g["lambda"] * np.eye(2), g["xty"])
    return {"beta": beta, "fitted": g["x0"] @ beta}


ORACLES = {"one-slope": slope, "leave-one-out": leave_one_out, "shrinking": shrinking}
ORACLES |= {"closed-form": closed_form, "fitted-value": fitted_value}
ORACLES["mean-loss"] = lambda g: {"slope": g["sxy"] / (g["sxx"] + alpha(g))}


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """A folder with a roster, and a bank that includes every family of the manual."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("ridgequiz.practice.history.user_data_path", lambda *_, **__: tmp_path)
    for name, bank in BANKS.items():
        Path(f"{name}.yaml").write_text(bank, encoding="utf-8")
    entries = "".join(f"  - {{family: {name}, level: hard}}\n" for name in BANKS)
    Path("all.yaml").write_text(f"include: [{'.yaml, '.join(BANKS)}.yaml]\nentries:\n{entries}")
    Path("class.csv").write_text("student\n" + "".join(f"s{n}\n" for n in range(6)))
    return tmp_path


@pytest.mark.parametrize("name", BANKS)
def test_the_manuals_families_keep_the_contract(tmp_path, monkeypatch, name):
    oracle = SimpleNamespace(solve=ORACLES[name])
    monkeypatch.setitem(sys.modules, f"oracles.{name.replace('-', '_')}", oracle)
    (entry,) = bank_from(tmp_path, BANKS[name]).entries
    for level in LEVELS:
        problems = [draw_entry(replace(entry, level=level), Dice(seed)) for seed in range(6)]
        for problem in problems:
            family_contract.check_everything(problem, words=False)
        assert not unfair_marks(problems)[1]


def test_the_rewritten_package_is_short():
    assert len(BANKS["leave-one-out"].splitlines()) <= 30


def test_a_wrong_slope_is_named_and_followed_through(tmp_path):
    problem = draw_entry(bank_from(tmp_path, BANKS["one-slope"]).entries[0], Dice(1))
    given = problem.given.values
    wrong = given["sxy"] / given["sxx"]
    parts = rq.grade(problem, {"slope": wrong, "prediction": wrong * given["x0"]}).to_dict()[
        "parts"
    ]
    assert parts["slope"]["feedback"] == "Not right. Penalty ignored. That is least squares."
    assert parts["prediction"]["status"] == "follow-through"


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("$3 - << a >>^2 = << a >>$", "$3 - (-2)^2 = -2$"),
        (r"$<< a >> + << a >> \times << a >>$", r"$-2 + (-2) \times (-2)$"),
        (
            "$1 / << h >> + << h >>^2$",
            r"$1 / \left(\frac{1}{2}\right) + \left(\frac{1}{2}\right)^2$",
        ),
        ("$<< 1 + sqrt(2) >> x^<< a >> + 2 << -a >>$", r"$(1 + \sqrt{2}) x^{-2} + 2 (2)$"),
        (r"Take << -a >> of << a >>, \$1, << decimal(h) >>", r"Take 2 of $-2$, \$1, 0.5"),
        ("$<< [a, 1] >>$ $$<< [a, 1] >>$$", r"$(-2, 1)$ $$\begin{pmatrix}-2 \\ 1\end{pmatrix}$$"),
        (r'<< "$\beta$" if a < 0 else "b" >> is << a < 0 >>', r"$\beta$ is yes"),
    ],
)
def test_a_placeholder_prints_a_value_as_its_place_needs(text, printed):
    problem = problem_with({"answer": "1"}, text=text, a="-2", h="1/2")
    assert ProblemView(problem, standard_wording()).statement == printed


def test_hints_come_before_the_steps_and_an_omitted_part_passes_on_follow_through():
    omitted = {"answer": "p1 + 1", "when": "level == 1"}
    problem = problem_with({"answer": "10", "hint": "Count."}, omitted, {"answer": "3 * p2"})
    assert [step.body for step in ProblemView(problem, standard_wording()).steps] == ["Count."]
    assert rq.grade(problem, {"p1": "11", "p3": "36"}).parts["p3"].status == "follow-through"


def test_problems_and_results_pickle(desk):
    for entry in bank_from(desk, Path("all.yaml").read_text()).entries:
        for choices in (False, True):
            problem = draw_entry(replace(entry, choices=choices), Dice(2))
            result = rq.grade(problem, key_typed(problem) | {problem.parts[0].id: "B"})
            copy = pickle.loads(pickle.dumps(result))
            assert (copy.problem, copy.problem.family) == (problem, problem.family)
            assert copy.to_dict() == result.to_dict()


def test_a_key_outlives_its_bank(desk):
    formats = [word for ending in ("html", "md", "tex", "pdf") for word in ("--format", ending)]
    run(["worksheet", "all.yaml", "--roster", "class.csv", "--seed", "1", *formats, "-o", "w"])
    for path in desk.glob("*.yaml"):
        path.unlink()
    stored = Path("w/key.json").read_text("utf-8")
    assert stored.count("That is least squares.") == 1
    assert json.loads(stored)["sheets"][0]["problems"][0]["given"].keys() >= {"sxx", "lambda"}
    Path("class.csv").write_text("student\n" + "".join(f"s{n}\n" for n in range(8)))
    run(["worksheet", "--add-to", "w", "--roster", "class.csv"])
    key = load_key(Path("w"))
    assert len({tuple(tuple(p.letters) for p in paper.problems) for paper in key.papers}) == 1
    assert [it.fingerprints for it in key.papers] == [
        it.fingerprints for it in open_key(Path("w")).papers
    ]
    Path("in.csv").write_bytes(responses_bytes(simulate_class(key, 8, 3)))
    run(["grade", "w", "in.csv"])
    run(["worksheet", "--follow-up", "w", "--format", "md", "-o", "next"])
    assert load_key(Path("next")).papers
    Path("w/key.json").write_text(stored.replace("x0 * slope", "x0 + slope"), encoding="utf-8")
    with pytest.raises(BadInput, match="has been changed"):
        open_key(Path("w"))


def test_a_typed_script_with_formulas_is_marked(desk):
    run(["worksheet", "closed-form.yaml", "--seed", "1", "--format", "html", "-o", "w"])
    assert 'class="part formula"' in Path("w/questions.html").read_text("utf-8")
    [paper] = load_key(Path("w")).papers
    key = paper.problems[0].answers
    lines = ["Student: Ann", f"Sheet: {paper.id}", f"Q1 left: M = {key['left']}"]
    Path("ann.txt").write_text("\n".join([*lines, f"1(b) {key['estimator']}"]), encoding="utf-8")
    [student] = json.loads(run(["grade", "w", "ann.txt", "--json"]))["students"]
    assert student["score"] == student["out_of"] == 5


def test_a_fingerprint_changes_with_the_answers_and_not_with_the_words(desk):
    def fingerprint(old, new):
        Path("own.yaml").write_text(BANKS["one-slope"].replace(old, new), encoding="utf-8")
        run(["worksheet", "own.yaml", "--seed", "1", "--format", "md", "-o", "w", "--force"])
        return open_key(Path("w")).fingerprint

    assert (
        fingerprint("", "")
        == fingerprint("Predict", "Foretell")
        != fingerprint("x0 * slope", "-x0 * slope")
    )


@pytest.mark.parametrize("system", ["moodle", "canvas"])
def test_formulas_are_exported_as_multiple_choice(desk, system):
    run(["export", "all.yaml", "--to", system, "--variants", "3", "--seed", "1", "-o", "quiz"])
    problems = [paper.problems[0] for paper in load_key(Path("quiz")).papers]
    formulas = [part for problem in problems for part in problem.parts if part.symbolic]
    assert formulas and all(len(part.options) == 5 for part in formulas)
    assert {"no-identity", None} <= {it.mistake for part in formulas for it in part.options}
    for problem in problems:
        marks = rq.grade(problem, key_typed(problem)).parts.values()
        assert {mark.status for mark in marks} <= {"correct", "pending"}
    if system == "moodle":
        assert len(moodle_import(Path("quiz/moodle.xml").read_bytes())) == len(problems)


def test_practice_in_a_terminal_reads_a_formula(desk):
    said = run(["practice", "all.yaml", "-f", "closed-form"], typed="X'X + lam\nhint\nquit\n")
    assert "Read as X'X + λ" in said and "No identity" in said


def test_bank_check_reports_on_each_family(desk):
    coinciding = BANKS["one-slope"].replace("answer: sxy / sxx", "answer: sxy / (sxx + 3)")
    guessable = coinciding.replace("integer(3, 12)", "integer(1, 3)")
    Path("own.yaml").write_text(guessable, encoding="utf-8")
    said = " ".join(run(["bank", "check", "own.yaml", "--variants", "5"]).split())
    for words in ("different in", "'is_whole(sxy)' did not hold (line 8)", "prediction = "):
        assert words in said
    assert "penalty-ignored in slope on " in said and "That is too much." in said


def test_bank_check_reports_on_a_family_under_the_objective_of_its_entry(desk):
    entries = "entries: [{family: mean-loss}, {family: mean-loss, objective: {rss: 1, penalty: 1}}]"
    Path("own.yaml").write_text(BANKS["mean-loss"] + entries, encoding="utf-8")
    _, own, usual = run(["bank", "check", "own.yaml", "--variants", "2"]).split("\n\n")
    assert own.startswith("mean-loss, medium, RSS/n + ") and "usual-objective" not in own
    assert usual.startswith("mean-loss, medium\n") and "usual-objective in slope on 100%" in usual


def test_bank_check_reports_on_a_family_with_the_predictors_of_its_entry(desk):
    part = "{id: twice, prompt: Double it., answer: 2 * v}"
    family = (
        f"name: own, predictors: [2, 3], let: {{v: ones(predictors)}}, text: v, parts: [{part}]"
    )
    Path("own.yaml").write_text(
        f"families: [{{{family}}}]\nentries: [{{family: own, predictors: 3}}]", encoding="utf-8"
    )
    said = run(["bank", "check", "own.yaml", "--variants", "1"])
    assert "own, medium, 3 predictors\n" in said and "twice = (2, 2, 2)" in said


def test_a_file_of_the_bundled_folder_is_a_family_like_any_other(desk, monkeypatch):
    monkeypatch.setattr(families, "_written", lambda: {"shrinking": desk / "shrinking.yaml"})
    try:
        assert "shrinking" in run(["families"])
        run(["worksheet", "-f", "shrinking", "--format", "md", "-o", "w"])
        assert rq.generate("shrinking", 1, "easy").letters.keys() == {"beta", "most"}
    finally:
        families.find_family.cache_clear()
