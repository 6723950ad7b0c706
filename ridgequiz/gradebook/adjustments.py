"""Turns what `adjust` is asked into adjustments, checked against the key and the record."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath

from msgspec.structs import replace

from ridgequiz.banks.entries import with_rule
from ridgequiz.banks.fields import as_marks
from ridgequiz.banks.yaml_tree import Node
from ridgequiz.errors import BadInput
from ridgequiz.gradebook.class_marks import Held
from ridgequiz.gradebook.decisions import decision_on, part_named
from ridgequiz.gradebook.events import Action, Adjustment, Decision, Undone
from ridgequiz.gradebook.ledger import Ledger
from ridgequiz.gradebook.marked_class import MarkedClass
from ridgequiz.gradebook.notices import typed_marks
from ridgequiz.gradebook.record import Record
from ridgequiz.model.scheme import Scheme, plain_marks
from ridgequiz.papers.identities import student_from
from ridgequiz.papers.paper import Paper, Student, part_heading
from ridgequiz.papers.roster import Roster, described
from ridgequiz.submissions.intake import assigned
from ridgequiz.submissions.owners import Owners
from ridgequiz.submissions.pages import fellow_pages

_QUESTION = re.compile(r"(?i)(?:q|question)? ?([0-9]{1,3})")
_COUNTED = re.compile(r"[Ss]([0-9]{1,9})")  # a script that is marked, as a notice names it
_HELD = re.compile(r"[Hh]?[0-9]{1,9}")
_KEYS = ("issued", "corrected", "either")


@dataclass(frozen=True)
class Asked:
    """An option of `adjust` with its argument. `sheet` goes with "assign"."""

    action: Action
    argument: str
    sheet: str = ""


@dataclass(frozen=True)
class Listed:
    """An adjustment as `--list` shows it. `number` counts from 1; `event` is its event's."""

    number: int
    event: int
    time: str
    who: str
    adjustment: Adjustment
    undone: bool

    @property
    def words(self) -> str:
        """The option that made it, such as "drop Q2"."""
        it = self.adjustment
        subject = it.where or it.name
        if it.others:
            return f"discard {len(it.others) + 1:,} held scripts from {it.value}"
        if it.action in ("assign", "discard"):
            return f"{it.action} {it.value}{'=' * bool(subject)}{subject}"
        return f"{it.action} {subject}{'=' * bool(it.value)}{it.value}"


def listed(ledger: Ledger) -> list[Listed]:
    made = [(it, it.event) for it in ledger.events if isinstance(it.event, Adjustment)]
    return [
        Listed(number, it.number, it.time, it.who, adjustment, it.number in ledger.undone)
        for number, (it, adjustment) in enumerate(made, 1)
    ]


def undoing(ledger: Ledger, number: int, reason: str) -> Undone:
    """Return the event that undoes an adjustment, given its number as listed."""
    made = listed(ledger)
    if not 1 <= number <= len(made):
        raise BadInput(f"There is no adjustment {number}. Use --list to see their numbers.")
    if made[number - 1].undone:
        raise BadInput(f"Adjustment {number} has been undone already.")
    return Undone(made[number - 1].event, reason)


def add_adjustment(record: Record, ledger: Ledger, asked: Asked, reason: str) -> None:
    """Add an adjustment to the record, within the caller's change. Raises BadInput."""
    made, fellows = Adjustment(asked.action, reason), []
    subject, _, value = map(str.strip, asked.argument.partition("="))
    match asked.action:
        case "drop" | "full-marks":
            made = _on_part(ledger, made, asked.argument, may_be_whole=True)
        case "marks":
            marks = as_marks(Node(_given(value, '--marks "Q2 beta=4"'), 1, 0))
            made = replace(_on_part(ledger, made, subject), value=str(plain_marks(marks)))
        case "key":
            if value.lower() not in _KEYS:
                raise BadInput(f'Write it like --key "Q2 beta=corrected", with {", ".join(_KEYS)}.')
            made = replace(_on_part(ledger, made, subject), value=value.lower())
        case "rule":
            name = subject.lower().replace("-", "_")
            with_rule(Scheme(), name, _given(value, "--rule follow_through=1/2"))
            made = replace(made, name=name, value=value)
        case "typed-marks":
            made = _on_part(ledger, made, asked.argument)
        case "remove-student":
            made = replace(made, name=_student_to_remove(ledger, asked.argument).id)
        case "discard" if counted := _COUNTED.fullmatch(asked.argument.strip()):
            number = int(counted[1])
            if not any(number in sent for sent in ledger.sent.values()):
                raise BadInput(f"No script counts as S{number}. Write it as the notice does.")
            made = replace(made, value=f"S{number}", receipt=number)
        case "discard" if _HELD.fullmatch(asked.argument.strip()):
            held = _held(ledger, asked.argument)
            made = replace(made, value=held.name, receipt=held.number)
        case "discard":
            held, *others = _held_from(ledger, asked.argument)
            name, numbers = PurePath(held.receipt.file).name, tuple(it.number for it in others)
            made = replace(made, value=name, receipt=held.number, others=numbers)
        case "assign":
            held, student = _held(ledger, subject), _owner(ledger, _given(value, "--assign H3=007"))
            receipt = assigned(held.receipt, student, _paper(ledger, held, student, asked.sheet))
            made = replace(
                made, name=student.id, value=held.name, receipt=record.add_receipt(receipt)
            )
            fellows = fellow_pages(held.receipt, student, ledger.standing)
    decisions = list(_typed_marks(ledger, made)) if made.action == "typed-marks" else []
    number = record.add(made)
    for decision in decisions:
        record.add(replace(decision, part_of=number))
    for fellow in fellows:  # each is an adjustment of its own, and can be undone alone
        page = replace(ledger.standing[fellow], student=receipt.student, held="")
        record.add(replace(made, value=f"H{fellow}", receipt=record.add_receipt(page)))


