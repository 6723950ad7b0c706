"""record.sqlite: everything that has happened to a class. Rows are only ever added."""

import getpass
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

import msgspec

from ridgequiz.files import checksum
from ridgequiz.gradebook.class_marks import Result
from ridgequiz.gradebook.events import Event, Logged
from ridgequiz.submissions.receipt import Receipt

_EVENT = msgspec.json.Decoder(Event)
_RECEIPT = msgspec.json.Decoder(Receipt)
_RESULT = msgspec.json.Decoder(Result)


class Output(NamedTuple):
    """A file of results that was made.

    `inputs` is a checksum of all that it was made from or, for a table or the report, the way from
    its folder to the key's.
    """

    name: str
    checksum: str
    inputs: str = ""


class Record:
    """The record as one key sees it. `key` is the key's fingerprint. `open_record` makes one."""

    def __init__(self, database: sqlite3.Connection, key: str) -> None:
        self._database, self._key = database, key
        self.who = _user()

    @contextmanager
    def change(self) -> Iterator[None]:
        """Make all the additions in the block or none, while no other process can make any."""
        self._database.execute("BEGIN IMMEDIATE")
        try:
            yield
            self._database.execute("COMMIT")
        except BaseException:
            self._database.rollback()
            raise

    @property
    def revision(self) -> int:
        """The number of the last event."""
        return int(self._rows("SELECT coalesce(max(number), 0) FROM events")[0][0])

    def add(self, event: Event) -> int:
        """Add an event, and return its number."""
        row = self._key, datetime.now(UTC).isoformat(timespec="seconds"), self.who, _json(event)
        self._rows("INSERT INTO events (key, time, who, event) VALUES (?, ?, ?, ?)", *row)
        return self.revision

    def events(self, after: int = 0) -> list[Logged]:
        query = "SELECT number, time, who, event FROM events WHERE key = ? AND number > ?"
        return [
            Logged(number, time, who, _EVENT.decode(event))
            for number, time, who, event in self._rows(f"{query} ORDER BY 1", self._key, after)
        ]

    def add_receipt(self, receipt: Receipt) -> int:
        """Return the receipt's number, adding it unless it is there already."""
        text = _json(receipt)
        row = self._key, checksum(text.encode())
        self._rows("INSERT OR IGNORE INTO receipts VALUES (NULL, ?, ?, ?)", *row, text)
        query = "SELECT number FROM receipts WHERE key = ? AND checksum = ?"
        return int(self._rows(query, *row)[0][0])

    def receipts(self, after: int = 0) -> dict[int, Receipt]:
        query = "SELECT number, receipt FROM receipts WHERE +key = ? AND number > ?"
        return {it: _RECEIPT.decode(text) for it, text in self._rows(query, self._key, after)}

    def receipts_for_other_keys(self) -> list[Receipt]:
        rows = self._rows("SELECT receipt FROM receipts WHERE key != ? ORDER BY number", self._key)
        return [_RECEIPT.decode(text) for (text,) in rows]

    def add_attachment(self, content: bytes) -> None:
        self._rows("INSERT OR IGNORE INTO attachments VALUES (?, ?)", checksum(content), content)

    def attachment(self, its_checksum: str) -> bytes:
        query = "SELECT content FROM attachments WHERE checksum = ?"
        return bytes(self._rows(query, its_checksum)[0][0])

    def add_results(self, results: Iterable[Result]) -> None:
        rows = [(self._key, result.student.id, _json(result)) for result in results]
        self._database.executemany("INSERT INTO results VALUES (NULL, ?, ?, ?)", rows)

    def results(self) -> dict[str, Result]:
        """Return each student's marks as they were last written out, by id."""
        last = "SELECT max(number) FROM results WHERE key = ? GROUP BY student"
        query = f"SELECT student, result FROM results WHERE number IN ({last})"
        return {student: _RESULT.decode(text) for student, text in self._rows(query, self._key)}

    def add_outputs(self, folder: str, outputs: Iterable[Output]) -> None:
        rows = [(folder, *output) for output in outputs]
        self._database.executemany("INSERT OR IGNORE INTO outputs VALUES (?, ?, ?, ?)", rows)

    def outputs(self) -> set[Output]:
        """Return every version of every file of results, in whichever folder it was made."""
        return {Output(*row) for row in self._rows("SELECT name, checksum, inputs FROM outputs")}

    def folders_with(self, name: str, content: bytes) -> list[str]:
        """Return the folders for which a file was made with this name and content."""
        query = "SELECT DISTINCT folder FROM outputs WHERE name = ? AND checksum = ?"
        return [folder for (folder,) in self._rows(query, name, checksum(content))]

    def was_written_from(self, folder: str, way_back: str) -> bool:
        """Whether results were ever made for a folder while this was the way to the key's."""
        query = "SELECT 1 FROM outputs WHERE folder = ? AND inputs = ? LIMIT 1"
        return bool(self._rows(query, folder, way_back))

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._database.execute(query, values).fetchall()


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _user() -> str:
    with suppress(OSError, KeyError):
        return getpass.getuser()
    return ""
