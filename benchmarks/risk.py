"""Battles, beside a plain memoised recurrence."""

import sys
from collections import Counter
from functools import cache
from itertools import product
from typing import Any

from benchmarks.commits import Commit
from benchmarks.measure import against, header, measure, measure_beside, row


def baseline(armies: int) -> Any:
    rounds = {}
    for attack, defend in product((1, 2, 3), (1, 2)):
        losses: Counter[tuple[int, int]] = Counter()
        for roll in product(range(6), repeat=attack + defend):
            sides = sorted(roll[:attack], reverse=True), sorted(roll[attack:], reverse=True)
            won = sum(a > d for a, d in zip(*sides, strict=False))
            losses[min(attack, defend) - won, won] += 1
        rounds[attack, defend] = [(*lost, n / losses.total()) for lost, n in losses.items()]

    @cache
    def conquer(a: int, d: int) -> float:
        if a == 0 or d == 0:
            return float(d == 0)
        chance = 0.0
        for attackers_lost, defenders_lost, p in rounds[min(a, 3), min(d, 2)]:
            chance += p * conquer(a - attackers_lost, d - defenders_lost)
        return chance

    sys.setrecursionlimit(10 * armies)
    return lambda: conquer(armies, armies), float


def grid(armies: int) -> Any:
    from dicecore import risk_grid

    risk_grid(5, 5)
    return lambda: risk_grid(armies, armies), lambda table: float(table[-1, -1])


def battle(armies: int) -> Any:
    from dicecore import risk_battle

    risk_battle(5, 5)
    return lambda: risk_battle(armies, armies), lambda result: result.conquer


def main(other: Commit) -> None:
    plain = measure(baseline, 1000)
    header(
        "1000 against 1000",
        "Time, memory",
        "Against the baseline (target)",
        "Ten times the work",
        f"Time against {other.name}",
    )
    row("Memoised recurrence, one answer", plain, "", "", "")
    for title, setup, target in (
        ("The whole grid", grid, 30),
        ("One battle, with survivors", battle, 10),
    ):
        run, change = measure_beside(other, setup, 1000)
        small, large = measure(setup, 632), measure(setup, 2000)
        if abs(float(str(run.answer)) - float(str(plain.answer))) > 1e-12:
            raise SystemExit(f"{title}: the results differ")
        growth = f"{large.seconds / small.seconds:.1f}x the time, {large.megabytes:.0f} MB"
        row(title, run, against(plain.seconds / run.seconds, target), growth, change)
    print("\nTen times the work is 2000 against 2000, beside 632 against 632.")
