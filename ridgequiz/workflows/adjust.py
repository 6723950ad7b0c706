"""Change how a class is marked after the exam, and write its results again."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ridgequiz.files import name_from
from ridgequiz.gradebook.adjustments import Asked, Listed, add_adjustment, listed, undoing
from ridgequiz.gradebook.ledger import Ledger
from ridgequiz.gradebook.overrides import UNUSED
from ridgequiz.gradebook.record import Record
from ridgequiz.papers.key_file import key_path
from ridgequiz.papers.paper import Student
from ridgequiz.submissions.script import Notice
from ridgequiz.workflows.current import graded_class, is_earlier_key
from ridgequiz.workflows.grade import enter_overrides
from ridgequiz.workflows.output import MARKS_FILE, REPORT_FILE
from ridgequiz.workflows.results import Results, ResultsWriter, Track


@dataclass(frozen=True)
class AdjustRequest:
    """Adjustments to make, after undoing those with the numbers in `undo`."""

    place: Path
    asked: Sequence[Asked] = ()
    undo: Sequence[int] = ()
    reason: str = ""


@dataclass(frozen=True)
class Adjusted:
    changed: Sequence[Listed]  # the adjustments made or undone
    joined: Sequence[Student]
    left: Sequence[Student]
    results: Sequence[Results]  # for each folder of results that is still there
    not_written: Sequence[Path]  # the folders that hold another key's results, or another copy's


def list_adjustments(place: Path) -> list[Listed]:
    with graded_class(place) as (_, ledger):
        return listed(ledger)


def adjust_class(request: AdjustRequest, track: Track) -> Adjusted:
    """Record the adjustments, and rewrite every folder that the class was graded into."""
    home = key_path(request.place).parent
    with graded_class(request.place) as (record, ledger):
        with record.change():
            before = ledger.updated(record)
            notices = record_adjustments(record, before, request)
            after = before.updated(record)
        folders = {it: home / it for it in after.folders if is_ours(record, request.place, it)}
        results = ResultsWriter(after.key, record, home, track, notices).write(folders)
    earlier = listed(before)
    others = [home / it for it in after.folders if it not in folders]
    return Adjusted(
        [it for it in listed(after) if it not in earlier],
        [student for id, student in after.marked.items() if id not in before.marked],
        [student for id, student in before.marked.items() if id not in after.marked],
        results,
        [path.resolve() for path in others if path.is_dir()],
    )


def is_ours(record: Record, place: Path, name: str) -> bool:
    """Whether a folder of results is still there, and is not another class's or another copy's."""
    home = key_path(place).parent
    if not (folder := home / name).is_dir():
        return False
    if folder.samefile(home):
        return not is_earlier_key(place)  # or else its successor's are there
    # A copy of the key's folder brings the record along, but not the results that are outside it.
    is_outside = not folder.resolve().is_relative_to(home.resolve())
    if is_outside and not record.was_written_from(name, name_from(folder, home)):
        return not any(folder.iterdir())
    paths = [path for it in (MARKS_FILE, REPORT_FILE) if (path := folder / it).is_file()]
    return not paths or any(record.folders_with(path.name, path.read_bytes()) for path in paths)


def record_adjustments(record: Record, ledger: Ledger, request: AdjustRequest) -> list[Notice]:
    """Add the request to the record, within the caller's change. Returns notices on overrides."""
    # Rows saved before this command are earlier decisions than its own.
    folder = list(ledger.folders)[-1]
    first = enter_overrides(record, ledger, request.place, folder)
    for number in request.undo:
        record.add(undoing(ledger.updated(record), number, request.reason))
    for asked in request.asked:
        add_adjustment(record, ledger.updated(record), asked, request.reason)
    # A row may have been waiting for a script that has just been assigned.
    second = enter_overrides(record, ledger.updated(record), request.place, folder)
    return [*[notice for notice in first if notice.kind != UNUSED], *second]
