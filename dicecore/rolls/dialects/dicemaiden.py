"""Dice Maiden, after its source. It rerolls and explodes as written, then keeps, then counts."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from dicecore.rolls.dialects.base import Dialect, Word, highest_face
from dicecore.rolls.syntax import tree
from dicecore.rolls.syntax.steps import Explode, Faces, Keep, Modifiers, Reroll, Step, successes
from dicecore.rolls.syntax.tree import Fault, Lack, Node

_MODIFIER = r"(?:i?rg?|kl?|d|tl?|f|adv|dis)[0-9]+|i?e(?:[0-9]+|(?![a-z]))"
_MODIFIERS = rf"(?:\s*(?:{_MODIFIER})(?![0-9]))"
_LABEL = r"\((?=[^()]*[a-z]{3})(?![^()]*d[0-9%])[^()]*\)\s+"
_FLAGS_AND_LABEL = re.compile(rf"\s*(?:(?:s|p|ul|nr)\s+)*(?:{_LABEL}(?=[0-9d]|[-+]d))?")
_SET = re.compile(rf"\s*([0-9]+\s+)(?=(?:{_LABEL})?(?:[-+]|(?:[0-9]+/)?[0-9]*)d[0-9%f])")
_ADVANTAGE = re.compile(r"\s*([-+])d[0-9%]")
_AFTER_NUMBERS = re.compile(
    rf"\s*[0-9]*d[0-9%]+{_MODIFIERS}*((?:\s*[-+*/]\s*[0-9]+)+)((?=\s|[^d]){_MODIFIERS}+)"
)
_AFTER_OTHER_DICE = re.compile(rf"[-*/]\s*[0-9]*d[0-9%]+\s+({_MODIFIER})")
_GAMES = (
    "age|aliens?|bnw|cd|codr?|conan|cp[dr]|dheart|dndstats|ed|esss?|ex|fitd|fudge|gbs?|hs[hkn]|lf"
    "|mm|mnm|ol|plot|sil|sr|sw|tbe|tdhc?|tn|vtm|wfrp|wh|wit|wng|wod|wwc?|yz"
)


class DiceMaiden(Dialect):
    id, title = "dicemaiden", "Dice Maiden"
    terminals: ClassVar = {
        "MODIFIER": _MODIFIER,
        "DIE": r"d(?:[0-9]+|%|f)",
        "NUMBER": "[0-9]+",
        "MULTIPLY": "[*/]",
    }
    signs: ClassVar = {"/": "quotient"}
    lacks = (
        (r"km[0-9]+", "keeping the middle dice (km)"),
        (r"i[0-9]*(?![a-z])", "imploding dice (i)"),
        (r"s[0-9]+|ds[0-9]*", "double successes (ds)"),
        (r"b[0-9]*(?![a-z])", "a count of botches (b)"),
        (r"c(?![a-z])", "tens that cancel ones (c)"),
        (r"(?:![^;]*)?;", "several rolls in one line"),
        (rf"(?:{_GAMES})(?![a-z])|(?<!\S)(?:dh\b|cs\s*[0-9]|ms[0-9ad]*\b)", "aliases for games"),
    )
    sources = ("/", "!roll")
    trailing_words = r"\s+!(?:\s+(?![-+*/<>=!\s])|(?=[^\W\d]{3}|$))"
    left_to_right = True

    def prepared(self, plain: str) -> str:
        extras = _FLAGS_AND_LABEL.match(plain)
        plain = " " * extras.end() + plain[extras.end() :] if extras else plain
        if rolls := _SET.match(plain):
            raise Lack(
                f"Dice Maiden makes {rolls[1].strip()} separate rolls of this. Give the roll once, "
                "to see how each of them falls.",
                rolls.span(1),
                "",
            )
        if sign := _ADVANTAGE.match(plain):
            plain = tree.replaced(plain, sign.span(1), "2")  # `finished` keeps one of the two
        if late := _AFTER_NUMBERS.match(plain):  # in `2d20+4 k1`, the keep is for the dice
            if re.search("[tf]", late[2]):
                raise self.unsupported("targets for dice with a bonus on each", late.span(2))
            plain = tree.replaced(plain, (late.start(1), late.end(2)), late[2] + late[1])
        return plain

    def finished(self, root: Node, text: str, plain: str) -> Node:
        if late := _AFTER_OTHER_DICE.search(plain, 0, root.span[1]):
            raise self.unsupported("modifiers that reach back past other dice", late.span(1))
        terms = [term for term in tree.walk(root) if isinstance(term, tree.Dice)]
        if len({bool(term.modifiers.scoring) for term in terms}) > 1:
            raise self.unsupported("successes together with dice that have no target", root.span)
        if not terms or (sign := text[terms[0].span[0]]).isalnum():
            return root
        return self._with_advantage(root, sign in "+\uff0b", plain)

    def _with_advantage(self, term: Node, better: bool, plain: str) -> Node:
        """Percentile dice roll only their tens twice, and there the lower is better."""
        if isinstance(term, tree.Chain):
            return replace(term, first=self._with_advantage(term.first, better, plain))
        if not isinstance(term, tree.Dice):
            return term
        percentile = "%" in plain[slice(*term.die_span)]
        if percentile and term.modifiers != Modifiers():
            raise self.unsupported("modifiers after advantage on percentile dice", term.span)
        term.modifiers.steps = (Keep(False, better != percentile, 1), *term.modifiers.steps)
        if not percentile:
            return term
        units = replace(term, count=1, faces=range(1, 11), modifiers=Modifiers())
        ten = tree.Number(10, term.span)
        steps = (("*", ten), ("+", units), ("-", ten))
        return tree.Chain(replace(term, faces=units.faces), steps, term.span)

    def dice(self, term: tree.Dice, words: Sequence[Word]) -> Node:
        """Advantage rolls more dice, and drops as many before anything else happens."""
        edges = [word for word in words if word.name in ("adv", "dis")]
        super().dice(term, [word for word in words if word not in edges])
        if edge := sum((word.number or 0) * (1 if word.name == "adv" else -1) for word in edges):
            if not isinstance(term.count, int):
                raise self.unsupported("advantage on a rolled number of dice", term.span)
            term.count += abs(edge)
            term.modifiers.steps = (Keep(True, edge < 0, abs(edge)), *term.modifiers.steps)
        return term

    def modifiers(self, words: Sequence[Word], faces: Sequence[int] | None) -> Modifiers:
        steps: list[Step] = []
        keeps = []
        counted: dict[str, Faces] = {}
        for word in words:
            upward = word.name in ("e", "ie", "rg", "irg", "t")
            bound = word._replace(relation=">=" if upward else "<=")
            if word.name in ("k", "kl", "d"):
                keeps.append(word.keep())
            elif word.name[0] in "tf":
                if word.name[0] in counted:
                    raise self.unsupported("counting the same dice twice", word.span)
                counted[word.name[0]] = bound.faces()
            elif word.name.endswith("e"):
                steps.append(Explode(bound.faces(highest_face(faces or [0])), word.name == "ie"))
            else:
                steps.append(Reroll(bound.faces(), endless=word.name[0] == "i"))
        if "f" in counted and "t" not in counted:
            raise Fault("Failures need a target too, as in 5d10 t8 f1.", words[-1].span)
        scoring = successes(counted["t"], counted.get("f")) if counted else None
        return Modifiers(steps=(*steps, *keeps), scoring=scoring)
