"""Whether a box on the page meets another box, a line or an ellipse."""

import math
from collections.abc import Callable
from itertools import pairwise

from ridgequiz.pictures.picture import Box, Ellipse, Line, Point

Crosses = Callable[[Box], bool]


def overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def distance(box: Box, point: Point) -> float:
    x, y = point
    return math.hypot(max(box[0] - x, x - box[2], 0.0), max(box[1] - y, y - box[3], 0.0))


def crossing(shape: Line | Ellipse) -> Crosses:
    """A test of whether the shape's outline passes through a box, prepared for many boxes."""
    if isinstance(shape, Ellipse):
        return _ellipse_crossing(shape)
    return path_crossing(shape.points)


def path_crossing(points: tuple[Point, ...]) -> Crosses:
    if len(points) == 2:
        return _segment_crossing(*points)
    xs, ys = zip(*points, strict=True)
    bounds = min(xs), min(ys), max(xs), max(ys)
    # Halving a long path lets most of it be dismissed by its bounds.
    middle = len(points) // 2
    if len(points) > 4:
        parts = [path_crossing(points[: middle + 1]), path_crossing(points[middle:])]
    else:
        parts = [_segment_crossing(start, end) for start, end in pairwise(points)]
    return lambda box: overlap(box, bounds) and any(crosses(box) for crosses in parts)


def _segment_crossing(start: Point, end: Point) -> Crosses:
    (x0, y0), (x1, y1) = start, end
    west, east = (x0, x1) if x0 < x1 else (x1, x0)
    north, south = (y0, y1) if y0 < y1 else (y1, y0)
    dx, dy = x1 - x0, y1 - y0

    def crosses(box: Box) -> bool:
        left, top, right, bottom = box
        if east < left or right < west or south < top or bottom < north:
            return False
        aside = dx * (top + bottom - 2 * y0) - dy * (left + right - 2 * x0)
        return abs(aside) <= abs(dx) * (bottom - top) + abs(dy) * (right - left)

    return crosses


def _ellipse_crossing(ellipse: Ellipse) -> Crosses:
    """Stretch the ellipse into the unit circle, and see how far the box reaches along a radius."""
    cx, cy = ellipse.centre
    cos, sin = math.cos(ellipse.angle), math.sin(ellipse.angle)
    ux, uy = cos / ellipse.major, sin / ellipse.major
    vx, vy = -sin / ellipse.minor, cos / ellipse.minor

    def crosses(box: Box) -> bool:
        left, top, right, bottom = box
        x, y = (left + right) / 2 - cx, (top + bottom) / 2 - cy
        u, v = ux * x + uy * y, vx * x + vy * y
        radius = math.hypot(u, v)
        reach = abs(u * ux + v * vx) * (right - left) + abs(u * uy + v * vy) * (bottom - top)
        return 2 * radius * abs(radius - 1) < reach

    return crosses
