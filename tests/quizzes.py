"""Small exported quizzes, and what a student types into their boxes."""

from dataclasses import replace

from lms_models import canvas_import, moodle_import
from typing_back import exactly

import ridgequiz as rq
from ridgequiz.answers.shapes import entries
from ridgequiz.banks.bank import Bank, BankSection, Entry
from ridgequiz.families import find_family
from ridgequiz.lms.canvas.export import canvas_files
from ridgequiz.lms.moodle.export import moodle_files
from ridgequiz.lms.variants import draw_quiz
from ridgequiz.model.wording import standard_wording
from ridgequiz.workers import Workers

REFERENCE = {"xtx": [[2, 1], [1, 2]], "xty": [4, 2], "yty": 8, "t": "13/8"}
# By the reference table: b = (2, 0), active, λ = 1, β = (5/4, 1/4), RSS = 7/8.
REFERENCE_TYPED = ["2", "0", "yes", "1", "5/4", "1/4", "7/8"]


def fixed(givens=REFERENCE, **settings):
    problem = rq.problem(**givens)
    return replace(Entry("fixed", problem.family, problem.given), **settings)


def drawn(family, **settings):
    return Entry(family, find_family(family), **settings)


def bank(*entries, **settings):
    return Bank((BankSection(entries, shuffle=False),), **settings)


def in_moodle(*entries, variants=1, **settings):
    quiz = draw_quiz(bank(*entries, **settings), "moodle", variants, seed=1)
    ((_, xml),) = moodle_files(quiz, standard_wording(), Workers())
    return quiz.key, moodle_import(xml)


def canvas_zip(quiz):
    return canvas_files(quiz, standard_wording(), Workers())[0][1]


def in_canvas(*entries, variants=1, **settings):
    quiz = draw_quiz(bank(*entries, **settings), "canvas", variants, seed=1)
    return quiz.key, canvas_import(canvas_zip(quiz))


def problem_of(key, code):
    return next(paper.problems[0] for paper in key.papers if paper.id == code)


def boxes_typed(problem, style=exactly):
    """The key, box by box: matrices across their rows, and unordered values smallest first."""
    typed = []
    for part in problem.parts:
        value = problem.answers[part.id]
        if part.options:
            typed.append(problem.right_letter(part))
        else:
            typed += map(style, sorted(value) if part.unordered else entries(value))
    return typed
