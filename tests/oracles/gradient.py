"""Derivatives by central differences, which are exact for a quadratic."""

import numpy as np
from oracles.bound_form import data_with, ridge


def differences(function, at):
    return np.array([(function(at + step) - function(at - step)) / 2 for step in np.eye(len(at))])


def solve(given):
    x, y = data_with(given["xtx"], given["xty"])
    point, lam, n = given["point"], given["lambda"], given.get("rss_divisor", 1)

    def rss(beta):
        return np.sum((y - x @ beta) ** 2)

    def objective(beta):
        return rss(beta) / n + lam * beta @ beta

    return {
        "rss_gradient": differences(rss, point),
        "gradient": differences(objective, point),
        "hessian": differences(lambda beta: differences(objective, beta), point),
        "minimum": np.allclose(point, ridge(given["xtx"], given["xty"], n * lam)),
    }
