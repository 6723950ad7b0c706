"""Arranges each paper's answers on the pages of a sheet that is to be scanned."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from math import ceil, prod

import msgspec
from msgspec import Struct

from ridgequiz.answers.shapes import Choice, YesNo, entries
from ridgequiz.answers.showing import decimal
from ridgequiz.exact import Number, Rational, Surd
from ridgequiz.files import checksum
from ridgequiz.model.part import Part
from ridgequiz.model.scheme import Scheme
from ridgequiz.papers.paper import Key, Paper
from ridgequiz.papers.print_settings import Page
from ridgequiz.papers.sheet_layout import Boxes, Entry, Field, Layout, Place

# All lengths are in millimetres.
_PAGES = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
_EDGE, _CODE = 10, 14  # printers leave up to 7 mm bare, and a code needs clear paper round it
_SIDE, _TOP, _FOOT = 12, 31, 27
_EXAMPLE = 40  # at the top of the first page
_HEADINGS = 4  # over the columns, where they start again below a frame
_BOX_WIDTH, _BOX_HEIGHT, _BAR = 8, 10, 2.4
_FEWEST_BOXES, _MOST_BOXES, _ID_BOXES = 7, 8, 10
_NUMBER_LINE, _BUBBLE_LINE = 25.5, 10
_BUBBLE, _BUBBLE_STEP, _VERDICT_STEP = 5, 9, 14
_CANCEL, _CANCEL_COLUMN = 5, 20
_PAD, _BESIDE = 2.5, 5  # kept in an answer's picture: above and below it, and at its sides
_SURD_FRAME, _FORMULA_FRAME = 16, 22
_FRAME_A_MARK, _LEAST_FRAME, _MOST_FRAME = 20, 35, 120
# More numbers than the first are set side by side, and more than the second have only a frame.
_MOST_LINES, _MOST_NUMBERS = 6, 18


class _Asked(Struct, frozen=True):
    """All that a part's room depends on, which is nothing of its answer."""

    question: int
    part: str
    shape: tuple[int, ...] | None
    choices: tuple[str, ...]
    frame_height: float


class _Style(Struct, frozen=True):
    """What is the same for every answer. With `frames`, each has a frame beneath its boxes."""

    page: Page
    boxes: int
    frames: bool


def with_layouts(key: Key, page: Page) -> Key:
    """Return the key with a layout for each paper that has none."""
    style = _style(key.papers, page)
    lay_out = cache(partial(_layout, style))
    papers = [
        paper if paper.layout else replace(paper, layout=lay_out(_asked(paper), not paper.student))
        for paper in key.papers
    ]
    return replace(key, papers=tuple(papers))


def _style(papers: Sequence[Paper], page: Page) -> _Style:
    """Choose by the whole class's answers, so that no box or frame hints at any one of them."""
    numbers = [
        (number, problem.scheme)
        for paper in papers
        for problem in paper.problems
        for part in problem.parts
        if isinstance(part.typed_shape, tuple)
        for number in entries(problem.answers[part.id])
    ]
    longest = max([_boxes_needed(*it) for it in numbers], default=0)
    # A sign, two digits and a point go before the decimal places.
    usual = 4 + max([scheme.decimals for _, scheme in numbers], default=0)
    frames = longest > _MOST_BOXES or any(isinstance(number, Surd) for number, _ in numbers)
    return _Style(page, min(max(_FEWEST_BOXES, usual, longest), _MOST_BOXES), frames)


def _boxes_needed(number: Number, scheme: Scheme) -> int:
    """Return the length of the shortest way to write a number that earns its marks."""
    rounded = len(decimal(number, scheme.decimals))
    if not isinstance(number, Rational | int):
        return rounded
    exact = max(len(str(number.numerator)), len(str(number.denominator)))
    return exact if scheme.exact else min(exact, rounded)


def _asked(paper: Paper) -> tuple[_Asked, ...]:
    return tuple(
        _Asked(
            number,
            part.id,
            part.typed_shape if isinstance(part.typed_shape, tuple) else None,
            _choices(part),
            _frame_height(part),
        )
        for number, problem in enumerate(paper.problems, 1)
        for part in problem.parts
    )


def _frame_height(part: Part) -> float:
    if part.symbolic:
        return _FORMULA_FRAME
    return min(max(ceil(part.marks * _FRAME_A_MARK), _LEAST_FRAME), _MOST_FRAME)


def _choices(part: Part) -> tuple[str, ...]:
    shape = part.typed_shape
    if isinstance(shape, YesNo):
        return "yes", "no"
    return shape.letters if isinstance(shape, Choice) else ()


def _layout(style: _Style, asked: Iterable[_Asked], unnamed: bool) -> Layout:
    width, height = _PAGES[style.page]
    left, right, top, bottom = _EDGE, width - _EDGE - _CODE, _EDGE, height - _EDGE - _CODE
    id_left = right - 7 - _ID_BOXES * _BOX_WIDTH
    name_left = left + _CODE + 7
    layout = Layout(
        "",
        width,
        height,
        (
            _boxes(left, top, _CODE, _CODE),
            _boxes(right, top, _CODE, _CODE),
            _boxes(right, bottom, _CODE, _CODE),
            _boxes(left, bottom, _CODE, _CODE),
        ),
        tuple(_pages(_Arranger(style, width), asked, height - _FOOT)),
        _row(id_left, top + 4, _ID_BOXES) if unnamed else None,
        _boxes(name_left, top + 4, id_left - name_left - 7, _BOX_HEIGHT) if unnamed else None,
    )
    return msgspec.structs.replace(layout, id=checksum(msgspec.json.encode(layout))[:8])


