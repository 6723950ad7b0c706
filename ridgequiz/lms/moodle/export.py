"""A quiz as Moodle XML: a category for each question, holding its variants."""

from base64 import b64encode
from collections.abc import Callable, Mapping
from functools import partial
from hashlib import sha256
from typing import Any

from markupsafe import escape

from ridgequiz.files import File
from ridgequiz.lms.moodle.cloze import Cloze, clozes, escape_gaps
from ridgequiz.lms.question import Page, Question, write_question
from ridgequiz.lms.variants import Group, Quiz
from ridgequiz.markup import html
from ridgequiz.markup.characters import one_line
from ridgequiz.model.scheme import plain_marks
from ridgequiz.model.wording import Wording
from ridgequiz.papers.paper import Key, Paper

_Written = tuple[Question, list[Cloze]]
_Variant = tuple[Group, dict[str, Any]]

# In bytes. Unless a site has changed it, PHP refuses an upload of over 2 MB.
LARGEST_FILE = 2_000_000
_ROUND_A_QUESTION = 800  # of XML, roughly
_NARROWEST_BOX = 14
_LONGEST_NAME = 200  # Moodle keeps 255 characters
# Moodle strips tags from the name of a category, and takes a slash for a subcategory.
_IN_CATEGORY = str.maketrans({"/": "∕", "<": "‹", ">": "›"})


def moodle_files(quiz: Quiz, wording: Wording, by_code: Mapping[str, _Written]) -> list[File]:
    """Return moodle.xml or, if a site might refuse that, several files that make the same quiz.

    `by_code` has the `moodle_variant` of each paper.
    """
    written = [by_code[paper.id] for paper in quiz.key.papers]
    width = max([_NARROWEST_BOX, *[gap.longest for _, gaps in written for gap in gaps]])
    groups = [group for group in quiz.groups for _ in group.variants]
    variants = [(group, _question(*it, width)) for group, it in zip(groups, written, strict=True)]
    xml = partial(_xml, quiz.key, wording)
    files = [file for some in _divided(variants) for file in _small_enough(some, xml)]
    if len(files) == 1:
        return [("moodle.xml", files[0])]
    return [(f"moodle-{n}-of-{len(files)}.xml", it) for n, it in enumerate(files, 1)]


def moodle_variant(wording: Wording, paper: Paper) -> _Written:
    question = write_question(paper, "moodle", wording, "@@PLUGINFILE@@")
    return question, [] if question.is_essay else clozes(paper.problems[0], wording)


def _question(question: Question, gaps: list[Cloze], width: int) -> dict[str, Any]:
    def files(page: Page) -> list[tuple[str, str]]:
        return [(name, b64encode(png).decode()) for name, png in page.pictures.items()]

    return {
        "code": question.code,
        "essay": question.is_essay,
        "text": question.filled([gap.written(width) for gap in gaps], escape_gaps),
        "text_files": files(question.text),
        "solution": question.solution.html,
        "solution_files": files(question.solution),
    }


def _divided(variants: list[_Variant]) -> list[list[_Variant]]:
    """Divide the variants among files, by an estimate of the room that each takes."""
    files, room = list[list[_Variant]](), 0
    for variant in variants:
        question = variant[1]
        size = len(escape(question["text"] + question["solution"]).encode()) + _ROUND_A_QUESTION
        size += sum([len(png) for _, png in question["text_files"] + question["solution_files"]])
        if size > room:
            files.append([])
            room = LARGEST_FILE
        files[-1].append(variant)
        room -= size
    return files


def _small_enough(variants: list[_Variant], xml: Callable[[list[_Variant]], bytes]) -> list[bytes]:
    """Return the variants' file, halved if long instructions or a template have overfilled it."""
    if len(content := xml(variants)) <= LARGEST_FILE or len(variants) == 1:
        return [content]
    half = len(variants) // 2
    return _small_enough(variants[:half], xml) + _small_enough(variants[half:], xml)


def _xml(key: Key, wording: Wording, variants: list[_Variant]) -> bytes:
    """Moodle adds to a category that it already has, so one may carry on in the next file."""
    categories: dict[str, dict[str, Any]] = {}
    for group, question in variants:
        marks = plain_marks(group.model.marks)
        empty = {"name": _name(group.name), "count": group.count, "marks": marks, "questions": []}
        categories.setdefault(group.name, empty)["questions"].append(question)
    return wording.templates.render(
        "exports/moodle.xml.j2",
        title=_top_category(key),
        instructions=html.write(key.instructions, tex=True),
        categories=list(categories.values()),
    ).encode()


def _top_category(key: Key) -> str:
    """Different for each export, or a quiz would draw variants that its key does not hold."""
    codes = " ".join(paper.id for paper in key.papers)
    return f"{_name(key.title)} ({sha256(codes.encode()).hexdigest()[:6]})"


def _name(words: str) -> str:
    return one_line(words).strip()[:_LONGEST_NAME].translate(_IN_CATEGORY) or "Quiz"
