"""Measures how well, and how fast, handwritten papers are marked.

It prints papers, fills their boxes with characters from files of handwriting, spoils the pages as a
copier and a phone do, and grades them through the real command. A third of the answers are wrong,
half of those by one character. The pages are simulated, and only the characters are real.

    python benchmarks/scanning.py --handwriting digits.npz signs.npz --json

A file holds `images` (ink 255 on 0, of any size) and `labels`. A later file supplies only the
characters that earlier ones lack.
"""

import argparse
import json
import multiprocessing
import os
import shutil
import statistics
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from functools import cache
from math import ceil
from pathlib import Path

from timing import UNIT, ridgequiz, run

BANK, NUMBERS_A_PAPER, CLASS_SIZE = "exam-review", 21, 180
CHARACTERS = "0123456789-.,"
WRITTEN = "written.json"
PRINTED_AT = 8  # pixels a millimetre
# Each way of capturing a script, with its share of the class.
CAPTURES = {"grey": 0.45, "black and white": 0.2, "phone": 0.35}
PENCIL, CANCELLED, FRACTIONS = 0.2, 0.03, 0.7


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--handwriting", nargs="+", type=Path, required=True, metavar="FILE.npz")
    parser.add_argument("--answers", type=int, default=2_000, help="at least this many")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="keep the pile here, or grade the one that is here"
    )
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    kept = options.keep and (options.keep / WRITTEN).exists()
    if options.keep and options.keep.exists() and not kept:
        parser.error(f"{options.keep} exists, and holds no finished pile")
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    with nullcontext(options.keep) if options.keep else tempfile.TemporaryDirectory() as folder:
        if not kept:
            simulate(Path(folder), tuple(options.handwriting), options.answers, options.seed)
        figures = measure(Path(folder))
    if options.json:
        print(json.dumps(figures, indent=2))
    else:
        print("\n".join(f"{name:<28}{value}" for name, value in figures.items()))


def simulate(folder: Path, files: tuple[Path, ...], answers: int, seed: int) -> None:
    """Print the papers into `folder`, with their scans and photos and what is written on them."""
    students = ceil(answers / NUMBERS_A_PAPER)
    # The work is done in other processes: a child's peak memory starts from that of its parent.
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        pool.submit(_require_handwriting, files).result()
        (folder / "photos").mkdir(parents=True)
        roster = folder / "class.csv"
        roster.write_text("student\n" + "".join(f"s{n:05}\n" for n in range(students)))
        printing = "--roster", roster, "--scan", "--separate", "--seed", seed
        run(ridgequiz("worksheet", BANK, *printing, "-o", folder / "exam"))
        jobs = [pool.submit(_sit, folder, files, seed, at) for at in range(students)]
        scripts = [job.result() for job in jobs]
        pool.submit(_gather, folder).result()
    (folder / WRITTEN).write_text(json.dumps(scripts))


def measure(folder: Path) -> dict:
    """Grade the simulated pile into a new record, and return the figures."""
    scripts = json.loads((folder / WRITTEN).read_text())
    exam = Path(tempfile.mkdtemp(prefix="graded-", dir=folder))
    shutil.copy(folder / "exam" / "key.json", exam)
    piles = [*folder.glob("scans.pdf"), *{photo.parent for photo in folder.glob("photos/*")}]
    units = [run(UNIT) for _ in range(3)]
    graded = run(ridgequiz("grade", exam, *piles))
    units += [run(UNIT) for _ in range(3)]
    pages = sum(script["pages"] for script in scripts)
    unit = statistics.median(it.seconds for it in units)
    cpu_unit = statistics.median(it.cpu_seconds for it in units)
    return _figures(exam, scripts) | {
        "seconds_a_page": round(graded.seconds / pages, 4),
        "units_a_page": round(graded.seconds / pages / unit, 3),
        "cpu_seconds_a_page": round(graded.cpu_seconds / pages, 4),
        "cpu_units_a_page": round(graded.cpu_seconds / pages / cpu_unit, 3),
        "unit_seconds": round(unit, 3),
        "megabytes_a_process": round(graded.megabytes),
        "record_kilobytes_a_page": round((exam / "record.sqlite").stat().st_size / pages / 1e3),
    }


