"""Word files, an LMS's online text, and the file that an HTML paper saves."""

import pytest
from handed_in import read_one, typed, word_file
from hypothesis import given
from hypothesis import strategies as st
from response_files import BOUND

from ridgequiz import limits
from ridgequiz.answers.reading import read
from ridgequiz.errors import BadInput, UnreadableAnswer
from ridgequiz.marking.marker import mark_response
from ridgequiz.submissions.rich_text import rich_text
from ridgequiz.submissions.saved_answers import saved_submission
from ridgequiz.submissions.slots import outline_of, slots_for


def right_parts(submission):
    slots = slots_for(submission.headings, outline_of([BOUND]))
    pairs = zip(slots, submission.texts, strict=True)
    marks = mark_response(BOUND, {slot.part_id: text for slot, text in pairs if text}).parts
    return [part_id for part_id, mark in marks.items() if mark.status.value == "correct"]


def run(text, style=""):
    return f"<w:r><w:rPr>{style}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(text, more="", style=""):
    return f"<w:p><w:pPr>{style}</w:pPr>{run(text)}{more}</w:p>"


def item(text, list_id, depth=0):
    place = f'<w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/>'
    return paragraph(text, style=f"<w:numPr>{place}</w:numPr>")


def level(depth, style, pattern):
    settings = f'<w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{pattern}"/>'
    return f'<w:lvl w:ilvl="{depth}">{settings}</w:lvl>'


NUMBERING = (
    f'<w:abstractNum w:abstractNumId="0">{level(0, "decimal", "%1.")}'
    f"{level(1, 'lowerLetter', '%2.')}{level(2, 'bullet', 'o')}</w:abstractNum>"
    f'<w:abstractNum w:abstractNumId="1">{level(0, "lowerLetter", "(%1)")}</w:abstractNum>'
    '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    '<w:num w:numId="2"><w:abstractNumId w:val="1"/><w:lvlOverride w:ilvl="0">'
    '<w:startOverride w:val="3"/></w:lvlOverride></w:num>'
)


def test_word_lists_count_as_word_shows_them(tmp_path):
    body = item("", 1) + item("(2, 0)", 1, 1) + paragraph("") + item("", 1, 1) + item("", 1, 1)
    body += item("1", 1, 2) + item("", 1) + item("(3, 4)", 1, 1)
    body += paragraph("Q3") + item("7", 2) + paragraph("8", style='<w:pStyle w:val="Parts"/>')
    listed = '<w:pPr><w:numPr><w:numId w:val="2"/></w:numPr></w:pPr>'
    styles = f'<w:style w:type="paragraph" w:styleId="Parts">{listed}</w:style>'
    submission = read_one(tmp_path, "a.docx", word_file(body, numbering=NUMBERING, styles=styles))
    expected = {"Q1(a)": "(2, 0)", "Q1(c)": "1", "Q2(a)": "(3, 4)", "Q3(c)": "7", "Q3(d)": "8"}
    assert typed(submission) == expected
    assert not submission.attachments


@pytest.mark.parametrize("kind", ["word", "html"])
@pytest.mark.parametrize(
    "rows",
    [
        [["1(c)", "1"], ["1(e)", "7/8"]],
        [["c", "1"], ["e", "7/8"]],
        [["lambda", "1"], ["RSS", "7/8"]],
        [["1(c)", "lambda = 1"], ["1(e)", "rss = 7/8"]],
        [["1(c)", "1", "1(e)", "7/8"]],
        [["1(c)", "1(e)"], ["1", "7/8"]],
        [["Part", "Answer"], ["(c)", "1"], ["(e)", "7/8"]],
        [["Question", "Part", "Answer"], ["1", "c", "1"], ["", "e", "7/8"]],
        [
            ["Part", "Question", "Answer", "Marks"],
            ["1c", "Find 2λ - 1", "1", "3"],
            ["1e", "", "7/8"],
        ],
    ],
)
def test_a_table_in_a_document_may_run_down_or_across(tmp_path, rows, kind):
    if kind == "word":
        cells = ["".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows]
        table = "".join(f"<w:tr>{row}</w:tr>" for row in cells)
        file = "a.docx", word_file(f"{paragraph('Question 1')}<w:tbl>{table}</w:tbl>")
    else:
        table = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in rows)
        file = "onlinetext.html", f"<h2>Question 1</h2><table>{table}</table>"
    submission = read_one(tmp_path, *file)
    assert right_parts(submission) == ["lambda", "rss"]
    assert bool(submission.attachments) == ("Marks" in rows[0])


def test_a_class_in_one_documents_table_is_not_taken_for_one_student(tmp_path):
    table = "<table><tr><td>student<td>1(c)<tr><td>ann<td>1<tr><td>ben<td>2</table>"
    with pytest.raises(BadInput, match="copy it into a spreadsheet"):
        read_one(tmp_path, "onlinetext.html", table)


def maths(tag, **parts):
    inside = "".join(f"<m:{name}>{xml}</m:{name}>" for name, xml in parts.items())
    return f"<m:{tag}>{inside}</m:{tag}>"


