import pytest
from hypothesis import given
from hypothesis import strategies as st
from picture_checks import assert_nothing_collides, read_off, texts, with_role, within

from ridgequiz.pictures.curves import Curve, Mark, curve_picture

SCALES = st.sampled_from([1e-6, 1e-3, 0.04, 1.0, 1.0, 900.0, 1e9])


def graph(curves, **keywords):
    return curve_picture(curves, x_label="λ", y_label="coefficient", **keywords)


def test_curves_marks_and_the_guide_are_where_the_axes_say():
    points = [(0, 3), (2, 1), (10, -1)]
    marks = [Mark("best", 2, 1), Mark("", 0, 3)]
    [panel] = graph([Curve("β₁", points)], marks=marks, guide=(4, "λ = 4")).panels
    [curve], [guide] = with_role(panel.lines, "curve"), with_role(panel.lines, "guide")
    assert [read_off(panel, at) for at in curve.points] == [pytest.approx(p) for p in points]
    assert read_off(panel, panel.markers[0].at) == pytest.approx((2, 1))
    assert [read_off(panel, end)[0] for end in guide.points] == pytest.approx([4, 4])
    assert texts(panel) == ["best", "λ = 4", "β₁"]


def test_ticks_are_tidy():
    [panel] = graph([Curve("", [(0, -0.33), (9.7, 0.91)])]).panels
    numbers = [label.text for label in with_role(panel.axes.labels, "number")]
    assert numbers == [*"0123456789", "0", "0.5", "1.0"]


@pytest.mark.parametrize("points", [[(0, 0)], [(0, 0), (5, 0)], [(3, 7), (3, 7)], [(1e6, 2)]])
def test_flat_curves_and_single_points_are_drawn(points):
    picture = graph([Curve("one", points), Curve("other", points)])
    assert_nothing_collides(picture)
    assert texts(picture.panels[0]) == ["one", "other"]


def test_labels_lie_clear_of_curves_that_leave_room():
    lambdas = [n / 4 for n in range(41)]
    curves = [Curve(f"d² = {d}", [(lam, d / (d + lam)) for lam in lambdas]) for d in (9, 4, 1)]
    [panel] = graph(curves).panels
    assert not any(label.backed or label.leader for label in panel.labels)


@given(
    st.lists(st.tuples(st.integers(-9, 9), st.floats(0.1, 12)), min_size=1, max_size=20),
    SCALES,
    SCALES,
    st.integers(0, 20),
)
def test_labels_never_collide_on_a_ridge_trace(terms, across, up, chosen):
    curves = [
        Curve(f"β{j}", [(lam * across, up * b * d / (d + lam)) for lam in range(21)])
        for j, (b, d) in enumerate(terms, 1)
    ]
    marks = [Mark("estimate", *curve.points[chosen]) for curve in curves[:3]]
    picture = graph(curves, marks=marks, guide=(chosen * across, "chosen λ"))
    assert_nothing_collides(picture)
    [panel] = picture.panels
    assert len(panel.labels) == len(curves) + len(marks) + 1
    left, top, right, bottom = panel.axes.area
    frame = left - 0.01, top - 0.01, right + 0.01, bottom + 0.01
    assert all(within(2 * at, frame) for line in panel.lines for at in line.points)
