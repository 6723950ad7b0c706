"""Nothing received is lost, and nothing is given to a student on a guess."""

import json
import os
import shutil
import sqlite3
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
from classes import HEADINGS, PROBLEM, RIGHT, SECOND, WITH_ESSAY, Class
from click.testing import CliRunner
from running import contents

from ridgequiz.cli import main
from ridgequiz.gradebook import record_file
from ridgequiz.papers.key_file import load_key

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def week(tmp_path):
    return Class(tmp_path / "week")


def worksheet(folder, *options):
    line = ["worksheet", "-f", "penalty", "-n", "1", "--format", "md", "-o", str(folder), *options]
    assert CliRunner().invoke(main, line).exit_code == 0


def test_results_are_made_again_from_the_record_alone(week):
    week.grade(HEADINGS, f"a,{RIGHT}", "b,,,1")
    before = {name: week.page(name) for name in ("marks.csv", "report.html", "feedback/a.html")}
    for name in (*before, "responses.csv"):
        (week.folder / name).unlink()
    week.grade()
    assert {name: week.page(name) for name in before} == before


def test_moving_the_table_of_marks_drops_nobody(week):
    week.grade(HEADINGS, f"a,{RIGHT}")
    (week.folder / "marks.csv").rename(week.folder / "sent.csv")
    week.grade("student,1c", "b,1", name="late.csv")
    assert week.scores() == {"a": 10, "b": 3} and week.page("feedback/a.html")


@pytest.mark.parametrize("first", ["student,1c\na,1", "student,1c\n,1"])
def test_a_second_late_student_saved_over_the_first_joins_them(week, first):
    week.grade(first, "z,7", name="late.csv")
    week.grade(
        first.replace("a,", "b,").replace(",1", ",2").replace(",2c", ",1c"), "z,7", name="late.csv"
    )
    assert sorted(week.scores().values()) == [0, 0, 3]


def test_two_markers_halves_add_up_across_runs(week):
    assert "first.csv has no column for Q1 lambda, Q1 beta, Q1 rss" in week.grade(
        "student,1a,1b", 'a,"(2, 0)",yes', name="first.csv"
    )
    output = week.grade("student,1a,1c,1d,1e", 'a,,1,"(5/4, 1/4)",7/8', name="second.csv")
    assert week.scores() == {"a": 10} and "no column" not in output


def test_grading_the_same_file_again_adds_no_scripts(week):
    for _ in range(3):
        week.grade(HEADINGS, f"a,{RIGHT}")
    with sqlite3.connect(week.folder / "record.sqlite") as database:
        assert database.execute("SELECT count(*) FROM receipts").fetchone() == (1,)
        assert database.execute("PRAGMA journal_mode").fetchone() == ("delete",)
        with pytest.raises(sqlite3.IntegrityError, match="only added to"):
            database.execute("DELETE FROM receipts")


def test_an_answer_changed_back_counts_again(week):
    for typed, score in (1, 3), (2, 0), (1, 3):
        week.grade("name,1c", f"Sample Ann,{typed}")
        assert week.scores() == {"Sample Ann": score}


def test_a_namesake_in_another_file_is_held_until_the_file_is_mended(week):
    week.grade("name,1c,1e", "Sample Twin,1,7/8")
    assert "shares only the name" in week.grade("name,1c,1e", "Sample Twin,2,5", name="late.csv")
    assert week.scores() == {"Sample Twin": 5} and "Held scripts" in week.page("report.html")
    assert "Held" in week.grade()
    assert "Held" not in week.grade("id,name,1c,1e", "s2,Sample Twin,2,5", name="late.csv")
    assert week.scores() == {"Sample Twin": 5, "s2": 0}


def test_a_held_script_stays_when_another_is_saved_over_it(tmp_path):
    week = Class(tmp_path, roster=["007", "008"])
    week.grade(HEADINGS, f"070,{RIGHT}", name="late.csv")
    held = json.loads(week.grade(HEADINGS, f"008,{RIGHT}", name="late.csv", options=["--json"]))
    assert [it["student"] for it in held["held"]] == ["070"] and week.scores() == {"008": 10}


@pytest.mark.parametrize("who", ["", "Sample Twin"])
def test_a_held_script_stays_when_one_with_similar_answers_is_saved_over_it(week, who):
    week.grade("name,1a,1b,1c", f"{who},2,0,yes,1", name="late.csv")
    other = "id,name,1a,1b,1c", 's2,Sample Twin,"2,0",yes,7'
    assert "H1," in week.grade(*other, name="late.csv")