def _figures(exam: Path, scripts: list[dict]) -> dict:
    """Compare the marks that were given unseen with those that the written answers deserve."""
    from ridgequiz.gradebook.student_marks import AWAITING
    from ridgequiz.marking.marker import mark_response
    from ridgequiz.workflows.current import current_marks, graded_class

    current, counts = current_marks(exam), Counter()
    results = {result.student.id: result.parts for result in current.marks.students}
    with graded_class(exam) as (_, ledger):
        read = [it for it in ledger.standing.values() if it.ink and it.student and not it.held]
    doubtful = {(it.student.id, at) for it in read for at, ink in it.ink.items() if ink.doubt}
    for script in scripts:
        problems = current.key.issued[script["student"]].problems
        for number, (problem, written) in enumerate(
            zip(problems, script["answers"], strict=True), 1
        ):
            for part_id, due in mark_response(problem, written).parts.items():
                heading = f"Q{number} {part_id}"
                given = results.get(script["student"], {}).get(heading)
                settled = given is not None and given.status not in AWAITING
                kind = "number" if isinstance(due.part.typed_shape, tuple) else "bubble"
                verdict = "right" if due.marks == due.part.marks else "wrong"
                accepted = settled and (verdict == "right" or given.marks > 100 * due.marks)
                for group in (kind, f"{kind} {script['capture']}"):
                    counts[group, verdict] += 1
                    counts[group, verdict, "accepted"] += accepted
                counts["lost"] += settled and given.marks < 100 * due.marks
                if not settled:
                    text = written[part_id].replace(" ", "")
                    guessed = given is not None and given.typed.replace(" ", "") == text
                    counts["left"] += 1
                    counts["doubtful"] += (script["student"], heading) in doubtful
                    counts["retyped"] += not guessed
                    counts["keys"] += 1 if guessed else len(text) + 1

    def share(group: str, verdict: str) -> float:
        return round(counts[group, verdict, "accepted"] / max(counts[group, verdict], 1), 5)

    def for_a_class(name: str) -> int:
        return round(counts[name] * CLASS_SIZE / len(scripts))

    pages = sum(script["pages"] for script in scripts)
    return {
        "answers": counts["number", "right"] + counts["number", "wrong"],
        "right_accepted": share("number", "right"),
        "wrong_accepted": share("number", "wrong"),
        "marks_lost": counts["lost"],
        "pages_found": round(len(read) / pages, 5),
        "pages": pages,
        "wrong_answers": counts["number", "wrong"],
        "wrong_answers_accepted": counts["number", "wrong", "accepted"],
        "right_accepted_by_capture": {it: share(f"number {it}", "right") for it in CAPTURES},
        "right_bubbles_accepted": share("bubble", "right"),
        "wrong_bubbles_accepted": share("bubble", "wrong"),
        "answers_left_for_180": for_a_class("left"),
        "of_which_doubtful": for_a_class("doubtful"),
        "of_which_to_retype": for_a_class("retyped"),
        "keystrokes_for_180": for_a_class("keys"),
    }


@cache
def _samples(files: tuple[Path, ...]) -> dict:
    """Return the images of each character, from the first file that has it."""
    import numpy as np

    samples = {}
    for file in files:
        with np.load(file) as stored:
            images, labels = stored["images"], stored["labels"].astype(str)
        inked = images.reshape(len(images), -1).max(axis=1) > 0
        for character in CHARACTERS:
            if (chosen := inked & (labels == character)).any():
                samples.setdefault(character, images[chosen])
    return samples


def _require_handwriting(files: tuple[Path, ...]) -> None:
    try:
        lacking = [it for it in CHARACTERS[:-1] if it not in _samples(files)]
    except (OSError, ValueError, KeyError) as fault:
        raise SystemExit(f"The handwriting cannot be read: {fault}") from None
    if lacking:
        print(f"No file has {' '.join(lacking)}, so drawn strokes stand in.", file=sys.stderr)


