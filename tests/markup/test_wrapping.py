import re
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ridgequiz as rq
from ridgequiz.families import family_names
from ridgequiz.markup.formulas import normalised, structure
from ridgequiz.markup.html import write
from ridgequiz.model.view import ProblemView
from ridgequiz.model.wording import standard_wording

MATRIX = r"\begin{pmatrix}1 & 2 \\ 3 & 4\end{pmatrix}"


def tree(markdown):
    return fromstring(write(markdown))


def pieces(markdown):
    return ["".join("".join(it.itertext()).split()) for it in tree(markdown).iter("math")]


def test_a_display_is_cut_at_gaps_and_before_relations():
    cut = pieces(rf"$$A = {MATRIX}, \qquad B \approx {MATRIX} \le C$$")
    assert cut == ["A", "=(1234),", "B", "≈(1234)", "≤C"]


@pytest.mark.parametrize("fence", ["$", "$$"])
def test_a_long_sum_is_cut_before_its_signs_but_not_within_brackets(fence):
    cut = pieces(f"{fence}score = -1000 + (2000 - 3000)^2 - f(a = 4000){fence}")
    assert cut == ["score", "=−1000", "+(2000−3000)2", "−f(a=4000)"]


def test_a_piece_that_opens_with_a_sign_keeps_the_spacing_of_a_sum():
    _, *later = tree("$100000 + 200000 - 300000$").iter("math")
    assert [piece[0].get("form") for piece in later] == ["infix", "infix"]


def test_a_short_formula_in_text_stays_whole():
    assert pieces("$t = 4$") == ["t=4"]


def test_in_text_a_symbol_and_a_full_stop_stay_with_their_neighbours():
    markdown = "So $s = 100000 + 200000 + 300000$. Then"
    assert pieces(markdown) == ["s=100000", "+200000", "+300000"]
    assert "".join(tree(markdown).find("span").itertext()) == "+300000."


@pytest.mark.parametrize("family", family_names())
def test_cutting_loses_nothing_from_a_solution(family):
    solution = ProblemView(rq.generate(family, 1, "hard"), standard_wording()).solution
    for display in re.findall(r"\$\$(.*?)\$\$", solution, re.DOTALL):
        whole = "".join("".join(structure(normalised(display), True).itertext()).split())
        assert "".join(pieces(f"$${display}$$")) == "".join(pieces(f"${display}$")) == whole


ATOMS = st.sampled_from(
    [
        *("x", "12", "3.5", *"+-=<,()", "{}", MATRIX, r"\,", r"\qquad", r"\log"),
        *(r"\text{a/}", r"\mathbf{7}", r"\phantom{0}"),
    ]
)
FORMS = st.sampled_from(
    [
        *("%s %s", "%s = %s", "{%s}^{%s}", r"\frac{%s}{%s}", r"\sqrt{%s} + %s"),
        *(r"\overline{%s} %s", r"\underline{%s} %s", r"\left(%s\right) %s"),
        r"\begin{aligned} %s &= %s \end{aligned}",
    ]
)
FORMULAS = st.recursive(ATOMS, lambda it: st.builds(str.__mod__, FORMS, st.tuples(it, it)))


@given(st.lists(FORMULAS, min_size=3, max_size=8).map(" ".join))
def test_cutting_loses_nothing_from_any_formula(middle):
    tex = f"a = {middle} + 1"
    whole = "".join("".join(structure(normalised(tex), True).itertext()).split())
    whole = whole.replace("\u0332", "")  # a border is drawn in its place
    assert "".join(pieces(f"$${tex}$$")) == "".join(pieces(f"${tex}$")) == whole


def test_what_follows_an_overline_is_kept():
    assert pieces(r"$$\overline{xy} = 3 + z$$") == ["xy", "=3+z"]


def test_aligned_equations_keep_their_columns_and_can_break():
    markdown = r"$$\begin{aligned}A &= B = C \\ &+ D\end{aligned}$$"
    assert len(tree(markdown).find("span[@class='equations']")) == 4
    assert pieces(markdown) == ["A", "=B", "=C", "", "+D"]


@pytest.mark.parametrize("rows", [r"a &= 1 & b &= 2", r"a = 1 \\ b = 2"])
def test_other_alignments_stay_whole(rows):
    assert pieces(rf"$$\begin{{aligned}}{rows}\end{{aligned}}$$") == ["a=1b=2"]


@pytest.mark.parametrize(("columns", "turns"), [(4, None), (12, "turns")])
def test_only_a_table_of_many_columns_turns_on_a_phone(columns, turns):
    markdown = "\n".join("|" + f"{cell}|" * columns for cell in ("x", "-", "1"))
    assert tree(markdown).find("table").get("class") == turns


def test_formulas_of_one_shape_each_keep_their_own_numbers():
    shape = r"$$x^{%s}_{%s} = \frac{%s}{%s} \qquad %s.5 + 100$$"
    assert pieces(shape % (1, 2, 3, 4, 5)) == ["x21", "=34", "5.5+100"]
    assert pieces(shape % (9, 0, 7, 6, 0)) == ["x09", "=76", "0.5+100"]


def test_longer_numbers_cut_a_formula_that_short_ones_leave_whole():
    assert pieces("$1 + 2 + 3$") == ["1+2+3"]
    assert pieces("$111111 + 222222 + 333333$") == ["111111", "+222222", "+333333"]
