"""Chances as text.

A `Fraction` is exact. A float has been rounded or cut off, so it is never shown as certain.
"""

from fractions import Fraction

Chance = Fraction | float

ROUNDED = "Percentages and decimals are rounded."
READABLE_BITS = 100  # about 30 digits


def percent(chance: Chance, places: int = 2) -> str:
    if isinstance(chance, Fraction) and chance in (0, 1):
        return f"{100 * chance}%"
    return f"{_between(100 * float(chance), 100, places)}%"


def decimal(chance: Chance, places: int = 7) -> str:
    if isinstance(chance, Fraction) and chance in (0, 1):
        return str(chance)
    return _between(float(chance), 1, places)


def _between(value: float, top: int, places: int) -> str:
    smallest = 10**-places
    if round(value, places) <= 0:
        return f"<{smallest:.{places}f}"
    if round(value, places) >= top:
        return f">{top - smallest:.{places}f}"
    return f"{value:.{places}f}"


def is_readable(chance: Chance) -> bool:
    return isinstance(chance, Fraction) and chance.denominator.bit_length() <= READABLE_BITS


def fraction(chance: Chance, otherwise: str = "in the download") -> str:
    return str(chance) if is_readable(chance) else otherwise


def with_fraction(chance: Chance) -> str:
    """The percentage, and the fraction while it is short enough to take in."""
    short = isinstance(chance, Fraction) and 1 < chance.denominator < 10**9
    return f"{percent(chance)} ({chance})" if short else percent(chance)


def amount(value: Fraction | float) -> str:
    return f"{round(float(value), 2) + 0:,.2f}".rstrip("0").rstrip(".")


def amount_of(value: Fraction | float, one: str, many: str = "") -> str:
    shown = amount(value)
    return f"{shown} {one if shown == '1' else many or one + 's'}"
