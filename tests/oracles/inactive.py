from oracles import bound_form


def solve(given):
    answers = bound_form.solve(given)
    assert answers["ls"] @ answers["ls"] < given["t"] - 1e-9
    return answers
