"""Fields for a game. Its whole state is in the link: a seed and a count, or a tally."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from dicecore import limits
from dicecore.questions.forms.fields import Buttons, Changes, Field, Link, Repeated, Text
from dicecore.questions.forms.reader import Reader
from dicecore.sets.game import HOUSE, TIE, VISITOR
from dicecore.sets.named import DiceSet

GAME_KEYS = ("played", "tally")
_DRAWN = "luck-"  # and eight hex digits: a seed that we drew
_KEEP_SEED = "keep_seed"  # marks a typed seed that looks drawn, such as a friend's


@dataclass(frozen=True, slots=True)
class Seeded:
    seed: str
    turns: int


@dataclass(frozen=True, slots=True)
class Tallied:
    games: tuple[str, ...]

    @property
    def turns(self) -> int:
        """Those that every visitor has had."""
        return min(map(len, self.games), default=0)


@dataclass(frozen=True, kw_only=True)
class Seat(Repeated):
    """The die that one visitor holds."""

    value: str | None
    options: Sequence[str]
    dice: DiceSet

    def spelled(self, link: Link, value: str) -> list[str]:
        return self.among_others(link, value)[:2]


@dataclass(frozen=True, kw_only=True)
class FirstPick(Field):
    """A die, to be picked by its faces."""

    dice: DiceSet


@dataclass(frozen=True, kw_only=True)
class Players(Field):
    """Every visitor's die. Any change starts a new game."""

    value: Sequence[str]

    @property
    def name(self) -> str:
        return "players"

    def spelled(self, link: Link, value: Sequence[str]) -> list[str]:
        return list(value)


@dataclass(frozen=True, kw_only=True)
class Seating(Buttons):
    """Each button gives every visitor's die, and starts a new game."""

    @property
    def name(self) -> str:
        return "seating"

    def changes(self, link: Link, value: Sequence[str]) -> Changes:
        return {key: [] for key in keys_of_this_game(Reader(link))} | {self.key: list(value)}


@dataclass(frozen=True, kw_only=True)
class Seed(Text):
    """Another seed would rewrite the rolls so far, so it starts a new game."""

    def changes(self, link: Link, value: str) -> Changes:
        kept = ["1"] * _looks_drawn(value)
        return {key: [] for key in GAME_KEYS} | {self.key: [value], _KEEP_SEED: kept}


@dataclass(frozen=True, kw_only=True)
class Turns(Field):
    value: int | None

    def changes(self, link: Link, value: tuple[int, str]) -> Changes:
        """`value` is how many more to roll, and random text in case the game has no seed yet."""
        more, random = value
        reader = Reader(link)
        turns = min(limits.MAX_PLAYED, (_turns(reader) or 0) + more)
        return {"seed": [reader.get("seed", "") or _DRAWN + random], self.key: [str(turns)]}


@dataclass(frozen=True, kw_only=True)
class Score(Repeated):
    """One visitor's results with real dice. The label is who they are."""

    value: str

    def spelled(self, link: Link, value: str | None) -> list[str]:
        """`value` is one more result, or None to undo the last."""
        game = "".join(link.get(self.key, self.defaults)[self.index : self.index + 1])
        return self.among_others(link, game + value if value else game[:-1])


def keys_of_this_game(reader: Reader) -> tuple[str, ...]:
    """What a new game clears. A typed seed stays."""
    is_drawn = _looks_drawn(reader.get("seed", "")) and reader.get(_KEEP_SEED, "0") != "1"
    return (*GAME_KEYS, "seed") if is_drawn else GAME_KEYS


def _looks_drawn(seed: str) -> bool:
    return bool(re.fullmatch(_DRAWN + "[0-9a-f]{8}", seed))


def visitor_names(visitors: int) -> list[str]:
    return ["You"] if visitors == 1 else ["Player 1", "Player 2"]


def read_house(reader: Reader, names: Sequence[str], picks: Sequence[str]) -> str:
    """The die that the house took first, as in a room's twists. Most links have none."""
    if not reader.get("house", ""):
        return ""
    options = {"": "Picks second"} | {name: f"Holds {name}" for name in names}
    resets = keys_of_this_game(reader)
    held = reader.choice("house", "The house", options, "", menu=True, resets=resets)
    if held in picks:
        reader.refuse("house", "The house holds that die. Pick another, or let it pick second.")
    return held


def read_picks(reader: Reader, dice: DiceSet) -> tuple[str, ...]:
    names = list(dice)
    held = reader.get_all("pick", names[:1])
    for seat, name in enumerate(held[:2]):
        field = Seat(
            key="pick",
            label="Pick your die" if len(held) == 1 else f"Player {seat + 1} picks",
            value=name if name in names else None,
            options=names,
            dice=dice,
            index=seat,
            defaults=names[:1],
            resets=keys_of_this_game(reader),
        )
        reader.add(field)
    if unknown := [name for name in held if name not in names]:
        problem = f"“{unknown[0][:40]}” isn't in this set. Pick again."
    elif len(held) > 2:
        problem = "The link has more than two players. Pick again to keep the first two."
    elif len(set(held)) < len(held):
        problem = "Both players hold the same die. Pick another for one of them."
    else:
        reader.add(Players(key="pick", value=held, resets=field.resets))
        return tuple(held)
    reader.refuse(field.name, problem)
    return ()


def read_seeded(reader: Reader) -> Seeded:
    turns = _turns(reader)
    reader.add(Turns(key="played", value=turns))
    if turns is None:
        reader.refuse(
            "played",
            f"The link's number of rolls must be from 0 to {limits.MAX_PLAYED:,}. "
            "Start a new game.",
        )
    return read_seed(reader, turns or 0)


def read_seed(reader: Reader, turns: int) -> Seeded:
    seed = reader.get("seed", "")
    if len(seed) > limits.MAX_SEED_LENGTH:
        reader.refuse(
            "seed", f"The seed is longer than the limit of {limits.MAX_SEED_LENGTH}. Shorten it."
        )
    if turns and not seed:
        reader.refuse("played", "These rolls can't be replayed without a seed. Start a new game.")
    return Seeded(seed, turns)


def read_tallied(reader: Reader, visitors: int) -> Tallied:
    fresh = [""] * visitors
    games = reader.get_all("tally", fresh)
    if len(games) != visitors or any(
        game.strip(HOUSE + VISITOR + TIE) or len(game) > limits.MAX_PLAYED for game in games
    ):
        reader.refuse(
            "players",
            f"The link's tally must be up to {limits.MAX_PLAYED:,} of the letters h, v and t, "
            "once for each player. Start a new game.",
        )
        return Tallied(())
    for seat, (who, game) in enumerate(zip(visitor_names(visitors), games, strict=True)):
        reader.add(Score(key="tally", label=who, value=game, index=seat, defaults=fresh))
    return Tallied(tuple(games))


def _turns(reader: Reader) -> int | None:
    typed = reader.get("played", "0")
    readable = typed.isascii() and typed.isdigit() and len(typed) < 9
    return int(typed) if readable and int(typed) <= limits.MAX_PLAYED else None
