"""Papers as they were issued, and as they came back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from ridgequiz.model.problem import Problem
from ridgequiz.model.wording import Notation


@dataclass(frozen=True)
class Student:
    """`id` is what marks.csv calls the student. `accounts` holds the ids that a gradebook knows."""

    id: str
    name: str = ""
    email: str = ""
    accounts: Mapping[str, str] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Section:
    """A heading, and Markdown under it, printed before the problem at index `start`."""

    start: int
    title: str
    instructions: str = ""


@dataclass(frozen=True)
class Sheet:
    """One paper. `id` is the code printed on it."""

    id: str
    problems: tuple[Problem, ...]
    student: Student | None = None
    sections: tuple[Section, ...] = ()


@dataclass(frozen=True)
class Key:
    """Every sheet issued, with all that is needed to mark it."""

    sheets: tuple[Sheet, ...]
    title: str = "Ridge regression"
    instructions: str = ""  # Markdown
    notation: Notation = "prime"
    seed: int | None = None
    # How the sheets were drawn and printed, so that more can be added. Marking never reads it.
    recipe: Mapping[str, Any] | None = None
    # "moodle" or "canvas", if each sheet is one exported variant of a question.
    export: str | None = None


@dataclass(frozen=True)
class Script:
    """One student's answers: for each of the sheet's problems, the text typed by part id."""

    student: Student
    sheet: Sheet
    answers: tuple[Mapping[str, str], ...]
    source: str = ""  # the file and row


@dataclass(frozen=True)
class Notice:
    """Something an instructor should know about the responses. `kind` is a heading to group by."""

    kind: str
    text: str
    absent: Student | None = None  # the student, if it says that they gave no answers


@dataclass(frozen=True)
class Intake:
    """All that was made of the responses: one script a student, and what needs a look."""

    scripts: tuple[Script, ...]
    notices: tuple[Notice, ...] = ()


@lru_cache(maxsize=4_096)  # so that a whole class shares one copy of each
def part_heading(number: int, part_id: str) -> str:
    """The column for a part of problem `number`, counted from 1."""
    return f"Q{number} {part_id}"