@pytest.mark.parametrize(
    ("wrong", "mended"),
    [
        (",008,Sample One", ",007,Sample One"),
        (",,", ",007,"),
        ("2026-05-01 10:00,008,", "2026-05-01 10:00,007,"),
    ],
)
def test_a_row_whose_student_is_mended_leaves_nothing_behind(week, wrong, mended):
    for who in (wrong, mended):
        week.grade("Timestamp,student,name,1c", f"{who},1", ",009,Sample Nine,2")
    assert week.scores() == {"007": 3, "009": 0}


def test_mending_an_id_frees_the_classmate_who_has_it(week):
    week.grade("student,name,1c,1e", "008,Sample One,1,7/8", "009,Sample Nine,2,")
    late = week.save("late.csv", "student,name,1c", "008,Other Person,1")
    assert "Held" in week.run("grade", late)
    mended = "student,name,1c,1e", "007,Sample One,1,7/8", "009,Sample Nine,2,"
    assert "Held" not in week.grade(*mended, options=[late])
    assert week.scores() == {"007": 5, "008": 3, "009": 0}


def test_correcting_the_id_of_a_held_row_ends_the_hold(tmp_path):
    week = Class(tmp_path, roster=["007", "008"])
    assert "Held" in week.grade("student,1c", "070,1", "008,2")
    assert "Held" not in week.grade("student,1c", "007,1", "008,2")


def test_a_held_script_is_assigned_discarded_and_brought_back(tmp_path):
    week = Class(tmp_path, roster=["007", "008"])
    rows = "student,sheet,1c", f"007,{week.codes[1]},1", "070,,1"
    assert "H1, responses.csv, row 2" in week.grade(*rows)
    assert week.scores() == {}
    week.adjust("--assign", "H1=7", "--discard", "H2")
    assert "Held" not in week.grade(*rows) and week.scores() == {"007": 3}
    assert "H1," in week.run("adjust", "--undo", 1) and week.scores() == {}


@pytest.mark.parametrize("mended", [("007,1,7/8", "008,,7/8"), ("008,,7/8", "007,1,7/8")])
def test_answers_left_with_a_classmate_are_named_and_can_be_discarded(tmp_path, mended):
    week = Class(tmp_path, roster=["007", "008"])
    week.grade("student,1c,1e", "008,1,7/8")
    assert "adjust --discard S1" in week.grade("student,1c,1e", *mended)
    assert week.scores() == {"007": 5, "008": 5}
    week.adjust("--discard", "S1")
    assert "--discard" not in week.grade() and week.scores() == {"007": 5, "008": 2}
    assert "No script counts as S1" in week.adjust("--discard", "S1", status=1)


def test_a_corrected_answer_or_another_column_leaves_nothing_to_discard(week):
    for rows in [("student,1c", "a,2"), ("student,1c", "a,1"), ("student,1e", "a,7/8")]:
        assert "--discard" not in week.grade(*rows)


def test_fresh_names_the_answers_that_another_folder_still_brings(week):
    week.grade("student,1e", "a,7/8", name="trial.csv", options=["-o", week.folder / "trial"])
    assert "adjust --discard S1" in week.grade("student,1c", "a,1", options=["--fresh"])


def test_a_copy_filed_under_a_classmate_does_not_displace_the_original(tmp_path):
    week = Class(tmp_path, roster=["007", "008"])
    for folder in ("007", "008"):
        week.save(f"in/{folder}/answers.txt", "Student: 007", "1(c) 1")
    for _ in range(2):
        assert "1 script" in week.run("grade", tmp_path / "in") and week.scores() == {"007": 3}


def test_a_sheet_code_in_one_of_a_students_files_serves_for_the_others(week):
    worksheet(week.folder, "--versions", "2", "--force")
    code = load_key(week.folder).papers[0].id
    for name in ("ann", "ben"):
        week.save(f"in/{name}/part1.txt", f"Sheet: {code}", "Q1 rss: 1")
        week.save(f"in/{name}/part2.txt", "Q1 objective: 2")
    assert "Held" not in week.run("grade", week.folder / "in")
    assert list(week.scores()) == ["ann", "ben"]


def test_an_exact_id_wins(tmp_path):
    week = Class(tmp_path, roster=["007", "7"])
    assert "could be" in week.grade("student,1c", "007,1", "7,2", "07,1")
    assert week.scores() == {"007": 3, "7": 0}


