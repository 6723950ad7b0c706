"""A class's marks as its record now has them, for commands that only read them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ridgequiz.errors import BadInput
from ridgequiz.gradebook.class_marks import ClassMarks
from ridgequiz.gradebook.file_names import OVERRIDES_FILE
from ridgequiz.gradebook.ledger import Ledger
from ridgequiz.gradebook.marked_class import MarkedClass
from ridgequiz.gradebook.override_changes import OverrideChanges
from ridgequiz.gradebook.overrides import override_rows
from ridgequiz.gradebook.record import Record
from ridgequiz.gradebook.record_file import has_record, open_record
from ridgequiz.gradebook.student_marks import StudentMarks
from ridgequiz.papers.key_file import key_path, open_key
from ridgequiz.papers.paper import Key
from ridgequiz.workflows.output import answer_sheets

_EARLIER_KEY = re.compile(r"key-\d{4}-\d\d-\d\d-\d{6}.*")


@dataclass(frozen=True)
class CurrentMarks:
    key: Key
    marks: ClassMarks

    def in_full(self, student_id: str) -> StudentMarks:
        return self.marks.in_full(student_id)


def current_marks(place: Path) -> CurrentMarks:
    """Return the marks of everyone graded against the key at `place`, into whichever folder."""
    with graded_class(place) as (record, ledger):
        _require_overrides_entered(ledger, key_path(place))
        return CurrentMarks(ledger.key, MarkedClass(ledger, record.results()).marks())


def _require_overrides_entered(ledger: Ledger, key_file: Path) -> None:
    """Refuse to pass on marks that edits to overrides.csv are about to change."""
    file = key_file.with_name(OVERRIDES_FILE)
    if is_earlier_key(key_file) or not file.exists():
        return
    changes = OverrideChanges(list(override_rows(file.parent, ledger.encoding)), ledger, ledger)
    if changes.decisions or any(changes.undone):
        raise BadInput(
            f"{file} has been edited since the class was last graded. First run: "
            f"ridgequiz grade {file.parent}"
        )


@contextmanager
def graded_class(place: Path) -> Iterator[tuple[Record, Ledger]]:
    """Open the record of the key at `place`. Raises BadInput if nothing has been graded."""
    key, home = open_key(place), key_path(place).parent
    if not has_record(home):
        raise nothing_graded(home)
    with open_record(home, key) as record:
        if not (ledger := Ledger.of(key, record)).folders:
            raise nothing_graded(home)
        yield record, ledger


def is_earlier_key(place: Path) -> bool:
    """Whether `place` is a key that --force or --add-to has put away under a dated name."""
    return bool(_EARLIER_KEY.fullmatch(key_path(place).stem))


def nothing_graded(home: Path) -> BadInput:
    example = next(iter(answer_sheets(home)), "responses.csv")
    return BadInput(
        f"Nothing has been graded against the key in {home}. Name the responses, as in: "
        f"ridgequiz grade {home} {example}"
    )
