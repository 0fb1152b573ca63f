"""Avrae, after its `d20` package. Modifiers apply as written; the result is rounded toward zero."""

import re
from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import groupby
from operator import or_
from typing import ClassVar

from dicecore.rolls.dialects.base import DECIMAL, WORD_AFTER_A_SPACE, Dialect, Word, total_of
from dicecore.rolls.syntax import tree
from dicecore.rolls.syntax.plain_words import without_advantage
from dicecore.rolls.syntax.steps import (
    Clamp,
    Explode,
    Faces,
    Keep,
    KeepFaces,
    Modifiers,
    MoreDice,
    Reroll,
    Span,
    Step,
)
from dicecore.rolls.syntax.tree import Node

_SELECTOR = "[lh<>]?[0-9]+"
_OPERATORS = ("rr", "ro", "ra", "mi", "ma", "e", "k", "p")
_BY_FACE: dict[str, Callable[[Faces], Step]] = {
    "k": partial(KeepFaces, False),
    "p": partial(KeepFaces, True),
    "rr": partial(Reroll, endless=True),
    "ro": partial(Reroll, endless=False),
    "e": Explode,
    "ra": partial(Explode, endless=False, most=1),
}


class Avrae(Dialect):
    id, title = "avrae", "Avrae"
    terminals: ClassVar = {
        "MODIFIER": rf"(?<!\s)(?:(?:r[roa]|[ekp]){_SELECTOR}|m[ia][0-9]+)",
        "SET_MODIFIER": rf"(?<!\s)[kp]{_SELECTOR}",
        "DIE": r"d(?:[0-9]+|%)",
        "NUMBER": DECIMAL,
        "RELATION": "[<>]=?|[=!]=",
        "MULTIPLY": r"\*|//?|%",
        "SET_COMMA": ",",
    }
    lacks = ((r"!r+|!multiroll|!iterroll", "commands that repeat a roll"),)
    sources = ("!",)
    trailing_words = WORD_AFTER_A_SPACE
    takes_advantage = True
    percentile = range(0, 100, 10)

    def prepared(self, plain: str) -> str:
        _, advantage = without_advantage(plain)
        if advantage and not re.match(r"[-+(\s]*1?d20(?![0-9])", plain):
            raise tree.TwoReadings(
                "Avrae gives advantage only to a 1d20 that starts the roll, and would ignore this "
                "word. For any other die, roll two and keep one, as in 2d20kh1.",
                advantage.span,
            )
        return plain

    def modifiers(self, words: Sequence[Word], faces: Sequence[int] | None) -> Modifiers:
        steps: list[Step] = []
        # One operator written several times running takes all its selectors at once.
        for operator, run in groupby(words, _operator):
            selectors = list(run)
            if operator in ("mi", "ma"):
                steps += [Clamp(word.number or 0, upper=operator == "ma") for word in selectors]
            elif any(word.name != operator for word in selectors):
                steps += self._by_rank(operator, selectors)
            else:
                steps.append(_BY_FACE[operator](reduce(or_, (word.faces() for word in selectors))))
        return Modifiers(steps=tuple(steps))

    def _by_rank(self, operator: str, selectors: Sequence[Word]) -> list[Step]:
        word = selectors[0]
        if len(selectors) > 1:
            span = (word.span[0], selectors[-1].span[1])
            raise self.unsupported(f"“{operator}” with several selectors, one of them h or l", span)
        high, count = word.name[-1] == "h", word.number or 0
        if operator in ("k", "p"):
            return [Keep(operator == "p", high, count, word.span)]
        if operator == "ro":
            return [Keep(True, high, count, word.span), MoreDice(count)]
        if operator == "ra":
            return [MoreDice(min(count, 1))]
        raise self.unsupported(f"“{operator}” on the highest or lowest dice", word.span)

    def dice(self, term: tree.Dice, words: Sequence[Word]) -> Node:
        if isinstance(term.count, tree.Bracket):
            raise tree.Fault("Avrae can't roll the number of dice. Give a number.", term.count.span)
        super().dice(term, words)
        left = term.count  # at the least
        for before, step in zip((None, *term.modifiers.steps), term.modifiers.steps, strict=False):
            match step:
                case Keep(drop=False):
                    left = min(left, step.count)
                case KeepFaces():
                    left = 0
                case Keep():
                    left -= step.count
                case MoreDice() if left < (0 if isinstance(before, Keep) and before.drop else 1):
                    raise self.unsupported("rerolling by rank of dice that may be gone", term.span)
                case MoreDice():
                    left += step.count
        return term

    def pool(self, members: Sequence[Node], words: Sequence[Word], span: Span) -> Node:
        """Brackets round one roll hand its own dice on; with commas, they hold totals."""
        modifiers = self.modifiers(words, None)
        if len(members) > 1:
            return tree.Pool(tuple(map(total_of, members)), modifiers, span)
        only = tree.unbracketed(members[0])
        if not isinstance(only, tree.Dice | tree.Pool):
            return tree.Pool((only,), modifiers, span)
        only.modifiers.steps += modifiers.steps
        return tree.Bracket(only, span)

    def finished(self, root: Node, text: str, plain: str) -> Node:
        return tree.Call("trunc", (root,), root.span) if tree.may_be_fractional(root) else root


def _operator(word: Word) -> str:
    return next(operator for operator in _OPERATORS if word.name.startswith(operator))
