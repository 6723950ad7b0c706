"""Queues, rubrics, scans and two markers at once, through the desk's requests."""

from dataclasses import replace
from io import BytesIO

import pytest
from classes import PROBLEM, RIGHT, Class
from desks import COLUMNS, MARKUP, WITH_RUBRIC, Marker, picture, scan
from handed_in import written
from openpyxl import Workbook
from openpyxl.drawing.image import Image
from pypdf import PdfReader

from ridgequiz.answers.shapes import RubricItem
from ridgequiz.exact import Rational
from ridgequiz.gradebook.ledger import Ledger
from ridgequiz.gradebook.rubrics import Rubrics
from ridgequiz.gradebook.student_marks import ScriptMarker
from ridgequiz.model.part import written_part
from ridgequiz.papers.key_file import key_bytes
from ridgequiz.papers.paper import Key, Paper, Student


def marks(group, column="Q1 why"):
    """Return the marks that `grade` works out afresh from the record."""
    group.grade(options=["--feedback", "none"])
    return group.scores(column=column)


def mark_all(marker, **by_student):
    marker.next()
    while marker.students:
        marker.save(**by_student[marker.students[0]])


def test_identical_answers_are_decided_once_in_an_order_that_outlasts_a_restart(group, sit, ann):
    first, order = ann.next(), []
    assert sit("Bob", restart=True).next() == first
    while ann.students:
        order.append(ann.students)
        ann.save(ticks=[1])
    assert sorted(order) == [["s1", "s2"], ["s3"], ["s4"]]
    assert marks(group) == dict.fromkeys(["s1", "s2", "s3", "s4"], 2)
    assert len(sit("Cy").next(apart=True)) == 0


POINTERS = "1a: (2, 0)\n1f: see attached"


def with_photo(folder, student):
    written(folder / student / "answers.txt", POINTERS)
    written(folder / student / "working.png", picture(student))


def with_unowned_photo(folder, student):
    written(folder / f"{student}.txt", POINTERS)
    written(folder / "IMG_4071.png", picture("a page"))


def with_link(folder, student):
    link = f'<p>1a: (2, 0)</p><p>1f: <a href="{student}.pdf">see attached</a></p>'
    written(folder / student / "onlinetext.html", link)


def with_picture_in_workbook(folder, student):
    book, content = Workbook(), BytesIO()
    book.active.append(["student", "1a", "1f"])
    book.active.append([student, "(2, 0)", "see attached"])
    book.active.add_image(Image(BytesIO(picture(student))), "E2")
    book.save(content)
    written(folder / f"{student}.xlsx", content.getvalue())


@pytest.mark.parametrize(
    "hand_in", [with_photo, with_unowned_photo, with_link, with_picture_in_workbook]
)
def test_the_same_words_are_marked_apart_where_there_is_more_to_see(tmp_path, start, hand_in):
    group = Class(tmp_path / "week5", WITH_RUBRIC, roster=["s1", "s2"])
    hand_in(tmp_path / "in", "s1"), hand_in(tmp_path / "in", "s2")
    group.run("grade", tmp_path / "in", "--feedback", "none")
    app, token = start(group.folder)
    ann = Marker(app.test_client(), token, "Ann")
    assert len(ann.next()) == 1
    assert hand_in is with_unowned_photo or "also handed in 1 file" in ann.card
    mark_all(ann, s1={"marks": "3"}, s2={"marks": "1"})
    assert marks(group) == {"s1": 3, "s2": 1}


@pytest.mark.parametrize(
    ("typed", "together"), [("see over", 1), ("voir p. 2", 1), ("-->", 1), ("(5/4; ", 2)]
)
def test_unreadable_answers_are_retyped_together_only_if_all_numbers(group, ann, typed, together):
    group.grade("student,1e", f"s5,{typed}", f"s6,{typed}", name="late.csv")
    assert len(ann.next(queue="Q1 rss")) == together


def test_a_group_can_be_marked_one_at_a_time(ann):
    ann.next(apart=True)
    for _ in range(4):
        assert len(ann.students) == 1
        ann.save(marks="1")


