import re
import shutil
import subprocess
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest
from family_contract import SETTINGS, WORDING
from pypdf import PdfReader

import ridgequiz as rq
from ridgequiz.documents.answer_sheet import answer_sheet
from ridgequiz.documents.formats import FORMATS
from ridgequiz.documents.papers import documents
from ridgequiz.files import publish
from ridgequiz.generation.choices import with_choices
from ridgequiz.model.dice import Dice
from ridgequiz.model.part import written_part
from ridgequiz.model.scheme import Scheme
from ridgequiz.model.wording import Wording
from ridgequiz.papers.paper import Key, Paper, Section, Student

AWKWARD = r"=1+1 #a $b$ <script> \input{x} *c* ../d"
REFERENCE = rq.problem(xtx=[[2, 1], [1, 2]], xty=[4, 2], yty=8, t="13/8")


def paper(code="AAA", count=3, student=None):
    return Paper(
        code, tuple(rq.generate("correlated", code + str(n)) for n in range(count)), student
    )


def printed(key, *formats, wording=WORDING, **options):
    return dict(documents(key, key.papers, formats, wording, **options))


def pages(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages]


@pytest.fixture(scope="module")
def everything():
    """Every family at every level, with multiple choice, written parts and awkward text."""
    problems = [rq.generate(name, 1, level, predictors) for name, level, predictors in SETTINGS]
    problems += [with_choices(p, Dice(1)) for p in problems if p.level == "hard"][::3]
    proof = written_part("why", "Show that:\n\n- one\n- two\n\n$$a = b$$", "By *inspection*.", 4)
    problems.append(replace(REFERENCE, parts=(*REFERENCE.parts, proof), scheme=Scheme(exact=True)))
    sections = (Section(1, AWKWARD, "Answer *all*."),)
    papers = (Paper("AAA", tuple(problems), Student("007", AWKWARD), sections), paper("BBB", 1))
    return printed(Key(papers, title=AWKWARD), *FORMATS)


@pytest.mark.parametrize("ending", FORMATS)
@pytest.mark.slow
def test_every_family_is_printed_in_every_format(everything, ending):
    for name in ("questions", "solutions", "answer-table"):
        content = everything[f"{name}.{ending}"]
        text = " ".join(pages(content)) if ending == "pdf" else content.decode()
        assert re.search(rf"Question {len(SETTINGS)}\b|questionhead\{{{len(SETTINGS)}\}}", text)


def test_users_text_stays_text(everything):
    assert pages(everything["questions.pdf"])[0].count(AWKWARD) >= 2
    for name in ("questions.html", "solutions.html", "answer-table.html"):
        assert everything[name].count(b"<script") == (name == "questions.html")
        assert b"&lt;script&gt;" in everything[name]
    assert rb"\input{" not in everything["questions.tex"]


def test_html_fetches_nothing_and_its_mathematics_is_well_formed(everything):
    page = everything["solutions.html"].decode()
    assert not re.search(r"""(src|href)=|url\(["']?(?!data:)\w|@import""", page)
    assert all(len(ElementTree.fromstring(m)) for m in re.findall(r"<math.*?</math>", page)[:300])


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
@pytest.mark.parametrize("name", ["questions", "solutions", "answer-table"])
def test_the_latex_compiles(everything, tmp_path, name):
    publish(tmp_path, [(n, content) for n, content in everything.items() if n != f"{name}.pdf"])
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", f"{name}.tex"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert result.returncode == 0, result.stdout[-1500:]


@pytest.mark.parametrize(("page", "width"), [("a4", 595), ("letter", 612)])
def test_a_paper_has_its_furniture_and_no_question_is_split(page, width):
    pdf = printed(Key((paper(),)), "pdf", page=page)["questions.pdf"]
    assert round(PdfReader(BytesIO(pdf)).pages[0].mediabox.width) == width
    texts = pages(pdf)
    for words in ("Ridge regression", "Name", "Sheet AAA", "out of 30", "2 decimal places"):
        assert words in texts[0]
    for number, text in enumerate(texts, 1):
        assert f"Page {number} of {len(texts)}" in text
        assert text.count("Question") == text.count("(e)") == text.count("Working") == 1


