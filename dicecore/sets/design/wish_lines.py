"""The grammar of wishes, with the names as they were typed.

    line   = part (";" part)* "."?
    part   = "Dice:" names | chain (", and" chain)*
    chain  = names verb (name verb)* names
    names  = name (("," | "and") name)*
    name   = a word | Capitalised Words | "anything in quotes"

A chain's verbs all point one way. Small words can't join a name, so `Red never beats Blue` is
refused without any list of such words.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from dicecore.errors import DiceError
from dicecore.words import shortened

_QUOTED = re.compile(r'["“”][^"“”]+["“”]')
_VERB = re.compile(r"(?i)(?<![^ ])(?:beats?|loses? to|->)(?![^ ])|→|(?<!-)>|<(?!-)")
_BETWEEN_NAMES = re.compile(r"(?i), ?and |,| and ")
_BETWEEN_CHAINS = re.compile(r"(?i), ?and ")
_DICE = re.compile(r"(?i)dice ?:")
_WORD_SHAPE = re.compile(r"-?x+(?:[-._'’]x+)*[-+'’#]*")  # x is a letter, a digit or a picture
_RESERVED = re.compile(r"(?i)and|all|none|it(?:self)?|(?:every|no)(?:one|body|thing)|no one")


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    quoted: bool


Clause = tuple[list[Name], list[Name]]  # each of the first beats each of the second


def clauses(line: str) -> Iterator[Clause]:
    """Dice that are only listed beat nobody."""
    for part in _split(re.compile(";"), " ".join(line.split()).removesuffix(".")):
        if listing := _DICE.match(part):
            yield _names(part[listing.end() :], part), []
        elif part:
            yield from _chains(part)


def spelled(name: str) -> str:
    """So that it reads back as this name."""
    return name if _is_word(name) and not _VERB.search(name) else f'"{name}"'


def _masked(text: str) -> str:
    return _QUOTED.sub(lambda name: "_" * len(name[0]), text)


def _split(marks: re.Pattern[str], text: str) -> list[str]:
    """At the marks that are outside quotes."""
    edges = [0, *(edge for mark in marks.finditer(_masked(text)) for edge in mark.span()), None]
    return [text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _chains(part: str) -> Iterator[Clause]:
    verbs, (first, *rest) = _VERB.findall(_masked(part)), _split(_VERB, part)
    if not verbs:
        raise _refusal(part, "has no “beats”, “loses to” or “>”")
    chains: list[list[str]] = [[first]]
    for between in rest[:-1]:
        ending, *starting = _split(_BETWEEN_CHAINS, between)
        if len(_names(between, part)) > 1 + bool(starting):
            raise _refusal(part, "can be read in more than one way")
        chains[-1].append(ending)
        chains += [[name] for name in starting]
    chains[-1].append(rest[-1])

    for chain in chains:
        own_verbs, verbs = verbs[: len(chain) - 1], verbs[len(chain) - 1 :]
        backwards = {verb[0] in "<lL" for verb in own_verbs}
        if len(backwards) > 1:
            raise _refusal(part, "can be read in more than one way")
        # Where even the verb has a capital, capitals don't show where a name ends.
        capitals_tell = all(verb == verb.lower() for verb in own_verbs)
        sides = [_names(side, part, capitals_tell=capitals_tell) for side in chain]
        for left, right in pairwise(sides):
            yield (right, left) if True in backwards else (left, right)


def _names(text: str, part: str, *, capitals_tell: bool = True) -> list[Name]:
    names = []
    for name in _split(_BETWEEN_NAMES, text):
        quoted = bool(_QUOTED.fullmatch(name))
        if not name.strip('"“” '):
            raise _refusal(part, "lacks a name")
        if not (quoted or _is_word(name) or (capitals_tell and _is_capitalised(name))):
            raise DiceError(
                f"“{shortened(name, 40)}” isn't a plain name. A wish says only who beats whom, "
                "as in: Rock beats Scissors. If it is a die's name, put it in double quotes."
            )
        names.append(Name(name[1:-1] if quoted else name, quoted))
    return names


def _is_word(text: str) -> bool:
    def is_letter(c: str) -> bool:
        return unicodedata.category(c).startswith(("L", "N", "M", "So", "Sk", "Cf"))

    shape = "".join("x" if is_letter(c) and c not in "^`" else c for c in text)
    bullet = text[:1] == "-" and not text[1:2].isdigit()
    return bool(_WORD_SHAPE.fullmatch(shape)) and not bullet and not _RESERVED.fullmatch(text)


def _is_capitalised(text: str) -> bool:
    """As `Big Red` and `Die 2` are."""
    words = text.split()
    capitals = all(_is_word(word) and (word.istitle() or word.isdigit()) for word in words)
    return capitals and words[0].istitle() and not _RESERVED.fullmatch(text)


def _refusal(part: str, why: str) -> DiceError:
    return DiceError(
        f"“{shortened(part, 40)}” {why}. Put one wish on each line, as in: Rock beats Scissors"
    )
