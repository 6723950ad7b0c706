"""Keys and files for the tests of tables, rosters and responses."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import msgspec
import openpyxl

import ridgequiz as rq
from ridgequiz.answers.showing import text
from ridgequiz.gradebook.class_marks import ClassMarks, in_brief, match_of
from ridgequiz.gradebook.events import Graded, Logged, Settings
from ridgequiz.gradebook.ledger import Ledger
from ridgequiz.gradebook.marked_class import MarkedClass
from ridgequiz.gradebook.notices import absent_students
from ridgequiz.gradebook.student_marks import ScriptMarker
from ridgequiz.lms.downloads import lms_submissions
from ridgequiz.papers.codes import new_code
from ridgequiz.papers.paper import Key, Paper, Student
from ridgequiz.submissions.intake import identify_students, read_submissions
from ridgequiz.submissions.misfits import wrong_answers
from ridgequiz.submissions.repeats import added_up, in_order

# Parts (a) to (e) are ls, active, lambda, beta and rss.
BOUND = rq.problem(xtx=[[2, 1], [1, 2]], xty=[4, 2], yty=8, t="13/8")
OTHER = rq.problem(xtx=[[1, 0], [0, 1]], xty=[3, 4], yty=25, t=4)


def key_of(*problems):
    return Key((Paper(new_code(problems, ()), problems),))


def with_parts(**shapes):
    """A problem with these parts, for matching headings only."""
    parts = [replace(BOUND.parts[0], id=part_id, shape=shape) for part_id, shape in shapes.items()]
    return replace(BOUND, parts=tuple(parts), issued=dict.fromkeys(shapes, "any"))


def sample_student(number):
    return Student(f"{number:03}", f"Sample Student {number:02}", f"sample{number:02}@example.org")


@cache
def class_key(size=3, rostered=True):
    papers = {}
    for number in range(1, size + 1):
        problems = tuple(rq.generate("correlated", seed=2 * number + i) for i in (0, 1))
        code = new_code(problems, papers)
        papers[code] = Paper(code, problems, sample_student(number) if rostered else None)
    return Key(tuple(papers.values()))


def right_answers(paper):
    return tuple({p.id: text(each.answers[p.id]) for p in each.parts} for each in paper.problems)


def saved(folder, content, name="responses.csv", encoding="utf-8"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode(encoding))
    return path


def workbook(folder, rows, name="responses.xlsx"):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(folder / name)
    return folder / name


def intake_of(folder, content, key=None, name="responses.csv"):
    return read_files(key or key_of(BOUND, OTHER), [saved(folder, content, name)])


def answers_by_student(intake):
    return {script.student.id: list(script.answers) for script in intake.scripts}


def said(intake, kind):
    return "\n".join(notice.text for notice in intake.notices if notice.kind == kind)


def read_files(key, paths):
    """The scripts, held scripts and notices that these files give, before any marking."""
    intake, ledger = _ledger(key, paths)
    if all(receipt.is_empty for receipt in intake.receipts):
        raise intake.nothing_to_mark(paths)
    scripts, notices = [], list(ledger.notices_in("."))
    for student in ledger.marked.values():
        sent = in_order([it for it in ledger.sent[student.id].values() if it.has_answers])
        script, repeats = added_up(student, key.paper(sent[-1].paper), sent)
        scripts.append(script)
        notices += repeats
    notices += absent_students(ledger)
    held = {held.receipt.source: held.cause for held in ledger.held}
    return SimpleNamespace(scripts=scripts, held=held, notices=notices)


def graded_files(key, paths):
    """The marks that one run of `grade` would give."""
    return MarkedClass(_ledger(key, paths)[1], {}).marks(".")


def _ledger(key, paths):
    intake = identify_students(key, read_submissions(key, paths, Path(), lms_submissions))
    receipts = dict(enumerate(intake.receipts, 1))
    run = Graded(".", Settings(), tuple(receipts), notices=intake.notices)
    return intake, Ledger(key, [Logged(1, "", "", run)], receipts)


def marks_of(scripts, index=None):
    """A class's marks, with the papers in any `index` that their wrong answers fit."""
    marker = ScriptMarker()
    in_full = [marker.mark(script) for script in scripts]
    fits = [index and index.fit_of(wrong_answers(it.grades)) for it in in_full]
    results = [
        msgspec.structs.replace(in_brief(it), match=fit and match_of(fit, len(it.grades)))
        for it, fit in zip(in_full, fits, strict=True)
    ]
    return ClassMarks(results, {marks.student.id: marks for marks in in_full}.get)
