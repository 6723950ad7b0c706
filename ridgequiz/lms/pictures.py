"""A quiz's pictures as PNG files, which both systems show and neither strips out."""

import hashlib
import html
from functools import lru_cache
from io import BytesIO

from PIL import Image, PngImagePlugin

from ridgequiz.documents.typesetting import convert_picture
from ridgequiz.files import File

# Shown pixel for pixel, this makes a picture's labels as large as a web page's text.
_RESOLUTION = 120
# These make a file a third of the size. With 16, faint contours break up.
_COLOURS = 64


@lru_cache(16)
def png_file(svg: str) -> File:
    """Return a picture, with a name that gives no answer away."""
    full = PngImagePlugin.PngImageFile(BytesIO(convert_picture(svg, "png", _RESOLUTION)))
    few = full.convert("RGB").quantize(_COLOURS, Image.Quantize.FASTOCTREE)
    few.save(small := BytesIO(), "PNG")
    return hashlib.sha256(svg.encode()).hexdigest()[:16] + ".png", small.getvalue()


def image_element(address: str, description: str) -> str:
    alt = html.escape(" ".join(description.split()))
    return f'<p><img src="{address}" alt="{alt}" style="max-width:100%"></p>'