def test_an_override_is_set_aside_when_its_answer_changes(week):
    week.grade("student,1c", "a,see over")
    week.override("a,Q1 lambda,,3,Legible on paper")
    week.grade()
    assert "Decisions set aside" in week.grade("student,1c", "a,5") and week.scores() == {"a": 0}
    week.override("a,1(c),,3.0,Legible on paper")  # only respelt, as a spreadsheet might
    assert "Decisions set aside" in week.grade()
    week.override("a,Q1 lambda,,1,Right method")
    assert "set aside" not in week.grade() and week.scores() == {"a": 1}
    week.override()
    assert "1 -> 0 (override removed)" in week.grade()


def test_an_override_applies_as_soon_as_its_script_is_assigned(tmp_path):
    week = Class(tmp_path, roster=["007", "008"])
    week.override("007,1e,,2,Seen")
    assert "not used" in week.grade("student,1c", "007,1,stray")
    assert "not used" not in week.adjust("--assign", "H1=007")
    assert week.scores(column="Q1 rss") == {"007": 2}


def test_an_override_whose_student_has_gone_is_reported(week):
    week.override("008,1e,,2,Seen")
    week.grade("student,name,1c", "008,Sample One,1", "009,Sample Nine,2")
    assert "not used" in week.grade("student,name,1c", "007,Sample One,1", "009,Sample Nine,2")


def test_a_lost_file_of_overrides_is_written_again(week):
    week.override("007,1e,,1.5,- Nearly", "007,1c,+1,,Misread")
    week.grade("student,1c,1e", "007,7,1")
    (week.folder / "overrides.csv").unlink()
    assert "Overrides restored" in week.grade()
    assert "changed" not in week.grade() and week.scores() == {"007": 4.5}
    week.override()
    week.grade()
    assert week.scores() == {"007": 0}


def test_a_faulty_mark_added_to_an_override_is_refused(week):
    week.override("a,1c,1,,Misread")
    week.grade("student,1c", "a,7")
    week.override("a,1c,1,two,Misread")
    assert "'two' is not a mark" in week.grade(status=1)


def test_an_override_judges_the_answer_that_its_writer_saw(week):
    week.grade("student,1c", "a,see over")
    week.override("a,Q1 lambda,,0,Nothing overleaf")
    assert "Decisions set aside" in week.grade("student,1c", "a,1") and week.scores() == {"a": 3}


def test_a_faulty_override_keeps_the_scripts_of_that_run_out_too(week):
    week.grade("student,1c", "a,1")
    week.override("a,Q1 lambda,,9,Too many")
    week.grade("student,1c", "b,1", name="late.csv", status=1)
    week.override()
    week.grade()
    assert week.scores() == {"a": 3}


def test_marks_typed_for_a_written_part_are_announced_and_can_be_taken(tmp_path):
    week = Class(tmp_path, WITH_ESSAY)
    assert '--typed-marks "Q1 why"' in week.grade("student,1f", "a,2.5", "b,9", "c,Because")
    week.adjust("--typed-marks", "1f")
    assert week.scores() == {"a": 2.5, "b": 0, "c": 0}
    week.run("adjust", "--undo", 1)
    assert week.scores()["a"] == 0


def test_a_student_with_only_written_parts_has_a_row(tmp_path):
    week = Class(tmp_path / "mixed", WITH_ESSAY, roster=["007", "008", "009", "010"])
    week.override("008,Q1 why,,2,On paper", "009,Q1 why,,1,On paper")
    week.grade("student,1c,1f", "007,,Because", "008,,", "010,,")
    assert week.scores() == {"007": 0, "008": 2, "009": 1}
    essays = Class(tmp_path / "essays", replace(PROBLEM, parts=WITH_ESSAY.parts[-1:]))
    assert "1 pending" in essays.grade("student,Q1 why", "a,") and essays.scores() == {"a": 0}


def test_old_answers_are_never_marked_against_a_new_key(week):
    worksheet(week.folder, "--seed", "1", "--force")
    week.grade("student,Q1 rss", "a,3")
    week.override("a,Q1 rss,,1,Seen")
    week.grade()
    worksheet(week.folder, "--seed", "2", "--force")
    assert "Nothing has been graded" in week.grade(status=1)
    assert "answered an earlier key" in week.grade("student,Q1 rss", "a,3", "b,4")
    assert list(week.scores()) == ["b"]
    old = sorted(week.folder.glob("key-*.json"), key=lambda path: path.stat().st_mtime)[-1]
    assert (
        CliRunner().invoke(main, ["grade", str(old), "-o", str(week.folder / "old")]).exit_code == 0
    )
    assert week.scores("old/marks.csv") == {"a": 1}


