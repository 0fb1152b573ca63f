"""The way in to the store, with its limits on each visitor.

A whole meetup may share one address, so nothing that one phone does there may keep the rest out.
"""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cachetools import LRUCache

from dicecore import limits
from dicecore.errors import NoSuchRoomError, TooLargeError
from dicecore.rooms.codes import Allowance
from dicecore.rooms.rules import Room
from dicecore.rooms.store import Store, identity
from dicecore.sets.named import DiceSet

_WAIT = "Too many wrong codes have come from here. Wait a minute, and try again."
_ALL_SEATS = limits.MAX_ROOMS * limits.MAX_ROOM_PLAYERS


class Door:
    """A `connection` names a line that only one browser can be on, where there is such a line."""

    def __init__(self, store: Store, clock: Callable[[], float] = time.monotonic) -> None:
        self.store, self._clock = store, clock
        self._wrong_by_browser = Allowance(limits.WRONG_CODES, 60)
        self._wrong_by_address = Allowance(limits.WRONG_CODES_AT_ADDRESS, 60)
        self._opened = Allowance(limits.NEW_ROOMS, 3600)
        self._seats = Allowance(limits.SEATS_PER_CONNECTION, limits.ROOM_SECONDS)
        self._found: LRUCache[tuple[str, str], bool] = LRUCache(_ALL_SEATS)  # by code and address
        # Only of players seated here: other replicas hear from the rest.
        self._last_heard: LRUCache[str, float] = LRUCache(_ALL_SEATS)
        self._lock = threading.Lock()

    def open(self, dice: DiceSet, address: str) -> tuple[str, str]:
        """A new room's code, and its host's secret."""
        if self._opened.is_spent(address):
            raise TooLargeError(
                f"Your network has opened {limits.NEW_ROOMS} rooms within an hour, which is the "
                "limit. Start one of them again, or wait."
            )
        secret = secrets.token_hex(16)
        code = self.store.open(dice, secret)
        self._opened.spend(address, code)
        self._note_entry(code, identity(code, secret), address)
        return code, secret

    @contextmanager
    def entered(self, code: str, secret: str, address: str, connection: str = "") -> Iterator[Room]:
        """After too many wrong codes, right and wrong look alike.

        A room that the visitor is in, or that anyone at the address has found, stays open.
        """
        who, browser = identity(code, secret), connection or (secret and identity("", secret))
        barred = self._wrong_by_address.is_spent(address) or self._wrong_by_browser.is_spent(
            browser
        )
        with self._lock:
            is_found = (code, address) in self._found
        try:
            with self.store.reading(code) as room:
                if barred and not (is_found or room.knows(who)):
                    raise TooLargeError(_WAIT)
                self._note_entry(code, who, address)
                yield room
        except NoSuchRoomError:
            if barred:
                raise TooLargeError(_WAIT) from None
            self._wrong_by_address.spend(address, code)
            if browser:
                self._wrong_by_browser.spend(browser, code)
            raise

    def play(self, code: str, secret: str, what: list[str | int], connection: str = "") -> None:
        """For a visitor who has entered."""
        if what[:1] == ["join"]:  # whose seat it takes is not the visitor's to say
            self._seat(code, secret, connection)
        else:
            self.store.play(code, secret, what)

    def _seat(self, code: str, secret: str, connection: str) -> None:
        who, line = identity(code, secret), f"{code}/{connection}"
        if self._seats.is_spent(line, but_for=who):
            raise TooLargeError("This page has already joined the room. Reload it to join again.")
        if self.store.play(code, secret, self._joining):
            with self._lock:
                self._last_heard[who] = self._clock()
            if connection:
                self._seats.spend(line, who)

    def _joining(self, room: Room) -> list[str | int]:
        """A full room gives away the seat of someone who never played, and has gone quiet."""
        if room.is_full:
            now = self._clock()
            with self._lock:
                for who, number in room.unused_seats().items():
                    if now - self._last_heard.get(who, now) > limits.QUIET_SECONDS:
                        return ["join", number]
        return ["join"]

    def _note_entry(self, code: str, who: str, address: str) -> None:
        with self._lock:
            self._found[code, address] = True
            if who in self._last_heard:
                self._last_heard[who] = self._clock()
