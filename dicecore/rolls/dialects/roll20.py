"""Roll20, after its Dice Reference. `<` and `>` include their number; modifiers have one order."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from dicecore.rolls.dialects.base import (
    DECIMAL,
    WORD_AFTER_A_SPACE,
    WORKED_OUT_NUMBER,
    Dialect,
    Word,
    total_of,
)
from dicecore.rolls.dialects.own import either, exploding_on
from dicecore.rolls.syntax import tree
from dicecore.rolls.syntax.checks import literal
from dicecore.rolls.syntax.steps import Explode, Faces, Modifiers, Span, successes
from dicecore.rolls.syntax.tree import Fault, Node

_POINT = r"(?:[<>]=?|=)?-?[0-9]+"
_ONLY_SHOWN = ("cs", "cf", "s", "sa", "sd", "m")  # they colour or sort the dice in chat


class Roll20(Dialect):
    id, title = "roll20", "Roll20"
    terminals: ClassVar = {
        "MODIFIER": rf"(?<!\s)(?!(?<=[a-z])!=)(?:[kd][hl]?[0-9]*|s[ad]?"
        rf"|(?:ro?|!!|!p|!|c[sf]|f|m(?![ts]))"
        rf"(?:(?:[<>]=?|=)-?[0-9]+|[0-9]+)?|(?=[<>=]){_POINT})",
        "DIE": r"d(?:[0-9]+|%|f)",
        "OPEN_DIE": r"d\(",
        "FUNCTION": "floor|ceil|round|abs",
        "NUMBER": DECIMAL,
        "POWER": r"\*\*",
        "MULTIPLY": "[*/%]",
        "OPEN_POOL": r"\{",
        "COMMA": ",",
    }
    signs: ClassVar = {"%": "remainder"}
    lacks = (
        (r"mt[0-9]*", "counting of matches (mt)"),
        WORKED_OUT_NUMBER,
        (r"t(?=\s)|t$", "rollable tables"),
    )
    sources = ("/", "[[")
    trailing_words = WORD_AFTER_A_SPACE

    def dice(self, term: tree.Dice, words: Sequence[Word]) -> Node:
        self.check_fixed_size(term)
        if isinstance(term.count, tree.Bracket) and tree.may_be_fractional(term.count):
            span = term.count.span
            term.count = tree.Bracket(tree.Call("round", (term.count,), span), span)
        return super().dice(term, words)

    def modifiers(self, words: Sequence[Word], faces: Sequence[int] | None) -> Modifiers:
        found, keeps = Modifiers(), []
        explode: Explode | None = None
        hits: Faces | None = None
        failures: Faces | None = None
        for word in map(_inclusive, words):
            if word.name in _ONLY_SHOWN:
                continue
            if word.name == "":
                if hits:
                    raise Fault("Successes can be counted only once. Keep one target.", word.span)
                hits = word.faces()
            elif word.name == "f":
                if not hits:
                    raise Fault("Failures need a target before them, as in 5d10>8f1.", word.span)
                failures = either(failures, word.faces())
            elif word.name[0] in "kd":
                keeps.append(word.keep())
            elif faces is None:
                raise Fault("A group can't reroll or explode. Put that on its dice.", word.span)
            elif word.name == "r":
                found.reroll = either(found.reroll, word.faces(1))
            elif word.name == "ro":
                found.reroll_once = either(found.reroll_once, word.faces(1))
            else:
                explode = exploding_on(explode, word, word.exploding(faces))
        found.steps = (*([explode] if explode else []), *keeps)
        found.scoring = successes(hits, failures) if hits else None
        return found

    def pool(self, members: Sequence[Node], words: Sequence[Word], span: Span) -> Node:
        """With commas, a group chooses among totals; without, among its dice."""
        modifiers = self.modifiers(words, None)
        if len(members) > 1 or not modifiers.selects:
            return tree.Pool(tuple(map(total_of, members)), modifiers, span)
        dice, bonus = self._dice_and_bonus(members[0])
        if not dice:
            return tree.Pool(tuple(members), modifiers, span)
        if not bonus:
            return tree.Pool(tuple(dice), modifiers, span)
        if not modifiers.scoring:
            added = (("+", tree.Number(bonus, span)),)
            return tree.Chain(tree.Pool(tuple(dice), modifiers, span), added, span)
        # The bonus goes on each die, which is to take it off each target.
        lowered = [
            word._replace(number=word.number - bonus)
            if word.name in ("", "f") and word.number is not None
            else word
            for word in words
        ]
        return tree.Pool(tuple(dice), self.modifiers(lowered, None), span)

    def remark(self, plain: str) -> str:
        return "There, cs and cf only colour the dice." if "cs" in plain or "cf" in plain else ""

    def _dice_and_bonus(self, roll: Node) -> tuple[list[Node], int]:
        terms = [("+", roll)]
        if isinstance(roll, tree.Chain):
            terms = [("+", roll.first), *roll.rest]
        dice, bonus = [], 0
        for sign, term in terms:
            number = literal(tree.unbracketed(term))
            if sign in ("+", "-") and number is not None:
                bonus += number if sign == "+" else -number
            elif sign == "+" and isinstance(term, tree.Dice) and not term.modifiers.scoring:
                dice.append(term)
            else:
                what = "groups that choose among the dice of more than a sum of dice and numbers"
                raise self.unsupported(what, roll.span)
        return [
            replace(term, modifiers=replace(term.modifiers, loose=True)) for term in dice
        ], bonus


def _inclusive(word: Word) -> Word:
    return word._replace(relation=f"{word.relation}=") if word.relation in ("<", ">") else word