def test_old_answers_are_held_where_a_new_key_keeps_only_its_first_paper(week):
    for names in (["a", "b"], ["a", "c", "b"]):
        roster = week.save("roster.csv", "student", *names)
        worksheet(week.folder, "--seed", "1", "--force", "--roster", str(roster))
        week.grade("student,Q1 rss", "a,3", "b,4")
    assert "answered an earlier key" in week.grade("student,Q1 rss", "a,3", "b,4")
    assert list(week.scores()) == ["a"]


def test_adjusting_an_earlier_key_leaves_the_results_of_the_new_one(week):
    week.grade("student,1c", "a,1")
    worksheet(week.folder, "--force")
    week.grade("student,Q1 rss", "b,3")
    (old,) = week.folder.glob("key-*.json")
    line = ["adjust", str(old), "--drop", "1a", "--reason", "A sample reason"]
    assert CliRunner().invoke(main, line).exit_code == 0 and list(week.scores()) == ["b"]


def test_the_same_problems_made_again_keep_their_answers_and_overrides(week):
    worksheet(week.folder, "--seed", "1", "--force")
    week.override("a,Q1 rss,,1,Seen")
    week.grade("student,Q1 rss", "a,3")
    worksheet(week.folder, "--seed", "1", "--force")
    week.grade()
    assert week.scores() == {"a": 1}


def test_each_folder_of_results_holds_those_graded_into_it(week):
    week.grade("student,1c", "a,1", "b,", options=["-o", week.folder / "monday"])
    week.grade("student,1c", "a,", "b,1", name="2.csv", options=["-o", week.folder / "friday"])
    (week.folder / "monday").rename(week.folder / "moved")
    week.grade("student,1c", "c,1", name="late.csv", options=["-o", week.folder / "moved"])
    week.adjust("--marks", "1c=4")
    assert week.scores("moved/marks.csv") == {"a": 4, "c": 4}
    assert week.scores("friday/marks.csv") == {"b": 4}
    week.grade()
    assert week.scores() == {"a": 4, "b": 4, "c": 4}


def test_adjusting_leaves_a_folder_that_another_class_has_taken_over(week, tmp_path):
    week.grade("student,1c", "a,1", options=["-o", tmp_path / "out"])
    Class(tmp_path / "next", SECOND).grade("student,1c", "b,4", options=["-o", tmp_path / "out"])
    assert "No folder of results was found" in week.adjust("--drop", "1a")
    assert list(week.scores("../out/marks.csv")) == ["b"]


@pytest.mark.parametrize("tables_taken", [False, True])
def test_adjusting_a_copy_leaves_the_originals_outside_folder(week, tmp_path, tables_taken):
    out = tmp_path / "out"
    week.grade("student,1c", "a,1", options=["-o", out])
    for name in ("marks.csv", "report.html") * tables_taken:
        (out / name).unlink()
    before, copied = contents(out), week.copied(tmp_path / "copy")
    assert f"{out} was left" in copied.adjust("--marks", "1c=5")
    assert contents(out) == before
    week.adjust("--marks", "1c=4")
    assert week.scores("../out/marks.csv") == {"a": 4}


def test_an_outside_folder_follows_a_move_together_or_when_it_is_named_again(tmp_path):
    week = Class(tmp_path / "week5").copied(tmp_path / "term/week5")
    week.grade("student,1c", "a,1", options=["-o", tmp_path / "term/out"])
    week.folder = (tmp_path / "term").rename(tmp_path / "autumn") / "week5"
    week.adjust("--marks", "1c=4")
    assert week.scores("../out/marks.csv") == {"a": 4}
    week.folder = week.folder.rename(tmp_path / "autumn/fifth")
    week.grade(options=["-o", tmp_path / "autumn/out"])
    week.adjust("--marks", "1c=5")
    assert week.scores("../out/marks.csv") == {"a": 5}


def test_fresh_starts_again_from_the_responses_given(week):
    week.grade(HEADINGS, f"a,{RIGHT}", f"b,{RIGHT}")
    week.grade("student,1c", "a,1", name="new.csv", options=["--fresh"])
    week.grade()
    assert week.scores() == {"a": 3}


