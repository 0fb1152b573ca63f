"""The totals of several rolls, as tables and as a download."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, repeat, starmap

from dicecore import limits
from dicecore.display import numbers
from dicecore.display.numbers import amount, percent
from dicecore.display.parts import Decimals, Fractions, Sheet, Table
from dicecore.exact import digits
from dicecore.exact.distribution import Distribution, bounds
from dicecore.exact.histogram import MODES, visible_range
from dicecore.exact.shown_chances import chance_of
from dicecore.exact.tally import Tally, all_outcomes
from dicecore.questions.rolls.evaluated import fraction_title

_MOST_ROWS = 120
QUARTILES = [Fraction(n, 4) for n in (1, 2, 3)]
GOALS = {"exactly": "exactly {:,}", "at_least": "{:,} or more", "at_most": "{:,} or under"}


def summary_table(rolls: dict[str, Distribution]) -> Table:
    rows = [
        [
            name,
            amount(roll.mean),
            amount(roll.sd),
            " · ".join(f"{roll.quantile(p):,}" for p in QUARTILES),
            "{:,} to {:,}".format(*bounds(roll)) + (" (cut off)" if roll.cut_off else ""),
        ]
        for name, roll in rolls.items()
    ]
    columns = ["Roll", "Mean", "Standard deviation", "Quartiles", "Range"]
    return Table("At a glance", columns, rows, "Means and deviations are rounded to two places.")


def totals_table(tallies: dict[str, Tally], mode: str, *, fractions: bool = True) -> Table:
    shown = every = all_outcomes(tally.roll for tally in tallies.values())
    if len(shown) > _MOST_ROWS:
        visible: set[int] = set()
        for low, high in (visible_range(tally.roll) for tally in tallies.values()):
            visible.update(every[bisect_left(every, low) : bisect_right(every, high)])
        shown = sorted(visible)
        shown = shown[:: -(-len(shown) // _MOST_ROWS)]
    columns = [("Total", [f"{total:,}" for total in shown])]
    for name, tally in tallies.items():
        chances = [chance_of(tally, mode, total) for total in shown]
        columns.append((name, [percent(p) for p in chances]))
        if fractions and all(map(numbers.is_readable, chances)):
            columns.append(("Fraction", list(map(numbers.fraction, chances))))
    titles, cells = zip(*columns, strict=True)
    part = f"Showing {len(shown)} of {len(every):,} totals; the download has all. "
    note = (part if len(shown) < len(every) else "") + numbers.ROUNDED
    if len(columns) <= 2 * len(tallies):
        note += f" {'Long fractions' if fractions else 'Fractions'} are in the download."
    rows = list(zip(*cells, strict=True))
    return Table(f"The chance of {MODES[mode].lower()} each total", titles, rows, note)


def every_total(rolls: dict[str, Distribution], mode: str) -> Sheet:
    length = sum(0.6 * len(roll) * roll.total.bit_length() for roll in rolls.values())
    exact = length <= limits.MAX_CSV_DIGITS

    def rows(name: str, roll: Distribution) -> Iterator[Sequence[str | int]]:
        tally, size = Tally(roll), (len(roll), roll.total)
        decimals = [digits.significants(tally.all_ways(m), *size) for m in MODES]
        fractions = digits.full_fractions(tally.all_ways(mode), *size) if exact else repeat("")
        return zip(repeat(name), roll, *decimals, fractions)

    plain, kind = fraction_title(rolls), MODES[mode].lower()
    title = f"{plain}, {kind}"
    caveats = [*plain.caveats] if mode == "exactly" else [kind, *plain.caveats]
    if not exact:
        caveats.append(f"left out: past the limit of {limits.MAX_CSV_DIGITS:,} digits a file")
        title += f" ({caveats[-1]})"
    columns = [
        "Roll",
        "Total",
        *(Decimals(f"{m} (rounded)") for m in MODES.values()),
        Fractions(title, caveats=caveats),
    ]
    return Sheet(columns, chain.from_iterable(starmap(rows, rolls.items())))
