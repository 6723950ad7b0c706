"""What is on a paper, with every piece of text already written in one format."""

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from ridgequiz.answers.shapes import Choice, YesNo
from ridgequiz.answers.showing import text
from ridgequiz.documents.cover_page import PrintedCover, printed_cover, seat_words
from ridgequiz.documents.formats import Format
from ridgequiz.documents.scan_sheet import ScanSheet, scan_sheet
from ridgequiz.markup.tree import Pictures, escape
from ridgequiz.model.part import Part
from ridgequiz.model.problem import Problem
from ridgequiz.model.scheme import plain_marks
from ridgequiz.model.view import PartView, ProblemView
from ridgequiz.model.wording import Wording
from ridgequiz.papers.paper import Key, Paper, Section, part_heading

AnswerKind = Literal["numeric", "verdict", "choice", "formula", "written"]

_RULES = "papers/rules.md.j2"
# Working space, in millimetres. Ten marks leave room for the paper's heading on the same page.
_ROOM_A_MARK = 8
_LEAST_ROOM, _MOST_ROOM = 25, 80
_LONG_QUESTION = 42  # lines, past which it may not fit on a page
_OPTIONS_WIDTH = 48  # characters
_LINE = 80  # characters
_PICTURE = 25  # lines


class PrintedPart(Struct, frozen=True):
    letter: str
    prompt: str
    marks: float
    options: dict[str, str]
    options_a_line: int
    lines: int  # the height of its answer box; none for a part marked by hand
    symbol: str
    answer: str
    heading: str  # what `grade` calls it, such as "Q1 beta"
    kind: AnswerKind
    size: tuple[int, ...]  # of a vector or matrix that is to be written


class Question(Struct, frozen=True):
    number: int
    marks: str
    section: Section | None
    statement: str
    parts: list[PrintedPart]
    room: int
    long: bool
    solution: str


class PrintedPaper(Struct, frozen=True):
    code: str
    name: str
    student_id: str
    total: float
    seat: str
    cover: PrintedCover | None
    letterhead: str
    instructions: str
    questions: list[Question]
    scan: ScanSheet | None = None


