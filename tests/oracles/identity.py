import numpy as np
from oracles import bound_form


def solve(given):
    answers = bound_form.solve(given)
    assert answers["active"]
    assert np.array_equal(given["xtx"], given["xtx"][0, 0] * np.eye(len(given["xty"])))
    return answers
