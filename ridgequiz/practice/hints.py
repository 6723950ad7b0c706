"""Finds the steps of a worked solution that are the hints for each part."""

import re

from ridgequiz.model.view import ProblemView


def steps_by_part(view: ProblemView) -> dict[str, list[int]]:
    """Return, by part id, the indexes in `view.steps` of its hints.

    Each line of the macro `hints` is "ids: step; step". A step is named by its number or by the
    opening words of its heading. A part with no line has the whole solution, unless it is written.
    """
    problem, wording = view.problem, view.wording
    has_table = wording.offers(problem, "hints")
    table = wording.say(problem, "hints", key=problem.answers) if has_table else ""
    named: dict[str, set[int]] = {}
    for ids, _, names in (line.partition(":") for line in table.splitlines()):
        steps = {index for name in names.split(";") for index in _steps_named(view, name.strip())}
        for id in ids.split():
            named.setdefault(id, set()).update(steps)
    return {
        part.id: sorted(named.get(part.id, range(0 if part.by_hand else len(view.steps))))
        for part in problem.parts
    }


def _steps_named(view: ProblemView, name: str) -> list[int]:
    opening = re.compile(re.escape(name) + r"(?!\w)")
    return [
        index
        for index, step in enumerate(view.steps)
        if name == str(index + 1) or (name and opening.match(step.title))
    ]
