import ctypes
from dataclasses import replace

import pypdfium2
import pytest
from family_contract import SETTINGS, WORDING
from pypdfium2 import raw

import ridgequiz as rq
from ridgequiz.documents.papers import documents
from ridgequiz.generation.choices import with_choices
from ridgequiz.model.dice import Dice
from ridgequiz.papers.paper import Key, Paper

MARGIN = 42  # points
SMALL = rq.problem(xtx=[[2]], xty=[4], lam=1)


def large(problems, page="a4"):
    key = Key((Paper("AAA", tuple(problems)),))
    options = {"page": page, "solutions": False, "large_print": True}
    ((_, pdf),) = documents(key, key.papers, ["pdf"], WORDING, **options)
    return pypdfium2.PdfDocument(pdf)


def characters(document):
    """Each character with its printed size, once it is known to lie within the margins."""
    for page in document:
        text, (width, height), matrix = page.get_textpage(), page.get_size(), raw.FS_MATRIX()
        for index in range(text.count_chars()):
            if (character := chr(raw.FPDFText_GetUnicode(text, index))).isspace():
                continue
            left, bottom, right, top = text.get_charbox(index)
            assert MARGIN < left <= right < width - MARGIN, text.get_text_range()
            assert MARGIN * 0.8 < bottom <= top < height - MARGIN * 0.8, text.get_text_range()
            raw.FPDFText_GetMatrix(text, index, ctypes.byref(matrix))
            scale = abs(complex(matrix.a, matrix.b))
            yield character, round(raw.FPDFText_GetFontSize(text, index) * scale, 1)


@pytest.mark.parametrize("page", ["a4", "letter"])
@pytest.mark.parametrize("family", sorted({name for name, *_ in SETTINGS}))
@pytest.mark.slow
def test_every_family_is_at_18_points_and_on_the_page(family, page):
    problems = [rq.generate(name, 1, *rest) for name, *rest in SETTINGS if name == family]
    problems += [with_choices(problem, Dice(1)) for problem in problems]
    sizes = [size for _, size in characters(large(problems, page))]
    # Subscripts and powers are 12.6 points, and theirs 9. Anything else has been shrunk.
    assert family == "contours" or {size for size in sizes if size < 18} <= {12.6, 9}
    assert sum(size >= 18 for size in sizes) > 0.8 * len(sizes)


@pytest.mark.parametrize(
    "markdown",
    [
        "$$" + " + ".join(["7777"] * 30) + "$$",
        "$" + " + ".join(["7777"] * 30) + "$",
        "$$" + " = ".join([r"\begin{pmatrix}7777 & 7777 & 7777\end{pmatrix}"] * 10) + "$$",
        "$$" + r", \quad ".join([r"x = \frac{7777}{7777}"] * 15) + "$$",
        "| x |" + " y |" * 30 + "\n|" + "--|" * 31 + "\n| z |" + " $7777$ |" * 30,
    ],
    ids=["sum", "in a line", "matrices", "clauses", "table"],
)
def test_what_is_wide_is_broken_and_not_shrunk(markdown):
    found = characters(large([replace(SMALL, preface=markdown)]))
    assert [size for character, size in found if character == "7"] == [18] * 120


def test_the_largest_matrix_is_shrunk_onto_the_page():
    xtx = [[777 if i == j else 1 for j in range(20)] for i in range(20)]
    found = characters(large([rq.problem(xtx=xtx, xty=[1] * 20, lam=1)], "letter"))
    assert sum(character == "7" and size < 18 for character, size in found) == 60
