"""Matches the digits in a page's id boxes with a student, or says why a person must."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ridgequiz.papers.paper import Student
from ridgequiz.papers.roster import described
from ridgequiz.scanning.handwriting import Handwriting
from ridgequiz.scanning.readings import FREE_ODDS, read_digits

# Classmates' ids often differ by one digit, and a page given to the wrong one is a grave fault.
_ODDS_OVER_A_CLASSMATE = 200
# An id on the roster may be this much less likely than a reading that is nobody's.
_ODDS_FOR_THE_ROSTER = 2


@dataclass(frozen=True)
class WrittenId:
    """Without a `student`, `doubt` says why, and `likely` has those who may be meant."""

    digits: str = ""
    confident: bool = False
    student: Student | None = None
    doubt: str = ""
    likely: tuple[Student, ...] = ()

    @property
    def likeliest(self) -> Student | None:
        return self.student or next(iter(self.likely), None)


class IdMatcher:
    """`roster` is the whole class, if it was given. `known` are students who have other work."""

    def __init__(self, roster: Iterable[Student], known: Iterable[Student]) -> None:
        listed = {student.id: student for student in roster}
        self._listed = set(listed)
        self._by_digits: defaultdict[str, list[Student]] = defaultdict(list)
        for student in ({it.id: it for it in known} | listed).values():
            if digits := "".join(filter(str.isdigit, student.id)):
                self._by_digits[digits].append(student)

    def match(self, written: Handwriting, follows: Student | None = None) -> WrittenId:
        """`follows` is the student whose previous page lies just before this one in the pile."""
        best, *rest = readings = read_digits(written)
        if not best.text:
            return WrittenId(doubt="No student id is written on it.")
        clean = not (written.doubt or best.doubt)
        confident = clean and (not rest or best.weight >= FREE_ODDS * rest[0].weight)
        fits = [(it, student) for it in readings for student in self._by_digits.get(it.text, ())]
        likely = tuple({student.id: student for _, student in fits}.values())[:3]
        if fits and not written.doubt:
            reading, student = fits[0]
            rival = next((it.weight for it, other in fits if other is not student), 0)
            if student.id not in self._listed:  # so any other reading may be a classmate's id
                rival = next((it.weight for it in readings if it.text != reading.text), 0)
            odds = FREE_ODDS if follows and follows.id == student.id else _ODDS_OVER_A_CLASSMATE
            plain = confident and reading is best
            near = (
                student.id in self._listed and reading.weight * _ODDS_FOR_THE_ROSTER >= best.weight
            )
            if (plain or near) and not reading.doubt and reading.weight > odds * rival:
                return WrittenId(reading.text, True, student)
        doubt = f"Its student id seems to be {best.text}"
        if likely:
            doubt += f". It may be from {' or '.join(map(described, likely))}."
        elif self._listed:
            doubt += ", which is not on the roster."
        else:
            doubt += ". Confirm it, or grade the pile again with --roster."
        return WrittenId(best.text, confident, None, doubt, likely)
