"""`ridgequiz reprint`: one paper again, from the key."""

from typing import Any

import click

from ridgequiz.cli import options
from ridgequiz.cli.screen import list_files, warn_of_lost_templates


@click.command("reprint")
@click.argument("place", metavar="DIR", type=options.PATH)
@options.which_paper
@click.option("--large-print", is_flag=True, help="Set the questions at 18 points, as PDF.")
@click.option("--solutions", is_flag=True, help="Also write its solutions, at the usual size.")
@options.formats("as first printed")
@options.templates
@click.option(
    "-o",
    "--out",
    type=options.PATH,
    metavar="OUT",
    help="A folder, or a file such as paper.pdf. Default: a new folder, `reprint`.",
)
def command(**values: Any) -> None:
    """Make one paper again, with the same numbers and code.

    DIR is the worksheet's folder, or its key. The bank and the roster are not needed.

    \b
    Example:
      ridgequiz reprint exam --student 007 -o spare
      ridgequiz reprint exam --student 008 --large-print -o large.pdf
    """
    from ridgequiz.papers.roster import described
    from ridgequiz.workflows.reprint import ReprintRequest, reprint

    options.require_one_paper(values)
    result = reprint(request := ReprintRequest(**values))
    warn_of_lost_templates(result.lost_templates)
    paper = result.paper
    owner = f" for {described(paper.student)}" if paper.student else ""
    click.echo(f"Made sheet {paper.id} again{owner}{', in large print' * request.large_print}.")
    list_files(result.published)
