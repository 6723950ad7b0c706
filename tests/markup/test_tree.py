"""Reading Markdown and its formulas."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ridgequiz.errors import BadInput
from ridgequiz.markup import tree
from ridgequiz.markup.tree import Code, CodeBlock, Display, Formula, Paragraph, parse, parse_inline


@pytest.mark.parametrize(
    ("markdown", "content"),
    [
        ("$a_1 * b_2 * c$", (Formula("a_1 * b_2 * c"),)),
        (r"let \( x \) be", ("let ", Formula("x"), " be")),
        (r"let $ \lambda = 1 $ be", ("let ", Formula(r"\lambda = 1"), " be")),
        ("$a +\nb$", (Formula("a + b"),)),
        ("$5 and $6", ("$5 and $6",)),
        ("$5-$6 or 5 $ and 6 $", ("$5-$6 or 5 $ and 6 $",)),
        ("$5 for $x$", ("$5 for ", Formula("x"))),
        (r"\$x\$", ("$x$",)),
        ("`$x$ is 12`", (Code("$x$ is 12"),)),
        ("`$a` and `b$`", (Code("$a"), " and ", Code("b$"))),
        ("*$x$*", (tree.Emphasis((Formula("x"),)),)),
        ("a\\\nb", ("a", tree.LineBreak(), "b")),
        ("<b>x</b>", ("<b>x</b>",)),
        ("a\x1b\x00\ufdd00\ufdd1", ("a0",)),
        ("[a](https://example.org/$x$)", (tree.Link("https://example.org/%24x%24", ("a",)),)),
    ],
)
def test_a_paragraph_is_read_as_typed(markdown, content):
    assert parse(markdown) == (Paragraph(content),)


@pytest.mark.parametrize("address", ["javascript:alert(1)", "notes.pdf", "ftp://example.org"])
def test_only_web_and_email_addresses_make_links(address):
    assert "".join(parse_inline(f"[a]({address})")) == f"[a]({address})"


@pytest.mark.parametrize(
    "display", ["$$x$$", "\n$$x$$\n", "\n\n$$\nx\n\n$$\n\n", r"\[x\]", "\r\n$$\r\nx\r\n$$\r\n"]
)
def test_a_display_splits_its_paragraph_however_it_is_spaced(display):
    assert parse(f"a {display} b") == (Paragraph(("a",)), Display("x"), Paragraph(("b",)))


def test_a_display_may_hold_lines_that_look_like_markdown():
    assert parse("$$\na\n- b\n=\nc\n$$") == (Display("a - b = c"),)
    assert parse("> $$a\n> = b$$") == (tree.Quote((Display("a = b"),)),)


@pytest.mark.parametrize("markdown", ["```\n$x$ is 1\n```", "~~~\n$x$ is 1\n~~~", "    $x$ is 1"])
def test_a_code_block_keeps_its_dollars(markdown):
    assert parse(markdown + "\n\n$y$") == (CodeBlock("$x$ is 1"), Paragraph((Formula("y"),)))


def test_lists_nest_and_keep_their_first_number():
    inner = tree.ItemList(None, ((Paragraph(("b",)),),))
    assert parse("3. a\n   - b") == (tree.ItemList(3, ((Paragraph(("a",)), inner),)),)


def test_a_bar_in_a_formula_does_not_end_a_cell():
    assert parse("| a | b |\n|--:|:-:|\n| $|x|$ | 2 |") == (
        tree.Table(("right", "center"), (("a",), ("b",)), (((Formula("|x|"),), ("2",)),)),
    )


def test_a_picture_has_a_name_and_a_description():
    assert parse(r"![A *disk* of 2 \& more](disk)") == (tree.Picture("disk", "A disk of 2 & more"),)


def test_passages_that_differ_only_in_numbers_keep_their_own():
    assert parse("is 12, $a$") == (Paragraph(("is 12, ", Formula("a"))),)
    assert parse("is 3/4, $b$") == (Paragraph(("is 3/4, ", Formula("b"))),)


def test_numbered_environments_lose_their_numbers_and_row_gaps():
    assert parse(r"$$\begin{align*}a&=b\\[2pt]&=c\end{align*}$$") == (
        Display(r"\begin{aligned}a&=b\\&=c\end{aligned}"),
    )


@pytest.mark.parametrize(
    ("markdown", "cause"),
    [
        (r"- **$\foo$**", r"formula \$\\foo\$.*Unknown command"),
        ("| a |\n|---|\n| $\\frac1$ |", "Expected argument"),
        (r"$\input{x}$", "Unknown command"),
        (r"$\def\a{b}\a$", r"\\def is not supported"),
        (r"$\newcommand{\a}{b}$", "not supported"),
        ("$5% + x$", "percent sign"),
        (r"$$a \\ b$$", "aligned"),
        ("$$ $$", "empty"),
        ("| a |\n|---|\n| b | c |", "more than 1 cells"),
        ("see ![a](b)", "paragraph of its own"),
        ("![a](b.png)", "bare word"),
        pytest.param(">" * 200 + " a", "nested too deeply", id="quotations"),
        pytest.param("$" + r"\sqrt" * 20_000 + " x$", "deeply nested", id="commands"),
        pytest.param("$" + r"\sqrt" * 300 + " x$", "deeply nested", id="elements"),
        pytest.param("$" + "∑" * 20_000 + "$", "deeply nested", id="symbols"),
        (r"$\cancel{x}$", "not supported"),
        pytest.param("$" + "{" * 20_000 + "}" * 20_000 + "$", "deeply nested", id="braces"),
    ],
)
def test_what_cannot_be_shown_is_refused_with_its_cause(markdown, cause):
    with pytest.raises(BadInput, match=cause):
        tree.check(markdown)


def test_the_largest_matrix_is_within_the_limits():
    rows = r"\\".join(["&".join([r"-\frac{1}{2}"] * 20)] * 20)
    tree.check(rf"$$\begin{{pmatrix}}{rows}\end{{pmatrix}}$$")


@given(st.text(r"\`*_$<>&|~#-+=[]()!.:;1a ", min_size=1).filter(str.strip))
def test_escaped_text_reads_as_itself(text):
    assert parse(tree.escape(text)) == (Paragraph((" ".join(text.split()),)),)
