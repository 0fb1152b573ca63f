"""The big screen."""

from collections import Counter
from functools import lru_cache
from urllib.parse import urlsplit

from dicecore.charts.sketch.sketching import sketch
from dicecore.charts.svg import svg
from dicecore.display.numbers import amount, percent
from dicecore.display.parts import Answer
from dicecore.formats import markup, room_markup
from dicecore.questions.pages import OWN_NAMES
from dicecore.questions.room import commentary
from dicecore.questions.sets.charts import race_chart
from dicecore.rooms.rounds import Round, score_of
from dicecore.rooms.rules import Room, Step
from dicecore.sets.game import VISITOR
from dicecore.sets.named import FrozenDice
from dicecore.sets.squares import dice_square
from dicecore.words import counted

Parts = dict[str, str]  # HTML, by the name of its place on the screen

_UNREACHABLE = Answer(
    "Phones can't reach this address.", ["Restart the server as: dicecore --meetup"]
)
_MOST_DICE_OVER_A_CHART = 7  # a longer table of odds needs the whole height
_LUCKIEST = 3
_STEPS_OF_A_CHART = 150  # it is drawn again once its line would reach a pixel or two further


def parts(room: Room, address: str) -> Parts:
    is_local = room.step is Step.LOBBY and urlsplit(address).hostname in OWN_NAMES
    names = [player.name for player in reversed(room.present)]
    return {
        "headline": markup.answer_html(commentary.headline(room)),
        **_dice(room),
        "join": markup.answer_html(_UNREACHABLE, "warning") * is_local
        + room_markup.join_html(room.code, address),
        "who": room_markup.names_html(f"{counted(len(names), 'player')} in", names),
    }


def _dice(room: Room) -> Parts:
    if room.step is Step.LOBBY:
        return {}
    if room.step is Step.GUESS:
        return {"dice-wide": room_markup.votes_html(room.dice, commentary.votes(room))}
    round, seed = room.round, markup.note_html(commentary.on_the_seed(room))
    if room.step is Step.PICK:
        picks = room_markup.votes_html(room.dice, commentary.picks(room), round.held)
        return {"dice-wide": picks, "seal": seed}
    if room.step is Step.ROLL:
        return {
            "dice-left": _scores(round),
            "dice-right": _race(round, revealed=False),
            "seal": seed,
            "luckiest": _luckiest(room),
        }
    left, right = _why(round), room_markup.odds_html(commentary.odds_table(round))
    ring = f'<div class="figure">{graph(room.dice, round.times)}</div>'
    if len(round.duels) <= _MOST_DICE_OVER_A_CHART:
        right += f'<div class="pictures">{ring}{_race(round, revealed=True)}</div>'
    else:
        left += ring
    return {
        "dice-left": left,
        "dice-right": right,
        "seal": seed,
        "luckiest": _luckiest(room),
    }


@lru_cache(maxsize=32)
def graph(dice: FrozenDice, times: int) -> str:
    _, chart = commentary.whole_set(dice, times)
    return svg(sketch(chart, 420, 400, 18)) + markup.note_html(
        "An arrow points from the winner." + " Any dotted ones have turned round." * (times == 2)
    )


def _why(round: Round) -> str:
    """The square of the contest that most players chose."""
    chosen = Counter(round.picks.values())
    name = max(round.duels, key=chosen.__getitem__)
    return _square(round.dice, round.duels[name].house, name, round.times)


@lru_cache(maxsize=32)
def _square(dice: FrozenDice, house: str, name: str, times: int) -> str:
    chart = dice_square(dice, house, name, times)
    picture = svg(sketch(chart, 300, 364, 16))
    return f'<div class="figure why">{picture}{markup.note_html(chart.title)}</div>'


def _scores(round: Round) -> str:
    in_play = {*round.picks.values(), *(roll.die for roll in round.rolls)}
    rows = {
        name: (duel.house, score_of(roll for roll in round.rolls if roll.die == name))
        for name, duel in round.duels.items()
        if name in in_play
    }
    return room_markup.scores_html(round.dice, rows) if rows else ""


def _luckiest(room: Room) -> str:
    round = room.round
    luck = [(round.luck(p.number), p) for p in room.present if round.rolls_of(p.number)]
    rows = [
        (
            player.name,
            f"won {score_of(rolls := round.rolls_of(player.number)).room} of {len(rolls)}"
            + f", {amount(extra)} more than expected" * room.is_revealed(round),
        )
        for extra, player in sorted(luck, key=lambda entry: -entry[0])[:_LUCKIEST]
        if extra > 0
    ]
    return room_markup.ranking_html("Luckiest", rows) if rows else ""


def _race(round: Round, revealed: bool) -> str:
    count = len(round.rolls)
    rolls = round.rolls[: count if revealed else count - count % (count // _STEPS_OF_A_CHART + 1)]
    if not rolls:
        return ""
    odds = {name: float(duel.odds.win) for name, duel in round.duels.items()}
    exact = f"Exact odds: {percent(round.chance())}" if revealed else "Exact odds"
    won = tuple(roll.result == VISITOR for roll in rolls)
    size = (400, 320) if revealed else (480, 460)  # at the reveal, it stands under the odds
    return _race_picture(tuple(odds[roll.die] for roll in rolls), won, exact, size)


@lru_cache(maxsize=16)
def _race_picture(
    chances: tuple[float, ...], won: tuple[bool, ...], exact: str, size: tuple[int, int]
) -> str:
    chart = race_chart("The room's win rate", "the room", chances, won, exact)
    return svg(sketch(chart, *size, 20))
