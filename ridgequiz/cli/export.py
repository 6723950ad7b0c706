"""`ridgequiz export`: a quiz to import into Moodle or Canvas, and its key."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ridgequiz.cli import options, worksheet
from ridgequiz.cli.options import counted, quoted

if TYPE_CHECKING:
    from ridgequiz.course.banks import Bank
    from ridgequiz.exports.variants import Quiz
    from ridgequiz.model.family import Level

_FILES = {"moodle": "moodle.xml", "canvas": "canvas.zip"}
_NEXT_STEPS = {
    "moodle": "Import it in the question bank as 'Moodle XML format', then add random questions "
    "to a quiz from each category, with the marks above.",
    "canvas": "Import it from the course's Settings > Import Course Content, as a 'QTI .zip file'.",
}
_AS_FOR_WORKSHEET = ("bank", "families", "level", "predictors", "choices", "tags", "title")


@dataclass(frozen=True)
class _Request:
    bank: str | None
    families: tuple[str, ...]
    level: "Level | None"
    predictors: int | None
    choices: bool
    tags: tuple[str, ...]
    title: str | None
    system: str
    variants: int
    seed: int | None
    templates: Path | None
    encoding: str | None
    out: Path | None
    force: bool


@click.command(
    "export", params=[it for it in worksheet.command.params if it.name in _AS_FOR_WORKSHEET]
)
@click.option(
    "--to",
    "system",
    required=True,
    type=click.Choice(list(_FILES), case_sensitive=False),
    help="The system that will import the quiz.",
)
@click.option(
    "--variants",
    type=int,
    default=20,
    metavar="N",
    help="Different problems for each drawn entry (default 20). A fixed entry has one.",
)
@options.seed
@options.templates
@options.encoding
@click.option(
    "-o", "--out", type=options.PATH, metavar="DIR", help="Default: a new folder, `export`."
)
@options.force
@click.pass_context
def command(context: click.Context, /, **values: Any) -> None:
    """Make a quiz for Moodle or Canvas, with many variants of each question, and the key.

    BANK is a YAML file or the name of a bundled bank. Without one, the quiz has a question from
    each family named or, if none is, from identity, correlated and inactive.

    \b
    Example:
      ridgequiz export exam-review --to moodle --variants 30 -o quiz5
      ridgequiz export -f correlated -f penalty --level easy --to canvas
    """
    request = _Request(**values)
    if request.bank is None and (request.tags or request.encoding):
        context.fail("--tag and --encoding apply to a bank. Name a BANK too.")
    _export(request)


def _export(request: _Request) -> None:
    from ridgequiz.course.key import KEY_FILE, key_bytes
    from ridgequiz.exports.canvas import canvas_zip
    from ridgequiz.exports.moodle import moodle_xml
    from ridgequiz.exports.variants import draw_quiz
    from ridgequiz.files import fresh_folder, publish
    from ridgequiz.model.wording import Wording
    from ridgequiz.printing.worksheet import _WORK, Printing, require_room

    folder, name = request.out or fresh_folder("export"), _FILES[request.system]
    require_room(folder, Printing(), request.force)
    bank = _bank(request)
    wording = Wording(bank.notation, request.templates)
    quiz = draw_quiz(bank, request.system, request.variants, request.seed)
    content = (moodle_xml if request.system == "moodle" else canvas_zip)(quiz, wording)
    files = [(name, content), (KEY_FILE, key_bytes(quiz.key))]
    kept = publish(folder, files, keep=(*_WORK, *_FILES.values()))

    _describe(quiz)
    click.echo(f"  {folder / name} ({len(content) / 10**6:.1f} MB)\n  {folder / KEY_FILE}")
    if kept:
        click.echo("What was there before is kept as:")
        click.echo("\n".join(f"  {path}" for path in kept))
    click.echo(_NEXT_STEPS[request.system])
    click.echo(f"To mark the download with follow-through: ridgequiz grade {quoted(folder)} FILE")
    for note in _notes(bank, quiz):
        click.echo(f"Note: {note}", err=True)


def _bank(request: _Request) -> "Bank":
    from ridgequiz.course.banks import bank_of, load_bank, selecting

    if request.bank is None:
        families = request.families or selecting.USUAL_FAMILIES
        bank = bank_of(families, len(families))
    else:
        bank = selecting.with_tags(load_bank(request.bank, request.encoding), request.tags)
        bank = selecting.with_families(bank, request.families)
    bank = selecting.with_settings(bank, request.level, request.predictors, request.choices)
    return bank if request.title is None else replace(bank, title=" ".join(request.title.split()))


def _describe(quiz: "Quiz") -> None:
    from ridgequiz.model.scheme import plain_marks

    asked = 0
    for group in quiz.groups:
        numbers = f"Q{asked + 1}" + f"-{asked + group.count}" * (group.count > 1)
        marks = counted(plain_marks(group.model.marks), "mark") + " each" * (group.count > 1)
        click.echo(f"{numbers:7}{group.name}: {counted(len(group.variants), 'variant')}, {marks}")
        asked += group.count
    click.echo(f"Made {counted(len(quiz.key.sheets), 'variant')} of {counted(asked, 'question')}.")


def _notes(bank: "Bank", quiz: "Quiz") -> list[str]:
    """Where the quiz cannot be what the bank's paper would be."""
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
        for sheet in quiz.key.sheets
        for problem in sheet.problems
        if any(part.accepts and isinstance(part.typed_shape, tuple) for part in problem.parts)
    }
    if several:
        notes.append(
            f"{', '.join(sorted(several))} can have many right answers. The quiz asks for the "
            "shortest and accepts only that; `ridgequiz grade` accepts them all."
        )
    return notes
