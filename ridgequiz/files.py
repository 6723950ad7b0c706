"""Writes files so that a failure leaves nothing half written and nothing earlier lost."""

import os
import re
import secrets
import shutil
import unicodedata
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import blake2b
from itertools import count
from os.path import lexists, normcase, relpath
from pathlib import Path

from ridgequiz.errors import BadInput

# A name within a folder, with / between its parts, and the content.
File = tuple[str, bytes]
# Takes the new files, each by name with its temporary path. Returns the names of existing files
# to clear away, each with the name to keep it under, or None to delete it.
MakeRoom = Callable[[Mapping[str, Path]], Mapping[str, str | None]]

_LONGEST_NAME = 50  # characters; even at four bytes each, within every file system's limit
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Published:
    """The names of the files written in `folder`, and where earlier files have been kept."""

    folder: Path
    written: tuple[str, ...]
    kept: tuple[Path, ...]


def publish(
    folder: Path,
    files: Iterable[File],
    make_room: MakeRoom = lambda _: {},
    never_missing: Collection[str] = (),
) -> Published:
    """Write every file or none, touching no existing file that `make_room` does not name.

    It is called only once all are made, since the folder may change while a long command runs.
    Files named in `never_missing` are replaced in one step, so not even a kill leaves a gap.
    """
    made = [path for path in (folder, *folder.parents) if not path.exists()]
    # Staging inside the folder keeps the final moves on one file system, where they are atomic.
    staging = folder / f".ridgequiz-{secrets.token_hex(4)}"
    try:
        new = _stage(staging / "new", files)
        cleared = make_room(new)
        aside = {
            name: folder / kept if kept else staging / str(number)
            for number, (name, kept) in enumerate(cleared.items())
        }
        _move_in(folder, new, aside, [name for name in never_missing if name in aside])
    except BaseException as fault:
        shutil.rmtree(staging / "new", ignore_errors=True)
        # Others may have put files in these, and staging holds any that could not be put back.
        _remove_if_empty([staging, *made])
        if isinstance(fault, OSError):
            raise BadInput(
                f"Cannot write to {folder}: {fault.strerror or fault}. Nothing was changed. Close "
                "any file that is open there, free some space, or choose another folder with -o."
            ) from fault
        raise
    shutil.rmtree(staging, ignore_errors=True)
    _remove_if_empty(_subfolders(folder, cleared.keys() - new.keys()))
    places = dict.fromkeys(folder / kept.partition("/")[0] for kept in cleared.values() if kept)
    return Published(folder, tuple(new), tuple(places))


def checksum(content: bytes) -> str:
    return blake2b(content, digest_size=8).hexdigest()


def file_identity(path: Path) -> Hashable:
    """Return what identifies a file through any link, and in any letter case."""
    status = path.stat()
    # Some network and virtual drives number every file 0.
    return (status.st_dev, status.st_ino) if status.st_ino else normcase(path.resolve())


def name_from(folder: Path, path: Path) -> str:
    """Return the way from `folder` to `path`, which holds when both are moved together."""
    folder, path = folder.resolve(), path.resolve()
    way = Path(relpath(path, folder)) if path.drive == folder.drive else path
    return os.fsencode(way.as_posix()).decode(errors="replace")


def file_names(labels: Sequence[str]) -> list[str]:
    """Return a safe file stem for each label, all different even if letter case is ignored."""
    names: list[str] = []
    last_number: dict[str, int] = {}
    for label in labels:
        stem = re.sub(r"[^\w@.+-]+", "_", unicodedata.normalize("NFC", label))
        stem = stem[:_LONGEST_NAME].strip("._-") or "unnamed"
        name = stem = f"_{stem}" if _RESERVED_ON_WINDOWS.fullmatch(stem) else stem
        while name.casefold() in last_number:
            last_number[stem.casefold()] += 1
            name = f"{stem}-{last_number[stem.casefold()]}"
        last_number[name.casefold()] = 1
        names.append(name)
    return names


def _stage(staging: Path, files: Iterable[File]) -> dict[str, Path]:
    staging.mkdir(parents=True)
    staged: dict[str, Path] = {}
    numbers = count()  # `enumerate` would keep hold of the last content
    for name, content in files:
        staged[name] = staging / str(next(numbers))
        staged[name].write_bytes(content)
        del content  # a class's PDF need not stay in memory while the next is made
    return staged


def _move_in(
    folder: Path, new: Mapping[str, Path], aside: Mapping[str, Path], swapped: Collection[str]
) -> None:
    """Move the old files aside and the new ones in, undoing every move if one fails.

    Those `swapped` are copied aside instead, and replaced last, as that cannot be undone.
    """
    done: list[tuple[Path, Path]] = []
    made: list[Path] = []

    def move(source: Path, target: Path) -> None:
        if lexists(target):
            raise BadInput(f"{target} already exists, so nothing was written. Move it away.")
        if not target.parent.is_dir():
            made[:0] = [path for path in target.parents if not path.exists()]
            target.parent.mkdir(parents=True, exist_ok=True)
        done.append((source, target))
        source.replace(target)

    try:
        # File by file, so that even a killed process leaves at most one name between its moves.
        for name in [*(name for name in aside if name not in new), *new]:
            if name in swapped:
                shutil.copy2(folder / name, copy := new[name].with_suffix(".old"))
                move(copy, aside[name])
                continue
            if name in aside and lexists(folder / name):
                move(folder / name, aside[name])
            if name in new:
                move(new[name], folder / name)
        for name in swapped:
            with new[name].open("ab") as file:
                os.fsync(file.fileno())
            new[name].replace(folder / name)
    except BaseException:
        for source, target in reversed(done):
            if not lexists(source):
                target.replace(source)
        _remove_if_empty(made)
        raise


def _subfolders(folder: Path, names: Iterable[str]) -> list[Path]:
    """Return the folders within `folder` that lead to these names, the deepest first."""
    return sorted({folder / up for name in names for up in Path(name).parents[:-1]}, reverse=True)


def _remove_if_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()
