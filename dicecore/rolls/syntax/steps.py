"""What modifiers do to a term's dice: steps in order, and then what each die is worth."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from dicecore.exact.pools.groups import Window

Span = tuple[int, int]  # a slice of the text as it was typed

RELATIONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


@dataclass(frozen=True, slots=True)
class Faces:
    """Those up to `at_most`, those from `at_least`, those listed, and the odd or even ones."""

    at_most: int | None = None
    at_least: int | None = None
    listed: frozenset[int] = frozenset()
    parity: int | None = None
    top: bool = False  # also the highest face, of a die that is not yet known

    def __call__(self, face: int) -> bool:
        return (
            face in self.listed
            or (self.at_least is not None and face >= self.at_least)
            or (self.at_most is not None and face <= self.at_most)
            or face % 2 == self.parity
        )

    def __or__(self, other: "Faces") -> "Faces":
        """Only the widest bound each way matters, so many conditions cost no more than three."""
        lows = [bound for bound in (self.at_most, other.at_most) if bound is not None]
        highs = [bound for bound in (self.at_least, other.at_least) if bound is not None]
        listed, top = self.listed | other.listed, self.top or other.top
        return Faces(max(lows, default=None), min(highs, default=None), listed, top=top)

    def overlaps(self, other: "Faces") -> bool:
        edges = [face for one in (self, other) for face in (one.at_most, one.at_least, *one.listed)]
        shared = (self(face) and other(face) for face in edges if face is not None)
        return (self.top and other.top) or any(shared)

    def others(self) -> "Faces":
        """For a single condition."""
        if self.parity is not None:
            return Faces(parity=1 - self.parity)
        if self.at_most is not None:
            return Faces(at_least=self.at_most + 1)
        if self.at_least is not None:
            return Faces(at_most=self.at_least - 1)
        (face,) = self.listed
        return Faces(face - 1, face + 1)


def faces_that(relation: str, target: int) -> Faces:
    """With `<` and `>` in their mathematical sense. No relation means equality."""
    if relation.startswith("<"):
        return Faces(at_most=target - (relation == "<"))
    if relation.startswith(">"):
        return Faces(at_least=target + (relation == ">"))
    return Faces(listed=frozenset([target]))


@dataclass(frozen=True, slots=True)
class Reroll:
    faces: Faces
    endless: bool
    most: int | None = None  # rerolls in all


@dataclass(frozen=True, slots=True)
class Explode:
    faces: Faces
    endless: bool = True
    most: int | None = None  # extra dice in all
    kind: Literal["extra", "compound", "penetrating"] = "extra"


@dataclass(frozen=True, slots=True)
class Keep:
    """Keep, or drop, `count` dice at the high or the low end."""

    drop: bool
    high: bool
    count: int
    span: Span = field(default=(0, 0), compare=False)


@dataclass(frozen=True, slots=True)
class KeepFaces:
    """Keep, or drop, the dice that show these faces."""

    drop: bool
    faces: Faces


@dataclass(frozen=True, slots=True)
class Clamp:
    """Turn a die that lies beyond a bound to that bound."""

    bound: int
    upper: bool

    def __call__(self, face: int) -> int:
        return min(face, self.bound) if self.upper else max(face, self.bound)


@dataclass(frozen=True, slots=True)
class MoreDice:
    count: int


Step = Reroll | Explode | Keep | KeepFaces | Clamp | MoreDice


@dataclass(frozen=True, slots=True)
class Worth:
    faces: Faces
    value: int | None  # None for minus the face
    adds: bool = False  # to what the die was worth, rather than in its place


@dataclass(frozen=True, slots=True)
class Scoring:
    """A die starts at 0 when `counts`, or else at its face. Each rule then has its turn."""

    counts: bool
    rules: tuple[Worth, ...]

    def __call__(self, face: int) -> int:
        worth = 0 if self.counts else face
        for rule in self.rules:
            if rule.faces(face):
                worth = worth * rule.adds + (-face if rule.value is None else rule.value)
        return worth


def successes(hits: Faces, failures: Faces | None = None) -> Scoring:
    return Scoring(True, (Worth(hits, 1), *([Worth(failures, -1, adds=True)] if failures else [])))


@dataclass(slots=True)
class Modifiers:
    # These two belong to the die itself, so they apply to extra dice as well.
    reroll: Faces | None = None
    reroll_once: Faces | None = None
    steps: tuple[Step, ...] = ()
    scoring: Scoring | None = None
    loose: bool = False  # in a pool, the dice that it keeps still compete one by one

    @property
    def keeps(self) -> list[Keep]:
        return [step for step in self.steps if isinstance(step, Keep)]

    @property
    def adds_dice(self) -> bool:
        return any(isinstance(step, Explode) and step.kind != "compound" for step in self.steps)

    @property
    def selects(self) -> bool:
        return bool(self.scoring or self.keeps)


def window_after(keeps: Sequence[Keep], dice: int) -> Window:
    """Apply keeps and drops in turn. One that asks for more dice than remain takes them all."""
    above = below = 0
    for keep in keeps:
        left = dice - above - below
        dropped = min(keep.count, left) if keep.drop else max(0, left - keep.count)
        if keep.high == keep.drop:
            above += dropped
        else:
            below += dropped
    return Window(above, dice - above - below, below)
