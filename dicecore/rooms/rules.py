"""A room's rules. A room is its dice, its seed, and the moves that it has accepted.

`allows` judges a move and `apply` makes it, so moves that are read back are never judged again.
A move that could count twice names what it follows: a step, a round, a number of rolls.
A tally follows nothing, so each tap has a name of its own, which the browser makes up.
"""

from dataclasses import dataclass
from itertools import dropwhile
from typing import NamedTuple

from dicecore import limits
from dicecore.errors import DiceError, TooLargeError
from dicecore.exact.distribution import faces_of
from dicecore.rooms import nicknames
from dicecore.rooms.game import Game
from dicecore.rooms.game import Step as Step
from dicecore.rooms.rounds import Roll, Round, Twist
from dicecore.rooms.undoable import Removal, Restart, Seat, Undoable
from dicecore.sets.game import HOUSE, TIE, VISITOR
from dicecore.sets.named import DiceSet, FrozenDice
from dicecore.words import one_line


class Move(NamedTuple):
    who: str  # the hash of a device's secret
    at: float  # seconds since 1970
    what: list[str | int]  # its kind, and then its particulars


@dataclass(slots=True)
class Player:
    number: int
    nickname: str = ""
    removed: bool = False
    has_played: bool = False  # made any move but joining

    @property
    def name(self) -> str:
        return self.nickname or f"Player {self.number}"


_TALLIES = ("real", "untally", "undo")
_HOSTS_ONLY = (
    *"next back pause restart remove remove-from readmit promote demote restore".split(),
    *_TALLIES,
)
_PACED = ("roll", "next")
_RESULTS = (VISITOR, HOUSE, TIE)
_TOO_LATE = "That came after the host had moved on, so it wasn't counted."


def check_dice(dice: DiceSet) -> None:
    if len(dice) < 2:
        raise DiceError("A room needs at least two dice, since the house takes one. Add another.")
    limits.whole_number(len(dice), "The number of dice in a room", 2, limits.MAX_ROOM_DICE)
    for name, one in dice.items():
        what = f"In a room, the number of faces of “{name}”"
        limits.whole_number(len(faces_of(one)), what, 1, limits.MAX_ROOM_FACES)


