"""Enter scanned and photographed pages in the class record, each as soon as it is read."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import blake2b, file_digest
from itertools import groupby
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import msgspec

from ridgequiz.errors import BadInput
from ridgequiz.files import checksum
from ridgequiz.gradebook.events import Graded
from ridgequiz.gradebook.ledger import Folder, Ledger
from ridgequiz.gradebook.record import Record
from ridgequiz.papers.paper import Key, Student
from ridgequiz.scanning.clerk import Clerk, Entered, with_neighbours
from ridgequiz.scanning.images import Side, count_pages, page_name, require_pile_size
from ridgequiz.scanning.pages import Sighting, layouts_of, look_at
from ridgequiz.scanning.student_ids import IdMatcher
from ridgequiz.submissions.intake import Received
from ridgequiz.submissions.owners import Owners
from ridgequiz.submissions.receipt import Receipt, ScannedPage
from ridgequiz.submissions.script import Notice
from ridgequiz.submissions.submission import MOODLE_FOLDER, Submission
from ridgequiz.tables.reading import read_bytes
from ridgequiz.workers import spread
from ridgequiz.workflows.results import Track

# Pages with no code wait for the next that has one, to name its student, but only this many.
_MOST_WAITING = 20


@dataclass(frozen=True, eq=False)
class _File:
    """A file of pages, within what `given` names. With a `fault`, it has none."""

    given: str
    submission: Submission
    path: Path
    sender: Student | None  # if it is in one student's own folder
    fault: str = ""


@dataclass(frozen=True, eq=False)
class _Page:
    file: _File
    side: Side
    receipt: Receipt  # with only its place in the pile


@dataclass(frozen=True)
class Pile:
    received: Sequence[Received]
    files: list[_File] = field(default_factory=list)
    pages: list[_Page] = field(default_factory=list)


@contextmanager
def open_pile(key: Key, received: Sequence[Received]) -> Iterator[Pile]:
    """List the pages of all the scans. Raises BadInput for a bad file that was named by itself."""
    pile, owners = Pile(received), Owners(key)
    with TemporaryDirectory(prefix="ridgequiz-") as unzipped:
        for each in received:
            start = len(pile.pages)
            for submission in each.scans:
                path = _on_disk(submission, Path(unzipped, str(len(pile.files))))
                file = _File(each.file, submission, path, _sender(key, owners, submission))
                try:
                    pile.pages.extend(list(_pages(file, len(pile.pages) - start)))
                except (BadInput, OSError) as fault:
                    said = str(fault)
                    if isinstance(fault, OSError):
                        said = f"{submission.source} cannot be read: {fault.strerror}."
                    if each.is_one_scan:
                        raise BadInput(said) from None
                    file = replace(file, fault=said)
                pile.files.append(file)
                require_pile_size(len(pile.pages), "these files, or more")
        yield pile


def enter_pile(pile: Pile, record: Record, key: Key, run: Graded, track: Track) -> list[Received]:
    """Add the pages that the run's folder lacks. Return all else that was received.

    That includes, as attachments, files that cannot be opened and students' own photos of working.
    """
    ledger = Ledger.of(key, record)
    entry = _Entry(record, ledger, run)
    known, new = entry.sort_out(pile.pages)
    look = partial(look_at, layouts=layouts_of(key.papers))
    not_pages = [file for file in pile.files if file.fault]
    with closing(spread(look, [page.side for page in new], len(new))) as looked:
        sightings = iter(track(looked, len(new), "Reading"))
        for file, pages in groupby(pile.pages, lambda page: page.file):
            seen = ((it, known.get(it) or next(sightings)) for it in pages)
            if not entry.enter_file(seen, bool(file.sender)):
                not_pages.append(file)
        entry.finish()
        next(sightings, None)  # which ends the progress bar
    rest = [_without_scans(each, not_pages) for each in pile.received]
    return [each for each in rest if each.submissions]


class _Entry:
    """Adds pages in the order of the pile, each in a change of its own."""

    def __init__(self, record: Record, ledger: Ledger, run: Graded) -> None:
        self._record, self._ledger = record, ledger
        # The roster would be repeated for every page, and the run's last event has it.
        self._run = msgspec.structs.replace(
            run, settings=msgspec.structs.replace(run.settings, roster=())
        )
        self._has_roster = bool(run.settings.roster)
        ids = IdMatcher(run.settings.roster or _last_roster(ledger), ledger.known.values())
        self._clerk = Clerk(ledger.key, ledger.standing.values(), ids, record.attachment)
        self._before: Receipt | None = None
        self._waiting: list[Entered] = []

    def sort_out(self, pages: Sequence[_Page]) -> tuple[dict[_Page, Receipt], list[_Page]]:
        """Return the receipts of the pages that need no reading, and the other pages."""
        ledger = self._ledger
        here = ledger.folders.get(self._run.folder, Folder()).contents
        standing = {it.content: (number, it) for number, it in ledger.standing.items() if it.page}
        # A roster may settle what was held for its id.
        retry = {
            content.partition("+")[0]
            for content, (_, it) in standing.items()
            if self._has_roster and it.held and it.page and it.page.student_id and not it.student
        }
        known, new, first, brought = {}, [], dict[str, _Page](), set()
        for page in pages:
            content = page.receipt.content
            if (earlier := first.setdefault(content, page)) is not page:
                known[page] = self._copy(page, earlier, here)
            elif content in retry or not (content in here or content in standing):
                new.append(page)
            else:
                known[page] = standing[content][1] if content in standing else page.receipt
                brought.add(content)
        elsewhere = [
            number
            for content, (number, _) in standing.items()
            if content not in here and content.partition("+")[0] in brought
        ]
        if elsewhere:
            with self._record.change():
                self._record.add(msgspec.structs.replace(self._run, receipts=tuple(elsewhere)))
        return known, new

    def enter_file(self, seen: Iterable[tuple[_Page, Receipt | list[Sighting]]], own: bool) -> bool:
        """Enter a file's pages, and return True, unless it is a student's `own` and has no code."""
        unsure = []
        for page, found in seen:
            unsure.append((page, found))
            own = own and isinstance(found, list) and not any(it.code for it in found)
            while unsure and not own:
                self._enter(*unsure.pop(0))
        return not own

    def finish(self, after: Receipt | None = None) -> None:
        """Add the pages with no code that waited to learn which page comes after them."""
        for entered in self._waiting:
            receipt = with_neighbours(entered.receipts[0], self._before, after)
            self._add([replace(entered, receipts=[receipt])])
        self._waiting = []

    def _enter(self, page: _Page, found: Receipt | list[Sighting]) -> None:
        if isinstance(found, Receipt):
            receipts = [found]
        else:
            entered = []
            for at, sighting in enumerate(found):
                content = page.receipt.content + f"+{at}" * bool(at)
                blank = msgspec.structs.replace(page.receipt, content=content)
                entered.append(self._clerk.enter(blank, sighting, self._before, page.file.sender))
            receipts = [it.receipts[0] for it in entered]
            if receipts[0].held and not found[0].code:
                self._waiting += entered
            else:
                self._add(entered)
        if receipts[0].paper:
            self.finish(receipts[0])
            self._before = receipts[-1]
        elif len(self._waiting) >= _MOST_WAITING:
            self.finish()

    def _copy(self, page: _Page, original: _Page, here: set[str]) -> Receipt:
        """Note a page of a file that is in the pile twice, byte for byte."""
        said = f"{page.side.source} is a copy of {original.side.source}, and is not used."
        content = checksum(f"{page.receipt.content} {page.side.source}".encode())
        noted = ScannedPage(notices=(Notice("Pages scanned twice", said),))
        receipt = msgspec.structs.replace(page.receipt, content=content, page=noted)
        if content not in here and not page.file.sender:
            self._add([Entered([receipt])])
        return receipt

    def _add(self, entered: Sequence[Entered]) -> None:
        record = self._record
        with record.change():
            for picture in [picture for each in entered for picture in each.pictures]:
                record.add_attachment(picture)
            numbers = [record.add_receipt(it) for each in entered for it in each.receipts]
            record.add(msgspec.structs.replace(self._run, receipts=tuple(numbers)))


def _pages(file: _File, before: int) -> Iterator[_Page]:
    """Yield a file's pages. `before` pages come earlier in the same folder or zip."""
    source, filed = file.submission.source, file.submission.filed_under
    count = count_pages(file.path, source)
    with file.path.open("rb") as content:
        digest = file_digest(content, blake2b).hexdigest()
    for frame in range(count):
        side = Side(file.path, frame, page_name(source, frame, count))
        receipt = Receipt(
            checksum(f"{digest} {frame}".encode()),
            file.given,
            side.source,
            moodle_folder=filed.accounts.get(MOODLE_FOLDER, "") if filed else "",
            page=ScannedPage(before + frame + 1),
        )
        yield _Page(file, side, receipt)


