import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from ridgequiz.answers.storing import agrees, stored
from ridgequiz.exact import Interval, Rational, Rounded, Surd, sqrt

fractions = st.fractions(-50, 50, max_denominator=12).map(Rational)
radicands = st.integers(0, 200)
surds = st.builds(lambda a, b, n: a + b * sqrt(n), fractions, fractions, radicands)


def symbolic(number):
    return sympy.sympify(stored(number))


def test_a_rational_reached_through_surds_is_rational_again():
    assert type((sqrt(2) + 1) * (sqrt(2) - 1)) is Rational
    assert sqrt(Rational(49, 4)) == Rational(7, 2)


def test_equal_surds_have_one_form():
    assert (1 / sqrt(2)).terms == sqrt(Rational(1, 2)).terms == (sqrt(8) / 4).terms


def test_a_surd_equals_no_rational_however_close():
    assert sqrt(2) != Rational(str(sympy.sqrt(2).evalf(190)))


def test_a_nested_root_is_enclosed_and_compares_equal_to_its_surd():
    nested = sqrt(3 + 2 * sqrt(2))
    assert isinstance(nested, Interval)
    assert nested == 1 + sqrt(2)
    assert nested != 1 + sqrt(2) + Rational(1, 10**100)


def test_a_radicand_too_large_to_factor_is_enclosed():
    root = sqrt(1009**2 * 1013 * 1019)
    assert not isinstance(root, Surd)
    assert root == 1009 * sqrt(1013 * 1019)


def test_a_rounded_number_includes_its_ends():
    rounded = Rounded(Rational("1.62"), Rational("0.005"))
    assert rounded == Rational(13, 8)
    assert rounded != Rational("1.6250001")


def test_an_interval_about_zero_cannot_divide():
    with pytest.raises(ZeroDivisionError):
        1 / Interval(-1, 1)


@given(surds, surds)
def test_surd_arithmetic_agrees_with_sympy(a, b):
    x, y = symbolic(a), symbolic(b)
    results = [(a + b, x + y), (a - b, x - y), (a * b, x * y), (a**3, x**3)]
    if b:
        results.append((a / b, x / y))
    for ours, theirs in results:
        assert abs((symbolic(ours) - theirs).evalf(60)) < 1e-25
    assert (a < b) == bool(x < y)


@given(surds)
def test_a_stored_number_is_read_back(number):
    assert agrees(stored(number), number)
    assert not agrees(stored(number + Rational(1, 10**9)), number)
