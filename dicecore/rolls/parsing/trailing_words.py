"""Whether the words after a roll are only its name, as Roll20, Avrae and Dice Maiden allow."""

import re

from dicecore.rolls.dialects import TABLE_TOPS
from dicecore.rolls.syntax.plain_words import with_keeps_spelled, without_advantage
from dicecore.rolls.syntax.steps import Span
from dicecore.rolls.syntax.tree import Fault

# With no sign of a table top, any other word may be a slip, or a name that lacks its sign.
_LABELS = frozenset(
    """
    acid bludgeoning cold fire force lightning necrotic piercing poison psychic radiant slashing
    thunder damage dmg healing hp points gp sp cp gold attack to hit save check initiative roll for
    """.split()
)
# A table top would ignore these, but whoever typed them expects another total. They only refuse.
_RULES = re.compile(
    r"""
      [0-9<>=*/+!] | \s-
    | \b(?:keep|drop|discard|re-?roll|explod|compound|penetrat|ignor|success|resist|vulner)
    | \b(?:
        (?:high|low)(?:est|er)? | best | worst | middle | median | min(?:imum|us)? | plus | add
      | max(?:imum|imi[sz]ed)? | subtract | times | twice | thrice | half | halved? | doubled?
      | tripled? | divided | rounded | crit(?:ical)? | count | each | or | vs | versus | over
      | under | above | below | even | odd | again | if | ones | twos | sixes | tens
    )\b
    """,
    re.VERBOSE,
)


def check_only_a_name(plain: str, span: Span, *, known: bool) -> None:
    """`known` when the roll is known to be from a table top."""
    words = plain[slice(*span)]
    if plain[: span[0]].rstrip().endswith("!"):  # Dice Maiden's mark, or else our explosion
        is_name = known or not words or (re.search(r"[^\W\d]{3}", words) and not _are_ours(words))
    elif known:
        is_name = not (_is_a_modifier(words) or _RULES.search(words) or _are_ours(words))
    else:
        is_name = {*words.split()} <= _LABELS
    if not is_name:
        raise Fault(
            "These words may be meant to change the roll, but can't be read so. Write that in the "
            "notation, or put # before them if they are only its name.",
            span,
        )


def _is_a_modifier(words: str) -> bool:
    patterns = (
        "|".join([one.terminals["MODIFIER"], *(lack for lack, _ in one.lacks)])
        for one in TABLE_TOPS.values()
    )
    return any(re.match(rf"(?:{pattern}){{1,3}}\b", words) for pattern in patterns)


def _are_ours(words: str) -> bool:
    """Whether they keep, drop or give advantage."""
    return with_keeps_spelled(words) != words or without_advantage(words)[0] != words
