import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from picture_checks import assert_nothing_collides, read_off, texts, with_role, within
from scipy.optimize import brentq

from ridgequiz.pictures.contours import contour_choices, contour_picture

XTX = ((2.0, 1.0), (1.0, 2.0))
LS, T, BETA = (2.0, 0.0), 13 / 8, (1.25, 0.25)
RADIAL = (math.sqrt(T), 0.0)


def ridge(xtx, ls, t):
    if math.hypot(*ls) ** 2 <= t * (1 + 1e-9):
        return ls
    if t == 0:
        return (0.0, 0.0)
    values, vectors = np.linalg.eigh(xtx)
    values = values.clip(0)

    def at(log_lambda):
        return vectors @ (values / (values + math.exp(log_lambda)) * (vectors.T @ ls))

    return tuple(at(brentq(lambda x: at(x) @ at(x) / t - 1, -60, 60)).tolist())


@st.composite
def problems(draw, scales=(1.0,)):
    a, d = draw(st.integers(1, 12)), draw(st.integers(1, 12))
    most = math.isqrt(a * d - 1)
    b = draw(st.integers(-most, most))
    xtx = draw(st.sampled_from([((a, b), (b, d))] * 5 + [((1000, 999), (999, 1000))]))
    scale = draw(st.sampled_from(scales))
    ls = draw(st.integers(-6, 6)) * scale, draw(st.integers(-6, 6)) * scale
    share = draw(st.floats(0.05, 1.3) | st.sampled_from([0, 1e-6, 0.999, 1, 1e6]))
    t = share * (math.hypot(*ls) or scale) ** 2
    return xtx, ls, t, ridge(xtx, ls, t)


def panel_of(*args, **keywords):
    return contour_picture(*args, **keywords).panels[0]


def level(ellipse, point):
    """1 on the ellipse, less inside it."""
    x, y = point[0] - ellipse.centre[0], point[1] - ellipse.centre[1]
    cos, sin = math.cos(ellipse.angle), math.sin(ellipse.angle)
    return math.hypot((x * cos + y * sin) / ellipse.major, (y * cos - x * sin) / ellipse.minor)


def outline(ellipse):
    cos, sin = math.cos(ellipse.angle), math.sin(ellipse.angle)
    for degrees in range(0, 360, 10):
        u = ellipse.major * math.cos(math.radians(degrees))
        v = ellipse.minor * math.sin(math.radians(degrees))
        yield ellipse.centre[0] + u * cos - v * sin, ellipse.centre[1] + u * sin + v * cos


def test_points_are_where_the_axes_say():
    panel = panel_of(XTX, LS, T, BETA, radial=RADIAL, own=(-1.0, 2.0), point=(0.5, -1.0))
    found = {marker.role: read_off(panel, marker.at) for marker in panel.markers}
    wanted = {"ridge": BETA, "ls": LS, "radial": RADIAL, "own": (-1, 2), "point": (0.5, -1)}
    assert found == {role: pytest.approx(at, abs=1e-9) for role, at in wanted.items()}
    assert texts(panel) == [
        "ridge",
        "least squares",
        "radial scaling",
        "P",
        "your answer",
        "β′β ≤ t",
    ]


@given(problems())
def test_rss_is_constant_on_each_contour_and_the_norm_is_t_on_the_circle(problem):
    xtx, ls, t, _ = problem
    panel = panel_of(*problem)
    for ellipse in panel.ellipses:
        if ellipse.minor < 0.1 or ellipse.major > 10_000 or "×" in panel.axes.labels[-1].text:
            continue
        points = np.array([read_off(panel, point) for point in outline(ellipse)])
        if ellipse.role == "disk":
            assert (points**2).sum(axis=1) == pytest.approx(t)
        else:
            rss = (((points - ls) @ xtx) * (points - ls)).sum(axis=1)
            assert rss == pytest.approx(rss[0])


@given(problems(scales=(1e-6, 1.0, 1e9)))
def test_the_bold_contour_touches_the_disk_at_ridge_without_entering_it(problem):
    panel = panel_of(*problem)
    [disk], [contact] = with_role(panel.ellipses, "disk"), with_role(panel.markers, "ridge")
    for touching in with_role(panel.ellipses, "touching"):
        if touching.minor > 0.1 and disk.minor > 0.1:
            assert level(touching, contact.at) == pytest.approx(1)
            assert level(disk, contact.at) == pytest.approx(1)
            assert min(level(touching, point) for point in outline(disk)) > 1 - 1e-6


@settings(max_examples=400)
@given(problems(scales=(1e-6, 1e-3, 0.02, 1.0, 1.0, 1.0, 170.0, 1e3, 1e9)), st.data())
def test_labels_never_collide(problem, data):
    _, ls, t, beta = problem
    norm = math.hypot(*ls)
    radial = tuple(v * math.sqrt(t) / norm for v in ls) if beta != ls else None
    near = st.floats(-3, 3).map(lambda v: v * (norm or 1))
    anywhere = st.floats(allow_nan=False)
    places = (
        st.sampled_from([None, ls, beta, radial, (0.0, 0.0)])
        | st.tuples(near, near)
        | st.tuples(anywhere, anywhere)
    )
    own, point = data.draw(places), data.draw(places)
    picture = contour_picture(*problem, radial=radial, own=own, point=point)
    assert_nothing_collides(picture)
    [panel] = picture.panels
    assert len(panel.labels) == len(panel.markers) + 1
    assert all(within(2 * marker.at, panel.axes.area) for marker in panel.markers)


