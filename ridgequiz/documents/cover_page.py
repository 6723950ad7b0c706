"""What a cover page and a seat add to the head of a paper, written in one format."""

from collections.abc import Iterable

from msgspec import Struct

from ridgequiz.banks.cover import Cover
from ridgequiz.documents.formats import Format
from ridgequiz.errors import BadInput
from ridgequiz.markup.tree import escape
from ridgequiz.model.scheme import plain_marks
from ridgequiz.papers.paper import Key, Paper
from ridgequiz.papers.seats import Seat

_WORDS = "papers/cover.md.j2"


class PrintedCover(Struct, frozen=True):
    logo: str
    words: str
    marks: str  # the table


def printed_cover(cover: Cover, paper: Paper, form: Format) -> PrintedCover:
    """Return the cover of one paper, with a table of that paper's marks."""
    minutes = int(cover.duration) if cover.duration.isdecimal() else None
    words = form.templates.macro(_WORDS, "words")(cover.text, escape(cover.duration), minutes)
    marks = [problem.marks for problem in paper.problems]
    table = form.templates.macro(_WORDS, "table_of_marks")(
        list(enumerate(map(plain_marks, marks), 1)), plain_marks(sum(marks))
    )
    logo = form.logo(cover.logo) if cover.logo else ""
    return PrintedCover(logo, form.block(words), form.block(table))


def seat_words(seat: Seat, form: Format) -> str:
    """Return plain text such as "Room 12, Seat B7"."""
    return "".join(form.templates.macro(_WORDS, "seat")(seat.room, seat.place).splitlines())


def require_cover_and_seats(key: Key, form: Format) -> None:
    """Refuse an instructor's own template that would leave out a key's cover or its seats."""
    source = form.templates.text(form.template)
    # The papers are looked through only if need be, as they may have yet to be drawn.
    needed: dict[str, Iterable[object]] = {
        "cover": [key.cover],
        "seat": (paper.seat for paper in key.papers),
    }
    for name in [name for name, had in needed.items() if f".{name}" not in source and any(had)]:
        raise BadInput(
            f"Your {form.template} does not print the {name}. Move it out of the folder, copy it "
            f"again with 'ridgequiz templates {form.templates.folder}', and repeat your edits."
        )
