"""Small exams that are printed for scanning, and their pages as students hand them in."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from numpy.random import default_rng
from running import run

from ridgequiz.answers.shapes import entries
from ridgequiz.answers.showing import number_text, text
from ridgequiz.papers.key_file import load_key
from ridgequiz.papers.paper import part_heading
from ridgequiz.scanning.simulation.filling import Pen, printed_sheets
from ridgequiz.scanning.simulation.hands import DrawnHand
from ridgequiz.scanning.simulation.spoiling import copied
from ridgequiz.workflows.current import current_marks, graded_class

ROSTER = "student,name\ns4107,Ana Lee\ns5230,Bo Chen\n"
# Question 1 fills the first page of the answer sheet, and question 2 is on the second.
BANK = """
entries:
  - {family: correlated, level: easy}
  - family: penalty
    level: easy
    parts: [beta]
    by_hand: [{id: explain, prompt: Why?, model: Because., marks: 2}]
"""
PRINTED_AT = 150 / 25.4


@cache
def _printed(options):
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "bank.yaml").write_text(BANK)
        (folder / "class.csv").write_text(ROSTER)
        words = options.replace("ROSTER", str(folder / "class.csv")).split()
        run(["worksheet", str(folder / "bank.yaml"), "--scan", "-o", name, "--seed", "1", *words])
        key, questions = load_key(folder), (folder / "questions.pdf").read_bytes()
        sheets = list(printed_sheets(questions, key.papers, PRINTED_AT))
        return (folder / "key.json").read_bytes(), key, questions, sheets


class Exam:
    """An exam in `folder`, by default with a named paper for each of two students."""

    def __init__(self, folder="exam", options="--roster ROSTER"):
        stored, self.key, self.questions, self._sheets = _printed(options)
        self.folder = Path(folder)
        self.folder.mkdir()
        (self.folder / "key.json").write_bytes(stored)

    def place(self, heading, paper=0):
        places = self.key.papers[paper].layout.places
        return next(it for it in places if part_heading(it.question, it.part) == heading)

    def right(self, heading, paper=0):
        """Return what to write in each of an answer's entries."""
        place = self.place(heading, paper)
        value = self.key.papers[paper].problems[place.question - 1].answers.get(place.part)
        if place.kind == "number":
            return list(map(number_text, entries(value)))
        return [text(value) if place.choices else "1+2"]

    def pen(self, page, paper=0, answers=None, student_id="", seed=0):
        """Return a pen that has written the right answers on a page, but for `answers`."""
        layout, random = self.key.papers[paper].layout, default_rng(seed)
        pen = Pen(self._sheets[paper][page - 1], layout.width, DrawnHand(random), random)
        if student_id:
            pen.row(layout.student_id, student_id)
        for place in layout.pages[page - 1]:
            heading = part_heading(place.question, place.part)
            if written := (answers or {}).get(heading, self.right(heading, paper)):
                pen.answer(place, written)
        return pen

    def page(self, *arguments, **options):
        return self.pen(*arguments, **options).page()

    def grade(self, *arguments, status=0):
        """Return what the command prints, on one line."""
        line = ["grade", str(self.folder), "--feedback", "none", *map(str, arguments)]
        return " ".join(run(line, status).split())

    def marks(self, student="s4107"):
        return current_marks(self.folder).in_full(student)

    def ledger(self):
        with graded_class(self.folder) as (_, ledger):
            return ledger


def scan(page, seed=0, dpi=150, **options):
    return copied(page, 210, default_rng(seed), dpi, **options)


def saved(name, picture):
    Path(name).parent.mkdir(exist_ok=True, parents=True)
    if isinstance(picture, bytes):
        Path(name).write_bytes(picture)
    else:
        picture.save(name, compress_level=1)
    return name
