"""Which part of a paper each heading belongs to."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple, TypeAlias

from ridgequiz.model.problem import Problem
from ridgequiz.model.symbols import Symbols, headings_for
from ridgequiz.submissions.headings import Heading, Label, find_label, lone_entry, read_heading


class Parts(NamedTuple):
    """The id and size of each part of a problem. Papers alike in this share their slots."""

    sizes: tuple[tuple[str, tuple[int, ...]], ...]
    symbols: Symbols | None


Outline: TypeAlias = tuple[Parts, ...]

# A problem with one part takes any title of this many words; fewer may name some other part.
_SENTENCE = 3
_ASKS_FOR_WORKING = re.compile(r"(?i)\b(?:working|your work|explain|explanation|justif|comment)")


@dataclass(frozen=True)
class Slot:
    """A part of problem `number`, or one entry of it."""

    number: int
    part_id: str
    entry: tuple[int, ...] = ()
    loose: bool = False  # more words follow, as in "Q1 beta working"
    rival: str | None = None  # the part that the heading also points to, by letter or by name


def outline_of(problems: Sequence[Problem]) -> Outline:
    return tuple(
        [
            Parts(
                tuple(
                    [(p.id, p.shape if isinstance(p.shape, tuple) else ()) for p in problem.parts]
                ),
                problem.symbols,
            )
            for problem in problems
        ]
    )


def slots_for(headings: Sequence[str], outline: Outline) -> list[Slot | None]:
    """Return each heading's slot, or None. Headings that compete for a part are resolved."""
    slots = [_slot(heading, outline) for heading in headings]
    plain = {(s.number, s.part_id) for s in slots if s and not s.loose and not s.rival}
    slots = [slot and _resolve_clash(slot, plain) for slot in slots]
    return _with_entries_settled(_one_title_a_part(headings, slots), outline)


def _one_title_a_part(headings: Sequence[str], slots: list[Slot | None]) -> list[Slot | None]:
    """Of several long titles for one part, keep the first that does not ask for working."""
    pairs = list(zip(headings, slots, strict=True))
    titles: dict[Slot, list[str]] = defaultdict(list)
    for heading, slot in pairs:
        if slot and slot.loose:
            titles[slot].append(heading)
    best = {
        slot: min(texts, key=lambda text: bool(_ASKS_FOR_WORKING.search(text)))
        for slot, texts in titles.items()
    }
    return [slot if slot and best.get(slot, text) == text else None for text, slot in pairs]


def _resolve_clash(slot: Slot, plain: set[tuple[int, str]]) -> Slot | None:
    """Move or drop a doubtful slot if another heading names its part plainly."""
    if (slot.number, slot.part_id) not in plain:
        return slot
    if slot.rival and (slot.number, slot.rival) not in plain:
        return replace(slot, part_id=slot.rival, rival=slot.part_id)
    return None if slot.loose else slot


def _slot(text: str, outline: Outline) -> Slot | None:
    heading = read_heading(text)
    number = 1 if heading.number is None and len(outline) == 1 else heading.number
    if number is None or not 1 <= number <= len(outline):
        return None
    return _slot_in(heading, number, outline[number - 1])


@lru_cache(maxsize=2**14)
def _slot_in(heading: Heading, number: int, parts: Parts) -> Slot | None:
    sizes = dict(parts.sizes)
    lettered = dict(zip(ascii_lowercase, sizes, strict=False)).get(heading.letter)
    if heading.letter and not heading.bracketed:  # the t of "Q1 t_max" is no letter
        label = _label(heading.letter + heading.rest, parts)
        if label and label.stands_alone:
            return Slot(number, label.part_id, label.entry)
    label = _label(heading.rest, parts)
    if label and (label.stands_alone or lettered in (None, label.part_id)):
        rival = lettered if lettered != label.part_id else None
        return Slot(number, label.part_id, label.entry, not label.stands_alone, rival)
    if lettered:
        entry = lone_entry(heading.rest)
        return Slot(number, lettered, entry, loose=bool(heading.rest.strip(" .:")) and not entry)
    word_count = len(heading.rest.strip(" .:").split())
    if len(sizes) == 1 and heading.number and not heading.letter:
        entry = lone_entry(heading.rest)
        if entry or not 0 < word_count < _SENTENCE:
            return Slot(number, parts.sizes[0][0], entry, loose=word_count >= _SENTENCE)
    return None


def _label(text: str, parts: Parts) -> Label | None:
    """Find the part that the text names, by its id or in the course's own symbols."""
    ids = tuple(dict(parts.sizes))
    others = dict(headings_for(ids, parts.symbols))
    label = find_label(text, [*ids, *others])
    return label and replace(label, part_id=others.get(label.part_id, label.part_id))


def _with_entries_settled(slots: list[Slot | None], outline: Outline) -> list[Slot | None]:
    columns = defaultdict(list)
    for column, slot in enumerate(slots):
        if slot and slot.entry:
            columns[slot.number, slot.part_id].append((column, slot))
    for (number, part_id), group in columns.items():
        size = dict(outline[number - 1].sizes)[part_id]
        entries = _counted_from_one([slot.entry for _, slot in group], size)
        for (column, slot), entry in zip(group, entries, strict=True):
            slots[column] = None if entry is None else replace(slot, entry=entry)
    return slots


def _counted_from_one(
    entries: list[tuple[int, ...]], size: tuple[int, ...]
) -> list[tuple[int, ...] | None]:
    """Number the entries from 1, with None for any out of range. A matrix's 12 is (1, 2)."""
    if len(size) == 2:
        entries = [divmod(entry[0], 10) if len(entry) == 1 else entry for entry in entries]
    indices = [index for entry in entries for index in entry]
    if size and min(indices) == 0 and max(indices) == max(size) - 1:
        entries = [tuple([index + 1 for index in entry]) for entry in entries]
    return [
        entry
        if len(entry) == len(size) and all(1 <= i <= n for i, n in zip(entry, size, strict=True))
        else None
        for entry in entries
    ]
