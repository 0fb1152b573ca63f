"""Chances as text.

A `Fraction` is exact. A float has been rounded or cut off, so it is never shown as certain.
Halves round up, as at school.
"""

from decimal import Decimal
from fractions import Fraction

Chance = Fraction | float

ROUNDED = "Percentages and decimals are rounded."
READABLE_BITS = 100  # about 30 digits
_RARE = 1_000  # below one in this many, two places of a percentage say too little


def percent(chance: Chance, places: int = 2) -> str:
    """A rare chance reads "1 in 46,656". Only a cramped cell asks for 0 places, and gets "<1%"."""
    ways, total = _ratio(chance)
    exact = isinstance(chance, Fraction)
    if places and ways * _RARE < total and (ways or not exact):
        return _one_in(ways, total, exact)
    if exact and 100 * ways * 10**places % total == 0:
        return f"{100 * ways / total:g}%"  # nothing is rounded, so no zeros trail
    return f"{_between(100 * ways, total, 100, places)}%"


def how_often(chance: Chance) -> str:
    """To follow a verb: "55% of the time", or "1 in 46,656 times"."""
    shown = percent(chance)
    return f"{shown} of the time" if shown.endswith("%") else f"{shown} times"


def decimal(chance: Chance, places: int = 7) -> str:
    if isinstance(chance, Fraction) and chance in (0, 1):
        return str(chance)
    return _between(*_ratio(chance), 1, places)


def _ratio(value: Fraction | float) -> tuple[int, int]:
    """A float counts as it prints: 13.825 is a half, though its bits fall just short."""
    return (Decimal(str(value)) if isinstance(value, float) else value).as_integer_ratio()


def _nearest(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)


def _one_in(ways: int, total: int, exact: bool) -> str:
    if exact and ways == 1 and total < 10**15:
        return f"1 in {total:,}"
    if ways * 10**9 < total:  # further down, what was cut off would show
        return "under 1 in a billion"
    digits = len(str(total // ways))
    step = 1 if digits <= 5 else 10 ** (digits - 3)
    return f"about 1 in {step * _nearest(total, ways * step):,}"


def _between(numerator: int, denominator: int, top: int, places: int) -> str:
    """Rounded, but never to 0 or to `top`."""
    scale = 10**places
    units = _nearest(numerator * scale, denominator)
    sign = "<" if units <= 0 else ">" if units >= top * scale else ""
    return f"{sign}{min(max(units, 1), top * scale - 1) / scale:.{places}f}"


def is_readable(chance: Chance) -> bool:
    return isinstance(chance, Fraction) and chance.denominator.bit_length() <= READABLE_BITS


def fraction(chance: Chance, otherwise: str = "in the download") -> str:
    return str(chance) if is_readable(chance) else otherwise


def with_fraction(chance: Chance) -> str:
    """The percentage, and the fraction while it is short enough to take in."""
    shown = percent(chance)
    short = isinstance(chance, Fraction) and 1 < chance.denominator < 10**9
    return f"{shown} ({chance})" if short and not shown.startswith("1 in") else shown


def amount(value: Fraction | float) -> str:
    numerator, denominator = _ratio(value)
    whole, hundredths = divmod(_nearest(100 * abs(numerator), denominator), 100)
    sign = "-" if numerator < 0 and (whole or hundredths) else ""
    return f"{sign}{whole:,}.{hundredths:02}".rstrip("0").rstrip(".")


def amount_of(value: Fraction | float, one: str, many: str = "") -> str:
    shown = amount(value)
    return f"{shown} {one if shown == '1' else many or one + 's'}"
