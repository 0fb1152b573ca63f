"""A round of Risk worked by hand: one roll of the defender's against each of the attacker's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from dicecore.charts.colours import BLUE, ORANGE, TIE
from dicecore.charts.heatmap import Cell, heatmap
from dicecore.charts.kinds import Heatmap, Side
from dicecore.display.numbers import with_fraction
from dicecore.display.parts import Answer, Share, Table
from dicecore.exact.pools.keeping import top_faces
from dicecore.questions.forms.reader import Reader
from dicecore.risk.rounds import Tops, losing_ways, losses_against
from dicecore.risk.rules import RiskRules, hand
from dicecore.words import joined

KEYS = ("defender_high", "defender_low")
_MOST_SIDES, _MOST_BUTTONS = 20, 8
_EXAMPLE = (5, 3)
# By the number of pairs, and then by the armies that the attacker loses.
_RESULTS = {1: ["wins", "loses"], 2: ["wins both", "wins one", "wins none"]}
_COLOURS = {1: [BLUE, ORANGE], 2: [BLUE, TIE, ORANGE]}
TOO_MANY = (
    f"A round can be worked by hand here when it compares one or two pairs of dice, of up to "
    f"{_MOST_SIDES} sides. A table has no room for more."
)

Top = tuple[int, ...]  # the dice that count, highest first


@dataclass(frozen=True, slots=True)
class View:
    answer: Answer
    attack: Heatmap
    defence: Heatmap
    sums: Table


def read_rolled(reader: Reader, attack: int, defend: int, rules: RiskRules) -> Top:
    """The defender's dice that count. It is empty where the round can't be worked by hand."""
    sizes, pairs = sorted(hand(rules.defend_sides, defend), reverse=True), min(attack, defend)
    if pairs not in _RESULTS or max(*sizes, *hand(rules.attack_sides, attack)) > _MOST_SIDES:
        return ()
    faces = []
    labels = ["The defender rolls a", "and a"]
    for key, label, sides, usual in zip(KEYS[:pairs], labels, sizes, _EXAMPLE, strict=False):
        reader.aside(key)
        options = {str(face): str(face) for face in range(1, sides + 1)}
        menu = sides > _MOST_BUTTONS
        faces.append(int(reader.choice(key, label, options, str(min(usual, sides)), menu=menu)))
    return () if reader.problems.keys() & {*KEYS} else tuple(sorted(faces, reverse=True))


def place_of(top: Top) -> tuple[int, int]:
    return top[0] - 1, top[1] - 1 if len(top) > 1 else 0


def view(attack: int, defend: int, rules: RiskRules, rolled: Top) -> View:
    pairs, shown = len(rolled), _in_words(rolled)
    ours = top_faces(hand(rules.attack_sides, attack), pairs)
    theirs = top_faces(hand(rules.defend_sides, defend), pairs)
    against = {top: losing_ways(ours, {top: 1}, rules) for top in sorted(theirs, reverse=True)}
    lost = losses_against(ours, {rolled: 1}, rules).argmax(axis=1).tolist()
    colours = "Blue wins both pairs, white one and orange none" if pairs > 1 else "Blue wins"
    attack_table = _joint_table(
        f"The attacker's top dice, against {shown}",
        ours,
        {top: 1 - 2 * armies / pairs for top, armies in zip(ours, lost, strict=True)},
        f"{colours}.",
    )
    leads = {top: (ways[0] - ways[-1]) / sum(ways) for top, ways in against.items()}
    defence_table = _joint_table(
        "The defender's top dice", theirs, leads, "Blue favours the attacker."
    )
    return View(
        _answer(shown, against[rolled]),
        attack_table,
        replace(defence_table, invitation="Tap another roll."),
        _sums(against, theirs),
    )


def plain_tables(attack: int, defend: int, rules: RiskRules) -> list[Heatmap]:
    """Each side's two highest dice, where no result can be shown on them."""
    hands = {
        "attacker": hand(rules.attack_sides, attack),
        "defender": hand(rules.defend_sides, defend),
    }
    return [
        _joint_table(f"The {who}'s top dice", tops, {}, "Darker is likelier.")
        for who, sizes in hands.items()
        for tops in [top_faces(sizes, min(2, len(sizes)))]
    ]


def _in_words(top: Top) -> str:
    return " and ".join(map(str, top))


def _answer(shown: str, ways: Sequence[int]) -> Answer:
    total, pairs = sum(ways), len(ways) - 1
    rest = [f"one in {ways[1]:,}", f"none in {ways[-1]:,}"] if pairs > 1 else []
    first = f"{_RESULTS[pairs][0]} in {ways[0]:,} of {total:,} rolls"
    shares = [
        Share(result.capitalize(), Fraction(count, total), colour)
        for result, count, colour in zip(_RESULTS[pairs], ways, _COLOURS[pairs], strict=True)
    ]
    return Answer(f"Against {shown}, the attacker {joined([first, *rest])}.", shares=shares)


def _joint_table(title: str, tops: Tops, leads: Mapping[Top, float], note: str) -> Heatmap:
    """Shaded by the attacker's lead, or without those, by how likely each roll is."""
    total = sum(tops.values())
    cells = {
        place_of(top): Cell(
            leads.get(top, ways / total),
            str(ways),
            f"{_in_words(top)}: {with_fraction(Fraction(ways, total))}",
        )
        for top, ways in tops.items()
    }
    faces = [str(face) for face in range(1, max(tops)[0] + 1)]
    columns = Side("Second highest die", faces) if len(max(tops)) > 1 else Side("", [""])
    chart = heatmap(title, cells, Side("Highest die", faces), columns, diverging=bool(leads))
    ways_note = f"The numbers are ways out of {total:,}. " if chart.printed else ""
    return replace(chart, note=f"{ways_note}{note} Dice are shown before any bonus.")


def _sums(against: Mapping[Top, Sequence[int]], theirs: Tops) -> Table:
    results = _RESULTS[len(next(iter(against)))]
    totals = [
        sum(theirs[top] * ways[lost] for top, ways in against.items())
        for lost in range(len(results))
    ]
    rows: list[list[str | int]] = [
        [_in_words(top), *(f"{theirs[top]} × {count:,}" for count in ways)]
        for top, ways in against.items()
    ]
    return Table(
        "Adding up every roll of the defender's",
        ["Defender", *(f"Attacker {result}" for result in results)],
        [[f"Sum, of {sum(totals):,}", *(f"{total:,}" for total in totals)], *rows],
        "Each cell is the defender's ways to roll that, times the attacker's ways against it.",
    )
