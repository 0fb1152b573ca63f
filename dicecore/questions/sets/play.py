"""The Play page's question, and its views."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from dicecore import limits
from dicecore.display import numbers
from dicecore.display.colours import colours_of
from dicecore.display.numbers import with_fraction
from dicecore.display.parts import Answer, Chart, Share, Table
from dicecore.display.shares import contest_shares
from dicecore.exact.odds import Odds
from dicecore.questions.forms.fields import Link, only
from dicecore.questions.forms.reader import Reader, Reading
from dicecore.questions.sets import game_fields, tournament
from dicecore.questions.sets.charts import race_chart
from dicecore.questions.sets.game_fields import (
    FirstPick,
    Seating,
    Seed,
    Seeded,
    Tallied,
    visitor_names,
)
from dicecore.questions.sets.odds_columns import ODDS_COLUMNS, how_to_roll, odds_cells
from dicecore.questions.sets.set_fields import keep_the_surprise, read_roll_choice, read_set
from dicecore.sets.counters import Pick
from dicecore.sets.game import HOUSE, TIE, VISITOR, house_pick, replay, rolls_to_lead, second_pick
from dicecore.sets.named import FrozenDice
from dicecore.sets.squares import dice_square
from dicecore.words import counted, joined

EXAMPLE = "grime"
_KINDS = {"screen": "On screen", "real": "Real, at the table"}
_MOST_DICE_DRAWN = 24


@dataclass(frozen=True, slots=True)
class Bet:
    """What stays the same from roll to roll."""

    dice: FrozenDice
    picks: tuple[str, ...]
    rolls: tuple[int, ...]
    held: str = ""  # by the house, from the start

    def house(self) -> Pick:
        return house_pick(self.dice, self.picks, self.rolls, self.held)


@dataclass(frozen=True, slots=True)
class Question:
    bet: Bet
    game: Seeded | Tallied

    @property
    def is_revealed(self) -> bool:
        return self.game.turns >= limits.MATCH_ROLLS


@dataclass(frozen=True, slots=True)
class View:
    answer: Answer
    hands: Sequence[str] = ()  # the dice in play, with the house's last
    thrown: Sequence[tuple[str, str, Sequence[int]]] = ()  # who, their die, its faces showing
    races: Sequence[Chart] = ()
    shares: Sequence[Share] = ()  # the house's die against the first player's


@dataclass(frozen=True, slots=True)
class Reasons:
    trick: Answer | None
    charts: list[Chart]
    odds: Table


def read(link: Link) -> Reading[Question]:
    reader = Reader(link)
    this_game = game_fields.keys_of_this_game(reader)
    dice = read_set(reader, EXAMPLE, resets=["pick", "house", *this_game])
    rolls = read_roll_choice(reader, "House", resets=this_game)
    on_screen = (
        reader.choice("game", "The dice are", _KINDS, "screen", resets=this_game) == "screen"
    )
    if on_screen:
        label = "Seed: the same one replays the same rolls"
        reader.add(Seed(key="seed", label=label, value=reader.get("seed", "")))
    question = _read_game(reader, dice, rolls, on_screen) if reader.ok else None
    if not (question and question.is_revealed):
        keep_the_surprise(reader)
    return reader.ask(question)


def _read_game(
    reader: Reader, dice: FrozenDice, rolls: tuple[int, ...], on_screen: bool
) -> Question | None:
    if on_screen and len(dice) > 1 and not only(reader.link, ("pick", "played", "house")):
        reader.add(FirstPick(key="pick", label="Pick your die", dice=dice))
        return Question(Bet(dice, (), rolls), game_fields.read_seed(reader, 0))
    if not (picks := game_fields.read_picks(reader, dice)):
        return None
    bet = Bet(dice, picks, rolls, game_fields.read_house(reader, list(dice), picks))
    if on_screen:
        return Question(bet, game_fields.read_seeded(reader))
    return Question(bet, game_fields.read_tallied(reader, len(picks)))


def view(question: Question) -> View:
    bet, game = question.bet, question.game
    if not bet.picks:
        rules = f"Then the house picks. The higher roll wins, over {limits.MATCH_ROLLS} rolls."
        return View(Answer("Pick any die you like.", [rules]))
    house = bet.house()
    thrown: list[tuple[str, str, Sequence[int]]] = []
    if isinstance(game, Seeded):
        played = replay(bet.dice, house, bet.picks, game.seed, game.turns)
        games, (house_faces, *faces) = played.games, played.showing
        thrown += zip(visitor_names(len(bet.picks)), bet.picks, faces, strict=True)
        thrown.append(("House", house.name, house_faces))
    else:
        games = game.games
    race = partial(_race, colours_of(bet.dice)[house.name])
    races = list(map(race, bet.picks, house.odds, games)) if question.is_revealed else []
    answer = replace(_answer(question, house, games), steady=True)
    odds = house.odds[0]
    chances = [odds.win, odds.tie, odds.loss]
    shares = contest_shares(house.name, bet.picks[0], chances, colours_of(bet.dice))
    return View(answer, [*bet.picks, house.name], thrown, races, shares)


def _race(colour: str, name: str, odds: Odds, game: str) -> Chart:
    return race_chart(
        f"The house's win rate against {name}",
        "the house",
        [float(odds.win)] * max(1, len(game)),
        [result == HOUSE for result in game],
        f"Exact: {with_fraction(odds.win)}",
        colour,
    )


def _answer(question: Question, house: Pick, games: Sequence[str]) -> Answer:
    bet, turns = question.bet, question.game.turns
    taken, picks = house.name + how_to_roll(house, bet.rolls), joined(bet.picks)
    opening = f"The house takes {taken} against {picks}."
    if bet.held:
        opening = f"The house holds {taken} against {picks}."
    elif not house.beats_all:
        opening = f"The house has no counter to {picks}. It plays its nearest, {taken}."
    if not any(games):
        return Answer(opening, [f"Think you can beat it? The match is {limits.MATCH_ROLLS} rolls."])
    scores = [
        f"{who} won {game.count(VISITOR)}, the house {game.count(HOUSE)}"
        + (f", {counted(game.count(TIE), 'tie')}" if TIE in game else "")
        for who, game in zip(visitor_names(len(games)), games, strict=True)
    ]
    when = f"After {counted(turns, 'roll')}" if max(map(len, games)) == turns else "So far"
    headline = f"{when}: {'; '.join(scores).replace('You', 'you')}."
    if not question.is_revealed:
        return Answer(headline, [_to_go(games), opening])
    odds = [
        f"{house.name} beats {name} {with_fraction(odds.win)} of the time."
        for name, odds in zip(bet.picks, house.odds, strict=True)
    ]
    ending = " ".join(map(_verdict, visitor_names(len(games)), games))
    if turns >= 2 * limits.MATCH_ROLLS:
        ending = "The more rolls, the less luck matters."
    return Answer(headline, [ending, opening, " ".join(odds)])


def _to_go(games: Sequence[str]) -> str:
    left = [max(0, limits.MATCH_ROLLS - len(game)) for game in games]
    if len(set(left)) == 1:
        return f"{counted(left[0], 'roll')} to go."
    return f"Rolls to go: {left[0]} for Player 1, {left[1]} for Player 2."


def _verdict(who: str, game: str) -> str:
    won, lost = (game[: limits.MATCH_ROLLS].count(result) for result in (VISITOR, HOUSE))
    result = "won" if won > lost else "lost" if won < lost else "drew"
    the_match = " the match," * (who == "You")  # two verdicts must share a phone's line
    return f"{who} {result}{the_match} {won} to {lost}."


def seating(bet: Bet) -> list[Seating]:
    """The button that seats a second visitor, or takes them away."""
    if len(bet.picks) > 1:
        return [Seating(key="pick", options={"Back to one player": bet.picks[:1]})]
    if bet.picks and (second := second_pick(bet.dice, bet.picks[0], bet.rolls, bet.held)):
        return [Seating(key="pick", options={"Add a second player": (*bet.picks, second)})]
    return []


def patience(bet: Bet) -> str:
    """How long luck can hide the house's edge."""
    return " ".join(map(_patience, bet.picks, bet.house().odds))


def _patience(name: str, odds: Odds) -> str:
    if not odds.favoured:
        return f"Against {name} the house has no edge, so no number of rolls makes it safe."
    needed = rolls_to_lead(odds)
    rolls = counted(needed, "roll") if needed else f"more than {limits.MAX_ROLLS_TO_LEAD:,} rolls"
    return f"Against {name} the house needs {rolls} to be 95% sure of leading."


def squares(bet: Bet) -> list[Chart]:
    house = bet.house()
    return [dice_square(bet.dice, house.name, name, house.rolls) for name in bet.picks]


def reasons(bet: Bet) -> Reasons:
    house = bet.house()
    rows = [
        [f"{house.name} against {name}", *odds_cells(odds)]
        for name, odds in zip(bet.picks, house.odds, strict=True)
    ]
    odds = Table("The house's odds", ["Contest", *ODDS_COLUMNS], rows, numbers.ROUNDED)
    if len(bet.dice) > _MOST_DICE_DRAWN:
        return Reasons(None, [], odds)
    whole = tournament.view(tournament.Question(bet.dice, house.rolls))
    return Reasons(whole.answer, [whole.graph], odds)