def _on_disk(submission: Submission, spare: Path) -> Path:
    """Other processes open the file, so one from a zip is written out."""
    if isinstance(submission.scan, Path):
        return submission.scan
    spare.write_bytes(submission.scan or b"")
    return spare


def _sender(key: Key, owners: Owners, submission: Submission) -> Student | None:
    """Return the student whom its path names, unless that is a copier's or a camera's count."""
    if not (filed := submission.filed_under):
        return None
    if key.issued:
        student = owners.identify(submission).student
        return student if student and student.id in key.issued else None
    return (
        filed if filed.accounts or filed.id not in PurePosixPath(submission.source).name else None
    )


def _last_roster(ledger: Ledger) -> Sequence[Student]:
    runs = [it.event for it in ledger.events if isinstance(it.event, Graded)]
    return next((run.settings.roster for run in reversed(runs) if run.settings.roster), ())


def _without_scans(received: Received, not_pages: Sequence[_File]) -> Received:
    submissions, notices = list(received.submissions), list(received.notices)
    for file in not_pages:
        if file.given == received.file:
            source = file.submission.source
            submissions.append(_as_attachment(file))
            cause = file.fault or f"{source} is not a page of an answer sheet."
            notices.append(Notice("Files not read", f"{cause} It is kept for a person to see."))
    return Received(received.file, submissions, notices)


def _as_attachment(file: _File) -> Submission:
    submission = replace(file.submission, scan=None)
    if file.fault and not file.sender:
        submission = replace(submission, filed_under=None, fault=file.fault)
    try:
        attachment = PurePosixPath(submission.source).name, read_bytes(file.path)
    except BadInput as fault:
        return replace(submission, fault=file.fault or str(fault))
    return replace(submission, attachments=(attachment,))
