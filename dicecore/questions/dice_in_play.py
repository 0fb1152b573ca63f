"""A game outlives an edit to its set, so long as the dice being rolled stay as they were."""

from collections.abc import Callable

from dicecore.errors import DiceError
from dicecore.questions.forms.fields import Changes, Link, edited, only
from dicecore.questions.sets import play
from dicecore.questions.sets.game_fields import GAME_KEYS
from dicecore.questions.sets.set_fields import SET_KEYS
from dicecore.sets.counters import Pick

HousePick = Callable[[play.Bet], Pick]  # `house_of`, run wherever the caller does its work


def house_of(bet: play.Bet) -> Pick:
    return bet.house()


def sparing_the_game(link: Link, changes: Changes, house: HousePick = house_of) -> Changes:
    """Only the changes to the set, if the link's game can go on with those; else all of them."""
    to_the_set = only(changes, SET_KEYS)
    if not (to_the_set and only(link, GAME_KEYS).keys() & changes.keys()):
        return changes
    before = _in_play(link, house)
    goes_on = before is not None and before == _in_play(edited(link, to_the_set), house)
    return to_the_set if goes_on else changes


def _in_play(link: Link, house: HousePick) -> object:
    if (question := play.read(link).question) is None:
        return None
    bet = question.bet
    try:
        taken = house(bet)
    except DiceError:
        return None
    return taken.rolls, [(name, bet.dice[name]) for name in (taken.name, *bet.picks)]
