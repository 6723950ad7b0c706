"""The one owner of output files: what a command wrote, what is stale, and what is the user's.

A file is deleted only if the record has it as written by an earlier run, and it is unedited. Any
other that is in the way is kept under a dated name, or else the command is refused.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from datetime import datetime
from itertools import chain, count
from os.path import lexists
from pathlib import Path

from ridgequiz.errors import BadInput
from ridgequiz.files import File, Published, checksum, file_identity, publish
from ridgequiz.gradebook.file_names import LAST_MARKS_FILE, OVERRIDES_FILE
from ridgequiz.papers.key_file import KEY_FILE, key_bytes, key_path, open_key
from ridgequiz.papers.paper import Key
from ridgequiz.papers.print_settings import ENDINGS

ANSWERS_FILE, MARKS_FILE, REPORT_FILE = "answers.xlsx", "marks.csv", "report.html"
MARKS_WORKBOOK, MAIL_FILE, MOODLE_FEEDBACK = "marks.xlsx", "mail-merge.csv", "feedback-moodle.zip"

# These belong to a key or hold someone's work, so a new key moves them to dated names. The record
# stays, since it knows which key each script answers.
_WORK = (KEY_FILE, ANSWERS_FILE, OVERRIDES_FILE, LAST_MARKS_FILE, MARKS_FILE)
# These would be mistaken for the new key's papers and results, so they move to a dated folder.
_PAPERS = (
    *[f"{name}.{end}" for name in ("questions", "solutions", "answer-table") for end in ENDINGS],
    "pictures/questions-*",
    "pictures/solutions-*",
    *("moodle.xml", "moodle-[0-9]*-of-[0-9]*.xml", "canvas.zip"),
)
_SEPARATE_PAPERS = (*[f"papers/*.{ending}" for ending in ENDINGS], "papers/pictures/*")
_LATER_OUTPUT = (
    *("added-[0-9]*/**/*", "feedback/**/*", "attachments/**/*", "gradebook-*.csv"),
    *[f"solutions/{name}" for name in ("pictures/*", *[f"*.{ending}" for ending in ENDINGS])],
    *(REPORT_FILE, MARKS_WORKBOOK, MAIL_FILE, MOODLE_FEEDBACK),
)

# A file that a run made: its name, its checksum or stamp, and a checksum of what it was made from.
Made = tuple[str, str, str]


class Seen:
    """A file as it was when a command read it, which that command means to replace."""

    def __init__(self, path: Path) -> None:
        self.path, self._state = path, _state(path)

    def require_unchanged(self) -> None:
        if _state(self.path) != self._state:
            raise BadInput(
                f"{self.path} was changed while this command ran, so nothing was written. "
                "Run it again."
            )


def fresh_folder(stem: str) -> Path:
    """Return `stem`, or else the first of stem-2, stem-3, ... that does not exist."""
    return _unused(Path(stem))


def write_new(folder: Path, files: Iterable[File]) -> Published:
    """Write files whose names must all be free."""
    return publish(folder, files)


def write_folder(folder: Path, files: Iterable[File]) -> Published:
    """Write files in place of any with their names, keeping those that differ in a dated folder."""

    def make_room(new: Mapping[str, Path]) -> dict[str, str | None]:
        present = _files_among(folder, new)
        others = [it for it in present if (folder / it).read_bytes() != new[it].read_bytes()]
        return {**dict.fromkeys(present), **_archived(folder, others)}

    _require_folder(folder)
    return publish(folder, files, make_room)


def require_own_folder(folder: Path, place: Path) -> None:
    """Refuse to put a key's documents beside another key, whose own they would be taken for."""
    beside = folder / KEY_FILE
    if beside.is_file() and beside.read_bytes() != key_path(place).read_bytes():
        raise BadInput(f"{folder} belongs to another key, {beside}. Choose another folder with -o.")


def require_room_for_key(folder: Path, force: bool, separate: bool = False) -> list[str]:
    """Return the earlier papers that a new key would displace. Unless `force`, refuse any."""
    _require_folder(folder)
    # Where there is no key, a folder such as papers/ is the user's own unless it is needed.
    keyed = (folder / KEY_FILE).exists()
    patterns = _PAPERS + _SEPARATE_PAPERS * (keyed or separate) + _LATER_OUTPUT * keyed
    paths = (path for pattern in patterns for path in sorted(folder.glob(pattern)))
    papers = [path.relative_to(folder).as_posix() for path in paths if path.is_file()]
    if not force and (present := _files_among(folder, _WORK) + papers):
        raise BadInput(
            f"{folder / present[0]} already exists. Choose another folder with -o, or add "
            "--force to keep what is there under dated names."
        )
    return papers


def write_key(
    folder: Path, key: Key, files: Iterable[File], force: bool, separate: bool = False
) -> Published:
    """Write a key and its files, putting away all that belongs to an earlier key."""

    def make_room(new: Mapping[str, Path]) -> dict[str, str]:
        others = require_room_for_key(folder, force, separate) + _files_among(folder, new) * force
        work = _files_among(folder, _WORK)
        if _put_on_record(folder) == key.fingerprint:  # the same problems, so the overrides stand
            work = [name for name in work if name != OVERRIDES_FILE]
        dated = {name: _dated(folder / name) for name in work}
        return dated | _archived(folder, [name for name in others if name not in dated])

    def with_key() -> Iterator[File]:
        yield from files
        yield KEY_FILE, key_bytes(key)  # last, since its papers may be drawn as they are printed

    return publish(folder, with_key(), make_room, [KEY_FILE])


