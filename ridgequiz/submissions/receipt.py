"""A submission as the class record keeps it: what it says, and whose it is or why it is held."""

from collections import Counter
from datetime import datetime

import msgspec

from ridgequiz.answers.reading import is_blank
from ridgequiz.files import checksum
from ridgequiz.papers.paper import Student, part_heading
from ridgequiz.submissions.script import Ink, Notice
from ridgequiz.submissions.submission import MOODLE_FOLDER, Submission, origin_of


class ScannedPage(msgspec.Struct, frozen=True, omit_defaults=True):
    """What is known of a receipt that is one page of a scan, or a photo."""

    position: int = 0  # from 1, among the pages of the file or folder given to `grade`
    number: int = 0  # on its answer sheet, from 1
    blank: bool = False
    unread: bool = False  # so the ink of each answer is a picture of the whole page
    student_id: str = ""  # as it was read from the boxes
    id_confident: bool = False
    id_picture: tuple[str, str] | None = None  # as an attachment; it shows the written name too
    suggested: tuple[str, ...] = ()  # the ids of the students whose it may be, if it is held
    notices: tuple[Notice, ...] = ()


class Receipt(msgspec.Struct, frozen=True, omit_defaults=True):
    """The fields down to `moodle_folder` are as received, and the rest are what was found."""

    content: str  # a checksum that is the same whenever, and in whatever file, it is sent again
    file: str  # the file or folder given to `grade`, from the key's folder
    source: str
    given: Student | None = None  # as the row, or else the file's name, has it
    code: str = ""
    typed: tuple[tuple[str, str], ...] = ()  # each heading with its text, unless that is blank
    time: datetime | None = None
    attempt: bool = False  # a sitting of a quiz, which stands alone and adds to no other
    attachments: tuple[tuple[str, str], ...] = ()  # the name and checksum of each
    moodle_folder: str = ""

    student: Student | None = None
    paper: str = ""
    problems: tuple[str, ...] = ()  # the fingerprints of those that it answers
    answers: tuple[dict[str, str], ...] = ()
    ink: dict[str, Ink] = {}  # by heading, for a scanned page; a blank has ink and no answer
    no_column: tuple[str, ...] = ()  # the parts that its table left out
    held: str = ""  # why a person must settle it
    page: ScannedPage | None = None

    @property
    def origin(self) -> tuple[str, str]:
        """The same for the rows of one table, in any version of it."""
        return self.file, origin_of(self.source)

    @property
    def has_answers(self) -> bool:
        return self.attempt or any(self.answers) or bool(self.ink)

    @property
    def answered(self) -> list[str]:
        """The headings of the parts that it answers."""
        return [part_heading(n, id) for n, typed in enumerate(self.answers, 1) for id in typed]

    @property
    def is_empty(self) -> bool:
        """Whether it only names a student, as an unused row of the answer sheet does."""
        return not (self.typed or self.attempt or self.attachments or self.ink or self.held)

    def repeats_most_of(self, other: "Receipt") -> bool:
        """Whether the two share over half of their texts, under whatever headings."""
        own, others = (Counter([text for _, text in it.typed]) for it in (self, other))
        return 2 * (own & others).total() > max(own.total(), others.total())

    def disagrees_with(self, other: "Receipt") -> bool:
        """Whether they are for different papers, or answer one part differently."""
        if not (self.has_answers and other.has_answers):
            return False
        return self.paper != other.paper or any(
            theirs.get(part_id, text) != text
            for own, theirs in zip(self.answers, other.answers, strict=True)
            for part_id, text in own.items()
        )


def receipt_of(submission: Submission, file: str) -> Receipt:
    """Return the receipt for a submission, before anything is found about it."""
    placed = [
        (part_heading(number, part_id), text)
        for number, answers in enumerate(submission.answers, 1)
        for part_id, text in answers.items()
    ]
    pairs = placed or zip(submission.headings, submission.texts, strict=True)
    typed = tuple([pair for pair in pairs if pair[1] and not is_blank(pair[1])])
    filed = submission.filed_under
    given, moodle_folder = submission.student or filed, filed and filed.accounts.get(MOODLE_FOLDER)
    code = submission.paper.id if submission.paper else submission.code
    attachments = tuple([(name, checksum(content)) for name, content in submission.attachments])
    sent = given or submission.source, moodle_folder, code, typed, submission.time, attachments
    return Receipt(
        checksum(msgspec.json.encode(sent)),
        file,
        submission.source,
        given,
        code,
        typed,
        submission.time,
        submission.paper is not None,
        attachments,
        moodle_folder or "",
    )
