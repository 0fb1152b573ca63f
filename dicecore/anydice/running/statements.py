"""Compile statements to closures. Each gives a function's result, or None to go on."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from dicecore import limits
from dicecore.anydice.running.expressions import compiled, variable
from dicecore.anydice.running.functions import Function
from dicecore.anydice.running.machine import Machine
from dicecore.anydice.running.operators import as_dice, one_die
from dicecore.anydice.running.scopes import scope_of, steps_of
from dicecore.anydice.running.shares import Share
from dicecore.anydice.running.values import EMPTY, Dice, LazySequence, Value, kind_of
from dicecore.anydice.syntax import tree
from dicecore.anydice.syntax.tree import Mistake, Span
from dicecore.errors import TooLargeError
from dicecore.exact.distribution import Distribution, bounds, is_uniform
from dicecore.exact.sizes import check_range

Step = Callable[[], Value | None]

_ORDER, _ORDERS = "position order", {"highest first": True, "lowest first": False}


@dataclass(frozen=True, slots=True)
class Made:
    """One output, and where it came from."""

    name: str
    distribution: Distribution | None
    left_out: Share  # of the rolls, since a function had no result for them
    statement: Span
    pattern: str  # its name as written, with any [N]
    loops: tuple[tuple[str, int], ...]  # the loops around it, outermost first, with their values


class Compiler:
    def __init__(self, machine: Machine) -> None:
        self.outputs: list[Made] = []
        self.statement: Span = (0, 0)  # outside functions, the one that is running
        self._machine = machine
        self._loops: list[tuple[str, int]] = []
        self._in_function = False

    def block(self, statements: tree.Block) -> Step:
        steps = [self._statement(statement) for statement in statements]
        if not self._in_function:
            steps = list(map(self._placed, steps, statements))
        if len(steps) == 1:
            return steps[0]

        def block() -> Value | None:
            for step in steps:
                if (result := step()) is not None:
                    return result
            return None

        return block

    def _placed(self, step: Step, statement: tree.Statement) -> Step:
        def placed() -> None:
            self.statement = statement.span
            step()

        return placed

    def _statement(self, node: tree.Statement) -> Step:
        match node:
            case tree.Result():
                return compiled(self._machine, node.value)
            case tree.Assignment():
                return self._assignment(node)
            case tree.Condition():
                return self._condition(node)
            case tree.Loop():
                return self._loop(node)
            case tree.Output():
                return self._output(node)
            case tree.Setting():
                return self._setting(node)
        return self._definition(node)

    def _assignment(self, node: tree.Assignment) -> Step:
        machine = self._machine
        variables, slot = machine.variables, machine.slot(node.name)
        value = compiled(machine, node.value)

        def assign() -> None:
            variables[slot] = value()

        return assign

    def _condition(self, node: tree.Condition) -> Step:
        machine = self._machine
        branches = [
            (compiled(machine, test), self.block(body), steps_of(body), test.span)
            for test, body in node.branches
        ]
        otherwise = self.block(node.otherwise) if node.otherwise else None
        otherwise_steps = steps_of(node.otherwise)

        def choose() -> Value | None:
            for test, body, steps, span in branches:
                value = test()
                if type(value) is not int:
                    raise _not_a_condition(value, span)
                if value:
                    machine.steps_left -= steps
                    return body()
            if otherwise:
                machine.steps_left -= otherwise_steps
                return otherwise()
            return None

        return choose

    def _loop(self, node: tree.Loop) -> Step:
        machine = self._machine
        variables, slot = machine.variables, machine.slot(node.name)
        values, steps = compiled(machine, node.values), steps_of(node.body) + 1
        body = self.block(node.body)
        if not self._in_function:
            body = self._noting_the_turn(body, node.name, slot)

        def loop() -> Value | None:
            numbers = values()
            if not isinstance(numbers, tuple):
                if not isinstance(numbers, LazySequence):
                    raise _not_a_sequence(numbers, node.values.span)
                numbers = numbers.whole()
            for variables[slot] in numbers:
                machine.steps_left -= steps
                if machine.steps_left < 0:
                    machine.pay()
                if (result := body()) is not None:
                    return result
            return None

        return loop

    def _noting_the_turn(self, body: Step, name: str, slot: int) -> Step:
        def turn() -> None:
            self._machine.steps_left -= 6
            self._loops.append((name, self._machine.variables[slot]))  # type: ignore[arg-type]
            body()
            self._loops.pop()

        return turn

    def _output(self, node: tree.Output) -> Step:
        machine = self._machine
        value = compiled(machine, node.value)
        words, *pieces = re.split(r"\[([A-Z_]+)\]", node.name or "")
        named = [variable(machine, name, node.span) for name in pieces[::2]]

        def output() -> None:
            if len(self.outputs) == limits.MAX_OUTPUTS:
                raise TooLargeError(
                    f"This has more outputs than the limit of {limits.MAX_OUTPUTS}. "
                    "Use shorter loops."
                )
            roll, left_out = _distribution(machine, value())
            shown = zip(named, pieces[1::2], strict=True)
            name = words + "".join(_in_a_name(read()) + after for read, after in shown)
            if len(name) > limits.MAX_OUTPUT_NAME:
                raise Mistake(
                    f"This output's name is longer than the limit of {limits.MAX_OUTPUT_NAME:,} "
                    "characters. Shorten it.",
                    node.span,
                )
            machine.spend(50 + len(name) + 10 * len(named))
            name = f"output {len(self.outputs) + 1}" if node.name is None else name
            loops = tuple(self._loops)
            self.outputs.append(Made(name, roll, left_out, node.span, node.name or "", loops))

        return output

    def _setting(self, node: tree.Setting) -> Step:
        machine, name, given = self._machine, node.name, node.value
        value = (lambda: given) if isinstance(given, str) else compiled(machine, given)

        def set_order() -> None:
            if given not in list(_ORDERS):
                raise Mistake(f'The {_ORDER} is "highest first" or "lowest first".', node.span)
            machine.highest_first = _ORDERS[str(given)]
            machine.calls.clear()

        def set_depth() -> None:
            if name not in machine.depths:
                known = ", ".join(f'"{one}"' for one in machine.depths)
                raise Mistake(f'There is no such setting. Use {known} or "{_ORDER}".', node.span)
            depth = value()
            if not isinstance(depth, int) or depth < 1:
                raise Mistake(f"The {name} must be a number, 1 or more.", node.span)
            if depth != machine.depths[name]:
                machine.depths[name] = depth
                machine.calls.clear()

        return set_order if name == _ORDER else set_depth

    def _definition(self, node: tree.Definition) -> Step:
        machine = self._machine
        self._in_function = True
        body = self.block(node.body)
        self._in_function = False
        types = "".join(kind for _, kind in node.parameters)
        function = Function(machine, types, scope_of(machine, node), body, steps_of(node.body))

        def define() -> None:
            if machine.functions.get(node.signature) is not function:
                machine.functions[node.signature] = function
                machine.calls.clear()

        return define


def _distribution(machine: Machine, value: Value) -> tuple[Distribution | None, Share]:
    """With the share that is left out. A sequence is shown as a die with those faces."""
    roll = one_die(machine, value) if isinstance(value, tuple) else as_dice(machine, value)
    if roll is EMPTY:
        return None, 1
    check_range(*bounds(roll.sum))
    return roll.sum, 1 - roll.share


def _in_a_name(value: Value) -> str:
    if isinstance(value, int):
        return str(value)
    if not isinstance(value, Dice):
        return "d{}" if value is EMPTY else "{?}"
    ordinary = bounds(value.die) == (1, len(value.die)) and is_uniform(value.die)
    return f"{value.count if value.count > 1 else ''}d{len(value.die) if ordinary else '{?}'}"


def _not_a_condition(value: Value, span: Span) -> Mistake:
    if kind_of(value) == "dice":
        return Mistake(
            "“if” needs a number, but this is dice, which can fall either way. Pass the dice to a "
            "function's :n parameter and test that, as in: function: test ROLL:n { if ROLL > 3 "
            "{ result: 1 } result: 0 }",
            span,
        )
    return Mistake("“if” needs a number, but this is a sequence. Compare it, as in S > 0.", span)


def _not_a_sequence(value: Value, span: Span) -> Mistake:
    return Mistake(
        f"A loop goes over a sequence, such as {{1..6}}, but this is {kind_of(value)}.", span
    )
