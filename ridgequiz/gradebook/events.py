"""What can happen to a class, as record.sqlite stores it. Marks are in hundredths.

These fields are a stored format: a new one needs a default, and none may change its meaning.
"""

from typing import Literal, NamedTuple, TypeAlias

import msgspec

from ridgequiz.papers.paper import Student, part_heading
from ridgequiz.submissions.script import Notice

Attempt: TypeAlias = Literal["highest", "latest", "first"]
Action: TypeAlias = Literal[
    "drop",
    "full-marks",
    "marks",
    "rule",
    "key",
    "typed-marks",
    "remove-student",
    "assign",
    "discard",
]


class Settings(msgspec.Struct, frozen=True, omit_defaults=True):
    """How one folder's results are written."""

    feedback: str = "html"
    withhold: bool = False
    gradebook: str | None = None
    roster: tuple[Student, ...] = ()
    templates: str | None = None


class _Event(msgspec.Struct, frozen=True, omit_defaults=True, tag=str.lower, tag_field="event"):
    pass


class Graded(_Event, frozen=True):
    """A run of `grade`, which puts receipts, by number, into a folder of results."""

    folder: str
    settings: Settings
    receipts: tuple[int, ...] = ()
    replaced: dict[str, str] = {}  # the content of an earlier receipt, to that of its new form
    notices: dict[str, tuple[Notice, ...]] = {}  # by file
    attempt: Attempt | None = None
    encoding: str | None = None


class Cleared(_Event, frozen=True):
    """`--fresh`: the folder starts again with nobody."""

    folder: str


class Copied(_Event, frozen=True):
    """A folder takes in the students of others."""

    folder: str
    sources: tuple[str, ...]


class Decision(_Event, frozen=True):
    """A person's reading of an answer, their mark for it, or both."""

    student: str
    heading: str
    problem: str  # its fingerprint
    judged: str  # the text that they saw
    reason: str
    out_of: int
    answer: str | None = None
    marks: int | None = None
    row: str = ""  # the checksum of its row, if it came from overrides.csv
    part_of: int = 0  # the number of the event of the adjustment or save that made it
    ticks: tuple[str, ...] | None = None  # rubric items, which give the mark unless `marks` does
    rubric: str = ""  # the id of the one that they are in


class Saved(_Event, frozen=True):
    """One step at the desk. The events that are `part_of` it are undone with it."""

    queue: str


class Postponed(_Event, frozen=True):
    """A marker set a waiting answer aside for later."""

    student: str
    heading: str
    part_of: int = 0


class RubricEdit(_Event, frozen=True):
    """Adds an item to a rubric, or changes or removes the one with this id."""

    rubric: str
    item: str
    text: str
    marks: int
    removed: bool = False
    part_of: int = 0


class RubricStart(_Event, frozen=True):
    """Whether a rubric's ticks count from full marks, or from none."""

    rubric: str
    from_full: bool
    part_of: int = 0


class Adjustment(_Event, frozen=True):
    """What `adjust` does. With no `part`, it applies to the whole question."""

    action: Action
    reason: str
    question: int = 0
    part: str = ""
    name: str = ""  # a rule's, or a student's id
    value: str = ""
    receipt: int = 0  # the one that it discards, or the same as it has been assigned
    others: tuple[int, ...] = ()  # those that it discards too, as they came in the same file

    @property
    def where(self) -> str:
        return part_heading(self.question, self.part).strip() if self.question else ""

    def covers(self, question: int, part_id: str) -> bool:
        return question == self.question and self.part in ("", part_id)


class Undone(_Event, frozen=True):
    """Takes back the decision, adjustment or save in an earlier event."""

    number: int
    reason: str = ""


Step: TypeAlias = Decision | Postponed | RubricEdit | RubricStart  # what a save is made of
Event: TypeAlias = Graded | Cleared | Copied | Adjustment | Undone | Saved | Step


class Logged(NamedTuple):
    """An event with its number in the record, its time in UTC, and who caused it."""

    number: int
    time: str
    who: str
    event: Event
