"""The manual's examples run, its links resolve, and its lists are those of the code."""

import csv
import doctest
import json
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import tomllib
from fractions import Fraction
from pathlib import Path

import click
import openpyxl
import pytest
from bank_files import bank_from, faults_in
from click.testing import CliRunner
from lms_models import moodle_download, moodle_import
from numpy.random import default_rng

from ridgequiz import limits
from ridgequiz.banks.finding import load_bank
from ridgequiz.cli import main
from ridgequiz.families import family_names
from ridgequiz.marking.marks import Status
from ridgequiz.model.filters import FILTERS
from ridgequiz.papers.key_file import load_key
from ridgequiz.scanning.simulation.filling import printed_sheets
from ridgequiz.scanning.simulation.scripts import handwritten
from ridgequiz.scanning.simulation.spoiling import copied, jpeg, pdf_of, photographed
from ridgequiz.submissions.simulation import simulate_class
from ridgequiz.web import server

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "tests" / "samples"
EXAMPLE = ROOT / "examples" / "leave-one-out"
PATHS = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
PAGES = {name: path.read_text(encoding="utf-8") for name, path in PATHS.items()}
BLOCK = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
ROSTER = "student,email\n007,sample07@example.org\n008,sample08@example.org\n"
SHELLS = ("sh", "console")
# Every line of a shell block is run, unless it starts with one of these.
NOT_RUN = {
    "make ": "builds an environment, and `make test` is this suite",
    "uv tool install ": "installs, and needs the network",
    "ssh ": "needs a second computer",
    "python benchmarks/": "measures for minutes, some on data that are not in the repository",
    "(cd templates && git ls-files ": "writes to the checkout, at a release",
}
# The other blocks that have a test, besides `yaml`, `pycon` and files that a page has you save.
TESTED_TEXTS = {"banks.md": 1, "papers.md": 1, "responses.md": 1}
PAGES_WITH_A_STORY = set()


def blocks(page, *languages):
    return [body for kind, _, body in BLOCK.findall(PAGES[page]) if kind in languages]


def pages_with(*languages):
    return [page for page in PAGES if blocks(page, *languages)]


def commands(script):
    """The arguments of each line. Fails on one that is neither ridgequiz's nor in NOT_RUN."""
    for line in script.replace("\\\n", "").splitlines():
        line = line.removeprefix("$ ")
        if not line.startswith(tuple(NOT_RUN)) and (words := shlex.split(line, comments=True)):
            assert words[0] == "ridgequiz", f"Make this run, or add it to NOT_RUN: {line}"
            yield words[1:]


def run(words):
    # Two variants show that a command works, in a tenth of the time. The last option given counts.
    few = ["--variants", "2"] * (words[0] == "export" or words[:2] == ["bank", "check"])
    result = CliRunner().invoke(main, words + few, input="quit\n", catch_exceptions=False)
    assert result.exit_code == 0, (words, result.output)


def follow(page, run=run):
    """Do as a reader would: save each block that names a file, and type each command."""
    for language, name, body in BLOCK.findall(PAGES[page]):
        if name:
            Path(name).write_text(body, encoding="utf-8")
        for words in commands(body) if language in SHELLS else ():
            if words[0] == "grade":
                hand_in(Path(words[1]), words[2:])
            run(words)
    for words in commands("\n".join(re.findall(r"^\| `(ridgequiz .*?)`", PAGES[page], re.M))):
        run(words)


def story(*pages):
    """Give a test the page to follow. Pages with no such test are followed from an empty folder."""
    PAGES_WITH_A_STORY.update(pages)
    return pytest.mark.parametrize("page", pages)


def hand_in(folder, arguments):
    """The class's part, before each `grade`: answers in every sheet, scan or download named."""
    for name in arguments:
        if name.endswith(".xlsx"):
            fill_in(name, json.loads((folder / "key.json").read_bytes()))
        elif name == "scans.pdf":
            random = default_rng(0)
            pages = [copied(page, 210, random, 150) for page in written_pages(folder, 0)]
            Path(name).write_bytes(pdf_of(pages))
        elif name == "photos/":
            Path(name).mkdir()
            photo = photographed(next(written_pages(folder, 1)), 210, default_rng(0))
            Path(name, "page.jpg").write_bytes(jpeg(photo))
        elif name == "responses.csv":
            quiz = moodle_import((folder / "moodle.xml").read_bytes())
            asked = {question.category: question for question in quiz}.values()
            answers = [(question.text, ["1"] * len(question.gaps)) for question in asked]
            download = moodle_download([("sample07@example.org", "2:00", answers)])
            Path(name).write_text(download, encoding="utf-8")


