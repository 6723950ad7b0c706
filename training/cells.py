"""Makes labelled cells of every class."""

from collections.abc import Callable
from dataclasses import dataclass
from math import cos, pi, sin
from random import choice, choices, gauss, randint, random, triangular, uniform

import cv2
import numpy as np
from placing import centre_for, extent, placed, reweighted, varied
from sources import DIGITS, Glyphs
from spoiling import HEIGHT, WIDTH, spoilt
from strokes import Image, cropped, draw

from ridgequiz.scanning.characters import CLASSES


def blank() -> Image:
    """Return a box with no ink."""
    return np.zeros((HEIGHT, WIDTH), np.uint8)


def _line(
    ink: Image, centre: tuple[float, float], length: float, angle: float, width: float
) -> None:
    """Draw a nearly straight stroke, rising to the right by `angle` radians."""
    along = np.array([-0.5, -0.17, 0.17, 0.5])[:, None] * (cos(angle), -sin(angle)) * length
    draw(ink, along + centre + np.random.normal(0, length * uniform(0, 0.025), (4, 2)), width)


def _rough(ink: Image) -> Image:
    """Return `ink`, sometimes as blocky as a small image scaled up."""
    if random() < 0.8:
        return ink
    scale = uniform(0.3, 0.6)
    small = cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return cv2.resize(small, (WIDTH, HEIGHT), interpolation=cv2.INTER_NEAREST)


def minus() -> Image:
    """Return a box's ink with a minus sign."""
    ink, length = blank(), triangular(16, 70, 38)
    centre = centre_for((length, 0))[0], triangular(24, 76)
    _line(ink, centre, length, gauss(0.03, 0.12), triangular(2, min(15, length / 3), 4))
    if random() < 0.4:
        glyph = cropped(ink)
        ink = placed(glyph, glyph.shape[::-1], centre, bend=0.5)
    return _rough(ink)


def point() -> Image:
    """Return a box's ink with a decimal point or comma."""
    ink, x = blank(), triangular(12, 68)
    if random() < 0.6:
        # A point may be raised to the middle, as it is in Britain.
        y = choice([triangular(60, 92, 80), uniform(40, 88)])
        size = triangular(5, 22, 7)
        path = np.random.uniform(-0.3, 0.3, (randint(2, 7), 2)) * size
        if random() < 0.15:
            # A tiny ring, which only its size tells from a 0.
            turns = np.linspace(0, 2 * pi, 7)
            path = np.column_stack([np.cos(turns), np.sin(turns)]) * uniform(3, 6) + path[0]
            size = 5
        draw(ink, path + np.array([x, y]), max(5, size * uniform(0.45, 0.9)))
    else:
        length = triangular(11, 32, 18)
        y, lean, hook = triangular(58 + length / 3, 92, 80), uniform(-0.05, 0.4), uniform(0, 0.25)
        path = np.array([(lean, -0.5), (hook, 0), (-lean, 0.5)]) * length + (x, y)
        width = uniform(2.5, 7)
        draw(ink, path, width)
        if random() < 0.3:
            draw(ink, np.array([path[0], path[0] + (-2, 1)]), width + 2)
    return _rough(ink)


def slash() -> Image:
    """Return a box's ink with a stroke that leans further than a 1 does."""
    ink = blank()
    angle = uniform(0.55, 0.92) if random() < 0.7 else -uniform(0.6, 1)
    _line(ink, (gauss(40, 4), gauss(50, 5)), uniform(45, 105), angle, uniform(2.5, 9))
    return _rough(ink)


def blot() -> Image:
    """Return a box's ink with much or all of the box filled in."""
    ink, radii = blank(), (randint(18, 70), randint(22, 80))
    return cv2.ellipse(ink, (randint(30, 50), randint(35, 65)), radii, 0, 0, 360, 255, cv2.FILLED)


# Each way of crossing out, with its share. One stroke is the hardest to tell from the digit's own.
CROSSINGS = {"level": 0.33, "diagonal": 0.27, "double": 0.14, "cross": 0.1, "scribble": 0.16}


