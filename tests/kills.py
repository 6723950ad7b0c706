"""Kills `grade` and `worksheet --add-to` at random moments, and checks what they leave.

    python tests/kills.py [KILLS]

Each run is forked from this process, so that the kills fall in the work and not in start-up.
"""

import os
import random
import shutil
import signal
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from running import run

from ridgequiz.papers.key_file import load_key
from ridgequiz.workflows.current import current_marks

COMMANDS = {
    "grade": "grade {0}/copy {0}/late.csv",
    "add-to": "worksheet --add-to {0}/copy --roster {0}/more.csv",
}


def state(folder):
    scores = {it.student.id: it.score for it in current_marks(folder).marks.students}
    return [paper.id for paper in load_key(folder).papers], scores


def started(line):
    """Run a command in a child process, and return its id."""
    if (child := os.fork()) == 0:
        try:
            run(line)
        finally:
            os._exit(0)
    return child


def prepare(place):
    ids = [f"s{number}" for number in range(12)]
    (place / "roster.csv").write_text("\n".join(["id", *ids[:8]]))
    (place / "more.csv").write_text("\n".join(["id", *ids]))
    for name, students in ("first", ids[:5]), ("late", ids[3:8]):
        rows = [f"{id},{len(name)}" for id in students]
        (place / f"{name}.csv").write_text("\n".join(["student,Q1 rss", *rows]))
    run(f"worksheet -f penalty -n 1 --format md --roster {place}/roster.csv -o {place}/start")
    run(f"grade {place}/start {place}/first.csv")


def kill_at_random(place, command, kills, seed=0):
    """Return how often a killed command left the state before it, and how often that after."""
    copy, line, dice = place / "copy", COMMANDS[command].format(place), random.Random(seed)

    def start_again():
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(place / "start", copy)

    start_again()
    before, began = state(copy), time.monotonic()
    os.waitpid(started(line), 0)
    seconds, after, outcomes = time.monotonic() - began, state(copy), Counter()
    run(f"grade {copy}")
    table = (copy / "marks.csv").read_bytes()
    assert before != after
    for _ in range(kills):
        start_again()
        child = started(line)
        time.sleep(dice.uniform(0, 1.1 * seconds))
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        left = state(copy)
        assert left in (before, after)
        outcomes["before" if left == before else "after"] += 1
        run(line)
        assert state(copy) == after and (copy / "marks.csv").read_bytes() == table
        assert len(list(copy.glob("feedback/*"))) == len(after[1])
        assert not [*copy.glob("earlier-*"), *copy.glob("marks-*")]
    return outcomes


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        prepare(Path(scratch))
        for name in COMMANDS:
            print(name, dict(kill_at_random(Path(scratch), name, int([*sys.argv, 200][1]))))
