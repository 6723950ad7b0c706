"""Piles of pages, good and bad, from `grade` into the record and the feedback."""

import base64
import io
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFilter
from pypdf import PdfWriter
from pypdfium2 import PdfDocument
from running import run
from scanned import ROSTER, Exam, saved, scan

from ridgequiz import limits
from ridgequiz.marking.marks import Status
from ridgequiz.scanning.simulation.spoiling import jpeg, pdf_of
from ridgequiz.workflows import scans
from ridgequiz.workflows.grade import GradeRequest, grade_class

BLANK = Image.new("L", (1240, 1754), 255)
NO_CODE = Image.new("L", (600, 800), 255)
ImageDraw.Draw(NO_CODE).text((100, 100), "Rough working\n" * 12, 0, font_size=40)


def override(exam, heading, answer):
    rows = f"student,part,answer,marks,reason\ns4107,{heading},{answer},,Looked at\n"
    (exam.folder / "overrides.csv").write_text(rows)
    exam.grade()


@pytest.fixture
def looked_at(monkeypatch):
    """The source of each page that is read."""
    sources, look_at = [], scans.look_at
    monkeypatch.setattr(
        scans, "look_at", lambda side, **it: sources.append(side.source) or look_at(side, **it)
    )
    return sources


def test_right_answers_are_settled_and_all_else_waits_with_its_ink(exam):
    first = exam.page(1, answers={"Q1 rss": ["77"], "Q1 lambda": []})
    pages = [exam.page(2), BLANK, first, BLANK]
    said = exam.grade(saved("scans.pdf", pdf_of(scan(it, n) for n, it in enumerate(pages))))
    assert "2 blank pages were passed over in scans.pdf" in said and "Held" not in said
    marks = exam.marks()
    waiting = {heading: it.typed for heading, it in marks.awaiting.items()}
    assert waiting == {"Q1 lambda": "", "Q1 rss": "77", "Q2 explain": ""}
    assert marks.script.ink.keys() == marks.parts.keys()
    assert [at for at, ink in marks.script.ink.items() if not ink.confident] == ["Q2 explain"]

    Path("scans.pdf").unlink()
    override(exam, "Q1 rss", "77")
    assert exam.marks().parts["Q1 rss"].status is Status.WRONG
    run("grade exam")
    page = Path("exam/feedback/s4107.html").read_text("utf-8")
    pictures = re.findall(r'src="data:image/png;base64,(.*?)"', page)
    assert len(pictures) == 7 and "You typed" not in page and "checked how this was read" in page
    assert Image.open(io.BytesIO(base64.b64decode(pictures[0]))).width > 300
    run("grade exam --feedback pdf")
    document = PdfDocument("exam/feedback/s4107.pdf")
    assert sum(it.get_textpage().get_text_range().count("You wrote") for it in document) == 7


def test_a_missing_page_is_named_and_waits_until_it_comes(exam):
    said = exam.grade(saved("one.png", exam.page(1)))
    assert "Missing pages: Ana Lee (s4107): page 2 of answer sheet" in said
    assert exam.marks().parts["Q2 beta"].status is Status.PENDING
    assert "Missing" not in exam.grade(saved("two.png", exam.page(2)))
    assert exam.marks().parts["Q2 beta"].status is Status.CORRECT


def test_an_interrupted_run_carries_on_and_a_repeated_one_changes_nothing(exam, looked_at):
    saved("scans.pdf", pdf_of([exam.page(1), BLANK, exam.page(2)]))

    def interrupted(items, *_):
        yield next(items)
        yield next(items)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        grade_class(GradeRequest(exam.folder, [Path("scans.pdf")]), interrupted)
    exam.grade("scans.pdf")
    standing, marks = exam.ledger().standing, Path("exam/marks.csv").read_bytes()
    assert "changed" not in exam.grade("scans.pdf")
    exam.grade("scans.pdf", "-o", "other")
    assert looked_at == [f"scans.pdf, page {n}" for n in (1, 2, 3)]
    assert exam.ledger().standing == standing
    assert Path("exam/marks.csv").read_bytes() == Path("other/marks.csv").read_bytes() == marks
    exam.grade(saved("bo.png", exam.page(1, paper=1)), "--fresh")
    assert exam.ledger().students_in(".") == ["s5230"]


