"""Files in and out of the desk: responses to grade, and results to write and download."""

import re
import shutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import IO, TypeVar
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec.structs import replace

from ridgequiz.documents.marks_table import marks_csv
from ridgequiz.errors import BadInput
from ridgequiz.files import file_names
from ridgequiz.gradebook.class_marks import ClassMarks
from ridgequiz.gradebook.events import Graded
from ridgequiz.gradebook.live_class import LiveClass
from ridgequiz.workflows.adjust import AdjustRequest, adjust_class, is_ours
from ridgequiz.workflows.current import nothing_graded
from ridgequiz.workflows.desk import Desk
from ridgequiz.workflows.grade import GradeRequest, grade_class
from ridgequiz.workflows.output import MARKS_FILE
from ridgequiz.workflows.results import Results

T = TypeVar("T")

FEEDBACK_ZIP = "feedback.zip"
# Always the same, so that a mended file is known as a new version of the one dropped before.
_UPLOADS = ".ridgequiz-uploads"
_UNSAFE = re.compile(r'[\x00-\x1f<>:"|?*]')
_LONGEST_NAME = 200  # bytes


@dataclass(frozen=True)
class Download:
    name: str
    size: int
    files: int = 1


def grade_uploads(desk: Desk, uploads: Sequence[tuple[str, IO[bytes]]]) -> Results:
    """Grade files, each a name and its content, into the last folder with its last settings."""
    if not uploads:
        raise BadInput("Choose a file of responses.")
    names = [_safe_name(name) for name, _ in uploads]
    if len({name.casefold() for name in names}) < len(names):
        raise BadInput("Two of these files have the same name. Rename one, or drop a zip.")
    with desk.writing:
        with desk.reading() as live:
            _require_own_folder(desk, live)
            out, settings, encoding = desk.home / live.folder, live.settings, live.ledger.encoding
        folder = desk.home / _UPLOADS
        try:
            folder.mkdir(exist_ok=True)
            for name, (_, content) in zip(names, uploads, strict=True):
                with (folder / name).open("wb") as file:
                    shutil.copyfileobj(content, file)
            paths = [folder / name for name in names]
            request = GradeRequest(desk.place, paths, out, encoding=encoding, settings=settings)
            return grade_class(request, _untracked)
        except BadInput as fault:
            raise BadInput(str(fault).replace(str(folder / "_")[:-1], "")) from None
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def write_results(desk: Desk, marker: str, changes: Mapping[str, object]) -> Sequence[Results]:
    """Write every folder of results, after making `changes` to the last one's settings."""
    with desk.writing:
        with desk.changing(marker) as live:
            if not live.ledger.folders:
                raise nothing_graded(desk.home)
            _require_own_folder(desk, live)
            if (settings := replace(live.settings, **changes)) != live.settings:
                live.record.add(Graded(live.folder, settings, encoding=live.ledger.encoding))
            (desk.home / live.folder).mkdir(parents=True, exist_ok=True)
        return adjust_class(AdjustRequest(desk.place), _untracked).results


def is_out_of_date(desk: Desk, live: LiveClass) -> bool:
    """Whether the last folder's files lack anything that the record now has."""
    if not live.ledger.folders:
        return False
    written, ids = live.record.results(), live.ledger.students_in(live.folder)
    if any(id not in written or written[id].inputs != live.result(id).inputs for id in ids):
        return True
    table = desk.home / live.folder / MARKS_FILE
    marks = ClassMarks([written[id] for id in ids], live.marked.in_full)
    return not table.is_file() or table.read_bytes() != marks_csv(marks)


def downloads(desk: Desk, live: LiveClass) -> list[Download]:
    """Return the results that are in the last folder. Its feedback is offered as one zip."""
    files = _written(desk, live)
    names = sorted([it for it in files if "/" not in it], key=lambda it: not it.startswith("marks"))
    found = [Download(name, files[name].stat().st_size) for name in names]
    if feedback := [path for name, path in files.items() if name.startswith("feedback/")]:
        size = sum(path.stat().st_size for path in feedback)
        found.append(Download(FEEDBACK_ZIP, size, len(feedback)))
    return found


def download(desk: Desk, name: str) -> bytes:
    """Return the content of one of the `downloads`."""
    with desk.writing:
        with desk.reading() as live:
            files = _written(desk, live)
        if name in files:
            return files[name].read_bytes()
        feedback = {name: path for name, path in files.items() if name.startswith("feedback/")}
        if name != FEEDBACK_ZIP or not feedback:
            raise BadInput("There is no such file among the results. Write them again.")
        with ZipFile(content := BytesIO(), "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            for inner, path in feedback.items():
                archive.write(path, inner)
        return content.getvalue()


def _require_own_folder(desk: Desk, live: LiveClass) -> None:
    folder = desk.home / live.folder
    if folder.is_dir() and not is_ours(live.record, desk.place, live.folder):
        raise BadInput(
            f"{folder.resolve()} holds the results of another key, or of another copy of this "
            f"folder. Choose a folder for these with: ridgequiz grade {desk.place} -o OUT"
        )


def _written(desk: Desk, live: LiveClass) -> dict[str, Path]:
    folder = desk.home / live.folder
    names = sorted({it.name for it in live.record.outputs()}) if live.ledger.folders else []
    # A record can come from someone else, so its names are not trusted to stay in the folder.
    inside = [name for name in names if ".." not in Path(name).parts and not Path(name).anchor]
    return {name: folder / name for name in inside if (folder / name).is_file()}


def _safe_name(given: str) -> str:
    """Return a browser's name for a file, which may say whose it is, as one that can be saved."""
    name = _UNSAFE.sub("_", re.split(r"[/\\]", given)[-1]).strip(". ")
    stem = name.partition(".")[0]
    is_reserved = file_names([stem]) == [f"_{stem}"]
    if not name or is_reserved or len(name.encode(errors="replace")) > _LONGEST_NAME:
        raise BadInput(f"A file cannot be called '{given[:80]}'. Rename it.")
    return name


def _untracked(items: Iterable[T], _total: int, _task: str, /) -> Iterable[T]:
    return items
