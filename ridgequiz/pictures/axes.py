"""Maps data onto the page, and draws axes with tidy ticks."""

import math

from msgspec import Struct

from ridgequiz.pictures.lettering import text_box, text_width
from ridgequiz.pictures.picture import Anchor, Axes, Box, Label, Line, Point

Span = tuple[float, float]

# Room round a frame for its numbers and names.
LEFT, TOP, RIGHT, BOTTOM = 30.0, 15.0, 13.0, 27.0

_TICK_SPACING = 22.0
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class View(Struct, frozen=True):
    """The spans of data that fill an area of the page."""

    area: Box
    x: Span
    y: Span

    def place(self, point: Point) -> Point:
        left, top, right, bottom = self.area
        across = (point[0] - self.x[0]) / (self.x[1] - self.x[0])
        up = (point[1] - self.y[0]) / (self.y[1] - self.y[0])
        return left + across * (right - left), bottom - up * (bottom - top)

    def point_at(self, place: Point) -> Point:
        """The inverse of `place`. What lies outside the area is taken to its edge."""
        left, top, right, bottom = self.area
        across = min(max((place[0] - left) / (right - left), 0.0), 1.0)
        up = min(max((bottom - place[1]) / (bottom - top), 0.0), 1.0)
        (x0, x1), (y0, y1) = self.x, self.y
        return x0 + across * (x1 - x0), y0 + up * (y1 - y0)

    def vertical(self, role: str, x: float) -> Line:
        across = self.place((x, 0.0))[0]
        return Line(role, ((across, self.area[1]), (across, self.area[3])))

    def horizontal(self, role: str, y: float) -> Line:
        down = self.place((0.0, y))[1]
        return Line(role, ((self.area[0], down), (self.area[2], down)))

    def zero_lines(self) -> list[Line]:
        lines = [self.vertical("zero", 0.0)] if self.x[0] < 0 < self.x[1] else []
        return lines + ([self.horizontal("zero", 0.0)] if self.y[0] < 0 < self.y[1] else [])


class _Ticks(Struct, frozen=True):
    values: list[float]
    texts: list[str]
    step: float
    power: int  # the power of ten left out of every number

    def name(self, name: str) -> str:
        return f"{name} (× 10{str(self.power).translate(_RAISED)})" if self.power else name


def axes(view: View, x_name: str, y_name: str, *, same_step: bool = False) -> Axes:
    left, top, right, bottom = view.area
    across = _spaced_ticks(view.x, right - left)
    step = across.step if same_step else _tidy_step(view.y, bottom - top, _TICK_SPACING)
    up = _ticks(view.y, step)
    xs = tuple(view.place((value, 0.0))[0] for value in across.values)
    ys = tuple(view.place((0.0, value))[1] for value in up.values)
    labels = (
        *(_label("number", across.texts[i], x, bottom + 9.5, "middle") for i, x in enumerate(xs)),
        *(_label("number", up.texts[i], left - 4.5, y, "end") for i, y in enumerate(ys)),
        _label("name", across.name(x_name), (left + right) / 2, bottom + 20.5, "middle"),
        _label("name", up.name(y_name), left - 12, top - 9.5, "start"),
    )
    return Axes(view.area, xs, ys, labels)


def grid(view: View) -> list[Line]:
    """Return grid lines finer than the ticks. Both axes must have the same scale."""
    step = _spaced_ticks(view.x, view.area[2] - view.area[0]).step
    step /= 5 if f"{step:.0e}".startswith("5") else 2
    return [
        *(view.vertical("grid", n * step) for n in _multiples(view.x, step)),
        *(view.horizontal("grid", n * step) for n in _multiples(view.y, step)),
    ]


def _multiples(span: Span, step: float) -> range:
    return range(math.ceil(span[0] / step - 1e-9), math.floor(span[1] / step + 1e-9) + 1)


def _label(role: str, text: str, x: float, y: float, anchor: Anchor) -> Label:
    return Label(role, text, text_box(text, x, y, anchor), anchor)


def _spaced_ticks(span: Span, length: float) -> _Ticks:
    """Ticks far enough apart for their numbers to stand side by side."""
    ticks = _ticks(span, _tidy_step(span, length, _TICK_SPACING))
    widest = max(map(text_width, ticks.texts))
    if widest + 6 <= _TICK_SPACING:
        return ticks
    return _ticks(span, _tidy_step(span, length, widest + 6))


def _tidy_step(span: Span, length: float, spacing: float) -> float:
    """The least of 1, 2 or 5 times a power of ten that keeps ticks `spacing` apart."""
    least = (span[1] - span[0]) * spacing / length
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * multiple for multiple in (1, 2, 5, 10, 20) if power * multiple >= least)


def _ticks(span: Span, step: float) -> _Ticks:
    low, high = span
    size = math.floor(math.log10(max(-low, high)))
    place = math.floor(math.log10(step) + 1e-9)
    power = 0 if place >= -2 and size <= 3 else size
    decimals = max(0, power - place)
    counts = _multiples(span, step)
    texts = (f"{n * step / 10.0**power:.{decimals}f}" if n else "0" for n in counts)
    return _Ticks([n * step for n in counts], [it.replace("-", "−") for it in texts], step, power)
