"""A quiz as a QTI 1.2 zip for Canvas: a group for each question, which picks one variant."""

import hashlib
import re
from collections.abc import Mapping
from itertools import count
from typing import Any

from ridgequiz.errors import BadInput
from ridgequiz.files import File
from ridgequiz.lms.credit import right_spellings
from ridgequiz.lms.gaps import Gap, gaps_of
from ridgequiz.lms.question import write_question
from ridgequiz.lms.variants import Quiz
from ridgequiz.lms.zips import zipped
from ridgequiz.markup import html
from ridgequiz.markup.characters import one_line
from ridgequiz.model.problem import Problem
from ridgequiz.model.scheme import plain_marks
from ridgequiz.model.wording import Wording
from ridgequiz.papers.paper import Paper

_Written = tuple[dict[str, Any], dict[str, bytes]]

# Past 16,384 Canvas replaces the text with an error, and it lengthens pictures' addresses first.
_LONGEST_TEXT = 16_000
_LONGEST_TITLE = 200
_BLANK_OPENING = re.compile(r"\[(?=gap\d+\])")
# Yes and no are typed here, since a question with blanks cannot also have menus.
_ALSO = {"yes": ("y", "true"), "no": ("n", "false")}


def canvas_files(quiz: Quiz, wording: Wording, by_code: Mapping[str, _Written]) -> list[File]:
    """Return the one zip, with its name. `by_code` has the `canvas_variant` of each paper."""
    items = {code: item for code, (item, _) in by_code.items()}
    pictures = {name: png for _, own in by_code.values() for name, png in own.items()}
    files = _xml_files(quiz, items, list(pictures), wording)
    return [("canvas.zip", zipped(files | {f"images/{name}": it for name, it in pictures.items()}))]


def _xml_files(
    quiz: Quiz, items: dict[str, dict[str, Any]], pictures: list[str], wording: Wording
) -> dict[str, bytes]:
    groups = []
    for group in quiz.groups:
        # A question asked several times has its variants dealt out, so that none is met twice.
        for turn in range(group.count):
            own = [items[paper.id] for paper in group.variants[turn :: group.count]]
            groups.append(
                {
                    "ident": _ident("group", *[item["ident"] for item in own]),
                    "title": _title(group.name),
                    "points": plain_marks(group.model.marks),
                    "questions": own,
                }
            )
    ident = _ident("quiz", quiz.key.title, *[group["ident"] for group in groups])
    values = {
        "ident": ident,
        "title": _title(quiz.key.title),
        "instructions": html.write(quiz.key.instructions, tex=True),
        "points": plain_marks(sum(group.count * group.model.marks for group in quiz.groups)),
        "groups": groups,
        "pictures": [(_ident("picture", name), name) for name in pictures],
    }
    # Canvas ignores the settings unless their folder is named after the quiz's ident.
    places = {
        "imsmanifest.xml": "manifest",
        f"{ident}/{ident}.xml": "quiz",
        f"{ident}/assessment_meta.xml": "settings",
    }
    return {
        place: wording.templates.render(f"exports/canvas-{name}.xml.j2", **values).encode()
        for place, name in places.items()
    }


def canvas_variant(wording: Wording, paper: Paper) -> _Written:
    """Return one variant for the template, and its pictures."""
    (problem,) = paper.problems
    question = write_question(paper, "canvas", wording, "%24IMS-CC-FILEBASE%24/images")
    labels = count(1001)
    blanks = [
        (f"gap{number:02}", [(next(labels), spelling) for spelling in _accepted(problem, gap)])
        for number, gap in enumerate([] if question.is_essay else gaps_of(problem), 1)
    ]
    text = question.filled([f"[{name}]" for name, _ in blanks], _escape_gaps)
    if (length := len(text.encode())) > _LONGEST_TEXT:
        raise BadInput(
            f"The entry '{problem.entry}' makes a question of {length:,} characters, and Canvas "
            f"takes about {_LONGEST_TEXT:,}. Shorten its wording or data, or ask fewer parts."
        )
    item = {
        # Importing an ident again overwrites that question, so it must change with the content.
        "ident": _ident("item", text, question.solution.html, repr(blanks)),
        "code": question.code,
        "text": text,
        "solution": question.solution.html,
        "blanks": blanks,
    }
    return item, question.text.pictures | question.solution.pictures


def _accepted(problem: Problem, gap: Gap) -> list[str]:
    """Canvas takes every listed answer for a right one, so no mistake or part mark is listed."""
    right = right_spellings(problem, gap)
    return [*right, *[other for spelling in right for other in _ALSO.get(spelling, ())]]


def _escape_gaps(text: str) -> str:
    # An entity would not do: Canvas decodes it before it looks for blanks.
    return _BLANK_OPENING.sub("[\u2060", text)


def _title(words: str) -> str:
    return one_line(words).strip()[:_LONGEST_TITLE]


def _ident(kind: str, *content: object) -> str:
    digest = hashlib.sha256("\n".join(map(str, content)).encode()).hexdigest()
    return f"ridgequiz_{kind}_{digest[:24]}"
