"""answers.xlsx: the workbook into which answers are typed."""

from collections.abc import Sequence
from io import BytesIO

import xlsxwriter

from ridgequiz.papers.paper import GUIDE_TAB, Key, Paper, part_heading
from ridgequiz.tables.writing import CREATED

_GUIDE = (
    "Fill in the Answers tab, a row for each student, then run: ridgequiz grade FOLDER THIS-FILE",
    "Type answers as they were written: 5/4, 1.25, sqrt(2)/2, (5/4, 1/4), [2, 1; 1, 2], yes, B.",
    "Leave a cell empty if there is no answer.",
    "A written part's column takes the student's words, or nothing. Its marks go in overrides.csv.",
    "The cells are formatted as text so that 5/4 does not become a date. Paste values only.",
)


def answer_sheet(key: Key, papers: Sequence[Paper]) -> bytes:
    """A column a part, and a row ready for each student that the papers name.

    A cell is grey where the student's paper does not ask that part.
    """
    named = [(paper, paper.student) for paper in papers if paper.student]
    columns = {"student": [student.id for _, student in named]}
    if any(student.name not in ("", student.id) for _, student in named):
        columns["name"] = [student.name for _, student in named]
    if len(key.papers) > 1:
        columns["sheet"] = [paper.id for paper, _ in named]
    fixed = len(columns)
    headings = _part_headings(papers)
    columns |= {heading: [] for heading in headings}

    content = BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:
        workbook.set_properties({"created": CREATED})
        as_text = workbook.add_format({"num_format": "@"})
        head = workbook.add_format({"bold": True, "bg_color": "#E8ECF1", "bottom": 1})
        answers = workbook.add_worksheet("Answers")
        answers.set_column(0, fixed - 1, 22, as_text)
        answers.set_column(fixed, len(columns) - 1, 15, as_text)
        answers.freeze_panes(1, 1)
        for column, (heading, cells) in enumerate(columns.items()):
            answers.write_string(0, column, heading, head)
            for row, cell in enumerate(cells, 1):
                answers.write_string(row, column, cell, as_text)
            if headings.get(heading):
                hint = {"validate": "any", "input_message": f"Question {headings[heading]}"}
                answers.data_validation(1, column, max(len(named), 1000), column, hint)
        unasked = workbook.add_format({"num_format": "@", "bg_color": "#D0D0D0"})
        for row, (paper, _) in enumerate(named, 1):
            asked = _part_headings([paper])
            for column, heading in enumerate(headings, fixed):
                if heading not in asked:
                    answers.write_blank(row, column, None, unasked)
        workbook.add_worksheet(GUIDE_TAB).write_column(0, 0, _guide(key))
    return content.getvalue()


def _guide(key: Key) -> tuple[str, ...]:
    """The guide's lines. With no column of codes, it says which paper the answers are to."""
    if len(key.papers) > 1:
        return _GUIDE
    keep = "Keep this tab: the code below stops these answers being marked against another paper."
    return (*_GUIDE, "", keep, f"Sheet: {key.papers[0].id}")


def _part_headings(papers: Sequence[Paper]) -> dict[str, str]:
    """Each heading, with what the papers call that part, or "" if they differ."""
    places: dict[tuple[int, str], str] = {}
    for paper in papers:
        for number, problem in enumerate(paper.problems, 1):
            for part_id, letter in problem.letters.items():
                if places.setdefault((number, part_id), letter) != letter:
                    places[number, part_id] = ""
    return {
        part_heading(number, part_id): letter and f"{number}({letter})"
        for (number, part_id), letter in sorted(places.items(), key=lambda place: place[0][0])
    }
