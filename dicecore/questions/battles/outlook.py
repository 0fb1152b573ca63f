"""Around one battle: the odds for other armies, and the armies needed."""

from contextlib import suppress
from dataclasses import dataclass, replace

from dicecore import limits
from dicecore.display.parts import Chart, Sheet, Table
from dicecore.errors import OverBudgetError
from dicecore.exact import digits
from dicecore.questions.battles.charts import odds_map, sampled
from dicecore.risk.battles import Attack, armies_needed
from dicecore.risk.chain import Grid
from dicecore.words import counted

_CONFIDENCES = (50, 80, 90, 95, 99)
_MOST_IN_CSV = 200


@dataclass(frozen=True, slots=True)
class View:
    chart: Chart
    needed: Table


def _charted(attack: Attack) -> tuple[int, int]:
    """The most attackers and defenders on the map."""
    attackers, defenders = max(attack.fighting, attack.defenders), attack.defenders
    rows, columns = (min(limits.MAX_ARMIES, max(10, n * 3 // 2)) for n in (attackers, defenders))
    return rows, columns


def _grid(attack: Attack) -> Grid:
    """As far past this battle as the budget allows."""
    rows, columns = _charted(attack)
    roomy = min(limits.MAX_ARMIES, max(rows, 4 * attack.defenders + 20 + attack.floor))
    for a, d in dict.fromkeys([(roomy, columns), (rows, columns), (rows, attack.defenders)]):
        with suppress(OverBudgetError):
            return replace(attack, attackers=a + attack.idle, defenders=d).grid()
    return attack.grid()


def aims(confidence: float | None) -> dict[float, str]:
    """The usual ones and the player's own, in percent, with their wording."""
    every = sorted({*_CONFIDENCES, *([confidence] if confidence else [])})
    return {aim: f"{aim:g}%" + " (your aim)" * (aim == confidence) for aim in every}


def view(attack: Attack, confidence: float | None) -> View:
    grid, defenders, idle = _grid(attack), attack.defenders, attack.idle
    rows = []
    for wanted, sure in aims(confidence).items():
        if (needed := armies_needed(grid, defenders, wanted / 100)) is None:
            most = len(grid) - 1 + idle
            rows.append([sure, f">{most:,}", f">{most + 1:,}"])
        else:
            rows.append([sure, f"{needed + idle:,}", f"{needed + idle + 1:,}"])
    title = f"Armies needed against {counted(defenders, 'defender')}"
    table = Table(title, ["Chance to conquer", "Attackers", "With the one that stays"], rows)
    charted = grid[: _charted(attack)[0] + 1]
    return View(odds_map(charted, attack.attackers, defenders, idle), table)


def grid_sheet(attack: Attack) -> Sheet:
    grid = _grid(attack)
    xs = sampled(grid.shape[1] - 1, _MOST_IN_CSV, attack.defenders)
    ys = sampled(len(grid) - 1, _MOST_IN_CSV, attack.fighting)
    rows: list[list[str | int]] = [
        [a + attack.idle, *map(digits.significant_float, grid[a, xs].tolist())]
        for a in ys
        if a > attack.floor
    ]
    down, across = (f" in steps of {step}" * (step > 1) for step in (ys.step, xs.step))
    corner = f"Chance to conquer (rounded): attackers down{down}, defenders across{across}"
    return Sheet([corner, *map(str, xs)], rows)
