"""Whether a nickname could pass for another name on the big screen."""

import re
from collections.abc import Iterable

from disarm import skeleton_key

_RESERVED = {
    "the house": ("House", "The house"),
    "the room": ("Room", "The room"),
    "the host": ("Host", "The host"),
    "the tally of real dice": ("Real dice",),
}


def _looks(name: str) -> set[str]:
    """By Unicode's confusables (UTS 39), without spaces, in the case typed and in lower case.

    Letters that look alike in one case may not in the other, as with I and l.
    """
    cases = (name, name.casefold())
    return {"".join(skeleton_key(text, digit_policy="tr39").split()) for text in cases}


def is_blank(name: str) -> bool:
    return "" in _looks(name)


def part_named(name: str) -> str:
    """The part in the game that has this name, if any."""
    return next((part for part, names in _RESERVED.items() if _is_like(name, names)), "")


def _is_like(name: str, others: Iterable[str]) -> bool:
    looks = _looks(name)
    return any(looks & _looks(other) for other in others)


def passes_for(name: str, others: Iterable[str]) -> bool:
    """For one of the others, or a player who has no nickname."""
    numbered = re.fullmatch(r"(.*?)[\d ]*\d", skeleton_key(name).strip())  # digits stay digits
    if numbered and _looks(numbered[1]) & _looks("Player"):
        return True
    return _is_like(name, others)