def test_totals_are_kept_between_nothing_and_full_marks_and_comments_reach_feedback(group, ann):
    ann.next()
    ann.edit(text="Elegant", marks="2")
    own = {"ticks": [2], "marks": "2.5", "reason": "Nearly <b>all</b>"}
    mark_all(ann, s1={"ticks": [1, 2, 4]}, s3={"ticks": [3]}, s4=own)
    assert marks(group) == {"s1": 3, "s2": 3, "s3": 0, "s4": 2.5}
    group.grade()
    page = group.page("feedback/s1.html")
    assert "Names the penalty <math" in page and "Elegant" in page and "Sign slip" not in page
    assert "Marked by hand" in page and "Nearly &lt;b&gt;" in group.page("feedback/s4.html")
    group.grade(options=["--feedback", "pdf"])
    assert "−1 Sign slip" in PdfReader(group.folder / "feedback/s3.pdf").pages[0].extract_text()


def test_editing_an_item_rescores_everyone_who_has_it_and_can_be_undone(group, sit, ann):
    mark_all(ann, s1={"ticks": [1]}, s3={"ticks": [2]}, s4={"ticks": [1], "marks": "3"})
    ann.post("results", {"feedback": "html"})
    ann.open("s3", "Q1 why")
    assert "3 students rescored: 2 marks changed" in ann.edit(1, text="New", marks="0.5")["said"]
    assert "Out of date" in ann.get("results").text
    ann.post("results", {})
    assert group.scores(column="Q1 why") == {"s1": 0.5, "s2": 0.5, "s3": 1, "s4": 3}
    assert "New" in group.page("feedback/s2.html")
    ann.edit(2, remove=True)
    assert marks(group)["s3"] == 0
    later = sit(restart=True)
    later.post("undo", later.seat)
    later.post("undo", later.seat)
    assert marks(group) == {"s1": 2, "s2": 2, "s3": 1, "s4": 3}


def test_a_rubric_can_count_down_and_follows_a_change_in_what_the_part_is_worth(group, ann):
    mark_all(ann, s1={"ticks": [3]}, s3={"ticks": [3]}, s4={"marks": "0"})
    ann.open("s1", "Q1 why")
    assert "3 marks changed" in ann.edit(from_full=True)["said"]
    group.adjust("--marks", "Q1 why=6")
    assert marks(group) == {"s1": 4, "s2": 4, "s3": 4, "s4": 0}


def test_two_edits_of_one_item_do_not_silently_replace_each_other(sit, ann):
    bob = sit("Bob")
    ann.next(), bob.next()
    ann.edit(1, text="Hers", marks="1")
    refusal = bob.edit(1, 400, text="His", marks="2")
    assert "Ann has just changed this item to “Hers”" in refusal["message"]
    bob.edit(1, text="His", marks="2", revision=refusal["revision"])


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({}, "Tick an item"),
        ({"marks": "4"}, "from 0 to 3"),
        ({"marks": "1", "reason": "x" * 2001}, "2,000"),
    ],
)
def test_a_verdict_that_decides_nothing_is_refused(ann, entry, message):
    ann.next()
    assert message in ann.save(status=400, **entry)["message"]


def test_an_unreadable_answer_is_previewed_and_marked_with_follow_through(group, ann):
    assert ann.next(queue="Q1 beta") == ["s4"]
    assert "Correct" in ann.post("preview", ann.shown[0] | {"answer": "1.25, 0.25"})["html"]
    assert 'class="unread"' in ann.post("preview", ann.shown[0] | {"answer": "(1,"})["html"]
    ann.save(answer="(1,", status=400)
    assert ann.save(answer="1.25, 0.25") and not ann.students
    assert marks(group, "score")["s4"] == 10


def test_two_markers_never_meet_and_undo_only_their_own(group, sit, ann):
    bob, cy, di = sit("Bob"), sit("Cy"), sit("Di")
    seen = [ann.next(), bob.next(), cy.next()]
    assert sorted(seen) == [["s1", "s2"], ["s3"], ["s4"]]
    assert not di.next() and "with another marker" in di.card
    assert ann.next() == seen[0]
    ann.save(ticks=[1], reason="Kept for a second look"), bob.save(ticks=[2])
    ann = sit(restart=True)
    ann.post("undo", ann.seat)
    assert ann.students == seen[0] and "Kept for a second look" in ann.card
    assert "nothing to undo" in ann.post("undo", ann.seat, 400)["message"]
    assert [marks(group)[it[0]] for it in seen] == [0, 1, 0]


