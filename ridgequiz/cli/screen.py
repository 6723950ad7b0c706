"""Prints Markdown in the terminal."""

import shutil

import click

_WIDEST = 100


def show(markdown: str) -> None:
    from ridgequiz.markup.terminal import write

    click.echo(write(markdown, width=min(shutil.get_terminal_size().columns, _WIDEST)))
