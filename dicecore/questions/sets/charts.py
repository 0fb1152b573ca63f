"""Charts of contests between dice: who is highest at the table, and a game as it goes."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

from dicecore.charts.colours import BLUE, GREY, faded, needs_outline
from dicecore.charts.kinds import (
    Axis,
    Band,
    Bars,
    Line,
    Lines,
    Point,
    Series,
    named_axis,
    percent_axis,
)
from dicecore.display.chances import chance_bars
from dicecore.display.colours import colours_of
from dicecore.display.numbers import percent
from dicecore.sets.game import win_rate_band
from dicecore.sets.named import DiceSet

_FEWEST_ROLLS, _MOST_POINTS = 20, 150


def at_once_chart(dice: DiceSet, at_table: dict[str, Fraction]) -> Bars:
    colours = colours_of(dice)
    bars = chance_bars(list(at_table.values()), [colours[name] for name in at_table])
    return Bars(
        "All at once",
        note="Beating each rival is not the same as winning the table.",
        height=min(700, 85 + 45 * len(at_table)),
        series=[Series("", bars)],
        x=named_axis("Die", list(at_table)),
        y=percent_axis("Chance to be highest alone"),
        lying=True,
        outline=1,
    )


def race_chart(
    title: str,
    who: str,
    chances: Sequence[float],
    won: Sequence[bool],
    exact: str,
    colour: str = BLUE,
) -> Lines:
    """A game's win rate so far, closing in on the exact odds inside its band.

    `chances` has the chance of each roll in `won`, and at least one. `exact` names its line.
    """
    chances = [*chances, *[sum(chances) / len(chances)] * (_FEWEST_ROLLS - len(chances))]
    band = win_rate_band(chances, -(-len(chances) // _MOST_POINTS))
    spans = [(turn, round(low, 4), round(high, 4)) for turn, low, high in band]
    expected, wins = list(accumulate(chances)), list(accumulate(won, initial=0))
    odds = [_rate(turn, expected[turn - 1]) for turn, _, _ in spans]
    so_far = [_rate(turn, wins[turn]) for turn, _, _ in spans if turn <= len(won)]
    return Lines(
        title,
        note="At each number of rolls, at least 95% of games lie inside the band.",
        bands=[Band("95% band", spans, faded(GREY, 0.25))],
        series=[
            Line(exact, odds, GREY, width=2, dash="dash"),
            Line(
                "So far",
                so_far,
                BLUE if needs_outline(colour) else colour,
                width=3,
                dots=6 if len(won) <= 30 else 0,
            ),
        ],
        x=Axis("Rolls", span=(0.5, len(chances) + 0.5)),
        y=percent_axis(f"Rolls won by {who}", (-0.03, 1.03)),
    )


def _rate(turn: int, wins: float) -> Point:
    return Point(turn, round(wins / turn, 4), percent(Fraction(wins) / turn))
