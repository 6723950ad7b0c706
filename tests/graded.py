"""Worksheets that a sample class has answered, made and graded as a user would."""

import csv
from pathlib import Path

from running import run

from ridgequiz.answers.showing import text
from ridgequiz.papers.key_file import load_key


def papers_in(folder):
    return {paper.student.id: paper for paper in load_key(Path(folder)).papers}


def hand_in(folder, departures):
    """Grade a script from each student named. It is right, but for these answers by heading."""
    papers, rows = papers_in(folder), []
    for student, answers in departures.items():
        right = {
            f"Q{number} {part.id}": (
                problem.right_letter(part) if part.options else text(problem.answers[part.id])
            )
            for number, problem in enumerate(papers[student].problems, 1)
            for part in problem.parts
            if not part.by_hand
        }
        rows.append({"student": student} | right | answers)
    with Path(folder, "in.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.DictWriter(file, list({heading: None for row in rows for heading in row}))
        table.writeheader()
        table.writerows(rows)
    return run(["grade", folder, f"{folder}/in.csv"])


def table(path):
    return list(csv.reader(Path(path).read_text(encoding="utf-8-sig").splitlines()))
