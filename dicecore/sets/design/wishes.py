"""Who should beat whom, as (winner, loser) names."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product

from dicecore import limits
from dicecore.errors import DiceError, ImpossibleError, TooLargeError
from dicecore.sets.design.wish_lines import Name, clauses, spelled
from dicecore.sets.named import checked_name, letters
from dicecore.words import counted, joined

Wish = tuple[str, str]


@dataclass(frozen=True, slots=True)
class WishList:
    dice: tuple[str, ...]  # with any that no wish names yet
    wishes: tuple[Wish, ...]

    @property
    def idle(self) -> list[str]:
        return [name for name in self.dice if not any(name in wish for wish in self.wishes)]

    @property
    def text(self) -> str:
        """What `read_wishes` reads back as this list."""
        lines = [
            f"{spelled(winner)} beats {joined(list(map(spelled, losers)))}"
            for winner, losers in self._beaten().items()
        ]
        if idle := self.idle:
            lines.append(f"Dice: {', '.join(map(spelled, idle))}")
        return "\n".join(lines)

    @property
    def read_back(self) -> str:
        dice = counted(len(self.dice) - len(self.idle), "die", "dice")
        said = f"{dice}, {counted(len(self.wishes), 'wish', 'wishes')}."
        return f"{said} Left out, with no wish yet: {joined(self.idle)}." if self.idle else said

    def toggled(self, wish: Wish) -> "WishList":
        """Without this wish if it is there. Otherwise with it, in place of its opposite."""
        others = tuple(one for one in self.wishes if set(one) != set(wish))
        dice = tuple(dict.fromkeys([*self.dice, *wish]))
        return WishList(dice, others if wish in self.wishes else (*others, wish))

    def with_another_die(self) -> "WishList":
        taken = set(map(_key, self.dice))
        free = next(letter for letter in letters() if _key(letter) not in taken)
        return WishList((*self.dice, free), self.wishes)

    def _beaten(self) -> dict[str, list[str]]:
        beaten: dict[str, list[str]] = {}
        for winner, loser in self.wishes:
            beaten.setdefault(winner, []).append(loser)
        return beaten


def read_wishes(text: str) -> WishList:
    """From lines such as `Rock beats Scissors and Lizard` or `A > B > C`."""
    if len(text) > limits.MAX_WISHES_LENGTH:
        raise TooLargeError(
            f"The wishes are longer than the limit of {limits.MAX_WISHES_LENGTH:,} characters."
        )
    dice: dict[str, str] = {}  # each as it was first spelled, by its key
    unquoted: dict[str, str] = {}  # where each spelling first stands
    wishes: dict[Wish, None] = {}

    def die_for(name: Name, where: str) -> str:
        spelling = checked_name(name.text, where)
        if not spelling:
            raise DiceError(f"{where}: a name is missing. Write it as in: Rock beats Scissors")
        if not name.quoted:
            unquoted.setdefault(spelling, where)
        die = dice.setdefault(_key(spelling), spelling)
        limits.whole_number(len(dice), "The number of dice to design", 1, limits.MAX_DESIGN_DICE)
        return die

    for number, line in enumerate(text.splitlines(), 1):
        where = f"Line {number}"
        try:
            found = list(clauses(line))
        except DiceError as error:
            raise DiceError(f"{where}: {error}") from None
        for clause in found:
            sides = (dict.fromkeys(die_for(name, where) for name in side) for side in clause)
            for winner, loser in product(*sides):
                _add(wishes, (winner, loser), f" on {where.lower()}")
    for (name, where), other in product(unquoted.items(), dice.values()):
        if _key(name) != _key(other) and f" {other.casefold()} " in f" {name.casefold()} ":
            raise DiceError(
                f"{where}: “{name}” holds the name of another die, “{other}”. "
                f'If it is a die of its own, put it in double quotes: "{name}"'
            )
    return WishList(tuple(dice.values()), tuple(wishes))


def _key(name: str) -> str:
    """`Big Red`, `big-red` and `BigRed` are one die. So is an emoji in either of its styles."""
    folded = unicodedata.normalize("NFKC", name).casefold().replace("\ufe0f", "")
    return re.sub(r"(?<=[^\W\d])[- _](?=\w)", "", folded)


def checked_wishes(edges: Iterable[Wish]) -> list[Wish]:
    wishes: dict[Wish, None] = {}
    for number, edge in enumerate(edges, 1):
        is_pair = isinstance(edge, Sequence) and not isinstance(edge, str) and len(edge) == 2
        names = (
            [checked_name(n, f"Wish {number}") for n in edge if isinstance(n, str)]
            if is_pair
            else []
        )
        if len(names) != 2 or not all(names):
            raise DiceError(f"Wish {number} must be two names: (winner, loser).")
        _add(wishes, edge)
    if not wishes:
        raise DiceError("There are no wishes. Give at least one, as in: Rock beats Scissors")
    dice = len({name for wish in wishes for name in wish})
    limits.whole_number(dice, "The number of dice to design", 2, limits.MAX_DESIGN_DICE)
    return list(wishes)


def _add(wishes: dict[Wish, None], wish: Wish, place: str = "") -> None:
    winner, loser = wish
    if winner == loser:
        raise ImpossibleError(f"Impossible: “{winner}” can't beat itself. Remove that wish{place}.")
    if (loser, winner) in wishes:
        raise ImpossibleError(
            f"Impossible: “{loser} beats {winner}” contradicts “{winner} beats {loser}”{place}. "
            "Remove one of them."
        )
    wishes[winner, loser] = None
