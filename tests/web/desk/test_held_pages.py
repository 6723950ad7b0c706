"""Scanned pages that are held, as the desk shows them."""

import re

import pytest
from desks import Marker
from scanned import ROSTER, Exam, saved

from ridgequiz.scanning.simulation.spoiling import pdf_of


@pytest.fixture
def held_screen(start, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def held_screen(exam):
        app, token = start(tmp_path / exam.folder)
        return Marker(app.test_client(), token, "Ann").get("held").text

    return held_screen


def test_a_page_that_cannot_be_read_shows_the_student_whom_its_code_names(held_screen):
    exam = Exam()
    exam.grade(saved("half.png", exam.page(1).crop((0, 0, 1240, 1400))))
    shown = held_screen(exam)
    assert "Held page H1" in shown and "<dt>Student</dt><dd>Ana Lee (s4107)" in shown


@pytest.mark.parametrize("written", ["52 30", "5238"])
def test_a_written_id_counts_for_more_than_a_page_s_place_in_the_pile(held_screen, written):
    exam = Exam("unnamed", "--versions 2")
    pages = [exam.page(1, student_id=it) for it in ("4107", written)]
    exam.grade(saved("scans.pdf", pdf_of(pages)), "--roster", saved("class.csv", ROSTER.encode()))
    shown = held_screen(exam)
    assert re.findall(r'data-student="(.*?)"', shown) == ["s5230"]
    assert f"The id seems to be <samp>{written.replace(' ', '')}" in shown
