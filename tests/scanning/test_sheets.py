"""Printing answer sheets, and what the key keeps of them."""

import json
import shutil
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest
from bank_files import bank_from
from numpy.random import default_rng
from PIL import Image, ImageOps
from pypdfium2 import PdfDocument
from running import run
from scanned import BANK, PRINTED_AT, ROSTER, Exam, saved

from ridgequiz import generate
from ridgequiz.answers.showing import text
from ridgequiz.bundled import TEMPLATES
from ridgequiz.documents.formats import Pdf
from ridgequiz.documents.scan_sheet import scan_sheet
from ridgequiz.documents.typesetting import typeset
from ridgequiz.errors import BadInput
from ridgequiz.families import family_names
from ridgequiz.model.wording import standard_wording
from ridgequiz.papers.issuing import draw_key
from ridgequiz.papers.key_file import key_bytes, load_key
from ridgequiz.papers.paper import Key, Paper, Student
from ridgequiz.papers.sheet_plan import with_layouts
from ridgequiz.scanning.answers import read_page
from ridgequiz.scanning.images import Side
from ridgequiz.scanning.pages import layouts_of, look_at
from ridgequiz.scanning.simulation.filling import printed_sheets
from ridgequiz.scanning.simulation.scripts import handwritten
from ridgequiz.submissions.script import Script

SAMPLES = Path(__file__).parents[1] / "samples"


def laid_out(problems, page="a4"):
    return with_layouts(Key((Paper("KQRZBD", tuple(problems)),)), page).papers[0]


@pytest.mark.parametrize("page", ["a4", "letter"])
def test_every_family_s_boxes_keep_apart_and_clear_of_the_codes(page):
    problems = [generate(name, 1, "hard") for name in family_names()]
    layout = laid_out([*problems, generate("penalty", 1, predictors=3)], page).layout
    for places in layout.pages:
        rows = {
            row
            for place in places
            for entry in place.entries
            for row in (*entry.first, entry.cancel, *entry.spare)
        }
        rows |= {place.frame for place in places if place.frame}
        for a, b in combinations([*rows, *layout.codes, layout.student_id, layout.name], 2):
            assert max(a.x - b.right, b.x - a.right, a.y - b.bottom, b.y - a.bottom) >= 2
        assert all(it.x >= 10 and it.right <= layout.width - 10 for it in rows)


def sheet_of(paper, page):
    wording = standard_wording()
    form = Pdf("sheet", wording.templates, page)
    source = wording.templates.render("page.typ.j2", page=page)
    return typeset(f"{source}\n{scan_sheet('Exam', paper, paper.layout, wording, form).pages}")


def read_back(problems, page):
    """Write the right answers on a sheet that a printer has shrunk to fit the other size of paper.

    Return what was written and what is read for each problem, and the ink by heading.
    """
    paper = laid_out(problems, page)
    (printed,) = printed_sheets(sheet_of(paper, page), [paper], PRINTED_AT)
    typed = [
        {it.id: text(p.answers[it.id]) for it in p.parts if not (it.symbolic or it.by_hand)}
        for p in problems
    ]
    script = Script(Student("s1"), paper, tuple(typed))
    size = (1240, 1754) if page == "letter" else (1275, 1650)
    read, ink = [{} for _ in problems], {}
    for places, written in zip(
        paper.layout.pages, handwritten(script, printed, default_rng(1)), strict=True
    ):
        sheet = Image.new("L", size, 255)
        sheet.paste(ImageOps.contain(written, (size[0] - 90, size[1] - 90)), (45, 45))
        (seen,) = look_at(Side(Path(saved("page.png", sheet)), 0, ""), layouts_of([paper]))
        answers, inked = read_page(paper, places, seen.answers, [read])
        read, ink = [old | new for old, new in zip(read, answers, strict=True)], ink | inked
    return typed, read, ink


@pytest.mark.parametrize("page", ["a4", "letter"])
@pytest.mark.slow
def test_every_family_s_sheet_reads_back_when_it_is_shrunk_to_fit(page):
    typed, read, ink = read_back([generate(name, 1, "easy") for name in family_names()], page)
    assert read == typed
    assert sum(it.confident for it in ink.values()) >= 0.95 * len(ink)


def test_the_columns_are_headed_where_they_start_and_never_above_a_frame_or_a_matrix():
    formula, matrix = generate("path", 1), generate("penalty", 1, predictors=3)
    paper = laid_out([formula, replace(matrix, parts=matrix.parts[:2])])
    pages = [it.get_textpage() for it in PdfDocument(sheet_of(paper, "a4"))]
    pages = [it for it in pages if "Answer sheet, page" in it.get_text_range()]
    headed = []
    for page, places in zip(pages, paper.layout.pages, strict=True):
        for place in places:
            low, high = ((297 - place.area.y + it) * 72 / 25.4 for it in (0, 4))
            if "Spare" in page.get_text_bounded(0, low, 600, high):
                headed.append((place.question, place.part))
    assert headed == [(1, formula.parts[1].id), (2, matrix.parts[1].id)]


def test_matrices_surds_and_verdicts_read_back_from_letter_shrunk_to_fit_a4():
    matrix, surds = generate("penalty", 1, predictors=3), generate("identity", 1, "hard")
    problems = [replace(matrix, parts=matrix.parts[:1]), replace(surds, parts=surds.parts[:3])]
    typed, read, ink = read_back(problems, "letter")
    assert read == [typed[0], {it: typed[1][it] for it in ("ls", "active")}]
    assert [heading for heading, it in ink.items() if not it.confident] == ["Q2 lambda"]
    assert "frame" in ink["Q2 lambda"].doubt


