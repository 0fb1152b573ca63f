"""Whole battles. `attackers` never counts the army that must stay behind."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import fsum

import numpy as np

from dicecore import limits
from dicecore.arguments import truth
from dicecore.display.numbers import with_fraction
from dicecore.display.parts import Answer, Chart
from dicecore.errors import DiceError, TooLargeError
from dicecore.exact import budget, cost
from dicecore.exact.shown import Shown
from dicecore.frozen import Frozen
from dicecore.risk.chain import Chain, Grid, exact_scale
from dicecore.risk.choosing import ChoosingChain
from dicecore.risk.rules import CLASSIC, RiskRules, checked_rules
from dicecore.risk.survivors import survivors

Chance = float | Fraction


@dataclass(frozen=True, slots=True, repr=False)
class Battle(Shown):
    conquer: Chance
    endings: Mapping[tuple[int, int], Chance]
    """By `(attackers_left, defenders_left)`. With both above 0, the attacker withdrew."""

    def _answer(self) -> Answer:
        return Answer(f"The attacker conquers {with_fraction(self.conquer)} of the time.")

    def _chart(self) -> Chart:
        return survivors(self.endings)


@dataclass(frozen=True, slots=True)
class Attack:
    """A battle's terms. Chains and grids count only the attackers that may roll."""

    attackers: int
    defenders: int
    rules: RiskRules = CLASSIC
    stop_at: int = 0
    full_dice: bool = True

    @property
    def idle(self) -> int:
        """Without `full_dice`, armies under the stop-loss never roll, and only shift the counts."""
        return 0 if self.full_dice else self.stop_at

    @property
    def floor(self) -> int:
        return self.stop_at - self.idle

    @property
    def fighting(self) -> int:
        return self.attackers - self.idle

    def chain(self, *, exact: bool = False, replays: int = 0) -> Chain | ChoosingChain:
        """`replays` is how often it will be played out."""
        rules, floor = checked_rules(self.rules), self.floor
        if not rules.defender_chooses:
            return Chain(rules, exact=exact, floor=floor)
        armies = self.fighting, self.defenders
        return ChoosingChain(rules, *armies, exact=exact, floor=floor, replays=replays)

    def grid(self) -> Grid:
        """`[a, d]` is the chance that `a + idle` attackers conquer `d` defenders."""
        grid = self.chain().conquest_grid(self.fighting, self.defenders)
        return np.minimum(grid, 1, out=grid)


@budget.budgeted
def risk_battle(
    attackers: int,
    defenders: int,
    rules: RiskRules = CLASSIC,
    *,
    stop_at: int = 0,
    exact: bool = False,
    full_dice: bool = True,
) -> Battle:
    """Attack until the territory falls, or until `stop_at` attackers or fewer are left.

    Without `full_dice`, only the armies above the stop-loss roll, so exactly that many withdraw.
    """
    attack = checked_attack(attackers, defenders, rules, stop_at, truth(full_dice, "full_dice"))
    exact = truth(exact, "exact")
    if exact and max(attack.fighting, attack.defenders) > limits.MAX_EXACT_ARMIES:
        raise TooLargeError(
            f"Exact fractions have a limit of {limits.MAX_EXACT_ARMIES} armies a side. "
            "Use decimals for this battle."
        )
    return fought(attack, exact=exact)


def fought(attack: Attack, *, exact: bool = False) -> Battle:
    chain, fighting, defenders = (
        attack.chain(exact=exact, replays=1),
        attack.fighting,
        attack.defenders,
    )
    scale, armies = exact_scale(attack.rules) if exact else None, fighting + defenders
    mass = np.zeros((fighting + 1, defenders + 1), dtype=object if scale else float)
    mass[-1, -1] = 1
    chain.play_out(mass)
    # The last round can take the attacker below the floor, by all of its pairs but one.
    lowest = max(0, attack.floor + 1 - attack.rules.max_defend_dice)
    reached = [((a, 0), w) for a, w in enumerate(mass[:, 0].tolist())][:0:-1]
    for a in range(attack.floor, lowest - 1, -1):
        reached += [((a, d), w) for d, w in enumerate(mass[a].tolist()) if d]
    if scale:
        budget.charge(cost.fractions(2 * len(reached), armies * scale.bit_length() * 0.8))
    endings = {
        (a + attack.idle, d): Fraction(w, scale ** (armies - a - d)) if scale else w
        for (a, d), w in reached
        if w
    }
    wins = [chance for (_, left), chance in endings.items() if not left]
    conquer = sum(wins, Fraction(0)) if scale else min(1.0, fsum(wins))
    return Battle(conquer, Frozen(endings))


@budget.budgeted
def risk_grid(attackers: int, defenders: int, rules: RiskRules = CLASSIC) -> Grid:
    """`[a, d]` is the chance that `a` attackers conquer `d` defenders."""
    return checked_attack(attackers, defenders, rules).grid()


def armies_needed(grid: Grid, defenders: int, confidence: float) -> int | None:
    """The fewest attackers with at least this chance; None when the grid holds too few."""
    enough = np.flatnonzero(grid[:, defenders] >= confidence)
    return int(enough[0]) if enough.size else None


def checked_attack(
    attackers: int, defenders: int, rules: RiskRules, stop_at: int = 0, full_dice: bool = True
) -> Attack:
    attackers = limits.whole_number(attackers, "The number of attackers", 1, limits.MAX_ARMIES)
    defenders = limits.whole_number(defenders, "The number of defenders", 1, limits.MAX_ARMIES)
    stop_at = limits.whole_number(stop_at, "The stop-loss", 0, limits.MAX_ARMIES)
    if stop_at >= attackers:
        raise DiceError(
            f"A stop-loss of {stop_at} leaves none of the {attackers} attackers to fight. "
            f"Set it to {attackers - 1} or less."
        )
    return Attack(attackers, defenders, rules, stop_at, full_dice)
