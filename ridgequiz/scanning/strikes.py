"""Finds a level stroke through a digit that the network still reads, as it may with a 4 or a 7."""

import numpy as np
from numpy.typing import NDArray

from ridgequiz.scanning.characters import CLASSES, levelled

_DIGITS = [at for at, character in enumerate(CLASSES) if character.isdigit()]
_OTHER = CLASSES.index("x")
# A strike leaves the network at least this much doubt. Alone, that would stop many a clean digit.
_CHANCE = 0.001
# In pixels: how far across a box it reaches, and how much of the digit lies above it and below.
_WIDTH, _DEPTH = 28, 7
_SLOPES = np.linspace(-0.15, 0.15, 7)  # the network itself sees steeper ones
_INK = 0.35


def has_struck_digit(cells: NDArray[np.uint8], chances: NDArray[np.float32]) -> bool:
    """Whether any digit is slightly suspect, and has a level stroke across most of its box."""
    suspect = np.isin(chances.argmax(axis=1), _DIGITS) & (chances[:, _OTHER] > _CHANCE)
    if not suspect.any():
        return False
    return any(map(_has_long_stroke, levelled(cells[suspect])[:, 5:-5, 3:-3] > _INK))


def _has_long_stroke(ink: NDArray[np.bool_]) -> bool:
    if ink.any(axis=0).sum() < _WIDTH:
        return False
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.arange(ink.shape[1])
    middles = np.arange(rows[0] + _DEPTH, rows[-1] - _DEPTH + 1)
    rises = np.round(np.outer(_SLOPES, columns - columns.mean())).astype(int)
    room = len(ink)
    lines = np.pad(ink, ((room, room), (0, 0)))[room + middles[:, None, None] + rises, columns]
    return bool(np.lib.stride_tricks.sliding_window_view(lines, _WIDTH, axis=2).all(axis=3).any())
