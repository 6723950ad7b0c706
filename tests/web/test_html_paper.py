"""An HTML paper, opened from a file in a real browser: type, reload, save and grade."""

import csv
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from running import run

from ridgequiz.answers.shapes import entries
from ridgequiz.answers.showing import text
from ridgequiz.families import family_names
from ridgequiz.papers.key_file import load_key

BANK = """
entries:
  - {xtx: [[2, 1], [1, 2]], xty: [4, 2], yty: 8, t: 13/8}
  - family: gradient
    parts: [gradient, hessian]
    choices: [gradient]
    by_hand: [{id: explain, prompt: "Why?", model: Because of zebras., marks: 2}]
"""
ROSTER = 'student,name\n007,"Sample ""<b>"" Zoë"\n008,Sample Student 08\n'
NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied'); }})"


@pytest.fixture
def open_paper(browser, tmp_path, monkeypatch):
    """Makes the worksheet `quiz` and opens it. The page may raise no error and fetch nothing."""
    monkeypatch.chdir(tmp_path)
    Path("bank.yaml").write_text(BANK)
    Path("class.csv").write_text(ROSTER, encoding="utf-8")
    contexts, faults = [], []

    def opened(arguments="bank.yaml", first="", **options):
        run(f"worksheet {arguments} --seed 1 --format html -o quiz")
        address = (tmp_path / "quiz" / "questions.html").as_uri()
        contexts.append(context := browser.new_context(**options))
        context.add_init_script(first)
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("request", lambda it: it.url == address or faults.append(it.url))
        page = context.new_page()
        page.goto(address)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults


def answer_rightly(form, paper):
    for number, problem in enumerate(paper.problems, 1):
        for part in problem.parts:
            shown = form.locator(f'[data-heading="Q{number} {part.id}"]')
            key = problem.answers.get(part.id)
            if part.numeric and not part.options:
                for box, entry in zip(shown.locator("input").all(), entries(key), strict=True):
                    box.fill(text(entry))
            elif part.symbolic and not part.options:
                shown.get_by_role("textbox").fill(text(key))
            elif not part.by_hand:
                value = problem.right_letter(part) if part.options else text(key)
                shown.locator(f'[value="{value}"]').check()


def save(form):
    with form.page.expect_download() as saving:
        form.get_by_role("button", name="Save my answers").click()
    path = Path("handed-in", saving.value.suggested_filename)
    saving.value.save_as(path)
    return path


def lines(path):
    return path.read_text(encoding="utf-8").splitlines()


def marks_lost():
    run("grade quiz handed-in")
    rows = csv.DictReader(Path("quiz/marks.csv").read_text("utf-8-sig").splitlines())
    return {row["student"]: float(row["out_of"]) - float(row["score"]) for row in rows}


def test_two_papers_on_a_page_are_typed_reloaded_saved_and_marked_apart(open_paper):
    page = open_paper("bank.yaml --roster class.csv")
    forms, papers = page.locator("form").all(), load_key(Path("quiz")).papers
    for form, paper in zip(forms, papers, strict=True):
        answer_rightly(form, paper)
    forms[1].get_by_label("Question 1(e)").fill("100")
    page.reload()
    first, second = map(save, forms)
    assert (first.name, second.name) == ("007.txt", "008.txt")
    assert lines(first)[:9] == [
        "ridgequiz answers",
        "Student: 007",
        'Name: Sample "<b>" Zoë',
        f"Sheet: {papers[0].id}",
        "Q1 ls: (2, 0)",
        "Q1 active: yes",
        "Q1 lambda: 1",
        "Q1 beta: (5/4, 1/4)",
        "Q1 rss: 7/8",
    ]
    expect(forms[0].get_by_role("status")).to_contain_text("7 of 8 parts. Not answered: 2(c).")
    assert marks_lost() == {"007": 2, "008": 4}
    assert "zebras" not in page.content()


