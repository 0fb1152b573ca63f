"""Win, tie and loss."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod

from dicecore.charts.colours import BLUE, GREY, ORANGE
from dicecore.charts.kinds import Bars, Series, named_axis, percent_axis
from dicecore.display.chances import chance_bars
from dicecore.display.numbers import with_fraction
from dicecore.display.parts import Answer
from dicecore.exact import bigint, budget, cost
from dicecore.exact.distribution import Distribution, Roll, bits, checked_roll, mean_bits, reach
from dicecore.exact.shown import Shown


@dataclass(frozen=True, slots=True, repr=False)
class Odds(Shown):
    """The three ends of a contest, for the side named first. They sum to 1."""

    win: Fraction
    tie: Fraction
    loss: Fraction

    @property
    def favoured(self) -> bool:
        """More wins than losses, which with ties needs less than one half."""
        return self.win > self.loss

    def _answer(self) -> Answer:
        chances = map(with_fraction, (self.win, self.tie, self.loss))
        return Answer("Wins {}, ties {}, loses {}.".format(*chances))

    def _chart(self) -> Bars:
        bars = chance_bars([self.win, self.tie, self.loss], [BLUE, GREY, ORANGE])
        return Bars(
            "The odds",
            height=160,
            series=[Series("", bars)],
            x=named_axis("", ["Wins", "Ties", "Loses"]),
            y=percent_axis(),
            lying=True,
        )


@budget.budgeted
def compare(a: Roll, b: Roll) -> Odds:
    """The chances that `a` comes out higher than, equal to and lower than `b`."""
    return odds_of(*contest_ways(checked_roll(a), checked_roll(b)))


def highest_alone(rolls: Sequence[Distribution]) -> list[Fraction]:
    """Each roll's chance to be above all the others; and last, that of a tie for highest."""
    outcomes, width = sum(map(len, rolls)), sum(map(bits, rolls))
    factors = width / 2, width / len(rolls)
    budget.charge(
        cost.quickest_products(outcomes * len(rolls), *factors)
        + cost.steps(6 * outcomes)
        + cost.fractions(len(rolls) + 1, width)
    )
    number = bigint.quickest_type(*factors)
    showing: dict[int, list[tuple[int, int]]] = {}
    for index, roll in enumerate(rolls):
        for outcome, ways in roll.weights.items():
            showing.setdefault(outcome, []).append((index, ways))
    below, wins = [number(0)] * len(rolls), [0] * len(rolls)
    for outcome in sorted(showing):
        for index, ways in showing[outcome]:
            wins[index] += ways * prod(below[:index] + below[index + 1 :])
        for index, ways in showing[outcome]:
            below[index] += ways
    total = prod(roll.total for roll in rolls)
    return [Fraction(int(ways), total) for ways in (*wins, total - sum(wins))]


def ruled_out(a: Distribution, b: Distribution) -> tuple[bool, bool, bool]:
    """Whether a win, a tie and a loss are impossible, by how far each roll can reach."""
    (a_low, a_high), (b_low, b_high) = reach(a), reach(b)
    return a_high <= b_low, a_high < b_low or b_high < a_low, b_high <= a_low


def odds_of(wins: int, ties: int, losses: int) -> Odds:
    total = wins + ties + losses
    budget.charge(cost.fractions(3, total.bit_length()))
    return Odds(Fraction(wins, total), Fraction(ties, total), Fraction(losses, total))


def contest_ways(a: Distribution, b: Distribution) -> tuple[int, int, int]:
    """Wins, ties and losses out of `a.total * b.total`, in one pass over both."""
    rival, lowest = b.weights, next(iter(b))
    contested = [(outcome, ways) for outcome, ways in a.weights.items() if outcome >= lowest]
    a_bits, b_bits = mean_bits(a), mean_bits(b)
    budget.charge(
        cost.conversions(len(a), a_bits)
        + cost.conversions(len(b), b_bits)
        + cost.quickest_products(
            len(contested) + len(a.weights.keys() & rival.keys()), a_bits, b_bits
        )
    )
    number = bigint.quickest_type(a_bits, b_bits)
    waiting = list(reversed(b))
    wins = ties = below = 0
    for outcome, ways in contested:
        while waiting and waiting[-1] < outcome:
            below += rival[waiting.pop()]
        ways = number(ways)
        wins += ways * below
        ties += ways * rival.get(outcome, 0)
    return int(wins), int(ties), a.total * b.total - int(wins + ties)
