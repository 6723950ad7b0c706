import io
import re
import zipfile
from fractions import Fraction

import pytest
from quizzes import (
    REFERENCE_TYPED,
    bank,
    boxes_typed,
    drawn,
    exported,
    fixed,
    in_canvas,
    problem_of,
)
from typing_back import rounded

from ridgequiz.banks.bank import WrittenPart
from ridgequiz.errors import BadInput
from ridgequiz.exact import Rational
from ridgequiz.families import family_names


def archive_of(seed):
    return exported("canvas", bank(drawn("correlated")), 2, seed)[1]


@pytest.mark.parametrize("family", family_names())
def test_the_key_earns_full_marks_in_every_family(family):
    key, (group,) = in_canvas(drawn(family), variants=2)
    assert (group.pick, len(group.items)) == (1, 2)
    for item in group.items:
        problem = problem_of(key, item.code)
        assert item.mark(boxes_typed(problem)) == item.mark(boxes_typed(problem, rounded)) == 1
        assert group.points == Fraction(str(problem.marks))
        assert re.findall(r"\[(gap\d+)\]", item.text) == list(item.blanks)
        assert item.code in item.text and "Worked solution" in item.feedback


def test_no_mistake_or_coarse_answer_is_listed():
    (item,) = in_canvas(fixed())[1][0].items
    assert item.mark(["2", "0", "Yes", "1", "1,25", "0.25", "0.88"]) == 1
    assert item.mark(["0", "2", "no", "1/4", "1.27", "0", "0.9"]) == 0


def test_a_question_asked_twice_has_two_groups_with_no_variant_in_common():
    _, (first, second) = in_canvas(drawn("identity", count=2), variants=5)
    assert len({item.code for item in first.items + second.items}) == 5
    assert first.pick == second.pick == 1


def test_a_written_part_is_an_essay():
    _, (_, group) = in_canvas(fixed(by_hand=(WrittenPart("why", "Why?", "Because.", Rational(3)),)))
    assert (group.items[0].kind, group.points) == ("essay_question", 3)


def test_an_instructors_brackets_do_not_become_a_blank():
    (item,) = in_canvas(fixed(preface="See [gap01] & a < b."))[1][0].items
    assert item.text.count("[gap01]") == 1
    assert item.mark(REFERENCE_TYPED) == 1


def test_a_question_too_long_for_canvas_is_refused():
    with pytest.raises(BadInput, match=r"'fixed'.*Shorten"):
        in_canvas(fixed(preface="Long story. " * 1500))


def test_one_seed_gives_the_same_bytes_and_every_picture_is_in_the_zip():
    assert archive_of(1) == archive_of(1) != archive_of(2)
    archive = zipfile.ZipFile(io.BytesIO(archive_of(1)))
    quiz = archive.read(archive.namelist()[1]).decode()
    shown = re.findall(r"%24IMS-CC-FILEBASE%24/(images/\w+\.png)", quiz)
    assert len(shown) == 2
    assert all(archive.read(name).startswith(b"\x89PNG") for name in shown)


def test_idents_change_with_the_content():
    idents = {in_canvas(fixed(preface=words))[1][0].items[0].ident for words in ("A.", "A.", "B.")}
    assert len(idents) == 2
