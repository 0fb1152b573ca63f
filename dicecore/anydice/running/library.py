"""The functions that every program has. A program may define its own in their place."""

import operator
from collections import Counter
from collections.abc import Callable
from functools import partial

from dicecore.anydice.running import dice, rolled_sequences, shares
from dicecore.anydice.running.expansion import Expansion
from dicecore.anydice.running.functions import prepared
from dicecore.anydice.running.machine import EXPLODE_DEPTH, Machine
from dicecore.anydice.running.operators import BINARY, as_dice, listed
from dicecore.anydice.running.values import EMPTY, Dice, Empty, LazySequence, Numbers, Value
from dicecore.anydice.syntax.tree import Signature
from dicecore.exact.arithmetic import transform
from dicecore.exact.distribution import bounds
from dicecore.exact.pools.exploding import exploded_to_depth
from dicecore.exact.pools.groups import Window
from dicecore.exact.pools.keeping import extreme, kept_sum

Shortcut = Callable[..., Value | None]
LIBRARY: dict[Signature, Callable[[Machine, list[Value]], Value]] = {}


def _define(pattern: str, plain: Callable[..., Value], shortcut: Shortcut | None = None) -> None:
    """In `pattern`, N, S and D are parameters. Given dice, a `shortcut` spares each roll's run."""
    types = "".join(word.lower() for word in pattern.split() if word.isupper())

    def call(machine: Machine, arguments: list[Value]) -> Value:
        machine.steps_left -= 14 + 2 * len(arguments)
        rolled = prepared(machine, types, arguments)
        if rolled is None or machine.too_deep():
            return EMPTY
        if not rolled:
            return plain(machine, *arguments)
        machine.spend(20)
        if shortcut and (result := shortcut(machine, *arguments)) is not None:
            return result
        expansion = Expansion(machine, partial(body, machine), types)
        return expansion.over(arguments, rolled, 10, {})

    def body(machine: Machine, arguments: list[Value]) -> Value:
        machine.spend(10)
        return plain(machine, *arguments)

    LIBRARY[tuple(word if word.islower() else None for word in pattern.split())] = call


def _count(machine: Machine, wanted: Numbers, numbers: Numbers) -> int:
    wanted = listed(wanted)
    if isinstance(numbers, LazySequence):
        machine.spend(4 + len(wanted) / 2)
        return numbers.scored((("count", wanted), wanted.count))
    machine.spend(len(wanted) * (1 + len(numbers) / 5))
    return sum(map(numbers.count, wanted))


def _count_in_pool(machine: Machine, wanted: Value, pool: Value) -> Value | None:
    if not (isinstance(wanted, tuple) and isinstance(pool, Dice)):
        return None
    machine.spend(len(wanted))
    return machine.once(_counted, wanted, pool)


def _counted(machine: Machine, wanted: tuple[int, ...], pool: Dice) -> Dice:
    machine.make_room(machine.number_bytes * len(wanted))
    hits = dice.die_of(machine, transform(pool.die, Counter(wanted).__getitem__), pool.die_share)
    return dice.shifted(machine, machine.once(dice.pool, pool.count, hits), 0)


def _contains(machine: Machine, numbers: Numbers, number: int) -> int:
    return int(_count(machine, (number,), numbers) > 0)


def _pool_contains(machine: Machine, pool: Value, number: Value) -> Value | None:
    if not isinstance(number, int):
        return None
    count = _count_in_pool(machine, (number,), pool)
    return None if count is None else BINARY[">"](machine, count, 0)


def _explode(machine: Machine, pool: Dice | Empty) -> Value:
    if pool is EMPTY:
        return EMPTY
    depth = machine.cuts[EXPLODE_DEPTH] = machine.depths[EXPLODE_DEPTH]
    return machine.once(_exploded, pool, depth)


