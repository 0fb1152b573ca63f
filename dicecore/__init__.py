"""Which roll wins, and how often? Exact dice odds.

The names below are the public interface. Everything else in the package may change.
"""

from dicecore.distribution import Distribution, die
from dicecore.errors import DiceError, NotationError, TooLargeError
from dicecore.intransitive.catalogue import dice_set
from dicecore.intransitive.designer import Design, best_cycle, guaranteed_set, realize
from dicecore.intransitive.generators import extended_efron, multiplayer_dice
from dicecore.intransitive.reading import read_dice
from dicecore.intransitive.tournament import Tournament
from dicecore.notation.evaluator import evaluate
from dicecore.odds import Odds, compare
from dicecore.order import highest
from dicecore.risk.battles import Battle, risk_battle, risk_grid, risk_path
from dicecore.risk.rounds import risk_round
from dicecore.risk.rules import RiskRules, risk_rules

__all__ = [
    "Battle",
    "Design",
    "DiceError",
    "Distribution",
    "NotationError",
    "Odds",
    "RiskRules",
    "TooLargeError",
    "Tournament",
    "best_cycle",
    "compare",
    "dice_set",
    "die",
    "evaluate",
    "extended_efron",
    "guaranteed_set",
    "highest",
    "multiplayer_dice",
    "read_dice",
    "realize",
    "risk_battle",
    "risk_grid",
    "risk_path",
    "risk_round",
    "risk_rules",
]