def test_a_run_that_stops_withholding_the_answers_says_so(week):
    week.grade("student,1c", "a,1", options=["--withhold"])
    assert "feedback shows them" in week.grade("student,1c", "b,1", name="late.csv")
    assert "feedback shows them" not in week.grade()


def test_a_late_script_rewrites_only_its_own_feedback(week):
    week.grade("student,1c", "a,1", "b,1")
    (week.folder / "feedback/b.html").write_text("edited")
    before = (week.folder / "feedback/a.html").stat()
    week.grade("student,1c", "c,1", name="late.csv")
    assert os.path.samestat(before, (week.folder / "feedback/a.html").stat())
    assert [path.read_text() for path in week.folder.glob("earlier-*/feedback/*")] == ["edited"]
    week.grade("student,1c", "d,1", name="late.csv", options=["--withhold"])
    assert "Worked solution" not in week.page("feedback/a.html")


def test_the_workbook_and_the_mail_merge_agree_with_the_table(tmp_path):
    week = Class(tmp_path, roster=["007", "=8"])
    week.grade("student,1c", "007,1", "=8,2")
    rows = list(openpyxl.load_workbook(tmp_path / "marks.xlsx").active.iter_rows(min_row=2))
    assert [(row[0].value, row[0].data_type, row[1].value) for row in rows] == [
        ("007", "s", 3),
        ("=8", "s", 0),
    ]
    assert (
        week.page("mail-merge.csv")
        .splitlines()[1]
        .startswith("sample007@example.org,Sample Student 007,3,feedback/007.html")
    )


def test_responses_called_marks_xlsx_are_graded_and_left_alone(week):
    book = openpyxl.Workbook()
    book.active.append(["student", "1c"])
    book.active.append(["a", "1"])
    book.save(path := week.folder / "marks.xlsx")
    before = path.read_bytes()
    week.run("grade", path)
    assert path.read_bytes() == before and week.scores() == {"a": 3}


def test_files_are_told_apart_on_a_drive_where_every_inode_is_zero(week, monkeypatch):
    week.grade("student,1c", "a,1")
    real = Path.stat

    def no_inode(path, **options):
        mode, _, *rest = real(path, **options)
        return os.stat_result((mode, 0, *rest))

    monkeypatch.setattr(Path, "stat", no_inode)
    week.grade("student,1c", "b,1", name="late.csv")
    assert "would replace it" in week.grade("student,1c", "c,1", name="marks.csv", status=1)


@pytest.mark.parametrize(
    ("choice", "scores"), [("issued", [0, 2]), ("corrected", [2, 0]), ("either", [2, 2])]
)
def test_a_key_that_the_family_no_longer_gives_is_chosen_by_the_instructor(week, choice, scores):
    stored = json.loads(week.page("key.json"))
    stored["sheets"][0]["problems"][0]["answers"]["rss"] = "5"
    week.save("key.json", json.dumps(stored))
    output = week.grade("student,1e", "a,7/8", "b,5", "c,99")
    assert "issued as 5, and is now worked out as 7/8" in output and "2 pending" in output
    assert "damaged" not in output and set(week.scores().values()) == {0}
    week.adjust("--key", f"Q1 rss={choice}")
    assert list(week.scores().values()) == [*scores, 0]


def test_a_folder_of_version_0_1_opens_whole(week):
    shutil.copytree(SAMPLES / "graded-0.1", week.folder, dirs_exist_ok=True)
    before = {name: week.page(name) for name in ("marks.csv", "resit/marks.csv", "last-marks.json")}
    assert "changed" not in week.grade()
    week.run("grade", "-o", week.folder / "resit")
    assert "Repeated" not in week.run("grade", week.folder / "class.csv")
    assert {name: week.page(name) for name in before} == before
    assert not list(week.folder.glob("marks-*"))


def test_the_overrides_of_version_0_1_count_in_a_course_and_outlive_a_new_key(week):
    shutil.copytree(SAMPLES / "graded-0.1", week.folder, dirs_exist_ok=True)
    week.run("course", "-o", week.folder / "term")
    assert week.scores("term/course.csv", "week")["007"] == 12.5
    worksheet(week.folder, "--force")
    (old,) = week.folder.glob("key-*.json")
    CliRunner().invoke(main, ["grade", str(old), "-o", str(week.folder / "old")])
    assert week.scores("old/marks.csv")["007"] == 12.5