def cross_out(ink: Image, kind: str | None = None) -> Image:
    """Cross out the character in `ink`, in one of `CROSSINGS` or at random, and return it."""
    x, y, across, down = cv2.boundingRect(ink)
    middle, width = np.array([x + across / 2, y + down / 2]), triangular(2, 8, 3.5)
    small = max(down, across) < 28 or down < 20
    span = np.array([max(across, 34), max(down, 34)])

    def strike(angle: float, spread: float = 0.08) -> None:
        reach = np.hypot(span[0] * cos(angle), span[1] * sin(angle))
        # It overshoots the character, which the bar of a 7 and the slash of a 0 do not.
        length = reach * uniform(1.15, 1.5) + 10
        _line(ink, middle + np.random.normal(0, spread, 2) * span, length, angle, width)

    kinds = list(CROSSINGS)[2 if small else 0 :]
    kind = kind or choices(kinds, [CROSSINGS[it] for it in kinds])[0]
    if kind == "diagonal":
        strike(choice([1, 1, -1]) * uniform(0.35, 1.05))
    elif kind == "level":
        strike(gauss(0.05, 0.15))
    elif kind == "cross":
        strike(uniform(0.6, 1.1))
        strike(-uniform(0.6, 1.1))
    elif kind == "double":
        angle = uniform(-0.9, 1.1)
        for _ in range(choice([2, 2, 3, 4])):
            strike(angle + gauss(0, 0.1), 0.16)
    elif random() < 0.67:
        count, turn = randint(4, 14), uniform(0, pi)
        path = np.column_stack([(-1) ** np.arange(count), np.linspace(-1, 1, count)])
        path = path @ [[cos(turn), sin(turn)], [-sin(turn), cos(turn)]]
        path += np.random.normal(0, 0.13, path.shape)
        draw(ink, path * span * uniform(0.42, 0.7) + middle, width, random() < 0.5)
    else:
        path = np.random.uniform(-0.6, 0.6, (randint(8, 24), 2))
        draw(ink, path * span + middle, width * uniform(1, 2), random() < 0.7)
    return ink


