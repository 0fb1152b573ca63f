"""What only the host has: the controls, and the results."""

from dicecore import limits
from dicecore.display.parts import Sheet
from dicecore.formats import markup
from dicecore.formats.room_markup import Button, buttons_html, fold_html, link_html
from dicecore.questions.room.board import Parts
from dicecore.rooms.rounds import Round, Twist
from dicecore.rooms.rules import Room, Step
from dicecore.rooms.undoable import Restart
from dicecore.sets.game import HOUSE, TIE, VISITOR
from dicecore.words import counted

DOWNLOAD = "download"
_TAP = 0  # room.js puts each tap's own name in its place
_NEXT = {
    Step.LOBBY: "Start: guess the best die",
    Step.GUESS: "Next: pick a die",
    Step.PICK: "Next: roll",
    Step.ROLL: "Reveal",
}
_WINNERS = {VISITOR: "Room", HOUSE: "House", TIE: "Tie"}


def parts(room: Room, host: str) -> Parts:
    found = {"steps-on": buttons_html([*_steps(room), *_undo(room)])}
    if room.lost_moves:
        lost = counted(room.lost_moves, "stored move")
        found["steps-on"] += markup.note_html(f"The scores leave out {lost} that can't be read.")
    if room.step is Step.ROLL:
        found["real"] = fold_html("Tally real dice", _real_dice(room.round, host))
    if room.is_full:
        found["flood"] = fold_html("Clear out false players", _flood(room))
    return found | {"manage": fold_html("Players, and the room", _management(room))}


def _steps(room: Room) -> list[Button]:
    back = Button("Back", ["back", room.stage])
    if room.is_over:
        return [Button("Download the results", [DOWNLOAD], "main"), back, _restart(room)]
    label = _NEXT.get(room.step) or f"Twist: {list(Twist)[len(room.rounds)].value.lower()}"
    pause = Button("Go on", ["pause", 0]) if room.paused else Button("Pause", ["pause", 1])
    is_playing = room.step not in (Step.LOBBY, Step.REVEAL)
    return [
        Button(label, ["next", room.stage], "main"),
        *[back] * (room.step is not Step.LOBBY),
        *[pause] * is_playing,
    ]


def _undo(room: Room) -> list[Button]:
    """It names nobody: the bar may be on the big screen, and the name may be why they left."""
    if not room.undoable:
        return []
    last = room.undoable[-1]
    label = "Undo “Start again”" if isinstance(last, Restart) else "Undo removal"
    return [Button(label, ["restore", last.id])]


def _restart(room: Room) -> Button:
    return Button("Start again", ["restart", room.stage])


def _real_dice(round: Round, host: str) -> str:
    labels = {VISITOR: "Won", HOUSE: "Lost", TIE: "Tie"}
    rows = [
        buttons_html(
            (Button(word, ["real", round.id, _TAP, name, r]) for r, word in labels.items()),
            f"{name} against {duel.house}",
        )
        for name, duel in round.duels.items()
    ]
    tallied = len(round.real_rolls())
    undo = [Button("Undo my last tap", ["untally", round.id, _TAP])] * bool(round.tallied_by(host))
    return "".join(rows) + buttons_html(undo, f"{counted(tallied, 'roll')} tallied")


def _flood(room: Room) -> str:
    note = "Tap the first false player, to remove it and everyone who joined later."
    return markup.note_html(note) + buttons_html(
        Button(one.name, ["remove-from", one.number]) for one in room.present
    )


def _management(room: Room) -> str:
    rows = [buttons_html([Button("Download the results", [DOWNLOAD]), _restart(room)])] * (
        not room.is_over
    )
    rows.append(markup.note_html("To host from your phone, join with it, and let it host."))
    removed = [who for who, player in room.players.items() if player.removed]
    unlisted = set(removed[: -limits.MAX_ROOM_PLAYERS])
    for who, player in room.players.items():
        if who in unlisted:
            continue
        name, number = player.name, player.number
        remove = Button("Remove", ["remove", number])
        promote = Button("Let it host", ["promote", number])
        if player.removed:
            rows.append(
                buttons_html([Button("Let it back", ["readmit", number])], f"{name} (removed)")
            )
        elif who in room.hosts:
            rows.append(
                buttons_html(
                    [Button("Stop hosting", ["demote", number]), remove], f"{name} (hosts)"
                )
            )
        else:
            rows.append(buttons_html([promote, remove], name))
    return "".join(rows) + link_html("Open another room →", "room")


def results(room: Room) -> Sheet:
    """Every roll since the last start, and the guesses of those who are in the room."""
    names = {player.number: player.name for player in room.players.values()}
    rows: list[list[str | int]] = [
        ["Guess", player.name, room.guesses[player.number], *[""] * 5]
        for player in room.present
        if player.number in room.guesses
    ]
    for round in room.game.begun:
        for roll in round.rolls:
            totals: list[str | int] = ["", ""]
            who, seed = "Real dice", ""
            if roll.player is not None:
                who, totals = names[roll.player], [sum(roll.faces), sum(roll.house_faces)]
                seed = roll.own_seed if roll.seed in round.revealed else "not revealed yet"
            house = round.duels[roll.die].house
            rows.append(
                [round.twist.value, who, roll.die, house, *totals, _WINNERS[roll.result], seed]
            )
    columns = ["Round", "Player", "Die", "House's die", "Total", "House's total", "Winner", "Seed"]
    return Sheet(columns, rows)
