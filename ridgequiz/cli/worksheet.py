"""`ridgequiz worksheet`: papers, solutions, an answer sheet and the key."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ridgequiz.cli import options
from ridgequiz.cli.follow_up_summary import print_passed_over
from ridgequiz.cli.screen import counted, list_files, quoted, size_of, warn_of_lost_templates
from ridgequiz.cli.selection import check_selection, selection

if TYPE_CHECKING:
    from ridgequiz.files import Published
    from ridgequiz.papers.paper import Key
    from ridgequiz.workflows.worksheet import WorksheetRequest

_PRINTING = ("formats", "paper", "separate", "scan", "no_solutions", "templates")
# Added papers are drawn as the first were, so only these options can go with --add-to.
_FOR_ADDING = {"add_to", "roster", "encoding", *_PRINTING}
_FOR_FOLLOWING_UP = {"follow_up", "count", "seed", "out", "force", *_PRINTING}
_NAMES_SHOWN = 5


@click.command("worksheet")
@selection
@click.option(
    "-n",
    "count",
    type=int,
    metavar="N",
    help="Problems on the sheet, shared among the families (default 5). With BANK: choose N of "
    "its problems, or draw more. With --follow-up: the most for one student.",
)
@options.seed
@click.option("--versions", type=int, metavar="K", help="Make K different papers.")
@click.option(
    "--roster",
    type=options.PATH,
    metavar="FILE",
    help="Make a named paper for each student of a list, or of a Moodle or Canvas export.",
)
@click.option(
    "--add-to",
    type=options.PATH,
    metavar="DIR",
    help="Add papers to this worksheet, for the roster's new students only.",
)
@click.option(
    "--follow-up",
    type=options.PATH,
    metavar="DIR",
    help="Give each student of this graded worksheet fresh problems on what they got wrong.",
)
@options.formats("pdf")
@click.option("--paper", type=options.one_of("a4", "letter"), help="Default: a4.")
@click.option("--separate", is_flag=True, help="Write each paper as its own file, in papers/.")
@click.option(
    "--scan",
    is_flag=True,
    help="End each paper with an answer sheet, which grade reads from a scan or a photo.",
)
@click.option(
    "--no-solutions",
    is_flag=True,
    help="Leave out the solutions and the answer table. `ridgequiz solutions` makes them later.",
)
@options.templates
@options.out("worksheet")
@options.force
@click.pass_context
def command(
    context: click.Context, /, add_to: Path | None, follow_up: Path | None, **values: Any
) -> None:
    """Make question papers, worked solutions, an answer sheet and the key.

    BANK is a YAML file or the name of a bundled bank. Without one, the sheet mixes the families
    identity, correlated and inactive.

    \b
    Example:
      ridgequiz worksheet -o week5
      ridgequiz worksheet -f penalty -f lasso -n 4 --level easy --versions 3
      ridgequiz worksheet exam-review --roster class.csv -o exam
      ridgequiz worksheet exam-review --roster class.csv --scan -o exam
      ridgequiz worksheet --add-to exam --roster class-now.csv
      ridgequiz worksheet --follow-up exam -o exam-again
    """
    from ridgequiz.workflows.worksheet import WorksheetRequest, make_worksheet

    request = WorksheetRequest(**values)
    if follow_up:
        reason = "--follow-up: the students and their problems come from the graded worksheet."
        _allow_only(context, _FOR_FOLLOWING_UP, reason)
        return _follow_up(request, follow_up)
    check_selection(values)
    _check_usage(context, request, add_to)
    if add_to and request.roster:
        return _add(request, add_to, request.roster)
    key, published = make_worksheet(request)
    click.echo(f"Made {size_of(key.papers)}.")
    list_files(published)
    _next_steps(published.folder, published, key, request.scan)
    if request.choices and not any(it.options for p in key.papers[0].problems for it in p.parts):
        _warn("--choices changed nothing, because no part of these problems has a numeric answer.")


def _check_usage(context: click.Context, request: "WorksheetRequest", add_to: Path | None) -> None:
    if add_to:
        if not request.roster:
            context.fail("--add-to needs --roster, the newer list of students.")
        reason = "--add-to: new papers are drawn as the first were, and go in the same folder."
        _allow_only(context, _FOR_ADDING, reason)
    if request.roster and request.versions is not None:
        context.fail("Give --versions or --roster, not both: a roster makes a paper a student.")
    if request.encoding and request.bank is None and not request.roster:
        context.fail("--encoding is for a --roster or a BANK's data files, and there is neither.")


def _allow_only(context: click.Context, allowed: set[str], reason: str) -> None:
    for parameter in context.command.params:
        name = str(parameter.name)
        typed = context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE
        if typed and name not in allowed:
            context.fail(f"{parameter.get_error_hint(context)} cannot go with {reason}")


def _follow_up(request: "WorksheetRequest", place: Path) -> None:
    from ridgequiz.workflows.follow_up import follow_up

    result = follow_up(request, place)
    if result.written is None:
        click.echo("Nobody has a problem to follow up, so nothing was written.")
        return print_passed_over(result)
    key, published = result.written
    sizes = sorted({len(paper.problems) for paper in key.papers})
    fewest = f"{sizes[0]} to " if len(sizes) > 1 else ""
    papers = counted(len(key.papers), "paper")
    click.echo(f"Made {papers} of {fewest}{counted(sizes[-1], 'problem')}.")
    list_files(published)
    print_passed_over(result)
    _how_to_use(published.folder, published, request.scan)


def _add(request: "WorksheetRequest", place: Path, roster: Path) -> None:
    from ridgequiz.papers.roster import described
    from ridgequiz.workflows.worksheet import add_papers

    added = add_papers(request, place, roster)
    if unlisted := list(map(described, added.addition.unlisted)):
        click.echo(f"Not on this roster, but keeping their papers: {_some(unlisted)}.")
    if moved := list(map(described, added.addition.moved)):
        _warn(f"Issued papers keep their seats, so the new ones are not used for {_some(moved)}.")
    if added.written is None:
        return click.echo("Everyone on the roster has a paper already. Nothing was changed.")
    warn_of_lost_templates(added.lost_templates)
    (folder, published), papers = added.written, added.addition.added
    names = [described(paper.student) for paper in papers if paper.student]
    click.echo(f"Added {size_of(papers)}, for {_some(names)}.")
    list_files(published, folder)
    _next_steps(place, published, added.addition.key)


def _how_to_use(place: Path, published: "Published", scan: bool) -> None:
    from ridgequiz.workflows.output import answer_sheets

    if any(Path(name).stem == "solutions" for name in published.written):
        click.echo("Hand out the questions only: the solutions and the key hold the answers.")
    else:
        click.echo("Hand out the questions only: the key holds the answers.")
        click.echo(f"For worked solutions: ridgequiz solutions {quoted(place)}")
    responses = [Path("scans.pdf")] if scan else answer_sheets(place)
    click.echo(f"To mark: ridgequiz grade {' '.join(map(quoted, [place, *responses]))}")


def _next_steps(place: Path, published: "Published", key: "Key", scan: bool = False) -> None:
    from ridgequiz.papers.issuing import shared_papers
    from ridgequiz.papers.shortfalls import shortfalls

    _how_to_use(place, published, scan or key.is_for_scanning)
    if shared := shared_papers(key.papers):
        _warn(
            f"{shared:,} of the {len(key.papers):,} papers are identical to another, because "
            "their problems are all fixed. Add an entry with a 'family' to make them differ."
        )
    if unequal := list(shortfalls(key.papers)):
        _warn(
            f"The papers are not quite equal: {_some(unequal)}. "
            "A family has too few such problems, or papers issued earlier already differed."
        )
    _check_seats(key)


def _check_seats(key: "Key") -> None:
    from ridgequiz.papers.roster import described
    from ridgequiz.papers.shared_answers import shared_answers

    seatless = [it.student for it in key.papers if it.student and not (it.seat and it.seat.place)]
    if 0 < len(seatless) < len(key.papers):
        names = _some(list(map(described, seatless)))
        _warn(f"With no seat, these may share answers with a neighbour: {names}.")
    shared = list(shared_answers(key.papers))
    if fixed := [f"Q{it.question}" for it in shared if it.fixed]:
        _warn(f"Neighbours share answers where the bank fixes the numbers: {_some(fixed)}.")
    for drawn in [it for it in shared if not it.fixed]:
        pairs = _some([f"{one.place} and {other}" for one, other in drawn.pairs])
        _warn(
            f"Some neighbours share the main answer to Q{drawn.question}, which has too few "
            f"values: {pairs}. Choose a harder level, or ask another part."
        )


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMES_SHOWN:,} more" if len(names) > _NAMES_SHOWN else ""
    return "; ".join(names[:_NAMES_SHOWN]) + more


def _warn(message: str) -> None:
    click.echo(f"Warning: {message}", err=True)
