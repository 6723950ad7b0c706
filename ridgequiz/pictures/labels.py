"""Finds each label the place where it hides least and is plainest about what it names."""

import math
from collections.abc import Iterable, Iterator, Sequence

from ridgequiz.pictures.crossings import crossing, distance, overlap, path_crossing
from ridgequiz.pictures.lettering import TEXT_HEIGHT, text_width
from ridgequiz.pictures.picture import (
    MARKER_RADIUS,
    Anchor,
    Box,
    Ellipse,
    Label,
    Line,
    Marker,
    Point,
)

# A place to try: its cost, the point named, a unit direction from that point, and how far to go.
Spot = tuple[float, Point, Point, float]

BESIDE = MARKER_RADIUS + 2
_LEADER_LENGTHS = (17.0, 27.0, 40.0, 56.0, 76.0, 100.0, 130.0)
_DIRECTIONS = tuple(
    (round(math.cos(math.radians(degrees)), 9), -round(math.sin(math.radians(degrees)), 9))
    for degrees in (40, 0, -40, 140, 180, -140, 90, -90, 20, -20, 160, -160, 65, -65, 115, -115)
)

# Costs, on a scale where a short leader line costs 2.
_COLLISION = 1000.0
_CUT_LEADER = 30.0
_AMBIGUITY = 8.0
_BOLD_LINE = 4.0
_LIGHT_LINES = {"contour": 0.5, "zero": 1.2, "radial-contour": 1.2, "valley": 2.0}
_GOOD_ENOUGH = 0.6


def around(*points: Point) -> Iterator[Spot]:
    """Places next to any of the points, then ever further off on a leader; the cheapest first."""
    for point in points:
        for direction in _DIRECTIONS[:8]:
            yield 0.0, point, direction, BESIDE
    yield from on_leaders(*points)


def on_leaders(*points: Point) -> Iterator[Spot]:
    for length in _LEADER_LENGTHS:
        for point in points:
            for direction in _DIRECTIONS:
                yield 1 + length / 17, point, direction, length


class Labeller:
    """Places a panel's labels one by one, each keeping clear of those before it."""

    def __init__(self, area: Box, shapes: Iterable[Line | Ellipse], markers: Sequence[Marker]):
        self.labels: list[Label] = []
        self._area = area
        self._points = [marker.at for marker in markers]
        self._taken = [_square(at, MARKER_RADIUS + 1) for at in self._points]
        self._lines = [
            (_LIGHT_LINES.get(shape.role, _BOLD_LINE), crossing(shape)) for shape in shapes
        ]
        self._lines.sort(key=lambda line: -line[0])

    def add(self, role: str, text: str, spots: Iterable[Spot], series: int | None = None) -> None:
        """Write the text at the best of the spots, which come cheapest first."""
        _, point, direction, length = self._best(text_width(text), spots)
        box = self._box(text_width(text), point, direction, length)
        leader = _leader(point, direction, length) if length > BESIDE else None
        backed = any(crosses(box) for _, crosses in self._lines)
        self.labels.append(Label(role, text, box, _anchor(direction), leader, backed, series))
        self._taken.append((box[0] - 4, box[1] - 1.5, box[2] + 4, box[3] + 1.5))
        if leader:
            self._lines.insert(0, (_CUT_LEADER, path_crossing(leader)))

    def _best(self, width: float, spots: Iterable[Spot]) -> Spot:
        least = math.inf
        for spot in spots:
            if spot[0] + _GOOD_ENOUGH >= least:
                break
            cost = self._cost(width, spot, least)
            if cost < least:
                least, best = cost, spot
        return best

    def _cost(self, width: float, spot: Spot, limit: float) -> float:
        """The spot's whole cost, or as much of it as shows that it reaches the limit."""
        cost, point, direction, length = spot
        box = self._box(width, point, direction, length)
        left, top, right, bottom = self._area
        if box[0] < left + 2 or box[1] < top + 2 or box[2] > right - 2 or box[3] > bottom - 2:
            cost += 2 * _COLLISION
            if cost >= limit:
                return cost
        for weight, crosses in self._lines:
            if crosses(box):
                cost += weight
                if cost >= limit:
                    return cost
        if any(overlap(box, taken) for taken in self._taken):
            return cost + _COLLISION
        if length > BESIDE:
            cost += self._leader_cost(_leader(point, direction, length))
        return cost + self._ambiguity(box, point, min(length, BESIDE))

    def _ambiguity(self, box: Box, point: Point, gap: float) -> float:
        """A label should be clearly nearer its own point than any other."""
        rivals = (other for other in self._points if math.dist(other, point) > 1)
        return _AMBIGUITY if any(distance(box, other) < gap + 3 for other in rivals) else 0.0

    def _leader_cost(self, leader: tuple[Point, Point]) -> float:
        crosses = path_crossing(leader)
        cut = sum(crosses(label.box) for label in self.labels)
        passed = sum(crosses(_square(other, 2.5)) for other in self._points)
        return _CUT_LEADER * cut + _AMBIGUITY * passed

    @staticmethod
    def _box(width: float, point: Point, direction: Point, length: float) -> Box:
        """The box that lies `length` from the point and turns a side or a corner towards it."""
        dx, dy = direction
        left = point[0] + dx * length - (0 if dx > 0.3 else width if dx < -0.3 else width / 2)
        rise = 0.5 - 0.5 * max(-1.0, min(1.0, 1.4 * dy))
        top = point[1] + dy * length - rise * TEXT_HEIGHT
        return left, top, left + width, top + TEXT_HEIGHT


def _anchor(direction: Point) -> Anchor:
    return "start" if direction[0] > 0.3 else "end" if direction[0] < -0.3 else "middle"


def _leader(point: Point, direction: Point, length: float) -> tuple[Point, Point]:
    (x, y), (dx, dy) = point, direction
    start, end = MARKER_RADIUS, length - 1
    return (x + dx * start, y + dy * start), (x + dx * end, y + dy * end)


def _square(centre: Point, reach: float) -> Box:
    x, y = centre
    return x - reach, y - reach, x + reach, y + reach
