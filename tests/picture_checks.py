"""What every picture must satisfy, whatever it shows."""

from itertools import combinations

from ridgequiz.pictures.picture import MARKER_RADIUS


def apart(one, other):
    return one[2] <= other[0] or other[2] <= one[0] or one[3] <= other[1] or other[3] <= one[1]


def within(box, outer):
    return outer[0] <= box[0] and outer[1] <= box[1] and box[2] <= outer[2] and box[3] <= outer[3]


def assert_nothing_collides(picture):
    labels = [label for panel in picture.panels for label in panel.labels + panel.axes.labels]
    for one, other in combinations(labels, 2):
        assert apart(one.box, other.box), (one, other)
    for label in labels:
        assert within(label.box, (0, 0, picture.width, picture.height)), label
    for panel in picture.panels:
        for label in panel.labels:
            assert within(label.box, panel.axes.area), label
            for marker in panel.markers:
                (x, y), reach = marker.at, MARKER_RADIUS
                assert apart(label.box, (x - reach, y - reach, x + reach, y + reach)), label


def read_off(panel, at):
    """The coordinates of a place on the page, as a reader finds them from the axes' numbers."""
    numbers = [
        float(label.text.replace("−", "-")) for label in panel.axes.labels if label.role == "number"
    ]
    xs, ys = panel.axes.x_ticks, panel.axes.y_ticks
    return _between(at[0], xs, numbers[: len(xs)]), _between(at[1], ys, numbers[len(xs) :])


def _between(place, ticks, numbers):
    return numbers[0] + (place - ticks[0]) / (ticks[-1] - ticks[0]) * (numbers[-1] - numbers[0])


def with_role(shapes, role):
    return [shape for shape in shapes if shape.role == role]


def texts(panel):
    return [label.text for label in panel.labels]
