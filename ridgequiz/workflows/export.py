"""Export a quiz for Moodle or Canvas."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import tee
from pathlib import Path
from typing import Any

from ridgequiz.banks.bank import Bank
from ridgequiz.banks.selecting import USUAL_FAMILIES
from ridgequiz.files import File, Published
from ridgequiz.generation.generate import fresh_seed
from ridgequiz.lms.canvas.export import canvas_files, canvas_variant
from ridgequiz.lms.moodle.export import moodle_files, moodle_variant
from ridgequiz.lms.variants import Quiz, draw_variants, quiz_of, quiz_size
from ridgequiz.model.wording import Wording
from ridgequiz.workers import Workers
from ridgequiz.workflows import output
from ridgequiz.workflows.selection import Selection

_WRITERS: dict[str, tuple[Callable[..., Any], Callable[..., list[File]]]] = {
    "moodle": (moodle_variant, moodle_files),
    "canvas": (canvas_variant, canvas_files),
}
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
    quiz, files = written_quiz(bank, request.system, request.variants, request.seed, wording)
    folder = request.out or output.fresh_folder("export")
    published = output.write_key(folder, quiz.key, files, request.force)
    return quiz, published, _notes(bank, quiz)


def written_quiz(
    bank: Bank, system: str, variants: int, seed: int | None, wording: Wording
) -> tuple[Quiz, list[File]]:
    """Return a quiz and its files. Each variant is written, on any core, as soon as it is drawn."""
    size, seed = quiz_size(bank, variants), fresh_seed() if seed is None else seed
    write_variant, write_files = _WRITERS[system]
    to_write, to_keep = tee(draw_variants(bank, variants, seed))
    # Only Moodle lists mistakes, some of which SymPy finds.
    modules = [write_files.__module__, *["sympy"] * (system == "moodle")]
    with Workers(size * _SECONDS_A_VARIANT, modules) as workers:
        papers = (variant.paper for variant in to_write)
        written = list(workers.map(partial(write_variant, wording), papers, size))
    drawn = list(to_keep)
    by_code = {variant.paper.id: it for variant, it in zip(drawn, written, strict=True)}
    quiz = quiz_of(bank, system, seed, drawn)
    return quiz, write_files(quiz, wording, by_code)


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