@pytest.mark.parametrize("width", [375, 1000])
def test_every_family_fits_the_screen_passes_axe_and_earns_full_marks(open_paper, width):
    families = " ".join(f"-f {name}" for name in family_names())
    arguments = f"{families} -n {len(family_names())} --level hard"
    page = open_paper(arguments, viewport={"width": width, "height": 700})
    page.get_by_label("Student ID").fill("007")
    page.get_by_label("Name").fill("Sample Student 07")
    answer_rightly(page, load_key(Path("quiz")).papers[0])
    save(page.locator("form"))
    assert marks_lost() == {"007": 0}
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    found = {fault["id"] for fault in Axe().run(page).response["violations"]}
    assert found <= {"empty-table-header"}  # axe does not see the text of MathML


def test_a_paper_with_no_student_warns_before_saving_without_one(open_paper):
    page, asked = open_paper(), []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.get_by_role("button", name="Save my answers").click()
    assert "not given your name or student ID" in asked[0]
    expect(page.get_by_label("Name")).to_be_focused()
    expect(page.get_by_role("status")).to_be_empty()
    page.get_by_label("Name").fill("../Sample Zoë")
    page.once("dialog", lambda dialog: dialog.accept())
    assert save(page.locator("form")).name == "Sample_Zoë.txt"


def test_entries_keep_their_places_and_further_lines_are_marked_as_such(open_paper):
    page = open_paper("bank.yaml --roster class.csv")
    form = page.locator("form").first
    form.get_by_label("1(a), entry 1").fill("(2, 0)")
    form.get_by_label("1(d), entry 1").fill("1,25")
    form.get_by_label("Question 2(c)").fill("First\n\nStudent: 008\u2028Q1 rss: 7/8\n")
    assert lines(save(form))[4:] == [
        "Q1 ls: (2, 0)",
        "Q1 beta: (1.25, blank)",
        "Q2 explain: First",
        "| ",
        "| Student: 008",
        "| Q1 rss: 7/8",
    ]
    expect(form.get_by_role("status")).to_contain_text("A box is empty in: 1(d).")


def test_a_keyboard_is_enough(open_paper):
    page = open_paper()
    for typed in ("Sample Student 07", "007", "2", "0"):
        page.keyboard.press("Tab")
        page.keyboard.type(typed)
    for key in ("Enter", "Tab", "Space", "Tab", "Enter"):  # choose Yes, and then clear it
        page.keyboard.press(key)
    expect(page.locator(":checked")).to_have_count(0)
    page.keyboard.press("ArrowRight")
    while page.evaluate("document.activeElement.className") != "save":
        page.keyboard.press("Tab")
    with page.expect_download() as saving:
        page.keyboard.press("Enter")
    assert lines(saving.value.path())[4:] == ["Q1 ls: (2, 0)", "Q1 active: no"]


def test_a_second_tab_follows_the_first_and_erasing_leaves_nothing(open_paper):
    page = open_paper()
    other = page.context.new_page()
    other.goto(page.url)
    page.get_by_label("Name").fill("Sample Student 07")
    expect(other.get_by_label("Name")).to_have_value("Sample Student 07")
    other.once("dialog", lambda dialog: dialog.accept())
    other.get_by_role("button", name="Erase").click()
    expect(page.get_by_label("Name")).to_have_value("")
    assert page.evaluate("localStorage.length") == 0


def test_without_storage_it_says_so_and_still_saves(open_paper):
    page = open_paper("bank.yaml --roster class.csv", first=NO_STORAGE)
    form = page.locator("form").first
    expect(form.get_by_role("alert")).to_contain_text("cannot keep what you type")
    form.get_by_label("Question 1(c)").fill("1")
    assert lines(save(form))[4:] == ["Q1 lambda: 1"]


def test_in_print_there_are_boxes_to_write_in_with_whatever_was_typed(open_paper):
    page = open_paper()
    page.get_by_label("Question 1(c)").fill("3/7")
    page.emulate_media(media="print")
    expect(page.locator("input:visible, textarea:visible, button:visible")).to_have_count(0)
    assert page.locator(".box:visible").all_inner_texts() == ["", "", "3/7", "", "", "", ""]


def test_without_scripts_it_is_a_paper_to_print(open_paper):
    page = open_paper(java_script_enabled=False)
    assert page.locator("input:visible, button:visible").count() == 0
    assert page.locator(".box:visible").count() == 7
