import os
import sys
import unicodedata
from datetime import datetime
from pathlib import Path

import pytest
from handed_in import PHOTO, key_for, read, read_one, typed, word_file, written, zipped
from response_files import BOUND

from ridgequiz import limits
from ridgequiz.errors import BadInput
from ridgequiz.marking.marker import mark_response
from ridgequiz.papers.paper import Student
from ridgequiz.papers.roster import Roster, read_roster
from ridgequiz.submissions.slots import outline_of, slots_for
from ridgequiz.submissions.submission import MOODLE_FOLDER

CASES = Path(__file__).parents[1] / "cases" / "submissions"
ANN, BEN = Student("001", "Ann Alder", "ann@example.org"), Student("002", "Ben Birch", "ben@x.org")
HELD, NOBODY = "held", "nobody"


def content_of(name):
    if name.endswith((".jpg", ".pdf")):
        return PHOTO
    return "2c 1" if Path(name).stem in ("q2", "2", "rest") else "1c 1"


def filed(tmp_path, names, key=None):
    """Return whom each file is filed under, which a folder and a zip must agree on."""
    files = {name: content_of(name) for name in names}
    for name, content in files.items():
        written(tmp_path / "box" / name, content)
    results = [
        {
            it.source.partition("/")[2]: (
                HELD if it.fault else it.filed_under.id if it.filed_under else NOBODY
            )
            for it in read(path, key)[0]
        }
        for path in (tmp_path / "box", written(tmp_path / "box.zip", zipped(files)))
    ]
    assert results[0] == results[1]
    return results[0]


CLEAR = [
    {"ann/w5/answers.txt": "ann", "ben/w5/answers.txt": "ben"},
    {"ann/q1.txt": "ann", "ben/q1.txt": "ben", "ben/q2.txt": "ben"},
    {"ann/q1.txt": "ann"},
    {"ann/Week 5/Question 1.txt": "ann", "ann/Week 5/holiday.jpg": "ann", "ann/IMG_1.jpg": "ann"},
    {"tutorial1/ann.txt": "ann", "tutorial2/ben.txt": "ben"},
    {"Group A/ann/answers.txt": "ann", "groupB/ben/1(c).txt": "ben"},
    {"q1/ann.txt": "ann", "q1/ben.txt": "ben", "q2/ann.txt": "ann"},
    {"ann/stats/mine.txt": "ann", "ben/stats/mine.txt": "ben"},
    {"ann/1.txt": "ann", "ann/2.txt": "ann", "ben/1.txt": "ben"},
    {"ann/answers.txt": "ann", "ann/rest.txt": "ann", "ben/oddly.txt": "ben"},
    {"ann/answers.txt": "ann", "ann/answers (1).txt": "ann", "ben/scan.pdf": "ben"},
    {"smith/ann.txt": "ann", "smith/ben.txt": "ben", "jones/cy.txt": "cy"},
    {"ann_hw5.txt": "ann", "ben - quiz 5.txt": "ben", "am123.txt": "am123", "w1234.txt": "w1234"},
    {"ann/ann_stats.txt": "ann", "ben/ben_stats.txt": "ben"},
    {"ann.jpg": "ann", "ben.pdf": "ben"},
]


@pytest.mark.parametrize("rostered", [False, True])
@pytest.mark.parametrize("wrapper", ["", "stat2001/", "box/"])
@pytest.mark.parametrize("listing", CLEAR)
def test_the_listing_says_whose_each_file_is(tmp_path, listing, wrapper, rostered):
    expected = {wrapper + name: student for name, student in listing.items()}
    if wrapper == "stat2001/" and not rostered and len(set(listing.values())) == 1:
        expected = dict.fromkeys(expected, HELD)  # either name may be the student's
    assert filed(tmp_path, expected, key_for(ANN, BEN) if rostered else None) == expected


