import shutil
from pathlib import Path

import openpyxl
import pypdfium2
import pytest
from PIL import Image
from pypdf import PdfReader
from running import contents, run

from ridgequiz.papers.key_file import load_key

BANK = "duration: 60\nlogo: logo.png\nentries: [{family: penalty}]"
ROSTER = "id,name,seat\n007,Sample Student 07,A10\n008,Sample Student 08,A2\n"


@pytest.fixture(autouse=True)
def exam(tmp_path, monkeypatch):
    """A worksheet whose bank and logo have gone."""
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (20, 10)).save("logo.png")
    Path("bank.yaml").write_text(BANK)
    Path("class.csv").write_text(ROSTER)
    run("worksheet bank.yaml --roster class.csv --paper letter --separate --seed 1 -o exam")
    Path("bank.yaml").unlink()
    Path("logo.png").unlink()


def text_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(pdf).pages).split())


@pytest.mark.parametrize("who", ["007", "7", "'sample student 07'"])
def test_a_reprint_is_the_paper_that_was_issued_and_nothing_else(who):
    before = contents("exam")
    assert "for Sample Student 07 (007)" in run(f"reprint exam --student {who}")
    assert contents("reprint") == {"questions.pdf": before["papers/007.pdf"]}
    assert contents("exam") == before


def test_large_print_has_the_same_code_seat_and_cover():
    run("reprint exam/key.json --student 008 --large-print --solutions -o out/008.pdf")
    assert set(contents("out")) == {"008.pdf", "008-solutions.pdf"}
    code, text = load_key(Path("exam")).issued["008"].id, text_of("out/008.pdf")
    assert all(it in text for it in (code, "Seat A2", "60 minutes", "Working for question 1"))


def test_an_unnamed_paper_is_found_by_its_code():
    run("worksheet -n 1 --versions 3 --format md --separate -o plain")
    code = load_key(Path("plain")).papers[1].id
    assert code in run("reprint plain --student 007", 1)
    assert "with --sheet CODE" in run("reprint plain", 1)
    assert f"Did you mean {code}?" in run(f"reprint plain --sheet {code[:-1]}", 1)
    run(f"reprint plain --sheet {code.lower()}")
    assert contents("reprint") == {"questions.md": Path(f"plain/papers/{code}.md").read_bytes()}


def test_a_lone_paper_needs_no_name_and_lost_templates_are_named():
    Path("house").mkdir()
    Path("house/letterhead.md.j2").write_text("Sample College")
    run("worksheet -n 1 --format md --templates house -o one")
    run("reprint one --large-print -o first")
    assert "Sample College" in text_of("first/questions.pdf")
    shutil.rmtree("house")
    assert "have gone" in run("reprint one --format html -o second")
    assert set(contents("second")) == {"questions.html"}


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("nowhere --student 007", 1, "There is no key.json"),
        ("exam", 1, "Say which, with --student ID or --sheet CODE"),
        ("exam --student 0O7", 1, "Did you mean Sample Student 07 (007)?"),
        ("exam --student ''", 1, "No paper was issued"),
        ("exam --sheet 1", 1, "The key has no sheet '1'"),
        ("exam --student 007 --sheet X", 2, "not both"),
        ("exam --student 007 --large-print --format md", 1, "PDF alone"),
        ("exam --student 007 --format md -o x.pdf", 1, "x.pdf can only be pdf"),
        ("exam --student 007 -o exam/papers/008.pdf", 1, "already exists"),
        ("exam --student 007 --solutions -o exam", 1, "already exists"),
        ("exam --student 007 -o class.csv", 1, "is a file"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(line, status, message):
    before = contents()
    assert message in run(f"reprint {line}", status)
    assert contents() == before


def test_an_exported_quiz_has_no_papers():
    run("export -f penalty --variants 2 --to moodle -o quiz")
    assert "exported quiz" in run("reprint quiz --sheet X", 1)


def test_the_answer_sheet_and_solutions_follow_the_pile():
    table = openpyxl.load_workbook("exam/answers.xlsx").worksheets[0]
    assert [cell.value for cell in table["A"]] == ["student", "008", "007"]
    solutions = text_of("exam/solutions.pdf")
    assert solutions.index("Seat A2") < solutions.index("Seat A10")


def test_late_arrivals_get_the_cover_and_can_be_reprinted():
    late = "009,Sample Student 09,\n010,Sample Student 10,B2\n"
    Path("class.csv").write_text(ROSTER.replace("A10", "A11") + late)
    said = run("worksheet --add-to exam --roster class.csv")
    assert "not used for Sample Student 07" in said
    assert "share answers with a neighbour: Sample Student 09" in said
    run("reprint exam --student 010 -o again.pdf")
    assert Path("again.pdf").read_bytes() == Path("exam/added-1/papers/010.pdf").read_bytes()
    assert PdfReader("again.pdf").pages[0].images


def test_two_students_in_one_seat_write_nothing():
    Path("class.csv").write_text(ROSTER + "009,Sample Student 09,a2\n")
    before = contents()
    assert "as has Sample Student 08" in run("worksheet --roster class.csv -o other", 1)
    assert contents() == before


def test_neighbours_who_must_share_an_answer_are_warned_of():
    Path("bank.yaml").write_text("entries: [{family: lasso}, {xtx: [[2]], xty: [4], lambda: 1}]")
    said = run("worksheet bank.yaml --roster class.csv --format md -o fixed")
    assert "where the bank fixes the numbers: Q2." in said


def test_a_part_with_too_few_values_for_the_seats_is_warned_of():
    Path("bank.yaml").write_text("entries: [{family: identity, level: easy, parts: [lambda]}]")
    seats = [f"s{row}{number},{row}{number}" for row in "ABCDEF" for number in range(1, 9)]
    Path("class.csv").write_text("\n".join(["id,seat", *seats[::3]]))
    run("worksheet bank.yaml --roster class.csv --format md --seed 1 -o few")
    Path("class.csv").write_text("\n".join(["id,seat", *seats]))
    assert "share the main answer to Q1" in run("worksheet --add-to few --roster class.csv")


def test_an_answer_sheet_to_scan_is_the_same_in_large_print():
    Path("bank.yaml").write_text("duration: 60\nentries: [{family: correlated}]")
    run("worksheet bank.yaml --roster class.csv --scan --format md --separate -o scan")
    run("reprint scan --student 007 -o usual")
    assert contents("usual") == {"questions.pdf": Path("scan/papers/007.pdf").read_bytes()}
    run("reprint scan --student 007 --large-print -o large")
    pdfs = [pypdfium2.PdfDocument(f"{name}/questions.pdf") for name in ("usual", "large")]
    usual, large = [pdf[len(pdf) - 1].render(scale=2).to_pil().tobytes() for pdf in pdfs]
    assert usual == large and "Answer sheet, page 1" in text_of("large/questions.pdf")
    assert "only a PDF" in run("reprint scan --student 007 --format md", 1)
