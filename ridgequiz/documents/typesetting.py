"""Runs Typst, which needs no TeX, no network and no installed fonts."""

import re
import threading
from typing import Any, Literal

import typst

from ridgequiz.errors import BadInput
from ridgequiz.markup.typst_maths import string

# A fixed date makes one source give identical bytes.
_TIMESTAMP = 0
_PNG_RESOLUTION = 144
# Typst's own fonts cover Latin, Greek, Cyrillic and mathematics. Looking through the machine's is
# slow, so it is done only for other scripts, as in some students' names.
_OTHER_SCRIPTS = re.compile("[^\0-\u052f\u1d00-\u2bff\U0001d400-\U0001d7ff]")
# Typst forgets work only when this many runs have not used it. Empty runs cost next to nothing, so
# we add enough of them that it keeps one document's work and not ten.
_RUNS_REMEMBERED = 10
_compilers = threading.local()


def typeset(source: str) -> bytes:
    """Return a PDF, with tags for screen readers."""
    pdf = _compile(source, format="pdf")
    for _ in range(_RUNS_REMEMBERED - 1):
        _compile("", format="svg")
    return pdf


def picture_source(svg: str, description: str = "") -> str:
    """Typst markup that places a picture, centred, at its natural size."""
    return f'#align(center, image(bytes({string(svg)}), format: "svg", alt: {string(description)}))'


def convert_picture(svg: str, to: Literal["png", "pdf"], ppi: int = _PNG_RESOLUTION) -> bytes:
    source = f"#set page(width: auto, height: auto, margin: 0pt)\n{picture_source(svg)}"
    return _compile(source, format=to, ppi=ppi)


def _compile(source: str, **options: Any) -> bytes:
    fonts = "installed" if _OTHER_SCRIPTS.search(source) else "own"
    if not hasattr(_compilers, fonts):
        setattr(_compilers, fonts, typst.Compiler(ignore_system_fonts=fonts == "own"))
    try:
        compiler = getattr(_compilers, fonts)
        return bytes(compiler.compile(source.encode(), timestamp=_TIMESTAMP, **options))
    except typst.TypstError as fault:
        raise BadInput(
            f"Typst could not set the page: {fault.message}. Check any template you have replaced."
        ) from fault
