"""Every model-labelled spelling is read as its value, or refused."""

import json
from pathlib import Path

import pytest
import sympy

from ridgequiz.answers.reading import read_expression
from ridgequiz.answers.shapes import ACTIVE, Choice
from ridgequiz.errors import UnreadableAnswer

SHAPES = {
    "scalar": (),
    "vector2": (2,),
    "vector3": (3,),
    "matrix2": (2, 2),
    "yesno": ACTIVE,
    "choice": Choice(4, (("circle", "disk"), ("ellipse",), ("diamond",), ("tilted ellipse",))),
}
CASES = [
    json.loads(line)
    for path in sorted(Path(__file__).parents[1].glob("cases/answer-spellings*.jsonl"))
    for line in path.read_text(encoding="utf-8").split("\n")
    if line
]


def name(case):
    return f"{case['form']}: {case['text'][:40]}"


@pytest.mark.parametrize("case", [c for c in CASES if c["value"] is not None], ids=name)
def test_a_spelling_is_read_as_its_value(case):
    value = read_expression(case["text"], SHAPES[case["shape"]])
    if case["shape"] in ("yesno", "choice"):
        assert value == case["value"]
    elif case["shape"] == "scalar":
        assert sympy.expand(value - sympy.S(case["value"])) == 0
    else:
        assert value == sympy.Matrix(case["value"])


@pytest.mark.parametrize("case", [c for c in CASES if c["value"] is None], ids=name)
def test_text_with_no_single_reading_is_refused(case):
    with pytest.raises(UnreadableAnswer):
        read_expression(case["text"], SHAPES[case["shape"]])
