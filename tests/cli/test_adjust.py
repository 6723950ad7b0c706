import pytest
from classes import HEADINGS, PROBLEM, RIGHT, SECOND, Class
from pypdf import PdfReader

# b's slip in λ is followed through in β and RSS.
ROWS = f"{HEADINGS},2a", f'a,{RIGHT},"(3, 4)"', 'b,"(2, 0)",yes,2,"(14/15, 4/15)",,'


@pytest.fixture
def week(tmp_path):
    week = Class(tmp_path, PROBLEM, SECOND)
    week.grade(*ROWS)
    assert week.scores() == {"a": 12, "b": 5}
    return week


@pytest.mark.parametrize(
    ("arguments", "scores", "out_of", "said"),
    [
        (["--drop", "Q2"], [10, 5], 10, "Question 2 no longer counts"),
        (["--drop", "Q1 lambda"], [9, 5], 17, "Question 1(c) no longer counts"),
        (["--full-marks", "1(c)"], [12, 8], 20, "Everyone gets full marks for question 1(c)"),
        (["--marks", "Q1 beta=4"], [14, 7], 22, "Question 1(d) is now out of 4"),
        (["--rule", "follow_through=1/2"], [12, 4], 20, "follow-through is now 1/2"),
    ],
)
def test_an_adjustment_moves_marks_is_shown_and_can_be_undone(
    week, arguments, scores, out_of, said
):
    before = week.page("marks.csv"), week.page("feedback/b.html")
    assert "(adjustment: A sample reason)" in week.adjust(*arguments)
    assert list(week.scores().values()) == scores
    assert set(week.scores(column="out_of").values()) == {out_of}
    assert said in week.page("feedback/b.html") and "A sample reason" in week.page(
        "feedback/b.html"
    )
    week.grade(*ROWS)
    assert list(week.scores().values()) == scores
    assert "adjustment undone" in week.run("adjust", "--undo", 1)
    assert (week.page("marks.csv"), week.page("feedback/b.html")) == before
    assert "[undone]" in week.run("adjust", "--list")


def test_a_mark_that_a_person_gave_is_never_shown_as_wrong(week):
    week.adjust("--full-marks", "1(c)")
    page = week.page("feedback/b.html")
    assert "Marked by hand</span> <b>3 / 3" in page and "Wrong</span> <b>3" not in page


def test_the_latest_decision_wins_wherever_it_was_made(week):
    week.override("b,Q1 lambda,,1,A slip")
    week.adjust("--full-marks", "Q1 lambda")
    assert week.scores()["b"] == 8
    week.override("b,Q1 lambda,,1.5,A small slip")
    week.grade()
    assert week.scores()["b"] == 6.5


def test_a_persons_mark_keeps_its_share_when_the_part_is_worth_more(week):
    week.override("b,Q1 lambda,,1.5,A slip")
    week.adjust("--marks", "Q1 lambda=6")
    assert week.table()["b"]["Q1 lambda"] == "3"


def test_a_dropped_part_waits_for_nobody(week):
    assert "1 unreadable" in week.grade("student,2b", "a,see over", name="late.csv")
    assert "To look at" not in week.adjust("--drop", "Q2")


@pytest.fixture
def mixed_up(tmp_path):
    """Three scripts of another class are held, and one of this class from a file of that name."""
    week = Class(tmp_path / "week", roster=["a", "b"])
    week.grade("student,sheet,1c", *[f"{id},NOTOURS,1" for id in "xyz"], name="../other/in.csv")
    week.grade("student,sheet,1c", "a,,1", "q,NOTOURS,2", name="../own/in.csv")
    return week


@pytest.mark.parametrize("path", ["other/in.csv", "../other/in.csv", "{}/other/in.csv"])
def test_a_files_held_scripts_are_discarded_and_brought_back_together(mixed_up, tmp_path, path):
    said = mixed_up.adjust("--discard", path.format(tmp_path))
    assert "discard 3 held scripts from in.csv" in said and "settle them: 1 script." in said
    assert mixed_up.scores() == {"a": 3}
    assert "settle them: 4 scripts." in mixed_up.run("adjust", "--undo", 1)


def test_a_file_to_discard_must_be_the_only_one_that_fits(mixed_up):
    assert "../other/in.csv or ../own/in.csv" in mixed_up.adjust("--discard", "in.csv", status=1)
    for name in ("third/in.csv", ".", ""):
        assert "No script is held" in mixed_up.adjust("--discard", name, status=1)


def test_a_removed_student_stays_out_until_that_is_undone(week):
    assert "b has left the marks" in week.adjust("--remove-student", "b")
    assert "Held" not in week.grade(*ROWS)
    assert list(week.scores()) == ["a"] and not (week.folder / "feedback/b.html").exists()
    assert "was removed" in week.grade("student,1e", "b,1", name="late.csv")
    week.run("adjust", "--undo", 1)
    assert list(week.scores()) == ["a", "b"]


def test_results_are_rewritten_as_they_were_last_asked_for(week):
    week.grade(options=["--withhold", "--feedback", "pdf", "--gradebook", "moodle"])
    week.run("adjust", "--drop", "Q2", "--reason", "#not *taught* $")
    text = " ".join(it.extract_text() for it in PdfReader(week.folder / "feedback/b.pdf").pages)
    assert "#not *taught* $" in text and "Worked solution" not in text
    assert week.page("gradebook-moodle.csv").splitlines()[1:] == ["a,10", "b,5"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--drop", "Q9"], "names no question or part"),
        (["--marks", "Q1=4"], "names no part"),
        (["--marks", "Q1 beta"], "value is missing"),
        (["--marks", "Q1 beta=-1"], "above 0"),
        (["--rule", "folow_through=1"], "Did you mean 'follow_through'"),
        (["--rule", "follow_through=2"], "share from 0 to 1"),
        (["--key", "Q1 beta=mine"], "issued, corrected, either"),
        (["--remove-student", "z"], "No student 'z'"),
        (["--assign", "H9=a"], "No script is held"),
        (["--typed-marks", "1c"], "No answer to Q1 lambda waits"),
        (["--undo", "1"], "no adjustment 1"),
        (["--drop", "Q1", "--full-marks", "Q9"], "names no question"),
    ],
)
def test_a_faulty_adjustment_changes_nothing(week, arguments, cause):
    assert cause in week.adjust(*arguments, status=1)
    assert "no adjustments" in week.run("adjust", "--list")


@pytest.mark.parametrize("arguments", [[], ["--drop", "Q2"], ["--list", "--undo", "1"]])
def test_a_change_needs_a_reason_and_a_command_needs_one_job(week, arguments):
    assert "Give" in week.run("adjust", *arguments, status=2)


def test_there_is_nothing_to_adjust_before_grading(tmp_path):
    assert "Nothing has been graded" in Class(tmp_path).adjust("--drop", "Q1", status=1)
    assert [path.name for path in tmp_path.iterdir()] == ["key.json"]