@dataclass(frozen=True)
class Hand:
    """Writes in boxes with digits from `sources`, used in the proportions `shares`.

    `others` are letters and signs. Methods return a box's ink unless they say otherwise.
    """

    sources: list[Glyphs]
    shares: list[float]
    others: list[Image]

    def glyph(self, digits: str = DIGITS) -> Image:
        """Return a glyph of one of `digits`."""
        digit = choice(digits)
        while digit not in (source := choices(self.sources, self.shares)[0]):
            pass
        return choice(source[digit])

    def crossed_out(self, kind: str | None = None) -> Image:
        while True:
            ink = varied(self.glyph()) if kind or random() < 0.94 else choice([minus, point])()
            struck = cross_out(ink.copy(), kind)
            # A stroke that runs along the character's own cannot be seen.
            if _apart(struck, ink) > 0.06:
                return struck

    def overwritten(self) -> Image:
        size = uniform(36, 58), uniform(48, 80)
        x, y = centre_for(size)
        while True:
            digits = choice(DIGITS), choice(DIGITS)
            under, over = (
                placed(
                    glyph,
                    (size[0] / (2.5 if digit == "1" else 1), size[1]),
                    (gauss(x, 5), gauss(y, 5)),
                )
                for digit in digits
                for glyph in [reweighted(self.glyph(digit))]
            )
            # Where one hides the other, what shows is still one clean character.
            if digits[0] != digits[1] and min(_apart(under, over), _apart(over, under)) > 0.35:
                return np.maximum(under, over)

    def pair(self) -> Image:
        height, gap, y = uniform(38, 75), uniform(14, 22), gauss(50, 5)
        halves = []
        for x in (40 - gap, 40 + gap):
            glyph = reweighted(self.glyph())
            width = min(extent(glyph, height)[0], gap * uniform(1.5, 2))
            halves.append(placed(glyph, (width, height), (x, gauss(y, 4))))
        if random() < 0.3:
            sign, side = blank(), randint(0, 1)
            if side == 0 and random() < 0.7:
                _line(sign, (36 - gap, y), uniform(14, 24), gauss(0, 0.1), uniform(3, 6))
            else:
                x = 40 + (2 * side - 1) * (gap + 4)
                _line(sign, (x, y + height * 0.45), uniform(4, 16), 1.2, uniform(6, 8))
            halves[side] = sign
        return np.maximum(*halves)

    def fragment(self) -> Image:
        while True:
            ink = self._straddling()
            # Ink that lies only along the edge cannot be told from the edge.
            if np.count_nonzero(ink[9:-9, 9:-9] > 100) > 60:
                return ink

    def _straddling(self) -> Image:
        glyph = reweighted(self.glyph("023456789"))
        size = uniform(36, 62), uniform(48, 85)
        if random() < 0.85:
            inside = uniform(max(0.3, 15 / size[0]), 0.62)
            x = (inside - 0.5) * size[0]
            return placed(glyph, size, (choice([x, WIDTH - x]), gauss(50, 6)))
        y = uniform(-0.12, 0.08) * size[1]
        return placed(glyph, size, (gauss(40, 6), choice([y, HEIGHT - y])))

    def crowded(self) -> Image:
        while True:
            ink = varied(self.glyph()) if random() < 0.6 else self.fragment()
            intruder = self.fragment()
            if _apart(intruder[9:-9, 9:-9], ink[9:-9, 9:-9]) > 0.7:
                return np.maximum(ink, intruder)

    def other(self) -> Image:
        glyph = reweighted(choice(self.others))
        scale = uniform(32, 72) / max(glyph.shape)
        size = glyph.shape[1] * scale, glyph.shape[0] * scale
        return placed(glyph, size, centre_for(size))

    def grazed(self, ink: Image) -> Image:
        """Return `ink` with the tip of the next box's character reaching over the edge."""
        tip, reach = cropped(varied(self.glyph())), randint(2, 6)
        top = randint(0, HEIGHT - len(tip))
        reach = min(reach, tip.shape[1])
        near, far = choice([np.s_[:reach, -reach:], np.s_[-reach:, :reach]])
        edge = ink[top : top + len(tip), near]
        np.maximum(edge, tip[:, far], out=edge)
        return ink

    def faults(self) -> dict[str, tuple[Callable[[], Image], float]]:
        """Return, by name, the maker of each kind of unclean box and its weight among them."""
        return {
            "crossed out": (self.crossed_out, 0.9),
            "overwritten": (self.overwritten, 0.05),
            "two characters": (self.pair, 0.09),
            "fragment": (self.fragment, 0.12),
            "digit and fragment": (self.crowded, 0.06),
            "letter or sign": (self.other, 0.09),
            "slash": (slash, 0.04),
            "blot": (blot, 0.01),
        }

    def ink(self, character: str) -> Image:
        """Return a box's ink for `character`, one of `CLASSES`."""
        if character == "x":
            makers, shares = zip(*self.faults().values(), strict=True)
            return choices(makers, shares)[0]()
        if character in DIGITS:
            ink = varied(self.glyph(character))
        else:
            ink = {"-": minus, ".": point, " ": blank}[character]()
        return self.grazed(ink) if random() < 0.06 else ink

    def cells(self, count: int) -> tuple[Image, np.ndarray]:
        """Return `count` cells and their indices in `CLASSES`."""
        labels = choices(range(len(CLASSES)), [7] * 10 + [3, 3, 2, 23], k=count)
        return np.array([spoilt(self.ink(CLASSES[label])) for label in labels]), np.array(labels)


def _apart(ink: Image, other: Image) -> float:
    """Return the share of `ink` that lies clear of `other`."""
    near = cv2.dilate(other, np.ones((5, 5), np.uint8)) > 100
    return np.count_nonzero((ink > 100) & ~near) / max(1, np.count_nonzero(ink > 100))
