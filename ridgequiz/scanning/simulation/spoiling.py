"""What a printer, a copier and a phone do to a page."""

from collections.abc import Iterable
from io import BytesIO

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageFilter

from ridgequiz.scanning.corners import Points
from ridgequiz.scanning.straightening import perspective, projected

_INCH = 25.4
_MESH = 12  # squares across a page that curls


def copied(
    page: Image.Image, width: float, random: Generator, dpi: int = 200, grey: bool = True
) -> Image.Image:
    """Return a page `width` mm wide as a copier scans it: askew, dusty, shrunk or turned."""
    size = np.array(page.size) * width / page.width * dpi / _INCH
    shrunk = random.choice([1, 1, 0.96, 0.92])
    turn = np.radians(np.clip(random.normal(0, 1.2), -4, 4))
    corners = _turned(_corners(size) - size / 2, turn) * shrunk + size / 2
    corners += random.normal(0, dpi / _INCH, 2).clip(-size / 100, size / 100)
    scan = _warped(page, corners, size, 0.3 * page.width / width, random, 255)
    pixels = np.asarray(scan.filter(ImageFilter.GaussianBlur(dpi / 400)), np.float32)
    pixels = pixels * random.uniform(0.9, 1) + _grain(pixels.shape, random) * random.uniform(1, 4)
    for y, x in random.integers(0, pixels.shape, (random.integers(150), 2)):
        pixels[y : y + random.integers(1, 3), x : x + random.integers(1, 3)] = 40
    scan = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    if not grey:
        threshold = random.integers(150, 185)
        scan = scan.point([255 * int(level > threshold) for level in range(256)], "1")
    return scan.rotate(random.choice([0, 0, 0, 180, 90]), expand=True)


def photographed(
    page: Image.Image, width: float, random: Generator, side: int = 2400
) -> Image.Image:
    """Return a page as a phone sees it on a desk: tilted, curled, shadowed and a little soft."""
    size = np.array([side * 3 // 4, side], float)
    paper = np.array(page.size) * random.uniform(0.7, 0.84) * side / page.height
    corners = _corners(paper) - paper / 2
    corners /= 1 + corners @ random.uniform(-0.16, 0.16, 2)[:, None] / paper[1]
    corners = _turned(corners, np.radians(random.uniform(-8, 8)))
    corners *= min(1, 0.99 * (size / 2 / np.abs(corners).max(axis=0)).min())
    curl = random.uniform(0.3, 1.6) * page.width / width
    photo = _warped(page, corners + size / 2, size, curl, random, int(random.integers(40, 170)))
    softened = photo.filter(ImageFilter.GaussianBlur(random.uniform(0.5, 1.2) * side / 2400))
    pixels = (np.asarray(softened, np.float32) * 0.88 + 25) * _light(photo.size, random)
    pixels += _grain(pixels.shape, random) * random.uniform(2, 5)
    photo = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    return photo.rotate(90 * int(random.integers(4)), expand=True)


def jpeg(picture: Image.Image, quality: int = 75) -> bytes:
    content = BytesIO()
    picture.convert("L").save(content, "JPEG", quality=quality)
    return content.getvalue()


def pdf_of(scans: Iterable[Image.Image], long_side: float = 297) -> bytes:
    """Return scans as a copier's PDF, whose pages are `long_side` mm long."""

    def page_of(scan: Image.Image) -> bytes:
        scan.save(page := BytesIO(), "PDF", resolution=max(scan.size) * _INCH / long_side)
        return page.getvalue()

    return joined_pdf(map(page_of, scans))


def joined_pdf(pdfs: Iterable[bytes]) -> bytes:
    from pypdfium2 import PdfDocument

    book, content = PdfDocument.new(), BytesIO()
    for single in map(PdfDocument, pdfs):
        book.import_pages(single)
        single.close()
    book.save(content)
    book.close()
    return content.getvalue()


def _corners(size: Points) -> Points:
    corners: Points = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size
    return corners


def _turned(points: Points, angle: float) -> Points:
    turned: Points = points @ np.array(
        [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
    )
    return turned


def _warped(
    page: Image.Image, corners: Points, size: Points, curl: float, random: Generator, desk: int
) -> Image.Image:
    """Put the page's corners at `corners`, with waves in it of up to `curl` of its pixels."""
    back = perspective(corners, _corners(np.array(page.size, float)))
    xs, ys = (np.linspace(0, it, _MESH + 1).round().astype(int) for it in size)
    grid = projected(back, np.array([(x, y) for y in ys for x in xs], float))
    waves = grid / page.size @ random.uniform(-5, 5, (2, 2)) + random.uniform(0, 6, 2)
    nodes = (grid + curl * np.sin(waves)).reshape(_MESH + 1, _MESH + 1, 2)
    mesh = [
        (
            (int(xs[x]), int(ys[y]), int(xs[x + 1]), int(ys[y + 1])),
            nodes[[y, y + 1, y + 1, y], [x, x, x + 1, x + 1]].ravel().tolist(),
        )
        for y in range(_MESH)
        for x in range(_MESH)
    ]
    whole = int(xs[-1]), int(ys[-1])
    return page.transform(
        whole, Image.Transform.MESH, mesh, Image.Resampling.BILINEAR, fillcolor=desk
    )


def _light(size: tuple[int, int], random: Generator) -> np.ndarray:
    """Return the light on each pixel: uneven and, half the time, with the shadow of the phone."""
    down, across = np.mgrid[-1:1:120j, -1:1:90j]
    slope, edge = random.uniform(-0.1, 0.1, 2), random.normal(0, 1, 2)
    light = random.uniform(0.7, 0.9) + slope[0] * across + slope[1] * down
    beyond = (edge[0] * across + edge[1] * down) / np.hypot(*edge) - random.uniform(-0.2, 0.6)
    light *= 1 - random.choice([0, 0.35]) * (beyond * random.uniform(8, 40)).clip(0, 1)
    return np.asarray(
        Image.fromarray(light.astype(np.float32)).resize(size, Image.Resampling.BILINEAR)
    )


def _grain(shape: tuple[int, ...], random: Generator) -> np.ndarray:
    """Return noise of spread 1. One tile is repeated, as a whole page of it is slow to draw."""
    tile = random.standard_normal((251, 257), np.float32)
    return np.tile(tile, (shape[0] // 251 + 1, shape[1] // 257 + 1))[: shape[0], : shape[1]]
