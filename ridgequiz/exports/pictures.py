"""A quiz's pictures as PNG files, which both systems show and neither strips out."""

import hashlib
import html
import re
from concurrent.futures import Future, ThreadPoolExecutor

from ridgequiz.printing.typesetting import convert_picture

_THREADS = 2
_WIDTH = re.compile(r'viewBox="0 0 ([\d.]+)')
_PIXELS_A_POINT = 1.6  # a little larger than on paper, to match the size of a web page's text


class Album:
    """Typst works outside Python's lock, so pictures are converted while the text is written."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._workers = ThreadPoolExecutor(_THREADS)
        self._files: dict[str, Future[bytes]] = {}

    def __enter__(self) -> "Album":
        return self

    def __exit__(self, *_: object) -> None:
        self._workers.shutdown(cancel_futures=True)

    def add(self, svg: str) -> str:
        """The name of the picture's file, which says nothing of what it shows."""
        name = hashlib.sha256(svg.encode()).hexdigest()[:16] + ".png"
        if name not in self._files:
            self._files[name] = self._workers.submit(convert_picture, svg, "png")
        return name

    def element(self, name: str, svg: str, description: str) -> str:
        points = _WIDTH.search(svg)
        width = f' width="{round(float(points[1]) * _PIXELS_A_POINT)}"' if points else ""
        alt = html.escape(" ".join(description.split()))
        return (
            f'<p><img src="{self._address}/{name}" alt="{alt}"{width}'
            ' style="max-width:100%;height:auto"></p>'
        )

    def png(self, name: str) -> bytes:
        return self._files[name].result()

    @property
    def names(self) -> list[str]:
        return list(self._files)
