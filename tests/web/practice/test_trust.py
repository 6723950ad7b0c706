"""In Chromium: no work is lost, and no mark misleads."""

import re

from playwright.sync_api import expect
from practice_page import EXAM, REFERENCE, button, check, enter, field, part, storage, verdict
from practising import BETA_FROM_LAMBDA_2, exercise

from ridgequiz.answers.showing import text
from ridgequiz.model.dice import Dice
from ridgequiz.practice.syllabus import syllabus_at


def cut_off(page, action="*"):
    page.route(f"**/api/{action}", lambda route: route.abort())


def test_typed_answers_are_marked_and_kept_before_anything_is_shown(page):
    page.goto(REFERENCE)
    for part_id, typed in {"ls": "2, 0", "active": "yes", "lambda": "2"}.items():
        enter(page, part_id, typed)
    button(page, "Show the answer to (c)").click()
    expect(verdict(page, "ls")).to_contain_text("2 of 2")
    expect(verdict(page, "active")).to_contain_text("1 of 1")
    expect(verdict(page, "lambda")).to_contain_text("Not right")
    enter(page, "beta", BETA_FROM_LAMBDA_2)
    enter(page, "rss", "7/")
    button(page, "Show the solution").click()
    expect(page.locator(".score")).to_have_text("You scored 5 of 10.")
    page.reload()
    expect(verdict(page, "rss")).to_contain_text("could not be read")
    for part_id, typed in {"ls": "2, 0", "lambda": "2", "rss": "7/"}.items():
        expect(field(page, part_id)).to_have_value(typed)


def test_help_says_what_it_costs_and_a_hint_is_for_its_own_part(page):
    page.goto(REFERENCE)
    show, solution = button(page, "Show the answer to (c)"), button(page, "Show the solution")
    expect(show).to_have_accessible_description("gives up 3 marks, halves (a), (b)")
    expect(solution).to_have_accessible_description("gives up 10 marks")
    check(page, "ls", "2, 0")
    expect(button(page, "Hint for (d)")).to_have_accessible_description("halves (b)–(d)")
    button(page, "Hint for (d)").click()
    expect(part(page, "beta").locator(".step")).to_contain_text("Solve for the ridge estimate")
    expect(show).to_have_accessible_description("gives up 1.5 marks")
    expect(solution).to_have_accessible_description("gives up 5 marks")


def test_verdicts_follow_the_earlier_answers_in_whatever_order_they_come(page):
    page.goto(REFERENCE)
    check(page, "beta", BETA_FROM_LAMBDA_2, "If you worked from your own answer to (c)")
    check(page, "lambda", "2", "Not right")
    expect(verdict(page, "beta")).to_contain_text(re.compile(r"2 of 2\s+Right for your own"))
    check(page, "lambda", "1")
    expect(verdict(page, "beta")).to_contain_text(re.compile(r"2 of 2, kept\s.*you keep its"))


def test_a_named_mistake_links_to_a_fresh_problem_that_sets_the_same_trap(page):
    easy = syllabus_at("easy")
    drawn = easy.draw(easy.entries(["bound"])[0], Dice(1))
    page.goto(f"/problem/{drawn.id}")
    check(page, "beta", text(drawn.problem.given.radial), "scaled onto the boundary")
    page.get_by_role("link", name="Try a fresh problem").click()
    page.wait_for_url(lambda url: drawn.id not in url)
    fresh = easy.find(*page.url.split("/")[-2:])
    check(page, "beta", text(fresh.problem.given.radial), "scaled onto the boundary")


def test_only_problems_that_were_tried_count_and_the_marks_shown_add_up(page):
    page.goto(f"/problem/{exercise('pictures').id}")
    button(page, "Show the solution").click()
    expect(page.locator(".score")).to_contain_text("left out of your progress")
    page.goto(EXAM)
    enter(page, "ls", "2, 0")
    button(page, "Hand in").click()

    def total(selector):
        shown = " ".join(page.locator(selector).all_inner_texts())
        return sum(map(int, re.findall(r"\d+", shown)))

    assert total("h2 .worth") == total(".part .worth")
    expect(page.locator("#result h2")).to_have_text(f"You scored 2 of {total('.part .worth')}")
    page.goto("/progress")
    expect(page.get_by_role("rowheader")).to_have_text(["Ridge with a bound"])


