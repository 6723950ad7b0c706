"""`ridgequiz adjust`: changes to the marking after the exam."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ridgequiz.cli import options
from ridgequiz.cli.screen import track

if TYPE_CHECKING:
    from ridgequiz.gradebook.adjustments import Listed
    from ridgequiz.workflows.adjust import Adjusted

_ACTIONS = {
    "drop": ("PART", "Take a question or part out of both score and out_of."),
    "full-marks": ("PART", "Give everyone full marks for a question or part."),
    "marks": ("PART=N", "Make a part worth N marks."),
    "rule": ("NAME=VALUE", "Change a setting of a bank's `marking`."),
    "key": (
        "PART=WHICH",
        "Where a key has changed since it was issued: issued, corrected or either.",
    ),
    "typed-marks": ("PART", "Take the numbers typed for a part marked by hand as its marks."),
    "remove-student": ("ID", "Take a student out of the marks."),
    "assign": ("HELD=ID", "Say whose a held script is."),
    "discard": (
        "HELD|FILE",
        "Set aside a held script, one that a notice names, or all those held from a file.",
    ),
}


@click.command("adjust")
@click.argument("place", type=options.PATH, metavar="DIR")
@options.together(
    *[
        click.option(f"--{action}", multiple=True, metavar=metavar, help=about)
        for action, (metavar, about) in _ACTIONS.items()
    ]
)
@click.option("--sheet", default="", metavar="CODE", help="With --assign: the paper that they sat.")
@click.option("--reason", default="", metavar="TEXT", help="Why. Students see it.")
@click.option("--list", "only_list", is_flag=True, help="List the adjustments, with their numbers.")
@click.option("--undo", type=int, multiple=True, metavar="N", help="Undo adjustment N.")
def command(
    place: Path, sheet: str, reason: str, only_list: bool, undo: tuple[int, ...], **given: Any
) -> None:
    """Change the marking of a graded class, and write its results again.

    Every change is kept in the record, and can be undone. PART is written like Q2, "Q2 beta"
    or "2(d)".

    \b
    Example:
      ridgequiz adjust week5 --drop Q2 --reason "Not covered in lectures"
      ridgequiz adjust week5 --rule follow_through=1/2 --reason "As in the handbook"
      ridgequiz adjust week5 --list
    """
    from ridgequiz.gradebook.adjustments import Asked
    from ridgequiz.workflows.adjust import AdjustRequest, adjust_class, list_adjustments

    actions: dict[Any, tuple[str, ...]] = {it: given[it.replace("-", "_")] for it in _ACTIONS}
    asked = [Asked(action, text, sheet) for action, texts in actions.items() for text in texts]
    if only_list == bool(asked or undo):
        raise click.UsageError("Give either --list, or a change such as --drop Q2 or --undo 1.")
    if asked and not reason.strip():
        raise click.UsageError("Give --reason TEXT. Students will see it.")
    if sheet and len(actions["assign"]) != 1:
        raise click.UsageError("--sheet goes with one --assign.")
    if only_list:
        _echo([_line(it) for it in list_adjustments(place)] or ["There are no adjustments."])
    else:
        _report(adjust_class(AdjustRequest(place, asked, undo, reason.strip()), track), place)


def _report(adjusted: "Adjusted", place: Path) -> None:
    from ridgequiz.cli.grade_summary import print_changes
    from ridgequiz.papers.roster import described

    lines = [_line(it) for it in adjusted.changed]
    lines += [f"{described(student)} now has marks." for student in adjusted.joined]
    _echo(lines + [f"{described(student)} has left the marks." for student in adjusted.left])
    for results in adjusted.results:
        print_changes(results, place)
    _echo(
        [
            f"{folder} was left as it is. Its results are another key's, or were written from "
            "another copy of this folder. To replace them, name it with grade -o."
            for folder in adjusted.not_written
        ]
    )
    if not adjusted.results:
        click.echo(f"No folder of results was found. To write them: ridgequiz grade {place}")


def _line(listed: "Listed") -> str:
    when = datetime.fromisoformat(listed.time).astimezone()
    made = ", ".join(filter(None, [f"{when:%Y-%m-%d %H:%M}", listed.who]))
    undone = " [undone]" if listed.undone else ""
    return f"{listed.number}. {listed.words}{undone}: {listed.adjustment.reason} ({made})"


def _echo(lines: list[str]) -> None:
    from ridgequiz.markup.terminal import escape

    for line in lines:
        click.echo(escape(line))
