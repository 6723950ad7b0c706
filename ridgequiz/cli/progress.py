"""A progress bar that appears only on a terminal, and only once a task has proved long."""

import sys
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

_PATIENCE = 0.5  # seconds


def track(items: Iterable[T], total: int, task: str) -> Iterator[T]:
    remaining = iter(items)
    deadline = monotonic() + _PATIENCE
    watched = sys.stderr.isatty()
    for done, item in enumerate(remaining, 1):
        yield item
        if watched and monotonic() > deadline:
            yield from _with_bar(remaining, done, total, task)


def _with_bar(items: Iterator[T], done: int, total: int, task: str) -> Iterator[T]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        bar = progress.add_task(task, total=total, completed=done)
        for item in items:
            yield item
            progress.advance(bar)
