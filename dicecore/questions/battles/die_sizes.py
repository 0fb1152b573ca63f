"""One side's dice in Risk, typed as sizes (`8, 6`) or in dice notation (`d8, 2d6`)."""

import re
from dataclasses import dataclass
from itertools import groupby

from dicecore import limits
from dicecore.errors import DiceError
from dicecore.risk.rules import hand
from dicecore.words import counted, joined

_TERM = re.compile(r"(?:([0-9]{1,9})(?: ?[x×] ?)?)?d([0-9]{1,9})(?![0-9])|([0-9]{1,9})(?![0-9])")
_BETWEEN = re.compile(r"(?:[ ,;]|\band\b|\+(?= ?[0-9]*d))*")


@dataclass(frozen=True, slots=True)
class DieSizes:
    sizes: tuple[int, ...] = (6,)  # a die each, in the order that they are taken up
    has_count: bool = False
    ends_in_count: bool = False  # otherwise the last size repeats

    def most_dice(self, usual: int) -> int:
        """What "most dice" is until it is set."""
        if self.ends_in_count:
            return len(self.sizes)
        return max(usual, len(self.sizes)) if self.has_count else usual

    def check_against(self, most: int) -> None:
        given = len(self.sizes)
        if given > most or (self.ends_in_count and given < most):
            raise DiceError(
                f"This lists {counted(given, 'die', 'dice')}, but “most dice” is {most}. Set that "
                f"to {given}, or list {counted(most, 'die', 'dice')}, as in {self.written(most)}."
            )

    def written(self, dice: int) -> str:
        sizes = (self.sizes + self.sizes[-1:] * dice)[:dice]
        return ", ".join(f"{len(list(run))}d{size}" for size, run in groupby(sizes))

    def read_back(self, most: int) -> str:
        dice = [f"d{size}" for size in hand(self.sizes, most)]
        if most == 1:
            return f"One {dice[0]}."
        if len(set(dice)) == 1:
            return f"Up to {most} dice, each a {dice[0]}."
        return f"Up to {most} dice, taken up in this order: {joined(dice)}."


def read_sizes(typed: str) -> DieSizes:
    text = " ".join(typed.lower().split())
    terms = list(_TERM.finditer(text[:200]))
    if re.search(r"d[0-9]+ ?[-+] ?[0-9]+(?![0-9d])", text):
        raise DiceError("Give only the dice here, as in 2d6, and put the bonus in its own field.")
    edges = [0, *(i for term in terms for i in term.span()), len(text)]
    gaps = zip(edges[::2], edges[1::2], strict=True)
    if not terms or any((_BETWEEN.match(text, a) or terms[0]).end() != b for a, b in gaps):
        raise DiceError("Die sizes are whole numbers or dice, as in 6, or 8, 6, 6, or d8, 2d6.")
    if apart := re.search(rf"(?<![0-9d])([1-{limits.MAX_RISK_DICE}]) (d[0-9]+)", text):
        count, die = apart.groups()
        raise DiceError(
            f"In “{apart[0]}”, {count} could be a count or a size. "
            f"Write {count}{die}, or d{count}, {die}."
        )
    counts = [int(term[1] or 1) for term in terms]
    limits.whole_number(min(counts), "The count of dice before a d", 1, limits.MAX_RISK_DICE)
    limits.whole_number(sum(counts), "The number of dice on a side", 1, limits.MAX_RISK_DICE)
    sizes = [
        limits.whole_number(int(term[2] or term[3]), "A die's size", 2, limits.MAX_RISK_SIDES)
        for term, count in zip(terms, counts, strict=True)
        for _ in range(count)
    ]
    return DieSizes(tuple(sizes), any(term[1] for term in terms), bool(terms[-1][1]))
