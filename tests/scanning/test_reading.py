"""From one page to its answers: what is settled, and what must wait for a person."""

from pathlib import Path

import numpy as np
import pytest
from numpy.random import default_rng
from PIL import Image
from scanned import saved, scan

from ridgequiz.papers.paper import Student
from ridgequiz.papers.sheet_layout import Boxes
from ridgequiz.scanning import handwriting as doubts
from ridgequiz.scanning.answers import read_page
from ridgequiz.scanning.characters import CLASSES
from ridgequiz.scanning.handwriting import Handwriting
from ridgequiz.scanning.images import Side
from ridgequiz.scanning.pages import layouts_of, look_at
from ridgequiz.scanning.pictures import BYTES_A_PAGE, answer_pictures, page_picture
from ridgequiz.scanning.readings import SLASH, Worth, read_answer
from ridgequiz.scanning.simulation.filling import CROSSINGS
from ridgequiz.scanning.simulation.spoiling import jpeg, photographed
from ridgequiz.scanning.student_ids import IdMatcher


def read(exam, picture, name="page.png", page=1):
    paper = exam.key.papers[0]
    (seen,) = look_at(Side(Path(saved(name, picture)), 0, name), layouts_of([paper]))
    assert seen.answers, seen.fault
    answers, ink = read_page(paper, paper.layout.pages[page - 1], seen.answers, [])
    return answers[page - 1], {heading[3:]: it.doubt for heading, it in ink.items() if it.doubt}


def streaked(page):
    page.paste(50, (500, 0, 502, page.height))
    page.paste(50, (0, 530, page.width, 531))
    return page


def box(row, at):
    return Boxes(row.lefts[at], row.y, row.width, row.height)


WRITTEN = {
    "Q1 ls": ["-12/7", "0,25"],
    "Q1 active": ["no"],
    "Q1 lambda": [],
    "Q1 beta": ["3/-4", ".5"],
    "Q1 rss": ["1098.76"],
}
READ = {"ls": "(-12/7, 0.25)", "active": "no", "beta": "(3/(-4), .5)", "rss": "1098.76"}


@pytest.mark.parametrize(
    ("name", "spoil"),
    [
        ("grey.png", lambda page: scan(page, 1).rotate(180)),
        ("black-and-white.tif", lambda page: scan(page, 2, 300, grey=False)),
        ("dirty-glass.png", lambda page: streaked(scan(page, 4))),
        ("photo.jpg", lambda page: jpeg(photographed(page, 210, default_rng(3), 2000))),
        ("sixteen-bits.png", lambda page: Image.fromarray(np.asarray(page).astype("u2") * 257)),
        (
            "transparent.png",
            lambda page: Image.merge("LA", [page.point([0] * 256), page.point(range(255, -1, -1))]),
        ),
    ],
)
def test_fractions_decimals_bubbles_and_blanks_are_read_from_any_source(exam, name, spoil):
    assert read(exam, spoil(exam.page(1, answers=WRITTEN)), name) == (READ, {})


@pytest.mark.parametrize("corner", range(4))
def test_three_corners_are_enough_in_a_tilted_photo(exam, corner):
    pen = exam.pen(1, answers=WRITTEN)
    page, code = pen.page(), exam.key.papers[0].layout.codes[corner]
    page.paste(
        255, [round(it * page.width / 210) for it in (code.x, code.y, code.right, code.bottom)]
    )
    photo = jpeg(photographed(page, 210, default_rng(corner), 2000))
    assert read(exam, photo, "photo.jpg") == (READ, {})


def test_a_cancelled_entry_gives_way_to_its_spare_and_a_half_done_change_waits(exam):
    pen = exam.pen(1, answers=WRITTEN | {"Q1 lambda": ["6"]})
    ls, active, lam, _, rss = (it.entries for it in exam.key.papers[0].layout.pages[0])
    pen.fill(ls[1].cancel)
    pen.number(ls[1].spare, "9")
    pen.cross_out(active[0].cancel)
    pen.bubble(active[0].spare, 0)
    pen.fill(lam[0].cancel)
    pen.number(rss[0].spare, "4")
    assert read(exam, scan(pen.page())) == (
        READ | {"ls": "(-12/7, 9)", "active": "yes", "rss": "4"},
        {"lambda": doubts.NO_SPARE, "rss": doubts.NOT_CANCELLED},
    )