def test_a_second_scan_is_named_and_disturbs_no_decision(exam):
    page = exam.page(1, answers={"Q1 rss": ["77"], "Q1 lambda": []})
    exam.grade(saved("first.png", scan(page, 1)))
    override(exam, "Q1 rss", "77")
    said = exam.grade(saved("again.png", scan(page, 2)))
    assert re.search(r"twice: again.png is page 1 of .* which was read from first.png", said)
    said = exam.grade(saved("darker.png", exam.page(1, answers={"Q1 rss": ["77"]})))
    (held,) = exam.ledger().held
    assert "darker.png: It is a second scan" in said and "differs in Q1 lambda." in said
    run(f"adjust exam --assign {held.name}=s4107 --reason Pencil")
    marks = exam.marks()
    assert marks.parts["Q1 lambda"].status is Status.CORRECT
    assert marks.parts["Q1 rss"].status is Status.WRONG and not marks.set_aside


def test_a_second_scan_of_a_frame_is_held_only_if_it_shows_more(exam):
    pen = exam.pen(2)
    files = [saved(f"{seed}.png", scan(pen.page(), seed)) for seed in (1, 2)]
    pen.freely(exam.place("Q2 explain").frame, "       345")
    said = exam.grade(
        *files, saved("3.png", scan(pen.page())), saved("4.png", Path("1.png").read_bytes())
    )
    assert [it.receipt.source for it in exam.ledger().held] == ["3.png"]
    assert "2.png is page 2" in said and "4.png is a copy of 1.png" in said


def test_a_page_with_no_code_is_held_in_its_place_with_its_neighbours(exam):
    blurred = exam.page(2).filter(ImageFilter.GaussianBlur(4))
    said = exam.grade(saved("scans.pdf", pdf_of([exam.page(1), blurred, NO_CODE, exam.page(1, 1)])))
    assert "scans.pdf, page 2: It looks blurred" in said
    assert "page 3: It has no code that can be read. It comes after scans.pdf, page 1" in said
    for held in exam.ledger().held:
        assert held.cause.endswith("may be from Ana Lee (s4107) or Bo Chen (s5230).")
        (picture,) = Path("exam/attachments", held.name).iterdir()
        assert picture.stat().st_size <= 150_000


def test_one_torn_corner_is_mentioned_and_two_need_another_scan(exam):
    torn = exam.page(1)
    torn.paste(255, (0, 0, 200, 160))
    said = exam.grade(saved("torn.png", torn))
    assert re.search(r"torn.png is page 1 of .* no readable code at its top left corner", said)
    assert exam.marks().grades[0].score == 10
    said = exam.grade(saved("half.png", exam.page(2).crop((0, 0, 1240, 1400))))
    assert re.search(r"half.png: It is page 2 .* Ana Lee .* cut off: 2 of its corner codes", said)
    said = exam.grade(saved("whole.png", exam.page(2)))
    assert "half.png could not be read, but whole.png" in said and not exam.ledger().held


def test_an_unread_page_can_be_assigned_and_typed_from_its_picture(exam):
    exam.grade(saved("half.png", exam.page(1).crop((0, 0, 1240, 1400))))
    run(f"adjust exam --assign {exam.ledger().held[0].name}=s4107 --reason Torn")
    override(exam, "Q1 active", exam.right("Q1 active")[0])
    assert exam.marks().score > 0 and "Q1 rss" in exam.marks().awaiting


def test_pages_of_another_exam_or_printing_are_held(exam, unnamed):
    letter = Exam("letter", "--roster ROSTER --paper letter")
    said = exam.grade(saved("letter.png", letter.page(1)))
    assert "letter.png: It is from another exam or printing" in said and "layout" in said
    stored = (exam.folder / "key.json").read_text()
    (letter.folder / "key.json").write_text(stored.replace("s4107", "s4108"))
    assert "has another student" in letter.grade(saved("ana.png", exam.page(1)))
    stored = (unnamed.folder / "key.json").read_text().replace(exam.key.papers[0].id, "KQRZBD")
    (unnamed.folder / "key.json").write_text(stored)
    assert f"sheet {exam.key.papers[0].id} is not in this key" in unnamed.grade("letter.png")


def test_two_pages_in_one_photo_are_both_read_unless_they_are_copies_of_one(exam):
    photo = Image.new("L", (2600, 1850), 120)
    photo.paste(exam.page(1), (30, 40))
    photo.paste(exam.page(2), (1320, 40))
    assert "is one of 2 pages in one picture" in exam.grade(saved("both.jpg", jpeg(photo)))
    assert list(exam.marks().awaiting) == ["Q2 explain"]
    for x in (30, 1320):
        photo.paste(exam.page(1, 1), (x, 40))
    assert "Two copies of it are in one picture" in exam.grade(saved("same.jpg", jpeg(photo)))


def test_a_page_of_working_is_kept_with_its_student(exam):
    working = PdfDocument(exam.questions)[0].render(scale=150 / 72).to_pil().convert("L")
    exam.grade(saved("scans.pdf", pdf_of([scan(working).rotate(180), exam.page(1)])))
    assert not exam.ledger().held and len(list(Path("exam/attachments/s4107").iterdir())) == 1


