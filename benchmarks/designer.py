"""The known best cycles, each found and proved. The target is three seconds."""

from typing import Any

from benchmarks.measure import header, measure, row
from dicecore import Design, Tournament, best_cycle

KNOWN = {
    (3, 3): 5,
    (3, 4): 9,
    (3, 6): 21,
    (3, 8): 39,
    (4, 4): 10,
    (4, 6): 24,
    (5, 6): 24,
    (6, 6): 24,
}


def search(dice: int, faces: int) -> Any:
    def proved_wins(design: Design) -> object:
        tournament, names = Tournament(design.dice), list(design.dice)
        weakest = min(tournament.odds(names[i - 1], names[i]).win for i in range(dice))
        return design.proved and weakest * faces**2

    return lambda: best_cycle(dice=dice, faces=faces), proved_wins


def main() -> None:
    header("Dice, faces", "Weakest link", "Found and proved in")
    for (dice, faces), wins in KNOWN.items():
        run = measure(search, dice, faces, samples=3)
        if run.answer != wins:
            raise SystemExit(f"{dice} dice, {faces} faces: expected {wins}, proved {run.answer}")
        row(f"{dice}, {faces}", f"{wins}/{faces**2}", run)
