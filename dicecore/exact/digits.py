"""Chances of any length as text: in lowest terms, or to twelve digits."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from dicecore.exact import bigint, budget, cost

_SMALLEST_FLOAT = 1e-300


def full_fractions(ways: Iterable[int], count: int, total: int) -> Iterator[str]:
    """`count` chances in lowest terms, at any length."""
    budget.charge(cost.reductions(count, total.bit_length()))
    return (bigint.fraction_text(part, total) for part in ways)


def full_fraction(ways: int, total: int) -> str:
    return next(full_fractions([ways], 1, total))


def significants(ways: Iterable[int], count: int, total: int) -> Iterator[str]:
    """Twelve digits for a spreadsheet, however small each chance, and 1 only when it is."""
    budget.charge(cost.texts(count) + cost.conversions(2 * count, total.bit_length()))
    for part in ways:
        if not 0 < part < total:
            yield str(part // total)
        elif (chance := part / total) > _SMALLEST_FLOAT:
            yield _twelve_digits(chance)
        else:
            yield _twelve_digits(bigint.tiny_quotient(part, total))


def significant(ways: int, total: int) -> str:
    return next(significants([ways], 1, total))


def both_ways(value: Fraction, *, is_chance: bool) -> tuple[str, str]:
    """For a spreadsheet: rounded, and exact."""
    ratio = value.as_integer_ratio()
    return significant(*ratio) if is_chance else f"{float(value):.12g}", full_fraction(*ratio)


def significant_float(chance: float) -> str:
    return _twelve_digits(chance) if chance >= _SMALLEST_FLOAT else f"<{_SMALLEST_FLOAT:g}"


def _twelve_digits(chance: float) -> str:
    return format(chance if chance < 0.999999999999 else 0.999999999999, ".12g")