def test_looking_ahead_claims_nothing(sit, ann):
    first = ann.next()
    ann.post("ahead", ann.seat)
    assert sit("Bob").next() and sit("Cy").next() and ann.next() == first


def test_papers_share_an_authored_familys_rubric_whatever_numbers_its_prompt_has():
    def rubric_id(prompt, definition=None):
        family = replace(PROBLEM.family, definition=definition)
        problem = replace(PROBLEM, family=family, parts=(written_part("why", prompt, "So.", 1),))
        return Rubrics().of(problem, "why").id

    assert rubric_id("Why 1?") != rubric_id("Why 2?")
    assert rubric_id("Why 1?", "{}") == rubric_id("Why 2?", "{}")


def test_an_answer_that_a_closed_page_held_is_given_out_again(sit, ann, monkeypatch):
    monkeypatch.setattr("ridgequiz.workflows.desk_claims._SECONDS", -1)
    assert ann.next() == sit("Bob").next()


def test_a_stale_save_is_refused_with_both_versions_and_a_repeated_one_is_harmless(group, sit, ann):
    bob = sit("Bob", restart=True)  # at a second desk, which knows nothing of the first
    (student, *_) = ann.next()
    assert bob.next() == ann.students
    ann.save(ticks=[1])
    ann.post("save", ann.sent)
    refusal = bob.save(ticks=[2], status=409)
    assert all(words in refusal["html"] for words in ("Ann", "Names the penalty", "Concludes"))
    assert marks(group)[student] == 2
    bob.post("save", bob.sent | {"revision": refusal["revision"]})
    assert marks(group)[student] == 1
    assert bob.get(f"student?id={student}").text.count("Undo this decision") == 2


def test_a_save_on_an_answer_that_has_since_changed_is_refused(group, ann):
    ann.open("s3", "Q1 why")
    group.grade(COLUMNS, f"s3,{RIGHT},Second thoughts", name="late.csv")
    assert "Second thoughts" in ann.save(ticks=[1], status=409)["html"]


def test_what_is_set_aside_waits_through_a_restart(sit, ann):
    first = ann.next()
    ann.save(set_aside=True)
    assert ann.students != first
    ann = sit(restart=True)
    assert ann.next(aside=True) == first
    ann.post("undo", ann.seat)
    assert not sit("Bob").next(aside=True)


def test_a_save_neither_replays_the_record_nor_marks_other_students(ann, monkeypatch):
    ann.next(queue="Q1 beta")
    marked, mark = set(), ScriptMarker.mark

    def noting(self, script, decisions=None):
        marked.add(script.student.id)
        return mark(self, script, decisions)

    monkeypatch.setattr(Ledger, "__init__", None)
    monkeypatch.setattr(ScriptMarker, "mark", noting)
    ann.save(answer="(1, 1)")
    assert marked == {"s4"}


def test_students_text_stays_text(ann):
    ann.open("s3", "Q1 why")
    ann.save(marks="1", reason=MARKUP)
    for page in (ann.card, ann.get("student?id=s3").text, ann.get("marked?part=Q1 why").text):
        assert "&lt;img src=x onerror=alert(1)&gt; $x$ *y*" in page and "<img src=x" not in page


def test_an_appeal_needs_a_reason_and_is_shown_as_a_persons_mark(group, ann):
    group.grade(COLUMNS, f"s5,{RIGHT.replace('7/8', '5')},", name="late.csv")
    ann.open("s5", "Q1 rss")
    assert "Say why" in ann.save(answer="5", marks="2", status=400)["message"]
    ann.save(answer="5", marks="2", reason="Right on the back")
    feedback = ann.get("student/feedback?id=s5").text
    assert "Marked by hand" in feedback and ">Wrong<" not in feedback
    assert marks(group, "Q1 rss")["s5"] == 2
    ann.post("undo-decision", {"number": ann.revision + 2})
    assert marks(group, "Q1 rss")["s5"] == 0 and "Undone by Ann" in ann.get("student?id=s5").text


