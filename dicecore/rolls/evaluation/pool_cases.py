"""Steps that need the whole pool. Each case is one set of dice that the pool may then hold."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from dicecore import limits
from dicecore.errors import TooLargeError
from dicecore.exact.arithmetic import transform
from dicecore.exact.distribution import Distribution
from dicecore.exact.mixing import Cases, refined
from dicecore.exact.pools.exploding import extra_dice
from dicecore.exact.pools.groups import Groups, dice_in
from dicecore.exact.pools.subpools import kept_faces, parted, splits
from dicecore.rolls.evaluation.single_dice import after_reroll, as_extra, worth
from dicecore.rolls.syntax.steps import (
    Clamp,
    Explode,
    Keep,
    KeepFaces,
    MoreDice,
    Reroll,
    Span,
    Step,
    window_after,
)
from dicecore.rolls.syntax.tree import Fault

_NONE = Fraction(0)


class PoolCases:
    """The dice that a pool may hold, each case with its weight, as steps are taken in turn."""

    def __init__(
        self, cases: Cases[Groups], fresh: Distribution, tolerance: Fraction, span: Span
    ) -> None:
        self.cases = cases
        self.cut_off = _NONE  # the chance of a case that is not among them
        self._fresh, self._tolerance, self._span = fresh, tolerance, span
        self._wholes: dict[Distribution, Distribution] = {}

    def take(self, steps: Sequence[Step], then: Step | None) -> None:
        """`then` is the step that will follow these."""
        for step, following in zip(steps, [*steps[1:], then], strict=False):
            self._unfollowed, self._count = _NONE, 0
            self._most_dice = max(1, *(dice_in(groups) for _, groups in self.cases))
            self.cases = refined(self.cases, partial(self._after, step, following))
            if self._unfollowed:
                self.cut_off += self._unfollowed

    def _after(self, step: Step, following: Step | None, groups: Groups) -> Cases[Groups]:
        fresh = self._fresh
        match step:
            case Keep():
                lost = sum(die.cut_off * dice for die, dice in groups)
                self._unfollowed = max(self._unfollowed, Fraction(lost))
                return kept_faces(groups, window_after([step], dice_in(groups)))
            case KeepFaces():
                return [(w, parts[step.drop]) for w, parts in splits(groups, step.faces)]
            case Clamp():
                return [(1, [(transform(die, step), dice) for die, dice in groups])]
            case MoreDice():
                return [(1, [*groups, (fresh, step.count)])]
            case Reroll(most=int(most)) | Explode(most=int(most)):
                return self._limited(step, most, groups)
            case Reroll():
                return [(1, [(after_reroll(die, step, fresh), dice) for die, dice in groups])]
            case Explode(kind="compound"):
                return [(1, [(self._compounded(die, step), dice) for die, dice in groups])]
            case Explode():
                return self._exploded(step, following, groups)

    def _compounded(self, die: Distribution, step: Explode) -> Distribution:
        if die not in self._wholes:
            each = self._tolerance / self._most_dice
            self._wholes[die] = worth(die, [step], None, self._fresh, each)
        return self._wholes[die]

    def _exploded(self, step: Explode, following: Step | None, groups: Groups) -> Cases[Groups]:
        hot, stopping = parted(self._fresh, step.faces) if step.endless else (None, self._fresh)
        assert stopping  # `fresh_die` has refused the rest
        # Once there are as many copies of one face as are kept, more change nothing.
        keeps = isinstance(following, Keep) and not following.drop and hot and len(hot) == 1
        enough = following.count if keeps and isinstance(following, Keep) else None
        last_faces, hot_faces = as_extra(stopping, step), hot and as_extra(hot, step)

        def with_chains(rolled: Groups, chains: int) -> Cases[Groups]:
            """Each chain ends on one stopping face, after some number of exploding ones."""
            if not hot or not hot_faces:
                return [(1, [*rolled, (last_faces, chains)])]
            extras = extra_dice(chains, (hot.total, self._fresh.total), self._tolerance, enough)
            self._unfollowed = max(self._unfollowed, extras.cut_off)
            self._count += len(extras)
            return [
                (ways, [*rolled, (last_faces, chains), (hot_faces, extra)])
                for extra, ways in list(extras.weights.items())[::-1]
            ]

        untouched = all(die is self._fresh for die, _ in groups)
        if untouched and step.endless and step.kind == "extra":  # each die is a chain itself
            cases = with_chains([], dice_in(groups))
            check_cases(self._count)
            return cases
        return refined(
            splits(groups, step.faces),
            lambda parts: with_chains([*parts[0], *parts[1]], dice_in(parts[0])),
        )

    def _limited(self, step: Reroll | Explode, most: int, groups: Groups) -> Cases[Groups]:
        """The first `most` dice to show the faces each bring a fresh one."""

        def act(parts: tuple[Groups, Groups]) -> Cases[Groups]:
            hits, misses = parts
            acting = min(most, dice_in(hits))
            if isinstance(step, Reroll):
                if acting < dice_in(hits) and any(die != hits[0][0] for die, _ in hits):
                    raise Fault(
                        "Rerolling only some of these dice depends on the order that they lie "
                        "in, which isn't supported. Put this reroll first.",
                        self._span,
                    )
                hits = [(hits[0][0], dice_in(hits) - acting)] if hits else []
            fresh = [(self._fresh, acting)]
            if not step.endless or acting in (0, most):
                return [(1, [*hits, *misses, *fresh])]
            later = self._limited(step, most - acting, fresh)
            return [(weight, [*hits, *misses, *more]) for weight, more in later]

        return refined(splits(groups, step.faces), act)


def check_cases(cases: int) -> None:
    if cases > limits.MAX_CASES:
        raise TooLargeError(
            f"The number of dice could vary in more ways than the limit of {limits.MAX_CASES:,}. "
            "Roll fewer dice for the count, or let fewer kinds explode."
        )