def _pages(
    arranger: "_Arranger", asked: Iterable[_Asked], bottom: float
) -> Iterator[tuple[Place, ...]]:
    page: list[Place] = []
    top: float = _TOP + _EXAMPLE
    for each in asked:
        place = arranger.place(each, top)
        if page and place.in_columns and not page[-1].in_columns:
            place = arranger.place(each, top + _HEADINGS)
        if place.area.bottom > bottom:
            yield tuple(page)
            page, place = [], arranger.place(each, _TOP)
        page.append(place)
        top = place.area.bottom
    yield tuple(page)


class _Arranger:
    """Sets an answer in three columns: the first try, the cancel box and the spare."""

    def __init__(self, style: _Style, page_width: float) -> None:
        self._style, self._right = style, page_width - _SIDE
        self._width = style.boxes * _BOX_WIDTH
        self._spare = self._right - self._width
        self._first = self._spare - _CANCEL_COLUMN - self._width
        self._cancel = self._spare - (_CANCEL_COLUMN + _CANCEL) / 2

    def place(self, asked: _Asked, top: float) -> Place:
        """Return the room for an answer, with its area starting at `top`."""
        if asked.choices:
            return self._choice(asked, top)
        if asked.shape is None:
            return self._frame(asked, top, asked.frame_height)
        if (count := prod(asked.shape)) > _MOST_NUMBERS:
            return self._frame(asked, top, _MOST_FRAME)
        if count > _MOST_LINES:
            return self._side_by_side(asked, asked.shape, top)
        lines = [top + _PAD + _NUMBER_LINE * at for at in range(count)]
        numbers = tuple([self._entry(self._number, y) for y in lines])
        frame, bottom = None, numbers[-1].first[-1].bottom
        if self._style.frames:
            frame = _boxes(self._first, bottom + 3, self._right - self._first, _SURD_FRAME)
        area = self._area(self._first, top, frame.bottom if frame else bottom)
        return Place(asked.question, asked.part, area, "number", asked.shape, (), numbers, frame)

    def _choice(self, asked: _Asked, top: float) -> Place:
        count = len(asked.choices)
        step = _VERDICT_STEP if asked.choices[0] == "yes" else _BUBBLE_STEP
        most = (self._width - _BUBBLE) // step + 1

        def bubbles(x: float, y: float) -> Field:
            return tuple(
                _boxes(x, y + _BUBBLE_LINE * row, _BUBBLE, _BUBBLE, min(most, count - done), step)
                for row, done in enumerate(range(0, count, most))
            )

        entry = self._entry(bubbles, top + _BUBBLE_LINE - _BUBBLE)  # the letters go above them
        area = self._area(self._first, top, entry.first[-1].bottom)
        return Place(asked.question, asked.part, area, "choice", (), asked.choices, (entry,))

    def _side_by_side(self, asked: _Asked, shape: tuple[int, ...], top: float) -> Place:
        """Set a large matrix with one cancel box, and a frame in place of its spare boxes."""
        across = 3 if self._style.boxes < _MOST_BOXES else 2
        step, first_line = (self._right - _SIDE - self._width) / (across - 1), top + 12
        fields = [
            self._number(_SIDE + step * column, first_line + (_NUMBER_LINE + 2.5) * line)
            for line, column in (divmod(at, across) for at in range(prod(shape)))
        ]
        if len(fields) > across * _MOST_LINES:
            return self._frame(asked, top, _MOST_FRAME)
        below = fields[-1][-1].bottom + 3
        cancel = _boxes(_SIDE + 2, below + 8, _CANCEL, _CANCEL)
        left = _SIDE + _CANCEL_COLUMN
        frame = _boxes(left, below, self._right - left, _LEAST_FRAME)
        numbers = tuple([Entry(field, cancel) for field in fields])
        area = self._area(_SIDE, top, frame.bottom)
        return Place(asked.question, asked.part, area, "number", shape, (), numbers, frame)

    def _frame(self, asked: _Asked, top: float, height: float) -> Place:
        frame = _boxes(_SIDE, top + 8, self._right - _SIDE, height)
        return Place(asked.question, asked.part, self._area(_SIDE, top, frame.bottom), frame=frame)

    def _entry(self, field: Callable[[float, float], Field], y: float) -> Entry:
        first = field(self._first, y)
        middle = (y + first[-1].bottom - _CANCEL) / 2
        return Entry(first, _boxes(self._cancel, middle, _CANCEL, _CANCEL), field(self._spare, y))

    def _number(self, x: float, y: float) -> Field:
        return _row(x, y, self._style.boxes), _row(x, y + _BOX_HEIGHT + _BAR, self._style.boxes)

    def _area(self, left: float, top: float, bottom: float) -> Boxes:
        return _boxes(left - _BESIDE, top, self._right - left + 2 * _BESIDE, bottom + _PAD - top)


def _row(x: float, y: float, count: int) -> Boxes:
    return _boxes(x, y, _BOX_WIDTH, _BOX_HEIGHT, count, _BOX_WIDTH)


def _boxes(
    x: float, y: float, width: float, height: float, count: int = 1, step: float = 0
) -> Boxes:
    x, y, width, height = [round(float(length), 1) for length in (x, y, width, height)]
    return Boxes(x, y, width, height, count, float(step))
