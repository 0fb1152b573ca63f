"""Foundry VTT, after its Die class. Modifiers apply as written, and new dice start afresh."""

from collections.abc import Sequence
from typing import ClassVar

from dicecore.rolls.dialects.base import DECIMAL, WORKED_OUT_NUMBER, Dialect, Word, highest_face
from dicecore.rolls.syntax import tree
from dicecore.rolls.syntax.checks import check_steps
from dicecore.rolls.syntax.steps import Explode, Faces, Modifiers, Reroll, Scoring, Step, Worth
from dicecore.rolls.syntax.tree import Fault, Node, TwoReadings

_CONDITION = r"(?:[<>]=?|=)[0-9]+"
_COUNTS = ("cs", "cf", "even", "odd")


class Foundry(Dialect):
    id, title = "foundry", "Foundry"
    terminals: ClassVar = {
        "MODIFIER": rf"(?<!\s)(?:even|odd|(?:min|max)[0-9]+"
        rf"|(?:c[sf]|[ds]f|ms)(?:{_CONDITION}|[0-9]*)"
        rf"|(?:rr?|xo?|!(?![!p=]))[0-9]*(?:{_CONDITION})?|[kd][hl]?[0-9]*)",
        "DIE": r"d(?:[0-9]+|%|f)",
        "OPEN_DIE": r"d\(",
        "FUNCTION": "floor|ceil|round|trunc|abs|min|max",
        "NUMBER": DECIMAL,
        "MULTIPLY": "[*/%]",
        "OPEN_POOL": r"\{",
        "COMMA": ",",
    }
    signs: ClassVar = {"%": "remainder"}
    lacks = (
        (r"(?:sqrt|pow|sign|clamp(?:ed)?|log[0-9]*|exp|cbrt)(?=\()", "this function"),
        (r"(?<=[0-9])dc", "coins (dc)"),
        WORKED_OUT_NUMBER,
    )
    sources = ("/", "[[")

    def dice(self, term: tree.Dice, words: Sequence[Word]) -> Node:
        self.check_fixed_size(term)
        _check_numbers(words, term.faces)
        margins = [word for word in words if word.name == "ms"]
        dice = super().dice(term, [word for word in words if word.name != "ms"])
        if not margins:
            return dice
        margin = margins[-1]
        if margin.number is None or len(margins) > 1:
            raise Fault("Give one margin, with its target, as in 3d6ms>10.", margin.span)
        target = tree.Number(margin.number, margin.span)
        first, second = (target, dice) if margin.relation.startswith("<") else (dice, target)
        return tree.Bracket(tree.Chain(first, (("-", second),), term.span), term.span)

    def modifiers(self, words: Sequence[Word], faces: Sequence[int] | None) -> Modifiers:
        if faces is None:
            _check_numbers(words, ())
        steps: list[Step] = []
        scored: list[Word] = []
        for word in words:
            if word.name in (*_COUNTS, "df", "sf", "min", "max"):
                scored.append(word)
            elif word.name[0] in "kd":
                steps.append(word._replace(number=word.number or 1).keep())
            elif faces is None or word.name == "ms":
                raise Fault(
                    "A pool can only keep, drop and count. Put this on its dice.", word.span
                )
            elif scored:
                # There, such dice escape the earlier modifier, which is seldom what was meant.
                raise self.unsupported(f"dice that are rolled after “{scored[-1].name}”", word.span)
            elif word.name[0] == "r":
                steps.append(Reroll(word.faces(1), word.name == "rr", word.most))
            else:
                steps.append(Explode(word.exploding(faces), word.name != "xo", word.most))
        return Modifiers(steps=tuple(steps), scoring=self._scoring(scored) if scored else None)

    def remark(self, plain: str) -> str:
        return "Foundry writes ! as x." if "!" in plain else ""

    def _scoring(self, words: Sequence[Word]) -> Scoring:
        """These change what a die counts for. Later conditions still see its face."""
        counts, rules = False, []
        failures: list[Faces] = []  # as marked so far, which a later deduction takes too
        not_successes: Faces | None = None
        for word in words:
            if word.name in _COUNTS:
                if counts:
                    raise self.unsupported("counting the same dice twice", word.span)
                parity = {"even": 0, "odd": 1}.get(word.name)
                hits = word.faces() if parity is None else Faces(parity=parity)
                counts, rules = True, [Worth(hits, 1)]
                failures = [hits] if word.name == "cf" else []
                not_successes = None if word.name == "cf" else hits.others()
            elif word.name in ("min", "max"):
                beyond = word._replace(relation="<" if word.name == "min" else ">")
                rules.append(Worth(beyond.faces(), word.number))
            else:
                if word.number is not None or not (not_successes or failures):
                    failures.append(word.faces())
                elif not_successes:
                    failures.append(not_successes)
                rules += [Worth(faces, -1 if word.name == "df" else None) for faces in failures]
            check_steps(len(rules))
        return Scoring(counts, tuple(rules))


def _check_numbers(words: Sequence[Word], faces: Sequence[int]) -> None:
    """Foundry splits modifiers only after a number, and has no default for cs and cf."""
    for word, following in zip(words, [*words[1:], None], strict=False):
        if word.written in ("cs", "cf"):
            cause = f"Foundry counts nothing when “{word.written}” has no number."
        elif word.written.isalpha() and following and not following.written.isalpha():
            joined = word.written + following.name
            cause = f"Foundry reads “{joined}” as one modifier, and loses the number after it."
        else:
            continue
        usual = dict.fromkeys(("r", "rr", "cf", "k", "kh", "kl", "d", "dh", "dl"), 1)
        usual |= dict.fromkeys(("x", "xo", "cs"), highest_face(faces)) if faces else {}
        repairs = [f"…{usual[word.written]}"] if word.written in usual else []
        raise TwoReadings(f"{cause} Give “{word.written}” a number.", word.span, *repairs)
