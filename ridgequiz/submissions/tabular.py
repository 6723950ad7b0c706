"""Submissions from the tables of one file, whichever way each is laid out."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ridgequiz.errors import BadInput
from ridgequiz.papers.paper import GUIDE_TAB, Key
from ridgequiz.submissions.columns import Columns, find_columns, names_a_part
from ridgequiz.submissions.plain_text import text_submission
from ridgequiz.submissions.rows import table_submissions
from ridgequiz.submissions.script import Notice
from ridgequiz.submissions.shifted_cells import rejoined
from ridgequiz.submissions.submission import Submission, excerpt
from ridgequiz.tables.reading import TOP_ROWS, Row, Table

# Reads the table that an LMS gives for a quiz exported with this key.
DownloadReader = Callable[[Key, Table], list[Submission]]


class TableReader:
    """Reads tables, and adds to `notices` any that it leaves."""

    def __init__(self, key: Key, read_download: DownloadReader, notices: list[Notice]) -> None:
        self._key = key
        self._read_download = read_download
        self._part_ids = key.part_ids
        self._notices = notices

    def read(self, tables: Sequence[Table]) -> list[Submission]:
        """Return the submissions in a file's tables. Raises BadInput if none of them has any."""
        guide = next((table for table in tables if table.name == GUIDE_TAB), None)
        if not (tabs := [table for table in tables if table is not guide]):
            guide, tabs = None, list(tables)
        submissions, left = [], []
        for table in sorted(tabs, key=lambda table: not table.hidden):
            try:
                submissions += self._table(table)
            except BadInput as fault:
                left.append(str(fault))
        if len(left) == len(tabs):
            raise BadInput(" ".join(left[:3]))
        self._notices += [Notice("Files not read", text) for text in left]
        if guide and (code := self._details(guide, guide.rows).code):
            return [replace(each, code=each.code or code) for each in submissions]
        return submissions

    def if_plainly_headed(self, table: Table) -> list[Submission]:
        """Return the submissions if the headings leave no doubt that it is a table, or none."""
        columns = find_columns(table, self._part_ids)
        return self._headed(table, columns) if columns and _is_plain(columns) else []

    def _table(self, table: Table) -> list[Submission]:
        if table.hidden:
            raise BadInput(f"{table.source} is a hidden tab, so it was left. Unhide it to mark it.")
        columns = find_columns(table, self._part_ids)
        if self._key.export and not (columns and "code" in columns.roles):
            return self._read_download(self._key, table)
        if columns and _is_plain(columns):
            return self._headed(table, columns)
        if submission := self._two_columns(table):
            return [submission]
        if self._has_parts_down_the_side(table):
            raise BadInput(
                f"{table.source} has the parts down its side. Give each student a row, or head "
                "the columns 'student', 'part' and 'answer'."
            )
        if columns is None:
            found = ", ".join(map(excerpt, table.rows[0].cells[:6]))
            raise BadInput(
                f"{table.source} has no column of answers; it starts with {found}. "
                "Head the columns 'student', then like 'Q1 beta' or '1(d)'."
            )
        return self._headed(table, columns)

    def _has_parts_down_the_side(self, table: Table) -> bool:
        side = [row.cells[0] for row in table.rows[1:TOP_ROWS]]
        return len(side) > 1 and all(names_a_part(cell, self._part_ids) for cell in side)

    def _two_columns(self, table: Table) -> Submission | None:
        """Read a table of "heading, answer" rows as one submission, or return None."""
        if all(names_a_part(cell, self._part_ids) for cell in table.rows[0].cells):
            return None
        lines = []
        for row in table.rows:
            cells = rejoined(row.cells, table.delimiter, 2)
            if any(cells[2:]):
                return None
            lines.append(": ".join(cells[:2]))
        submission = text_submission(lines, table.source, self._part_ids)
        return submission if any(submission.texts) else None

    def _headed(self, table: Table, columns: Columns) -> list[Submission]:
        if {"score", "out_of"} <= set(columns.headings):
            raise BadInput(f"{table.source} holds marks, not answers.")
        submissions = table_submissions(table, columns, self._part_ids)
        if not submissions:
            raise BadInput(f"{table.source} has headings but no rows under them.")
        # One student's table may give their name and paper above the headings.
        details = self._details(table, table.rows[: columns.top])
        if len(submissions) == 1 and submissions[0].student is None:
            submissions = [replace(submissions[0], student=details.student)]
        if details.code and "code" not in columns.roles:
            submissions = [replace(each, code=details.code) for each in submissions]
        return submissions

    def _details(self, table: Table, rows: Sequence[Row]) -> Submission:
        lines = [": ".join(filter(None, row.cells)) for row in rows]
        return text_submission(lines, table.source, self._part_ids)


def _is_plain(columns: Columns) -> bool:
    return bool(columns.identity) or columns.row_per_answer
