"""Run a function once for each way that the dice given for its numbers and sequences can fall."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from itertools import product
from math import inf, prod

from dicecore.anydice.running import dice
from dicecore.anydice.running.machine import Machine
from dicecore.anydice.running.operators import summed
from dicecore.anydice.running.rolled_sequences import RolledSequence
from dicecore.anydice.running.values import Dice, Empty, Value
from dicecore.exact import cost
from dicecore.exact.distribution import bits
from dicecore.exact.pools.groups import pool_of
from dicecore.exact.pools.partial_rolls import ListablePool, ListingIsQuicker
from dicecore.exact.pools.reruns import Reruns
from dicecore.exact.pools.sorted_rolls import sorted_rolls
from dicecore.exact.sizes import check_size, distinct_rolls

Body = Callable[[list[Value]], Value]
Cases = Iterable[tuple[Value, int]]

_FEW_ROLLS = 40  # a pool with no more is listed at once
_CASE_STEPS = 8  # besides the function's own


def _width(rolled: dict[int, Dice]) -> int:
    """The length of the number of ways that they can all fall."""
    width = sum(pool.count * (bits(pool.die) - 1) for pool in rolled.values())
    check_size(1, width)
    return width


class Expansion:
    """`rolled` holds the arguments to expand, by their place."""

    def __init__(self, machine: Machine, body: Body, types: str) -> None:
        self._machine, self._body, self._types = machine, body, types

    def in_order(self, arguments: list[Value], rolled: dict[int, Dice]) -> Dice | Empty:
        """As AnyDice does: every roll, with the first parameter changing fastest."""
        cases = {place: self._cases(place, rolled[place]) for place in reversed(rolled)}
        results = self._results(arguments, rolled, cases, {}, _width(rolled))
        return dice.mixture(self._machine, results, rolled.values())

    def over(
        self,
        arguments: list[Value],
        rolled: dict[int, Dice],
        steps: float,
        most_listed: dict[int, float],
    ) -> Dice | Empty:
        """`most_listed` learns, by parameter, up to how many rolls it is quicker to list them."""
        width = _width(rolled)
        sizes = {
            place: distinct_rolls(len(pool.die), pool.count)
            if self._types[place] == "s"
            else len(pool.sum)
            for place, pool in rolled.items()
        }
        allowance = min(prod(sizes.values()), 10**18) * (steps + _CASE_STEPS) / 3
        while True:
            pools = {
                place: ListablePool(pool_of(pool.die, pool.count), allowance)
                for place, pool in rolled.items()
                if self._types[place] == "s" and pool.count > 1
                if sizes[place] > most_listed.get(place, _FEW_ROLLS)
            }
            listed = sorted(rolled.keys() - pools.keys(), key=sizes.__getitem__)
            runs = min(prod(sizes[place] for place in listed), 10**18)
            self._machine.expect(steps=runs * _CASE_STEPS)
            cases = {place: self._cases(place, rolled[place]) for place in listed}
            try:
                results = self._results(arguments, rolled, cases, pools, width)
                return dice.mixture(self._machine, results, rolled.values())
            except ListingIsQuicker as stop:
                ours = [place for place, pool in pools.items() if pool is stop.pool]
                if not ours:
                    raise
                most_listed[ours[0]] = inf if stop.at_any_size else 3 * sizes[ours[0]]

    def _cases(self, place: int, pool: Dice) -> Cases:
        if self._types[place] == "n":
            return pool.sum.weights.items()
        return sorted_rolls(pool.die, pool.count, highest_first=self._machine.highest_first)

    def _results(
        self,
        arguments: list[Value],
        rolled: dict[int, Dice],
        cases: dict[int, Cases],
        pools: dict[int, ListablePool],
        width: int,
    ) -> dice.Results:
        """The last of the `cases` changes fastest. If it is alone, it is read as it comes."""
        machine, body, arguments = self._machine, self._body, arguments.copy()
        results: dice.Results = defaultdict(int)
        steps = _CASE_STEPS + cost.plain_products(1, width / 2, width / 2) / cost.steps(1)
        reruns = Reruns()
        sources = [partial(pools.__getitem__, place) for place in pools]
        for number, (place, pool) in enumerate(pools.items()):
            arguments[place] = RolledSequence(
                rolled[place], pool, reruns, number, highest_first=machine.highest_first
            )

        def run_listed(place: int, last: Cases, weight: int) -> None:
            for arguments[place], ways in last:
                machine.steps_left -= steps
                result = body(arguments)
                one = result if type(result) is int else summed(machine, result)
                results[one] += weight * ways

        def run_split(weight: int) -> None:
            each = steps + 14 * len(pools)
            for one, ways in reruns.outcomes(sources, lambda: summed(machine, body(arguments))):
                machine.steps_left -= each
                results[one] += weight * ways

        inner = None if pools else cases.popitem()
        if inner and cases:
            inner = inner[0], list(inner[1])
        for chosen in product(*cases.values()):
            weight = 1
            machine.steps_left -= steps + 2 * len(chosen)
            for place, (value, ways) in zip(cases, chosen, strict=True):
                arguments[place] = value
                weight *= ways
            if inner:
                run_listed(*inner, weight)
            else:
                run_split(weight)
            machine.expect(memory=cost.table_bytes(len(results), width))
        return results
