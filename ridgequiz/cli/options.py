"""Options that several commands share."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any

import click

# Whether a path exists is bad input (status 1), not bad usage (2), so click does not check it.
PATH = click.Path(path_type=Path, readable=False)

as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
encoding = click.option(
    "--encoding",
    metavar="NAME",
    help="The text encoding of the files read, if it is not UTF-8, UTF-16 or Windows-1252.",
)
seed = click.option(
    "--seed", type=int, help="Repeat an earlier draw. By default it is random, and kept in the key."
)
templates = click.option(
    "--templates",
    type=PATH,
    metavar="DIR",
    help="A folder of templates to use in place of the bundled ones.",
)
force = click.option(
    "--force", is_flag=True, help="Replace an existing key, keeping the old one under a dated name."
)


def out(default: str) -> Callable[[Any], Any]:
    about = f"Default: a new folder, `{default}`."
    return click.option("-o", "--out", type=PATH, metavar="DIR", help=about)


def together(*decorators: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Several options as one, listed in this order."""
    return lambda command: reduce(lambda done, add: add(done), reversed(decorators), command)


def one_of(*names: str) -> click.Choice[str]:
    return click.Choice(names, case_sensitive=False)


def formats(default: str) -> Callable[[Any], Any]:
    about, endings = f"Default: {default}. Repeat it for more.", one_of("pdf", "html", "md", "tex")
    return click.option("--format", "formats", multiple=True, type=endings, help=about)


which_paper = together(
    click.option("--student", metavar="ID", help="Whose paper: an id, email, login or name."),
    click.option("--sheet", metavar="CODE", help="Which paper, by the code printed on it."),
)


def require_one_paper(values: dict[str, Any]) -> None:
    if values["student"] is not None and values["sheet"] is not None:
        click.get_current_context().fail("Give --student or --sheet, not both.")
