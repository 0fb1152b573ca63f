"""Three or more rolls at once: who is highest alone, and who beats whom in pairs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations

from dicecore.charts.colours import DIVERGING, TIE, blend
from dicecore.charts.heatmap import heatmap
from dicecore.charts.kinds import Heatmap, Scale, Side
from dicecore.display import numbers
from dicecore.display.colours import colours_of
from dicecore.display.numbers import Chance, how_often, percent
from dicecore.display.parts import Answer, Chart, Decimals, Share, Sheet, Table, in_full
from dicecore.exact import digits
from dicecore.exact.distribution import Distribution, reach
from dicecore.exact.odds import Odds, compare, highest_alone
from dicecore.exact.summary import cut_off_note
from dicecore.questions.rolls.charts import contest_cell
from dicecore.questions.rolls.evaluated import AboutRolls, evaluated, fraction_title
from dicecore.questions.rolls.sweeps.swept_matchups import results_of
from dicecore.words import joined

_TIE = "Tie for highest"
_NEUTRAL = DIVERGING[1]


@dataclass(frozen=True, slots=True)
class View:
    answer: Answer
    pairs: Chart
    odds: Table


def view(question: AboutRolls) -> View:
    rolls = evaluated(question.rolls)
    exact = highest_alone(list(rolls.values()))
    *alone, tie = chances = _as_shown(exact, list(rolls.values()))
    shares = list(map(Share, [*rolls, _TIE], chances, [*colours_of(rolls).values(), TIE]))
    details = [f"Two or more tie for highest {how_often(tie)}."] if exact[-1] else []
    rows = [
        [result, percent(chance), numbers.fraction(chance)]
        for result, chance in zip(_results(list(rolls)), chances, strict=True)
    ]
    return View(
        Answer(
            _headline(dict(zip(rolls, alone, strict=True))),
            [*details, *cut_off_note(rolls.values())],
            shares=shares,
        ),
        _pairs_chart(rolls),
        Table("The odds", ["Result", "Chance", "Fraction"], rows, numbers.ROUNDED),
    )


def _results(names: Sequence[str]) -> list[str]:
    return [*(f"{name} highest alone" for name in names), _TIE]


def _as_shown(chances: Sequence[Fraction], rolls: Sequence[Distribution]) -> list[Chance]:
    """They are exact unless a roll that was cut off can get near the top."""
    lows, highs = zip(*map(reach, rolls), strict=True)
    in_the_running = [roll for roll, high in zip(rolls, highs, strict=True) if high >= max(lows)]
    if len(in_the_running) == 1 or not any(roll.cut_off for roll in in_the_running):
        return list(chances)
    can_win = [high > max(lows[:i] + lows[i + 1 :]) for i, high in enumerate(highs)]
    possible = [*can_win, True]
    return [float(p) if can else p for p, can in zip(chances, possible, strict=True)]


def _headline(alone: Mapping[str, Chance]) -> str:
    best = max(alone.values())
    leaders = [name for name, chance in alone.items() if chance == best]
    if not best:
        return "No roll comes out highest alone."
    if len(leaders) > 1:
        return f"{joined(leaders)} are level: each is highest alone {how_often(best)}."
    exactly = f" ({best})" if numbers.with_fraction(best) != percent(best) else ""
    return f"{leaders[0]} does best: it is highest alone {how_often(best)}{exactly}."


def _pairs_chart(rolls: dict[str, Distribution]) -> Heatmap:
    """A cell takes the colour of the pair's stronger roll, so colours mean what they do above.

    The scale runs from neutral to each roll's colour in turn: roll i has shades 2i to 2i + 1.
    """
    names, cells = list(rolls), {}
    for (i, first), (j, second) in combinations(enumerate(names), 2):
        odds = compare(rolls[first], rolls[second])
        exact = not (rolls[first].cut_off or rolls[second].cut_off)
        shade = 2 * (i if odds.favoured else j) + float(abs(odds.win - odds.loss)) ** 0.5
        for row, column, seen in (i, j, odds), (j, i, Odds(odds.loss, odds.tie, odds.win)):
            cell = contest_cell(seen, names[row], names[column], exact=exact)
            full = percent(seen.win if exact else float(seen.win))
            text = full if full.endswith("%") else cell.text  # "1 in 46,656" wouldn't fit
            cells[row, column] = cell._replace(shade=round(shade, 3), text=text)
    tints = [blend([_NEUTRAL, colour], 0.7) for colour in colours_of(rolls).values()]
    stops = [stop for tint in tints for stop in (_NEUTRAL, tint)]
    chart = heatmap(
        "One against one",
        cells,
        Side("This roll…", names),
        Side("…beats this one", names),
        diverging=False,
        note="How often the row beats the column; bold where that is more than it loses.",
        invitation="A cell has the colour of its stronger roll.",
    )
    return replace(chart, scale=Scale(0, len(stops) - 1, stops))


def sheet(question: AboutRolls) -> Sheet:
    rolls = {in_full(name): roll for name, roll in evaluated(question.rolls).items()}
    rows = [
        [contest, result, *digits.both_ways(chance, is_chance=True)]
        for contest, results, chances in _contests(rolls)
        for result, chance in zip(results, chances, strict=True)
    ]
    return Sheet(["Contest", "Result", Decimals("Chance (rounded)"), fraction_title(rolls)], rows)


def _contests(rolls: dict[str, Distribution]) -> Iterator[tuple[str, list[str], list[Fraction]]]:
    yield "All at once", _results(list(rolls)), highest_alone(list(rolls.values()))
    for first, second in combinations(rolls, 2):
        odds = compare(rolls[first], rolls[second])
        yield f"{first} vs {second}", results_of(first, second), [odds.win, odds.tie, odds.loss]
