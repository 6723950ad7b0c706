"""The desk in a real browser, by keyboard."""

import threading
from dataclasses import replace

import pytest
import waitress
from axe_playwright_python.sync_playwright import Axe
from classes import RIGHT, WITH_ESSAY, Class
from desks import COLUMNS, loose_page, scan
from playwright.sync_api import expect

from ridgequiz.web.server import address_of, listen

NAME = "ridgequiz-desk-1-marker"
LAPTOP, TABLET = {"width": 1280, "height": 800}, {"width": 768, "height": 1024}


@pytest.fixture
def open_desk(browser, group, start):
    """Starts a desk and opens a page on it. The page may raise no error and fetch nothing else."""
    contexts, faults, links = [], [], []

    def open_desk(path="", name="Ann"):
        app, token = start(group.folder)
        listener = listen("127.0.0.1", 0)
        server = waitress.create_server(app, sockets=[listener])
        threading.Thread(target=server.run, daemon=True).start()
        links.append(f"{address_of(listener)}{token}/")
        contexts.append(context := browser.new_context(base_url=links[-1], viewport=LAPTOP))
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("request", lambda r: r.url.startswith(tuple(links)) or faults.append(r.url))
        context.on("request", lambda r: token in r.headers.get("referer", "") and faults.append(r))
        context.on("console", lambda m: "Security Policy" in m.text and faults.append(m.text))
        if name:
            context.add_init_script(f"if (location.port) localStorage['{NAME}'] = '{name}'")
        page = context.new_page()
        page.goto(links[-1] + path)
        return page

    yield open_desk
    for context in contexts:
        context.close()
    assert not faults


def press(page, *keys):
    expect(page.locator("#stage[aria-busy=true]")).to_have_count(0)
    page.wait_for_selector("#card, #finished")
    for key in keys:
        page.keyboard.press(key)


def audit(page):
    """Check the page as it stands, at both widths."""
    for size in (TABLET, LAPTOP):
        page.set_viewport_size(size)
        if not page.evaluate("'axe' in window"):
            page.evaluate(Axe().axe_script)
        found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        assert not [(fault["id"], fault["nodes"][0]["html"]) for fault in found]
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def scores(group, column="score"):
    group.grade(options=["--feedback", "none"])
    return group.scores(column=column)


def test_a_class_is_marked_from_the_keyboard(group, open_desk):
    page = open_desk(name="")
    audit(page)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Your name")).to_be_focused()
    page.keyboard.type("Ann\n")
    expect(page.get_by_label("What it says")).to_be_focused()
    page.keyboard.type("5/4, 1/4")
    expect(page.locator(".outcome")).to_contain_text("Correct")
    audit(page)
    press(page, "Enter")
    expect(page.get_by_role("link", name="Go on to Q1 why")).to_be_focused()
    audit(page)
    page.keyboard.press("Enter")
    expect(page.locator(".rubric math")).to_be_visible()
    expect(page.locator(".names")).to_be_hidden()
    audit(page)
    for keys in (["1", "Enter"], ["Escape"], ["f", "Enter"], ["Control+z"]):
        press(page, *keys)
    expect(page.locator("[name=ticks]:checked")).to_have_count(2)
    press(page, "n")
    page.keyboard.type("Vague")
    page.keyboard.press("Tab")
    page.keyboard.type("-0.5")
    audit(page)
    page.keyboard.press("Enter")
    expect(page.locator(".outcome")).to_contain_text("2.5 / 3")
    press(page, "Enter")
    expect(page.get_by_role("link", name="Go through the")).to_be_visible()
    assert set(scores(group, "Q1 why").values()) == {0, 2, 2.5}
    assert scores(group, "Q1 beta")["s4"] == 2
    page.get_by_role("link", name="done").click()
    audit(page)


def test_a_failed_save_keeps_what_was_typed_and_a_stale_one_shows_both(group, open_desk):
    ann, bob = open_desk("queue?part=Q1 beta"), open_desk("queue?part=Q1 beta", "Bob")
    press(ann, "1", ",", "1")
    ann.route("**/api/**", lambda route: route.abort())
    press(ann, "Enter")
    expect(ann.locator("#card .fault")).to_contain_text("The save failed")
    ann.unroute("**/api/**")
    ann.reload()
    expect(ann.get_by_label("What it says")).to_have_value("1,1")
    press(bob, *"5/4,1/4", "Enter")
    expect(bob.locator("#said")).to_contain_text("Saved")
    press(ann, "Enter")
    expect(ann.locator(".versions samp")).to_have_text(["5/4,1/4", "1,1"])
    audit(ann)
    ann.keyboard.press("Enter")
    expect(ann.locator("#finished")).to_be_visible()
    assert scores(group, "Q1 beta")["s4"] == 2


def test_scans_are_confirmed_together_or_one_at_a_time(group, open_desk):
    scan(group, "s5", ["lambda"], ls="(7, 0)", active="no", rss="", **{"lambda": "1"})
    page = open_desk("queue?part=readings")
    expect(page.locator(".tile")).to_have_count(3)
    audit(page)
    press(page, "Tab", "Escape", "Tab", *"2,0", "Enter")
    expect(page.locator("#said")).to_have_text("Saved 2 answers. Set aside 1 answer.")
    page.goto("queue?part=Q1 lambda")
    expect(page.get_by_label("What it says")).to_have_value("1")
    audit(page)
    press(page, "Enter")
    expect(page.locator("#finished")).to_be_visible()
    assert scores(group)["s5"] == 5


