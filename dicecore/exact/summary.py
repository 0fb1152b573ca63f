"""A roll summed up in a line, or laid out for pandas."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING

from dicecore import limits
from dicecore.display.numbers import amount, percent
from dicecore.display.parts import Answer
from dicecore.exact import budget, cost
from dicecore.exact.distribution import Distribution, bits, bounds
from dicecore.exact.shown_chances import chance_of
from dicecore.exact.tally import Tally

if TYPE_CHECKING:
    from pandas import DataFrame

_MOST_LISTED = 12


def in_a_line(roll: Distribution) -> Answer:
    tally, likeliest = Tally(roll), max(roll, key=roll.weights.__getitem__)
    listed = roll if len(roll) <= _MOST_LISTED else [likeliest]
    chances = ", ".join(f"{x}: {percent(chance_of(tally, 'exactly', x))}" for x in listed)
    if len(listed) < len(roll):
        low, high = bounds(roll)
        chances = f"{len(roll)} outcomes from {low} to {high}; the likeliest is {chances}"
    cut = ", cut off" if roll.cut_off else ""
    said = f"Mean {amount(roll.mean)}, sd {amount(roll.sd)}{cut}. {chances}"
    return Answer(said, cut_off_note([roll]))


def cut_off_note(rolls: Iterable[Distribution]) -> list[str]:
    return note_on_cut_off(max(roll.cut_off for roll in rolls))


def note_on_cut_off(worst: Fraction) -> list[str]:
    if not worst:
        return []
    return [
        "Rolls that could go on for ever are cut off once the chance of more is at most "
        f"{float(limits.CUT_OFF):g}; here it is about {float(worst):.0e}. So these chances are "
        "very close, not exact."
    ]


@budget.budgeted
def data_frame(roll: Distribution) -> "DataFrame":
    import pandas as pd  # slow to load

    budget.charge(cost.fractions(len(roll), bits(roll)))
    tally = Tally(roll)
    modes = {"chance": "exactly", "at_least": "at_least", "at_most": "at_most"}
    floats = {
        column: [ways / roll.total for ways in tally.all_ways(mode)]
        for column, mode in modes.items()
    }
    frame = pd.DataFrame(
        floats | {"fraction": list(roll.values())}, pd.Index(list(roll), name="total")
    )
    frame.attrs["cut_off"] = roll.cut_off
    return frame
