"""A small class in a folder, worked on through the commands."""

import csv
import shutil
from copy import copy
from dataclasses import replace

from click.testing import CliRunner

import ridgequiz as rq
from ridgequiz.cli import main
from ridgequiz.model.part import written_part
from ridgequiz.papers.codes import new_code
from ridgequiz.papers.key_file import key_bytes
from ridgequiz.papers.paper import Key, Paper, Student

# Q1's parts are worth 2, 1, 3, 2 and 2 marks.
PROBLEM = rq.problem(xtx=[[2, 1], [1, 2]], xty=[4, 2], yty=8, t="13/8")
WITH_ESSAY = replace(PROBLEM, parts=(*PROBLEM.parts, written_part("why", "Why?", "Because.", 3)))
SECOND = rq.problem(xtx=[[1, 0], [0, 1]], xty=[3, 4], yty=25, t=1)
HEADINGS = "student,1a,1b,1c,1d,1e"
RIGHT = '"(2, 0)",yes,1,"(5/4, 1/4)",7/8'


class Class:
    def __init__(self, folder, *problems, roster=()):
        self.folder, self.codes = folder, []
        problems, papers = problems or (PROBLEM,), []
        for id in roster or [None]:
            self.codes.append(new_code(problems, self.codes))
            student = id and Student(id, f"Sample Student {id}", f"sample{id}@example.org")
            papers.append(Paper(self.codes[-1], problems, student))
        folder.mkdir(exist_ok=True)
        (folder / "key.json").write_bytes(key_bytes(Key(tuple(papers))))

    def copied(self, folder):
        other = copy(self)
        other.folder = shutil.copytree(self.folder, folder)
        return other

    def run(self, command, *arguments, status=0):
        result = CliRunner().invoke(main, [command, str(self.folder), *map(str, arguments)])
        assert result.exit_code == status, (result.output, result.exception)
        return result.output

    def save(self, name, *lines):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines), encoding="utf-8")
        return path

    def grade(self, *lines, name="responses.csv", options=(), status=0):
        files = [self.save(name, *lines)] if lines else []
        return self.run("grade", *files, *options, status=status)

    def adjust(self, *arguments, status=0):
        return self.run("adjust", *arguments, "--reason", "A sample reason", status=status)

    def override(self, *lines):
        self.save("overrides.csv", "student,part,answer,marks,reason", *lines)

    def table(self, name="marks.csv"):
        with (self.folder / name).open(encoding="utf-8-sig") as file:
            return {row["student"]: row for row in csv.DictReader(file)}

    def scores(self, name="marks.csv", column="score"):
        return {student: float(row[column]) for student, row in self.table(name).items()}

    def page(self, name):
        return (self.folder / name).read_text(encoding="utf-8")