def test_a_question_taller_than_a_page_loses_nothing():
    story = "\n\n".join(f"Paragraph {number}." for number in range(90))
    key = Key((Paper("AAA", (replace(REFERENCE, preface=story),)),))
    for pdf in printed(key, "pdf").values():
        texts = pages(pdf)
        assert sum("Paragraph" in text for text in texts) > 1
        assert " ".join(texts).count("Paragraph") == 90


def test_each_paper_starts_a_new_leaf():
    key = Key(tuple(paper(f"A{number}") for number in range(10)))  # two batches
    files = printed(key, "pdf")
    texts = pages(files["questions.pdf"])
    assert [index for index, text in enumerate(texts) if "Page 1 of" in text] == [*range(0, 40, 4)]
    assert " ".join(pages(files["solutions.pdf"])).count("Question 3") == 10


def test_separate_papers_hold_one_student_each():
    students = [Student("a/b", "Sample One"), Student("a b", "Sample Two")]
    key = Key(tuple(paper(code, 1, s) for code, s in zip(("AAA", "BBB"), students, strict=True)))
    files = printed(key, "html", separate=True)
    assert b"Sample One" in files["papers/a_b.html"]
    assert b"Sample One" not in files["papers/a_b-2.html"]


@pytest.mark.parametrize("ending", ["html", "md", "tex"])
def test_a_question_paper_reveals_no_seed_family_or_picture(ending):
    key = Key((Paper("AAA", (rq.generate("inactive", 1),)),), seed=987654321)
    text = printed(key, ending)[f"questions.{ending}"].decode()
    assert not re.search(r"987654321|inactive|<svg|pictures/", text)


def test_one_key_gives_the_same_bytes():
    key = Key((paper(count=1),))
    assert printed(key, "pdf") == printed(key, "pdf")
    assert answer_sheet(key, key.papers) == answer_sheet(key, key.papers)


def test_notation_and_letterhead_can_be_changed(tmp_path):
    (tmp_path / "letterhead.md.j2").write_text("Sample College\n\n# << title >>", encoding="utf-8")
    text = printed(Key((paper(),)), "md", wording=Wording("transpose", tmp_path))["questions.md"]
    assert text.startswith(b"Sample College")
    assert rb"X^\top X" in text


def test_a_copy_of_the_html_template_without_boxes_to_type_in_still_prints(tmp_path):
    (tmp_path / "papers").mkdir()
    sample = Path(__file__).parents[1] / "samples" / "paper-1.html.j2"
    edited = sample.read_text(encoding="utf-8").replace("Working", "Rough work")
    (tmp_path / "papers" / "paper.html.j2").write_text(edited, encoding="utf-8")
    page = printed(Key((paper(),)), "html", wording=Wording(folder=tmp_path))["questions.html"]
    assert page.count(b'class="box"') == 15
    assert b"<script" not in page


@pytest.mark.parametrize("template", ["<< missing >>", "<% if %>", "<< title.__class__ >>"])
def test_a_faulty_template_is_named(tmp_path, template):
    (tmp_path / "letterhead.md.j2").write_text(template, encoding="utf-8")
    with pytest.raises(rq.BadInput, match="letterhead"):
        printed(Key((paper(),)), "md", wording=Wording(folder=tmp_path))


def test_the_workbook_keeps_ids_and_answers_as_text():
    key = Key((paper("AAA", 1, Student("007", "=1+1")), paper("BBB", 1, Student("008"))))
    answers = openpyxl.load_workbook(BytesIO(answer_sheet(key, key.papers))).worksheets[0]
    head, first, _ = answers.iter_rows()
    assert [cell.value for cell in head[:5]] == ["student", "name", "sheet", "Q1 ls", "Q1 active"]
    assert [(cell.value, cell.data_type) for cell in first[:2]] == [("007", "s"), ("=1+1", "s")]
    assert answers.column_dimensions["D"].number_format == "@"
