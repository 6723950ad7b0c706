"""Papers that are drawn when they are first asked for, so that printing can start on the first."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import overload

from ridgequiz.papers.paper import Paper


class Undrawn(Sequence[Paper]):
    """The `count` papers that `drawing` yields."""

    def __init__(self, drawing: Iterator[Paper], count: int) -> None:
        self._drawing, self._count = drawing, count
        self._drawn: list[Paper] = []

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Paper]:
        # The inherited method would take any IndexError in drawing for the end.
        return map(self.__getitem__, range(self._count))

    @overload
    def __getitem__(self, index: int) -> Paper: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Paper]: ...
    def __getitem__(self, index: int | slice) -> Paper | Sequence[Paper]:
        if isinstance(index, slice):
            return tuple(self)[index]
        index = range(self._count)[index]
        self._drawn += islice(self._drawing, max(index + 1 - len(self._drawn), 0))
        return self._drawn[index]
