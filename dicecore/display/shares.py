"""The win, tie and lose bar that a contest opens with."""

from collections.abc import Mapping, Sequence

from dicecore.charts.colours import TIE
from dicecore.display.numbers import Chance
from dicecore.display.parts import Share


def contest_shares(
    first: str, second: str, chances: Sequence[Chance], colours: Mapping[str, str]
) -> tuple[Share, ...]:
    """`chances` are the first side's win, tie and loss. Each side's wins take its colour."""
    win, tie, loss = chances
    return (
        Share(f"{first} wins", win, colours[first]),
        Share("Tie", tie, TIE),
        Share(f"{second} wins", loss, colours[second]),
    )