class _SampledHand:
    """Writes each character as a random sample of it, at the size of one student's writing."""

    def __init__(self, samples: dict, random) -> None:
        from ridgequiz.scanning.simulation.hands import DrawnHand

        self._samples, self._random, self._drawn = samples, random, DrawnHand(random)
        self._height = random.uniform(5, 7)
        self._uses_commas = "," in samples and random.random() < 0.3

    def character(self, character: str, pixels_a_millimetre: float):
        import numpy as np
        from PIL import Image

        character = "," if character == "." and self._uses_commas else character
        if character not in self._samples:
            return self._drawn.character(character, pixels_a_millimetre)
        images, random = self._samples[character], self._random
        sample = images[random.integers(len(images))].astype(float)
        picture = Image.fromarray((sample * 255 / sample.max()).astype(np.uint8))
        picture = picture.crop(picture.point(lambda level: 255 * (level > 40)).getbbox())
        # The most that it may measure, in millimetres across and down.
        room = {"-": (4.2, 2.2), ".": (1.1, 1.1), ",": (1.5, 2.6)}.get(character, (6, self._height))
        scale = min(np.divide(room, picture.size)) * random.uniform(0.88, 1.1) * pixels_a_millimetre
        size = [max(round(side * scale), 2) for side in picture.size]
        return picture.resize(size, Image.Resampling.BICUBIC)


@cache
def _key(exam: Path):
    from ridgequiz.papers.key_file import open_key

    return open_key(exam)


def _sit(folder: Path, files: tuple[Path, ...], seed: int, at: int) -> dict:
    """Fill in one paper and capture it. Return what was written, as text for each problem."""
    import numpy as np

    from ridgequiz.scanning.simulation.filling import Pen, printed_sheets
    from ridgequiz.scanning.simulation.spoiling import copied, jpeg, pdf_of, photographed

    random, paper = np.random.default_rng([seed, at]), _key(folder / "exam").papers[at]
    student, layout = paper.student.id, paper.layout
    written = [_answers(problem, random) for problem in paper.problems]
    capture = str(random.choice(list(CAPTURES), p=list(CAPTURES.values())))
    darkness = random.uniform(0.45, 0.65) if random.random() < PENCIL else random.uniform(0.7, 0.95)
    hand, questions = _SampledHand(_samples(files), random), folder / "exam" / "papers"
    (sheet,) = printed_sheets((questions / f"{student}.pdf").read_bytes(), [paper], PRINTED_AT)
    pages = []
    for places, printed in zip(layout.pages, sheet, strict=True):
        pen = Pen(printed, layout.width, hand, random, darkness)
        for place in places:
            entries = written[place.question - 1][place.part]
            if spare := random.random() < CANCELLED:
                first = [place.choices[0]] if place.choices else _changed(entries, random)
                pen.answer(place, first)
                for entry in place.entries:
                    pen.fill(entry.cancel)
            pen.answer(place, entries, spare)
        pages.append(pen.page())
    if capture == "phone":
        for page in pages:
            photo = photographed(
                page,
                layout.width,
                random,
                int(random.choice([2000, 2600, 4000], p=[0.3, 0.5, 0.2])),
            )
            (folder / "photos" / f"IMG_{random.integers(10**12)}.jpg").write_bytes(jpeg(photo))
    else:
        dpi = int(random.choice([150, 200, 300, 600], p=[0.25, 0.45, 0.28, 0.02]))
        scans = (copied(it, layout.width, random, dpi, capture == "grey") for it in pages)
        (folder / f"copied-{student}.pdf").write_bytes(pdf_of(scans))
    answers = [_as_typed(*pair) for pair in zip(paper.problems, written, strict=True)]
    return {"student": student, "answers": answers, "pages": len(pages), "capture": capture}


def _gather(folder: Path) -> None:
    """Bind the copier's scans into one PDF."""
    from ridgequiz.scanning.simulation.spoiling import joined_pdf

    if singles := sorted(folder.glob("copied-*.pdf")):
        pile = joined_pdf(it.read_bytes() for it in singles)
        (folder / "scans.pdf").write_bytes(pile)
    for single in singles:
        single.unlink()


