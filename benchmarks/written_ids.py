"""Measures how often a student id that is written in the boxes finds its student, or another.

The roster has 180 consecutive ids, so most misreadings of the last digits are a classmate's id.
Each sheet has one page, and the pile is in no order, so nothing but the id says whose a page is.
Under 180 pages, some students are absent, and nothing catches a page that is taken for theirs.
The pages are simulated as in `scanning.py`, and only the digits are real.

    python benchmarks/written_ids.py --handwriting digits.npz --pages 900
"""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
from numpy.random import Generator
from PIL import Image
from scanning import CAPTURES, CLASS_SIZE, PENCIL, PRINTED_AT, _SampledHand, _samples
from timing import ridgequiz, run

from ridgequiz.papers.key_file import open_key
from ridgequiz.scanning.simulation.filling import Pen, printed_sheets
from ridgequiz.scanning.simulation.spoiling import copied, jpeg, pdf_of, photographed
from ridgequiz.workflows.current import graded_class

OUTCOMES = "right_student", "held", "held_with_right_suggestion", "wrong_student"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--handwriting", nargs="+", type=Path, required=True, metavar="FILE.npz")
    parser.add_argument("--pages", type=int, default=CLASS_SIZE, help="in classes of up to 180")
    parser.add_argument("--digits", type=int, default=7, choices=range(3, 11), help="in an id")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    samples, random = _samples(tuple(options.handwriting)), np.random.default_rng(options.seed)
    counts: Counter[str] = Counter()
    for done in range(0, options.pages, CLASS_SIZE):
        first = int(random.integers(10 ** (options.digits - 1), 10**options.digits - CLASS_SIZE))
        roster = [f"s{first + n}" for n in range(CLASS_SIZE)]
        present = list(map(str, random.permutation(roster)[: options.pages - done]))
        with tempfile.TemporaryDirectory() as folder:
            _simulate(Path(folder), present, samples, random)
            counts += _outcomes(Path(folder), roster, present)
    print(json.dumps({"pages": options.pages} | {it: counts[it] for it in OUTCOMES}, indent=2))


def _simulate(folder: Path, present: list[str], samples: dict, random: Generator) -> None:
    """Write each student's id on a page, in a file that is named by its place in `present`."""
    exam = folder / "exam"
    run(ridgequiz("worksheet", "-f", "contours", "-n", 1, "--scan", "--seed", 1, "-o", exam))
    (paper,) = open_key(exam).papers
    ((printed,),) = printed_sheets((exam / "questions.pdf").read_bytes(), [paper], PRINTED_AT)
    (folder / "pile").mkdir()
    for at, student in enumerate(present):
        darkness = random.uniform(*((0.45, 0.65) if random.random() < PENCIL else (0.7, 0.95)))
        pen = Pen(printed, paper.layout.width, _SampledHand(samples, random), random, darkness)
        pen.row(paper.layout.student_id, student.removeprefix("s"))
        suffix, content = _captured(pen.page(), paper.layout.width, random)
        (folder / "pile" / f"IMG_{at}.{suffix}").write_bytes(content)


def _captured(page: Image.Image, width: float, random: Generator) -> tuple[str, bytes]:
    capture = random.choice(list(CAPTURES), p=list(CAPTURES.values()))
    if capture == "phone":
        return "jpg", jpeg(photographed(page, width, random, int(random.choice([2000, 2600]))))
    dpi = int(random.choice([150, 200, 300]))
    return "pdf", pdf_of([copied(page, width, random, dpi, capture == "grey")])


def _outcomes(folder: Path, roster: list[str], present: list[str]) -> Counter[str]:
    exam, listed = folder / "exam", folder / "class.csv"
    listed.write_text("\n".join(["student", *roster]))
    run(ridgequiz("grade", exam, folder / "pile", "--roster", listed, "--feedback", "none"))
    counts: Counter[str] = Counter()
    with graded_class(exam) as (_, ledger):
        for receipt in ledger.standing.values():
            writer = present[int(Path(receipt.source).stem.removeprefix("IMG_"))]
            if receipt.held:
                counts["held"] += 1
                counts["held_with_right_suggestion"] += writer in receipt.page.suggested
            else:  # a page that is taken for a second scan has no student, and is lost to its own
                right = receipt.student and receipt.student.id == writer
                counts["right_student" if right else "wrong_student"] += 1
    return counts


if __name__ == "__main__":
    main()
