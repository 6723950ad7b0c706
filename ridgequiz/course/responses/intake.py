"""From files of responses to one script a student."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from ridgequiz import limits
from ridgequiz.answers.reading import is_blank
from ridgequiz.course.responses.misfits import SheetIndex
from ridgequiz.course.responses.owners import Owned, Owners
from ridgequiz.course.responses.placing import Placer
from ridgequiz.course.responses.repeats import Attempt, one_script
from ridgequiz.course.responses.slots import layout_of
from ridgequiz.course.responses.sources import Sources
from ridgequiz.course.responses.submission import Submission, excerpt
from ridgequiz.course.roster import described
from ridgequiz.course.sheet_codes import is_mistyped
from ridgequiz.course.sheets import Intake, Key, Notice, Script, Sheet, Student
from ridgequiz.errors import BadInput

# Answers with no sheet are tried under the parts of this many kinds of sheet.
_LAYOUTS_TRIED = 8


def read_responses(key: Key, paths: Sequence[Path], encoding: str | None = None) -> Intake:
    """Whatever cannot be marked is a Notice, unless that is everything."""
    sources = Sources(key, encoding)
    paths = list({path.resolve(): path for path in paths}.values())
    names = Counter(path.name for path in paths)
    submissions = [
        submission
        for path in paths
        for submission in sources.read(path, path.name if names[path.name] == 1 else str(path))
    ]
    pile = _Pile(key)
    for owned in Owners(key).settle(submissions):
        pile.add(owned)
    scripts = list(pile.scripts())
    notices = [*sources.notices, *pile.notices, *pile.placer.notices()]
    if not scripts:
        causes = [notice.text for notice in notices[:3]] or ["No answers are filled in."]
        where = ", ".join(map(str, paths[:3]))
        raise BadInput("\n".join([f"Nothing in {where} can be marked.", *causes]))
    return Intake(tuple(scripts), (*notices, *pile.missing()))


class _Pile:
    """Attempts by student: the roster in its order, then others as they come."""

    def __init__(self, key: Key) -> None:
        self._key = key
        self._students = {sheet.student.id: sheet.student for sheet in key.sheets if sheet.student}
        self._attempts: dict[str, list[Attempt]] = defaultdict(list)
        self._empty: dict[str, str] = {}
        self._unmarked: set[str] = set()
        self._trial_placer = Placer()  # what it cannot place is not news
        self.placer = Placer()
        self.notices: list[Notice] = []

    def add(self, owned: Owned) -> None:
        submission, student, sheet = owned.submission, owned.student, owned.sheet
        self.notices += submission.notices
        typed = [*submission.texts, *(t for part in submission.answers for t in part.values())]
        if all(map(is_blank, typed)):
            if submission.student or submission.filed_under:
                self._enrol(student)
                self._empty[student.id] = submission.source
            return
        self._enrol(student)
        self.notices += owned.notices
        if sheet is None:
            self._unmarked.add(student.id)
            self.notices.append(self._unknown_sheet(submission, student))
            return
        answers = submission.answers or self.placer.place(submission, sheet)
        if any(not is_blank(text) for part in answers for text in part.values()):
            self._attempts[student.id].append(Attempt(submission, sheet, answers))
        else:
            self._empty[student.id] = submission.source

    def scripts(self) -> Iterator[Script]:
        for student in self._students.values():
            if attempts := self._attempts.get(student.id):
                script, notice = one_script(student, attempts)
                if notice:
                    self.notices.append(notice)
                yield script

    def missing(self) -> Iterator[Notice]:
        for student in self._students.values():
            if student.id not in self._attempts and student.id not in self._unmarked:
                source = self._empty.get(student.id)
                how = f"has no answers in {source}" if source else "sent no response"
                yield Notice("Students with no response", f"{described(student)} {how}.", student)

    def _enrol(self, student: Student) -> None:
        self._students.setdefault(student.id, student)
        if len(self._students) > limits.STUDENTS:
            raise BadInput(f"The responses are from over {limits.STUDENTS:,} students, the limit.")

    def _unknown_sheet(self, submission: Submission, student: Student) -> Notice:
        code = submission.code
        if not code:
            cause = "gives no sheet code, and the sheets differ. Add it in a column headed 'sheet'"
        elif is_mistyped(code):
            cause = f"gives sheet {excerpt(code)}, which is mistyped. Correct it"
        else:
            cause = f"gives sheet {excerpt(code)}, which is not in this key. Check the folder"
        who = "" if student.id == submission.source else f" ({described(student)})"
        text = f"{submission.source}{who} was not marked: it {cause}."
        for sheet in self._kinds_of_sheet:
            if fit := self._index.best_fit(self._trial_placer.place(submission, sheet), sheet):
                return Notice("Unknown sheets", f"{text} {fit}.")
        return Notice("Unknown sheets", text)

    @cached_property
    def _index(self) -> SheetIndex:
        return SheetIndex(self._key)

    @cached_property
    def _kinds_of_sheet(self) -> list[Sheet]:
        kinds = {layout_of(sheet): sheet for sheet in self._key.sheets}
        return list(kinds.values())[:_LAYOUTS_TRIED]
