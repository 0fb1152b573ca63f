"""Several sums over one kind of die, found together in one sweep over its faces."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from math import comb

from dicecore.exact import budget, cost
from dicecore.exact.distribution import Distribution, bits
from dicecore.exact.pools.groups import Window
from dicecore.exact.pools.measures import Joint, Sum, score_of, sees_every_die, times_counted
from dicecore.exact.sizes import check_size

_WORTH_CHECKING = 500  # new states, for their memory


def joint_sums(die: Distribution, window: Window, measures: Sequence[Sum]) -> Joint:
    """The ways, out of `die.total ** dice`, for each value that the measures take together.

    Each measure is one digit of a single number, so giving some dice a face is one addition.
    A `Scored` measure must see every die.
    """
    dice = window.dice
    check_size(1, dice * (bits(die) - 1))
    budget.charge(cost.CALL + cost.steps(3 * len(measures) * (len(die) + dice)))
    faces = list(die)
    by_face, by_rank, place = [0] * len(faces), [0] * dice, 1
    digits = []  # each with its place, its base and its lowest value
    for measure in measures:
        if sees_every_die(measure, window):
            scores = list(map(score_of(measure), faces))
            low, counted = min(scores), dice
            base = counted * (max(scores) - low) + 1
            by_face = [x + place * (s - low) for x, s in zip(by_face, scores, strict=True)]
        else:
            times = times_counted(measure, window)
            low, counted = faces[0], sum(times)
            base = counted * (faces[-1] - low) + 1
            by_rank = [x + place * n for x, n in zip(by_rank, times, strict=True)]
        digits.append((place, base, low * counted))
        place *= base
    numbers = _swept(_kinds_of_face(die, by_face, by_rank), by_rank, dice * bits(die))
    budget.charge(
        cost.steps(len(numbers) * (5 + 2 * len(digits))),
        cost.table_bytes(2 * len(numbers), dice * bits(die) + 64 * len(digits)),
    )
    return {
        tuple([number // place % base + low for place, base, low in digits]): ways
        for number, ways in numbers.items()
    }


_Kind = tuple[int, int, int]  # its ways, what each die adds, and its height above the lowest face


def _kinds_of_face(die: Distribution, by_face: list[int], by_rank: list[int]) -> list[_Kind]:
    """Highest first. Where rank doesn't matter, faces that score alike are one."""
    if any(by_rank):
        lowest = next(iter(die))
        faces = zip(die.weights.items(), by_face, strict=True)
        return [(ways, adds, face - lowest) for (face, ways), adds in faces][::-1]
    alike: dict[int, int] = defaultdict(int)
    for adds, ways in zip(by_face, die.weights.values(), strict=True):
        alike[adds] += ways
    return [(ways, adds, 0) for adds, ways in alike.items()]


def _swept(kinds: list[_Kind], by_rank: list[int], width: int) -> dict[int, int]:
    """Visit the faces in turn, deciding how many dice show each."""
    dice = len(by_rank)
    ranks = [rank for rank, times in enumerate(by_rank) if times]
    if ranks and ranks[0] > dice - 1 - ranks[-1]:  # start from the nearer end
        return _swept(kinds[::-1], by_rank[::-1], width)
    ranked = ranks[-1] + 1 if ranks else 0
    before = [0, *accumulate(by_rank)]
    last_to_differ = max((i for i, kind in enumerate(kinds) if kind[1] != kinds[-1][1]), default=-1)
    rest = sum(ways for ways, _, _ in kinds)
    states: list[dict[int, int]] = [defaultdict(int) for _ in range(dice + 1)]  # by dice placed
    states[0][0] = 1
    for turn, (ways, adds, height) in enumerate(kinds):
        rest -= ways
        # From this many dice on, how the others fall makes no difference.
        settled = ranked if turn >= last_to_differ else dice
        _charge_turn(states, settled if rest else 0, width)
        for placed in reversed(range(dice)):
            if not (source := states[placed]):
                continue
            left = dice - placed
            moves: dict[tuple[int, int], int] = defaultdict(int)
            for showing in range(1 if rest else left, left + 1):
                now, factor = placed + showing, comb(left, showing) * ways**showing
                step = showing * adds + height * (before[now] - before[placed])
                if now >= settled:
                    step, factor = step + (dice - now) * kinds[-1][1], factor * rest ** (dice - now)
                    now = dice
                moves[now, step] += factor
            if (terms := len(source) * len(moves)) > _WORTH_CHECKING:
                budget.expect(0, cost.table_bytes(sum(map(len, states)) + terms, width))
            for (now, step), factor in moves.items():
                target = states[now]
                for number, so_far in source.items():
                    target[number + step] += so_far * factor
    return states[dice]


def _charge_turn(states: list[dict[int, int]], settled: int, width: int) -> None:
    dice = len(states) - 1
    sizes = [(placed, len(state)) for placed, state in enumerate(states[:dice]) if state]
    moves = sum(dice - placed if settled else 1 for placed, _ in sizes)
    terms = sum(
        size * (dice - placed if settled == dice else max(1, settled - placed))
        for placed, size in sizes
    )
    budget.charge(
        cost.plain_products(2.2 * terms + 8 * moves, width / 3, width / 3) + cost.steps(3 * dice),
    )
