"""Whether a box on the page meets another box, a line or an ellipse."""

import math
from collections.abc import Callable

from ridgequiz.pictures.picture import Box, Ellipse, Line, Point

Crosses = Callable[[Box], bool]


def square(centre: Point, reach: float) -> Box:
    x, y = centre
    return x - reach, y - reach, x + reach, y + reach


def overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def distance(box: Box, point: Point) -> float:
    x, y = point
    return math.hypot(max(box[0] - x, x - box[2], 0.0), max(box[1] - y, y - box[3], 0.0))


def intersect(one: tuple[Point, Point], other: tuple[Point, Point]) -> bool:
    """Whether two segments cross: each has the other's ends on opposite sides."""
    return _separates(one, other) and _separates(other, one)


def _separates(line: tuple[Point, Point], ends: tuple[Point, Point]) -> bool:
    (x0, y0), (x1, y1) = line
    (ax, ay), (bx, by) = ends
    dx, dy = x1 - x0, y1 - y0
    return (dx * (ay - y0) - dy * (ax - x0)) * (dx * (by - y0) - dy * (bx - x0)) < 0


def crossing(shape: Line | Ellipse) -> Crosses:
    """Return a fast test of whether the shape's outline passes through a box."""
    if isinstance(shape, Ellipse):
        return _ellipse_crossing(shape)
    return path_crossing(shape.points)


def path_crossing(points: tuple[Point, ...]) -> Crosses:
    if len(points) <= 2:
        return _segment_crossing(points[0], points[-1])
    xs, ys = zip(*points, strict=True)
    bounds = min(xs), min(ys), max(xs), max(ys)
    # Halving a long path lets most of it be dismissed by its bounds.
    middle = len(points) // 2
    first, second = path_crossing(points[: middle + 1]), path_crossing(points[middle:])
    return lambda box: overlap(box, bounds) and (first(box) or second(box))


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
    """Works in coordinates (u, v) that make the ellipse the unit circle. A near miss may count."""
    cx, cy = ellipse.centre
    cos, sin = math.cos(ellipse.angle), math.sin(ellipse.angle)
    ux, uy = cos / ellipse.major, sin / ellipse.major
    vx, vy = -sin / ellipse.minor, cos / ellipse.minor

    def crosses(box: Box) -> bool:
        left, top, right, bottom = box
        x, y = (left + right) / 2 - cx, (top + bottom) / 2 - cy
        u, v = ux * x + uy * y, vx * x + vy * y
        w, h = (right - left) / 2, (bottom - top) / 2
        radius = math.hypot(u, v)
        if radius > 1:  # does the box reach back along the radius as far as the circle?
            return radius * (radius - 1) < abs(u * ux + v * vx) * w + abs(u * uy + v * vy) * h
        for du, dv in ((ux * w + uy * h, vx * w + vy * h), (ux * w - uy * h, vx * w - vy * h)):
            if radius * radius + du * du + dv * dv + 2 * abs(u * du + v * dv) > 1:
                return True  # an end of this diagonal is outside
        return False

    return crosses