def _exploded(machine: Machine, pool: Dice, depth: int) -> Dice:
    roll = pool.sum
    ways = exploded_to_depth(roll, depth)
    share, again = pool.share, roll.weights[bounds(roll)[1]]
    for _ in range(depth if share != 1 else 0):
        machine.spend(200)
        share = shares.of_all(
            [pool.share, shares.of_one([(again, share), (roll.total - again, 1)])]
        )
    return dice.weighted(machine, ways, share)


def _kept(first: Callable[[int, int], int], machine: Machine, keep: int, pool: Value) -> Value:
    """`first` gives the highest rank that is kept, from the number of dice and `keep`."""
    if not isinstance(pool, Dice):
        return EMPTY
    start = first(pool.count, keep)
    return machine.once(dice.ranked, pool, range(max(0, start), min(pool.count, start + keep)))


def _extreme(from_top: bool, machine: Machine, a: Value, b: Value) -> Value:
    return machine.once(_extreme_die, from_top, as_dice(machine, a), as_dice(machine, b))


def _extreme_die(machine: Machine, from_top: bool, a: Dice, b: Dice) -> Dice:
    return dice.die_of(machine, extreme([a.sum, b.sum], from_top=from_top), dice.share_of(a, b))


def _kept_of_two(from_top: bool, machine: Machine, keep: int, a: Numbers, b: Numbers) -> int:
    numbers = listed(a) + listed(b)
    machine.spend(2 * len(numbers))
    return sum(sorted(numbers, reverse=from_top)[: max(0, keep)])


def _kept_of_two_pools(from_top: bool, machine: Machine, keep: Value, *pools: Value) -> Dice | None:
    rolled = [pool for pool in pools if isinstance(pool, Dice)]
    groups = [(pool.die, pool.count) for pool in rolled]
    if not isinstance(keep, int) or len(groups) < 2:
        return None
    count = sum(count for _, count in groups)
    keep = max(0, min(keep, count))
    window = Window(0, keep, count - keep) if from_top else Window(count - keep, keep, 0)
    return dice.die_of(machine, kept_sum(groups, window), dice.share_of(*rolled))


def _maximum(machine: Machine, pool: Dice | Empty) -> int:
    return 0 if pool is EMPTY else pool.count * bounds(pool.die)[1]


def _reverse(machine: Machine, numbers: Numbers) -> Value:
    if isinstance(numbers, LazySequence):
        return rolled_sequences.backwards(numbers)
    machine.spend(len(numbers))
    return numbers[::-1]


def _sort(machine: Machine, numbers: Numbers) -> Value:
    if isinstance(numbers, LazySequence):
        machine.spend(120)
        return rolled_sequences.in_order(numbers, highest_first=machine.highest_first)
    machine.spend(3 + len(numbers) * max(1, len(numbers).bit_length() / 5))
    return tuple(sorted(numbers, reverse=machine.highest_first))


def _sum_of(machine: Machine, pool: Dice) -> Dice:
    """Each roll's sequence is summed, so its order makes no difference."""
    return dice.shifted(machine, pool, 0)


_define("absolute N", lambda _, n: abs(n), lambda machine, d: machine.once(dice.changed, abs, d))
_define("S contains N", _contains, _pool_contains)
_define("count S in S", _count, _count_in_pool)
_define("explode D", _explode)
_define("highest N of D", partial(_kept, lambda count, keep: 0))
_define("lowest N of D", partial(_kept, operator.sub))
_define("middle N of D", partial(_kept, lambda count, keep: (count - keep) // 2))
_define("highest of N and N", lambda _, a, b: max(a, b), partial(_extreme, True))
_define("lowest of N and N", lambda _, a, b: min(a, b), partial(_extreme, False))
_define("highest N of S and S", partial(_kept_of_two, True), partial(_kept_of_two_pools, True))
_define("lowest N of S and S", partial(_kept_of_two, False), partial(_kept_of_two_pools, False))
_define("maximum of D", _maximum)
_define("reverse S", _reverse, _sum_of)
_define("sort S", _sort, _sum_of)
