"""Small exported quizzes, and what a student types into their boxes."""

from dataclasses import replace

from lms_models import canvas_import, moodle_import
from typing_back import exactly

import ridgequiz as rq
from ridgequiz.answers.shapes import entries
from ridgequiz.banks.bank import Bank, BankSection, Entry
from ridgequiz.families import find_family
from ridgequiz.model.wording import standard_wording
from ridgequiz.workflows.export import written_quiz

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


def exported(system, quiz_bank, variants, seed=1):
    """Return the key and the one file."""
    quiz, ((_, content),) = written_quiz(quiz_bank, system, variants, seed, standard_wording())
    return quiz.key, content


def in_moodle(*entries, variants=1, **settings):
    key, xml = exported("moodle", bank(*entries, **settings), variants)
    return key, moodle_import(xml)


def in_canvas(*entries, variants=1, **settings):
    key, archive = exported("canvas", bank(*entries, **settings), variants)
    return key, canvas_import(archive)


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