def _given(value: str, example: str) -> str:
    if not value:
        raise BadInput(f"A value is missing. Write it like {example}.")
    return value


def _on_part(ledger: Ledger, made: Adjustment, text: str, may_be_whole: bool = False) -> Adjustment:
    """Return the adjustment with the question, and perhaps the part, that `text` names."""
    key = ledger.key
    papers = key.kinds_of_paper
    if key.export:
        dealt = {it.paper: key.paper(it.paper) for it in ledger.standing.values()}
        papers = [paper for paper in dealt.values() if paper]
    question = _QUESTION.fullmatch(text.strip())
    if question and may_be_whole and any(0 < int(question[1]) <= len(it.problems) for it in papers):
        return replace(made, question=int(question[1]))
    found = sorted({named for paper in papers if (named := part_named(text, paper))})
    if len(found) > 1:
        choices = " or ".join(f'"{part_heading(*it)}"' for it in found)
        raise BadInput(f"'{text}' is a different part on different sheets. Write {choices}.")
    if not found:
        example = part_heading(1, key.papers[0].summaries[0].parts[0].id)
        raise BadInput(
            f"'{text[:80]}' names no {'question or ' * may_be_whole}part of these sheets. "
            f'Write it as in marks.csv, such as "{example}"{", or Q1" * may_be_whole}.'
        )
    return replace(made, question=found[0][0], part=found[0][1])


def _typed_marks(ledger: Ledger, made: Adjustment) -> Iterator[Decision]:
    """Yield a decision for each number that waits in the column of a part marked by hand."""
    marked, found = MarkedClass(ledger, {}), False
    for marks in map(marked.in_full, ledger.marked):
        mark = marks.awaiting.get(made.where)
        if (
            mark
            and mark.part.by_hand
            and typed_marks(mark.typed, int(100 * mark.part.marks)) is not None
        ):
            found = True
            yield decision_on(
                marks.script, marked.marker.policy, made.where, made.reason, "", mark.typed
            )
    if not found:
        raise BadInput(
            f"No answer to {made.where} waits for a person with just a mark typed in it."
        )


def _student_to_remove(ledger: Ledger, given: str) -> Student:
    student = ledger.marked.get(given) or Roster(ledger.marked.values()).find(given)
    if student is None:
        raise BadInput(f"No student '{given[:80]}' has marks. Write the id as in marks.csv.")
    return student


def _held(ledger: Ledger, name: str) -> Held:
    for held in ledger.held:
        if held.name == f"H{name.strip().upper().removeprefix('H')}":
            return held
    raise BadInput(f"No script is held as '{name[:80]}'. The report lists those that are.")


def _held_from(ledger: Ledger, path: str) -> list[Held]:
    """Return the held scripts of a file that was graded, named by as much of its path as needed."""
    files = {it.receipt.file for it in ledger.held}
    meant = files & {path.removesuffix("/")} or {it for it in files if _ends_alike(it, path)}
    if len(meant) > 1:
        choices = " or ".join(sorted(meant))
        raise BadInput(f"Scripts are held from several files like '{path[:80]}'. Write {choices}.")
    if not meant:
        raise BadInput(
            f"No script is held as '{path[:80]}', or from a file of that name. The report lists "
            "those that are."
        )
    return [it for it in ledger.held if it.receipt.file in meant]


def _ends_alike(one: str, other: str) -> bool:
    """The record has a file's path from the key's folder, and a user gives it from anywhere."""
    ends = ([it for it in reversed(PurePath(path).parts) if it != ".."] for path in (one, other))
    pairs = list(zip(*ends, strict=False))
    return bool(pairs) and all(mine == theirs for mine, theirs in pairs)


def _owner(ledger: Ledger, given: str) -> Student:
    """Return the student meant: one who is known or, where there is no roster, a new one."""
    listed = [student for it in ledger.folders.values() for student in it.settings.roster]
    student = ledger.find(given)
    if student is None and not ledger.key.issued:
        student = Roster(listed).find(given)
    if student is None and ledger.key.issued:
        raise BadInput(
            f"'{given[:80]}' is not on the roster. Check the id, or use worksheet --add-to."
        )
    if student and ledger.is_removed(student.id):
        raise BadInput(f"{described(student)} was removed from the marks. Undo that first.")
    return student or student_from({"student": given}) or Student(given)


def _paper(ledger: Ledger, held: Held, student: Student, sheet: str) -> Paper:
    """Return the paper with code `sheet`, else the one the script gives, else the student's."""
    key, receipt = ledger.key, held.receipt
    code = sheet or receipt.code
    paper = Owners(key).paper_with_code(code) or key.paper(code)
    if paper is None and sheet:
        raise BadInput(f"There is no sheet '{sheet[:80]}' in this key.")
    if receipt.ink and paper and paper.id != receipt.paper:
        raise BadInput(f"{held.name} is a page of sheet {receipt.paper}. Leave out --sheet.")
    paper = paper or key.issued.get(student.id) or (key.papers[0] if len(key.papers) == 1 else None)
    if paper is None:
        raise BadInput(f"Say which paper {held.name} answers, with --sheet CODE.")
    return paper
