"""What several commands print."""

import json
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from ridgequiz.files import Published
    from ridgequiz.markup.tree import Pictures
    from ridgequiz.papers.paper import Paper

T = TypeVar("T")

_WIDEST = 100
_PATIENCE = 0.5  # seconds


def show(markdown: str, colour: str | None = None, pictures: "Pictures | None" = None) -> None:
    from ridgequiz.markup.terminal import write

    if markdown:
        width = min(shutil.get_terminal_size().columns, _WIDEST)
        click.secho(write(markdown, pictures, width=width), fg=colour)


def track(items: Iterable[T], total: int, task: str) -> Iterator[T]:
    """Yield the items, with a progress bar if they prove slow and someone is at the terminal."""
    remaining, deadline, watched = iter(items), monotonic() + _PATIENCE, sys.stderr.isatty()
    for done, item in enumerate(remaining, 1):
        yield item
        if watched and monotonic() > deadline:
            with click.progressbar(remaining, total, task, file=sys.stderr) as bar:
                bar.update(done)
                yield from bar


def list_files(published: "Published", folder: Path | None = None) -> None:
    """Print the files written. A subfolder of `folder` stands for all the files in it."""
    paths = [published.folder / name for name in published.written]
    for name in sorted({outermost(path, folder or published.folder) for path in paths}):
        click.echo(f"  {name}")
    if published.kept:
        click.echo("What was there before is kept as:")
        click.echo("\n".join(f"  {path}" for path in published.kept))


def outermost(path: Path, folder: Path) -> str:
    """Return the path or, if it lies in a subfolder of `folder`, that subfolder."""
    inner = path.relative_to(folder).parts if path.is_relative_to(folder) else ()
    return f"{folder / inner[0]}/" if len(inner) > 1 else str(path)


def size_of(papers: Sequence["Paper"]) -> str:
    """Return words such as "3 papers of 5 problems (50 marks)"."""
    from ridgequiz.model.scheme import plain_marks

    problems = papers[0].problems
    marks = counted(plain_marks(sum(problem.marks for problem in problems)), "mark")
    return f"{counted(len(papers), 'paper')} of {counted(len(problems), 'problem')} ({marks})"


def counted(count: float, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(path: Path) -> str:
    """Return a path as it is typed in a suggested command."""
    return f'"{path}"' if " " in str(path) else str(path)


def print_json(data: Any) -> None:
    click.echo(json.dumps(data, indent=2))


def warn_of_lost_templates(folder: str | None) -> None:
    if folder:
        warning = f"The templates in {folder} have gone, so the bundled ones are used."
        click.echo(f"Warning: {warning}", err=True)
