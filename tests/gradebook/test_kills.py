import os

import pytest
from kills import COMMANDS, kill_at_random, prepare, run, started, state

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork"),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),
]


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.slow
def test_a_killed_command_leaves_the_state_before_or_after(tmp_path, command):
    prepare(tmp_path)
    assert kill_at_random(tmp_path, command, 10).total() == 10


def test_grades_in_several_processes_all_take_effect(tmp_path):
    prepare(tmp_path)
    for number in (5, 6, 7):
        (tmp_path / f"{number}.csv").write_text(f"student,Q1 rss\ns{number},1")
    for child in [started(f"grade {tmp_path}/start {tmp_path}/{n}.csv") for n in (5, 6, 7)]:
        os.waitpid(child, 0)
    table = (tmp_path / "start/marks.csv").read_text()
    assert len(state(tmp_path / "start")[1]) == len(table.splitlines()) - 1 == 8
    assert len(list(tmp_path.glob("start/feedback/*"))) == 8


def test_of_two_additions_at_once_neither_is_lost_unannounced(tmp_path):
    prepare(tmp_path)
    lines = []
    for name in "xy":
        (tmp_path / f"{name}.csv").write_text(f"id\n{name}1")
        lines.append(f"worksheet --add-to {tmp_path}/start --roster {tmp_path}/{name}.csv")
    for child in list(map(started, lines)):
        os.waitpid(child, 0)
    assert len(state(tmp_path / "start")[0]) == 8 + len(list(tmp_path.glob("start/added-*")))
    for line in lines:
        run(line)
    assert len(state(tmp_path / "start")[0]) == 10
