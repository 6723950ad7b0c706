"""The geometry of ridge regression with two predictors: RSS contours and the disk β'β ≤ t."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from string import ascii_uppercase

from msgspec import Struct
from msgspec.structs import replace

from ridgequiz.pictures.axes import BOTTOM, LEFT, RIGHT, TOP, View, axes, grid
from ridgequiz.pictures.labels import BESIDE, Labeller, Spot, around, on_leaders
from ridgequiz.pictures.lettering import TEXT_HEIGHT, text_box, text_width
from ridgequiz.pictures.picture import (
    CACHED_PICTURES,
    Box,
    Ellipse,
    Label,
    Line,
    Marker,
    Panel,
    Picture,
    Point,
)

Matrix = Sequence[Sequence[float]]

_SIDE = 192.0
_CHOICE_SIDE = 136.0
# The width and height of a contour picture.
PLANE = LEFT + _SIDE + RIGHT, TOP + _SIDE + BOTTOM
_AREA = (LEFT, TOP, LEFT + _SIDE, TOP + _SIDE)
_ORIGIN = (0.0, 0.0)
# Within the frame, an ellipse this long cannot be told from a pair of parallel lines.
_LONGEST = 20_000.0
# SVG leaves out an ellipse with no width.
_THINNEST = 0.02
# The view grows to take in a student's point, but not to more than this many times its size.
_MOST_GROWTH = 1.8


class _Contours(Struct, frozen=True):
    """The RSS contours on the page. Each is known by its minor semi-axis, its "size"."""

    centre: Point
    angle: float
    roundness: float  # minor axis over major: 1 for circles, 0 for parallel lines

    @classmethod
    def of(cls, xtx: Matrix, centre: Point) -> "_Contours":
        (a, b), (_, d) = xtx
        largest = (a + d) / 2 + math.hypot((a - d) / 2, b)
        determinant = a * d - b * b
        singular = determinant <= 1e-14 * a * d  # all that is left is rounding
        roundness = 0.0 if singular else math.sqrt(determinant) / largest
        # The major axis is square to the leading eigenvector, and the page's y runs down.
        return cls(centre, math.pi / 2 - math.atan2(2 * b, a - d) / 2, roundness)

    def size_through(self, point: Point) -> float:
        x, y = point[0] - self.centre[0], point[1] - self.centre[1]
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return math.hypot((x * cos + y * sin) * self.roundness, y * cos - x * sin)

    def spacing(self, side: float) -> float:
        """A step in size that shows the contours' shape without crowding thin ones."""
        return side / 11 * max(math.sqrt(self.roundness), 0.45)

    def ellipse(self, role: str, size: float) -> Ellipse:
        major = size / max(self.roundness, size / _LONGEST)
        return Ellipse(role, self.centre, major, max(size, _THINNEST), self.angle)

    def valley(self, area: Box) -> list[Line]:
        """The line of least-squares solutions, when X'X is singular."""
        if self.roundness:
            return []
        ends = (_edge(area, self.centre, self.angle + turn) for turn in (0, math.pi))
        return [Line("valley", tuple(ends))]


# A class's feedback shows the same few answers to a problem again and again.
@lru_cache(CACHED_PICTURES)
def contour_picture(
    xtx: Matrix,
    ls: Point,
    t: float,
    beta: Point,
    *,
    radial: Point | None = None,
    own: Point | None = None,
    point: Point | None = None,
    bound_label: str = "β′β ≤ t",
    frame_t: float | None = None,
    path: tuple[Point, ...] = (),
) -> Picture:
    """The disk, the contours about `ls`, and the contour that touches the disk at `beta`.

    `own` is a student's answer and `point` a point called P. Given `frame_t`, the view and the
    background contours are the same for every t up to it. `path` is drawn as the ridge path.
    """
    bounds = _bounds_holding(ls, max(t, frame_t or 0.0), [it for it in (point, own) if it])
    view = _square_view(_AREA, bounds)
    contours = _Contours.of(xtx, view.place(ls))
    disk = _disk(view, t)

    ellipses = [disk]
    lines = view.zero_lines()
    if any(map(any, xtx)):  # otherwise RSS is the same everywhere, and has no contours
        on_ray = radial and view.place(radial)
        ellipses[:0] = _rings(contours, view.place(beta), on_ray, fixed=frame_t is not None)
        lines += contours.valley(_AREA)
    if path:
        lines.append(Line("path", tuple(map(view.place, path))))
    if radial:
        far_end = max(ls, radial, key=lambda end: math.hypot(*end))
        lines.append(Line("ray", (disk.centre, view.place(far_end))))

    named = [
        (Marker(role, view.place(at)), name) for role, at, name in _estimates(ls, beta, radial)
    ]
    for role, at, name in (("point", point, "P"), ("own", own, "your answer")):
        if at and _holds(bounds, at):
            named.append((Marker(role, view.place(at)), name))
        elif at:
            lines.append(_arrow(view, at))
            # A long label at the edge has few places to go, so it chooses first.
            named.insert(0, (Marker("beyond", lines[-1].points[0]), f"{name} (off the plot)"))
    panel = _labelled(view, ellipses, lines, named, bound_label)
    return Picture(*PLANE, (panel,))


