"""What a picture is made of. Lengths are typographic points; y runs down from the top edge.

A shape's `role` says what it stands for, and the template decides how each role looks.
"""

from typing import Literal

from msgspec import Struct

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom
Anchor = Literal["start", "middle", "end"]

MARKER_RADIUS = 4.0

CACHED_PICTURES = 1_500


class Ellipse(Struct, frozen=True):
    role: str
    centre: Point
    major: float
    minor: float
    angle: float = 0.0  # of the major axis, in radians clockwise


class Line(Struct, frozen=True):
    role: str
    points: tuple[Point, ...]
    series: int | None = None  # which curve this is, counting from 0


class Marker(Struct, frozen=True):
    role: str
    at: Point


class Label(Struct, frozen=True):
    """Text within `box`, set against its anchor because a browser's font may be narrower."""

    role: str
    text: str
    box: Box
    anchor: Anchor = "middle"
    leader: tuple[Point, Point] | None = None
    backed: bool = False  # it lies across a line, which must fade behind it
    series: int | None = None


class Axes(Struct, frozen=True):
    """A framed area, where its ticks fall, and the numbers and names written round it."""

    area: Box
    x_ticks: tuple[float, ...]
    y_ticks: tuple[float, ...]
    labels: tuple[Label, ...]


class Panel(Struct, frozen=True):
    """One plot. Its ellipses are cut off at the frame; all else lies inside it."""

    axes: Axes
    ellipses: tuple[Ellipse, ...]
    lines: tuple[Line, ...]
    markers: tuple[Marker, ...]
    labels: tuple[Label, ...]


class Picture(Struct, frozen=True):
    width: float
    height: float
    panels: tuple[Panel, ...]
