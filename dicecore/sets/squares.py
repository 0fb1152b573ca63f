"""The square of outcomes for two dice of a set, in the colours that they have there."""

from dicecore.charts.colours import BLUE, ORANGE
from dicecore.charts.kinds import Square
from dicecore.display.colours import colours_of
from dicecore.exact.arithmetic import repeat
from dicecore.exact.distribution import Distribution
from dicecore.exact.square import square
from dicecore.sets.named import DiceSet


def dice_square(dice: DiceSet, first: str, second: str, rolls: int) -> Square:
    """Each die is rolled `rolls` times. A die may meet itself."""
    colours = colours_of(dice)
    one, other = (_every_way(dice[name], rolls) for name in (first, second))
    if first == second or colours[first] == colours[second]:  # a large set repeats its colours
        second = f"Another {first}" if first == second else second
        colours[second] = BLUE if colours[first] == ORANGE else ORANGE
    return square({first: one, second: other}, colours)


def _every_way(die: Distribution, rolls: int) -> Distribution:
    """`repeat` cancels common factors, but a visitor counts 36 ways for two six-sided dice."""
    summed = repeat(die, rolls)
    factor = die.total**rolls // summed.total
    return Distribution({total: factor * ways for total, ways in summed.weights.items()})
