"""Puts the texts of a submission under the parts of a paper, and accounts for those left over."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ridgequiz.model.problem import Problem
from ridgequiz.papers.paper import Paper, part_heading
from ridgequiz.submissions.entries import joined
from ridgequiz.submissions.script import Notice
from ridgequiz.submissions.serial_dates import with_date_restored
from ridgequiz.submissions.slots import Outline, Slot, outline_of, slots_for
from ridgequiz.submissions.submission import Answers, Submission, excerpt


class Placer:
    """Matches headings to parts, caching the match for rows and papers that are alike."""

    def __init__(self) -> None:
        self._slots: dict[tuple[tuple[str, ...], Outline], list[Slot | None]] = {}
        self._outlines: dict[str, Outline] = {}
        self._alike: dict[str, list[Problem]] = {}
        self._examples: dict[object, Problem] = {}
        self._unmatched: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
        self._disputed: Counter[tuple[str, str, Slot]] = Counter()
        self._doubled: list[Notice] = []

    def place(self, submission: Submission, paper: Paper) -> Answers:
        outline, slots = self._matched(submission, paper)
        answers: list[dict[str, str]] = [{} for _ in outline]
        entries: dict[tuple[int, str], dict[tuple[int, ...], str]] = defaultdict(dict)
        for heading, text, slot in zip(submission.headings, submission.texts, slots, strict=True):
            if not text:
                continue
            if slot is None:
                self._unmatched[submission.origin, heading].append((submission.source, text))
                continue
            text = with_date_restored(text, paper, slot.number, slot.part_id)
            if slot.rival:
                self._disputed[submission.origin, heading, slot] += 1
            if slot.entry:
                cells = entries[slot.number, slot.part_id]
                self._note_doubled(submission, heading, cells.get(slot.entry, text), text)
                cells[slot.entry] = text
            else:
                typed = answers[slot.number - 1]
                if slot.part_id in typed:
                    self._note_doubled(submission, heading, typed[slot.part_id], text)
                typed[slot.part_id] = text
        for (number, part_id), cells in entries.items():
            whole = joined(cells, dict(outline[number - 1].sizes)[part_id])
            kept = answers[number - 1].setdefault(part_id, whole)
            self._note_doubled(submission, part_heading(number, part_id), whole, kept)
        return tuple(answers)

    def parts_without_column(self, submission: Submission, paper: Paper) -> tuple[str, ...]:
        """Return the parts that its headings leave out, bar those marked by hand."""
        _, slots = self._matched(submission, paper)
        covered = {(slot.number, slot.part_id) for slot in slots if slot}
        return tuple(
            part_heading(number, part.id)
            for number, problem in enumerate(self._alike[paper.id], 1)
            for part in problem.parts
            if (number, part.id) not in covered and not part.by_hand
        )

    def notices(self) -> Iterator[Notice]:
        for (origin, heading), lost in self._unmatched.items():
            source, text = lost[0]
            where = "" if source == origin else f" in {source.removeprefix(f'{origin}, ')}"
            more = f" and {len(lost) - 1:,} more" if len(lost) > 1 else ""
            yield Notice(
                "Unmatched columns and lines",
                f"{origin}: {excerpt(heading)} is no part of the sheet, so {excerpt(text)}{where}"
                f"{more} went unmarked. Head an answer like 'Q1 beta' or '1(d)'.",
            )
        for origin, heading, slot in self._disputed:
            yield Notice(
                "Letter and name disagree",
                f"{origin}: {excerpt(heading)} points to both {slot.part_id} and {slot.rival}. "
                f"It was marked as {part_heading(slot.number, slot.part_id)}.",
            )
        yield from self._doubled

    def _matched(self, submission: Submission, paper: Paper) -> tuple[Outline, list[Slot | None]]:
        if paper.id not in self._outlines:
            _require_readable(paper, like := self._like(paper))
            self._alike[paper.id], self._outlines[paper.id] = like, outline_of(like)
        layout = submission.headings, self._outlines[paper.id]
        if layout not in self._slots:
            self._slots[layout] = slots_for(*layout)
        return layout[1], self._slots[layout]

    def _like(self, paper: Paper) -> list[Problem]:
        """Return problems with the same parts as the paper's, so that few need be solved here."""
        outlines = [summary.outline for summary in paper.summaries]
        for at, outline in enumerate(outlines):
            if outline not in self._examples:
                self._examples[outline] = paper.problems[at]
        return [self._examples[outline] for outline in outlines]

    def _note_doubled(self, submission: Submission, heading: str, dropped: str, kept: str) -> None:
        if dropped != kept:
            self._doubled.append(
                Notice(
                    "Parts answered twice",
                    f"{submission.source} has two answers to {excerpt(heading)}: "
                    f"{excerpt(kept)} was marked, not {excerpt(dropped)}.",
                )
            )


def _require_readable(paper: Paper, like: Sequence[Problem]) -> None:
    """Refuse damaged numbers now: a script recorded against them would not fit the mended key."""
    for at, (summary, example) in enumerate(zip(paper.summaries, like, strict=True)):
        try:
            example.family.givens.from_dict(summary.given)  # far quicker than solving
        except (ValueError, LookupError, TypeError, ArithmeticError):
            paper.problems[at]  # solving it says what is wrong, and where
