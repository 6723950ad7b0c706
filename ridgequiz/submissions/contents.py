"""The submissions in one file: a table, plain text, a Word file or an LMS's online text."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from ridgequiz.errors import BadInput
from ridgequiz.files import File
from ridgequiz.papers.paper import Key
from ridgequiz.submissions.blackboard import Receipt, read_receipt
from ridgequiz.submissions.plain_text import text_submission
from ridgequiz.submissions.rich_text import RichText, rich_text
from ridgequiz.submissions.saved_answers import saved_submission
from ridgequiz.submissions.script import Notice
from ridgequiz.submissions.submission import Submission
from ridgequiz.submissions.tabular import DownloadReader, TableReader
from ridgequiz.tables.archives import member_names
from ridgequiz.tables.decoding import decode
from ridgequiz.tables.reading import delimited_table, tables_in
from ridgequiz.tables.workbooks import is_workbook

_TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_DOCUMENTS = (".txt", ".text", ".md", "", ".docx")
# Only Moodle's and Canvas's: other HTML is as likely to be a paper or feedback as answers.
_ONLINE_TEXT = re.compile(r"(?i)(?:onlinetext|_text)\.html?$")
_WORKBOOK_PICTURE = re.compile(r"(?:xl/media|Pictures)/.+")  # in xlsx, and in ods
_MARKED_UP = re.compile(r"(?i)</(?:p|div|li|td)>|<br ?/?>")


def may_hold_answers(name: str) -> bool:
    """Whether a file found in a folder or zip is of a kind that is read."""
    suffix = PurePosixPath(name).suffix.lower()
    return suffix in _TABLES + _DOCUMENTS or bool(_ONLINE_TEXT.search(name))


def is_word_file(content: bytes) -> bool:
    names = member_names(content) or []
    return "[Content_Types].xml" in names and any(it.startswith("word/document") for it in names)


def only_one(submissions: list[Submission]) -> Submission | None:
    """Return a file's one submission, or the one row that is filled in on a class's sheet."""
    filled = submissions if len(submissions) == 1 else [it for it in submissions if any(it.texts)]
    return filled[0] if len(filled) == 1 else None


def _has_pictures(workbook: bytes) -> bool:
    return any(map(_WORKBOOK_PICTURE.fullmatch, member_names(workbook) or []))


class Contents:
    """Reads one file at a time, and adds to `notices` any tab that it leaves."""

    def __init__(
        self, key: Key, encoding: str | None, read_download: DownloadReader, notices: list[Notice]
    ) -> None:
        self._is_export = bool(key.export)
        self._part_ids = key.part_ids
        self._encoding = encoding
        self._notices = notices
        self._tables = TableReader(key, read_download, notices)

    def read(self, file: File, source: str) -> list[Submission]:
        """Return at least one submission, or raise BadInput. Messages call the file `source`."""
        name, content = file
        if is_word_file(content):
            from ridgequiz.submissions.word.reading import word_text

            return [self._lines(word_text(content, source, self._part_ids), file, source)]
        if is_workbook(content) or name.lower().endswith(_TABLES) or self._is_export:
            rows = self._tables.read(tables_in(content, source, self._encoding, with_hidden=True))
            return self._with_pictures(rows, file, source) if _has_pictures(content) else rows
        text = decode(content, source, self._encoding)
        if _ONLINE_TEXT.search(name):
            return [self._lines(rich_text(text, source, self._part_ids), file, source)]
        if saved := saved_submission(text, source):
            return [saved]
        if receipt := read_receipt(text):
            return [self._receipt(receipt, file, source)]
        return self._if_a_table(text, source) or [
            self._lines(RichText(text.splitlines(), True), file, source)
        ]

    def _with_pictures(self, rows: list[Submission], file: File, source: str) -> list[Submission]:
        """Keep one student's workbook for a person to see. A class's is nobody's own."""
        if own := only_one(rows):
            return [replace(it, attachments=(file,)) if it is own else it for it in rows]
        said = f"{source} has pictures, which are not read. Look at it for any that are answers."
        self._notices.append(Notice("Files not read", said))
        return rows

    def _if_a_table(self, text: str, source: str) -> list[Submission]:
        """Spreadsheets save tables as .txt too."""
        try:
            table = delimited_table(text, source)
        except BadInput:  # quotation marks in prose
            return []
        return self._tables.if_plainly_headed(table)

    def _lines(self, text: RichText, file: File, source: str) -> Submission:
        submission = text_submission(text.lines, source, self._part_ids)
        if not submission.headings:
            raise BadInput(f"{source} has no line that starts like '1(d)' or 'Q1 beta'.")
        return submission if text.is_whole else replace(submission, attachments=(file,))

    def _receipt(self, receipt: Receipt, file: File, source: str) -> Submission:
        """The receipt itself is kept if the student wrote anything in it but answers."""
        submission = Submission(source, None, attachments=(file,) if receipt.typed else ())
        with suppress(BadInput):
            text = RichText(receipt.typed.splitlines(), True)
            if _MARKED_UP.search(receipt.typed):
                text = rich_text(receipt.typed, source, self._part_ids)
            submission = self._lines(text, file, source)
        kept = (file,) if receipt.comments else submission.attachments
        return replace(submission, student=receipt.student, attachments=kept)
