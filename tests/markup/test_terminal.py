"""Formulas and passages as terminal text."""

import pytest

from ridgequiz.markup import terminal


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"-\frac{5}{4}", "−5/4"),
        (r"\frac{a+b}{2\lambda}", "(a + b)/(2λ)"),
        (r"\frac{1}{(1+\lambda)^2}", "1/(1 + λ)²"),
        (r"\frac{1}{(a)(b)}", "1/((a)(b))"),
        (r"\frac{\frac12}{\frac34}", "(1/2)/(3/4)"),
        (r"2\frac12 - \frac12 x", "2(1/2) − (1/2)x"),
        (r"1/\frac23", "1/(2/3)"),
        (r"\frac{5}{4}^2", "(5/4)²"),
        (r"{\frac12}x", "(1/2)x"),
        (r"\tfrac12\,\beta", "(1/2) β"),
        (r"\frac{\sqrt{13}}{2} + \sqrt{\frac{13}{8}} + \sqrt2 x", "√13/2 + √(13/8) + √2 x"),
        (r"\sqrt{x^2}", "√(x²)"),
        (r"\hat\beta'\hat\beta \le t", "β̂′β̂ ≤ t"),
        (r"\hat\beta_{\text{LS}} x", "β̂_LS x"),
        (r"(X^\top X + \lambda I)^{-1}", "(XᵀX + λI)⁻¹"),
        (r"x^{1/2}", "x^(1/2)"),
        (r"(-1, -2.5)", "(−1, −2.5)"),
        (r"\|\beta\|^2 - |x|", "‖β‖² − |x|"),
        (r"\operatorname{RSS}(b) - \log x", "RSS(b) − log x"),
        (r"\begin{pmatrix}2&-1\\-1&2\end{pmatrix}", "[2 −1; −1 2]"),
        (r"\begin{pmatrix}2+\lambda&1\\1&2\end{pmatrix}", "[2 + λ, 1; 1, 2]"),
        (r"\begin{pmatrix}\frac54\\\frac14\end{pmatrix}", "(5/4, 1/4)"),
    ],
)
def test_a_formula_reads_with_its_meaning_kept(tex, text):
    assert terminal.write_inline(f"${tex}$") == text


def test_displayed_matrices_have_tall_brackets():
    tex = r"b = \begin{bmatrix}2&-1\\1&10\end{bmatrix}^{-1}\begin{pmatrix}4\\2\end{pmatrix}"
    assert terminal.write(f"$${tex}$$").split("\n") == [
        "    b = ⎡2  −1⎤⁻¹ ⎛4⎞",
        "        ⎣1  10⎦   ⎝2⎠",
    ]


def test_aligned_equations_line_up():
    tex = r"\begin{aligned}\hat\beta &= a \\ &- b\end{aligned}"
    assert terminal.write(f"$${tex}$$").split("\n") == ["    β̂ = a", "      − b"]


def test_lines_wrap_between_formulas_and_at_signs():
    assert terminal.write("so we get $a = b$", width=12) == "so we get\na = b"
    lines = terminal.write("$$" + "+".join(["1234"] * 20) + "$$", width=30).split("\n")
    assert max(map(len, lines)) <= 30
    assert "".join(lines).count("1234") == 20


def test_a_table_too_wide_for_the_screen_is_listed():
    table = "| first | second |\n|--:|---|\n| 1 | 2 |"
    assert terminal.write(table) == "first  second\n─────  ──────\n    1  2"
    assert terminal.write(table, width=10) == "first: 1\nsecond: 2"


def test_a_picture_becomes_its_description():
    assert terminal.write("![A disk](disk)") == "[Picture: A disk]"


def test_control_characters_never_reach_the_terminal():
    assert terminal.write("a\x1b[2J\x9b&#13;\u202eb") == "a[2J b"