def test_folders_and_zips_are_searched_and_a_student_s_own_photo_stays_an_attachment(exam):
    saved("in/Ana Lee/sheet.png", exam.page(1))
    saved("in/Ana Lee/rough.png", NO_CODE)
    saved("in/IMG_0007.jpg", jpeg(NO_CODE))
    saved("in/broken.pdf", b"%PDF-1.4 and no more")
    saved("in/Bo Chen.txt", b"Q1 active: yes")
    tiff = io.BytesIO()
    exam.page(2).save(tiff, "TIFF", save_all=True, append_images=[BLANK.copy()])
    with zipfile.ZipFile("in/more.zip", "w") as archive:
        archive.writestr("pages.tiff", tiff.getvalue())
    said = exam.grade("in")
    assert list(exam.marks().awaiting) == ["Q2 explain"] and exam.marks("s5230").typed
    assert (
        Path("exam/attachments/s4107/rough.png").read_bytes()
        == Path("in/Ana Lee/rough.png").read_bytes()
    )
    assert {it.receipt.source for it in exam.ledger().held} == {"in/IMG_0007.jpg", "in/broken.pdf"}
    assert "in/broken.pdf is cut short" in said


def test_a_named_page_in_another_student_s_folder_is_held(exam):
    saved("in/Bo Chen/sheet.png", exam.page(1))
    assert "for Ana Lee (s4107), but is filed under Bo Chen (s5230)" in exam.grade("in")
    assert not exam.ledger().marked


def locked(content):
    writer, output = PdfWriter(clone_from=io.BytesIO(content)), io.BytesIO()
    writer.encrypt("secret")
    writer.write(output)
    return output.getvalue()


