"""Contests between the dice of a set, as words and table cells."""

from collections.abc import Sequence

from dicecore.display import numbers
from dicecore.display.numbers import percent
from dicecore.display.parts import Fractions
from dicecore.exact.odds import Odds
from dicecore.sets.counters import Pick
from dicecore.words import counted

ODDS_COLUMNS = ["Wins", "Ties", "Loses", Fractions("Wins, exactly", "wins")]


def odds_cells(odds: Odds) -> list[str]:
    return [percent(odds.win), percent(odds.tie), percent(odds.loss), numbers.fraction(odds.win)]


def how_to_roll(pick: Pick, rolls: Sequence[int]) -> str:
    return "" if tuple(rolls) == (1,) else f", with {counted(pick.rolls, 'roll')} each"
