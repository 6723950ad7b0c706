import numpy as np
from oracles import bound_form


def solve(given):
    answers = bound_form.solve(given)
    assert answers["active"]
    assert np.triu(given["xtx"], 1).any()
    assert np.linalg.matrix_rank([answers["ls"], given["xty"]], tol=1e-9) == 2
    return answers
