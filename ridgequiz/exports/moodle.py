"""A quiz as Moodle XML: a category for each question, holding its variants."""

from base64 import b64encode
from hashlib import sha256
from typing import Any

from ridgequiz.course.sheets import Key
from ridgequiz.exports.cloze import Cloze, clozes, shield
from ridgequiz.exports.pictures import Album
from ridgequiz.exports.question import Page, Question, write_question
from ridgequiz.exports.variants import Quiz
from ridgequiz.markup import html
from ridgequiz.markup.characters import one_line
from ridgequiz.model.scheme import plain_marks
from ridgequiz.model.wording import Wording

_NARROWEST_BOX = 14
_LONGEST_NAME = 200  # Moodle keeps 255 characters
# Moodle strips tags from the name of a category, and takes a slash for a subcategory.
_IN_CATEGORY = str.maketrans({"/": "∕", "<": "‹", ">": "›"})


def moodle_xml(quiz: Quiz, wording: Wording) -> bytes:
    with Album("@@PLUGINFILE@@") as album:
        questions = {it.id: write_question(it, "moodle", wording, album) for it in quiz.key.sheets}
        gaps = {
            code: [] if question.is_essay else clozes(question.problem, wording)
            for code, question in questions.items()
        }
        width = max([_NARROWEST_BOX, *[gap.longest for own in gaps.values() for gap in own]])
        categories = [
            {
                "name": _name(group.name),
                "count": group.count,
                "marks": plain_marks(group.model.marks),
                "questions": [
                    _question(questions[sheet.id], gaps[sheet.id], width, album)
                    for sheet in group.variants
                ],
            }
            for group in quiz.groups
        ]
    return wording.templates.render(
        "exports/moodle.xml.j2",
        title=_top_category(quiz.key),
        instructions=html.write(quiz.key.instructions, tex=True),
        categories=categories,
    ).encode()


def _question(question: Question, gaps: list[Cloze], width: int, album: Album) -> dict[str, Any]:
    def files(page: Page) -> list[tuple[str, str]]:
        return [(name, b64encode(album.png(name)).decode()) for name in page.pictures]

    return {
        "code": question.code,
        "essay": question.is_essay,
        "text": question.filled([gap.written(width) for gap in gaps], shield),
        "text_files": files(question.text),
        "solution": question.solution.html,
        "solution_files": files(question.solution),
    }


def _top_category(key: Key) -> str:
    """Different for each export, or a quiz would draw variants that its key does not hold."""
    codes = " ".join(sheet.id for sheet in key.sheets)
    return f"{_name(key.title)} ({sha256(codes.encode()).hexdigest()[:6]})"


def _name(words: str) -> str:
    return one_line(words).strip()[:_LONGEST_NAME].translate(_IN_CATEGORY) or "Quiz"
