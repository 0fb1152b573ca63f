"""Calling a function: the types of its parameters, its own variables, depth, and reuse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from dicecore import limits
from dicecore.anydice.running import stacks
from dicecore.anydice.running.expansion import Body, Expansion
from dicecore.anydice.running.machine import ENTRY_BYTES, FUNCTION_DEPTH, Machine
from dicecore.anydice.running.operators import as_dice, summed
from dicecore.anydice.running.values import EMPTY, Dice, LazySequence, Value
from dicecore.anydice.syntax.tree import Mistake, Signature, Span

_TRIAL = 500  # calls, after which a function that is seldom asked the same is not remembered
_CALLS_BETWEEN_CHECKS = 4  # of the room on the stack
_NEW_STACK_STEPS = 1000


def prepared(machine: Machine, types: str, arguments: list[Value]) -> dict[int, Dice] | None:
    """Converts the arguments in place. Gives those to expand, or None if one has no faces."""
    rolled = {}
    for place, wanted in enumerate(types):
        value = arguments[place]
        given = type(value)
        if wanted == "?" or given is (int if wanted == "n" else tuple if wanted == "s" else Dice):
            continue
        if wanted == "d":
            arguments[place] = as_dice(machine, value)
        elif isinstance(value, Dice):
            rolled[place] = value
        elif value is EMPTY:
            return None
        elif wanted == "n":
            arguments[place] = summed(machine, value)
        elif isinstance(value, int):
            arguments[place] = (value,)
    return rolled


class Unset(Exception):
    """A variable was read that has no value."""

    def __init__(self, slot: int, name: str, span: Span) -> None:
        self.slot, self.name, self.span = slot, name, span


@dataclass(frozen=True, slots=True)
class Scope:
    """A function's variables, by their slots."""

    parameters: Sequence[int]
    own: Sequence[int]  # others that it sets
    borrowed: frozenset[int]  # those that it may read before setting them
    callees: frozenset[Signature]


class Function:
    """One that a program defines. Its result depends on its arguments and what it borrows."""

    def __init__(
        self,
        machine: Machine,
        types: str,
        scope: Scope,
        block: Callable[[], Value | None],
        steps: float,
    ) -> None:
        self.scope, self._machine, self._types = scope, machine, types
        self._steps = steps + len(scope.parameters) + len(scope.own)
        self._touched = [*scope.parameters, *scope.own]
        self._block = block
        self._listed: dict[int, float] = {}
        self._misses = self._hits = 0

    def __call__(self, arguments: list[Value]) -> Value:
        machine = self._machine
        rolled = prepared(machine, self._types, arguments)
        if rolled is None or machine.too_deep():
            return EMPTY
        machine.spend(26 + 3 * len(arguments))
        if not rolled and self._misses > _TRIAL + 8 * self._hits:
            return self._run(arguments, rolled)

        key = (self, *arguments, *map(machine.variables.__getitem__, self._borrowed()))
        size = sum([len(part) for part in key if type(part) is tuple])
        machine.steps_left -= 12 + len(key) + size / 4
        # A result holds at any depth that leaves it room, or else only at its own.
        room = machine.depths[FUNCTION_DEPTH] - machine.depth
        found = machine.calls.get(key)
        if found is None or found[1] > room:
            found = machine.calls.get((room, key))
        if found is not None:
            self._hits += 1
            machine.deepest = max(machine.deepest, machine.depth + found[1])
            remembered: Value = found[0]
            return remembered

        self._misses += 1
        before, machine.deepest = machine.deepest, machine.depth + 1
        try:
            result = self._run(arguments, rolled)
            needed = machine.deepest - machine.depth
        finally:
            machine.deepest = max(before, machine.deepest)
        if not any(isinstance(part, LazySequence) for part in key):
            size += len(result) if type(result) is tuple else 0
            machine.make_room(ENTRY_BYTES + machine.number_bytes * (size + len(key)))
            machine.calls[key if needed <= room else (room, key)] = result, needed
        return result

    def _borrowed(self) -> list[int]:
        """With what the functions that it may call borrow."""
        found: list[int] | None = self._machine.calls.get(self)
        if found is not None:
            return found
        slots, seen, waiting = set(self.scope.borrowed), {self}, [self]
        while waiting:
            for signature in waiting.pop().scope.callees:
                self._machine.spend(4)
                callee = self._machine.functions.get(signature)
                if callee and callee not in seen:
                    slots |= callee.scope.borrowed
                    seen.add(callee)
                    waiting.append(callee)
        found = self._machine.calls[self] = sorted(slots.difference(self.scope.parameters))
        return found

    def _run(self, arguments: list[Value], rolled: dict[int, Dice]) -> Value:
        machine, variables = self._machine, self._machine.variables
        if machine.depth >= limits.MAX_CALL_DEPTH:
            raise Mistake(
                f"Functions call each other more than {limits.MAX_CALL_DEPTH:,} deep, which is "
                "the limit. Lower the maximum function depth, or end the calls sooner."
            )
        due = machine.depth % _CALLS_BETWEEN_CHECKS == _CALLS_BETWEEN_CHECKS - 1
        if due and stacks.is_half_full():
            machine.spend(_NEW_STACK_STEPS)
            return stacks.on_a_new_stack(partial(self._run, arguments, rolled))
        outer = [(slot, variables[slot]) for slot in self._touched]
        machine.depth += 1
        try:
            if rolled:
                return self._expanded(arguments, rolled)
            machine.spend(self._steps + 10)
            for slot, value in zip(self._touched, arguments, strict=False):
                variables[slot] = value
            result = self._block()
            return EMPTY if result is None else result
        finally:
            machine.depth -= 1
            for slot, before in outer:
                variables[slot] = before

    def _expanded(self, arguments: list[Value], rolled: dict[int, Dice]) -> Value:
        """In AnyDice, each roll's run starts with the variables that the last one left.

        Few functions read those. So they are cleared first, which lets the runs go in any order.
        """
        machine, variables = self._machine, self._machine.variables
        carried = {slot: variables[slot] for slot in self._borrowed() if slot in self.scope.own}
        try:
            expansion = Expansion(machine, self._body([*carried]), self._types)
            return expansion.over(arguments, rolled, self._steps, self._listed)
        except Unset as unset:
            if unset.slot not in carried:
                raise
        for slot, value in carried.items():
            variables[slot] = value
        return Expansion(machine, self._body([]), self._types).in_order(arguments, rolled)

    def _body(self, cleared: list[int]) -> Body:
        machine, variables, block = self._machine, self._machine.variables, self._block
        parameters, steps = list(enumerate(self.scope.parameters)), self._steps

        def body(arguments: list[Value]) -> Value:
            machine.steps_left -= steps
            if machine.steps_left < 0:
                machine.pay()
            for place, slot in parameters:
                variables[slot] = arguments[place]
            for slot in cleared:
                variables[slot] = None
            result = block()
            return EMPTY if result is None else result

        return body