def test_confident_readings_are_confirmed_together_and_doubtful_ones_alone(group, sit):
    scan(group, "s5", ["lambda"], ls="(2, 0)", active="no", rss="", **{"lambda": "1"})
    scan(group, "s6", ["lambda"], ls="(7, 0)", **{"lambda": "1"})
    ann = sit(queue="readings")
    ann.next()
    assert [it["heading"] for it in ann.shown] == ["Q1 active", "Q1 ls", "Q1 rss"]
    assert ann.save({"answer": "no"}, {"answer": "(2,"}, {}, status=400)["index"] == 1
    ann.save({"answer": "no"}, {"answer": "(2, 0)"}, {"set_aside": True})
    assert ann.next(queue="Q1 rss", aside=True) == ["s5"]
    ann.save(answer="")
    assert len(ann.next(queue="Q1 lambda", aside=False)) == 1  # the same guess, but other ink
    assert 'value="1"' in ann.card and "A digit is unclear." in ann.card
    ann.save(answer="1"), ann.save(answer="1")
    scores = marks(group, "score")
    assert (scores["s5"], scores["s6"]) == (5, 5)
    assert "to read" in ann.get().text and "scanned reading" not in ann.get().text


def test_correcting_a_reading_sends_back_what_followed_from_it(group, sit):
    scan(group, "s5", beta="(1, 1)", rss="2")
    ann = sit(queue="readings")
    ann.next()
    assert [it["heading"] for it in ann.shown] == ["Q1 beta"]
    ann.save(answer="(5/4, 1/4)")
    assert [it["heading"] for it in ann.shown] == ["Q1 rss"]


def test_undo_keeps_an_item_that_another_marker_has_since_ticked(group, sit, ann):
    bob = sit("Bob")
    first = ann.next()
    ann.save(ticks=[1])
    ann.edit(text="Elegant", marks="2")
    (student, *_) = bob.next()
    bob.save(ticks=[4])
    ann.post("undo", ann.seat)
    assert marks(group)[student] == 2 and ann.students == first
    bob.post("undo", bob.seat)
    assert "rubric is undone" in ann.post("undo", ann.seat)["said"] and len(ann.items) == 3


def test_a_rubric_change_from_a_students_page_is_undone_in_its_queue(group, sit, ann):
    mark_all(ann, s1={"ticks": [1]}, s3={"ticks": [1]}, s4={"ticks": [2]})
    ann.open("s1", "Q1 why")
    ann.edit(1, remove=True)
    later = sit(restart=True)
    assert "rubric is undone" in later.post("undo", later.seat)["said"]
    assert marks(group) == {"s1": 2, "s2": 2, "s3": 2, "s4": 1}


def test_a_marker_who_ticks_a_removed_item_is_told_how_to_go_on(sit, ann):
    bob = sit("Bob")
    ann.next(), bob.next()
    bob.edit(1, remove=True)
    assert "Reload the page" in ann.save(ticks=[1], status=400)["message"]


def test_a_persons_mark_is_shown_as_that_beside_the_other_parts(group, ann):
    group.grade(COLUMNS, f"s5,{RIGHT.replace('7/8', '5')},Words", name="late.csv")
    ann.open("s5", "Q1 rss")
    ann.save(answer="5", marks="2", reason="Right on the back")
    ann.open("s5", "Q1 why")
    assert "Marked by hand" in ann.card and ">Wrong<" not in ann.card


def test_the_decided_answers_show_the_ticks_of_each_papers_own_rubric(group, sit):
    def paper(number, prompt):
        part = written_part("why", prompt, "So.", 1, [RubricItem(f"Item {number}", Rational(1))])
        problems = (replace(PROBLEM, parts=(part,)),)
        return Paper(group.codes[number], problems, Student(f"s{number}"))

    papers = paper(1, "Why?"), paper(2, "Why not?")
    (group.folder / "record.sqlite").unlink()
    (group.folder / "key.json").write_bytes(key_bytes(Key(papers)))
    group.grade("student,1a", "s1,Some words", "s2,Other words")
    ann = sit()
    mark_all(ann, s1={"ticks": [1]}, s2={"ticks": [1]})
    page = ann.get("marked?part=Q1 why").text
    assert "Item 1" in page and "Item 2" in page
