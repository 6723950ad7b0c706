"""The small pictures of a page that the record keeps, so that ink outlasts the scan's file."""

from collections.abc import Sequence
from io import BytesIO

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageFilter

from ridgequiz.papers.sheet_layout import Boxes
from ridgequiz.scanning.lighting import Pixels, patches
from ridgequiz.scanning.snapping import Page
from ridgequiz.scanning.straightening import SCALE

BYTES_A_PAGE = 150_000
_GREYS = 8
# Lighter than the first is paper, and darker than the second is black, so that pencil shows.
_PAPER, _BLACK = 14, 200
_WHOLE_PAGE_SIDE = 1500
_QUALITIES = (55, 35, 20)
# Two scans of one frame agree to within this many pixels, and differ by no more patches.
_SLACK, _STRAY_PATCHES = 7, 5
_SLIP, _STRETCH, _WORST_STRETCHES = 5, 40, 5  # the first two in pixels
# One less the correlation. In simulation, two scans were under 0.1 and two hands over 0.25.
_UNLIKE = 0.15
_SOFTEN = ImageFilter.GaussianBlur(1.5)


def crop_of(page: Page, area: Boxes, shift: tuple[int, int]) -> Pixels:
    x, y, width, height = [round(it * SCALE) for it in (area.x, area.y, area.width, area.height)]
    return page.crop(x + shift[0], y + shift[1], width, height)


def answer_pictures(crops: Sequence[Pixels], budget: int = BYTES_A_PAGE) -> list[bytes]:
    """Return each as a PNG or, if grain or much writing makes those too large, as a JPEG."""
    pictures = list(map(_png, crops))
    if sum(map(len, pictures)) <= budget:
        return pictures
    total = sum(crop.size for crop in crops)
    return [page_picture(Image.fromarray(255 - it), budget * it.size // total) for it in crops]


def page_picture(grey: Image.Image, budget: int = BYTES_A_PAGE) -> bytes:
    """Return a JPEG of at most about `budget` bytes."""
    side = min(_WHOLE_PAGE_SIDE, max(grey.size))
    while True:
        width, height = (max(length * side // max(grey.size), 1) for length in grey.size)
        small = grey.resize((width, height), Image.Resampling.BILINEAR)
        for quality in _QUALITIES:
            content = BytesIO()
            small.save(content, "JPEG", quality=quality, optimize=True)
            if content.tell() <= budget or side < 200:
                return content.getvalue()
        side = side * 3 // 4


def adds_ink(first: bytes, second: bytes) -> bool:
    """Whether the second picture of an answer has writing that the first lacks."""
    before, after = (Image.open(BytesIO(it)).convert("L") for it in (first, second))
    if before.size != after.size:
        return True
    near_ink = before.filter(ImageFilter.BoxBlur(_SLACK))
    return patches((np.asarray(after) < 170) & (np.asarray(near_ink) > 251)) > _STRAY_PATCHES


def same_strokes(first: bytes, second: bytes) -> bool:
    """Whether two pictures of a line of boxes are of one piece of paper, and not just one text.

    Paper curls, so each short stretch is lined up by itself. The least alike few then count.
    """
    one, other = (
        255 - np.asarray(Image.open(BytesIO(it)).convert("L").filter(_SOFTEN), np.float32)
        for it in (first, second)
    )
    if one.shape != other.shape:
        return False
    stretches = []
    shifts = sliding_window_view(other, np.subtract(one.shape, 2 * _SLIP).tolist())
    inner = one[_SLIP:-_SLIP, _SLIP:-_SLIP]
    for x in range(0, inner.shape[1] - _STRETCH, _STRETCH // 2):
        own, theirs = (
            it - it.mean(axis=(-2, -1), keepdims=True)
            for it in (inner[:, x : x + _STRETCH], shifts[..., x : x + _STRETCH])
        )
        sizes = np.sqrt((own**2).sum() * (theirs**2).sum(axis=(-2, -1))) + 1
        stretches.append(1 - ((own * theirs).sum(axis=(-2, -1)) / sizes).max())
    return bool(np.mean(sorted(stretches)[-_WORST_STRETCHES:]) < _UNLIKE)


def _png(ink: Pixels) -> bytes:
    levels = np.ceil((np.arange(256) - _PAPER) * (_GREYS - 1) / (_BLACK - _PAPER) - 0.25)
    picture = Image.fromarray(levels.clip(0, _GREYS - 1).astype(np.uint8)[ink])
    picture.putpalette(
        [255 - 255 * level // (_GREYS - 1) for level in range(_GREYS) for _ in "rgb"]
    )
    content = BytesIO()
    picture.save(content, "PNG", bits=4)
    return content.getvalue()
