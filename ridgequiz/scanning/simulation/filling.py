"""Writes on the printed pages of an answer sheet, as a student does."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from textwrap import fill

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageChops, ImageDraw

from ridgequiz.papers.paper import Paper
from ridgequiz.papers.sheet_layout import Boxes, Field, Place
from ridgequiz.scanning.simulation.hands import Hand

_POINTS_A_MILLIMETRE = 72 / 25.4
# The strokes of each way of crossing out, in a unit square.
CROSSINGS: dict[str, list[list[tuple[float, float]]]] = {
    "cross": [[(0, 0), (1, 1)], [(1, 0), (0, 1)]],
    "scribble": [[(at % 2, at / 7) for at in range(8)]],
    "two strokes": [[(0, 0.5), (1, 0.3)], [(0, 0.7), (1, 0.5)]],
    "one diagonal": [[(0, 0.9), (1, 0.1)]],
    "one level stroke": [[(0, 0.5), (1, 0.5)]],
}


def printed_sheets(
    questions: bytes, papers: Sequence[Paper], pixels_a_millimetre: float
) -> Iterator[list[Image.Image]]:
    """Yield the pages of each paper's answer sheet, from the PDF that holds these papers."""
    from pypdfium2 import PdfDocument

    with closing(PdfDocument(questions)) as document:
        texts = enumerate(page.get_textpage().get_text_range() for page in document)
        sheets = (document[at] for at, text in texts if "Answer sheet, page" in text)
        scale = pixels_a_millimetre / _POINTS_A_MILLIMETRE
        for paper in papers:
            pages = [next(sheets) for _ in (paper.layout.pages if paper.layout else ())]
            yield [it.render(scale=scale, grayscale=True).to_pil().convert("L") for it in pages]


class Pen:
    """Writes on one page. `darkness` is 1 for black ink, and about 0.45 for pencil."""

    def __init__(
        self, page: Image.Image, width: float, hand: Hand, random: Generator, darkness: float = 0.85
    ) -> None:
        """`width` is the page's, in millimetres."""
        self._page, self._hand, self._random, self._darkness = page, hand, random, darkness
        self._scale = page.width / width
        self._ink = Image.new("L", page.size)
        self._draw = ImageDraw.Draw(self._ink)

    def page(self) -> Image.Image:
        """Return the page with all that has been written on it."""
        shades = [round(255 - level * self._darkness) for level in range(256)]
        return ImageChops.multiply(self._page, self._ink.point(shades))

    def answer(self, place: Place, entries: Sequence[str], spare: bool = False) -> None:
        """Write each entry, such as "-5/4" or "B". What fits no boxes goes in the frame."""
        fields = [it.spare if spare else it.first for it in place.entries]
        if place.kind == "choice":
            self.bubble(fields[0], place.choices.index(entries[0]))
        elif len(fields) == len(entries) and all(map(_fits, entries, fields)):
            for field, text in zip(fields, entries, strict=True):
                self.number(field, text)
        elif place.frame:
            self.freely(place.frame, " ".join(entries))

    def number(self, field: Field, text: str) -> None:
        for row, characters in zip(field, text.split("/"), strict=False):
            start = self._random.choice([0, 0, 0, 1, row.count])
            self.row(row, " " * min(start, row.count - len(characters)) + characters)

    def row(self, boxes: Boxes, text: str) -> None:
        for left, character in zip(boxes.lefts, text, strict=False):
            self.character(character, left + boxes.width / 2, boxes.y + boxes.height / 2)

    def freely(self, frame: Boxes, text: str) -> None:
        """Write in a frame. A hand has no letters, so words are set in Pillow's own font."""
        if any(map(str.isalpha, text)):
            start = (frame.x + 5) * self._scale, (frame.y + 4) * self._scale
            lines = fill(text, int(frame.width / 2.7))
            self._draw.multiline_text(start, lines, 255, font_size=5 * self._scale)
            return
        for at, character in enumerate(text[: int(frame.width / 6) - 2]):
            self.character(character, frame.x + 8 + 6 * at, frame.y + 8)

    def character(self, character: str, x: float, y: float) -> None:
        """Write one character about a point, given in millimetres."""
        if character == " ":
            return
        ink = self._hand.character(character, self._scale)
        across, down = self._random.normal(0, 0.45, 2).clip(-1, 1)
        down += self._random.uniform(1.5, 2.8) if character in ".," else 0
        left = round((x + across) * self._scale - ink.width / 2)
        self._ink.paste(255, (left, round((y + down) * self._scale - ink.height / 2)), ink)

    def bubble(self, field: Field, index: int) -> None:
        self.fill([Boxes(x, it.y, it.width, it.height) for it in field for x in it.lefts][index])

    def fill(self, box: Boxes) -> None:
        """Shade a bubble or a cancel box, to and fro."""
        heights = np.linspace(-0.9, 0.9, 11)
        reach = np.sqrt(1 - heights**2) * (-1) ** np.arange(len(heights))
        points = np.column_stack([reach, heights]) + self._random.normal(0, 0.06, (len(reach), 2))
        self.stroke((points + 1) * box.width / 2 + (box.x, box.y), 0.65)

    def cross_out(self, box: Boxes, kind: str = "cross") -> None:
        """Cross out what is in a box, in one of the ways in `CROSSINGS`."""
        for path in CROSSINGS[kind]:
            points = 0.12 + 0.76 * np.array(path) + self._random.normal(0, 0.03, (len(path), 2))
            self.stroke(points * (box.width, box.height) + (box.x, box.y))

    def stroke(self, points: np.ndarray, width: float = 0.45) -> None:
        """Draw a line through points, given in millimetres."""
        path = (points * self._scale).ravel().tolist()
        self._draw.line(path, 255, round(width * self._scale), "curve")


def _fits(text: str, field: Field) -> bool:
    rows = text.split("/")
    plain = set(text) <= set("0123456789-.,/") and len(rows) <= len(field)
    return plain and all(len(row) <= field[0].count for row in rows)
