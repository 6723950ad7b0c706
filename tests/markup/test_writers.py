"""Each format shows the same words, and users' text stays text in all of them."""

import io
import shutil
import subprocess
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pypdf
import pytest
import typst as compiler
from hypothesis import given, settings
from hypothesis import strategies as st

from ridgequiz.errors import BadInput
from ridgequiz.markup import html, latex, latex_symbols, markdown, terminal, tree, typst

SAMPLER = Path(__file__).with_name("sampler.md").read_text(encoding="utf-8")
WRITERS = [html, typst, latex, terminal, markdown]
AWKWARD = [
    "<script>alert(1)</script>",
    "#panic() @ref <label> // c /* d */",
    r"\input{x} % $ & _ ^^5c ~ {",
    "- a -- b",
    "= a",
    "1. a...",
    "[a] *b* `c` 'd' \"e\"",
    "https://example.org/a",
]
FONTS = compiler.Fonts(include_system_fonts=False)
needs_pdflatex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")


def pages(pdf):
    return pypdf.PdfReader(io.BytesIO(pdf)).pages


def typst_pdf(source):
    return compiler.compile(source.encode(), font_paths=FONTS)


def latex_pdf(body, folder):
    source = rf"\documentclass{{article}}{latex.PREAMBLE}\pagestyle{{empty}}\begin{{document}}"
    (folder / "a.tex").write_text(f"{source}{body}\n\\end{{document}}", encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "a.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True)
    assert run.returncode == 0, run.stdout[-800:]
    return (folder / "a.pdf").read_bytes()


def squeezed(text):
    return "".join(text.split())


def printed(pdf):
    return squeezed("".join(page.extract_text() for page in pages(pdf)))


@pytest.mark.parametrize("writer", WRITERS)
def test_every_writer_refuses_an_unknown_command(writer):
    with pytest.raises(BadInput, match=r"\\foo"):
        writer.write(r"a $\foo$")


@pytest.mark.parametrize("writer", WRITERS)
def test_the_caller_draws_pictures(writer):
    assert writer.write("![A disk](disk)", lambda name, words: f"{name}:{words}") == "disk:A disk"


@pytest.mark.parametrize("writer", [html, typst, latex, markdown])
def test_a_picture_with_nothing_to_draw_it_is_refused(writer):
    with pytest.raises(BadInput, match="disk"):
        writer.write("![A disk](disk)")


@pytest.mark.parametrize("writer", WRITERS)
def test_inline_text_has_no_wrapper(writer):
    assert writer.write_inline("plain words") == "plain words"
    assert writer.write_inline("") == writer.write("") == ""


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"$\\`*_|->#[]()!{}&^ \n\n1a", "$$", r"\frac", "![a](b)"])))
def test_any_text_is_written_or_refused(pieces):
    for writer in WRITERS:
        try:
            written = writer.write("".join(pieces))
        except BadInput:
            continue
        assert not set(written) & set("\ufdd0\ufdd1\ufdd2")


@pytest.mark.parametrize("tex", [False, True])
def test_html_is_well_formed(tex):
    page = fromstring(f"<div>{html.write(SAMPLER, tex=tex)}</div>")
    assert page.find("h1").text == "Sample & <b>test</b>"
    assert (page.find(".//math") is None) == tex


@pytest.mark.parametrize("text", AWKWARD)
def test_text_stays_text_in_html(text):
    paragraph = fromstring(html.write(tree.escape(text)))
    assert (paragraph.text, len(paragraph)) == (text, 0)


def test_words_in_a_formula_stay_text():
    formula = r"$\text{<b>\#panic()\$\textbackslash input}$"
    assert fromstring(html.write(formula)).find(".//mtext").text.startswith("<b>#panic()$\\")
    assert printed(typst_pdf(typst.write(formula))) == r"<b>#panic()$\input"


def test_an_lms_gets_tex_with_entities_and_no_emoticons():
    assert html.write_inline("mean(y) $a<b$", tex=True) == (
        r'mean<span class="nolink">(y)</span> \(a&lt;b\)'
    )
    assert "$$f(y)$$" in html.write("$$f(y)$$", tex=True)
    assert "$$" not in html.write(r"\$\$a\$\$", tex=True)


def test_typst_sets_the_sampler():
    assert "subjectto" in printed(typst_pdf(typst.write(SAMPLER)))


def test_text_stays_text_in_typst():
    source = typst.write("\n\n".join(f"{tree.escape(text)} **b**(x).y" for text in AWKWARD))
    assert printed(typst_pdf(source)) == squeezed("".join(f"{text}b(x).y" for text in AWKWARD))


def test_typst_shrinks_a_wide_display_to_the_line():
    page = "#set page(width: 200pt, height: auto, margin: 0pt)\n"
    places = []

    def note(text, matrix, *_):
        if "9" in text:
            places.append(matrix[4])

    (only,) = pages(typst_pdf(page + typst.write("$$" + "1111+" * 20 + "9$$")))
    only.extract_text(visitor_text=note)
    assert places
    assert max(places) < 200


def test_typst_sets_every_symbol_that_latex_does():
    symbols = " ".join(f"$a \\{name} b$" for name in latex_symbols.SYMBOLS.split())
    assert "∇" in printed(typst_pdf(typst.write(symbols)))


@needs_pdflatex
def test_pdflatex_sets_the_sampler_and_any_character(tmp_path):
    codes = [*range(0x500), *range(0x1E00, 0x2300), 0x738B, 0x1F600]
    characters = latex.escape(" ".join(map(chr, codes)))
    symbols = " ".join(f"$\\{name}$" for name in latex_symbols.SYMBOLS.split())
    synonyms = r"$\argmin_b \R \lt β̂ ≤ x² \text{é β}$"
    body = latex.write(f"{SAMPLER}\n\n{symbols} {synonyms}") + "\n\n" + characters
    assert "[U+738B]" in printed(latex_pdf(body, tmp_path))


@needs_pdflatex
def test_text_stays_text_in_latex(tmp_path):
    texts = [text.replace("'", "") for text in AWKWARD]
    body = latex.write("\n\n".join(map(tree.escape, texts)))
    assert printed(latex_pdf(body, tmp_path)) == squeezed("".join(texts))


def test_written_markdown_reads_as_the_original():
    original = SAMPLER.replace("$|x|$", "$x$")
    assert tree.parse(markdown.write(original)) == tree.parse(original)
