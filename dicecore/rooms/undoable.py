"""What a host has cleared away, kept so that Undo can put it back."""

from dataclasses import dataclass
from typing import NamedTuple

from dicecore.rooms.game import Game


class Seat(NamedTuple):
    nickname: str
    hosts: bool


@dataclass(slots=True)
class Removal:
    id: int
    seats: dict[str, Seat]  # by who had each


@dataclass(slots=True)
class Restart:
    id: int
    game: Game


Undoable = Removal | Restart
