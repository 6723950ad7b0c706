"""A numeric answer as a whole."""

from ridgequiz.answers.reading.arithmetic import Calculator
from ridgequiz.answers.reading.arrays import Rows, Size
from ridgequiz.answers.reading.conventions import read_value


def read_statement(text: str, size: Size, calculator: Calculator) -> Rows:
    return read_value(text, size, calculator)
