"""Blank out what chat tools put around a roll. Every character keeps its position."""

import re
from collections.abc import Iterator
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from dicecore import limits
from dicecore.rolls.syntax.plain_words import FUNCTIONS, KEYWORDS
from dicecore.rolls.syntax.tree import Fault, TwoReadings

_LOOKALIKES = {
    "\u2212\u2010\u2011\u2012\u2013\u2014": "-",
    "\u00d7\u2715\u22c5\u00b7\u2217": "*",
    "\u00f7\u2215": "/",
    "\u2a7e\u2267": "≥",
    "\u2a7d\u2266": "≤",
    "\u200b\u200e\u200f\u2060\ufeff`": " ",
}
_PLAIN: dict[int, str] = {
    **{ord(odd): plain for odds, plain in _LOOKALIKES.items() for odd in odds},
    **{ord(letter): letter.lower() for letter in ascii_uppercase},
    **{code + 0xFEE0: chr(code).lower() for code in range(0x21, 0x7F)},  # full-width forms
}
_COMMAND = r"[/!](?:(?:gm|blind|self|public|[bg])?roll|gmr|[gbsp]r|r)(?![a-ce-vx-z])"
_START = re.compile(
    rf"\s*(?:(?P<dialect>roll20|foundry|avrae|dicemaiden)\s*:\s*)?(?P<command>{_COMMAND}|output)?"
)
# Numbers, a condition or a modifier in [ ] are no label.
_NO_LABEL = r"(?:(?:k[hl]?|d[hl]|r[ro]?|cs)(?=[0-9<>=]))?[-+0-9,.\s<>=!]*\]|\s*[<>=≤≥≠]"
_LABEL = rf"(?<!\[)\[(?!{_NO_LABEL})[^\[\]]*\]"
_NAMED = r'\bnamed\s+"(?P<named>[^"]*)"\s*$'
_EXTRAS = re.compile(
    rf"""
      (?<=\[\[)\s*{_COMMAND} | &\{{tracker[^{{}}]*\}} | (?P<label>{_LABEL}) | {_NAMED}
    | \#(?P<inline_comment>[^\[\]]*)(?=\]\]) | \#(?P<comment>.*)
    | ^(?P<caption>[^\[\]0-9:\#]+):(?=\s*\[\[) | (?<=\]\])\{{(?P<link_text>[^{{}}]*)\}}
    """,
    re.VERBOSE,
)
_NAMES = ("comment", "named", "inline_comment", "caption", "link_text")
_PROGRAM_EXTRAS = re.compile(rf"\\[^\\]*\\|{_NAMED}")  # there, [ ] and # are part of the roll
_PROGRAM_START = re.compile(r'\s*(?:\\|function\s*:|loop\s|if\s|set\s*"|[A-Z_]+\s*:)')
_INLINE = re.compile(r"\[\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\]")
_CALL = rf"(?:{'|'.join(FUNCTIONS)})\s*\("
_MISSING_PLUS = re.compile(rf"(?<=[0-9a-z%)}}\]!])\s+(?=[0-9({{\[]|[dw][0-9%f{{]|{_CALL})")
_ENDS_A_WORD = re.compile(
    rf"(?:keep|take|drop|discard|the|est|of|and|top|vs|vs\.|versus|(?<![a-z_])(?:{'|'.join(KEYWORDS)}))$"
)
_REPEAT_PREFIX = re.compile(r"\s*[0-9]+\s*#\s*(?=[0-9]*[dw][0-9%f])")


class Pasted(NamedTuple):
    text: str  # as it was typed
    plain: str  # the roll alone, in lower case, with `[[ ]]` turned into brackets
    source: str  # what marks where it came from: a command such as `/r`, or `[[`
    dialect: str  # named before a colon


def unwrapped(text: str) -> Pasted:
    limits.check_text(text, "roll", "3d6", limits.MAX_ROLL_LENGTH)
    try:
        return _unwrapped(text)
    except Fault as fault:
        raise fault.in_text(text) from None


@lru_cache(maxsize=2 * limits.MAX_ROLLS_SHOWN)
def _unwrapped(text: str) -> Pasted:
    lowered = text.translate(_PLAIN)
    start = _start(lowered)
    plain = _blanked(lowered, start)
    source = start["command"] or ("[[" if "[[" in plain else "")
    if plain.strip().isdigit():
        _refuse_repeat_prefix(lowered, len(plain) - len(plain.lstrip()))
    if "[" in lowered:
        _refuse_labels_for_numbers(lowered, plain)
    found = "[[" in plain
    while found:
        plain, count = _INLINE.subn(r"( \1 )", plain)
        found = count > 0
    return Pasted(text, plain, source, start["dialect"] or "")


