"""What the room is told at each step. No odds are given before the reveal."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from dicecore.display.numbers import percent, with_fraction
from dicecore.display.parts import Answer, Chart, Table
from dicecore.exact.odds import Odds
from dicecore.questions.sets import tournament
from dicecore.questions.sets.odds_columns import ODDS_COLUMNS, odds_cells
from dicecore.rooms.rounds import Round, Twist, score_of
from dicecore.rooms.rules import Room, Step
from dicecore.sets.named import FrozenDice
from dicecore.sets.summary import in_brief
from dicecore.sets.tournament import Tournament
from dicecore.words import counted, joined


@lru_cache(maxsize=32)
def whole_set(dice: FrozenDice, times: int) -> tuple[Answer, Chart]:
    """Only with two rolls does the graph show which arrows they reverse."""
    if times == 1:
        return in_brief(Tournament(dice))
    view = tournament.view(tournament.Question(dice, times))
    return view.answer, view.graph


def headline(room: Room) -> Answer:
    everyone = counted(len(room.present), "player")
    match room.step:
        case Step.LOBBY:
            said = Answer("Scan the code to play.", ["No app, and no account."])
        case Step.GUESS:
            said = Answer("Which die is best?", [f"{votes(room).total()} of {everyone} voted."])
        case Step.PICK:
            said = Answer(
                call_to_pick(room.round), [f"{picks(room).total()} of {everyone} picked."]
            )
        case Step.ROLL:
            terms = f"{room.round.twist.value}. The higher total wins."
            so_far = f" {counted(len(room.round.rolls), 'roll')} so far."
            said = Answer(score(room.round), [terms + so_far * bool(room.round.rolls)])
        case Step.REVEAL:
            said = Answer(_secret(room), [_outcome(room.round), *_verdict_on_guesses(room)])
    return Answer(f"Paused. {said.headline}", said.details) if room.paused else said


def votes(room: Room) -> Counter[str]:
    return Counter(room.guesses[p.number] for p in room.present if p.number in room.guesses)


def picks(room: Room) -> Counter[str]:
    held = room.round.picks
    return Counter(held[player.number] for player in room.present if player.number in held)


def score(round: Round) -> str:
    found = score_of(round.rolls)
    ties = f", {counted(found.ties, 'tie')}" * bool(found.ties)
    return f"Room {found.room:,}, House {found.house:,}{ties}"


def call_to_pick(round: Round) -> str:
    return {
        Twist.NONE: "Pick your die. Then the house picks one against you.",
        Twist.HOUSE_FIRST: f"This time the house picks first: {round.held}. Can your pick beat it?",
        Twist.TWICE: f"The house keeps {round.held}, but everyone rolls twice and adds up. "
        "Pick your die.",
    }[round.twist]


def _secret(room: Room) -> str:
    round = room.round
    if round.twist is Twist.NONE:
        return whole_set(round.dice, 1)[0].headline
    best = max(
        round.duels, key=lambda name: round.duels[name].odds.win - round.duels[name].odds.loss
    )
    odds = round.duels[best].odds
    found = f"{best} beats {round.held}, winning {with_fraction(odds.win)} of the time."
    found = found if odds.favoured else f"No die beats {round.held}."
    if round.twist is Twist.HOUSE_FIRST:
        return f"Picking second pays: {found}" if odds.favoured else found
    once = room.rounds[-2].duels
    fallen = [
        name
        for name, duel in round.duels.items()
        if once[name].odds.favoured and duel.odds.loss > duel.odds.win
    ]
    if not fallen:
        return f"With two rolls: {found}"
    return f"Two rolls turn it round: {round.held} now beats {joined(fallen)}. {found}"


def _outcome(round: Round) -> str:
    if not round.rolls:
        return "Nobody rolled in this round."
    share = percent(Fraction(score_of(round.rolls).room, len(round.rolls)), 1)
    return (
        f"{score(round)}. The room won {share} of its rolls; "
        f"in the long run, its dice win {percent(round.chance())}."
    )


def _verdict_on_guesses(room: Room) -> list[str]:
    if room.round.twist is not Twist.NONE or not (cast := votes(room)):
        return []
    favourite, count = cast.most_common(1)[0]
    house, odds = room.round.duels[favourite]
    fate = f"yet {house} beats it" if odds.loss > odds.win else "and no die beats it"
    return [f"{favourite} had {count} of {counted(cast.total(), 'vote')} for best die, {fate}."]


def odds_table(round: Round) -> Table:
    """Each contest is told from its winner's side, as in the headline."""
    rows = []
    for name, (house, odds) in round.duels.items():
        if odds.loss > odds.win:
            rows.append([f"{house} beats {name}", *odds_cells(Odds(odds.loss, odds.tie, odds.win))])
        else:
            verb = "beats" if odds.favoured else "is level with"
            rows.append([f"{name} {verb} {house}", *odds_cells(odds)])
    against = f"die, {round.held}" if round.held else "best counter"
    return Table(f"Each die against the house’s {against}", ["Contest", *ODDS_COLUMNS], rows)


def on_the_seed(room: Room) -> str:
    round = room.round
    if room.is_revealed(round):
        earlier = round.revealed[:-1]
        return (
            f"The rolls came from the seed {round.seed}, whose SHA-256 starts with the seal, "
            f"{round.fingerprint}. "
            + (
                f"Those before the host stepped back came from {joined(earlier)}. "
                if earlier
                else ""
            )
            + "Percentages are rounded."
        )
    return f"The rolls are sealed in advance. The seal: {round.fingerprint}."
