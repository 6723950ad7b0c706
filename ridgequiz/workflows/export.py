"""Export a quiz for Moodle or Canvas."""

from dataclasses import dataclass
from pathlib import Path

from ridgequiz.banks.bank import Bank
from ridgequiz.banks.selecting import USUAL_FAMILIES
from ridgequiz.files import Published
from ridgequiz.lms.canvas.export import canvas_files
from ridgequiz.lms.moodle.export import moodle_files
from ridgequiz.lms.variants import Quiz, draw_quiz
from ridgequiz.model.wording import Wording
from ridgequiz.workers import Workers
from ridgequiz.workflows import output
from ridgequiz.workflows.selection import Selection

_WRITERS = {"moodle": moodle_files, "canvas": canvas_files}
# What workers import while the variants are drawn. Only Moodle lists mistakes, which takes SymPy.
_MODULES = {"moodle": [moodle_files.__module__, "sympy"], "canvas": [canvas_files.__module__]}
_SECONDS_A_VARIANT = 0.015


@dataclass(frozen=True)
class ExportRequest(Selection):
    """The options of `ridgequiz export`."""

    system: str
    variants: int
    seed: int | None
    templates: Path | None
    out: Path | None
    force: bool


def export_quiz(request: ExportRequest) -> tuple[Quiz, Published, list[str]]:
    """Draw the variants and write the quiz with its key. Returns notes on its limits too."""
    if request.out:
        output.require_room_for_key(request.out, request.force)
    bank = request.selected_bank(len(request.families or USUAL_FAMILIES))
    wording = Wording(bank.notation, request.templates)
    drawn = request.variants * sum(not entry.fixed for entry in bank.entries)
    with Workers(drawn * _SECONDS_A_VARIANT, _MODULES[request.system]) as workers:
        quiz = draw_quiz(bank, request.system, request.variants, request.seed)
        files = _WRITERS[request.system](quiz, wording, workers)
    folder = request.out or output.fresh_folder("export")
    published = output.write_key(folder, quiz.key, files, request.force)
    return quiz, published, _notes(bank, quiz)


def _notes(bank: Bank, quiz: Quiz) -> list[str]:
    """Return a note for each way in which the quiz differs from the bank's paper."""
    notes = [
        f"{', '.join(entry.id for entry in section.entries)} are all exported, though a paper "
        f"picks {section.pick} of them. Leave out of the quiz those that you do not want."
        for section in bank.sections
        if section.pick and section.pick < len(section.entries)
    ]
    if essays := [group.name for group in quiz.groups if group.model.parts[0].by_hand]:
        notes.append(
            f"parts marked by hand are essay questions of their own: {', '.join(essays)}. Each "
            "restates its problem, and its variant is picked separately."
        )
    several = {
        str(problem.entry)
        for paper in quiz.key.papers
        for problem in paper.problems
        if any(part.accepts and isinstance(part.typed_shape, tuple) for part in problem.parts)
    }
    if several:
        notes.append(
            f"{', '.join(sorted(several))} can have many right answers. The quiz asks for the "
            "shortest and accepts only that; `ridgequiz grade` accepts them all."
        )
    return notes