@pytest.mark.parametrize(
    "listing",
    [
        {"smith/ann.txt": "ann", "jones/ben.txt": "ben"},
        {"ann/foo.txt": "ann", "ben/bar.txt": "ben"},
        dict(
            zip(
                ["x/ann.txt", "x/ben.txt", "y/ann.txt", "y/ben.txt"],
                ["ann", "ben"] * 2,
                strict=True,
            )
        ),
    ],
)
def test_what_only_a_roster_settles_is_held_without_one(tmp_path, listing):
    assert filed(tmp_path, listing) == dict.fromkeys(listing, HELD)
    assert filed(tmp_path, listing, key_for(ANN, BEN)) == listing


@pytest.mark.parametrize(
    "listing",
    [
        {"ann/ben.txt": HELD, "ann/q2.txt": "ann"},
        {"zed/1.txt": "zed", "zed/2.txt": "zed"},
        {"2/ann.txt": "ann"},
        {"stats/answers.txt": NOBODY, "stats/answers (1).txt": NOBODY},
        {"stats/answers.txt": NOBODY, "stats/ann.txt": "ann"},
    ],
)
def test_work_is_not_given_to_a_classmate_on_a_guess(tmp_path, listing):
    assert filed(tmp_path, listing, key_for(ANN, BEN)) == listing


def test_an_unclear_path_is_no_fault_in_a_file_that_names_its_student(tmp_path):
    files = {"x/y.txt": "Name: Ann Alder\n1c 1", "u/v.txt": "1c 1"}
    (named, unnamed), _ = read(written(tmp_path / "in.zip", zipped(files)))
    assert (named.student.name, named.filed_under, named.fault) == ("Ann Alder", None, "")
    assert "in.zip/u/v.txt may be from 'u' or 'v'" in unnamed.fault


def test_the_folder_round_what_is_given_counts_only_on_the_roster(tmp_path):
    file = written(tmp_path / "ann" / "w5" / "q1.txt", "1c 1")
    for path in (file, tmp_path / "ann"):
        assert read(path, key_for(ANN))[0][0].filed_under.id == "ann"
        assert read(path)[0][0].filed_under is None
    assert read_one(tmp_path, "ann/zed.txt", "1c 1", key_for(ANN)).filed_under.id == "zed"


def test_nothing_in_a_zip_is_dropped(tmp_path):
    kept = {"photo.jpg": PHOTO, "hello.txt": b"Dear marker", "cut.xlsx": b"PK\3\4", "none.txt": b""}
    kept |= {"cut.zip": b"PK\3\4", "cut.docx": word_file("<w:p>"), "paper.html": b"<p>1(a) Find b"}
    files = [(f"ann/{name}", content) for name, content in kept.items()]
    files += [("../ann\\q1.txt", "1c 1"), ("ann/q1.txt", "1c 2"), ("__MACOSX/ann/._q1.txt", "")]
    submissions, notices = read(written(tmp_path / "in.zip", zipped(files)))
    assert {it.filed_under.id for it in submissions} == {"ann"}
    assert dict(file for it in submissions for file in it.attachments) == kept
    assert [it.texts for it in submissions if it.texts] == [["1"], ["2"]]
    assert len({it.source for it in submissions}) == len(submissions)
    assert "cut.xlsx is damaged" in notices


def test_zips_inside_a_zip_are_read_within_one_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_BYTES", 5000)
    inner = zipped({"w5/q1.txt": "1c 1" + " " * 3000})
    path = written(tmp_path / "in.zip", zipped({"ann/work.zip": inner, "ben.zip": inner}))
    (ann, ben), notices = read(path)
    assert (ann.filed_under.id, ann.texts) == ("ann", ["1"])
    assert (ben.filed_under.id, ben.attachments) == ("ben", (("ben.zip", inner),))
    assert "ben.zip unpacks to over the limit" in notices


def test_zips_are_opened_only_so_deep(tmp_path):
    content = zipped({"q1.txt": "1c 1"})
    for _ in range(9):
        content = zipped({"ann.zip": content})
    (submission,), notices = read(written(tmp_path / "in.zip", content))
    assert submission.attachments and "too many zips" in notices


