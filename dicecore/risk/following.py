"""A battle as it is fought: by real dice whose losses are reported, or by seeded ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum

from dicecore.errors import DiceError
from dicecore.exact import budget, cost
from dicecore.luck import rolled_face
from dicecore.risk.battles import Attack, fought
from dicecore.risk.choosing import ChoosingChain
from dicecore.risk.rounds import Losses
from dicecore.risk.rules import hand

ROLL, REST = "roll", "rest"
Move = Losses | str  # what real dice did; or for the seed to roll one round, or all the rest
Armies = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Round:
    losses: Losses
    left: Armies
    dice: tuple[tuple[int, ...], ...] = ()  # each side's from the highest, if the seed rolled them


class Fight:
    def __init__(self, attack: Attack, seed: str) -> None:
        self.attack, self.seed = attack, seed
        self.chain = attack.chain()
        self._grid = self.chain.conquest_grid(attack.fighting, attack.defenders)
        self.rounds: list[Round] = []

    @property
    def left(self) -> Armies:
        return (
            self.rounds[-1].left if self.rounds else (self.attack.attackers, self.attack.defenders)
        )

    @property
    def is_over(self) -> bool:
        return self.left[0] <= self.attack.stop_at or not self.left[1]

    @property
    def most_dice(self) -> tuple[int, int]:
        return self.most_dice_at(self.left)

    def most_dice_at(self, left: Armies) -> tuple[int, int]:
        (attackers, defenders), rules = left, self.attack.rules
        rolling = attackers - self.attack.idle
        return min(rolling, rules.max_attack_dice), min(defenders, rules.max_defend_dice)

    def conquest(self, left: Armies) -> float:
        return min(1.0, float(self._grid[left[0] - self.attack.idle, left[1]]))

    def play(self, moves: Sequence[Move]) -> None:
        for move in moves:
            if self.is_over or not (isinstance(move, str) or 0 < sum(move) <= min(self.most_dice)):
                raise DiceError(
                    f"Round {len(self.rounds) + 1} can't happen at {self.left[0]:,} against "
                    f"{self.left[1]:,}. Undo it, or start again."
                )
            if not isinstance(move, str):
                self._lose(move)
                continue
            self._roll()
            while move == REST and not self.is_over:
                self._roll()

    def _lose(self, losses: Losses, *dice: tuple[int, ...]) -> None:
        budget.charge(cost.steps(300))
        attackers, defenders = self.left
        self.rounds.append(Round(losses, (attackers - losses[0], defenders - losses[1]), dice))

    def _roll(self) -> None:
        rules, (attack_dice, defend_dice) = self.attack.rules, self.most_dice
        attack = self._thrown(hand(rules.attack_sides, attack_dice), 0)
        if isinstance(self.chain, ChoosingChain):
            choice = self.chain.choice(self.left[0] - self.attack.idle, self.left[1], attack_dice)
            defend_dice = choice[attack[:defend_dice]]
        defence = self._thrown(hand(rules.defend_sides, defend_dice), 1)
        leads = [ours - theirs for ours, theirs in zip(attack, defence, strict=False)]
        leads[0] += rules.attack_bonus - rules.defend_bonus
        won = sum(lead > 0 or (lead == 0 and rules.ties == "attacker") for lead in leads)
        self._lose((len(leads) - won, won), attack, defence)

    def _thrown(self, sizes: Sequence[int], seat: int) -> tuple[int, ...]:
        faces = (
            rolled_face(range(1, size + 1), self.seed, len(self.rounds), seat, throw)
            for throw, size in enumerate(sizes)
        )
        return tuple(sorted(faces, reverse=True))


def luck_of(attack: Attack, ending: Armies) -> tuple[float, float]:
    """The chances of an ending that is worse for the attacker, and of one that is better."""

    def rank(end: Armies) -> tuple[bool, int]:
        return not end[1], end[0] - end[1]

    endings = fought(attack).endings.items()
    worse = fsum(chance for end, chance in endings if rank(end) < rank(ending))
    return worse, fsum(chance for end, chance in endings if rank(end) > rank(ending))
