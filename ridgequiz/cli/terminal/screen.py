"""Prints exercises, feedback and progress."""

from collections.abc import Iterable
from hashlib import blake2s

import click
from platformdirs import user_cache_path

from ridgequiz.cli.screen import show
from ridgequiz.exact import Rational
from ridgequiz.marking.marks import Status
from ridgequiz.markup import terminal
from ridgequiz.markup.tree import Pictures, escape
from ridgequiz.model.part import Part
from ridgequiz.model.scheme import plain_marks
from ridgequiz.model.wording import Passage
from ridgequiz.practice.exercise import Exercise
from ridgequiz.practice.progress import Progress
from ridgequiz.practice.words import say
from ridgequiz.practice.work import Move, Work

_BAR = 10
_COLOURS = {Status.CORRECT: "green", Status.WRONG: "red"}


def paragraph(markdown: str, pictures: Pictures | None = None) -> None:
    if markdown:
        click.echo()
        show(markdown, pictures=pictures)


def show_statement(exercise: Exercise, number: int) -> None:
    paragraph(f"# Problem {number}: {escape(exercise.topic.title)}")
    paragraph(exercise.statement, _saved_pictures(exercise))
    paragraph(exercise.precision)


def show_question(exercise: Exercise, part: Part) -> None:
    shown = exercise.parts[part.id]
    click.secho(f"\n({shown.letter}) {say('worth', part)}", bold=True)
    show(shown.prompt, pictures=_saved_pictures(exercise))
    for letter, option in shown.options.items():
        show(f"{letter}: {option}")


def show_part(work: Work, part: Part) -> None:
    """Print the question, and what each kind of help would cost."""
    show_question(work.exercise, part)
    hint = work.cost(Move("hint", part.id)) if work.has_hint(part) else None
    show(say("costs", hint, work.cost(Move("reveal", part.id)), work.cost(Move("solution"))))


def show_other_changes(before: Work, work: Work, answered: Part) -> None:
    """Print the new verdict on each other part that an answer has changed."""
    for part in work.exercise.problem.parts:
        if part is not answered and work.feedback(part) != before.feedback(part):
            show(say("marked_again", work.exercise.problem.letters[part.id]))
            show_verdict(work, part)


def show_verdict(work: Work, part: Part) -> None:
    """The feedback on a part, and its answer if that is due."""
    if work.keeps_marks(part):
        show(say("marks_kept"))
    if mark := work.latest.get(part.id):
        show(work.feedback(part), _COLOURS.get(mark.status, "yellow"))
    if letters := work.awaited(part):
        show(say("may_follow", letters))
    show_answer(work, part)


def show_answer(work: Work, part: Part) -> None:
    if answer := work.shown_answer(part):
        letter = work.exercise.problem.letters[part.id]
        opening = "Model answer to ({}):\n\n" if part.by_hand else "Answer to ({}): "
        show(opening.format(letter) + answer)


def show_script(work: Work) -> None:
    """Every part of an exam problem, with what was typed and what it earned."""
    for part in work.exercise.problem.parts:
        mark, earned = work.latest.get(part.id), work.earned(part)
        line = f"({work.exercise.problem.letters[part.id]}) "
        line += escape(mark.read or mark.typed) if mark else "No answer"
        paragraph(line + ("" if earned is None else f" — {tally(earned, part.marks)}"))
        show_verdict(work, part)


def show_steps(steps: Iterable[Passage]) -> None:
    for step in steps:
        paragraph(f"### {step.title}\n\n{step.body}")


def show_review(work: Work) -> None:
    if checks := work.checks:
        lines = [f"- {say('check_verdict', it)} {' '.join(it.arithmetic.split())}" for it in checks]
        paragraph("### Your answers, checked\n\n" + "\n".join(lines))
    if work.out_of:
        click.secho(f"\nScore: {tally(work.score, work.out_of)}", bold=True)


def show_progress(progress: Progress) -> None:
    if not progress.topics:
        paragraph("Nothing has been marked yet. Run `ridgequiz practice` to begin.")
        return
    rows = [
        f"| {escape(topic.title)} | {topic.finished} | {_bar(topic.percent)} | {topic.percent}% "
        f"| {topic.verdict} |"
        for topic in progress.topics
    ]
    paragraph("# Progress")
    paragraph("\n".join(["| Topic | Finished | Mastery | | |", "|:--|--:|:--|--:|:--|", *rows]))
    if progress.untried:
        paragraph(f"Not tried yet: {escape(', '.join(progress.untried))}.")
    if progress.mistakes:
        lines = [f"- {escape(name)} (×{count})" for name, count in progress.mistakes]
        paragraph("### Commonest mistakes\n\n" + "\n".join(lines))


def tally(score: Rational | int, out_of: Rational | int) -> str:
    return f"{plain_marks(score)} of {plain_marks(out_of)}"


def _bar(percent: int) -> str:
    return escape(("#" * round(percent * _BAR / 100)).ljust(_BAR, "·"))


def _saved_pictures(exercise: Exercise) -> Pictures:
    """Return a function that saves a picture where the student can open it, and says where."""

    def save(name: str, description: str) -> str:
        svg = exercise.picture(name, description).encode()
        folder = user_cache_path("ridgequiz", appauthor=False, ensure_exists=True)
        path = folder / f"{blake2s(svg, digest_size=4).hexdigest()}.svg"
        path.write_bytes(svg)
        return f"{terminal.write(escape(description))}\nOpen the picture: {path.as_uri()}"

    return save