def test_handing_in_warns_of_unreadable_and_missing_answers(new_student):
    page, asked = new_student(accepting=False), []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.goto(EXAM)
    enter(page, "ls", "(2, ")
    enter(page, "lambda", "1")
    with page.expect_event("dialog"):
        button(page, "Hand in").click()
    assert "cannot be read, and would earn nothing: 1(a)." in asked[0]
    assert "no answer: 1(b), 1(d)," in asked[0]
    expect(field(page, "ls")).to_be_editable()


def test_an_exam_that_could_not_be_handed_in_goes_on(page):
    page.goto(EXAM)
    enter(page, "ls", "2, 0")
    cut_off(page, "hand-in")
    button(page, "Hand in").click()
    expect(page.get_by_role("alert")).to_contain_text("did not answer")
    enter(page, "lambda", "1")
    page.unroute_all()
    button(page, "Hand in").click()
    expect(page.locator("#result")).to_contain_text("You scored 5 of")
    expect(page.get_by_text("Time ran out.")).to_be_hidden()


def test_time_running_out_is_announced_and_marked_once_the_server_is_back(page):
    page.clock.install()
    page.goto(EXAM)
    enter(page, "ls", "2, 0")
    cut_off(page)
    page.clock.fast_forward("10:01")
    expect(page.get_by_role("status")).to_contain_text("Time ran out.")
    expect(page.get_by_role("alert")).to_contain_text("did not answer")
    expect(field(page, "lambda")).not_to_be_editable()
    page.unroute_all()
    page.clock.fast_forward("00:06")
    expect(page.locator("#result")).to_contain_text("You scored 2 of")
    expect(page.get_by_role("status")).to_be_visible()


def test_every_page_leads_back_to_a_running_exam(page):
    page.goto(EXAM)
    enter(page, "ls", "2, 0")
    back = page.get_by_role("link", name="Return to the exam")
    expect(back).to_have_count(0)
    page.goto(f"/problem/{exercise('pictures').id}")
    check(page, "rss", "1000", "Not right")
    for address in ("/", "/progress", "/nowhere"):
        page.goto(address)
        expect(back).to_be_visible()
    back.click()
    expect(field(page, "ls")).to_have_value("2, 0")
    button(page, "Hand in").click()
    expect(page.locator("#result")).to_contain_text("You scored")
    page.goto("/")
    expect(page.get_by_role("link", name="Carry on")).to_be_visible()
    expect(back).to_have_count(0)


def test_erasing_reaches_the_tabs_that_are_open(page):
    exam, problem = page.context.new_page(), page.context.new_page()
    exam.goto(EXAM)
    enter(exam, "ls", "2, 0")
    problem.goto(f"/problem/{exercise('pictures').id}")
    check(problem, "rss", "1000", "Not right")
    page.goto("/progress")
    button(page, "erase your progress").click()
    expect(exam.get_by_role("heading", name="Practise ridge regression")).to_be_visible()
    expect(field(problem, "rss")).to_have_value("")
    expect(problem.locator(".verdict")).to_have_count(0)
    assert storage(exam) == {}


def test_an_exam_that_version_0_1_left_running_is_carried_on(page):
    drawn = exercise()
    key, address = f"{drawn.id}/{drawn.fingerprint}", f"/exam?minutes=10&problem={drawn.id}"
    stored = {"unfinished": address, f"draft/{key}/ls": "2, 0", f"exam/{key}": {"deadline": 1}}
    page.goto("/progress")
    store = "([key, value]) => localStorage.setItem(`ridgequiz/1/${key}`, JSON.stringify(value))"
    for item in stored.items():
        page.evaluate(store, item)
    page.goto("/")
    page.get_by_role("link", name="Carry on").click()
    expect(page.locator("#result")).to_contain_text("You scored 2 of 10")
