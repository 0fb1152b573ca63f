"""Blank out what chat tools put around a roll. Every character keeps its position."""

import re
from string import ascii_lowercase, ascii_uppercase

from dicecore.errors import NotationError

_LOOKALIKES = {
    "\u2212\u2010\u2011\u2012\u2013\u2014": "-",
    "\u00d7\u2715\u22c5\u00b7\u2217": "*",
    "\u00f7\u2215": "/",
    "\u2a7e\u2267": "≥",
    "\u2a7d\u2266": "≤",
    "\u200b\u200e\u200f\u2060\ufeff`": " ",
}
_PLAIN = {
    **{ord(odd): plain for odds, plain in _LOOKALIKES.items() for odd in odds},
    **str.maketrans(ascii_uppercase, ascii_lowercase),
    **{code + 0xFEE0: chr(code).lower() for code in range(0x21, 0x7F)},  # full-width forms
}
_COMMAND = r"[/!](?:gmroll|roll|gr|r)(?![a-ce-vx-z])"
_EXTRAS = re.compile(
    rf"""
      ^\s*(?:{_COMMAND}|output)
    | (?<=\[\[)\s*{_COMMAND}
    | \#.*
    | \bnamed\s+"[^"]*"\s*$
    | (?<!\[)\[(?![-+0-9,.\s]*\])[^\[\]]*\]
    """,
    re.VERBOSE,
)
_INLINE = re.compile(r"\[\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\]")
_REPEAT_PREFIX = re.compile(r"\s*[0-9]+\s*#\s*(?=[0-9]*[dw][0-9%f])")


def plain_roll(text: str) -> str:
    """The roll alone, in lower case, with `[[ ]]` turned into brackets."""
    lowered = text.translate(_PLAIN)
    plain = _EXTRAS.sub(lambda extra: " " * len(extra[0]), lowered)
    if "#" in lowered and plain.strip().isdigit():
        _refuse_repeat_prefix(text, lowered, len(plain) - len(plain.lstrip()))
    found = "[[" in plain
    while found:
        plain, count = _INLINE.subn(r"( \1 )", plain)
        found = count > 0
    return plain


def _refuse_repeat_prefix(text: str, lowered: str, start: int) -> None:
    if prefix := _REPEAT_PREFIX.match(lowered, start):
        raise NotationError(
            "Some bots read a number and # as “repeat this roll”, but here # starts a comment. "
            "Give the roll once.",
            text,
            prefix.span(),
            [text[prefix.end() :]],
        )
