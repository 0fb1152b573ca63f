"""One round of a room's game: what the house takes against each die, and every roll so far."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from dicecore.exact.distribution import faces_of
from dicecore.exact.odds import Odds
from dicecore.sets.counters import Picker
from dicecore.sets.game import HOUSE, TIE, VISITOR, throw, winner
from dicecore.sets.named import FrozenDice
from dicecore.sets.tournament import Tournament


class Twist(Enum):
    NONE = "The house picks second"
    HOUSE_FIRST = "The house picks first"
    TWICE = "Everyone rolls twice"


class Duel(NamedTuple):
    house: str  # its die
    odds: Odds  # the player's


@dataclass(frozen=True, slots=True)
class Roll:
    player: int | None  # None for real dice, which have no faces here either
    die: str
    result: str
    faces: tuple[int, ...] = ()
    house_faces: tuple[int, ...] = ()
    seed: str = ""  # the round's, at the time
    tallied_by: str = ""  # the host who tapped it, for real dice

    @property
    def own_seed(self) -> str:
        """With which Play rolls the same."""
        return f"{self.seed}-{self.player}"


class Score(NamedTuple):
    room: int
    house: int
    ties: int


def score_of(rolls: Iterable[Roll]) -> Score:
    results = Counter(roll.result for roll in rolls)
    return Score(results[VISITOR], results[HOUSE], results[TIE])


class Round:
    def __init__(self, dice: FrozenDice, twist: Twist, room_seed: str, id: int) -> None:
        self.dice, self.twist, self.id = dice, twist, id
        self.times = 2 if twist is Twist.TWICE else 1
        self._source = f"{room_seed}/{id}"
        self.seed = _seed_from(self._source)
        self.revealed: list[str] = []  # seeds; several, if rolling went on after a reveal
        self.held, self.duels = _duels(dice, twist)
        self.picks: dict[int, str] = {}
        self.rolls: list[Roll] = []
        self.rolled_by: dict[int, list[Roll]] = {}

    @property
    def fingerprint(self) -> str:
        """Shown before the first roll, so that the seed can't be chosen afterwards."""
        return sha256(self.seed.encode()).hexdigest()[:12]

    def reveal(self) -> None:
        if self.revealed and not any(roll.seed == self.seed for roll in self.rolls):
            self.seed = self.revealed[-1]  # nobody has rolled since the last reveal
        else:
            self.revealed.append(self.seed)

    def seal_again(self) -> None:
        """Whoever has seen a seed can foresee its rolls, so later ones come from another."""
        self.seed = _seed_from(f"{self._source}/{len(self.revealed)}")

    def rolls_of(self, player: int) -> list[Roll]:
        return self.rolled_by.get(player, [])

    def roll(self, player: int) -> None:
        die, own = self.picks[player], self.rolled_by.setdefault(player, [])
        seats = [faces_of(self.dice[name]) for name in (self.duels[die].house, die)]
        turn = sum(roll.seed == self.seed for roll in own)
        house, faces = throw(seats, self.times, f"{self.seed}-{player}", turn)
        own.append(Roll(player, die, winner(house, faces), faces, house, self.seed))
        self.rolls.append(own[-1])

    def real_rolls(self) -> list[int]:
        """Their places among the rolls."""
        return [place for place, roll in enumerate(self.rolls) if roll.player is None]

    def tallied_by(self, host: str) -> list[int]:
        return [place for place, roll in enumerate(self.rolls) if roll.tallied_by == host]

    def chance(self) -> Fraction:
        """The room's share of wins in the long run, with the dice as often as they were rolled."""
        rolled = Counter(roll.die for roll in self.rolls)
        wins = sum((self.duels[die].odds.win * n for die, n in rolled.items()), Fraction())
        return wins / rolled.total()

    def luck(self, player: int) -> Fraction:
        """Wins beyond what the player's die should have had."""
        rolls = self.rolls_of(player)
        return score_of(rolls).room - len(rolls) * self.duels[self.picks[player]].odds.win


def _seed_from(source: str) -> str:
    """Revealing one seed says nothing of the next."""
    return sha256(source.encode()).hexdigest()[:16]


@lru_cache(maxsize=64)
def _duels(dice: FrozenDice, twist: Twist) -> tuple[str, dict[str, Duel]]:
    """The die that the house holds from the start, if any, and a duel for each of the others."""
    picker = Picker(dice, (1,))
    counters = {name: picker.ranked([name])[0].name for name in dice}
    once = picker.tournaments[1]
    if twist is Twist.NONE:
        return "", {name: Duel(house, once.odds(name, house)) for name, house in counters.items()}
    twice = Tournament(dice, rolls=2)

    def trap(name: str) -> Fraction:
        """How the die that beats it in one twist is punished in the next."""
        odds = twice.odds(name, counters[name])
        return odds.win - odds.loss

    held, table = max(dice, key=trap), twice if twist is Twist.TWICE else once
    return held, {name: Duel(held, table.odds(name, held)) for name in dice if name != held}
