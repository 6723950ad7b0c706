"""A typed fraction that a spreadsheet took for a date, and then showed as a count of days."""

from datetime import timedelta

from ridgequiz.answers.shapes import entries
from ridgequiz.papers.paper import Paper
from ridgequiz.tables.workbooks import DAY_ZERO

# 5/4 becomes a day of the year in which it was typed, and 7/32 the first of July 1932.
_YEARS_TYPED_IN = range(2020, 2060)
_TWO_DIGIT_YEARS = range(1930, 2050)


def with_date_restored(text: str, paper: Paper, number: int, part_id: str) -> str:
    """Turn a day count into a date, which the reader refuses, unless the key is that large."""
    if len(text) != 5 or not text.isdecimal():
        return text
    if not (problem := paper.problems[number - 1]).part(part_id).numeric:
        return text
    day = (DAY_ZERO + timedelta(int(text))).date()
    is_date = day.year in _YEARS_TYPED_IN or (day.day == 1 and day.year in _TWO_DIGIT_YEARS)
    is_far = all(10 * abs(entry) < int(text) for entry in entries(problem.answers[part_id]))
    return day.isoformat() if is_date and is_far else text