def written_pages(folder, number):
    """The answer sheet of one student, filled in by hand."""
    key, questions = load_key(folder), (folder / "questions.pdf").read_bytes()
    *_, sheet = printed_sheets(questions, key.papers[: number + 1], 150 / 25.4)
    return handwritten(simulate_class(key, number + 1)[number], sheet, default_rng(0))


def fill_in(workbook, key):
    book = openpyxl.load_workbook(workbook)
    table = book.worksheets[0]
    table["A2"] = table["A2"].value or "007"
    headings = [cell.value for cell in table[1]]
    papers = {paper["student"]: paper for paper in key["sheets"]}
    for row in table.iter_rows(min_row=2):
        if row[0].value:
            answers = dict(right_answers(papers.get(row[0].value) or papers[None]))
            for heading, cell in zip(headings, row, strict=True):
                cell.value = answers.get(heading, cell.value)
    book.save(workbook)


def right_answers(paper):
    for number, problem in enumerate(paper["problems"], 1):
        for part in problem["parts"]:
            answer = problem["answers"].get(part["id"], "In the student's own words.")
            letters = [it["letter"] for it in part.get("options", ()) if it["value"] == answer]
            typed = letters[0] if letters else json.dumps(answer).replace('"', "")
            yield f"Q{number} {part['id']}", typed