@dataclass(frozen=True)
class PaperLayout:
    """Lays out papers. Unless `solved`, it makes no answers, so no template can print one."""

    key: Key
    wording: Wording
    format: Format
    solved: bool

    def paper(self, paper: Paper) -> PrintedPaper:
        student, form = paper.student, self.format
        name = student.name if student else ""
        letterhead = self.wording.templates.render("letterhead.md.j2", title=escape(self.key.title))
        mixed = len({problem.scheme for problem in paper.problems}) > 1
        sections = {section.start + 1: section for section in paper.sections}
        cover = None if self.solved else self.key.cover
        return PrintedPaper(
            code=form.text(paper.id),
            name=form.text(name),
            student_id=form.text(student.id if student and student.id != name else ""),
            total=plain_marks(sum(problem.marks for problem in paper.problems)),
            seat=form.text(seat_words(paper.seat, form)) if paper.seat else "",
            cover=printed_cover(cover, paper, form) if cover else None,
            letterhead=form.block(letterhead),
            instructions=form.block(f"{self.key.instructions}\n\n{self._rules(paper)}"),
            questions=[
                self._question(number, problem, sections.get(number), mixed)
                for number, problem in enumerate(paper.problems, 1)
            ],
            scan=self._scan_sheet(paper),
        )

    def _scan_sheet(self, paper: Paper) -> ScanSheet | None:
        if paper.layout is None or self.solved or self.format.ending != "pdf":
            return None
        return scan_sheet(self.key.title, paper, paper.layout, self.wording, self.format)

    def _rules(self, paper: Paper) -> str:
        parts = [part for problem in paper.problems for part in problem.parts]
        shapes = [part.typed_shape for part in parts]
        ranks = {len(shape) for shape in shapes if isinstance(shape, tuple)}
        scanned = paper.layout and self.format.ending == "pdf"
        rules = self.wording.templates.macro(_RULES, "rules_for_scans" if scanned else "rules")(
            schemes=list(dict.fromkeys([problem.scheme for problem in paper.problems])),
            numbers=bool(ranks),
            vectors=1 in ranks,
            matrices=2 in ranks,
            options=any(hasattr(shape, "letters") for shape in shapes),
        )
        if any(part.symbolic and not part.options for part in parts):
            rules += "\n" + self.wording.templates.macro("formulas.md.j2", "formula_rules")()
        return rules

    def _question(
        self, number: int, problem: Problem, section: Section | None, own_rules: bool
    ) -> Question:
        form, wording = self.format, self.wording
        view = ProblemView(problem, wording)
        pictures, statement = form.pictures(view), view.statement
        if own_rules and any(part.numeric for part in problem.parts):
            statement += "\n\n" + wording.templates.macro(_RULES, "own_rules")(problem.scheme)
        prompts = [shown.prompt for shown in view.parts.values()]
        parts = [self._part(number, shown, pictures) for shown in view.parts.values()]
        lines = _lines("\n".join([statement, *prompts, section.instructions if section else ""]))
        lines += sum(part.lines + len(part.options) for part in parts)
        if section:
            section = Section(number, form.text(section.title), form.block(section.instructions))
        return Question(
            number=number,
            marks=f"{plain_marks(problem.marks)} mark{'' if problem.marks == 1 else 's'}",
            section=section,
            statement=form.block(statement, pictures),
            parts=parts,
            room=min(max(int(problem.marks * _ROOM_A_MARK), _LEAST_ROOM), _MOST_ROOM),
            long=lines > _LONG_QUESTION or (self.solved and not all(p.lines for p in parts)),
            solution=form.block(view.solution, pictures) if self.solved else "",
        )

    def _part(self, number: int, shown: PartView, pictures: Pictures) -> PrintedPart:
        form, shape = self.format, shown.part.typed_shape
        return PrintedPart(
            letter=shown.letter,
            prompt=form.block(shown.prompt, pictures),
            marks=plain_marks(shown.part.marks),
            options={letter: form.inline(option) for letter, option in shown.options.items()},
            options_a_line=_options_a_line(shown.part, shown.options),
            lines=_box_lines(shown.part),
            symbol=form.inline(f"${shown.symbol} =$") if shown.symbol else "",
            answer=form.block(shown.answer) if self.solved else "",
            heading=form.text(part_heading(number, shown.part.id)),
            kind=_answer_kind(shown.part),
            size=shape if isinstance(shape, tuple) else (),
        )


def _lines(markdown: str) -> int:
    """Estimate how many printed lines the Markdown takes."""
    return (
        len(markdown) // _LINE
        + markdown.count("\n")
        + markdown.count("\\\\")
        + _PICTURE * markdown.count("![")
    )


def _options_a_line(part: Part, options: dict[str, str]) -> int:
    """Return how many options fit on a line, in columns as wide as the widest."""
    # A typeset fraction is narrower than its text.
    widths = [len(text(option.value)) * 2 // 3 for option in part.options]
    return max(1, _OPTIONS_WIDTH // (max(widths or map(len, options.values()), default=0) + 5))


def _answer_kind(part: Part) -> AnswerKind:
    if isinstance(part.typed_shape, Choice):
        return "choice"
    if isinstance(part.shape, YesNo):
        return "verdict"
    if part.symbolic:
        return "formula"
    return "written" if part.by_hand else "numeric"


def _box_lines(part: Part) -> int:
    shape = part.typed_shape
    if part.symbolic and not part.options:
        return 2
    if not isinstance(shape, tuple) or not shape:
        return 0 if part.by_hand else 1
    return shape[0] + 1 if len(shape) == 2 else (shape[0] + 2) // 3
