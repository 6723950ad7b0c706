"""What is written in one answer's place: its characters or its bubble, and any reason for doubt."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ridgequiz.papers.sheet_layout import Boxes, Entry, Place
from ridgequiz.scanning.characters import CLASSES, probabilities
from ridgequiz.scanning.lighting import patches
from ridgequiz.scanning.snapping import Found, Page, size_of
from ridgequiz.scanning.strikes import has_struck_digit

# For each row of a field and each box of the row, the chance of each of `CLASSES`.
Chances = NDArray[np.float32]

BLANK, POINT, OTHER = map(CLASSES.index, " .x")
_LARGE = [at for at, character in enumerate(CLASSES) if character not in "-. "]

NOT_FOUND = "Its printed boxes are blurred, folded or covered."
IN_FRAME = "It is written in a frame, which only a person reads."
ACROSS = "A stroke runs across two boxes."
STRUCK = "A digit may be struck through."
OUTSIDE = "Something is written beside its boxes."
NOT_CANCELLED = "The spare is used, but the cancel box is not filled in."
NO_SPARE = "It is cancelled, and the spare is empty."
FAINT_CANCEL = "There is a slight mark in its cancel box."
TWO_BUBBLES = "More than one bubble is marked."
FAINT_BUBBLE = "Its bubble is barely marked."
STRUCK_BUBBLE = "Its bubble may be crossed out."

# In pixels. The printed edge of a box blurs this far into it.
_EDGE, _FRAME_EDGE = 4, 9
_LEAST_INK, _MORE_THAN_DUST = 3, 30
_ACROSS_REACH = 7  # on both sides of an edge
# The darkness that a stroke adds across an edge, and for how far, beside no character and one.
_THICKER, _ALONG_LENGTH = 110, (18, 27)
_BESIDE, _BESIDE_INK = (5, 22), 16
_FRAME_PATCHES = 2
_BUBBLE_INSIDE, _BUBBLE_OUTSIDE = 0.7, (1.4, 1.75)  # in radii
# Shares of a bubble or cancel box. A tick covers about a fifth.
_TOUCHED, _MARKED, _FILLED, _SPILT = 0.06, 0.13, 0.6, 0.03


@dataclass(frozen=True)
class Handwriting:
    """An answer has `numbers` or, if a bubble is marked, a `choice`."""

    numbers: tuple[Chances, ...] = ()
    choice: int | None = None
    doubt: str = ""
    shift: tuple[int, int] = (0, 0)  # of its place on the page
    only_first: bool = False  # it is answered, and all but the first boxes are bare


@dataclass(frozen=True)
class _Try:
    """What is in a first or a spare field."""

    used: bool
    doubt: str = ""
    number: Chances | None = None
    choice: int | None = None


def handwriting(page: Page, place: Place) -> Handwriting:
    read = [_entry(page, entry, place.kind == "choice") for entry in place.entries]
    tries = [chosen for chosen, _, _ in read]
    doubts = [it.doubt for it in tries]
    shifts = [first.shift for _, first, _ in read]
    if place.frame:
        frame = page.find((place.frame,))
        doubts.insert(0, _frame_doubt(page, frame))
        shifts.append(frame.shift)
    doubt = next(filter(None, doubts), "")
    return Handwriting(
        tuple([it.number for it in tries if it.number is not None]),
        tries[0].choice if tries else None,
        doubt,
        shifts[0],
        not (doubt or place.frame) and all(it.used and bare for it, _, bare in read),
    )


def student_id(page: Page, boxes: Boxes) -> Handwriting:
    found = page.find((boxes,))
    written = _characters(page, found)
    assert written.number is not None
    return Handwriting((written.number,), doubt=written.doubt, shift=found.shift)


def _entry(page: Page, entry: Entry, bubbles: bool) -> tuple[_Try, Found, bool]:
    """Return the try that counts, where the first field is, and whether the rest is bare."""
    read = _bubbles if bubbles else _characters
    found = page.find(entry.first, bubbles)
    first = read(page, found)
    other = page.find(entry.spare, bubbles) if entry.spare else None
    spare = read(page, other) if other else None
    cancel = page.find((entry.cancel,), near=[found, other] if other else [])
    inside = page.boxes(cancel)[0, _EDGE:-_EDGE, _EDGE:-_EDGE]
    filled = (inside > page.faintest).mean()
    chosen, doubt = first, ""
    if filled >= _MARKED:
        chosen = spare if spare and spare.used else _blank_like(first)
        doubt = "" if chosen.used else NO_SPARE
    elif spare and spare.used and spare.doubt != NOT_FOUND:
        chosen, doubt = spare, NOT_CANCELLED
    elif filled >= _TOUCHED:
        doubt = FAINT_CANCEL
    if not cancel.clear or (spare and spare.doubt == NOT_FOUND) or first.doubt == NOT_FOUND:
        doubt = NOT_FOUND
    bare = chosen is first and not (spare and spare.doubt)
    return _Try(chosen.used, doubt or chosen.doubt, chosen.number, chosen.choice), found, bare


def _blank_like(written: _Try) -> _Try:
    if written.number is None:
        return _Try(False)
    blank = np.zeros_like(written.number)
    blank[..., BLANK] = 1
    return _Try(False, number=blank)


def _characters(page: Page, found: Found) -> _Try:
    cells = page.boxes(found)
    marked = cells[:, _EDGE:-_EDGE, _EDGE:-_EDGE] > page.faintest
    amounts = marked.sum(axis=(1, 2))
    chances = np.zeros((len(cells), len(CLASSES)), np.float32)
    chances[:, BLANK] = 1
    if (inked := amounts >= _LEAST_INK).any():
        chances[inked] = probabilities(cells[inked])
    # Whatever the network says, this much ink is not an empty box.
    heavy = amounts >= _MORE_THAN_DUST
    chances[heavy, OTHER] += chances[heavy, BLANK]
    chances[heavy, BLANK] = 0
    # Less, with no stroke in it, is a point, the ghost of a minus sign, or dust.
    slight = [at for at in np.flatnonzero(inked & ~heavy) if not patches(marked[at])]
    for at in slight:
        chances[at, BLANK] += chances[at, _LARGE].sum()
        chances[at, _LARGE] = 0
    used = bool((np.delete(chances, slight, 0)[:, [BLANK, POINT]].sum(axis=1) < 0.5).any())
    doubt = ""
    if not found.clear:
        doubt = NOT_FOUND
    elif _has_ink_beside(page, found):
        doubt = OUTSIDE
    elif _runs_across(page, found, inked) or _runs_along_an_edge(page, found, heavy):
        doubt = ACROSS
    elif has_struck_digit(cells, chances):
        doubt = STRUCK
    return _Try(used, doubt, chances.reshape(len(found.rows), -1, len(CLASSES)))


def _has_ink_beside(page: Page, found: Found) -> bool:
    """A minus sign before the fraction bar, or a digit that had no box, would change the number."""
    width, height = size_of(found.field[0])
    near, far = _BESIDE
    (left, top), (right, right_top) = found.rows[0][0], found.rows[0][-1]
    height += found.rows[-1][0][1] - top
    bands = (left - far, top), (right + width + near, right_top)
    return any(page.marked(x, y, far - near, height).sum() >= _BESIDE_INK for x, y in bands)


def _runs_across(page: Page, found: Found, inked: NDArray[np.bool_]) -> bool:
    """Whether an unbroken stroke reaches well into the boxes on both sides of an edge."""
    _, height = size_of(found.field[0])
    for row, used in zip(found.rows, inked.reshape(len(found.rows), -1), strict=True):
        for x, y in row[1:][used[1:] & used[:-1]]:
            strip = page.crop(
                x - _ACROSS_REACH, y + _EDGE, 2 * _ACROSS_REACH + 1, height - 2 * _EDGE
            )
            # Half the stroke's own darkness, or its blur would join it to the edge.
            level = max(page.faintest, int(min(strip[:, :3].max(), strip[:, -3:].max())) // 2)
            reached = np.ones(len(strip), bool)
            for column in (strip > level).T:
                reached = column & (np.convolve(reached, np.ones(3), "same") > 0)
            if reached.any():
                return True
    return False


def _runs_along_an_edge(page: Page, found: Found, written: NDArray[np.bool_]) -> bool:
    """Whether an edge beside an empty box is thickened, as by a 1 that is written on it."""
    _, height = size_of(found.field[0])
    corners = np.concatenate([row[1:] for row in found.rows])
    strips = [page.crop(x - _EDGE, y + _EDGE, 2 * _EDGE, height - 2 * _EDGE) for x, y in corners]
    if not strips:
        return False
    widths = np.sum(strips, axis=2)
    lengths = (widths > np.percentile(widths, 80) + _THICKER).sum(axis=1)
    boxes = written.reshape(len(found.rows), -1).astype(int)
    neighbours = (boxes[:, 1:] + boxes[:, :-1]).ravel()
    return bool((lengths >= np.array([*_ALONG_LENGTH, height])[neighbours]).any())


def _bubbles(page: Page, found: Found) -> _Try:
    size, _ = size_of(found.field[0])
    margin = size // 2
    down, across = np.indices((size + 2 * margin,) * 2) - margin - size / 2
    radius = np.hypot(down, across) / (size / 2)
    # Above a bubble is its letter.
    outside = (radius > _BUBBLE_OUTSIDE[0]) & (radius < _BUBBLE_OUTSIDE[1]) & (down > -size / 2)
    corners = np.concatenate(found.rows) - margin
    marked = np.array([page.marked(x, y, *radius.shape) for x, y in corners])
    filled = marked[:, radius < _BUBBLE_INSIDE].mean(axis=1)
    fullest, touched = int(filled.argmax()), int((filled >= _TOUCHED).sum())
    doubt = ""
    if not found.clear:
        doubt = NOT_FOUND
    elif touched > 1:
        doubt = TWO_BUBBLES
    elif touched and filled[fullest] < _MARKED:
        doubt = FAINT_BUBBLE
    elif filled[fullest] >= _FILLED and marked[fullest, outside].mean() >= _SPILT:
        doubt = STRUCK_BUBBLE
    return _Try(bool(touched), doubt, choice=fullest if touched else None)


def _frame_doubt(page: Page, found: Found) -> str:
    (x, y), (width, height) = found.rows[0][0] + _FRAME_EDGE, size_of(found.field[0])
    inside = page.marked(x, y, width - 2 * _FRAME_EDGE, height - 2 * _FRAME_EDGE)
    return IN_FRAME if patches(inside) >= _FRAME_PATCHES else ""
