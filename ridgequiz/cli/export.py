"""`ridgequiz export`: a quiz to import into Moodle or Canvas, and its key."""

from typing import TYPE_CHECKING, Any

import click

from ridgequiz.cli import options
from ridgequiz.cli.screen import counted, list_files, quoted
from ridgequiz.cli.selection import check_selection, selection

if TYPE_CHECKING:
    from ridgequiz.lms.variants import Quiz

_NEXT_STEPS = {
    "moodle": "Import {} in the question bank as 'Moodle XML format', then add random questions "
    "to a quiz from each category, with the marks above.",
    "canvas": "Import it from the course's Settings > Import Course Content, as a 'QTI .zip file'.",
}


@click.command("export")
@selection
@click.option(
    "--to",
    "system",
    required=True,
    type=options.one_of(*_NEXT_STEPS),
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
@options.out("export")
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
    from ridgequiz.workflows.export import ExportRequest, export_quiz

    check_selection(values)
    request = ExportRequest(**values)
    if request.bank is None and request.encoding:
        context.fail("--encoding applies to a bank. Name a BANK too.")
    quiz, published, notes = export_quiz(request)
    _describe(quiz)
    list_files(published)
    if (files := sum(name.endswith(".xml") for name in published.written)) > 1:
        click.echo(f"The quiz is in {files} files, since many sites refuse an upload of over 2 MB.")
    click.echo(_NEXT_STEPS[request.system].format("each" if files > 1 else "it"))
    folder = quoted(published.folder)
    click.echo(f"To mark the download with follow-through: ridgequiz grade {folder} FILE")
    for note in notes:
        click.echo(f"Note: {note}", err=True)


def _describe(quiz: "Quiz") -> None:
    from ridgequiz.model.scheme import plain_marks

    asked = 0
    for group in quiz.groups:
        numbers = f"Q{asked + 1}" + f"-{asked + group.count}" * (group.count > 1)
        marks = counted(plain_marks(group.model.marks), "mark") + " each" * (group.count > 1)
        click.echo(f"{numbers:7}{group.name}: {counted(len(group.variants), 'variant')}, {marks}")
        asked += group.count
    click.echo(f"Made {counted(len(quiz.key.papers), 'variant')} of {counted(asked, 'question')}.")
