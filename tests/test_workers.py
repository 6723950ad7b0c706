"""Work is spread over processes, and nothing that comes of it shows how many."""

import os
import signal
import sys
import time
from functools import partial
from multiprocessing import active_children
from pathlib import Path

import pytest
from PIL import Image
from running import contents, run

from ridgequiz import workers
from ridgequiz.errors import BadInput
from ridgequiz.papers.key_file import load_key
from ridgequiz.submissions.simulation import responses_bytes, simulate_class
from ridgequiz.workers import spread

BANK = """
logo: logo.png
entries:
  - {family: correlated}
  - {family: contours}
  - {family: derivation}
  - {family: penalty, choices: true, count: 3}
"""


def with_process(item):
    return item, os.getpid()


def refusing(bad, item):
    if item == bad:
        raise BadInput(f"not {item}")
    return item


def dying_elsewhere(parent, item):
    return item if os.getpid() == parent else os._exit(1)


def busy(item):
    until = time.thread_time() + 0.02
    while time.thread_time() < until:
        pass
    return len(active_children())


def test_results_come_in_order_from_several_processes(sent_to_workers):
    items, processes = zip(*spread(with_process, range(200), 200), strict=True)
    assert items == tuple(range(200))
    assert os.getpid() in processes and len(set(processes)) > 1
    assert not active_children()


@pytest.mark.parametrize(("count", "started"), [(5, 0), (45, 1)])
def test_workers_start_only_for_a_job_that_repays_them(monkeypatch, count, started):
    monkeypatch.setenv(workers.SETTING, "2")
    assert max(spread(busy, range(count), count)) == started


def test_items_are_made_ahead_for_the_workers_but_not_without_end(sent_to_workers):
    made = []
    items = (made.append(it) or it for it in range(1000))
    with workers.Workers(seconds=1) as running:
        assert next(running.map(with_process, items, 1000))[0] == 0
    assert 1 < len(made) < 200


def test_a_workers_fault_is_raised_in_its_turn(sent_to_workers):
    seen = []
    with pytest.raises(BadInput, match="not 3"):
        seen.extend(spread(partial(refusing, 3), range(20), 20))
    assert seen == [0, 1, 2] and 3 in sent_to_workers
    assert not active_children()


def test_nothing_is_lost_when_a_worker_dies(sent_to_workers):
    assert list(spread(partial(dying_elsewhere, os.getpid()), range(99), 99)) == list(range(99))
    assert sent_to_workers


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot hold a signal back")
def test_ctrl_c_does_not_reach_a_worker_that_is_still_starting(sent_to_workers, capfd):
    with workers.Workers(seconds=1) as running:
        started = {child.pid for child in active_children()}
        for pid in started:
            os.kill(pid, signal.SIGINT)
        assert started & {pid for _, pid in running.map(with_process, range(20), 20)}
    assert not capfd.readouterr().err
    assert signal.SIGINT not in signal.pthread_sigmask(signal.SIG_BLOCK, [])


def test_what_will_not_pickle_is_done_here(sent_to_workers):
    assert list(spread(lambda it: it + 1, range(9), 9)) == list(range(1, 10))
    assert list(spread(callable, [lambda: 0] * 9, 9)) == [True] * 9
    assert not sent_to_workers


@pytest.mark.parametrize("setting", ["0", "two", "-1"])
def test_a_bad_number_of_processes_is_named(monkeypatch, setting):
    monkeypatch.setenv(workers.SETTING, setting)
    with pytest.raises(BadInput, match=f"RIDGEQUIZ_PROCESSES is '{setting}'"):
        list(spread(str, [1], 1))


@pytest.fixture
def both_ways(tmp_path, monkeypatch, sent_to_workers):
    """Runs a command into `many` with workers and into `one` without, and returns the files."""
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (20, 10)).save("logo.png")
    Path("bank.yaml").write_text(BANK)

    def files(line):
        sent_to_workers.clear()
        for folder, processes in (("one", "1"), ("many", "2")):
            monkeypatch.setenv(workers.SETTING, processes)
            run(line.format(folder))
        assert sent_to_workers
        # The record has the time of each step, and a workbook that of its making.
        return [
            {
                name: it
                for name, it in contents(folder).items()
                if not name.endswith(("lite", "xlsx"))
            }
            for folder in ("one", "many")
        ]

    return files


def test_papers_and_marks_are_the_same_on_any_number_of_cores(both_ways):
    formats = "--format pdf --format html --format md"
    one, many = both_ways(f"worksheet bank.yaml --versions 6 {formats} --seed 1 -o {{}}")
    assert one == many and one["questions.html"].count(b'id="logo"') == 1
    Path("class.csv").write_bytes(responses_bytes(simulate_class(load_key(Path("one")), 12)))
    for feedback in ("none", "html"):
        one, many = both_ways(f"grade {{}} class.csv --fresh --feedback {feedback}")
        assert {it: one[it] for it in one if "marks-" not in it}.items() <= many.items()
    assert sum(name.startswith("feedback/") for name in many) == 12


@pytest.mark.parametrize("system", ["moodle", "canvas"])
def test_an_export_is_the_same_on_any_number_of_cores(both_ways, system):
    one, many = both_ways(f"export bank.yaml --to {system} --variants 3 --seed 1 -o {{}}")
    assert one == many and len(one) == 2