@pytest.mark.parametrize(("kind", "crossing"), list(enumerate(CROSSINGS)))
def test_nothing_crossed_out_straddling_or_doubled_is_confident(exam, kind, crossing):
    blank = {"Q1 ls": [], "Q1 lambda": [], "Q1 rss": [], "Q1 beta": []}
    pen = exam.pen(1, answers=blank | {"Q1 active": ["yes"]}, seed=kind)
    ls, active, lam, beta, rss = (it.entries for it in exam.key.papers[0].layout.pages[0])
    pen.row(ls[0].first[0], "12")
    pen.row(ls[1].first[0], "3")
    pen.cross_out(box(ls[0].first[0], 0), crossing)
    pen.bubble(active[0].first, 1)
    row = lam[0].first[0]
    pen.character("51827"[kind], row.lefts[2], row.y + 5)
    pen.row(beta[0].first[0], "1 5")
    pen.row(beta[1].first[0], "3")
    row = rss[0].first[0]
    pen.number(rss[0].first, "3/4")
    pen.character("-", row.x - 3, row.bottom + 1)
    _, found = read(exam, scan(pen.page(), kind))
    assert found.keys() == {"ls", "active", "lambda", "beta", "rss"}
    assert (found["active"], found["rss"]) == (doubts.TWO_BUBBLES, doubts.OUTSIDE)


@pytest.mark.parametrize("seed", range(3))
def test_a_struck_digit_that_the_network_still_reads_waits(exam, monkeypatch, seed):
    def nearly_fooled(cells):
        return np.array([[{"7": 0.95, "x": 0.05}.get(it, 0) for it in CLASSES]] * len(cells))

    monkeypatch.setattr(doubts, "probabilities", nearly_fooled)
    sevens = {"Q1 ls": ["7", "7"], "Q1 lambda": [], "Q1 beta": [], "Q1 rss": ["77"]}
    pen = exam.pen(1, answers=sevens, seed=seed)
    row = exam.place("Q1 lambda").entries[0].first[0]
    pen.row(row, "7")
    pen.cross_out(box(row, 0), "one level stroke")
    answers, found = read(exam, scan(pen.page(), seed))
    assert (answers["lambda"], answers["rss"], found) == ("7", "77", {"lambda": doubts.STRUCK})


def test_a_tick_marks_a_bubble(exam):
    pen, row = exam.pen(1, answers={"Q1 active": []}), exam.place("Q1 active").entries[0].first[0]
    pen.stroke(np.array([(0.8, 2.5), (2.2, 4), (6, -1)]) + np.array([row.lefts[1], row.y]))
    answers, found = read(exam, scan(pen.page()))
    assert answers["active"] == "no" and not found


def test_a_crossed_out_bubble_a_half_empty_vector_and_covered_boxes_wait(exam):
    pen = exam.pen(1, answers={"Q1 active": ["yes"], "Q1 ls": ["3", ""]})
    bubble, row = (
        box(exam.place("Q1 active").entries[0].first[0], 0),
        exam.place("Q1 rss").entries[0].first[0],
    )
    pen.cross_out(Boxes(bubble.x - 3, bubble.y - 3, 11, 11))
    page = pen.page()
    page.paste(
        255,
        [
            round(it * page.width / 210)
            for it in (row.x + 30, row.y - 1, row.right + 2, row.bottom + 14)
        ],
    )
    answers, found = read(exam, page)
    assert answers["ls"] == "(3, ?)" and "empty" in found.pop("ls")
    assert found == {"active": doubts.STRUCK_BUBBLE, "rss": doubts.NOT_FOUND}


def chances(number, unsure=None):
    """Return a number's two rows. `unsure` gives the chances of its last character instead."""
    rows = np.zeros((2, 7, len(CLASSES)), np.float32)
    for row, text in zip(rows, [*number.split("/"), ""], strict=False):
        row[range(7), [CLASSES.index(it) for it in text.ljust(7)]] = 1
    if unsure:
        cell = rows[number.count("/"), len(number.rpartition("/")[2]) - 1]
        cell[:] = [unsure.get(it, 0) for it in CLASSES]
    return rows


def weighed(exam, heading, numbers, earlier=()):
    place, paper = exam.place(heading), exam.key.papers[0]
    answers, ink = read_page(paper, [place], [(Handwriting(tuple(numbers)), b"")], earlier)
    return answers[place.question - 1].get(place.part), ink[heading].confident


