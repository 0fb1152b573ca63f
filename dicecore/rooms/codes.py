"""A room's code, and the limit on guessing at one."""

import secrets
import threading
import time

from cachetools import TTLCache

from dicecore.errors import DiceError
from dicecore.words import shortened

_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so no words, and no O or I to misread
_LENGTH = 5


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))


def read_code(typed: str) -> str:
    code = "".join(typed.split()).upper()
    if len(code) != _LENGTH or not (code.isascii() and code.isalpha()):
        raise DiceError(
            f"There is no room “{shortened(typed.strip(), 20)}”: a code has {_LENGTH} letters. "
            "Copy it from the big screen."
        )
    return code


class Allowance:
    """So many different things from each source, within so many seconds."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._used: TTLCache[str, dict[str, float]] = TTLCache(10_000, seconds)
        self._lock = threading.Lock()

    def is_spent(self, source: str, but_for: str = "") -> bool:
        with self._lock:
            return len(self._recent(source).keys() - {but_for}) >= self._most

    def spend(self, source: str, thing: str) -> None:
        with self._lock:
            recent = self._recent(source)
            if len(recent) < self._most:
                self._used[source] = {thing: time.monotonic()} | recent

    def _recent(self, source: str) -> dict[str, float]:
        since = time.monotonic() - self._seconds
        return {thing: at for thing, at in self._used.get(source, {}).items() if at > since}
