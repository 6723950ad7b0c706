"""Submissions from files, folders and zips, each with the student that it is filed under."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ridgequiz.errors import BadInput
from ridgequiz.papers.paper import Key
from ridgequiz.submissions.contents import Contents, may_hold_answers, only_one
from ridgequiz.submissions.file_names import Names, blackboard_attempt
from ridgequiz.submissions.filing import Filing, filings
from ridgequiz.submissions.listing import (
    Listed,
    folder_listing,
    is_scan,
    is_zip_of_files,
    zip_listing,
)
from ridgequiz.submissions.script import Notice
from ridgequiz.submissions.submission import Submission, excerpt
from ridgequiz.submissions.tabular import DownloadReader
from ridgequiz.tables.decoding import readable_name
from ridgequiz.tables.reading import read_bytes

__all__ = ["DownloadReader", "Sources"]

# The parts of a file's path within a folder or zip, and the submissions in the file.
_Read = tuple[tuple[str, ...], list[Submission]]


class Sources:
    """Reads files. A bad one raises BadInput, but within a folder or zip becomes an attachment."""

    def __init__(self, key: Key, encoding: str | None, read_download: DownloadReader) -> None:
        self.notices: list[Notice] = []
        self._contents = Contents(key, encoding, read_download, self.notices)
        self._names = Names(key)
        self._has_roster = any(paper.student for paper in key.papers)
        self._takes_scans = key.is_for_scanning

    def read(self, path: Path, name: str) -> list[Submission]:
        """Return the submissions in a file, folder or zip. Messages call it `name`."""
        name, own = readable_name(name), readable_name(path.absolute().name)
        if path.is_dir():
            return self._collection(folder_listing(path, name, self._takes_scans), name, own)
        if is_scan(own) and path.is_file():
            if not self._takes_scans:
                raise BadInput(
                    f"{name} is neither text nor a workbook. Scans cannot be read for this key, "
                    "whose papers were made without --scan, so type its answers in."
                )
            return [Submission(name, None, scan=path)]
        content = read_bytes(path)
        if is_zip_of_files(content):
            return self._collection(zip_listing(content, name), name, own)
        submissions = self._contents.read((own, content), name)
        outer = "" if self._names.read(own, is_file=True) else self._folder_name(path)
        return self._filed([((own,), submissions)], outer)

    def _folder_name(self, file: Path) -> str:
        """Return the name of the nearest folder round the file that may be a student's."""
        folders = (readable_name(folder.name) for folder in file.absolute().parents)
        return next((name for name in folders if self._names.read(name, is_file=False)), "")

    def _collection(self, listing: Iterable[Listed], name: str, outer: str) -> list[Submission]:
        files = [(each.path, self._listed(each, "/".join((name, *each.path)))) for each in listing]
        if not files:
            raise BadInput(f"{name} holds no responses.")
        return self._filed(files, outer)

    def _listed(self, listed: Listed, source: str) -> list[Submission]:
        path, content, cause, on_disk = listed
        if on_disk or (self._takes_scans and content is not None and is_scan(path[-1])):
            return [Submission(source, None, scan=on_disk or content)]
        if content is None:
            return [Submission(source, None, fault=f"{cause} Look at it, and enter its answers.")]
        file = path[-1], content
        if not cause and may_hold_answers(path[-1]):
            try:
                return self._contents.read(file, source)
            except BadInput as fault:
                cause = str(fault)
        cause = cause or f"{source} is not a table, plain text or a Word file."
        self.notices.append(Notice("Files not read", f"{cause} It is kept for a person to see."))
        return [Submission(source, None, attachments=(file,))]

    def _filed(self, files: list[_Read], outer: str) -> list[Submission]:
        """Return every submission, with a filing for each that is one student's whole file."""
        personal = [(path, one) for path, inside in files if (one := only_one(inside))]
        found = filings([(path, _answered(one)) for path, one in personal], self._names, outer)
        attempts = [next(filter(None, map(blackboard_attempt, it)), None) for it, _ in personal]
        # Blackboard's receipt gives the name and username that its file names only hint at.
        receipts = {
            attempt: one.student
            for (path, one), attempt in zip(personal, attempts, strict=True)
            if attempt and path[-1] == f"{attempt[0]}.txt"
        }
        filed = {
            id(one): replace(
                one,
                filed_under=(receipts.get(attempt) if attempt else None) or filing.student,
                time=attempt[1] if attempt else one.time,
                fault=one.fault or self._doubt(one, filing),
            )
            for (_, one), filing, attempt in zip(personal, found, attempts, strict=True)
        }
        return [filed.get(id(each), each) for _, inside in files for each in inside]

    def _doubt(self, submission: Submission, filing: Filing) -> str:
        """Return why it must be held, if its path is unclear and the file does not settle it."""
        if not filing.rivals or submission.student or (submission.code and self._has_roster):
            return ""
        return (
            f"{submission.source} may be from {' or '.join(map(excerpt, filing.rivals))}. Put it "
            "in a folder named for its student and call it 'answers', or give a roster."
        )


def _answered(submission: Submission) -> set[str]:
    pairs = zip(submission.headings, submission.texts, strict=True)
    return {heading for heading, text in pairs if text}
