"""How many armies hold a territory?"""

from dataclasses import dataclass, replace

from dicecore import limits
from dicecore.charts.colours import ORANGE
from dicecore.charts.kinds import Lines
from dicecore.display.numbers import how_often, percent
from dicecore.display.parts import Answer, Chart, Table
from dicecore.questions.battles.outlook import aims
from dicecore.questions.battles.risk_battle import ACCURACY, conquest_shares
from dicecore.questions.rolls.sweeps.charts import sweep_chart
from dicecore.risk.battles import Attack
from dicecore.words import counted

_MOST_POINTS = 100


@dataclass(frozen=True, slots=True)
class View:
    answer: Answer
    chart: Chart
    needed: Table
    holding: Attack  # with the armies that it takes


def view(attack: Attack, confidence: float) -> View:
    attackers, wanted = attack.attackers, aims(confidence)
    most, holds = attackers, [0.0]  # by the number of defenders
    while holds[-1] < max(wanted) / 100 and len(holds) <= limits.MAX_ARMIES:
        most = min(limits.MAX_ARMIES, 2 * most + 10)
        holds = (1 - replace(attack, defenders=most).grid()[-1]).tolist()
    needed = {aim: next((d for d, p in enumerate(holds) if p >= aim / 100), 0) for aim in wanted}
    armies, against = needed[confidence], counted(attackers, "attacker")
    headline = f"Even {most:,} armies hold against {against} under {confidence:g}% of the time."
    if armies:
        headline = (
            f"To hold against {against} with {confidence:g}% confidence takes "
            f"{counted(armies, 'army', 'armies')}."
        )
    details = [
        f"With {armies or most:,}, you hold {how_often(holds[armies or most])}.",
        f"That is against a territory of {attackers + 1:,} armies, which attacks to the last.",
    ]
    last = max(needed.values()) if all(needed.values()) else most
    line = {d: (holds[d], percent(holds[d])) for d in range(1, last + 1, -(-last // _MOST_POINTS))}
    chart = sweep_chart(
        f"The chance to hold against {against}",
        {"Hold": line},
        "Defenders",
        "Chance",
        as_chances=True,
    )
    assert isinstance(chart, Lines)
    chart = replace(chart, series=[replace(line, colour=ORANGE) for line in chart.series])
    rows = [
        [sure, f"{needed[aim]:,}" if needed[aim] else f">{most:,}"] for aim, sure in wanted.items()
    ]
    table = Table(
        f"Armies needed against {against}", ["Chance to hold", "Defenders"], rows, ACCURACY
    )
    answer = Answer(headline, details, shares=conquest_shares(1 - holds[armies or most]))
    return View(answer, chart, table, replace(attack, defenders=armies or most))