def test_a_course_is_not_made_while_an_override_waits(week):
    week.grade("student,1c", "a,7")
    week.override("a,1c,,3,On appeal")
    assert "has been edited" in week.run("course", "-o", week.folder / "term", status=1)


def test_adjusting_a_folder_of_version_0_1_gives_away_no_answers(week):
    shutil.copytree(SAMPLES / "graded-0.1", week.folder, dirs_exist_ok=True)
    assert "withholds the answers" in week.adjust("--full-marks", "Q3")
    assert "Worked solution" not in week.page("feedback/007.html")


def test_a_newer_or_damaged_record_is_refused_and_left_alone(week):
    week.grade("student,1c", "a,1")
    with sqlite3.connect(path := week.folder / "record.sqlite") as database:
        database.execute("PRAGMA user_version = 99")
    assert "Upgrade ridgequiz" in week.grade(status=1)
    path.write_bytes(b"not a record" * 100)
    assert "is damaged" in week.grade(status=1) and path.read_bytes() == b"not a record" * 100


def test_no_script_is_recorded_against_damaged_numbers(tmp_path):
    worksheet(folder := tmp_path / "week", "--versions", "2", "--seed", "1")
    sound = (folder / "key.json").read_text()
    first, second = (damaged := json.loads(sound))["sheets"]
    second["problems"][0]["given"]["xty"][0] = "x"
    (folder / "key.json").write_text(json.dumps(damaged))
    responses = tmp_path / "responses.csv"
    responses.write_text(f"student,sheet,1a\na,{first['id']},1\nb,{second['id']},1\n")
    refused = CliRunner().invoke(main, ["grade", str(folder), str(responses)])
    assert f"damaged: sheet {second['id']}" in refused.output
    (folder / "key.json").write_text(sound)
    assert "Nothing has been graded" in CliRunner().invoke(main, ["grade", str(folder)]).output


def test_a_migration_that_fails_leaves_the_version_before_it(week, monkeypatch):
    week.grade("student,1c", "a,1")
    before = (week.folder / "record.sqlite").read_bytes()

    def half_done(database, *_):
        database.execute("CREATE TABLE more (a)")
        database.execute("no such statement")

    monkeypatch.setattr(record_file, "MIGRATIONS", [*record_file.MIGRATIONS, half_done])
    week.grade(status=1)
    assert (week.folder / "record.sqlite").read_bytes() == before


def test_a_record_that_stays_locked_refuses_with_a_message(week, monkeypatch):
    week.grade("student,1c", "a,1")
    monkeypatch.setattr(record_file, "_PATIENCE", 0)
    other = sqlite3.connect(week.folder / "record.sqlite", isolation_level=None)
    other.execute("BEGIN IMMEDIATE")
    assert "being changed by another command" in week.grade("student,1c", "b,1", status=1)
    other.close()


def test_a_full_disk_leaves_the_record_as_it_was(week, monkeypatch):
    week.grade("student,1c", "a,1")
    connect = sqlite3.connect

    def with_no_room(*arguments, **options):
        (database := connect(*arguments, **options)).execute("PRAGMA max_page_count = 1")
        return database

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", with_no_room)
        assert "Free some space" in week.grade(
            "student,1c", *[f"s{n},1" for n in range(99)], status=1
        )
    week.grade()
    assert week.scores() == {"a": 3}


def test_only_the_papers_that_are_needed_are_solved(tmp_path):
    week = Class(tmp_path, PROBLEM, SECOND, roster=["007", "008"])
    stored = json.loads(week.page("key.json"))
    stored["sheets"][1]["problems"][1]["given"]["xtx"] = [["1"]]
    week.save("key.json", json.dumps(stored))
    week.grade("student,1c", "007,1")
    assert "problem 2" in week.grade("student,1c", "008,1", status=1)


def test_the_sample_of_version_1_opens_whole(week):
    """It has scripts typed, scanned and held, rubric ticks, an override and adjustments."""
    shutil.copytree(SAMPLES / "record-1", week.folder, dirs_exist_ok=True)
    before = week.page("marks.csv")
    (week.folder / "marks.csv").unlink()
    assert "2 scripts" in week.grade() and week.page("marks.csv") == before
    assert "Elegant" in week.page("feedback/s1.html")
    assert "1. drop Q1 active [undone]" in week.run("adjust", "--list")
    assert len(list(week.folder.glob("attachments/H*/*.png"))) == 1
