"""Measures how often a crossed-out digit would be settled unseen, as the digit beneath.

Each number has one digit, which is taken to be the right answer: the case that is hardest on the
reader. The pages are simulated as in `scanning.py`, and only the digits are real.

    python benchmarks/crossings_out.py --handwriting digits.npz --pages 400
"""

import argparse
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from scanning import PENCIL, PRINTED_AT, _SampledHand, _samples
from timing import ridgequiz, run
from written_ids import _captured

from ridgequiz.papers.key_file import open_key
from ridgequiz.papers.page_codes import PageCode, page_code
from ridgequiz.papers.sheet_layout import Entry, Layout
from ridgequiz.scanning.images import Side
from ridgequiz.scanning.pages import look_at
from ridgequiz.scanning.readings import Worth, read_answer
from ridgequiz.scanning.simulation.filling import CROSSINGS, Pen, printed_sheets
from ridgequiz.tuning import tune_process
from ridgequiz.workers import spread

CLEAN = "not crossed out"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--handwriting", nargs="+", type=Path, required=True, metavar="FILE.npz")
    parser.add_argument("--pages", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    tune_process()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run(ridgequiz("worksheet", "-f", "correlated", "--scan", "--seed", 1, "-o", folder))
        (paper,) = open_key(folder).papers
        (pages,) = printed_sheets((folder / "questions.pdf").read_bytes(), [paper], PRINTED_AT)
        sheet = pages[1], page_code(paper, 2), _one_number_a_place(paper.layout)
        job = partial(_outcomes, folder, sheet, tuple(options.handwriting), options.seed)
        counts = sum(spread(job, range(options.pages), options.pages), Counter())
    print("| Crossing-out | Digits | Settled unseen | Of which sevens |\n|---|--:|--:|--:|")
    for kind in [*CROSSINGS, CLEAN]:
        print(f"| {kind} | {counts[kind]} | {counts[kind, 'settled']} | {counts[kind, '7']} |")


def _one_number_a_place(layout: Layout) -> Layout:
    """Make an answer of every field, spares too, so that a page holds many."""
    pages = [
        tuple(
            replace(place, shape=(), entries=(Entry(field, entry.cancel),), frame=None)
            for place in page
            if place.kind == "number"
            for entry in place.entries
            for field in filter(None, (entry.first, entry.spare))
        )
        for page in layout.pages
    ]
    return replace(layout, pages=tuple(pages))


def _outcomes(
    folder: Path, sheet: tuple[object, PageCode, Layout], files: tuple, seed: int, number: int
) -> Counter:
    (printed, code, layout), random = sheet, np.random.default_rng([seed, number])
    darkness = random.uniform(*((0.45, 0.65) if random.random() < PENCIL else (0.7, 0.95)))
    pen = Pen(printed, layout.width, _SampledHand(_samples(files), random), random, darkness)
    places, written = layout.pages[code.page - 1], []
    for place in places:
        row, at = place.entries[0].first[0], random.integers(5)
        digit, kind = str(random.integers(10)), str(random.choice([*CROSSINGS, CLEAN]))
        pen.row(row, " " * at + digit)
        if kind != CLEAN:
            pen.cross_out(replace(row, x=row.lefts[at], count=1), kind)
        written.append((digit, kind))
    suffix, content = _captured(pen.page(), layout.width, random)
    (path := folder / f"{number}.{suffix}").write_bytes(content)
    (seen,), counts = look_at(Side(path, 0, path.name), {code: layout}), Counter()
    for place, (ink, _), (digit, kind) in zip(places, seen.answers, written, strict=True):
        reading = read_answer(place, ink, partial(_worth, digit))
        settled = reading.text == digit and not reading.doubt
        counts.update([kind, *[(kind, "settled"), (kind, digit)] * settled])
    return counts


def _worth(key: str, text: str) -> Worth:
    return Worth.FULL_MARKS if text == key else Worth.OTHER


if __name__ == "__main__":
    main()
