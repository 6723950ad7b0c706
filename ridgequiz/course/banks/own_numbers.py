"""The numbers of a fixed problem in a bank: sums, data in the bank, or a data file beside it."""

from pathlib import Path
from typing import Any

from ridgequiz.course.banks.fields import Fields, as_flag, as_line, as_text
from ridgequiz.course.banks.nodes import Node
from ridgequiz.errors import BadInput
from ridgequiz.forms.own import own_problem
from ridgequiz.model.problem import Problem

# Each key, and the name with which a message about its value opens.
_NUMBERS = {"xtx": "X'X", "xty": "X'y", "yty": "y'y", "x": "x", "y": "y", "t": "t", "lambda": "λ"}
NUMBER_KEYS = (*_NUMBERS, "intercept", "data", "response")


def read_numbers(fields: Fields, encoding: str | None) -> Problem | None:
    """The problem that asks every part, or None after noting a fault."""
    faults = fields.faults
    before = len(faults)
    numbers = {key: fields.get(key, _as_array, None) for key in _NUMBERS}
    intercept = fields.get("intercept", as_flag, False)
    if "data" in fields:
        numbers |= _from_file(fields, encoding)
    else:
        fields.forbid(["response"], "names a column of a data file. Add 'data: FILE'.")
    if len(faults) > before or fields.misspelt:
        return None
    try:
        return own_problem(lam=numbers.pop("lambda"), intercept=intercept, **numbers)
    except BadInput as fault:
        opening = str(fault).replace(",", " ").replace(":", " ").split()[0]
        key = next((key for key, name in _NUMBERS.items() if name == opening), "")
        fields.fault(key, str(fault))
        return None


def _as_array(node: Node) -> Any:
    if isinstance(node.value, list):
        return [_as_array(item) for item in node.value]
    return as_text(node)


def _from_file(fields: Fields, encoding: str | None) -> dict[str, Any]:
    fields.forbid(["xtx", "xty", "yty", "x", "y"], "cannot stand beside 'data'. Remove one.")
    fields.require("response", "Add 'response: COLUMN', to say which column of the data is y.")
    if (response := fields.get("response", as_line, None)) is None:
        return {}

    def as_data(node: Node) -> dict[str, Any]:
        from ridgequiz.course.data import read_data

        path = fields.faults.path.parent / Path(as_text(node))
        if not path.is_file():
            raise BadInput(f"There is no file {path}. Give its path from the bank's own folder.")
        data = read_data(path, response, encoding)
        return {"x": data.x, "y": data.y}

    return fields.get("data", as_data, {})