def test_the_right_answer_needs_less_from_the_ink_than_a_wrong_one_but_must_lead(exam):
    (right,) = exam.right("Q1 rss")
    last, (a, b) = right[-1], [it for it in "789" if it != right[-1]][:2]

    def reading(unsure):
        return weighed(exam, "Q1 rss", [chances(right, unsure)])

    assert reading({last: 0.86, a: 0.14}) == (right, True)
    assert reading({b: 0.86, a: 0.14}) == (right[:-1] + b, False)
    assert reading({last: 0.4, a: 0.6}) == (right, False)
    assert reading({last: 0.01, a: 0.99}) == (right[:-1] + a, True)
    assert reading({last: 0.5, "x": 0.5}) == (right, False)


@pytest.mark.parametrize(
    ("numbers", "worths", "guess", "waits"),
    [
        (["314"], {"3/4": Worth.FULL_MARKS}, "3/4", True),
        (["3x4"], {"3/4": Worth.FULL_MARKS}, "3/4", True),
        (["-11112"], {"-11/12": Worth.KNOWN_MISTAKE}, "-11/12", True),
        (["112", "215"], {"(1/2, 215)": Worth.FULL_MARKS}, "(1/2, 215)", True),
        (["517"], {}, "517", True),
        (["2.2514"], {"2.2514": Worth.FULL_MARKS, "2.25": Worth.FULL_MARKS}, "2.2514", True),
        (["314"], {"314": Worth.FULL_MARKS}, "314", False),
        (["314"], {"314": Worth.KNOWN_MISTAKE}, "314", False),
        (["314/5"], {}, "314/5", False),
        (["0.15", "110"], {}, "(0.15, 110)", False),
    ],
)
def test_a_1_that_may_be_a_slash_is_shown_to_a_person(exam, numbers, worths, guess, waits):
    place = exam.place("Q1 rss" if len(numbers) == 1 else "Q1 ls")
    written = Handwriting(tuple(map(chances, numbers)))
    reading = read_answer(place, written, lambda text: worths.get(text, Worth.OTHER))
    assert (reading.text, reading.doubt) == (guess, SLASH if waits else "")


def test_a_right_answer_written_with_a_slash_is_guessed_rightly(exam):
    pen, right = exam.pen(1, answers={"Q1 ls": []}), exam.right("Q1 ls")
    for entry, number in zip(exam.place("Q1 ls").entries, right, strict=True):
        pen.row(entry.first[0], number if "/" in number else f"{2 * int(number)}/2")
    exam.grade(saved("page.png", scan(pen.page())))
    waiting = exam.marks().awaiting["Q1 ls"]
    assert waiting.typed.count("/") == 2


def test_an_id_needs_a_long_lead_over_any_that_may_be_a_classmate_s():
    ana, bo = Student("s4107"), Student("s4101")

    def owner(rival, roster, known=()):
        written = Handwriting((chances("4107", {"7": 1 - rival, "1": rival})[:1],))
        return IdMatcher(roster, known).match(written).student

    assert [owner(0.001, [ana, bo]), owner(0.02, [ana]), owner(0.001, [], [ana])] == [ana] * 3
    assert [owner(0.02, [ana, bo]), owner(0.02, [], [ana])] == [None] * 2


def test_an_answer_that_follows_from_another_page_is_expected_too(exam):
    problem = exam.key.papers[0].problems[0]
    slip = problem.answers["lambda"] + 1
    beta = [str(it) for it in problem.part("beta").answer({**problem.answers, "lambda": slip})]
    other = "7" if beta[1][-1] != "7" else "8"
    numbers = [chances(beta[0]), chances(beta[1], {beta[1][-1]: 0.86, other: 0.14})]
    assert weighed(exam, "Q1 beta", numbers, [({"lambda": str(slip)}, {})])[1]
    assert not weighed(exam, "Q1 beta", numbers)[1]


def test_even_a_page_of_noise_is_kept_within_the_budget():
    noise = default_rng(0).integers(0, 256, (1400, 1000), np.uint8)
    assert len(page_picture(Image.fromarray(noise))) <= BYTES_A_PAGE
    assert sum(map(len, answer_pictures(np.split(noise, 5)))) <= BYTES_A_PAGE