def marks_lost(folder):
    with Path(folder, "marks.csv").open(encoding="utf-8-sig") as table:
        return {
            row["student"]: float(row["out_of"]) - float(row["score"])
            for row in csv.DictReader(table)
        }


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """A folder with a class list. Draws repeat, history stays here, and `serve` soon returns."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("secrets.randbits", lambda _: 1)
    monkeypatch.setattr("ridgequiz.practice.history.user_data_path", lambda *_, **__: tmp_path)
    listen = server.listen
    monkeypatch.setattr(server, "listen", lambda *_: listen("127.0.0.1", 0))
    monkeypatch.setattr(server, "serve", lambda *_: None)
    Path("class.csv").write_text(ROSTER, encoding="utf-8")
    return tmp_path


@story("README.md", "instructors.md")
def test_the_path_leads_from_a_bank_to_a_gradebook_file(desk, page):
    follow(page)
    folder = "exam" if page == "README.md" else "week5"
    _, row = Path(folder, "gradebook-moodle.csv").read_text(encoding="utf-8-sig").splitlines()
    score = 32 - marks_lost(folder)["007"]
    assert row == f"sample07@example.org,{score:g}" and score > 0


@story("scanning.md")
def test_the_page_on_scanning_reads_a_scan_and_a_photo(desk, page):
    follow(page)
    assert marks_lost("exam").keys() == {"007", "008"}


@story("papers.md")
def test_the_page_on_papers_adds_and_marks_a_late_arrival(desk, page):
    Path("class-now.csv").write_text(ROSTER + "009,sample09@example.org\n", encoding="utf-8")
    follow(page)
    assert marks_lost("week5") == dict.fromkeys(["007", "008", "009"], 0)


def test_the_saved_answers_on_the_page_on_papers_are_read(desk):
    written = "{id: explain, prompt: 'Why?', model: Because., marks: 1}"
    sums = "xtx: 2 1; 1 2, xty: [4, 2], lambda: 1, parts: [beta], marks: 2"
    Path("own.yaml").write_text(f"entries: [{{{sums}}}, {{by_hand: [{written}]}}]")
    run(["worksheet", "own.yaml", "--format", "md", "-o", "own"])
    [script] = blocks("papers.md", "text")
    Path("007.txt").write_text(script.replace("KQRZBD", load_key(desk / "own").papers[0].id))
    run(["grade", "own", "007.txt"])
    assert marks_lost("own") == {"007": 1}
    assert "and the second." in Path("own/feedback/007.html").read_text("utf-8")


def test_the_faults_on_the_page_on_banks_are_those_of_its_bank_misspelt(tmp_path):
    bank = blocks("banks.md", "yaml")[0].replace("correlated", "corelated")
    said = faults_in(tmp_path, bank.replace("level", "levle"))
    said = said.replace(str(tmp_path / "bank.yaml"), "week5.yaml")
    assert blocks("banks.md", "text") == [f"Error: {said}\n"]


@story("exam-day.md")
def test_the_page_on_the_day_orders_the_pile_and_reprints(desk, page):
    follow(page)
    assert list(load_key(desk / "exam").issued) == ["008", "007", "009"]
    assert Path("spare/questions.pdf").is_file() and Path("large.pdf").is_file()


@story("responses.md")
def test_the_page_on_responses_reads_files_and_a_folder_together(desk, page):
    run(["worksheet", "-n", "2", "--format", "md", "-o", "quiz1"])
    shutil.copy("quiz1/answers.xlsx", ".")
    Path("late.csv").write_text("student,Q1 active\n008,yes\n", encoding="utf-8")
    script = blocks(page, "text")[0].replace("KQRZBD", load_key(desk / "quiz1").papers[0].id)
    Path("submissions").mkdir()
    Path("submissions/Sample Student 01.txt").write_text(script, encoding="utf-8")
    follow(page)
    assert marks_lost("quiz1").keys() == {"007", "008", "Sample Student 01"}


@story("results.md")
def test_the_overrides_on_the_page_on_results_change_marks(desk, page):
    run(["worksheet", "-n", "1", "--roster", "class.csv", "--format", "md", "-o", "week5"])
    follow(page)
    assert marks_lost("week5") == {"007": 2, "008": 0.5}


@story("record.md")
def test_the_page_on_the_record_adjusts_a_class_and_undoes_a_change(desk, page):
    run(["worksheet", "-n", "2", "--roster", "class.csv", "--format", "md", "-o", "week5"])
    Path("in.csv").write_text("student,Q1 rss\n007,-1\n", encoding="utf-8")
    run(["grade", "week5", "in.csv"])
    follow(page)
    feedback = Path("week5/feedback/007.html").read_text("utf-8")
    assert marks_lost("week5") == {"007": 20}
    assert "As the handbook says" in feedback and "Not covered" not in feedback


@story("desk.md")
def test_the_page_on_the_desk_opens_one(desk, page):
    run(["worksheet", "-n", "1", "--format", "md", "-o", "week5"])
    follow(page)


@story("lms.md")
def test_the_page_on_moodle_goes_from_an_export_to_a_gradebook_file(desk, page):
    follow(page)
    assert "sample07@example.org" in Path("quiz5/gradebook-moodle.csv").read_text("utf-8")


@story("term.md")
def test_the_page_on_a_term_follows_up_a_mistake_and_gathers_the_marks(desk, page):
    for week in ("week1", "week2"):
        run(["worksheet", "-n", "1", "--roster", "class.csv", "--format", "md", "-o", week])
        Path(week, "in.csv").write_text("student,Q1 rss\n007,-1\n", encoding="utf-8")
        run(["grade", week, f"{week}/in.csv"])
    follow(page)
    assert Path("term/course.csv").read_text("utf-8").splitlines()[1:] == ["007,0,0,10", "008,,,"]


@story("extending.md")
def test_the_example_package_is_found_and_its_key_agrees_with_refitting(desk, page):
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    [(group, points)] = project["entry-points"].items()
    installed = desk / "site" / "example-1.0.dist-info"
    installed.mkdir(parents=True)
    (installed / "METADATA").write_text(f"Name: {project['name']}\nVersion: 1.0\n")
    lines = [f"[{group}]", *[f"{name} = {target}" for name, target in points.items()]]
    (installed / "entry_points.txt").write_text("\n".join(lines))
    paths = os.pathsep.join(map(str, [installed.parent, EXAMPLE, ROOT]))

    def run_with_package(words):
        command = [sys.executable, "-m", "ridgequiz", *words]
        subprocess.run(command, env=os.environ | {"PYTHONPATH": paths}, check=True)

    follow(page, run_with_package)
    assert marks_lost("own") == {"007": 0}
    assert len(moodle_import(Path("own-quiz/moodle.xml").read_bytes())) == 5
    for paper in json.loads(Path("own-quiz/key.json").read_bytes())["sheets"]:
        [problem] = paper["problems"]
        given = problem["given"]
        (x1, y1), *kept = zip(map(Fraction, given["x"]), map(Fraction, given["y"]), strict=True)
        slope = sum(x * y for x, y in kept) / (sum(x * x for x, _ in kept) + int(given["lambda"]))
        assert Fraction(problem["answers"]["left_out"]) == y1 - x1 * slope


@pytest.mark.parametrize("page", sorted({*pages_with(*SHELLS)} - PAGES_WITH_A_STORY))
def test_the_commands_of_the_other_pages_run(desk, page):
    follow(page)


@pytest.mark.parametrize("page", PAGES)
def test_every_block_is_of_a_kind_that_is_tested(page):
    found = BLOCK.findall(PAGES[page])
    assert PAGES[page].count("```") == 2 * len(found), "An indented block, or one left open"
    kinds = [kind for kind, name, _ in found if kind not in (*SHELLS, "yaml", "pycon") and not name]
    assert kinds == ["text"] * TESTED_TEXTS.get(page, 0)
    assert blocks(page, *SHELLS) or not any(name for _, name, _ in found), "Nothing reads a file"


def test_every_excuse_is_still_needed():
    scripts = "".join(body for page in PAGES for body in blocks(page, *SHELLS))
    assert [start for start in NOT_RUN if start not in scripts] == []


def all_commands(command=main, path=()):
    yield path, command
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from all_commands(command.get_command(None, name), (*path, name))


def options_of(command):
    return {name for it in command.params for name in it.opts + it.secondary_opts if "--" in name}


def test_commands_in_sentences_and_in_help_have_only_their_own_options():
    known = dict(all_commands())
    lines = re.findall(r"`(?:ridgequiz )?([a-z]+ [^`]*)`", BLOCK.sub("", "".join(PAGES.values())))
    lines += re.findall(r"^ +ridgequiz (.*)", "\n".join(it.help for it in known.values()), re.M)
    for words in map(str.split, lines):
        if command := known.get(tuple(words[:2])) or known.get(tuple(words[:1])):
            assert {it for it in words if it.startswith("--")} <= options_of(command), words


def test_the_scripts_that_are_named_exist():
    named = re.findall(r"\b(?:benchmarks|tests|docs)/[a-z_/]+\.py", "".join(PAGES.values()))
    assert [name for name in named if not (ROOT / name).is_file()] == []


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_examples_print_what_is_shown(page):
    result = doctest.testfile(str(PATHS[page]), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", pages_with("yaml"))
def test_yaml_examples_load_as_banks(tmp_path, page):
    assert all(bank_from(tmp_path, sample).entries for sample in blocks(page, "yaml"))


def anchors(path):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", path.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_and_pictures_resolve(page):
    prose = re.sub(r"`[^`]*`", "", BLOCK.sub("", PAGES[page]))
    for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', prose):
        name, _, anchor = link.partition("#")
        target = PATHS[page].parent / (name or page)
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    assert set(re.findall(r"^\| \[.*?\]\(docs/(.*?)\)", PAGES["README.md"], re.MULTILINE)) == (
        PAGES.keys() - {"README.md"}
    )


def test_the_samples_of_families_are_fresh():
    fresh = runpy.run_path(str(ROOT / "docs" / "write_samples.py"))["fresh_page"]()
    assert PAGES["families.md"] == fresh, "Run: python docs/write_samples.py"


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("families.md", [f"[`{name}`]" for name in family_names()]),
        ("marking.md", [f"| `{status}` |" for status in Status]),
        ("extending.md", [f"`{name}`" for name in FILTERS]),
    ],
    ids=["families", "statuses", "filters"],
)
def test_a_list_in_the_manual_is_whole(page, names):
    assert [name for name in names if name not in PAGES[page]] == []


def test_the_table_of_limits_is_that_of_the_code():
    rows = re.findall(r"\| ([\d,]+)( MB)? \|$", PAGES["instructors.md"], re.MULTILINE)
    stated = [int(number.replace(",", "")) * (10**6 if unit else 1) for number, unit in rows]
    assert stated == [value for name, value in vars(limits).items() if name.isupper()]


def test_the_sample_bank_still_asks_what_its_key_holds():
    entries = load_bank(str(SAMPLES / "bank-1.yaml")).entries
    [paper] = load_key(SAMPLES / "key-format-1.json").papers
    assert {entry.id: entry.family for entry in entries} == {
        problem.entry: problem.family for problem in paper.problems
    }