@pytest.mark.parametrize(
    ("name", "spoil", "message"),
    [
        ("bad.pdf", locked, "bad.pdf needs a password"),
        ("bad.pdf", lambda pdf: pdf[: len(pdf) // 2], "bad.pdf is cut short"),
        ("bad.pdf", lambda _: b"%PDF-1.7\n%%EOF", "bad.pdf is a damaged or empty PDF"),
        ("bad.jpg", lambda _: b"", "bad.jpg is damaged"),
        ("bad.heic", lambda _: b"\0\0\0\x18ftypheic" + bytes(40), "bad.heic is damaged"),
    ],
)
def test_a_bad_file_is_refused_before_any_page_is_entered(exam, name, spoil, message):
    bad = saved(name, spoil(pdf_of([NO_CODE])))
    assert message in exam.grade(saved("good.png", NO_CODE), bad, status=1)
    assert not Path("exam/record.sqlite").exists()


def test_a_photo_that_is_cut_short_is_held(exam):
    assert "H1, cut.jpg: cut.jpg is damaged" in exam.grade(saved("cut.jpg", jpeg(NO_CODE)[:2000]))


def test_a_picture_that_is_no_page_is_held(exam):
    odd = {"thin.png": BLANK.resize((9000, 2)), "dark.png": BLANK.point([0] * 256)}
    exam.grade(*[saved(*file) for file in odd.items()])
    assert len(exam.ledger().held) == 2


def test_too_many_pages_or_pixels_are_refused_at_once(exam, monkeypatch, looked_at):
    files = saved("scans.pdf", pdf_of([NO_CODE, BLANK])), saved("page.png", BLANK)
    monkeypatch.setattr(limits, "SCANNED_PAGES", 2)
    assert "the limit is 2 at a time" in exam.grade(*files, status=1)
    monkeypatch.setattr(limits, "PAGE_PIXELS", 10**6)
    assert "scans.pdf, page 2 is over the limit of 1,000,000" in exam.grade(files[0], status=1)
    assert "page.png is over the limit" in exam.grade(files[1], status=1)
    assert not looked_at


def test_written_ids_are_matched_with_the_roster_or_held_with_their_ink(unnamed):
    pages = [unnamed.page(1, 0, student_id="4107"), unnamed.page(1, 0, student_id="9999")]
    pages += [unnamed.page(2, 0), unnamed.page(2, 1, student_id="4107")]
    said = unnamed.grade(saved("scans.pdf", pdf_of(pages)))
    assert "seems to be 4107. Confirm it" in said and not unnamed.ledger().marked
    said = unnamed.grade("scans.pdf", "--roster", saved("class.csv", ROSTER.encode()))
    assert unnamed.marks().student.name == "Ana Lee" and unnamed.marks().grades[0].score == 10
    assert "9999, which is not on the roster" in said and "No student id is written" in said
    assert "It has the id of Ana Lee (s4107), who sat sheet" in said
    assert all(it.receipt.ink and it.receipt.attachments for it in unnamed.ledger().held)


@pytest.mark.parametrize("other", [{"paper": 1}, {"seed": 1}], ids=["version", "writing"])
def test_two_students_pages_with_one_id_are_both_held_until_a_person_says(unnamed, other):
    pages = [unnamed.page(1, student_id="4107", **it) for it in (other, {})]
    pile = saved("scans.pdf", pdf_of(pages)), "--roster", saved("class.csv", ROSTER.encode())
    said = unnamed.grade(*pile)
    assert "settle them: 2 pages." in said and not unnamed.ledger().marked
    assert (
        "page 1: It is page 1 of" in said
        and "but so, it seems, has scans.pdf, page 2, which" in said
    )
    held = unnamed.ledger().held
    assert all(Path("unnamed/attachments", it.name, "student_id.png").exists() for it in held)
    unnamed.grade(*pile)
    assert {it.number: it for it in unnamed.ledger().held} == {it.number: it for it in held}
    first = next(it.name for it in held if it.receipt.page.position == 1)
    run(f"adjust unnamed --assign {first}=s5230 --reason Named")
    unnamed.grade(*pile)
    assert unnamed.marks().grades[0].score == 10 and not unnamed.ledger().held
    assert unnamed.marks("s5230").script.ink


@pytest.mark.parametrize("order", [1, -1])
def test_a_page_whose_id_is_unclear_also_stops_another_with_that_id(unnamed, order):
    pages = [unnamed.page(1, 0, student_id="4107"), unnamed.page(1, 1, student_id="41 07")]
    unnamed.grade(
        saved("scans.pdf", pdf_of(pages[::order])), "--roster", saved("class.csv", ROSTER.encode())
    )
    assert len(unnamed.ledger().held) == 2 and not unnamed.ledger().marked


def test_an_unnamed_page_that_is_scanned_twice_stays_its_student_s(unnamed):
    page = unnamed.page(1, student_id="4107")
    pile = saved("scans.pdf", pdf_of([scan(page, 1), scan(page, 2)]))
    assert "adds nothing" in unnamed.grade(pile, "--roster", saved("class.csv", ROSTER.encode()))
    assert unnamed.marks().grades[0].score == 10 and not unnamed.ledger().held


def test_assigning_a_page_settles_just_those_that_are_certainly_the_same_student_s(unnamed):
    shared = [unnamed.page(n, 0, student_id=id) for id in ("4107", "5230") for n in (1, 2)]
    unnamed.grade(saved("scans.pdf", pdf_of([*shared, unnamed.page(1, 1), unnamed.page(2, 1)])))
    other = unnamed.key.papers[1].id
    assert "is a page of sheet" in run(
        f"adjust unnamed --assign H1=ana --sheet {other} --reason x", 1
    )
    run("adjust unnamed --assign H1=ana --assign H6=cy --reason Checked")
    assert [it.name for it in unnamed.ledger().held] == ["H3", "H4"]
    for student in ("ana", "cy"):
        marks = unnamed.marks(student)
        assert list(marks.awaiting) == ["Q2 explain"] and len(marks.script.ink) == 7


@pytest.mark.parametrize(
    ("written", "owner"),
    [("5230", None), ("4108", None), ("52 30", None), ("41 07", "s4107"), ("4107", "s4107")],
)
def test_assigning_a_page_leaves_one_that_has_someone_else_s_id(unnamed, written, owner):
    pages = unnamed.page(1), unnamed.page(2, student_id=written)
    unnamed.grade(saved("scans.pdf", pdf_of(map(scan, pages))))
    run("adjust unnamed --assign H1=s4107 --reason Named")
    (second,) = [it for it in unnamed.ledger().standing.values() if it.page.number == 2]
    assert (second.student and second.student.id) == owner


def test_a_large_pile_is_read_by_several_processes(exam, sent_to_workers):
    exam.grade(saved("scans.pdf", pdf_of([BLANK, BLANK, exam.page(2), exam.page(1), BLANK])))
    assert list(exam.marks().awaiting) == ["Q2 explain"]
    assert any("page 3" in getattr(it, "source", "") for it in sent_to_workers)


def test_typed_answers_load_nothing_that_scans_need(exam):
    saved("typed.csv", b"student,Q1 active\ns4107,yes\n")
    program = (
        "import sys; from ridgequiz.cli import main;"
        "main(['grade', 'exam', 'typed.csv'], standalone_mode=False);"
        "assert not {'numpy', 'PIL', 'zxingcpp', 'segno', 'pypdfium2'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)
