"""Combinations of spellings read back as their value, and no text does worse than be refused."""

from hypothesis import given, settings
from hypothesis import strategies as st

from ridgequiz.answers.reading import read
from ridgequiz.answers.reading.arrays import ANY
from ridgequiz.answers.shapes import ACTIVE, Choice, entries
from ridgequiz.errors import UnreadableAnswer
from ridgequiz.exact import Rational, sqrt

SHAPES = [(), (1,), (2,), (3,), (2, 2), (ANY,), (ANY, ANY), ACTIVE, Choice(4, (("circle",),))]
SCRAPS = [
    *"0123456789 ,.;:+-*/^()[]{}<>=≈√|'\"\\&\n%½²₁λβ−…⌟xITie",
    *["sqrt", "\\frac", "\\begin{pmatrix}", "\\end{pmatrix}", "c(", "matrix(", "diag(", "b1 = "],
    *["b2 = ", " so ", " or ", " and ", "not ", "yes", "[1] ", "^-1", " (2 dp)", "nrow=", "one "],
]
LABELS = ["{}", "β̂ = {}", "Answer: {}", "≈ {}", "The answer is {}.", "${}$", "`{}`", "∴ x = {}"]
VECTORS = [
    ("({})", ", "),
    ("({})'", "; "),
    ("[{}]^T", ", "),
    ("⟨{}⟩", " , "),
    ("c({})", ", "),
    ("np.array([{}])", ", "),
    ("{{{}}}", ", "),
    ("{}", "\n"),
    (r"\begin{{pmatrix}} {} \end{{pmatrix}}", r" \\ "),
]
MATRICES = [
    ("[{}]", "; ", ", "),
    ("[[{}]]", "], [", ", "),
    ("Matrix([[{}]])", "],\n [", ", "),
    ("rbind(c({}))", "), c(", ", "),
    (r"\begin{{bmatrix}}{}\end{{bmatrix}}", r"\\", " & "),
]


@st.composite
def numbers(draw):
    """A number and one way to type it."""
    top, bottom, radicand = (draw(st.integers(1, n)) for n in (999, 99, 50))
    whole, part = divmod(top, bottom)
    fraction, surd = Rational(top, bottom), top * sqrt(radicand) / bottom
    text, value = draw(
        st.sampled_from(
            [
                (f"{top}", top),
                (f"{top}/{bottom}", fraction),
                (f"{top} ÷ {bottom}", fraction),
                (rf"\tfrac{{{top}}}{{{bottom}}}", fraction),
                (f"Fraction({top}, {bottom})", fraction),
                (rf"{whole}\frac{{{part}}}{{{bottom}}}", fraction),
                (f"{top / 100:.2f}", Rational(top, 100)),
                (f"{top / 10**9:.2e}", Rational(top, 10**9)),
                (f"{top}.{bottom:030}", top + Rational(bottom, 10**30)),
                (f"{top}*sqrt({radicand})/{bottom}", surd),
                (f"{top}√{radicand}/{bottom}", surd),
                (rf"\frac{{{top} \sqrt{{{radicand}}}}}{{{bottom}}}", surd),
            ]
        )
    )
    sign = draw(st.sampled_from(["", "-", "−"]))
    return sign + text, -value if sign else value


@settings(max_examples=200)
@given(numbers(), st.sampled_from(LABELS))
def test_a_number_reads_back(number, label):
    text, value = number
    assert read(label.format(text), ()).value == value


@settings(max_examples=200)
@given(
    st.lists(numbers(), min_size=2, max_size=4), st.sampled_from(VECTORS), st.sampled_from(LABELS)
)
def test_a_vector_reads_back(typed, layout, label):
    texts, values = zip(*typed, strict=True)
    brackets, gap = layout
    assert read(label.format(brackets.format(gap.join(texts))), (len(values),)).value == values


@given(
    st.lists(numbers(), min_size=4, max_size=4), st.sampled_from(MATRICES), st.sampled_from(LABELS)
)
def test_a_matrix_reads_back(typed, layout, label):
    texts, values = zip(*typed, strict=True)
    brackets, row_gap, gap = layout
    body = row_gap.join([gap.join(texts[:2]), gap.join(texts[2:])])
    assert read(label.format(brackets.format(body)), (2, 2)).value == (values[:2], values[2:])


@given(st.lists(numbers(), min_size=3, max_size=3), st.permutations(range(3)), st.data())
def test_named_entries_read_back_in_any_order(typed, order, data):
    name = data.draw(st.sampled_from(["b{}", "β_{}", r"\hat\beta_{{{}}}", "beta[{}]"]))
    gap = data.draw(st.sampled_from([", ", "; ", "\n", " and "]))
    text = gap.join(f"{name.format(i + 1)} = {typed[i][0]}" for i in order)
    assert read(text, (3,)).value == tuple(value for _, value in typed)


@given(
    st.lists(st.integers(-9999, 9999), min_size=2, max_size=4), st.sampled_from(["; ", " ", ", "])
)
def test_decimal_commas_read_back(hundredths, gap):
    text = gap.join(f"{n / 100:.2f}".replace(".", ",") for n in hundredths)
    assert read(f"({text})", (len(hundredths),)).value == tuple(
        Rational(n, 100) for n in hundredths
    )


@settings(max_examples=600)
@given(st.text() | st.lists(st.sampled_from(SCRAPS)).map("".join), st.sampled_from(SHAPES))
def test_any_text_gives_a_value_of_the_shape_or_a_refusal(text, shape):
    try:
        reading = read(text, shape)
    except UnreadableAnswer as refusal:
        assert str(refusal).endswith(".")
    else:
        if isinstance(shape, tuple):
            assert len(reading.rounded) == len(entries(reading.value))
        else:
            assert reading.value in (True, False, "A", "B", "C", "D")
