"""A bank's `symbols` and `objective`, from reading it to marking its papers."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from bank_files import bank_from, draw_paper, faults_in
from graded import hand_in, papers_in, table
from running import run

from ridgequiz.answers.showing import text
from ridgequiz.bundled import TEMPLATES
from ridgequiz.errors import BadInput
from ridgequiz.exact import Rational
from ridgequiz.families import find_family
from ridgequiz.generation.generate import draw_problem
from ridgequiz.model.dice import Dice
from ridgequiz.model.objective import Objective
from ridgequiz.model.symbols import Symbols
from ridgequiz.model.view import ProblemView
from ridgequiz.model.wording import Wording
from ridgequiz.practice.syllabus import syllabus_of

HEAD = "symbols: {beta: w, lambda: '\\alpha', t: s}\nobjective: {rss: 1/n, penalty: 1}\n"
SUMS = "xtx: [[2, 1], [1, 2]], xty: [4, 2], yty: 8"
BANK = f"""{HEAD}entries:
  - {{family: correlated, level: easy}}
  - {{family: intercept, text: 'Others write $\\zeta_t$.'}}
  - {{{SUMS}, lambda: 1/4, n: 4}}
"""
USUAL_LETTERS = re.compile(r"\\beta|\\lambda|[βλ]|&#x0*3B[2B];", re.IGNORECASE)


@pytest.fixture
def week(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bank.yaml").write_text(BANK)
    Path("class.csv").write_text("student\ns1\ns2\n")
    run("worksheet bank.yaml --roster class.csv --seed 1 --format md --format tex -o week")


def conventions(paper):
    return {(problem.symbols, problem.given.objective) for problem in paper.problems}


def test_papers_added_later_and_follow_ups_keep_both(week):
    wanted = {(Symbols("w", r"\alpha", "s"), Objective("1/n"))}
    Path("bank.yaml").unlink()
    Path("late.csv").write_text("student\ns3\n")
    run("worksheet --add-to week --roster late.csv")
    assert conventions(papers_in("week")["s3"]) == wanted
    hand_in("week", {"s1": dict.fromkeys(["Q1 beta", "Q2 beta", "Q3 beta"], "(98, 99)")})
    run("worksheet --follow-up week --seed 2 --format md -o again")
    assert len(papers_in("again")["s1"].problems) == 3
    assert conventions(papers_in("again")["s1"]) == wanted


def test_the_key_holds_n_and_lambda_as_stated(week):
    fixed = json.loads(Path("week/key.json").read_text("utf-8"))["sheets"][0]["problems"][2]
    assert (fixed["given"]["n"], fixed["given"]["lambda"]) == (4, "1/4")
    assert fixed["answers"]["beta"] == ["5/4", "1/4"]
    assert fixed["symbols"] == {"beta": "w", "lambda": r"\alpha", "t": "s"}


def test_nothing_written_has_the_usual_letters_but_the_instructors_own_text(week):
    problem = papers_in("week")["s1"].problems[0]
    hand_in("week", {"s1": {"Q1 lambda": text(problem.given.optimum.lam), "Q3 beta": "(2, 0)"}})
    run("export bank.yaml --to moodle --variants 2 --seed 1 -o quiz")
    written = [it for it in Path().rglob("*") if it.suffix in (".md", ".tex", ".html", ".xml")]
    assert {it.suffix for it in written} == {".md", ".tex", ".html", ".xml"}
    for path in written:
        assert not USUAL_LETTERS.search(path.read_text("utf-8")), path
    assert r"\zeta_t" in Path("week/questions.md").read_text("utf-8")
    assert any("Usual objective assumed" in it.read_text("utf-8") for it in written)


def test_headings_and_lines_may_use_the_symbols(week):
    first, second, _ = (it.answers for it in papers_in("week")["s1"].problems)
    cells = [first["lambda"], *first["beta"], second["intercept"], second["beta"]]
    row = ",".join(f'"{text(cell)}"' for cell in cells)
    Path("form.csv").write_text(f"student,Q1 α,Q1 w1,Q1 w2,Q2 w_0,Q2 w\ns1,{row}\n", "utf-8")
    own = papers_in("week")["s2"].problems[0].answers
    lines = f"Student: s2\nQ1\nalpha = {text(own['lambda'])}\nw = {text(own['beta'])}\n"
    Path("s2.txt").write_text(lines)
    run("grade week form.csv s2.txt")
    (marks,) = Path("week").rglob("marks.csv")
    assert [row[1] for row in table(marks)[1:]] == ["9", "5"]


def test_an_entry_changes_only_what_it_names(tmp_path):
    entry = r"{family: penalty, symbols: {lambda: '\lambda', t: C}, objective: {penalty: 1/2}}"
    (problem,) = draw_paper(bank_from(tmp_path, f"{HEAD}entries: [{entry}]")).problems
    assert problem.symbols == Symbols("w", None, "C")
    assert problem.given.objective == Objective("1/n", "1/2")


def test_an_instructors_family_that_is_written_in_a_symbol_keeps_it(tmp_path, monkeypatch):
    own = replace(find_family("lasso"), name="own", templates=("families/lasso.md.j2",))
    monkeypatch.setattr("ridgequiz.banks.entries.find_family", lambda _: own)
    (entry,) = bank_from(tmp_path, f"{HEAD}entries: [{{family: own}}]").entries
    assert entry.symbols == Symbols("w", r"\alpha")  # its bound is s, and it has no t


def test_symbols_do_not_change_what_a_seed_draws(tmp_path):
    heads = "", "symbols: {beta: w}\n"
    banks = [bank_from(tmp_path, f"{head}entries: [{{family: lasso}}]") for head in heads]
    usual, own = (draw_paper(bank, 1).problems[0].to_dict() for bank in banks)
    assert own == usual | {"symbols": {"beta": "w"}}


def test_data_give_their_own_n(tmp_path):
    x = [[k] for k in range(20)]  # too many to be printed
    entry = f"{{x: {x}, y: {[1] * 20}, intercept: no, lambda: 1/2}}"
    (problem,) = draw_paper(bank_from(tmp_path, f"{HEAD}entries: [{entry}]")).problems
    assert problem.given.n == 20
    assert problem.answers["beta"] == (Rational(190, 2470 + 10),)


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        (r"symbols: {beta: '\frac{w'}", "is not the LaTeX for a letter"),
        (r"symbols: {beta: '\alpah'}", "is not the LaTeX for a letter"),
        ("symbols: {beta: w_1}", "give a bare letter"),
        ("symbols: {beta: y}", "already use y for the response"),
        ("symbols: {beta: w, t: w}", "beta and t would both be w"),
        ("symbols: {lambda: t}", "lambda and t would both be t"),
        ("symbols: {lamda: a}", "'lamda' is not a key of symbols"),
        ("symbols: w", "Write symbols as lines"),
        ("objective: {rss: 1/3}", "Give 1 or 1/2 or 1/n or 1/(2n)"),
        ("objective: {penalty: 1/n}", "Give 1 or 1/2."),
    ],
)
def test_a_bad_value_is_a_fault_on_its_line(tmp_path, line, fault):
    said = faults_in(tmp_path, f"title: T\n{line}\nentries: [{{family: penalty}}]")
    assert "line 2: " in said
    assert fault in said


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        (f"{SUMS}, lambda: 1", "needs the number of observations"),
        (f"{SUMS}, t: 1, n: 1", "needs at least 2 observations"),
        ("x: [[1], [2]], y: [1, 2], intercept: no, lambda: 1, n: 3", "the data have 2"),
        ("family: penalty, n: 3", "'n' belongs to a fixed problem"),
    ],
)
def test_n_must_be_known_and_possible(tmp_path, entry, fault):
    said = faults_in(tmp_path, f"{HEAD}entries:\n  - {{{entry}}}")
    assert "line 4: " in said
    assert fault in said


def test_a_family_that_does_not_declare_objectives_is_refused(tmp_path, monkeypatch):
    family = replace(find_family("penalty"), any_objective=False)
    monkeypatch.setattr("ridgequiz.banks.entries.find_family", lambda _: family)
    said = faults_in(tmp_path, f"{HEAD}entries:\n  - family: penalty")
    assert "line 4: The family 'penalty' cannot be set with the objective RSS/n + λβ'β" in said
    assert bank_from(tmp_path, f"{HEAD}entries: [{{family: penalty, objective: {{rss: 1}}}}]")
    with pytest.raises(BadInput, match="cannot be set"):
        draw_problem(family, Dice(), objective=Objective("1/2"))


@pytest.mark.parametrize("name", ["families/collinear.md.j2", "forms/regression.md.j2"])
def test_a_copy_from_before_objectives_is_refused_only_where_it_would_be_untrue(tmp_path, name):
    (tmp_path / name).parent.mkdir()
    old = re.sub("<# Follows.*\n", "", (TEMPLATES / name).read_text("utf-8"))
    (tmp_path / name).write_text(old, "utf-8")
    wording, mean = Wording(folder=tmp_path), Objective("1/n")

    def statement(family, objective):
        problem = draw_problem(find_family(family), Dice(), objective=objective)
        return ProblemView(problem, wording).statement

    assert statement("collinear", None)
    assert statement("lasso", mean)
    with pytest.raises(BadInput, match=f"{name} was written for the objective RSS"):
        statement("collinear", mean)


def test_every_template_that_follows_the_objective_says_so():
    for path in [*TEMPLATES.glob("families/*"), *TEMPLATES.glob("forms/*")]:
        source = path.read_text("utf-8")
        if re.search(r"\\ridge|objective\.stated", source) and path.name != "objective.md.j2":
            assert "<# Follows the bank's objective." in source, path


def test_practice_follows_both(tmp_path):
    bank = bank_from(tmp_path, BANK)
    syllabus = syllabus_of(bank)
    exercise = syllabus.draw(bank.entries[0], Dice())
    assert r"\frac{1}{n}\mathrm{RSS} + \alpha w' w" in exercise.statement
    assert "then α" in syllabus.summary_of(exercise.topic)
