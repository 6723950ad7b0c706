"""`ridgequiz bank`: list the bundled banks, or start, check or preview one."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ridgequiz.cli import options
from ridgequiz.cli.screen import counted, quoted, size_of

if TYPE_CHECKING:
    from ridgequiz.banks.bank import Bank, Entry
    from ridgequiz.banks.reports import FamilyReport
    from ridgequiz.model.problem import Problem

_STARTER = "starter"
_MOST_VARIANTS = 5_000
_MOST_PREVIEWED = 20


@click.group("bank")
def command() -> None:
    """Start, list, check and preview banks: YAML files that say what goes on a paper.

    \b
    Example:
      ridgequiz bank new week5.yaml
      ridgequiz bank check week5.yaml
      ridgequiz worksheet week5.yaml
    """


@command.command("list")
def list_banks() -> None:
    """List the bundled banks.

    \b
    Example:
      ridgequiz bank list
    """
    from ridgequiz.banks.finding import bundled_banks, load_bank

    paths = bundled_banks()
    width = max(map(len, paths))
    for name, path in paths.items():
        bank = load_bank(path)
        click.echo(f"{name:{width}}  {counted(bank.size, 'problem'):>11}  {bank.summary}")


@command.command("new")
@click.argument("file", type=options.PATH)
@click.option(
    "--from", "source", default=_STARTER, metavar="BANK", help="Start from another bundled bank."
)
def new_bank(file: Path, source: str) -> None:
    """Write a commented bank to edit. An existing FILE is never overwritten.

    \b
    Example:
      ridgequiz bank new week5.yaml
      ridgequiz bank new mock.yaml --from exam-review
    """
    from ridgequiz.workflows.starters import copy_bank

    copy_bank(source, file)
    click.echo(f"Wrote {file}. Edit it, then run: ridgequiz bank check {quoted(file)}")


@command.command("check")
@click.argument("bank")
@click.option(
    "--variants",
    type=click.IntRange(1, _MOST_VARIANTS),
    default=50,
    show_default=True,
    metavar="N",
    help="How many variants of each drawn entry to try.",
)
@options.templates
@options.encoding
def check(bank: str, variants: int, templates: Path | None, encoding: str | None) -> None:
    """Report every fault in BANK, then draw, verify and print variants of each entry.

    \b
    Example:
      ridgequiz bank check week5.yaml
    """
    from ridgequiz.workflows.check_bank import check_bank

    paper = check_bank(bank, variants, templates, encoding, _describe, _report)
    click.echo(f"{bank} has no faults. It makes {size_of([paper])}.")


@command.command("preview")
@click.argument("bank")
@click.option(
    "--variants",
    type=click.IntRange(1, _MOST_PREVIEWED),
    default=3,
    show_default=True,
    metavar="N",
    help="How many variants of each drawn entry to show.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="Default: any that is free.",
)
@click.option("--no-open", is_flag=True, help="Print the address, and open no browser.")
@options.encoding
def preview(bank: str, variants: int, port: int, no_open: bool, encoding: str | None) -> None:
    """Open a page of variants to try, which is redrawn whenever BANK is saved.

    \b
    Example:
      ridgequiz bank preview week5.yaml
    """
    import webbrowser
    from threading import Thread

    from ridgequiz.web.preview.app import create_app
    from ridgequiz.web.server import address_of, listen, serve
    from ridgequiz.workflows.preview import Preview

    app = create_app(Preview(bank, variants, encoding))
    with listen("127.0.0.1", port) as listener:
        click.echo(f"The preview is at {address_of(listener)}. Press Ctrl-C to stop.")
        if not no_open:  # a browser that runs in the terminal would wait for the page for ever
            Thread(target=webbrowser.open, args=[address_of(listener)], daemon=True).start()
        serve(app, listener)


def _report(report: "FamilyReport") -> None:
    problems = f"{report.different:,} different in {report.drawn:,} draws"
    if report.estimate is None:
        problems += ", of far more"
    elif report.estimate > report.different:
        problems += f", of about {report.estimate:,}"
    rejected = f"{report.rejected:.0%}" + (
        f", most often as {report.cause}" if report.cause else ""
    )
    coinciding = [
        f"{name} on {max(share, 0.01):.0%} of draws" for name, share in report.coinciding.items()
    ]
    no_work = f"{report.no_work:.0%} of the marks ({report.script})" if report.script else "nothing"
    rows = {
        "Problems": problems,
        "Draws rejected": rejected,
        "Untidiest answers": "; ".join(f"{id} = {it}" for id, it in report.untidiest.items()),
        "Mistakes that give the key": "; ".join(coinciding) or "none",
        "A script with no work earns": no_work + ". That is too much." * report.is_guessable,
    }
    setting = [report.family, report.level]
    if report.predictors:
        setting.append(counted(report.predictors, "predictor"))
    if not report.objective.usual:
        setting.append(str(report.objective))
    click.echo("\n" + ", ".join(setting))
    for heading, words in rows.items():
        click.echo(f"  {heading:{max(map(len, rows))}}  {words or 'none'}")


def _describe(bank: "Bank", entry: "Entry", variants: "Sequence[Problem]") -> None:
    from ridgequiz.model.scheme import plain_marks

    marks = counted(plain_marks(variants[0].marks), "mark")
    different = len({problem.given.signature for problem in variants})
    differ = f"{different:,} of {counted(len(variants), 'variant')} differ"
    drawn = f"{entry.family.name}, {entry.level}, {marks}: {differ}"
    words = f"fixed, {marks}: the same on every paper" if entry.fixed else drawn
    click.echo(f"{entry.id:{max(len(other.id) for other in bank.entries)}}  {words}")