def test_no_box_or_frame_depends_on_a_paper_s_own_answers():
    problems = generate("identity", 1, "hard"), generate("inactive", 2, "easy")
    key = with_layouts(Key(tuple(Paper(f"P{n}", (it,)) for n, it in enumerate(problems))), "a4")
    surds, whole_numbers = (paper.layout for paper in key.papers)
    assert surds == whole_numbers
    assert all(place.frame for place in surds.places if place.kind == "number")


def test_an_answer_too_large_for_a_page_has_a_frame():
    large = generate("penalty", 1)
    part = replace(large.parts[0], shape=(6, 6))
    (place,) = laid_out([replace(large, parts=(part,))]).layout.places
    assert place.kind == "frame"


def test_papers_and_their_sheets_start_on_fresh_leaves(exam):
    texts = [page.get_textpage().get_text_range() for page in PdfDocument(exam.questions)]
    starts = [at for at, it in enumerate(texts) if "Page 1 of" in it or "sheet, page 1 " in it]
    assert len(starts) == 4 and all(at % 2 == 0 for at in starts)
    assert "on the answer sheet" in " ".join(texts[0].split())


def test_the_key_holds_one_copy_of_a_layout_and_is_otherwise_as_without_it(exam, tmp_path):
    stored = json.loads((exam.folder / "key.json").read_bytes())
    (layout,) = stored["layouts"]
    assert [sheet["layout"] for sheet in stored["sheets"]] == [layout["id"]] * 2
    assert key_bytes(exam.key) == (exam.folder / "key.json").read_bytes()
    plain = draw_key(bank_from(tmp_path, "entries: [{family: penalty}]"), 1)
    assert b"layout" not in key_bytes(plain)


@pytest.mark.parametrize(
    "damage",
    [
        lambda layout: layout.update(id="other"),
        lambda layout: layout["pages"].pop(),
        lambda layout: layout["pages"][0][0]["entries"].pop(),
        lambda layout: layout.update(width=1e9),
    ],
)
def test_a_damaged_layout_is_reported(exam, damage):
    stored = json.loads((exam.folder / "key.json").read_bytes())
    damage(stored["layouts"][0])
    (exam.folder / "key.json").write_text(json.dumps(stored))
    with pytest.raises(BadInput, match="is damaged"):
        load_key(exam.folder)


def test_added_papers_have_sheets_and_leave_the_others_alone(exam):
    Path("now.csv").write_text(ROSTER + "s6000,Cy Diaz\n")
    assert "scans.pdf" in run("worksheet --add-to exam --roster now.csv --format md")
    layouts = [paper.layout for paper in load_key(exam.folder).papers]
    assert layouts == [exam.key.papers[0].layout] * 3
    (questions,) = exam.folder.glob("added-*/questions.pdf")
    assert "Cy Diaz" in PdfDocument(questions)[2].get_textpage().get_text_range()


def test_a_reprint_in_large_print_ends_with_the_same_sheet(exam):
    run("reprint exam --student s4107 --large-print -o large.pdf")
    questions, paper = Path("large.pdf").read_bytes(), exam.key.papers[0]
    (again,), (first,) = (printed_sheets(it, [paper], 2) for it in (questions, exam.questions))
    assert again == first


def test_papers_made_without_scan_take_no_scans():
    Path("class.csv").write_text(ROSTER)
    run("worksheet -n 1 --format md --roster class.csv -o plain")
    assert "without --scan" in run(["grade", "plain", saved("scans.pdf", b"%PDF")], 1)
    Path("class.csv").write_text(ROSTER + "s6000,Cy Diaz\n")
    assert "without --scan" in run("worksheet --add-to plain --roster class.csv --scan", 1)


def test_a_template_that_leaves_out_the_sheet_is_refused():
    own = (TEMPLATES / "papers/paper.typ.j2").read_text("utf-8").replace("paper.scan.pages", "''")
    saved("own/papers/paper.typ.j2", own.encode())
    assert "does not print the answer sheet" in run("worksheet -n 1 --scan --templates own", 1)


@pytest.mark.parametrize("page", ["page-1.png", "page-1.heic"])
def test_a_page_printed_by_the_first_version_is_still_read(page):
    exam = Exam("old")
    shutil.copy(SAMPLES / "key-format-1-scan.json", exam.folder / "key.json")
    exam.grade(SAMPLES / page)
    assert exam.marks().grades[0].score == 10


def test_the_seat_is_on_every_page_of_the_sheet_even_beneath_a_long_name():
    name = "Maria del Carmen Fernández de la Torre y Villanueva-Oyelaran de los Santos"
    Path("bank.yaml").write_text(BANK)
    Path("seats.csv").write_text(f"student,name,room,seat\ns1,{name},Hall #2,B7\n", "utf-8")
    run("worksheet bank.yaml --roster seats.csv --scan -o seated")
    pages = [page.get_textpage() for page in PdfDocument("seated/questions.pdf")]
    sheets = [it for it in pages if "Answer sheet, page" in it.get_text_range()]
    assert len(sheets) == 2
    between_top_codes = [it * 72 / 25.4 for it in (28, 297 - 24, 210 - 28, 297 - 10)]
    for sheet in sheets:
        head = " ".join(sheet.get_text_bounded(*between_top_codes).split())
        assert head == f"{name} s1 Hall #2, Seat B7"