def test_another_classs_file_is_discarded_in_one_step(group, open_desk):
    group.grade("student,sheet,1c", *[f"{id},NOTOURS,1" for id in "xyz"], name="other.csv")
    loose_page(group)
    page = open_desk("held")
    audit(page)
    page.get_by_role("button", name="Discard all 3 held from other.csv").click()
    expect(page.locator("#said")).to_have_text("That file's held scripts are discarded.")
    expect(page.locator("#pile a")).to_have_count(1)


def test_a_held_page_is_assigned_typed_in_and_changed_on_appeal(group, open_desk):
    loose_page(group)
    page = open_desk("held")
    audit(page)
    page.keyboard.press("2")
    page.keyboard.press("Enter")
    expect(page.get_by_label("1(a)")).to_be_focused()
    press(page, *"2,0", "Tab", *"no")
    audit(page)
    press(page, "Enter")
    expect(page.locator("#said")).to_have_text("Saved.")
    audit(page)
    page.get_by_label("Change Q1 active").click()
    expect(page.get_by_label("What it says")).to_be_focused()
    audit(page)
    press(page, *"yes", "Enter")
    expect(page.get_by_label("Undo this decision")).to_have_count(3)
    assert scores(group)["s6"] == 3
    page.goto("students")
    audit(page)
    page.keyboard.type("s6\n")
    expect(page.locator("h1")).to_contain_text("(s6)")


def test_a_part_with_no_rubric_takes_a_mark_and_enter(group, open_desk):
    Class(group.folder, replace(WITH_ESSAY, parts=WITH_ESSAY.parts[-1:]))
    page = open_desk()
    expect(page.locator("h1")).to_have_text("Nothing has been graded yet")
    group.grade("student,1a", "s1,Some words", "s2,Other words", name="written.csv")
    page.goto("queue?part=Q1 why")
    press(page, "Enter")
    expect(page.locator("#card .fault")).to_have_text("Give a mark.")
    press(page, "2", "Enter")
    press(page, "f", "Enter")
    expect(page.locator("#finished")).to_be_visible()
    assert sorted(scores(group).values()) == [2, 3]


def test_policy_uploads_and_results(group, open_desk):
    page = open_desk("policy")
    page.get_by_label("What to do").select_option("marks")
    page.get_by_label("New value").fill("4")
    page.get_by_label("Reason").fill("A sample reason")
    page.keyboard.press("Enter")
    expect(page.locator("#trial .gain").first).to_have_text("4")
    audit(page)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#made")).to_contain_text("marks Q1 ls=4")
    page.goto("results")
    audit(page)
    page.keyboard.press("Enter")
    with page.expect_download() as download:
        page.get_by_role("link", name="marks.csv").click()
    assert ",12,15," in download.value.path().read_text("utf-8")
    page.goto("")
    page.get_by_label("Choose files").set_input_files(group.save("notes.csv", "colour", "red"))
    expect(page.locator("#upload .fault")).to_contain_text("no column of answers")
    late = group.save("late.csv", COLUMNS, f"s5,{RIGHT},Late words")
    page.get_by_label("Choose files").set_input_files(late)
    expect(page.locator("h1")).to_have_text("6 answers wait for you")
    group.grade(COLUMNS, f"s6,{RIGHT},Later words", name="later.csv")
    expect(page.locator("h1")).to_have_text("7 answers wait for you")
    page.evaluate("document.querySelector('#upload').dataset.limit = 10")
    page.get_by_label("Choose files").set_input_files(late)
    expect(page.locator("#upload .fault")).to_contain_text("the limit, so nothing was changed")


def test_going_back_several_answers_keeps_what_was_entered_for_each(open_desk):
    page = open_desk("queue?part=Q1 why")
    press(page, "1", "Enter")
    press(page, "2", "c", *"Neat", "Enter")
    for keys in (["Control+z"], ["Control+z"], ["2", "Enter"], []):
        press(page, *keys)
    expect(page.get_by_label("Comment for the student")).to_have_value("Neat")
    expect(page.locator(".outcome")).to_contain_text("1 / 3")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_displayed_formula_has_no_patches_of_another_colour(open_desk, scheme):
    page = open_desk()
    page.emulate_media(color_scheme=scheme)
    for path, behind in (("student/answer?id=s1&part=Q1 why", "body"), ("student?id=s1", ".panel")):
        page.goto(path)
        colour, patches = (
            page.locator(selector).first.evaluate("it => getComputedStyle(it).background")
            for selector in (behind, ".display-maths")
        )
        assert colour.partition(")")[0] in patches


def test_keeping_theirs_for_one_of_a_group_saves_mine_for_the_rest(group, open_desk, sit):
    ann, bob = open_desk("queue?part=Q1 why"), sit("Bob")
    for _ in range(2):
        press(ann)
        if not ann.locator(".group").count():
            press(ann, "Escape")
    press(ann, "1")
    bob.open("s1", "Q1 why")
    bob.save(ticks=[2])
    press(ann, "Enter")
    expect(ann.locator("#conflict")).to_contain_text("1 of the 2 students")
    ann.keyboard.press("Enter")
    expect(ann.locator("#said")).to_have_text("Saved 1 answer.")
    marks = scores(group, "Q1 why")
    assert (marks["s1"], marks["s2"]) == (1, 2)
