import subprocess
import sys
from datetime import datetime

import pytest
from babel.dates import format_date, format_time

from ridgequiz.submissions.times import read_times

# The languages of Moodle's fuller language packs.
LANGUAGES = (
    "af am ar ar_SY ar_MA az be bg bn bs ca cs cy da de el en es et eu fa fi fil fr ga gl gu he hi "
    "hr hu hy id is it ja ka kk km kn ko lo lt lv mk ml mn mr ms nb ne nl nn pl pt ro ru si sk sl "
    "sq sr sr_Latn sv sw ta te tg th tr uk ur uz vi zh zh_Hant"
)


@pytest.mark.parametrize("language", LANGUAGES.split())
@pytest.mark.parametrize("clock", ["HH:mm", "h:mm a", "a h:mm", "HH.mm"])
@pytest.mark.slow
def test_a_year_of_dates_is_read_in_any_language(language, clock):
    times = [datetime(2026, month, 13 - month, 2 * month - 2, 5) for month in range(1, 13)]
    cells = [
        f"{format_date(it, 'long', language)}  {format_time(it, clock, locale=language)}"
        for it in times
    ]
    assert read_times(cells) == times


@pytest.mark.parametrize(
    "cell",
    [
        *["2. März 2026  13:05", "2 de març 2026  13:05", "2 mars 2026 à 13h05", "2-Mar-26 13:05"],
        *["martes, 2 de marzo de 2026, 1:05 p. m.", "Monday, March 2nd, 2026 1:05pm"],
        *["2026年 03月 2日 13:05", "2026年3月2日 13時05分", "2026/03/02 下午1:05:00"],
        *["2026. 3. 2 오후 1:05:00", "2 tháng 03 2026  1:05 CH", "2 มีนาคม 2569  13:05"],
        *[
            "\u200f٢ مارس ٢٠٢٦  ١:٠٥ م",
            "2 במרץ 2026  13:05",
            "2. 3. 2026 13.05",
            "13:05 2026-03-02",
        ],
    ],
)
def test_one_timestamp_is_enough_to_tell_its_language(cell):
    assert read_times([cell, "-", ""]) == [datetime(2026, 3, 2, 13, 5), None, None]


def test_a_name_is_not_taken_for_the_english_month_that_it_starts_like():
    assert read_times(["2. marraskuuta 2026 13.05"]) == [datetime(2026, 11, 2, 13, 5)]


def test_the_rest_of_the_column_settles_a_name_that_two_languages_share():
    polish, croatian = (
        read_times(["2 listopada 2026", f"2 {other} 2026"])[0] for other in ("grudnia", "rujna")
    )
    assert (polish.month, croatian.month) == (11, 10)


def test_failing_that_the_full_stop_after_the_day_settles_it():
    assert [read_times([f"{day} listopada 2026"])[0].month for day in ("2", "2.")] == [11, 10]


@pytest.mark.parametrize("cell", ["2 Foo 2026 13:05", "30 mins", "2026-03-02 25:00", "1 2 3 4"])
def test_what_is_no_time_is_not_guessed(cell):
    assert read_times([cell]) == [None]


def test_english_and_numeric_dates_do_not_load_the_other_languages():
    cells = ["2 March 2026 1:05 PM", "2026-03-02T13:05:00Z", "2026-03-02 13:05:00 UTC", "soon"]
    script = (
        "import sys; from ridgequiz.submissions.times import read_times;"
        f"assert all(read_times({cells})[:3]) and 'babel' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
