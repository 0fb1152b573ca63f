"""A player's phone."""

from itertools import groupby
from urllib.parse import urlencode

from dicecore import limits
from dicecore.display.parts import Answer
from dicecore.formats import markup, room_markup
from dicecore.formats.room_markup import Button
from dicecore.questions.room import board, commentary
from dicecore.questions.room.board import Parts
from dicecore.questions.sets.set_links import set_link
from dicecore.rooms.rounds import Round, score_of
from dicecore.rooms.rules import Player, Room, Step
from dicecore.sets.game import HOUSE, TIE, VISITOR
from dicecore.words import counted

_RESULTS = {
    VISITOR: "You won that one!",
    HOUSE: "The house won that one.",
    TIE: "That one's a tie.",
}


def parts(room: Room, player: Player) -> Parts:
    said, found = _step(room, player)
    return {
        "headline": markup.answer_html(said),
        **found,
        **_replays(room, player),
        "nickname": room_markup.nickname_html(player.nickname),
        "me": markup.note_html(f"You are {player.name}, in room {room.code}."),
    }


def _step(room: Room, player: Player) -> tuple[Answer, Parts]:
    if room.paused:
        return Answer("The host has paused the room.", ["Look at the big screen."]), {}
    if room.step is Step.LOBBY:
        return Answer(f"You're in, as {player.name}.", ["The host will start soon."]), {}
    if room.step is Step.GUESS:
        guess = room.guesses.get(player.number, "")
        choices = room_markup.choices_html(room.dice, {n: ["guess", n] for n in room.dice}, guess)
        hint = f"You voted for {guess}. You can still change it." if guess else "Tap one to vote."
        return Answer("Which die is best?", [hint]), {"choices": choices}
    if room.step is Step.REVEAL:
        return _revealed(room, player)
    if room.step is Step.PICK or player.number not in room.round.picks:
        return _picking(room.round, player)
    return _rolling(room.round, player)


def _picking(round: Round, player: Player) -> tuple[Answer, Parts]:
    pick = round.picks.get(player.number, "")
    moves: dict[str, list[str | int]] = {name: ["pick", round.id, name] for name in round.duels}
    hint = f"You have {pick}. Rolling starts soon." if pick else "Tap one to take it."
    found = {"choices": room_markup.choices_html(round.dice, moves, pick)}
    if round.held:
        found["held"] = markup.heading_html("The house’s die") + markup.dice_html(
            round.dice, [round.held]
        )
    return Answer(commentary.call_to_pick(round), [hint]), found


def _rolling(round: Round, player: Player) -> tuple[Answer, Parts]:
    pick, rolls = round.picks[player.number], round.rolls_of(player.number)
    house = round.duels[pick].house
    faces = (rolls[-1].faces, rolls[-1].house_faces) if rolls else ((), ())
    seats = list(zip(("You", "House"), (pick, house), faces, strict=True))
    said = Answer(
        _RESULTS[rolls[-1].result] if rolls else f"The house has {house}.",
        [_own_score(round, player)],
    )
    roll = room_markup.buttons_html([Button("Roll", ["roll", round.id, len(rolls)], "main")])
    if len(rolls) >= limits.MAX_PLAYER_ROLLS:
        roll = markup.note_html(f"That was the last of your {len(rolls)} rolls in this round.")
    return said, {
        "table": markup.thrown_html(round.dice, seats, len(rolls)),
        "roll": roll,
        "score": markup.heading_html(commentary.score(round)),
        "hands": markup.dice_html(round.dice, [pick, house]),
    }


def _own_score(round: Round, player: Player) -> str:
    score = score_of(round.rolls_of(player.number))
    ties = f", {counted(score.ties, 'tie')}" * bool(score.ties)
    return f"You {score.room}, the house {score.house}{ties}."


def _replays(room: Room, player: Player) -> Parts:
    """A link for each revealed seed that the player has rolled with."""
    links = []
    for round in room.game.begun:
        known = (roll for roll in round.rolls_of(player.number) if roll.seed in round.revealed)
        for seed, run in groupby(known, lambda roll: roll.own_seed):
            rolls = list(run)
            game = set_link(room.dice) | {
                "pick": [rolls[0].die],
                "house": [round.held] * bool(round.held),
                "rolls": [str(round.times)],
                "seed": [seed],
                "played": [str(len(rolls))],
            }
            label = f"Replay your {counted(len(rolls), 'roll')}: {round.twist.value.lower()} →"
            links.append(room_markup.link_html(label, f"play?{urlencode(game, True)}"))
    return {"replays": "".join(links)} if links else {}


def _revealed(room: Room, player: Player) -> tuple[Answer, Parts]:
    round, said = room.round, commentary.headline(room)
    found = {
        "graph": board.graph(room.dice, round.times),
        "odds": room_markup.odds_html(commentary.odds_table(round)),
        "seed": markup.note_html(commentary.on_the_seed(room)),
    }
    if not round.rolls_of(player.number):
        return said, found
    return Answer(said.headline, [_own_score(round, player), *said.details]), found
