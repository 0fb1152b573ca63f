"""Rooms, kept as lists of moves. Each process holds the rooms in use, and reads on from there."""

import json
import logging
import secrets
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from hashlib import sha256

import sqlalchemy as sql
from cachetools import LRUCache

from dicecore import limits
from dicecore.errors import DiceError, NoSuchRoomError, StoreDownError, TooLargeError
from dicecore.exact.distribution import die, faces_of
from dicecore.frozen import Frozen
from dicecore.rooms import database
from dicecore.rooms.codes import new_code
from dicecore.rooms.database import moves, rooms
from dicecore.rooms.rules import Move, Room, check_dice
from dicecore.sets.named import DiceSet

_REMEMBERED = 7 * limits.ROOM_SECONDS  # for so long, a code is called expired and not unknown
_REST = 1.0  # seconds after a failure, in which nobody else waits for the database
_SWEEP_SECONDS = 60.0
_DOWN = "Rooms are out of reach just now: their database isn't answering. Other pages still work."
_CODE = sql.bindparam("room", type_=sql.String)
_ROOM = rooms.select().where(rooms.c.code == _CODE)
_LOCK = rooms.update().where(rooms.c.code == _CODE).values(opened=rooms.c.opened)
_LATER_MOVES = (
    sql.select(moves.c.number, moves.c.who, moves.c.at, sql.cast(moves.c.what, sql.Text))
    .where(moves.c.code == _CODE, moves.c.number >= sql.bindparam("known"))
    .order_by(moves.c.number)
)

_What = list[str | int]


def identity(code: str, secret: str) -> str:
    """What is stored in place of a device's secret."""
    return sha256(f"{code}/{secret}".encode(errors="replace")).hexdigest()[:32]


@dataclass
class _Held:
    room: Room
    opened: float
    next_row: int = 0
    lock: threading.Lock = field(default_factory=threading.Lock)


class Store:
    def __init__(self, url: str = "", clock: Callable[[], float] = time.time) -> None:
        self._url, self._clock = url, clock
        self._engine: sql.Engine | None = None
        self._held: LRUCache[str, _Held] = LRUCache(limits.MAX_ROOMS)
        self._lock = threading.Lock()
        self._failed_at: float | None = None
        self._sweeper = threading.Thread(
            target=_keep_sweeping, args=[weakref.ref(self)], daemon=True
        )

    def open(self, dice: DiceSet, secret: str) -> str:
        """A new room, hosted by whoever has the secret. Gives its code."""
        check_dice(dice)
        now, code = self._clock(), new_code()
        with self._transaction() as connection:
            database.lock_everything(connection)
            if _open_after_sweep(connection, now) >= limits.MAX_ROOMS:
                raise TooLargeError(
                    f"This server has its limit of {limits.MAX_ROOMS} rooms open. Try again later."
                )
            while connection.execute(_ROOM, {"room": code}).first():
                code = new_code()
            connection.execute(
                rooms.insert().values(
                    code=code,
                    opened=now,
                    dice=[[name, faces_of(one)] for name, one in dice.items()],
                    seed=secrets.token_hex(16),
                    host=identity(code, secret),
                )
            )
        return code

    @contextmanager
    def reading(self, code: str) -> Iterator[Room]:
        """The room as it is now. It holds still until the block ends."""
        held = self._hold(code)
        with held.lock:
            with self._transaction() as connection:
                _read_on(connection, held)
            yield held.room

    def play(self, code: str, secret: str, what: _What | Callable[[Room], _What]) -> bool:
        """Whether the move counted. A function chooses it while the room holds still."""
        held = self._hold(code)
        with held.lock, self._transaction() as connection:
            connection.execute(_LOCK, {"room": code})  # other replicas wait here
            _read_on(connection, held)
            chosen = what(held.room) if callable(what) else what
            move = Move(identity(code, secret), self._clock(), chosen)
            if counts := held.room.allows(move):
                row = {"code": code, "number": held.next_row, **move._asdict()}
                connection.execute(moves.insert(), row)
        return counts

    def seconds_left(self, code: str) -> int:
        return int(self._hold(code).opened + limits.ROOM_SECONDS - self._clock())

    def sweep(self) -> None:
        """Forgets the names and moves of rooms that have expired."""
        with self._lock:
            for code in [
                code for code, held in self._held.items() if self._has_expired(held.opened)
            ]:
                del self._held[code]
        with self._transaction() as connection:
            database.lock_everything(connection)
            _open_after_sweep(connection, self._clock())

    def _hold(self, code: str) -> _Held:
        with self._lock:
            held = self._held.get(code)
        if held is None or self._has_expired(held.opened):
            with self._transaction() as connection:
                row = connection.execute(_ROOM, {"room": code}).first()
            if row is None:
                raise NoSuchRoomError(f"There is no room {code}. Check the code on the big screen.")
            if self._has_expired(row.opened):
                raise NoSuchRoomError(
                    f"Room {code} has expired: a room lasts a day. Ask the host for a new code."
                )
            dice = Frozen({name: die(faces) for name, faces in row.dice})
            held = _Held(Room(code, dice, row.seed, row.host), row.opened)
            with self._lock:
                self._held[code] = held
        return held

    def _has_expired(self, opened: float) -> bool:
        return self._clock() - opened > limits.ROOM_SECONDS

    @contextmanager
    def _transaction(self) -> Iterator[sql.Connection]:
        if self._failed_at is not None and 0 <= self._clock() - self._failed_at < _REST:
            raise StoreDownError(_DOWN)
        try:
            with self._connected().begin() as connection:
                yield connection
        except (sql.exc.SQLAlchemyError, OSError) as error:
            if self._failed_at is None:
                cause = getattr(error, "orig", None) or error
                logging.getLogger(__name__).warning("The database of rooms failed: %s", cause)
            self._failed_at = self._clock()
            raise StoreDownError(_DOWN) from None
        self._failed_at = None

    def _connected(self) -> sql.Engine:
        if self._engine is None:
            engine = database.connected(self._url or database.configured_url())
            with self._lock:
                if self._engine is None:
                    self._engine = engine
                    self._sweeper.start()
        return self._engine


def _keep_sweeping(reference: weakref.ref[Store]) -> None:
    """For as long as the store is in use."""
    while True:
        time.sleep(_SWEEP_SECONDS)
        if (store := reference()) is None:
            return
        with suppress(StoreDownError):
            store.sweep()
        del store


def _read_on(connection: sql.Connection, held: _Held) -> None:
    room = held.room
    rows = connection.execute(_LATER_MOVES, {"room": room.code, "known": held.next_row}).all()
    for number, who, at, what in rows:
        held.next_row = number + 1
        try:
            room.apply(Move(who, float(at), json.loads(what)))
        except (DiceError, LookupError, TypeError, ValueError):
            logging.getLogger(__name__).warning("Move %s of %s can't be read.", number, room.code)
            room.pass_over(who)


def _open_after_sweep(connection: sql.Connection, now: float) -> int:
    """An expired room keeps only its code, for a while."""
    expired = rooms.c.opened < now - limits.ROOM_SECONDS
    codes = sql.select(rooms.c.code).where(expired)
    connection.execute(moves.delete().where(moves.c.code.in_(codes)))
    connection.execute(
        rooms.update().where(expired, rooms.c.seed != "").values(dice=[], seed="", host="")
    )
    connection.execute(rooms.delete().where(rooms.c.opened < now - _REMEMBERED))
    return connection.execute(sql.select(sql.func.count()).where(~expired)).scalar_one()