def write_added(old_key: Seen, key: Key, files: Iterable[File]) -> tuple[Path, Published]:
    """Replace a key, and write `files` in a new folder beside it. Returns that folder too."""
    from ridgequiz.gradebook.record_file import open_record

    path, folder = old_key.path, old_key.path.parent
    batch = next(name for n in count(1) if not lexists(folder / (name := f"added-{n}")))
    inside = ((f"{batch}/{name}", content) for name, content in files)
    with ExitStack() as held:

        def make_room(_: Mapping[str, Path]) -> dict[str, str]:
            # The record's lock keeps two commands from both passing the check.
            held.enter_context(held.enter_context(open_record(folder, key)).change())
            old_key.require_unchanged()
            return {path.name: _dated(path)}

        everything = chain(inside, [(path.name, key_bytes(key))])
        return folder / batch, publish(folder, everything, make_room, [path.name])


def answer_sheets(place: Path) -> list[Path]:
    """Return a key's first answer sheet, and those of any papers added since."""
    folder = key_path(place).parent
    return [*folder.glob(ANSWERS_FILE), *sorted(folder.glob(f"added-*/{ANSWERS_FILE}"))]


def among_inputs(folder: Path, names: Iterable[str], inputs: Sequence[Path]) -> list[str]:
    """Return the names in `folder` that are among the `inputs`, or in a folder among them."""
    files = [file for path in inputs for file in (path.rglob("*") if path.is_dir() else [path])]
    taken = {file_identity(file) for file in files if file.is_file()}
    return [name for name in _files_among(folder, names) if file_identity(folder / name) in taken]


def require_room_for_results(folder: Path, names: Sequence[str], inputs: Sequence[Path]) -> None:
    """Refuse to write `names` over any of the `inputs`, or over a folder."""
    _require_folder(folder)
    mend = "Rename it, or choose another folder with -o."
    for name in names:
        if (folder / name).is_dir():
            raise BadInput(f"{folder / name} is a folder. {mend}")
    for name in among_inputs(folder, names, inputs):
        raise BadInput(
            f"{folder / name} is one of the files being read, and the results would replace it. "
            + mend
        )


def is_current(folder: Path, name: str, inputs: str, made: Collection[Made]) -> bool:
    """Whether a file is there just as it was `made` from these inputs."""
    with suppress(OSError):
        signs = (sign(folder / name) for sign in (_stamp, _checksum_of))
        return any((name, sign, inputs) in made for sign in signs)
    return False


def write_results(
    folder: Path,
    files: Iterable[File],
    current: Collection[str],
    earlier: Callable[[Mapping[str, str]], Collection[Made]],
    keep_marks: bool = False,
) -> Published:
    """Write results, and remove those of earlier runs that are stale: neither new nor `current`.

    `earlier` is called just before anything is moved, with a stamp for each new file by which to
    know it quickly, and gives all that runs have made.

    With `keep_marks`, the old marks.csv is kept.
    """

    def make_room(new: Mapping[str, Path]) -> dict[str, str | None]:
        made = earlier({name: _stamp(path) for name, path in new.items()})
        ours = {(name, sign) for name, sign, _ in made}
        names = [*new, *sorted({name for name, _ in ours}.difference(current))]
        cleared, others = dict[str, str | None](), []
        for name in _files_among(folder, names):
            is_ours = (name, _checksum_of(folder / name)) in ours
            if is_ours and not (keep_marks and name == MARKS_FILE):
                cleared[name] = None
            elif name in new and name.endswith((".csv", ".xlsx")) and "/" not in name:
                cleared[name] = _dated(folder / name)
            elif name in new:
                others.append(name)
        return cleared | _archived(folder, others)

    return publish(folder, files, make_room)


def write_if_missing(path: Path, content: bytes) -> None:
    with suppress(OSError), path.open("xb") as file:
        file.write(content)


def _put_on_record(folder: Path) -> str | None:
    """Have the record take in what was graded under the folder's key. Returns its fingerprint."""
    with suppress(BadInput):  # a damaged key is a good reason to make a new one
        key = open_key(folder)
        if (folder / LAST_MARKS_FILE).exists():
            from ridgequiz.gradebook.record_file import open_record

            with open_record(folder, key):
                pass
        return key.fingerprint
    return None


def _require_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder} is a file. Name a folder with -o.")


def _files_among(folder: Path, names: Iterable[str]) -> list[str]:
    return [name for name in dict.fromkeys(names) if (folder / name).is_file()]


def _archived(folder: Path, names: Iterable[str]) -> dict[str, str]:
    """Return each name with its place in a new dated folder."""
    archive = _dated(folder / "earlier")
    return {name: f"{archive}/{name}" for name in names}


def _dated(path: Path) -> str:
    return _unused(path.with_stem(f"{path.stem}-{datetime.now():%Y-%m-%d-%H%M%S}")).name


def _unused(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(other for other in chain([path], numbered) if not lexists(other))


def _checksum_of(path: Path) -> str:
    return checksum(path.read_bytes())


def _stamp(path: Path) -> str:
    """Return a file's size and time, which saves reading a whole class's feedback to know it."""
    status = path.stat()
    return f"{status.st_size} bytes at {status.st_mtime_ns}"


def _state(path: Path) -> str | None:
    return _stamp(path) if path.is_file() else None
