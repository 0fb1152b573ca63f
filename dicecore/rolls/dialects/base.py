"""What a dialect is: its terminals in the one grammar, and what its modifiers mean."""

import re
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from dicecore import limits
from dicecore.errors import TooLargeError
from dicecore.rolls.syntax import tree
from dicecore.rolls.syntax.steps import Faces, Keep, Modifiers, Span, faces_that
from dicecore.rolls.syntax.tree import Fault, Lack, Node

FACE_LIST = r"[-+]?[0-9]+(?:\s*,\s*[-+]?[0-9]+)+"
CUSTOM_FACES = rf"\{{\s*(?:{FACE_LIST}|[-+]?[0-9]+)\s*\}}"
DECIMAL = r"[0-9]*\.[0-9]+|[0-9]+"
WORD_AFTER_A_SPACE = r"\s+(?=[^\W\d_])"
WORKED_OUT_NUMBER = r"(?:(?<=[a-z!])|[<>=])[<>=]*\(", "modifiers whose number is worked out"
SPELLINGS = {"≥": ">=", "≤": "<=", "≠": "!=", "==": "="}
_WORD = re.compile(r"(!+p?|[a-z]*)(?:([0-9]+)(?=[<>=]))?([<>=≤≥]*)\s*(-?[0-9]+)?")


class Word(NamedTuple):
    """One modifier as it was written, such as `r1<=2`: its name, a limit, and a condition."""

    name: str
    most: int | None
    relation: str
    number: int | None
    written: str
    span: Span

    @classmethod
    def read(cls, text: str, span: Span) -> "Word":
        parts = _WORD.fullmatch(text)
        assert parts, text
        name, most, relation, number = parts.groups()
        return cls(
            name,
            integer(most) if most else None,
            SPELLINGS.get(relation, relation),
            integer(number) if number else None,
            text,
            span,
        )

    def faces(self, default: int | None = None) -> Faces:
        """With `<` and `>` in their mathematical sense."""
        target = default if self.number is None else self.number
        if target is None:
            raise Fault(f"Say which faces “{self.name}” is for: put a number after it.", self.span)
        return faces_that(self.relation, target)

    def exploding(self, faces: Sequence[int]) -> Faces:
        """The highest by default. A die whose size is worked out has no `faces` yet."""
        if not faces and self.number is None:
            return Faces(top=True)
        return self.faces(highest_face(faces or [0]))

    def keep(self) -> Keep:
        """For `k`, `kh`, `kl`, `d`, `dh` and `dl`."""
        drop = self.name[0] == "d"
        high = self.name[1] == "h" if self.name[1:] else not drop
        return Keep(drop, high, 1 if self.number is None else self.number, self.span)


def integer(digits: str) -> int:
    if len(digits) > 40 or abs(int(digits)) > limits.MAX_VALUE:
        raise TooLargeError(
            f"A number is past the limit of {limits.MAX_VALUE:,}. Use a smaller one."
        )
    return int(digits)


def highest_face(faces: Sequence[int]) -> int:
    return faces[-1] if isinstance(faces, range) else max(faces)


def total_of(member: Node) -> Node:
    """As one die of a pool, whatever it is made of."""
    if isinstance(member, tree.Dice) and member.count == 1 and not member.modifiers.steps:
        return member
    return tree.Bracket(member, member.span) if tree.is_loose(member) else member


class Dialect:
    id: ClassVar[str]
    title: ClassVar[str]
    # Regular expressions. A terminal that is left out never matches.
    terminals: ClassVar[Mapping[str, str]]
    signs: ClassVar[Mapping[str, str]] = {}  # to names in `operations.py`, where they differ
    # What it has and dicecore lacks: a pattern at the place where reading stopped, and its name.
    lacks: ClassVar[Sequence[tuple[str, str]]] = ()
    sources: ClassVar[Sequence[str]] = ()  # the marks in `pasted.py` that may come from it
    trailing_words: ClassVar[str] = ""  # a pattern for what starts a roll's name
    left_to_right: ClassVar[bool] = False  # or else products come before sums
    chains_comparisons: ClassVar[bool] = False  # as in `6 <= 2d6 <= 8`
    takes_advantage: ClassVar[bool] = False  # as a word after the roll
    percentile: ClassVar[Sequence[int]] = range(1, 101)

    def prepared(self, plain: str) -> str:
        """The roll with any extras of this dialect blanked. Each character keeps its place."""
        return plain

    def dice(self, term: tree.Dice, words: Sequence[Word]) -> Node:
        """The term, which has no modifiers yet, with these."""
        term.modifiers = self.modifiers(words, term.faces)
        return term

    def modifiers(self, words: Sequence[Word], faces: Sequence[int] | None) -> Modifiers:
        """A pool has no `faces` of its own."""
        raise NotImplementedError

    def pool(self, members: Sequence[Node], words: Sequence[Word], span: Span) -> Node:
        return tree.Pool(tuple(map(total_of, members)), self.modifiers(words, None), span)

    def finished(self, root: Node, text: str, plain: str) -> Node:
        """The whole roll, checked."""
        return root

    def remark(self, plain: str) -> str:
        """What its users should know of how this roll was read."""
        return ""

    def check_fixed_size(self, term: tree.Dice) -> None:
        """Our own notation repeats the roll in `2d(d6)`, so it must not stand in."""
        if term.die and tree.has_dice(term.die):
            raise self.unsupported("dice whose size is rolled", term.die_span)

    def unsupported(self, what: str, span: Span) -> Fault:
        return Lack(f"{self.title} has {what}, which dicecore can't work out yet.", span)
