"""Bare numbers skip the full reader, and must come out just as it would have them."""

from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ridgequiz as rq
from ridgequiz.answers import reading
from ridgequiz.errors import UnreadableAnswer
from ridgequiz.marking import part_reading

PARTS = [
    (problem, part)
    for problem in (
        rq.generate("correlated", 1),
        rq.generate("correlated", 1, predictors=3),
        rq.generate("shrinkage", 1),
    )
    for part in problem.parts
    if part.numeric
]
DIGITS = "(0|000|05|[1-9][0-9]{0,3})"
NUMBERS = st.from_regex(f"[-−]?{DIGITS}([./]{DIGITS})?", fullmatch=True)


@st.composite
def answers(draw):
    problem, part = draw(st.sampled_from(PARTS))
    first, *others = draw(st.lists(NUMBERS, min_size=1, max_size=3 if part.shape else 1))
    text = first + "".join(draw(st.sampled_from([", ", ","])) + it for it in others)
    text = draw(st.sampled_from(["({})", "[{}]"])).format(text) if part.shape else text
    return problem, part, draw(st.sampled_from(["{}", "${}$"])).format(text)


def outcome(*answer):
    part_reading._read.cache_clear()
    try:
        return part_reading.read_part(*answer)
    except UnreadableAnswer as fault:
        return str(fault)


@given(st.lists(answers(), min_size=10, max_size=10))
def test_the_short_way_reads_what_the_full_reader_does(typed):
    quickly = [outcome(*it) for it in typed]
    with (
        patch.object(reading, "is_plain", return_value=False),
        patch.object(part_reading, "is_plain", return_value=False),
    ):
        assert [outcome(*it) for it in typed] == quickly


@pytest.mark.parametrize(
    ("text", "plain"),
    [("[1.5, −2/3]", True), ("$(1,-2)$", True), ("(1,25)", False), ("(1, 2]", False)],
)
def test_a_comma_between_digits_or_odd_brackets_need_the_full_reader(text, plain):
    assert reading.is_plain(text, (2,)) is plain