def without_names(text: str) -> str:
    """With its labels blanked, and its last comment. An earlier one must end before that."""
    lowered = text.translate(_PLAIN)
    labels_and_last_comment = rf"{_LABEL}|#[^#]*$"
    return re.sub(labels_and_last_comment, lambda name: " " * len(name[0]), lowered)


def is_program(text: object) -> bool:
    """Whether it is AnyDice's: it starts with `output`, or as a program does and has one later."""
    if not isinstance(text, str):
        return False
    start = _start(text[:200].translate(_PLAIN))
    later = not start["dialect"] and _PROGRAM_START.match(text) and "output" in text
    return bool(start["command"] == "output" or later)


def as_plain_program(text: str) -> str:
    """For a line with no variables, such as `Output 2D6`. Every character keeps its position."""
    lowered = text.translate(_PLAIN)
    start = max(0, _start(lowered).start("command"))
    return " " * start + lowered[start:]


def comment_of(text: str) -> str:
    """What follows `#` or AnyDice's `named`, or the caption of an inline roll."""
    if is_program(text):
        named = re.search(_NAMED, text)
        return named["named"].strip() if named else ""
    lowered = text.translate(_PLAIN)
    start = _start(lowered).end()
    for extra in _EXTRAS.finditer(lowered[start:]):
        for kind in _NAMES:
            if extra[kind] is not None:
                return text[start:][slice(*extra.span(kind))].strip()
    return ""


def _start(lowered: str) -> re.Match[str]:
    start = _START.match(lowered)
    assert start  # all of it is optional
    return start


def _blanked(lowered: str, start: re.Match[str]) -> str:
    extras = _PROGRAM_EXTRAS if start["command"] == "output" else _EXTRAS
    roll = extras.sub(lambda extra: " " * len(extra[0]), lowered[start.end() :])
    return " " * start.end() + roll


def _refuse_labels_for_numbers(lowered: str, plain: str) -> None:
    for extra in _EXTRAS.finditer(lowered):
        before, after = plain[: extra.start()].rstrip(), plain[extra.end() :].lstrip()
        needs_number = not before or before[-1] in "+-*/({[,<>=≤≥≠"
        if extra["label"] and needs_number and (not after or after[0] in "+-*/)}],<>=≤≥≠"):
            raise TwoReadings(
                "Text in [ ] is only a label, and a number is needed here. Put one before it, as "
                "in 3[STR]. For AnyDice's functions, start the roll with: output",
                extra.span(),
            )


def _refuse_repeat_prefix(lowered: str, start: int) -> None:
    if prefix := _REPEAT_PREFIX.match(lowered, start):
        raise TwoReadings(
            "Some bots read a number and # as “repeat this roll”, but here # starts a comment. "
            "Give the roll once.",
            prefix.span(),
            "",
        )


def from_link(value: str) -> str:
    """A + typed into an address arrives as a space. Put it back where only a + can stand."""
    if len(value) > limits.MAX_ROLL_LENGTH:
        return value
    characters, lowered = list(value), value.translate(_PLAIN)
    plain = _blanked(lowered, _start(lowered))
    for gap in _gaps_in_program(plain) if is_program(value) else _MISSING_PLUS.finditer(plain):
        if _ENDS_A_WORD.search(plain, max(0, gap.start() - 8), gap.start()):
            continue
        # Labels are blanked too, so look for a space outside them.
        typed = re.sub(r"\[[^\]]*\]", lambda label: "_" * len(label[0]), value[slice(*gap.span())])
        if spaces := [gap.start() + i for i, character in enumerate(typed) if character == " "]:
            characters[spaces[len(spaces) // 2]] = "+"
    return "".join(characters).replace("\u00a0", " ")


def _gaps_in_program(plain: str) -> Iterator[re.Match[str]]:
    """Between two values, but not in a call, where spaces part its arguments."""
    for gap in re.finditer(r"(?<=[0-9)}\]])\s+(?=[0-9(\[]|d[0-9{])", plain):
        if plain.count("[", 0, gap.start()) == plain.count("]", 0, gap.start()):
            yield gap


def to_link(text: str) -> str:
    """Protect spaces that `from_link` would take for a +, so that a mistake stays one."""
    return text if from_link(text) == text else text.replace(" ", "\u00a0")
