"""A student's work on one exercise, move by move, and the marks that it earns.

Each part's marks come from its first readable try. The verdicts shown are always those of the
latest answers taken together, so changing one answer marks the later ones again.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Literal

import msgspec

from ridgequiz.errors import BadInput
from ridgequiz.exact import Rational
from ridgequiz.marking.feedback import CheckReport, check_reports, part_feedback
from ridgequiz.marking.marks import Grade, PartMark, Status
from ridgequiz.model.part import Part
from ridgequiz.model.scheme import in_hundredths
from ridgequiz.model.wording import Passage
from ridgequiz.practice.exercise import Exercise
from ridgequiz.practice.tries import Tries, Try

_SHARE_AFTER_HELP = Rational(1, 2)


class Move(msgspec.Struct, frozen=True, omit_defaults=True):
    """Answer a part, or ask for its next hint, for its answer or for the whole solution.

    Version 0.1.0 stored hints with no part. Each is the next step from the top of the solution.
    """

    kind: Literal["answer", "hint", "reveal", "solution"]
    part: str = ""
    typed: str = ""


@dataclass(frozen=True)
class Cost:
    lost: Rational  # the marks that could no longer be earned on the parts shown
    halved: list[str]  # the letters of the parts that would earn half marks from then on


@dataclass(frozen=True)
class Work:
    exercise: Exercise
    tries: Tries
    unread: Mapping[str, PartMark] = field(default_factory=dict)  # last entries that are no try
    hinted: tuple[tuple[str, int], ...] = ()  # the part, and the index of the step shown for it
    revealed: frozenset[str] = frozenset()
    helped: frozenset[str] = frozenset()  # the parts that a hint or an answer partly gives away

    def after(self, move: Move) -> "Work":
        """Return the work after a move. One on a part that is closed changes nothing."""
        if self.finished:
            return self
        if move.kind == "solution":
            return replace(self, revealed=self.revealed | {part.id for part in self.open_parts})
        if move.kind == "hint" and not move.part:
            return self._with_next_step()
        part = named_part(self.exercise, move.part)
        if self.is_closed(part):
            return self
        if move.kind == "hint":
            return self._with_hint(part)
        if move.kind == "reveal":
            helped = self.helped if part.by_hand else self.helped | self._before(part)
            return replace(self, revealed=self.revealed | {part.id}, helped=helped)
        return self._with_answer(part, move.typed)

    def cost(self, move: Move) -> Cost:
        """Return what a hint, an answer or the solution would cost if it were asked for now."""
        then, letters = self.after(move), self.exercise.problem.letters
        at_stake = [part for part in self.exercise.scored_parts if self.earned(part) is None]
        lost = [part for part in at_stake if part.id in then.revealed]
        halved = then.helped - self.helped - then.revealed
        return Cost(
            Rational(sum(_share(part.marks, part.id in self.helped) for part in lost)),
            [letters[part.id] for part in at_stake if part.id in halved],
        )

    def _with_answer(self, part: Part, typed: str) -> "Work":
        if part.by_hand and not typed.strip():
            return self.after(Move("reveal", part.id))
        tries = self.tries.plus(Try(part.id, typed, part.id in self.helped))
        mark = tries.grade.parts[part.id]
        if mark.status in (Status.UNREADABLE, Status.BLANK):
            return replace(self, unread={**self.unread, part.id: mark})
        unread = {id: mark for id, mark in self.unread.items() if id != part.id}
        return replace(self, tries=tries, unread=unread)

    def _with_hint(self, part: Part) -> "Work":
        step = self._next_hint(part)
        if step is None:
            return self
        sharing = {id for id, steps in self.exercise.hint_steps.items() if step in steps}
        helped = self.helped | sharing | self._before(part)
        return replace(self, hinted=(*self.hinted, (part.id, step)), helped=helped)

    def _with_next_step(self) -> "Work":
        step, steps = len(self.hinted), self.exercise.hint_steps
        if step >= len(self.exercise.steps):
            return self
        owner = next((id for id in steps if step in steps[id]), [*steps][-1])
        return replace(self, hinted=(*self.hinted, (owner, step)), helped=frozenset(steps))

    def _before(self, part: Part) -> set[str]:
        letters = self.exercise.problem.letters
        return {id for id in letters if letters[id] < letters[part.id]}

    # Where the student stands

    @cached_property
    def latest(self) -> dict[str, PartMark]:
        """The mark for the last thing typed in each part, readable or not."""
        return {id: self.grade.parts[id] for id in self.tries.first} | dict(self.unread)

    @property
    def grade(self) -> Grade:
        return self.tries.grade

    def is_closed(self, part: Part) -> bool:
        mark = self.latest.get(part.id)
        settled = mark is not None and mark.status in (Status.CORRECT, Status.PENDING)
        return settled or part.id in self.revealed

    def needs_retry(self, part: Part) -> bool:
        """Whether to ask again. After follow-through, it is an earlier part that is wrong."""
        mark = self.latest.get(part.id)
        return not self.is_closed(part) and not (mark and mark.status is Status.FOLLOW_THROUGH)

    def awaited(self, part: Part) -> list[str]:
        """Return the letters of the unanswered parts that a wrong answer here may follow from."""
        mark, letters = self.latest.get(part.id), self.exercise.problem.letters
        if not mark or mark.status is not Status.WRONG or mark.mistake or self.is_closed(part):
            return []
        unanswered = {it.id for it in self.open_parts} - self.tries.first.keys()
        return sorted(letters[id] for id in part.follows if id in unanswered)

    @cached_property
    def open_parts(self) -> list[Part]:
        return [part for part in self.exercise.problem.parts if not self.is_closed(part)]

    @property
    def finished(self) -> bool:
        return not self.open_parts

    # What the student may be told

    def has_hint(self, part: Part) -> bool:
        return not self.is_closed(part) and self._next_hint(part) is not None

    def hints(self, part: Part) -> list[Passage]:
        """Return the hints that have been taken for a part."""
        return [self.exercise.steps[step] for id, step in self.hinted if id == part.id]

    def _next_hint(self, part: Part) -> int | None:
        steps = self.exercise.hint_steps[part.id]
        return next((step for step in steps if (part.id, step) not in self.hinted), None)

    def feedback(self, part: Part) -> str:
        """Return feedback on the last thing typed, or "" if the student must judge it."""
        if part.id not in self.latest or part.by_hand:
            return ""
        return part_feedback(self.exercise.wording, self.exercise.problem, self.latest[part.id])

    def shown_answer(self, part: Part) -> str:
        """The right answer, once it has been asked for."""
        asked = part.id in self.revealed or (part.by_hand and self.is_closed(part))
        return self.exercise.parts[part.id].answer if asked else ""

    @property
    def checks(self) -> list[CheckReport]:
        return check_reports(self.exercise.wording, self.grade, reveal=self.finished)

    # Marks

    def earned(self, part: Part) -> Rational | None:
        """Return the part's marks, or None if they are not settled or are given by hand."""
        if part.by_hand:
            return None
        if first := self.tries.first.get(part.id):
            return _share(self.tries.first_marks[part.id].marks, first.helped)
        return Rational(0) if part.id in self.revealed else None

    def keeps_marks(self, part: Part) -> bool:
        """Whether an answer that earned marks by follow-through no longer follows."""
        first, mark = self.tries.first.get(part.id), self.latest.get(part.id)
        if not (first and mark and first.typed == mark.typed and self.earned(part)):
            return False
        return self.tries.first_marks[part.id].marks > mark.marks

    @property
    def score(self) -> Rational:
        return Rational(sum(self.earned(part) or 0 for part in self._scored))

    @property
    def out_of(self) -> Rational:
        """The marks available on the parts that are settled."""
        return Rational(sum(part.marks for part in self._scored))

    @cached_property
    def _scored(self) -> list[Part]:
        return [part for part in self.exercise.problem.parts if self.earned(part) is not None]


def replay(exercise: Exercise, moves: Iterable[Move] = ()) -> Work:
    return reduce(Work.after, moves, Work(exercise, Tries(exercise.problem)))


def handing_in(exercise: Exercise, typed: Mapping[str, str]) -> list[Move]:
    """The moves that an exam script stands for: one try at each part, and then the solution."""
    answered = [part.id for part in exercise.problem.parts if typed.get(part.id, "").strip()]
    return [*[Move("answer", id, typed[id]) for id in answered], Move("solution")]


def named_part(exercise: Exercise, part_id: str) -> Part:
    if part_id not in exercise.problem.letters:
        raise BadInput("This problem has no such part. Reload it.")
    return exercise.problem.part(part_id)


def _share(marks: Rational | int, helped: bool) -> Rational:
    return in_hundredths(marks * (_SHARE_AFTER_HELP if helped else 1))
