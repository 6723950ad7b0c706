"""`ridgequiz solutions`: worked solutions, from the key."""

from typing import Any

import click

from ridgequiz.cli import options
from ridgequiz.cli.screen import counted, list_files, warn_of_lost_templates


@click.command("solutions")
@click.argument("place", metavar="DIR", type=options.PATH)
@options.which_paper
@options.formats("as first printed")
@options.templates
@click.option("-o", "--out", type=options.PATH, metavar="DIR", help="Default: the key's folder.")
def command(**values: Any) -> None:
    """Make the worked solutions to every paper, with their answer table, or to one.

    DIR is the worksheet's folder, or its key. The bank and the roster are not needed.

    \b
    Example:
      ridgequiz solutions exam
      ridgequiz solutions exam --student 007
    """
    from ridgequiz.workflows.solutions import SolutionsRequest, make_solutions

    options.require_one_paper(values)
    made = make_solutions(SolutionsRequest(**values))
    warn_of_lost_templates(made.lost_templates)
    click.echo(f"Made the solutions to {counted(len(made.papers), 'paper')}.")
    one_paper = values["student"] or values["sheet"]
    list_files(made.published, made.published.folder / "solutions" if one_paper else None)
