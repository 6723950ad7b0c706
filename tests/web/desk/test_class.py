"""Held scripts, policy, uploads and results, and other commands run while the desk is open."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from classes import RIGHT, SECOND, Class
from desks import COLUMNS, Marker, loose_page, picture, sat
from running import contents, run

from ridgequiz import limits
from ridgequiz.papers.key_file import load_key
from ridgequiz.submissions.simulation import responses_bytes, simulate_class

LATE = f"{COLUMNS}\ns5,{RIGHT},Late words".encode()
SCREENS = ["", "held", "students", "policy", "results"]


def upload(marker, content, name="late.csv", status=200):
    return marker.post("upload", status=status, data={"files": (BytesIO(content), name)})


def files_of(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def asking(action, argument, sheet=""):
    return {"asked": [{"action": action, "argument": argument, "sheet": sheet}], "reason": "Why"}


def test_grade_ends_with_the_count_and_the_command(group):
    *_, count, command = group.grade().splitlines()
    assert "5 answers" in count and command.endswith(f"ridgequiz desk {group.folder}")


def test_a_grade_run_and_a_new_key_show_up(group, ann):
    version = ann.post("pulse", {"seat": ann.seat})["version"]
    group.grade(LATE.decode(), name="late.csv")
    assert ann.post("pulse", {"seat": ann.seat})["version"] != version
    assert "6 answers wait" in ann.get().text
    ann.next()
    Class(group.folder, SECOND, roster=["new"])
    assert "no longer in the class" in ann.save(ticks=[1], status=400)["message"]
    assert "Nothing has been graded yet" in ann.get().text
    assert all(ann.get(screen) for screen in SCREENS)


def test_a_paper_added_while_it_is_open_is_marked_with_the_banks_rubric(tmp_path, start):
    folder, roster = tmp_path / "exam", tmp_path / "class.csv"
    roster.write_text("student\n007\n")
    run(["worksheet", "starter", "--roster", roster, "--format", "md", "-o", folder])
    app, token = start(folder)
    ann = Marker(app.test_client(), token, "Ann", "Q4 explain")
    roster.write_text("student\n007\n008\n")
    run(["worksheet", "--add-to", folder, "--roster", roster])
    upload(ann, b"student,Q4 explain\n008,Some words")
    assert ann.next() == ["008"] and len(ann.items) == 3


def test_a_policy_is_tried_without_a_trace_and_then_made_and_undone(group, ann):
    before = files_of(group.folder)
    trial = ann.post("try-policy", asking("drop", "Q1 ls"))["html"]
    assert re.findall(r"<dd.*?>(\d+)", trial) == ["0", "4", "0"] and "−4.2" in trial
    assert files_of(group.folder) == before
    assert "names no" in ann.post("try-policy", asking("drop", "Q9"), 400)["message"]
    ann.post("policy", asking("drop", "Q1 ls") | {"reason": " "}, 400)
    ann.post("policy", asking("drop", "Q1 ls"))
    assert "1. drop Q1 ls: Why" in (made := group.run("adjust", "--list")) and "Ann" in made
    ann.post("results", {})
    assert group.scores()["s1"] == 8
    ann.post("policy", {"undo": [1]})
    ann.post("policy", asking("remove-student", "s2"))
    ann.post("results", {})
    assert group.scores() == {"s1": 10, "s3": 10, "s4": 8}


def test_a_held_script_is_suggested_to_the_student_whose_paper_it_answers(tmp_path, start):
    folder, roster = tmp_path / "exam", tmp_path / "class.csv"
    roster.write_text("student\n" + "\n".join(f"{101 * n}" for n in range(1, 9)))
    run(["worksheet", "-n", 2, "--roster", roster, "--seed", 1, "--format", "md", "-o", folder])
    script = simulate_class(load_key(folder), 8)[5]
    app, token = start(folder)
    ann = Marker(app.test_client(), token, "Ann")
    content = responses_bytes([script]).replace(f"606,{script.paper.id}".encode(), b"nobody,")
    assert "1 script held" in upload(ann, content)["said"]
    found = re.findall(r'data-student="(.*?)" data-sheet="(.*?)"', ann.get("held").text)
    assert found[0] == ("606", script.paper.id)
    ann.post("policy", asking("assign", "H1=606", script.paper.id))
    assert "No script is held" in ann.get("held").text


@pytest.mark.parametrize("way", ["photo", "loose page", "nothing"])
def test_the_answers_of_a_script_that_cannot_be_read_are_typed_in(group, ann, way):
    if way == "photo":
        with ZipFile(content := BytesIO(), "w") as archive:
            archive.writestr("s5/photo.png", picture("photo"))
        upload(ann, content.getvalue(), "photos.zip")
        assert "Type its answers in" in ann.get("held").text
    elif way == "loose page":
        ann.post("policy", asking("assign", f"H{loose_page(group)}=s5"))
    assert ("/files/" in ann.get("student/type?id=s5").text) == (way != "nothing")
    ann.open("s5", "Q1 ls")
    ann.save(answer="(2, 0)")
    assert "No script is held" in ann.get("held").text
    assert ["s5"] in [ann.next(queue="Q1 why", tab=tab, apart=True) for tab in "abcde"]
    ann.post("results", {})
    assert group.scores()["s5"] == 2


def test_an_upload_keeps_the_folders_settings(tmp_path, start):
    group = sat(tmp_path / "week5", ["--withhold", "-o", tmp_path / "out", "--gradebook", "moodle"])
    app, token = start(group.folder)
    ann = Marker(app.test_client(), token, "Ann")
    assert "5 students" in upload(ann, LATE, "../../late.csv")["said"]
    ann.post("results", {})
    with ZipFile(BytesIO(ann.get("results/feedback.zip").data)) as archive:
        assert "Right answer" not in archive.read("feedback/s5.html").decode()
    assert "Right answer" not in ann.get("student/feedback?id=s5").text
    assert "samples5@" in ann.get("results/gradebook-moodle.csv").text
    assert not list(tmp_path.rglob("late.csv"))
    ann.post("results", {"withhold": False})
    assert "Right answer" in (tmp_path / "out/feedback/s5.html").read_text("utf-8")


def test_the_desk_of_an_earlier_key_leaves_its_successors_results_alone(group, start):
    earlier = (group.folder / "key.json").rename(group.folder / "key-2026-01-01-120000.json")
    app, token = start(earlier)
    assert (
        "another key"
        in upload(Marker(app.test_client(), token, "Ann"), LATE, status=400)["message"]
    )


def test_the_desk_of_a_copy_leaves_the_originals_outside_folder(tmp_path, start):
    group = sat(tmp_path / "week5", ["-o", tmp_path / "out"])
    before = contents(tmp_path / "out")
    app, token = start(group.copied(tmp_path / "copy").folder)
    ann = Marker(app.test_client(), token, "Ann")
    assert "another copy" in upload(ann, LATE, status=400)["message"]
    assert "another copy" in ann.post("results", {"withhold": True}, 400)["message"]
    assert contents(tmp_path / "out") == before


def test_a_mended_upload_settles_its_held_row(ann):
    assert "1 script held" in upload(ann, LATE.replace(b"Late words", b"Late, words"))["said"]
    assert "0 scripts held" in upload(ann, LATE.replace(b"Late words", b'"Late, words"'))["said"]


def test_an_upload_is_not_filed_under_the_folder_that_it_passes_through(ann):
    upload(ann, b"1a: (2, 0)", "answers.txt")
    assert "uploads" not in ann.get("held").text + ann.get("students").text


@pytest.mark.parametrize(
    ("content", "name", "status", "message"),
    [
        (b"colour,size\nred,2", "notes.csv", 400, "notes.csv has no column of answers"),
        (b"\0\1\2" * 50, "program.exe", 400, "program.exe"),
        (b"7(a) Revise\n8(b) Sleep", "notes.txt", 400, "no answer to any part"),
        (b"", "..", 400, "cannot be called"),
        (LATE * 10_000, "late.csv", 413, "too large"),
    ],
    ids=["table", "binary", "notes", "name", "size"],
)
def test_a_bad_upload_changes_nothing(group, ann, monkeypatch, content, name, status, message):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 1_000)
    before = files_of(group.folder)
    assert message in upload(ann, content, name, status)["message"]
    assert files_of(group.folder) == before


def test_only_results_can_be_downloaded(ann):
    assert ann.get("results/marks.csv").headers["Content-Disposition"].startswith("attachment")
    for name in ("key.json", "record.sqlite", "responses.csv", "..%2Fkey.json"):
        ann.get(f"results/{name}", 404)