def test_a_hemmed_in_point_is_reached_without_crossing_a_label():
    xtx, ls, t = ((8, 4), (4, 9)), (-2.0, 0.0), 1.226
    picture = contour_picture(xtx, ls, t, ridge(xtx, ls, t), radial=(-math.sqrt(t), 0), own=ls)
    assert_nothing_collides(picture)
    labels = picture.panels[0].labels
    for start, end in (label.leader for label in labels if label.leader):
        for x, y in np.linspace(start, end):
            assert not any(within((x, y, x, y), label.box) for label in labels)


def test_an_inactive_bound_has_one_point_and_no_touching_contour():
    panel = panel_of(XTX, LS, 9.0, LS)
    assert texts(panel) == ["ridge = least squares", "β′β ≤ t"]
    assert len(panel.markers) == 1
    assert not with_role(panel.ellipses, "touching")
    assert with_role(panel.ellipses, "contour")


def test_radial_scaling_that_is_right_shares_the_ridge_marker():
    panel = panel_of(((1, 0), (0, 1)), (3.0, 4.0), 4.0, (1.2, 1.6), radial=(1.2, 1.6))
    assert texts(panel)[:2] == ["ridge = radial scaling", "least squares"]
    assert with_role(panel.lines, "ray")


def test_a_singular_matrix_gives_straight_contours_and_a_line_of_solutions():
    panel = panel_of(((1, 1), (1, 1)), (2.0, 2.0), 2.0, (1.0, 1.0))
    [valley], [touching] = with_role(panel.lines, "valley"), with_role(panel.ellipses, "touching")
    assert [sum(read_off(panel, end)) for end in valley.points] == pytest.approx([4, 4])
    assert touching.major > 50 * math.dist(*valley.points)


def test_a_zero_matrix_has_no_contours():
    panel = panel_of(((0, 0), (0, 0)), (0.0, 0.0), 1.0, (0.0, 0.0))
    assert [ellipse.role for ellipse in panel.ellipses] == ["disk"]


@pytest.mark.parametrize("far", [50.0, 1e200, math.inf])
def test_a_distant_answer_is_an_arrow_and_leaves_the_view_alone(far):
    panel = panel_of(XTX, LS, T, BETA, own=(-far, far))
    assert panel.axes == panel_of(XTX, LS, T, BETA).axes
    [arrow] = with_role(panel.lines, "arrow")
    x, y = read_off(panel, arrow.points[1])
    assert -x == pytest.approx(y) and y > 0
    assert "your answer (off the plot)" in texts(panel)


def test_the_view_and_background_stay_fixed_while_a_slider_moves_t():
    panels = [
        panel_of(XTX, LS, t, ridge(XTX, LS, t), radial=(math.sqrt(t), 0.0), own=(3, 3), frame_t=6.0)
        for t in (0.0, 0.3, T, 4.0, 6.0)
    ]
    assert len({(panel.axes, *with_role(panel.ellipses, "contour")) for panel in panels}) == 1
    assert len({with_role(panel.ellipses, "disk")[0] for panel in panels}) == 5


@pytest.mark.parametrize(("scale", "name"), [(1e9, "β₂ (× 10⁹)"), (1e-6, "β₂ (× 10⁻⁶)")])
def test_extreme_sizes_put_a_power_of_ten_in_the_axis_name(scale, name):
    panel = panel_of(XTX, (2 * scale, 0.0), T * scale**2, (1.25 * scale, 0.25 * scale))
    assert panel.axes.labels[-1].text == name
    assert read_off(panel, panel.markers[0].at) == pytest.approx(BETA)


@given(st.lists(problems(), min_size=4, max_size=4))
def test_choices_are_lettered_and_share_one_scale(drawn):
    picture = contour_choices([problem[:3] for problem in drawn])
    assert_nothing_collides(picture)
    assert picture.width / 72 * 2.54 <= 15
    written = [[label.text for label in panel.axes.labels] for panel in picture.panels]
    assert [words.pop() for words in written] == list("ABCD")
    assert all(words == written[0] for words in written)


def test_each_choice_shows_its_own_centre_and_radius():
    choices = [(XTX, (2, 3), 4), (XTX, (3, 2), 4), (XTX, (2, 3), 16), (XTX, (-2, 3), 1)]
    for panel, (_, centre, t) in zip(contour_choices(choices).panels, choices, strict=True):
        [marker], [disk] = panel.markers, with_role(panel.ellipses, "disk")
        assert read_off(panel, marker.at) == pytest.approx(centre)
        assert math.hypot(*read_off(panel, next(outline(disk)))) == pytest.approx(math.sqrt(t))
