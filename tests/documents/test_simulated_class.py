import pytest
from response_files import marks_of
from scipy.stats import pearsonr

from ridgequiz.banks.selecting import bank_of
from ridgequiz.documents.class_report import report_html
from ridgequiz.documents.feedback import FeedbackWriter
from ridgequiz.families import family_names
from ridgequiz.gradebook.statistics import common_mistakes, part_statistics
from ridgequiz.model.wording import standard_wording
from ridgequiz.papers.issuing import draw_key
from ridgequiz.submissions.simulation import simulate_class


def marked(key, size):
    return marks_of(simulate_class(key, size, seed=1))


def test_discrimination_is_the_correlation_with_the_rest_of_the_paper():
    marks = marked(draw_key(bank_of(count=3), 1), 60)
    for part in part_statistics(marks):
        in_full = [marks.in_full(it.student.id) for it in marks.students]
        students = [it for it in in_full if part.heading not in it.awaiting]
        earned = [float(it.parts[part.heading].marks) for it in students]
        rest = [float(it.score) - own for it, own in zip(students, earned, strict=True)]
        assert part.discrimination == pytest.approx(pearsonr(earned, rest).statistic)
        out_of = float(students[0].parts[part.heading].part.marks)
        assert part.facility == pytest.approx(sum(earned) / len(earned) / out_of)


def test_there_is_no_discrimination_without_variance():
    alike = marks_of([*simulate_class(draw_key(bank_of(), 1), 1)] * 3)
    assert {part.discrimination for part in part_statistics(alike)} == {None}


def test_mistakes_are_ranked_by_students():
    mistakes = common_mistakes(marked(draw_key(bank_of(), 1), 40).students)
    counts = [len(mistake.students) for mistake in mistakes]
    assert len(counts) > 3 and counts == sorted(counts, reverse=True)


@pytest.mark.parametrize("family", family_names())
def test_every_family_gets_feedback_and_a_report(family):
    key, wording = draw_key(bank_of([family], 1), 1), standard_wording()
    marks = marked(key, 12)
    students = [marks.in_full(it.student.id) for it in marks.students]
    html, pdf = (FeedbackWriter.of(key, wording, it, reveal=True) for it in ("html", "pdf"))
    pages = [html.file(it, str.encode) for it in students]
    assert len(pages) == 12 and all(b"Worked solution" in page for page in pages)
    assert pdf.file(students[0], str.encode).startswith(b"%PDF")
    assert b"Simulated Student 12" in report_html(key.title, marks, wording, [])
