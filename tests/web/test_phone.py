"""Every kind of page at the width of a phone, in Chromium and in Firefox."""

import pytest
from browsers import PHONE
from phone_layout import measure, measure_files, measure_served, write_pages
from playwright.sync_api import expect
from practice_page import REFERENCE, button, check, field, part, verdict
from practising import authored

from ridgequiz.documents.html_page import html_page
from ridgequiz.markup import html
from ridgequiz.model.wording import standard_wording

WIDE = "$$\\begin{pmatrix}" + " & ".join(["100"] * 20) + "\\end{pmatrix}$$"
OBSERVATIONS = "\n".join("|" + f"{cell}|" * 13 for cell in ("Observation", "-", "-10.5", "2.25"))


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    return write_pages(tmp_path_factory.mktemp("phone"), 1, ["hard"])


@pytest.fixture(params=[pytest.param(it, marks=pytest.mark.slow) for it in ("chromium", "firefox")])
def phone(request):
    if request.param == "firefox":
        return request.getfixturevalue("firefox")
    return request.getfixturevalue("new_student")(viewport=PHONE, files=True)


def test_no_question_is_cut_and_hardly_any_working(phone, pages, site):
    measured = [*measure_files(phone, pages), *measure_served(phone, site, 1, ["hard"])]
    for kind in dict(measured):
        # Every family is too many for one mock exam, so a kind may have several pages.
        found = [page for its_kind, page in measured if its_kind == kind]
        displayed = sum(page["displayed"] for page in found)
        cut = [text for page in found for text in page["cut"] + page["cutInText"]]
        assert displayed > 10
        assert len(cut) <= (0 if "question" in kind else 0.02 * displayed), (kind, cut)
        assert not any(page["sideways"] for page in found), kind


def test_a_long_table_turns_and_what_cannot_break_scrolls_under_a_shadow(phone, tmp_path):
    body = html.write(f"{OBSERVATIONS}\n\n{WIDE}")
    (path := tmp_path / "page.html").write_text(
        html_page(standard_wording().templates, "Wide", body), encoding="utf-8"
    )
    phone.goto(path.as_uri())
    found = measure(phone)
    assert (found["cut"], found["sideways"]) == (["(" + "100" * 20 + ")"], False)
    style = "getComputedStyle(document.querySelector('.display-maths'))"
    assert phone.evaluate(f"{style}.overflowX") == "auto"
    assert "local" in phone.evaluate(f"{style}.backgroundAttachment")


def test_keys_type_what_a_phone_hides_in_practice_and_on_a_paper(new_student, pages):
    page = new_student(viewport=PHONE, has_touch=True, files=True)

    def tap(box, *keys):
        box.tap()
        for key in keys:
            if key.isdigit():
                page.keyboard.type(key)
            else:
                page.locator(".keys").get_by_role("button", name=key, exact=True).tap()
        expect(box).to_be_focused()

    page.goto(REFERENCE)
    tap(field(page, "rss"), "−", "√", "49", "/", "64")
    expect(field(page, "rss")).to_have_value("−√(49/64)")
    expect(part(page, "rss").locator(".reading math")).to_have_text("−78")
    page.goto(pages[0][1])
    tap(box := page.locator(".entries input").first, "5", "/", "4")
    page.reload()
    expect(box).to_have_value("5/4")


def test_an_authored_formula_is_typed_with_the_keys_and_marked(new_student):
    page = new_student(viewport=PHONE, has_touch=True)
    page.goto(f"/problem/{authored()[1].id}")
    check(page, "matrix", "X'X + λ", "Number added to a matrix")
    expect(verdict(page, "matrix").get_by_role("link", name="fresh problem")).to_be_visible()
    button(page, "Hint for (b)").click()
    expect(part(page, "estimator").locator(".step")).to_contain_text("Multiply on the left")
    field(page, "estimator").tap()
    for key in ["(", "X", "′", "X", "+", "λ", "I", ")", "⁻¹", "X", "′", "y"]:
        if key.isascii() and key.isalpha():
            page.keyboard.type(key)
        else:
            page.locator(".keys").get_by_role("button", name=key, exact=True).tap()
    expect(part(page, "estimator").locator(".reading")).to_contain_text("λI")
    field(page, "estimator").press("Enter")
    expect(verdict(page, "estimator")).to_contain_text("Correct")
    assert measure(page)["cut"] == []


def test_a_laptop_has_no_row_of_keys(page):
    page.goto(REFERENCE)
    field(page, "rss").click()
    expect(page.locator(".keys")).to_be_hidden()


def test_dragging_a_point_to_the_optimum_passes_the_three_checks(new_student):
    page = new_student(viewport=PHONE)
    page.goto(REFERENCE)
    button(page, "Show the solution").click()
    expect(page.locator(".point-checks .failed")).to_have_count(2)
    expect(page.locator(".pic-path, .trace .pic-curve")).to_have_count(3)
    page.locator(".handle").hover()
    page.mouse.down()
    optimum = page.locator("path.pic-ridge").bounding_box()
    page.mouse.move(optimum["x"] + 2, optimum["y"] + 2, steps=4)
    page.mouse.up()
    expect(page.locator(".point-checks .passed")).to_have_count(3)
    expect(page.get_by_role("textbox", name="Your point")).to_have_value("(1.25, 0.25)")
    page.get_by_role("slider").fill("20")
    expect(page.locator(".point-checks")).to_contain_text("outside the bound")
