"""Whether the words after a roll are only its name, as Roll20, Avrae and Dice Maiden allow."""

import re

from dicecore.rolls.dialects.base import Dialect
from dicecore.rolls.syntax.plain_words import with_keeps_spelled, without_advantage
from dicecore.rolls.syntax.steps import Span
from dicecore.rolls.syntax.tree import Fault

# While the table top is unknown, any other word may be a modifier in one of them.
_LABELS = frozenset(
    """
    acid bludgeoning cold fire force lightning necrotic piercing poison psychic radiant slashing
    thunder damage dmg healing hp points gp sp cp gold attack to hit save check initiative roll for
    """.split()
)


def check_only_a_name(plain: str, span: Span, dialect: Dialect, *, known: bool) -> None:
    """`known` when the roll can be from no other table top."""
    words = plain[slice(*span)]
    if plain[: span[0]].rstrip().endswith("!"):  # Dice Maiden's mark, or else our explosion
        is_name = known or not words or (re.search(r"[^\W\d]{3}", words) and not _are_ours(words))
    elif known:
        is_modifier = re.match(rf"(?:{dialect.terminals['MODIFIER']}){{1,3}}\b", words)
        is_name = not (is_modifier or re.search(r"[0-9<>=*/+!]|\s-", words) or _are_ours(words))
    else:
        is_name = {*words.split()} <= _LABELS
    if not is_name:
        raise Fault(
            "These words may be meant to change the roll, but can't be read so. Write that in the "
            "notation, or put # before them if they are only its name.",
            span,
        )


def _are_ours(words: str) -> bool:
    """Whether they keep, drop or give advantage."""
    return with_keeps_spelled(words) != words or without_advantage(words)[0] != words
