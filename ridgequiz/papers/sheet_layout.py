"""Where everything is on an answer sheet that is to be scanned, in millimetres from the top left.

This is part of the key's format: a new field needs a default, and none may change its meaning.
"""

from math import prod
from typing import Annotated, Literal, TypeAlias

import msgspec

_Length = Annotated[float, msgspec.Meta(ge=0, le=500)]
_Size = Annotated[float, msgspec.Meta(ge=1, le=500)]


class Boxes(msgspec.Struct, frozen=True, array_like=True, omit_defaults=True):
    """A rectangle or, with a `count`, a row of equal ones whose left edges are `step` apart."""

    x: _Length
    y: _Length
    width: _Size
    height: _Size
    count: Annotated[int, msgspec.Meta(ge=1, le=50)] = 1
    step: _Length = 0

    @property
    def right(self) -> float:
        return self.x + self.step * (self.count - 1) + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def lefts(self) -> list[float]:
        return [self.x + self.step * at for at in range(self.count)]


# The rows above and below a fraction bar, or the rows of the squares round a choice's bubbles.
Field: TypeAlias = tuple[Boxes, ...]


class Entry(msgspec.Struct, frozen=True, array_like=True):
    """One number or one choice. With `cancel` filled in, `spare` counts in place of `first`."""

    first: Field
    cancel: Boxes
    spare: Field = ()


class Place(msgspec.Struct, frozen=True, omit_defaults=True):
    """The room for the answer to one part. Only a person reads what is in its `frame`."""

    question: int
    part: str
    area: Boxes  # all that is kept as its picture
    kind: Literal["number", "choice", "frame"] = "frame"
    shape: tuple[int, ...] = ()  # of a vector or matrix, whose entries run row by row
    choices: tuple[str, ...] = ()  # the answer that each bubble gives
    entries: tuple[Entry, ...] = ()
    frame: Boxes | None = None

    def __post_init__(self) -> None:
        needed = {"number": prod(self.shape), "choice": 1, "frame": 0}[self.kind]
        fields = [it for entry in self.entries for it in (entry.first, entry.spare or entry.first)]
        if self.kind == "choice":
            whole = all(sum([row.count for row in it]) == len(self.choices) for it in fields)
        else:
            whole = all(len(field) == 2 for field in fields)
        if not whole or len(self.entries) != needed or not (needed or self.frame):
            raise ValueError(f"the boxes of Q{self.question} {self.part} do not fit its shape")

    @property
    def in_columns(self) -> bool:
        """Whether each entry has its own cancel box and spare beside it."""
        return bool(self.entries and self.entries[0].spare)


class Layout(msgspec.Struct, frozen=True, omit_defaults=True):
    """Papers that ask parts of the same shapes share one."""

    id: str
    width: _Size
    height: _Size
    codes: tuple[Boxes, Boxes, Boxes, Boxes]  # clockwise from the top left
    pages: tuple[tuple[Place, ...], ...]
    # On every page of a paper with no name printed, as one version is given to many students.
    student_id: Boxes | None = None
    name: Boxes | None = None

    @property
    def places(self) -> list[Place]:
        return [place for page in self.pages for place in page]

    def holds(self, asked: list[tuple[int, str]]) -> bool:
        """Whether its places are for just these parts, each given by question and id."""
        return [(place.question, place.part) for place in self.places] == asked