class Room:
    def __init__(self, code: str, dice: FrozenDice, seed: str, host: str) -> None:
        self.code, self.dice, self._seed = code, dice, seed
        self.hosts = {host}
        self.players: dict[str, Player] = {}
        self._seated: dict[int, str] = {}  # who has each number
        self.moves = 0  # but for joins, so that no crowd at the door can use up the limit
        self.lost_moves = 0
        self.stage = 0  # counts every step and restart
        self._last: dict[tuple[str, str | int], float] = {}
        self._taps: set[tuple[str, str | int]] = set()
        self.game = Game(dice, seed)
        self.undoable: list[Undoable] = []  # the latest is last

    @property
    def step(self) -> Step:
        return self.game.step

    @property
    def paused(self) -> bool:
        return self.game.paused

    @property
    def guesses(self) -> dict[int, str]:
        return self.game.guesses

    @property
    def rounds(self) -> list[Round]:
        return self.game.begun[: self.game.reached]

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def is_over(self) -> bool:
        return self.step is Step.REVEAL and len(self.rounds) == len(Twist)

    @property
    def present(self) -> list[Player]:
        return [player for player in self.players.values() if not player.removed]

    @property
    def is_full(self) -> bool:
        return len(self.present) >= limits.MAX_ROOM_PLAYERS

    def unused_seats(self) -> dict[str, int]:
        """The numbers of those who would lose nothing by leaving."""
        return {
            who: player.number
            for who, player in self.players.items()
            if not (player.has_played or player.removed or who in self.hosts)
        }

    def knows(self, who: str) -> bool:
        return who in self.hosts or who in self.players

    def is_revealed(self, round: Round) -> bool:
        return round is not self.round or self.step is Step.REVEAL

    def allows(self, move: Move) -> bool:
        """False for a repeat, which needs no word. A refusal is raised."""
        kind = move.what[0] if move.what else ""
        if self.moves >= limits.MAX_ROOM_MOVES:
            raise TooLargeError("This room has reached its limit of moves. Open a new one.")
        if kind in _HOSTS_ONLY and move.who not in self.hosts:
            raise DiceError("Only the host can do that.")
        since = abs(move.at - self._last.get((move.who, kind), 0)) if kind in _PACED else None
        if since is not None and since < limits.MOVE_SECONDS:
            return False
        if kind in _HOSTS_ONLY:
            return self._allows_host(move)
        if kind == "join":
            return self._allows_joining(move)
        player = self.players.get(move.who)
        if player is None or player.removed:
            raise DiceError("You aren't playing in this room.")
        return self._allows_player(player, move)

    def _allows_joining(self, move: Move) -> bool:
        if self.knows(move.who):  # a host takes no seat, so the room's opener can't be removed
            return False
        match move.what:
            case ["join", int(number)] if number in self.unused_seats().values():
                return True
            case ["join"]:
                return self._has_seats()
        raise _unknown()

    def _has_seats(self, wanted: int = 1) -> bool:
        if len(self.present) + wanted > limits.MAX_ROOM_PLAYERS:
            raise TooLargeError(
                f"This room is full: the limit is {limits.MAX_ROOM_PLAYERS} players. "
                "Others can watch."
            )
        return True

    def _allows_host(self, move: Move) -> bool:
        match move.what:
            case ["next", int(stage)]:
                return stage == self.stage and not self.is_over
            case ["back", int(stage)]:
                return stage == self.stage and self.step is not Step.LOBBY
            case ["restore", int(id)]:
                if not self.undoable or (last := self.undoable[-1]).id != id:
                    return False
                return isinstance(last, Restart) or self._has_seats(len(last.seats))
            case ["restart", int(stage)]:
                return stage == self.stage
            case ["pause", 0 | 1 as paused]:
                return paused != self.paused
            case ["remove" | "remove-from" | "promote" | "demote", int(number)]:
                return any(player.number == number for player in self.present)
            case ["readmit", int(number)]:
                removed = (player.number for player in self.players.values() if player.removed)
                return number in removed and self._has_seats()
            case ["real" | "untally", _, str(tap), *_] if (move.who, tap) in self._taps:
                return False
            case ["real", int(id), str(), str(die), result] if result in _RESULTS:
                return die in self._begun_round(id).duels
            case ["untally", int(id), str()]:
                self._begun_round(id)
                return True  # even with nothing to undo, or a late copy would undo a later tap
        raise _unknown()

    def _allows_player(self, player: Player, move: Move) -> bool:
        if self.paused and move.what[:1] != ["name"]:
            raise DiceError("The host has paused the room, so that wasn't counted.")
        match move.what:
            case ["roll", int(id), int(turn)]:
                played = (round for round in self.game.begun if round.id == id)
                if any(turn != len(round.rolls_of(player.number)) for round in played):
                    return False
                return self._allows_roll(player, self._open_round(id, Step.ROLL))
            case ["name", str(text)]:
                is_new = self._checked_nickname(player, text) != player.nickname
            case ["guess", str(die)] if die in self.dice:
                is_new = self.guesses.get(player.number) != die
                if is_new and self.step is not Step.GUESS:
                    raise DiceError(_TOO_LATE)
            case ["pick", int(id), str(die)]:
                round = self._open_round(id, Step.PICK, Step.ROLL)
                if die not in round.duels:
                    raise DiceError("That die can't be picked. Take another.")
                is_new = round.picks.get(player.number) != die
                if is_new and round.rolls_of(player.number):
                    raise DiceError("You keep your die once you have rolled it.")
            case _:
                raise _unknown()
        is_spent = self.game.changes[player.number] >= limits.MAX_PLAYER_CHANGES
        if is_new and is_spent and not self._lacks(player, move):
            raise TooLargeError("That is too many changes for one game. Keep what you have.")
        return is_new

    def _lacks(self, player: Player, move: Move) -> bool:
        """A first pick is no change."""
        return move.what[0] == "pick" and player.number not in self.round.picks

    def _allows_roll(self, player: Player, round: Round) -> bool:
        if player.number not in round.picks:
            raise DiceError("Pick a die first.")
        if len(round.rolls_of(player.number)) >= limits.MAX_PLAYER_ROLLS:
            raise TooLargeError(f"You have had all {limits.MAX_PLAYER_ROLLS} rolls of this round.")
        return True

    def _open_round(self, id: int, *steps: Step) -> Round:
        if self.step not in steps or id != self.round.id:
            raise DiceError(_TOO_LATE)
        return self.round

    def _begun_round(self, id: str | int) -> Round:
        """Real dice were thrown all the same, if their tap comes after another host's step."""
        for round in self.game.begun:
            if round.id == id:
                return round
        raise DiceError(_TOO_LATE)

    def _checked_nickname(self, player: Player, text: str) -> str:
        name, most = one_line(text), limits.MAX_NICKNAME_LENGTH
        if len(name) > most:
            raise TooLargeError(f"A nickname can have up to {most} characters. Shorten it.")
        if name in ("", player.name):
            return name
        if nicknames.is_blank(name):
            raise DiceError("That nickname has nothing to show. Add a letter.")
        if part := nicknames.part_named(name):
            raise DiceError(f"{part.capitalize()} has that name. Choose another nickname.")
        if nicknames.passes_for(
            name, (other.name for other in self.present if other is not player)
        ):
            raise DiceError(f"“{name}” looks like a name in this room. Choose another nickname.")
        return name

    def apply(self, move: Move) -> None:
        """Raises `LookupError` or `DiceError` for a move that is damaged, and changes nothing."""
        match move.what:
            case ["join"] if move.who not in self.players:
                self._seat(move.who, len(self.players) + 1)
            case ["join", int(number)] if move.who not in self.players:
                del self.players[self._seated[number]]
                self._seat(move.who, number)
            case [kind, *_]:
                if kind in _TALLIES:
                    self._apply_tally(move)
                elif kind in _HOSTS_ONLY:
                    self._apply_host(move)
                else:
                    self._apply_player(self.players[move.who], move)
                self.moves += 1
                if not self.game.is_blank:  # bringing an old game back would now wipe this one
                    self._keep_undoable(Removal)
                if kind in _PACED:
                    self._last[move.who, kind] = move.at
            case _:
                raise _unknown()

    def pass_over(self, who: str) -> None:
        """A move that is damaged. A stranger's can only be a join, which later numbers count on."""
        self.lost_moves += 1
        if not self.knows(who):
            self._seat(who, len(self.players) + 1)

    def _seat(self, who: str, number: int) -> None:
        self.players[who], self._seated[number] = Player(number), who

    def _remove(self, leaving: list[str]) -> None:
        seats = {}
        for who in leaving:
            if not (player := self.players[who]).removed:
                seats[who] = Seat(player.nickname, who in self.hosts)
                player.removed, player.nickname = True, ""
                self.hosts.discard(who)
        if seats:
            self.undoable.append(Removal(self.moves, seats))

    def _readmit(self, who: str) -> None:
        self.players[who].removed = False
        for one in self.undoable[:]:
            if isinstance(one, Removal) and who in one.seats:
                del one.seats[who]
                if not one.seats:
                    self.undoable.remove(one)

    def _restore(self, cleared: Undoable) -> None:
        if isinstance(cleared, Restart):
            self.stage += 1
            self.game = cleared.game
            return
        taken = [player.nickname for player in self.present if player.nickname]
        for who, seat in cleared.seats.items():
            self.players[who].removed = False
            if seat.nickname and not nicknames.passes_for(seat.nickname, taken):
                self.players[who].nickname = seat.nickname
            if seat.hosts:
                self.hosts.add(who)

    def _keep_undoable(self, kind: type[Undoable]) -> None:
        self.undoable = [one for one in self.undoable if isinstance(one, kind)]

    def _apply_player(self, player: Player, move: Move) -> None:
        match move.what:
            case ["name", str(text)]:
                player.nickname = one_line(text)
            case ["guess", str(die)] if die in self.dice:
                self.guesses[player.number] = die
            case ["pick", id, str(die)] if id == self.round.id and die in self.round.duels:
                self.round.picks[player.number] = die
            case ["roll", id, _] if id == self.round.id:
                self.round.roll(player.number)
            case _:
                raise _unknown()
        player.has_played = True
        self.game.changes[player.number] += move.what[0] != "roll"

    def _apply_host(self, move: Move) -> None:
        match move.what:
            case ["next", _] if not self.is_over:
                self.stage += 1
                self.game.step_on(self.stage)
                self._keep_undoable(Restart)
            case ["back", _] if self.step is not Step.LOBBY:
                self.stage += 1
                self.game.step_back()
            case ["restart", _]:
                self.stage += 1
                self.undoable.append(Restart(self.moves, self.game))
                self.game = Game(self.dice, self._seed)
            case ["restore", _]:
                self._restore(self.undoable.pop())
            case ["pause", paused]:
                self.game.paused = bool(paused)
            case ["remove", int(number)]:
                self._remove([self._seated[number]])
            case ["remove-from", int(number)]:
                later = dropwhile(self._seated[number].__ne__, self.players)  # as they joined
                self._remove([who for who in later if who not in self.hosts])
            case ["readmit", int(number)]:
                self._readmit(self._seated[number])
            case ["promote", int(number)]:
                self.hosts.add(self._seated[number])
            case ["demote", int(number)]:
                self.hosts.discard(self._seated[number])
            case _:
                raise _unknown()

    def _apply_tally(self, move: Move) -> None:
        kind, id, tap, *particulars = move.what
        round = self._begun_round(id)
        match kind, *particulars:
            case "real", str(die), str(result) if die in round.duels and result in _RESULTS:
                round.rolls.append(Roll(None, die, result, tallied_by=move.who))
            case ("untally",):
                if own := round.tallied_by(move.who):
                    del round.rolls[own[-1]]
            case ("undo",):  # as the first release stored it: the last tap of any host
                del round.rolls[round.real_rolls()[-1]]
            case _:
                raise _unknown()
        self._taps.add((move.who, tap))


def _unknown() -> DiceError:
    return DiceError("The room doesn't know that move. Reload the page.")
