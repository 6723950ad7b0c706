"""HTML, from an LMS's editor or a Word file, as the lines that a person would have typed."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import NamedTuple

from ridgequiz.errors import BadInput
from ridgequiz.submissions.grids import grid_lines
from ridgequiz.submissions.list_labels import counted

# Stands where a picture was, so that an answer given as one is unreadable and not blank.
PICTURE = "[picture]"

_BLOCKS = re.compile(r"p|div|br|hr|li|[uod]l|d[td]|h[1-6]|pre|blockquote|table|tr|t[dh]|caption")
_NOT_SHOWN = ("title", "style", "script", "s", "strike", "del")  # the last three are crossed out
_SHOWN_APART = ("img", "svg", "video", "audio", "iframe", "object", "embed")
_SCRIPTS = {"sup": "^(", "sub": "_("}
_SIMPLE_SCRIPT = re.compile(r"([_^])\((\w+)\)(?!\w)")
_LIST_STYLE = re.compile(r"(?:lower|upper)-(alpha|latin|roman)")
_TABLES_DEEP = 10  # the text of each is copied into the one round it
_SPACES = re.compile(r"\s+")


class RichText(NamedTuple):
    """`is_whole` is false if the lines leave out something that a person should see."""

    lines: list[str]
    is_whole: bool


def rich_text(html: str, source: str, part_ids: Collection[str]) -> RichText:
    """Return a line for each paragraph, list item and answer in a table."""
    parser = _Lines(source, part_ids)
    try:
        parser.feed(html)
        parser.close()
    except AssertionError:  # how the parser reports a broken declaration
        raise BadInput(f"{source} is not sound HTML. Save it as plain text.") from None
    return RichText(parser.lines, parser.is_whole)


@dataclass
class _Table:
    """A table being read, and the lines that came before it."""

    before: list[str]
    rows: list[list[str]] = field(default_factory=list)
    in_cell: bool = False


class _Lines(HTMLParser):
    def __init__(self, source: str, part_ids: Collection[str]) -> None:
        super().__init__()
        self._source, self._part_ids = source, part_ids
        self.lines: list[str] = []
        self.is_whole = True
        self._pieces: list[str] = []
        self._label = ""  # of a list item whose text is yet to come
        self._lists: list[Iterator[str]] = []
        self._tables: list[_Table] = []
        self._open = dict.fromkeys((*_NOT_SHOWN, "pre"), 0)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._end_block(tag)
        if tag in self._open:
            self._open[tag] += 1
        elif tag in _SCRIPTS:
            self.handle_data(_SCRIPTS[tag])
        elif tag in _SHOWN_APART:
            self.is_whole = False
            self.handle_data(f" {PICTURE} ")
        elif tag == "a":  # its words do not say where it leads
            self.is_whole &= (dict(attrs).get("href") or "#").startswith(("#", "mailto:"))
        elif tag in ("ol", "ul"):
            self._lists.append(_labels(dict(attrs)) if tag == "ol" else iter(()))
        elif tag == "li" and self._lists:
            self._label += next(self._lists[-1], "")
        elif tag == "table":
            if len(self._tables) == _TABLES_DEEP:
                raise BadInput(f"{self._source} has too many tables inside one another.")
            self._tables.append(_Table(self.lines))
            self.lines = []
        elif tag in ("tr", "td", "th") and self._tables:
            self._end_cell()
            table = self._tables[-1]
            if tag == "tr" or not table.rows:
                table.rows.append([])
            table.in_cell = tag != "tr"

    def handle_endtag(self, tag: str) -> None:
        self._end_block(tag)
        if self._open.get(tag):
            self._open[tag] -= 1
        elif tag in _SCRIPTS:
            self.handle_data(")")
        elif tag == "li" and self._label:
            self.lines.append(self._label)
            self._label = ""
        elif tag in ("ol", "ul") and self._lists:
            self._lists.pop()
        elif tag == "table" and self._tables:
            self._end_cell()
            table = self._tables.pop()
            lines, is_whole = grid_lines(table.rows, self._source, self._part_ids)
            self.lines = table.before
            self.lines += lines
            self.is_whole &= is_whole

    def handle_data(self, data: str) -> None:
        if not any(map(self._open.get, _NOT_SHOWN)):
            self._pieces.append(data if self._open["pre"] else _SPACES.sub(" ", data))

    def close(self) -> None:
        super().close()
        self._end_block("p")
        while self._tables:
            self.handle_endtag("table")

    def _end_block(self, tag: str) -> None:
        if _BLOCKS.fullmatch(tag):
            text = _SIMPLE_SCRIPT.sub(r"\1\2", "".join(self._pieces)).strip()
            self._pieces.clear()
            if text:
                self.lines += (self._label + text).splitlines()
                self._label = ""

    def _end_cell(self) -> None:
        table = self._tables[-1]
        if table.in_cell:
            table.rows[-1].append("\n".join(self.lines))
        else:  # a caption
            table.before += self.lines
        self.lines, table.in_cell = [], False


def _labels(attributes: dict[str, str | None]) -> Iterator[str]:
    """Yield what a browser puts before each item of an ordered list."""
    styled = _LIST_STYLE.search(attributes.get("style") or "")
    kind = styled[1] if styled else (attributes.get("type") or "").lower()
    style = "letter" if kind in ("a", "alpha", "latin") else "roman" * (kind in ("i", "roman"))
    start = attributes.get("start") or ""
    number = int(start[:9]) if start.isdecimal() else 1
    while True:
        yield f"({counted(number, style)}) " if style else f"{number}. "
        number += 1
