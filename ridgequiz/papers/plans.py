"""Which entry stands at each position of a paper. All the papers of a key share one plan."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice

from msgspec import Struct

from ridgequiz.banks.bank import Bank, BankSection, Entry
from ridgequiz.banks.selecting import require_paper_size
from ridgequiz.errors import BadInput
from ridgequiz.model.dice import Dice
from ridgequiz.model.problem import Problem
from ridgequiz.papers.paper import Section

# The entry at one position, or several interchangeable ones of which each paper takes one.
Place = tuple[Entry, ...]


class Plan(Struct, frozen=True):
    places: tuple[Place, ...]
    sections: tuple[Section, ...] = ()

    @property
    def draws(self) -> bool:
        """Whether any problem is drawn afresh for each paper."""
        return not all(place[0].fixed for place in self.places)

    def entries_for_paper(
        self, dice: Dice, beside: Sequence[Sequence[Problem]] = ()
    ) -> list[Entry]:
        """Pick the entry at each position of one paper, avoiding repeats.

        `beside` holds the problems that neighbours have at each position, which are avoided too.
        """
        chosen: list[Entry] = []
        taken: set[str] = set()
        for at, place in enumerate(self.places):
            free = [entry for entry in place if entry.id not in taken] or place
            near = Counter(problem.entry for problem in (beside[at] if beside else ()))
            fewest = min(near[entry.id] for entry in free)
            chosen.append(dice.choice([entry for entry in free if near[entry.id] == fewest]))
            taken.add(chosen[-1].id)
        return chosen


def plan_of(bank: Bank, dice: Dice, count: int | None = None) -> Plan:
    """Make the bank's picks and settle its order. `count` lengthens or shortens the paper."""
    count = bank.size if count is None else count
    require_paper_size(count)
    pools = _widened(bank.sections, count - bank.size, dice)
    by_section = _resized([_picked(section, dice) for section in pools], count, dice)
    places: list[Place] = []
    headings = []
    for section, own in zip(bank.sections, by_section, strict=True):
        if own and (section.title or section.instructions):
            headings.append(Section(len(places), section.title, section.instructions))
        places += _ordered(own, section.shuffle, dice)
    return Plan(tuple(places), tuple(headings))


def _widened(sections: Sequence[BankSection], more: int, dice: Dice) -> Sequence[BankSection]:
    """Raise the pools' picks by up to `more` in all, as far as they have problems to spare."""
    if more <= 0:
        return sections
    spare = [n for n, s in enumerate(sections) for _ in range(min(s.capacity - s.size, more))]
    added = Counter(dice.shuffled(spare)[:more])
    return [replace(section, pick=section.size + added[n]) for n, section in enumerate(sections)]


def _picked(section: BankSection, dice: Dice) -> list[Place]:
    if section.interchangeable:
        return [section.entries] * section.size
    most = max(1, section.size - len(section.entries) + 1)
    places: list[Place] = [(e,) for e in section.entries for _ in range(min(e.count, most))]
    return [places[index] for index in _spread(places, section.size, dice)]


def _spread(places: Sequence[Place], count: int, dice: Dice) -> list[int]:
    """Choose `count` indices of places. No entry gets a second until every entry has one."""
    seen: Counter[str] = Counter()
    turn = {}
    for index in dice.shuffled(range(len(places))):
        turn[index] = seen[places[index][0].id]
        seen[places[index][0].id] += 1
    return sorted(sorted(turn, key=turn.__getitem__)[:count])


def _resized(by_section: list[list[Place]], count: int, dice: Dice) -> list[list[Place]]:
    homes = [number for number, own in enumerate(by_section) for _ in own]
    places = [place for own in by_section for place in own]
    kept = _spread(places, count, dice)
    drawn = [index for index in kept if not any(entry.fixed for entry in places[index])]
    if count > len(places) and not drawn:
        raise BadInput(
            f"The bank offers {len(places)} fixed problems and none that can be drawn again, "
            f"so it cannot fill a sheet of {count}. Ask for fewer."
        )
    kept += islice(cycle(dice.shuffled(drawn)), count - len(kept))
    resized: list[list[Place]] = [[] for _ in by_section]
    for index in sorted(kept):
        resized[homes[index]].append(places[index])
    return resized


def _ordered(places: list[Place], shuffle: bool | None, dice: Dice) -> list[Place]:
    if shuffle is not None:
        return dice.shuffled(places) if shuffle else places
    # Families with the same givens read alike on paper, so their order would give answers away.
    alike = defaultdict(list)
    for index, (entry, *_) in enumerate(places):
        if not entry.fixed:
            alike[entry.family.givens, entry.level].append(index)
    source: dict[int, int] = {}
    for indices in alike.values():
        if len({places[index][0].family.name for index in indices}) > 1:
            source |= dict(zip(indices, dice.shuffled(indices), strict=True))
    return [places[source.get(index, index)] for index in range(len(places))]
