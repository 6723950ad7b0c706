"""The answer sheet that ends a paper which is to be scanned, as Typst. The key places its boxes."""

from itertools import groupby, product

from msgspec import Struct

from ridgequiz.documents.cover_page import seat_words
from ridgequiz.documents.formats import Format
from ridgequiz.errors import BadInput
from ridgequiz.model.view import PartView
from ridgequiz.model.wording import Wording
from ridgequiz.papers.page_codes import WORKING, page_code
from ridgequiz.papers.paper import Paper
from ridgequiz.papers.sheet_layout import Layout, Place

_TEMPLATE = "papers/scan-sheet.typ.j2"


class PrintedPlace(Struct, frozen=True):
    place: Place
    letter: str
    symbol: str
    indices: list[tuple[int, ...]]  # of each entry, from 1


class PrintedPage(Struct, frozen=True):
    codes: list[str]  # as SVG, for each of the layout's corners
    answers: list[PrintedPlace]


class ScanSheet(Struct, frozen=True):
    """`pages` go after the questions, and `stamp` behind each page of them."""

    pages: str
    stamp: str


def scan_sheet(
    title: str, paper: Paper, layout: Layout, wording: Wording, form: Format
) -> ScanSheet:
    pages = [
        PrintedPage(
            [_qr_svg(page_code(paper, number).text(corner)) for corner in range(4)],
            [_printed(paper, place, wording, form) for place in places],
        )
        for number, places in enumerate(layout.pages, 1)
    ]
    name, student_id = (paper.student.name, paper.student.id) if paper.student else ("", "")
    words = map(form.text, (title, paper.id, name, "" if student_id == name else student_id))
    seat = form.text(seat_words(paper.seat, form)) if paper.seat else ""
    stamp = _qr_svg(page_code(paper, WORKING).text(3))
    macro = wording.templates.macro
    return ScanSheet(
        macro(_TEMPLATE, "sheet")(*words, seat, layout, pages), macro(_TEMPLATE, "stamp")(stamp)
    )


def require_sheet(source: str, paper: Paper) -> None:
    """Refuse the source of papers from which an instructor's own template has left the sheet."""
    if _qr_svg(page_code(paper, 1).text(0)) not in source:
        raise BadInput(
            "Your papers/paper.typ.j2 does not print the answer sheet, so these papers could not "
            "be scanned. Copy it again with 'ridgequiz templates', and repeat your edits."
        )


def _printed(paper: Paper, place: Place, wording: Wording, form: Format) -> PrintedPlace:
    problem = paper.problems[place.question - 1]
    shown = PartView(problem, problem.part(place.part), wording)
    symbol = form.inline(f"${shown.symbol}$") if shown.symbol else ""
    indices = list(product(*[range(1, size + 1) for size in place.shape]))
    return PrintedPlace(place, shown.letter, symbol, indices)


def _qr_svg(text: str) -> str:
    """Return a code as one filled shape, since separate squares print with seams between them."""
    import segno

    rows = segno.make_qr(text, error="m").matrix
    path = []
    for y, row in enumerate(rows):
        x = 0
        for dark, run in groupby(row):
            length = len(list(run))
            path += [f"M{x} {y}h{length}v1h-{length}z"] * bool(dark)
            x += length
    frame = f"xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {len(rows)} {len(rows)}'"
    return f"<svg {frame}><path d='{''.join(path)}'/></svg>"
