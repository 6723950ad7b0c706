"""The functions that students' software writes around numbers, vectors and matrices."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from ridgequiz import limits
from ridgequiz.answers.reading import arrays
from ridgequiz.answers.reading.arithmetic import HALF, ONE, ZERO, Calculator, Fault, Kind, Quantity
from ridgequiz.answers.reading.arrays import Term
from ridgequiz.exact import Rational, approximate


@dataclass(frozen=True, slots=True)
class Call:
    name: str
    arguments: list[Term]
    options: dict[str, Term]
    calculator: Calculator

    def exactly(self, count: int) -> list[Term]:
        if len(self.arguments) != count or self.options:
            raise Fault(f"'{self.name}' takes {('one value', 'two values')[count - 1]}")
        return self.arguments

    def entries(self) -> list[Quantity]:
        """All the arguments, run together."""
        if self.options:
            raise Fault(f"'{self.name}' takes only values")
        return [entry for argument in self.arguments for entry in _vector(argument)]


Function: TypeAlias = Callable[[Call], Term]


def _vector(term: Term) -> list[Quantity]:
    if (vector := arrays.as_vector(term)) is None:
        raise Fault(f"There is {arrays.describe(term)} where a vector is needed")
    return vector


def _count(term: Term) -> int:
    count = arrays.number(term).number
    if type(count) is not Rational or count not in range(1, limits.PREDICTORS + 1):
        raise Fault(f"A size must be a whole number from 1 to {limits.PREDICTORS}")
    return int(approximate(count))


def _same(call: Call) -> Term:
    return call.exactly(1)[0]


def _listed(call: Call) -> Term:
    if len(call.arguments) == 1 or call.options:
        return _same(call)
    return arrays.gather(call.arguments)


def _fraction(call: Call) -> Term:
    if len(call.arguments) == 1:
        return _same(call)
    top, bottom = call.exactly(2)
    return arrays.combine(operator.truediv, top, bottom, call.calculator)


def _square_root(call: Call) -> Term:
    return arrays.power(_same(call), HALF, call.calculator)


def _cube_root(call: Call) -> Term:
    return arrays.power(_same(call), Quantity(Rational(1, 3), Kind.EXACT), call.calculator)


def _power(call: Call) -> Term:
    base, exponent = call.exactly(2)
    return arrays.power(base, exponent, call.calculator)


def _solve(call: Call) -> Term:
    """R's `solve`: the inverse, or the solution of a system."""
    if len(call.arguments) == 1:
        return arrays.inverse(_same(call), call.calculator)
    left, right = call.exactly(2)
    inverse = arrays.inverse(left, call.calculator)
    return arrays.combine(operator.mul, inverse, right, call.calculator)


def _rows(call: Call) -> Term:
    if call.options:
        raise Fault(f"'{call.name}' takes only values")
    return arrays.gather(call.arguments, downward=True)


def _identity(call: Call) -> Term:
    return arrays.diagonal([ONE] * _count(_same(call)), call.calculator)


def _diagonal(call: Call) -> Term:
    entries = call.entries()
    # In R, diag(2) is the identity.
    return _identity(call) if len(entries) == 1 else arrays.diagonal(entries, call.calculator)


def _matrix(call: Call) -> Term:
    """Rows as SymPy, Sage and Maxima take them, or a vector cut to size as R does."""
    first, *rest = call.arguments
    if not call.options and all(type(argument) is list for argument in rest):
        return _listed(call)
    if len(rest) == 2 and not call.options and type(first) is not list:  # SymPy's and Maple's
        options = {"nrow": first, "ncol": rest[0], "byrow": ONE}
        return _matrix(Call(call.name, [_vector(rest[1])], options, call.calculator))
    if type(first) is not list:
        raise Fault("Write a matrix row by row, as in [2 1; 1 2]; the rows are unclear")
    unnamed = [name for name in ("nrow", "ncol", "byrow") if name not in call.options]
    options = dict(zip(unnamed, rest, strict=False)) | call.options
    if len(rest) > len(unnamed) or options.keys() - {"nrow", "ncol", "byrow"}:
        raise Fault("'matrix' takes only values, nrow, ncol and byrow")
    entries = _vector(first)
    width = _count(options["ncol"]) if "ncol" in options else 0
    height = _count(options["nrow"]) if "nrow" in options else len(entries) // (width or 1)
    width = width or len(entries) // height
    if height * width != len(entries):
        raise Fault(f"{len(entries)} entries do not fill the matrix")
    if arrays.number(options.get("byrow", ZERO)).number:
        return [entries[i * width : (i + 1) * width] for i in range(height)]
    return [entries[i::height] for i in range(height)]


_NAMES: dict[Function, str] = {
    _same: "float double integer s sym mpf decimal fractions",
    _listed: "array asarray tensor vector vec list tuple series dataframe mat immutablematrix",
    _fraction: "fraction rational mpq qq",
    _square_root: "sqrt sqr root wurzel raiz racine",
    _cube_root: "cbrt",
    _power: "pow power",
    _solve: "solve inv inverse minverse linearsolve",
    _identity: "eye identity identitymatrix",
    _diagonal: "diag diagm diagonal diagonalmatrix",
    _matrix: "matrix",
    _rows: "rbind vstack",
    lambda call: arrays.transposed(_rows(call)): "cbind",
    lambda call: arrays.transposed(_same(call)): "t transpose",
    Call.entries: "c",
}
FUNCTIONS = {name: function for function, names in _NAMES.items() for name in names.split()}
ROOTS = frozenset(["√", "cbrt", *_NAMES[_square_root].split()])
FUNCTIONS["√"] = _square_root