def symbols(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


def fraction(top, bottom):
    return maths("f", num=symbols(top), den=symbols(bottom))


ROOT = maths("rad", deg="", e=symbols("2"))
COLUMN = f"<m:m>{maths('mr', e=fraction(5, 4))}{maths('mr', e=symbols('-1'))}</m:m>"


def equation_answer(folder, xml):
    return read_one(folder, "a.docx", word_file(paragraph("1(c) ", f"<m:oMath>{xml}</m:oMath>")))


@pytest.mark.parametrize(
    ("xml", "text", "shape"),
    [
        (symbols("λ=") + fraction("1+2", "2+2"), "3/4", ()),
        (symbols("1") + fraction(1, 4), "5/4", ()),
        (symbols("1/") + fraction(1, 4), "4", ()),
        (fraction(1, 2) + ROOT, "sqrt(2)/2", ()),
        (maths("f", num=ROOT, den=fraction(1, 2)), "2*sqrt(2)", ()),
        (maths("sSup", e=fraction(3, 2), sup=symbols("2")), "9/4", ()),
        (maths("sSup", e=symbols("10"), sup=symbols("-2")), "1/100", ()),
        (maths("d", e=fraction(5, 4) + symbols(",") + fraction(1, 4)), "(5/4, 1/4)", (2,)),
        (maths("d", e=COLUMN), "(5/4, -1)", (2,)),
    ],
)
def test_word_equations_keep_their_value(tmp_path, xml, text, shape):
    (answer,) = equation_answer(tmp_path, xml).texts
    assert read(answer, shape).value == read(text, shape).value


@pytest.mark.parametrize(
    "xml", [symbols("3") + maths("rad", deg=symbols("3"), e=symbols("8")), maths("nary", e=ROOT)]
)
def test_an_equation_with_no_spelling_is_left_for_a_person(tmp_path, xml):
    submission = equation_answer(tmp_path, xml)
    assert submission.attachments
    with pytest.raises(UnreadableAnswer):
        read(submission.texts[0], ())


def test_raised_crossed_out_and_pictured_answers_are_not_misread(tmp_path):
    body = paragraph("1(c) 3", run("2", '<w:vertAlign w:val="superscript"/>'))
    body += paragraph("1(d) ", "<w:r><w:drawing/></w:r>")
    body += paragraph("1(e) ", run("5", "<w:strike/>") + run("7"))
    content = word_file(body, header1=paragraph("Name: Ann Alder") + paragraph("1. Statistics"))
    submission = read_one(tmp_path, "a.docx", content)
    assert submission.texts == ["3^2", "[picture]", "7"]
    assert submission.attachments == (("a.docx", content),)
    assert submission.student.name == "Ann Alder"


def test_a_word_files_size_is_limited(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "WORD_BYTES", 100)
    with pytest.raises(BadInput, match="the limit"):
        read_one(tmp_path, "a.docx", word_file(paragraph("1c 1")))


@pytest.mark.parametrize(
    "html",
    [
        "<title>1(a) 5</title><p>1(c)&nbsp;1<br>1(e)\n<b>7</b>/8</p>",
        '<ol><li><ol type="a" start="3"><li><p>1</p></li><li></li><li>7/8</li></ol></li></ol>',
        '<ol style="list-style-type: lower-alpha"><li></li><li></li><li>1</li></ol>(e) 7/8',
        "<ul><li>1(c) <del>2</del> 1<sup>2</sup></li><li>1(e) \\(\\frac{7}{8}\\)</li></ul>",
        "<pre>1c 1\n1e 7/8</pre>",
    ],
)
def test_online_text_is_read_as_a_browser_shows_it(tmp_path, html):
    assert right_parts(read_one(tmp_path, "onlinetext.html", html)) == ["lambda", "rss"]


TAGS = [
    "<table>",
    "</table>",
    "<tr>",
    "<td>",
    "</td>",
    "<ol>",
    "</ol>",
    "<li>",
    "</li>",
    "<sup>",
    "<![",
    "<!",
    "1(c)",
    "answer",
    "2",
]


@given(st.lists(st.sampled_from(TAGS), max_size=14))
def test_any_html_gives_lines_or_a_message(pieces):
    try:
        rich_text("".join(pieces), "a.html", ["lambda"])
    except BadInput as fault:
        assert "a.html" in str(fault)


AWKWARD = [
    "- 2",
    "Q1 rss: 7",
    "Name: Ben",
    "Thanks",
    "---",
    "| ",
    "\n",
    "\t",
    "\u2028",
    '"',
    ",",
    " ",
]


@given(
    st.lists(st.lists(st.sampled_from(AWKWARD)).map("".join), min_size=1, max_size=3),
    st.sampled_from(["\n", "\r\n"]),
)
def test_a_saved_papers_answers_are_taken_verbatim(answers, line_end):
    lines = ["ridgequiz answers", "Student: 007", "Name: Ann Alder", "Sheet: KQRZBD", ""]
    lines += [f"Q{n} beta: " + text.replace("\n", "\n| ") for n, text in enumerate(answers, 1)]
    submission = saved_submission("\n".join([*lines, ""]).replace("\n", line_end), "a.txt")
    assert submission.texts == answers
    assert (submission.student.id, submission.code, submission.fault) == ("007", "KQRZBD", "")


def test_a_saved_paper_that_was_edited_past_reading_is_held(tmp_path):
    content = "\ufeffridgequiz answers\nQ1 beta:\n|\n| 2\n1(e) 7/8\n"
    submission = read_one(tmp_path, "a.txt", content)
    assert typed(submission) == {"Q1 beta": "\n\n2", "other lines": "1(e) 7/8"}
    assert "'1(e) 7/8' belongs to no answer" in submission.fault