def test_a_file_that_cannot_be_opened_is_held(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_BYTES", 5)
    written(tmp_path / "ann" / "photo.jpg", PHOTO)
    (submission,), _ = read(tmp_path)
    assert submission.filed_under.id == "ann" and "over the limit" in submission.fault


def test_a_photo_named_on_its_own_is_refused(tmp_path):
    with pytest.raises(BadInput, match="neither text nor a workbook"):
        read_one(tmp_path, "ann.jpg", PHOTO)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_names_in_latin_1_become_unicode(tmp_path):
    folder = tmp_path / os.fsdecode("año".encode("latin-1"))
    file = written(folder / os.fsdecode("Muñoz.txt".encode("latin-1")), "1c 1")
    for path, source in [(folder, "año/Muñoz.txt"), (file, "Muñoz.txt")]:
        (submission,), _ = read(path)
        assert (submission.source, submission.filed_under.id) == (source, "Muñoz")
    with pytest.raises(BadInput, match=r"año/gone\.txt cannot be read"):
        read(folder / "gone.txt")


@pytest.mark.skipif(sys.platform == "win32", reason="its zips say that their names are DOS's")
@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_a_zip_need_not_say_how_its_names_are_encoded(tmp_path, encoding):
    name = "Muñoz".encode(encoding)
    content = zipped({"X" * len(name) + ".txt": "1c 1"}).replace(b"X" * len(name), name)
    assert read_one(tmp_path, "in.zip", content).filed_under.id == "Muñoz"


@pytest.mark.parametrize(
    "name",
    [
        "muñozdíazjosé_2_9001_answers.txt",
        unicodedata.normalize("NFD", "muñozdíazjosé_LATE_2_9001_ben.txt"),
        "muozdazjos_2_9001_q1.txt",
        "munozdiazjose_2_text.html",
    ],
)
@pytest.mark.parametrize("listed", ["José Muñoz-Díaz", "Muñoz Díaz, José"])
def test_canvas_file_names_find_the_roster(tmp_path, name, listed):
    students = [Student("s9", listed), BEN]
    submission = read_one(tmp_path, "in.zip", zipped({name: "1c 1"}), key_for(*students))
    assert Roster(students).find(submission.filed_under) is students[0]


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("blackboard.zip", {"0900001": 10, "0900002": 10}),
        ("moodle-online-text.zip", {"0900001": 10, "0900002": 10}),
        ("microsoft-forms-anonymous.csv", {"0900001": 3, "0900002": 5}),
    ],
)
def test_downloads_from_learning_systems_give_the_right_scores(name, scores):
    students = read_roster(CASES / "brightspace-roster.csv")
    key = key_for(*students)
    submissions, notices = read(CASES / name, key)
    found = {}
    for each in filter(typed, submissions):
        slots = slots_for(each.headings, outline_of(key.papers[0].problems))
        answers = {slot.part_id: text for slot, text in zip(slots, each.texts, strict=True)}
        student = Roster(students).find(each.student or each.filed_under)
        found[student.id] = mark_response(BOUND, answers).score
    assert found == scores
    assert not notices
    assert not any(it.fault or it.attachments or it.notices for it in submissions)


def test_moodles_folders_keep_their_numbers():
    submissions, _ = read(CASES / "moodle-online-text.zip")
    folders = [it.filed_under.accounts[MOODLE_FOLDER] for it in submissions]
    assert folders == ["Ann Alder_55001", "Ben Birch_55002"]


def test_blackboards_receipt_names_the_student_and_keeps_their_comments(tmp_path):
    start = "Week_5_a_alder_attempt_2026-03-03-11-00-00"
    receipt = (
        "Name: Ann Alder (a_alder)\r\nAssignment: Week_5\r\n\r\nSubmission Field:\r\n"
        "<p>1(c) 1</p><p>1(e) 7/8</p>\r\n\r\nComments:\r\nI was ill.\r\n\r\nFiles:\r\nNone.\r\n"
    )
    files = {f"{start}.txt": receipt, f"{start}_ben.jpg": PHOTO}
    (field, photo), _ = read(written(tmp_path / "in.zip", zipped(files)))
    assert field.texts == ["1", "7/8"] and field.attachments
    assert photo.filed_under == Student("a_alder", "Ann Alder", accounts={"username": "a_alder"})
    assert photo.time == datetime(2026, 3, 3, 11)
