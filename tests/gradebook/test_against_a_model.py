"""Random sequences of commands give the marks of a simple model, and lose nothing received."""

import sqlite3
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from classes import Class
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from running import run

from ridgequiz.answers.showing import text
from ridgequiz.papers.key_file import load_key

# Each question asks one part, so that the model needs no follow-through.
BANK = "entries: [{family: penalty, count: 3, parts: [rss], marks: 2}]"
QUESTIONS = st.integers(1, 3)
PICK = st.integers(0, 9)
KINDS = st.sampled_from(["right", "wrong", "unreadable", "blank"])
FILES = st.sampled_from(["a.csv", "late.csv"])


class Course(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch = TemporaryDirectory()
        self.week = Class(Path(self.scratch.name))
        self.roster, self.clock = ["s1", "s2"], 0
        bank, folder = self.week.save("bank.yaml", BANK), self.week.folder
        run(
            [
                "worksheet",
                bank,
                "--roster",
                self.listed(),
                "--format",
                "md",
                "--seed",
                1,
                "-o",
                folder,
                "--force",
            ],
        )
        self.answers = {}  # by student and question: the kind of answer, and its text
        self.rows = {}  # the same for overrides: the share given, the text judged, and when
        self.adjustments = []  # each is [when, option, subject, value], or None once undone
        self.received = set()
        self.grade([(0, ["right", "wrong", "blank"])], "a.csv")

    def teardown(self):
        self.scratch.cleanup()

    def listed(self):
        return self.week.save("roster.csv", "id", *self.roster)

    def now(self):
        self.clock += 1
        return self.clock

    def standing(self, *options):
        return [it for it in self.adjustments if it and it[1] in options]

    def present(self):
        removed = {it[2] for it in self.standing("--remove-student")}
        return sorted({student for student, _ in self.answers} - removed)

    def worth(self, question):
        changes = [it[3] for it in self.standing("--drop", "--marks") if it[2] == question]
        return changes[-1] if changes else 2

    def mark(self, student, question):
        kind, typed = self.answers.get((student, question), ("blank", ""))
        shares = [(0, kind == "right")]
        shares += [(it[0], 1) for it in self.standing("--full-marks") if it[2] == question]
        share, judged, when = self.rows.get((student, question), (0, None, 0))
        return max(shares + [(when, share)] * (judged == typed))[1] * self.worth(question)

    @rule(
        rows=st.lists(
            st.tuples(PICK, st.lists(KINDS, min_size=3, max_size=3)), min_size=1, max_size=3
        ),
        name=FILES,
    )
    def grade(self, rows, name):
        papers, lines = load_key(self.week.folder).issued, []
        for pick, kinds in rows:
            student, cells = self.roster[pick % len(self.roster)], []
            for question, kind in enumerate(kinds, 1):
                right = text(papers[student].problems[question - 1].answers["rss"])
                typed = {
                    "right": right,
                    "wrong": f"-{self.now()}",
                    "unreadable": f"see p{self.now()}",
                }
                cells.append(typed.get(kind, ""))
                if kind != "blank":
                    self.answers[student, question] = kind, cells[-1]
                    self.received.add(cells[-1])
            lines.append(",".join([student, *cells]))
        blank = all(kind == "blank" for _, kinds in rows for kind in kinds)
        if not blank:
            self.week.grade("student,Q1,Q2,Q3", *lines, name=name, options=["--feedback", "none"])

    @precondition(lambda self: len(self.roster) < 5)
    @rule()
    def add_to(self):
        self.roster.append(f"s{len(self.roster) + 1}")
        run(["worksheet", "--add-to", self.week.folder, "--roster", self.listed()])

    @rule(
        option=st.sampled_from(["--drop", "--full-marks", "--marks"]),
        question=QUESTIONS,
        marks=st.sampled_from([1, 4]),
    )
    def adjust(self, option, question, marks):
        self.week.adjust(option, f"Q{question}" + f" rss={marks}" * (option == "--marks"))
        self.adjustments.append([self.now(), option, question, marks * (option == "--marks")])

    @precondition(lambda self: self.present())
    @rule(pick=PICK)
    def remove(self, pick):
        student = self.present()[pick % len(self.present())]
        self.week.adjust("--remove-student", student)
        self.adjustments.append([self.now(), "--remove-student", student, None])

    @precondition(lambda self: any(self.adjustments))
    @rule(pick=PICK)
    def undo(self, pick):
        places = [at for at, it in enumerate(self.adjustments) if it]
        self.adjustments[at := places[pick % len(places)]] = None
        self.week.run("adjust", "--undo", at + 1)

    @precondition(lambda self: self.present())
    @rule(pick=PICK, question=QUESTIONS, half=st.booleans(), delete=st.booleans())
    def edit_overrides(self, pick, question, half, delete):
        place = self.present()[pick % len(self.present())], question
        lines = [
            it
            for it in self.week.page("overrides.csv").splitlines()[1:]
            if not it.startswith(f"{place[0]},Q{question},")
        ]
        self.rows.pop(place, None)
        if not delete:
            share = Fraction(1, 2) * half
            self.rows[place] = share, self.answers.get(place, ("", ""))[1], self.now()
            marks = float(share * (self.worth(question) or 2))
            lines.append(f"{place[0]},Q{question},,{marks},Note {self.clock}")
        self.week.override(*lines)
        self.week.grade(options=["--feedback", "none"])

    @invariant()
    def marks_are_the_models(self):
        expected = {
            id: sum(self.mark(id, question) for question in (1, 2, 3)) for id in self.present()
        }
        assert self.week.scores() == expected
        assert set(self.week.scores(column="out_of").values()) <= {sum(map(self.worth, (1, 2, 3)))}

    @invariant()
    def nothing_received_has_vanished(self):
        database = sqlite3.connect(self.week.folder / "record.sqlite")
        kept = "".join(row for (row,) in database.execute("SELECT receipt FROM receipts"))
        database.close()
        assert all(f'"{typed}"' in kept for typed in self.received)


TestCourse = pytest.mark.slow(Course.TestCase)
TestCourse.settings = settings(max_examples=10, stateful_step_count=20)
