import errno
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from running import contents

from ridgequiz.errors import BadInput
from ridgequiz.files import file_names, publish

NEW = [("key.json", b"new"), ("feedback/a.html", b"new"), ("marks.csv", b"new")]
ROOM = {"key.json": "old/key.json", "marks.csv": None, "feedback/b.html": None}


@pytest.fixture
def used(tmp_path):
    publish(tmp_path, [("key.json", b"old"), ("marks.csv", b"old"), ("feedback/b.html", b"old")])
    return tmp_path


def test_files_are_replaced_kept_and_removed(used):
    published = publish(used, NEW, lambda _: ROOM)
    assert contents(used) == {**dict(NEW), "old/key.json": b"old"}
    assert published.kept == (used / "old",)


def test_a_file_that_was_not_cleared_away_is_never_replaced(used):
    before = contents(used)
    with pytest.raises(BadInput, match=r"marks\.csv already exists"):
        publish(used, NEW, lambda _: {"key.json": "old/key.json"})
    assert contents(used) == before
    assert not (used / "old").exists()


def test_a_link_to_a_missing_file_is_not_replaced(tmp_path):
    (tmp_path / "key.json").symlink_to(tmp_path / "on-another-drive")
    with pytest.raises(BadInput, match="already exists"):
        publish(tmp_path, NEW)
    assert (tmp_path / "key.json").is_symlink()


def test_a_file_that_cannot_be_put_back_is_not_deleted(used, monkeypatch):
    real, calls = Path.replace, iter([True])

    def works_once(source, target):
        if not next(calls, False):
            raise KeyboardInterrupt
        return real(source, target)

    monkeypatch.setattr(Path, "replace", works_once)
    with pytest.raises(KeyboardInterrupt):
        publish(used, NEW, lambda _: ROOM)
    assert list(contents(used).values()) == [b"old"] * 3


def test_a_failure_while_making_files_leaves_no_folder(tmp_path):
    def files():
        yield NEW[0]
        raise BadInput("no")

    with pytest.raises(BadInput):
        publish(tmp_path / "a" / "b", files())
    assert not list(tmp_path.iterdir())


def test_an_interruption_spares_what_others_put_in_a_new_folder(tmp_path):
    def files():
        yield NEW[0]
        publish(tmp_path / "term" / "b", [("key.json", b"theirs")])
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        publish(tmp_path / "term" / "a", files())
    assert contents(tmp_path) == {"term/b/key.json": b"theirs"}
    assert not (tmp_path / "term" / "a").exists()


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
@pytest.mark.parametrize(("step", "calls"), [("write_bytes", 3), ("replace", 6)])
def test_a_full_disk_or_an_interruption_at_any_step_changes_nothing(
    used, monkeypatch, step, calls, fault
):
    before, real = contents(used), getattr(Path, step)
    for failing in range(calls):
        count = iter(range(99))

        def unreliable(*arguments, count=count, failing=failing):
            if next(count) == failing:
                raise fault
            return real(*arguments)

        monkeypatch.setattr(Path, step, unreliable)
        with pytest.raises(BadInput if isinstance(fault, OSError) else KeyboardInterrupt):
            publish(used, NEW, lambda _: ROOM)
        assert contents(used) == before


def test_a_folder_that_cannot_be_made_is_explained(used):
    with pytest.raises(BadInput, match="Cannot write to"):
        publish(used / "marks.csv" / "inside", NEW)


def test_names_become_plain_file_names():
    assert file_names(["../x", "X", "con", "Muñoz 7", ""]) == [
        "x",
        "X-2",
        "_con",
        "Muñoz_7",
        "unnamed",
    ]


@given(st.lists(st.text("aA-2./\\ é", max_size=4)))
def test_file_names_are_distinct_and_stay_in_their_folder(labels):
    names = file_names(labels)
    assert len({name.casefold() for name in names}) == len(labels)
    assert all(Path(name).name == name and "\\" not in name for name in names)
