"""The gist of a result that Python holds, which has no link or names to go by."""

from dicecore.charts.bars import odds_chart
from dicecore.charts.histogram import histogram
from dicecore.display.numbers import amount, chance_of, percent, with_fraction
from dicecore.display.parts import Answer, Chart
from dicecore.exact.distribution import Distribution, bounds
from dicecore.exact.odds import Odds
from dicecore.exact.tally import Tally
from dicecore.questions.battles import attack
from dicecore.questions.rolls.evaluated import cut_off_note
from dicecore.questions.sets import tournament
from dicecore.risk.battles import Battle
from dicecore.sets.tournament import Tournament

_MOST_LISTED = 12


def in_brief(result: object) -> tuple[Answer, Chart]:
    match result:
        case Distribution():
            return _roll(result)
        case Odds(win, tie, loss):
            said = "Wins {}, ties {}, loses {}.".format(*map(with_fraction, (win, tie, loss)))
            return Answer(said), odds_chart(result)
        case Battle(conquer):
            said = f"The attacker conquers {with_fraction(conquer)} of the time."
            return Answer(said), attack.survivors(result)
    assert isinstance(result, Tournament)
    return tournament.in_brief(result)


def _roll(roll: Distribution) -> tuple[Answer, Chart]:
    tally, likeliest = Tally(roll), max(roll, key=roll.weights.__getitem__)
    listed = roll if len(roll) <= _MOST_LISTED else [likeliest]
    chances = ", ".join(f"{x}: {percent(chance_of(tally, 'exactly', x))}" for x in listed)
    if len(listed) < len(roll):
        low, high = bounds(roll)
        chances = f"{len(roll)} outcomes from {low} to {high}; the likeliest is {chances}"
    cut = ", cut off" * bool(roll.cut_off)
    said = f"Mean {amount(roll.mean)}, sd {amount(roll.sd)}{cut}. {chances}"
    return Answer(said, cut_off_note([roll])), histogram("How the totals fall", {"Roll": tally})
