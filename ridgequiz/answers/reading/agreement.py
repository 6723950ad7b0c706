"""Whether two typed forms, such as 5/7 and 0.714, are the same value, and which to keep."""

from ridgequiz.answers.reading.arithmetic import Calculator, Kind, Quantity
from ridgequiz.exact import Rational


def finest(forms: list[Quantity], roughly: bool, calculator: Calculator) -> Quantity | None:
    """The most exact form, if each of the others is it, or it rounded or cut off.

    A whole number counts as a rounding only where the student said `roughly`, as with ≈.
    """
    best = min(forms, key=_coarseness)
    calculator.spend(len(forms) * (2 if type(best.number) is Rational else 100))
    return best if all(_stands_for(form, best, roughly) for form in forms) else None


def _coarseness(quantity: Quantity) -> tuple[int, int]:
    if quantity.places is None:
        return (0 if quantity.kind == Kind.EXACT else 1, 0)
    return (2, -quantity.places)


def _stands_for(stated: Quantity, best: Quantity, roughly: bool) -> bool:
    if stated is best or stated.number == best.number:
        return True
    if stated.places is None or (stated.kind == Kind.WHOLE and not roughly):
        return False
    unit = Rational(10) ** -stated.places
    gap = abs(best.number - stated.number)
    cut_off = stated.kind == Kind.DECIMAL and abs(stated.number) < abs(best.number)
    return bool(gap <= unit / 2 or (cut_off and gap < unit))
