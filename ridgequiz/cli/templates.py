"""`ridgequiz templates`: copy out the bundled templates, to be edited."""

from pathlib import Path

import click

from ridgequiz.cli import options


@click.command("templates")
@click.argument("folder", metavar="DIR", type=options.PATH)
def command(folder: Path) -> None:
    """Copy the templates into DIR, to edit and use with --templates.

    A file that is already there is left as it is. Delete the copies that you do not change: the
    bundled template is used wherever DIR has none.

    \b
    Example:
      ridgequiz templates house-style
      ridgequiz worksheet --templates house-style
    """
    from ridgequiz.bundled import TEMPLATES
    from ridgequiz.files import publish

    paths = sorted(path for path in TEMPLATES.rglob("*") if path.is_file())
    names = [path.relative_to(TEMPLATES).as_posix() for path in paths]
    missing = [name for name in names if not (folder / name).exists()]
    publish(folder, ((name, (TEMPLATES / name).read_bytes()) for name in missing))
    click.echo(f"Copied {options.counted(len(missing), 'template')} to {folder}.")
    if present := len(names) - len(missing):
        click.echo(f"Left {options.counted(present, 'file')} already there unchanged.")
    click.echo(f"The heading of each paper is in {folder / 'letterhead.md.j2'}.")
