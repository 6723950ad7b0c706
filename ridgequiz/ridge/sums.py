"""From raw data to X'X, X'y and y'y."""

from operator import mul

from msgspec import Struct

from ridgequiz import limits
from ridgequiz.errors import BadInput
from ridgequiz.exact import Numbers, Rational, Table, transpose
from ridgequiz.ridge.polynomials import common_denominator


class Sums(Struct, frozen=True):
    xtx: Table
    xty: Numbers
    yty: Rational
    x_mean: Numbers
    y_mean: Rational


def sums_of(x: Table, y: Numbers, *, centred: bool) -> Sums:
    """Sums of squares and products, about the means if `centred`. X has a row an observation."""
    _require_sizes(x, y)
    rows = len(y)
    columns = [*transpose(x), y]
    # Whole numbers add far faster than fractions, so each column is counted in its own unit.
    units = [common_denominator(column) for column in columns]
    counts = [
        [int(unit * entry) for entry in column] for unit, column in zip(units, columns, strict=True)
    ]
    means = [Rational(sum(column), rows * unit) for unit, column in zip(units, counts, strict=True)]

    products: dict[tuple[int, int], Rational] = {}
    for i in range(len(columns)):
        for j in range(i + 1):
            total = Rational(sum(map(mul, counts[i], counts[j])), units[i] * units[j])
            products[i, j] = products[j, i] = total - centred * rows * means[i] * means[j]

    size = len(columns) - 1
    return Sums(
        xtx=tuple(tuple(products[i, j] for j in range(size)) for i in range(size)),
        xty=tuple(products[i, size] for i in range(size)),
        yty=products[size, size],
        x_mean=tuple(means[:size]),
        y_mean=means[size],
    )


def require_within_limits(rows: int, predictors: int) -> None:
    if not 1 <= rows <= limits.DATA_ROWS:
        raise BadInput(f"The data have {rows:,} rows; the limit is 1 to {limits.DATA_ROWS:,}.")
    if not 1 <= predictors <= limits.PREDICTORS:
        raise BadInput(f"There are {predictors} predictors; the limit is 1 to {limits.PREDICTORS}.")


def _require_sizes(x: Table, y: Numbers) -> None:
    require_within_limits(len(x), len(x[0]) if x else 0)
    if len(x) != len(y):
        raise BadInput(f"The sizes disagree: X has {len(x)} rows but y has {len(y)} entries.")
    for number, row in enumerate(x, 1):
        if len(row) != len(x[0]):
            raise BadInput(
                f"The sizes disagree: row {number} of X has size {len(row)}, "
                f"but row 1 has size {len(x[0])}."
            )