def contour_view(ls: Point, t: float, points: Sequence[Point]) -> View:
    """Return the view that `contour_picture` has for this t or `frame_t`, and these points."""
    return _square_view(_AREA, _bounds_holding(ls, t, points))


def contour_choices(panels: Sequence[tuple[Matrix, Point, float]]) -> Picture:
    """Panels lettered from A, two to a row, all with one view. Each is (X'X, centre, t)."""
    lefts, bottoms, rights, tops = zip(*(_bounds(ls, t) for _, ls, t in panels), strict=True)
    bounds = min(lefts), min(bottoms), max(rights), max(tops)
    width, height = LEFT + _CHOICE_SIDE + RIGHT, TOP + _CHOICE_SIDE + BOTTOM + 4
    drawn = []
    for index, (xtx, centre, t) in enumerate(panels):
        left, top = LEFT + width * (index % 2), TOP + height * (index // 2)
        view = _square_view((left, top, left + _CHOICE_SIDE, top + _CHOICE_SIDE), bounds)
        drawn.append(_choice(ascii_uppercase[index], view, xtx, centre, t))
    return Picture(2 * width, height * math.ceil(len(panels) / 2), tuple(drawn))


def _labelled(
    view: View,
    ellipses: list[Ellipse],
    lines: list[Line],
    named: list[tuple[Marker, str]],
    bound_label: str,
) -> Panel:
    """Return a panel with labels on its markers and its disk, the last of the ellipses."""
    markers = tuple(marker for marker, _ in named)
    # An early label can hem in a later one's point; then another goes first.
    for first in range(len(named)):
        labeller = Labeller(view.area, (*ellipses, *lines), markers)
        for marker, name in named[first:] + named[:first]:
            labeller.add(marker.role, name, around(marker.at))
        if bound_label:
            spots = _disk_spots(ellipses[-1], bound_label, away_from=ellipses[0].centre)
            labeller.add("disk", bound_label, spots)
        if not labeller.tangled:
            break
    frame = axes(view, "β₁", "β₂", same_step=True)
    return Panel(frame, tuple(ellipses), tuple(lines), markers, tuple(labeller.labels))


def _choice(letter: str, view: View, xtx: Matrix, centre: Point, t: float) -> Panel:
    left, top, right, _ = view.area
    contours = _Contours.of(xtx, view.place(centre))
    step = contours.spacing(_CHOICE_SIDE) * 0.9
    rings = (contours.ellipse("choice-contour", step * n) for n in (1, 2, 3))
    frame = axes(view, "β₁", "β₂", same_step=True)
    lines = (*grid(view), *view.zero_lines())
    title = Label("letter", letter, text_box(letter, (left + right) / 2, top - 8, "middle"))
    frame = replace(frame, labels=(*frame.labels, title))
    return Panel(frame, (*rings, _disk(view, t)), lines, (Marker("ls", contours.centre),), ())


def _bounds(ls: Point, t: float) -> Box:
    """The least and greatest β₁ and β₂ worth showing: the disk, and room round ls for contours."""
    radius = max(math.sqrt(t), 0.15 * math.hypot(*ls))
    room = 0.36 * max(math.hypot(*ls), radius) or 1.0
    x, y = ls
    return (
        min(-radius, x - room),
        min(-radius, y - room),
        max(radius, x + room),
        max(radius, y + room),
    )


def _bounds_holding(ls: Point, t: float, points: Sequence[Point]) -> Box:
    return reduce(_grown_to_hold, points, _bounds(ls, t))


def _side(bounds: Box) -> float:
    return max(bounds[2] - bounds[0], bounds[3] - bounds[1])


def _grown_to_hold(bounds: Box, point: Point) -> Box:
    x, y = point
    grown = min(bounds[0], x), min(bounds[1], y), max(bounds[2], x), max(bounds[3], y)
    return grown if _side(grown) <= _MOST_GROWTH * _side(bounds) else bounds


def _holds(bounds: Box, point: Point) -> bool:
    return bounds[0] <= point[0] <= bounds[2] and bounds[1] <= point[1] <= bounds[3]


def _square_view(area: Box, bounds: Box) -> View:
    x, y = (bounds[0] + bounds[2]) / 2, (bounds[1] + bounds[3]) / 2
    reach = 0.57 * _side(bounds)
    return View(area, (x - reach, x + reach), (y - reach, y + reach))


def _disk(view: View, t: float) -> Ellipse:
    centre = view.place(_ORIGIN)
    radius = max(view.place((math.sqrt(t), 0.0))[0] - centre[0], _THINNEST)
    return Ellipse("disk", centre, radius, radius)


def _rings(
    contours: _Contours, beta: Point, radial: Point | None, *, fixed: bool
) -> tuple[Ellipse, ...]:
    """Background contours, the one through the radial point, and the one touching the disk."""
    touching = contours.size_through(beta)
    step = contours.spacing(_SIDE)
    if fixed:
        sizes = [step * n for n in range(1, 6)]
    else:
        inner = min(round(touching / step), 4)
        step = touching / inner if inner else step
        sizes = [touching + step * n for n in range(min(1 - inner, 0), max(4 - inner, 2)) if n]
    rings = []
    if radial and (size := contours.size_through(radial)) > touching + 2:
        rings.append(contours.ellipse("radial-contour", size))
        sizes = [other for other in sizes if fixed or other < touching or other > size + step / 2]
    if touching > 1e-7:
        rings.append(contours.ellipse("touching", touching))
    return (*(contours.ellipse("contour", size) for size in sizes), *rings)


def _estimates(ls: Point, beta: Point, radial: Point | None) -> list[tuple[str, Point, str]]:
    """The role, position and name of each estimate. One that equals ridge shares its marker."""
    ridge, others = ["ridge"], []
    for role, at, name in (("ls", ls, "least squares"), ("radial", radial, "radial scaling")):
        if at and math.dist(at, beta) <= 1e-9 * math.hypot(*ls):
            ridge.append(name)
        elif at:
            others.append((role, at, name))
    # When all three agree the bound has changed nothing, and radial scaling needs no mention.
    return [("ridge", beta, " = ".join(ridge[:2])), *others]


def _edge(area: Box, start: Point, angle: float) -> Point:
    """Where a ray from inside the area leaves it."""
    (x, y), dx, dy = start, math.cos(angle), math.sin(angle)
    across = ((area[2] if dx > 0 else area[0]) - x) / dx if dx else math.inf
    down = ((area[3] if dy > 0 else area[1]) - y) / dy if dy else math.inf
    length = min(across, down)
    return x + dx * length, y + dy * length


def _arrow(view: View, target: Point) -> Line:
    """An arrow at the frame, pointing from the origin to a point beyond it. Its tail is first."""
    angle = math.atan2(-target[1], target[0])
    left, top, right, bottom = view.area
    x, y = tip = _edge((left + 4, top + 4, right - 4, bottom - 4), view.place(_ORIGIN), angle)
    tail, barb, other_barb = (
        (x - length * math.cos(angle + turn), y - length * math.sin(angle + turn))
        for length, turn in ((13, 0), (5.5, 0.5), (5.5, -0.5))
    )
    return Line("arrow", (tail, tip, barb, tip, other_barb))


def _disk_spots(disk: Ellipse, text: str, away_from: Point) -> Iterator[Spot]:
    """Places for the disk's label: inside it if it fits, and on the side clear of the contours."""
    (x, y), radius = disk.centre, disk.major
    away = math.atan2(y - away_from[1], x - away_from[0])
    turns = (0, 0.6, -0.6, 1.2, -1.2, 1.8, -1.8, 2.5, -2.5)
    directions = [(math.cos(away + turn), math.sin(away + turn)) for turn in turns]
    half_width, half_height = text_width(text) / 2, TEXT_HEIGHT / 2
    for dx, dy in directions:
        across, down = dx * radius * 0.55, dy * radius * 0.55
        if math.hypot(abs(across) + half_width, abs(down) + half_height) < radius - 1:
            yield 0.0, (x + across, y + down), _ORIGIN, 0.0
    rim = [(x + dx * radius, y + dy * radius) for dx, dy in directions]
    for at, direction in zip(rim, directions, strict=True):
        yield 0.7, at, direction, BESIDE / 2
    yield from on_leaders(rim[:5])
