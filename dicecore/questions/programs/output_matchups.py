"""Which output beats which: two of them, all of them, and the one to take against rivals."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dicecore.display import numbers
from dicecore.display.parts import Answer, Chart, Sheet, Table
from dicecore.errors import DiceError
from dicecore.exact.distribution import Distribution
from dicecore.exact.odds import compare
from dicecore.exact.round_robin import a_short_cycle, in_cycles, round_robin
from dicecore.questions.programs.charts import win_heatmap
from dicecore.questions.programs.program_page import Program, outputs
from dicecore.questions.rolls import matchup
from dicecore.questions.sets import picker
from dicecore.questions.sets.odds_columns import ODDS_COLUMNS, odds_cells
from dicecore.sets.counters import Pick
from dicecore.words import counted


@dataclass(frozen=True, slots=True)
class League:
    verdict: str
    heatmap: Chart


def _pair(program: Program, pair: tuple[int, int]) -> dict[str, Distribution]:
    rolls = list(outputs(program).items())
    (first, one), (second, other) = rolls[pair[0]], rolls[pair[1]]
    return {first: one, f"another {second}" if first == second else second: other}


def duel(program: Program, pair: tuple[int, int]) -> matchup.View:
    return matchup.duel(_pair(program, pair))


def duel_sheet(program: Program, pair: tuple[int, int]) -> Sheet:
    return matchup.duel_sheet(_pair(program, pair))


def league(program: Program) -> League:
    rolls = outputs(program)
    labels, (wins, beats) = list(rolls), round_robin(list(rolls.values()))
    circling = in_cycles(beats)
    chart = win_heatmap(labels, wins, beats, circling)
    return League(_verdict(labels, beats, circling), chart)


def _verdict(labels: Sequence[str], beats: NDArray[np.bool_], circling: NDArray[np.bool_]) -> str:
    unbeaten = [
        label for label, lost in zip(labels, np.ravel(beats.any(axis=0)), strict=True) if not lost
    ]
    best = "Every output is beaten by another."
    if unbeaten:
        more = f", or {counted(len(unbeaten) - 3, 'other')}" * (len(unbeaten) > 3)
        best = f"Nothing beats {' or '.join(unbeaten[:3])}{more}."
    if not circling.any():
        return f"{best} There is no cycle."
    ring = " → ".join(labels[i] for i in a_short_cycle(circling))
    return f"{best} In {ring}, each beats the next."


def pick(program: Program, rivals: tuple[str, ...]) -> tuple[Answer, Table]:
    rolls = outputs(program)
    picks = [
        Pick(name, 1, tuple(compare(roll, rolls[rival]) for rival in rivals))
        for name, roll in rolls.items()
        if name not in rivals
    ]
    if not picks:
        raise DiceError("The rivals hold every output. Leave at least one to pick.")
    best = max(picks, key=lambda one: one.merit)
    rows = [[rival, *odds_cells(odds)] for rival, odds in zip(rivals, best.odds, strict=True)]
    table = Table(
        f"{best.name} against each rival", ["Against", *ODDS_COLUMNS], rows, numbers.ROUNDED
    )
    return Answer(picker.advice(best, rivals, (1,), "output")), table
