"""The sum of some of a pool's dice, chosen by rank, without listing the rolls."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import comb, gcd, prod

import gmpy2

from dicecore.distribution import Distribution, bounds, constant, is_uniform, spacing
from dicecore.packing import from_slots, unpack

Score = Callable[[int], int]
Groups = Sequence[tuple[Distribution, int]]
# How many dice of each group have been given a face so far, to the packed sums of those kept.
_States = dict[tuple[int, ...], gmpy2.mpz]


@dataclass(frozen=True, slots=True)
class Window:
    """Which of the sorted dice count: `keep` of them, between those dropped at each end."""

    above: int
    keep: int
    below: int

    @property
    def skip(self) -> int:
        """Dice passed over when coming from the nearer end."""
        return min(self.above, self.below)

    @property
    def from_top(self) -> bool:
        return self.above <= self.below


def kept_sum(groups: Groups, window: Window, score: Score | None = None) -> Distribution:
    """The sum of the window's dice, or of their scores. A group is a die and its count."""
    if not window.keep:
        return constant(0)
    base, dice = groups[0]
    if len(groups) > 1 or score or window.skip or not is_uniform(base):
        return _sweep(groups, window, score or int)
    slots = _uniform_highest(len(base), dice, window.keep)
    return from_slots(
        slots if window.from_top else slots[::-1],
        low=bounds(base)[0] * window.keep,
        step=spacing(base),
        total=len(base) ** dice,
    )


def _uniform_highest(sides: int, dice: int, keep: int) -> list[int]:
    """Ways for each sum of the highest `keep` dice with faces from 0 to `sides - 1`.

    Condition on the lowest kept face and on how many dice lie above it. Each of those adds
    x(1 - x^m)/(1 - x), so Horner's rule runs in 1/(1 - x), which is a running sum.
    """
    dropped = dice - keep
    # For each face: ways for the dice not above it to leave at most `dropped` below it.
    fillings = [(face + 1) ** dropped for face in range(sides)]
    overflows = [face ** (dropped + 1) for face in range(sides)]
    ways = [0] * (keep * sides)
    for above in reversed(range(keep)):
        ways = list(accumulate(ways))
        spills = comb(dice - above - 1, dropped)
        signed = [comb(dice, above)]
        for i in range(above):
            signed.append(-signed[-1] * (above - i) // (i + 1))
        for face in range(sides):
            filling = fillings[face] = (face + 1) * fillings[face] - spills * overflows[face]
            slot, stride = keep * face + above, sides - 1 - face
            for coefficient in signed:
                ways[slot] += coefficient * filling
                slot += stride
    return ways[: keep * (sides - 1) + 1]


def _sweep(groups: Groups, window: Window, score: Score) -> Distribution:
    """Visit the faces from the window's nearer end, deciding how many dice show each.

    Only rolls whose window is still open are tracked. Those that were open before a face
    and are not after it were filled up with that face.
    """
    faces = sorted({face for base, _ in groups for face in base}, reverse=window.from_top)
    scores = [score(face) for face in faces]
    low = min(scores)
    step = gcd(*(value - low for value in scores)) or 1
    total = prod(base.total**dice for base, dice in groups)
    width = total.bit_length()
    skip, end = window.skip, window.skip + window.keep
    counts = [dice for _, dice in groups]
    weights = [base.weights for base, _ in groups]
    unvisited = [gmpy2.mpz(base.total) for base, _ in groups]

    states: _States = {(0,) * len(groups): gmpy2.mpz(1)}
    was_open = {0: gmpy2.mpz(total)}
    finished = gmpy2.mpz(0)
    for face, value in zip(faces, scores, strict=True):
        shift = width * ((value - low) // step)
        for group, dice in enumerate(counts):
            if ways := weights[group].get(face):
                unvisited[group] -= ways
                states = _place(states, group, dice, ways, not unvisited[group], shift, window)
        still_open = _open_rolls(states, counts, unvisited)
        for used in was_open.keys() | still_open.keys():
            closed = was_open.get(used, 0) - still_open.get(used, 0)
            finished += closed << shift * (end - max(used, skip))
        was_open = still_open
        if not states:
            break
    return unpack(finished, width, low=low * window.keep, step=step, total=total)


def _place(
    states: _States, group: int, dice: int, ways: int, last_face: bool, shift: int, window: Window
) -> _States:
    """Let any number of one group's remaining dice show the current face."""
    skip = window.skip
    after: _States = defaultdict(gmpy2.mpz)
    for placed, sums in states.items():
        used, left = sum(placed), dice - placed[group]
        room = skip + window.keep - 1 - used
        head, tail = placed[:group], placed[group + 1 :]
        to_skip = max(0, skip - used)
        for showing in range(left if last_face else 0, min(left, room) + 1):
            term = sums * (gmpy2.comb(left, showing) * ways**showing) if showing else sums
            if showing > to_skip:
                term <<= shift * (showing - to_skip)
            after[(*head, placed[group] + showing, *tail)] += term
    return after


def _open_rolls(
    states: _States, counts: Sequence[int], unvisited: Sequence[gmpy2.mpz]
) -> dict[int, gmpy2.mpz]:
    """By number of dice placed: the sums, weighted by the ways that the other dice can fall."""
    rolls: dict[int, gmpy2.mpz] = defaultdict(gmpy2.mpz)
    for placed, sums in states.items():
        rest = 1
        for ways, dice, done in zip(unvisited, counts, placed, strict=True):
            rest *= ways ** (dice - done)
        rolls[sum(placed)] += sums * rest
    return rolls
