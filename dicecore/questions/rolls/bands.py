"""The chance of each named band of totals."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import inf
from typing import NamedTuple

from dicecore.display import numbers
from dicecore.display.colours import band_colours
from dicecore.display.numbers import Chance, percent
from dicecore.display.parts import Chart, Decimals, Sheet, Table
from dicecore.exact import digits
from dicecore.exact.distribution import Distribution
from dicecore.exact.tally import Tally
from dicecore.questions.rolls.band_fields import Band
from dicecore.questions.rolls.charts import bands_chart
from dicecore.questions.rolls.evaluated import fraction_title

OTHER = "Any other total"


class Share(NamedTuple):
    value: Fraction = Fraction(0)
    settled: bool = True  # whatever was cut off

    @property
    def shown(self) -> Chance:
        return self.value if self.settled else float(self.value)


def share_of(tally: Tally, mode: str, total: int, width: int = 1) -> Share:
    return Share(tally.chance(mode, total, width), tally.is_settled(mode, total, width))


def band_shares(tally: Tally, bands: Sequence[Band]) -> dict[str, Share]:
    """With the totals that lie in no band, if there are any."""
    shares = {}
    for band in bands:
        if band.high == inf:
            shares[band.name] = share_of(tally, "at_least", int(band.low))
        elif band.low == -inf:
            shares[band.name] = share_of(tally, "at_most", int(band.high))
        else:
            shares[band.name] = share_of(
                tally, "exactly", int(band.low), int(band.high - band.low) + 1
            )
    if bands and (rest := 1 - sum(share.value for share in shares.values())):
        shares[OTHER if OTHER not in shares else f"{OTHER}s"] = Share(
            Fraction(rest), not tally.roll.cut_off
        )
    return shares


def by_band(tallies: Mapping[str, Tally], bands: Sequence[Band]) -> dict[str, dict[str, Share]]:
    """For each band, each roll's chance."""
    found = {name: band_shares(tally, bands) for name, tally in tallies.items()}
    names = dict.fromkeys(band for shares in found.values() for band in shares)
    return {band: {name: s.get(band, Share()) for name, s in found.items()} for band in names}


def chart(shares: Mapping[str, Mapping[str, Share]], named: int) -> Chart:
    shown = {band: {name: s.shown for name, s in each.items()} for band, each in shares.items()}
    return bands_chart(shown, band_colours(named))


def table(shares: Mapping[str, Mapping[str, Share]]) -> Table:
    rows = [
        [name, band, percent(share.shown), numbers.fraction(share.shown)]
        for name in next(iter(shares.values()))
        for band, each in shares.items()
        for share in [each[name]]
    ]
    return Table("The chance of each band", ["Roll", "Band", "Chance", "Fraction"], rows)


def sheet(rolls: dict[str, Distribution], bands: Sequence[Band]) -> Sheet:
    rows = (
        [name, band, *digits.both_ways(share.value, is_chance=True)]
        for name, roll in rolls.items()
        for band, share in band_shares(Tally(roll), bands).items()
    )
    return Sheet(["Roll", "Band", Decimals("Chance (rounded)"), fraction_title(rolls)], rows)