def _answers(problem, random) -> dict[str, list[str]]:
    """Return what a student writes for each part, entry by entry."""
    from ridgequiz.answers.shapes import entries
    from ridgequiz.answers.showing import text
    from ridgequiz.exact import Rational
    from ridgequiz.marking.marker import mark_response

    written: dict[str, list[str]] = {}

    def is_right(part, attempt) -> bool:
        mark = mark_response(problem, _as_typed(problem, {**written, part.id: attempt})).parts
        return mark[part.id].marks == part.marks

    for part in problem.parts:
        key, wrong = problem.answers[part.id], random.random() < 1 / 3
        if not part.numeric:
            choices = getattr(part.shape, "letters", ("yes", "no"))
            others = [it for it in choices if it != text(key)]
            written[part.id] = [str(random.choice(others)) if wrong else text(key)]
            continue
        right = _spelt(key, problem, random)
        if not wrong:
            own = mark_response(problem, _as_typed(problem, written)).parts
            earlier = {id: it.reading.value for id, it in own.items() if it.reading}
            followed = part.follow_through.values({**problem.answers, **earlier})
            attempts = [_spelt(value, problem, random) for value in followed if value != key]
            fitting = [it for it in attempts if _fits(it) and is_right(part, it)]
            written[part.id] = fitting[0] if fitting else right
            continue
        by_one, mistakes = random.random() < 1 / 2, problem.wrong_answers(part)
        for _ in range(100):
            if by_one:
                attempt = _changed(right, random)
            elif mistakes and random.random() < 0.7:
                attempt = _spelt(mistakes[random.integers(len(mistakes))][1].value, problem, random)
            else:
                slips = [it + Rational(int(random.integers(-40, 40)), 4) for it in entries(key)]
                attempt = _spelt(tuple(slips), problem, random)
            if _fits(attempt) and not is_right(part, attempt):
                break
        written[part.id] = attempt
    return written


def _spelt(value, problem, random) -> list[str]:
    """Return each entry as a fraction or as a decimal, rounded as the paper asks."""
    from ridgequiz.answers.shapes import entries
    from ridgequiz.answers.showing import decimal, exact_text

    exact = [exact_text(it) for it in entries(value)]
    rounded = [decimal(it, problem.scheme.decimals) for it in entries(value)]
    styles = (exact, rounded) if random.random() < FRACTIONS else (rounded, exact)
    return next(filter(_fits, styles), rounded)


def _fits(entries: list[str]) -> bool:
    rows = [row for entry in entries for row in entry.split("/")]
    plain = all(entry.count("/") < 2 and not entry.endswith("/0") for entry in entries)
    return plain and all(len(row) <= 7 and set(row) <= set(CHARACTERS) for row in rows)


def _changed(entries: list[str], random) -> list[str]:
    """Return the entries with one character wrong: mostly a digit, and otherwise a sign."""
    at = random.integers(len(entries))
    entry = entries[at]
    if random.random() < 0.15:
        entry = entry[1:] if entry.startswith("-") else f"-{entry}"
    else:
        spot = random.choice([n for n, character in enumerate(entry) if character.isdigit()])
        digit = random.choice([it for it in "0123456789" if it != entry[spot]])
        entry = f"{entry[:spot]}{digit}{entry[spot + 1 :]}"
    return [*entries[:at], entry, *entries[at + 1 :]]


def _as_typed(problem, written: dict[str, list[str]]) -> dict[str, str]:
    typed = {}
    for part_id, entries in written.items():
        shape = problem.part(part_id).shape
        if not isinstance(shape, tuple) or not shape:
            (typed[part_id],) = entries
        elif len(shape) == 1:
            typed[part_id] = f"({', '.join(entries)})"
        else:
            rows = [entries[at : at + shape[1]] for at in range(0, len(entries), shape[1])]
            typed[part_id] = f"[{'; '.join(map(', '.join, rows))}]"
    return typed


if __name__ == "__main__":
    main()
