"""Every operator, on every kind of value."""

import operator
from collections.abc import Callable
from functools import partial

from dicecore import limits
from dicecore.anydice.running import dice
from dicecore.anydice.running.dice import MIRRORED, Operation
from dicecore.anydice.running.machine import Machine
from dicecore.anydice.running.values import (
    ANY_DICE,
    EMPTY,
    ITSELF,
    Dice,
    Empty,
    LazySequence,
    Numbers,
    Value,
    length_of,
    number_at,
)
from dicecore.anydice.syntax.tree import Mistake

Binary = Callable[[Machine, Value, Value], Value]

_LARGEST = limits.MAX_PROGRAM_NUMBER
_TOO_LARGE = f"A number here grows past the limit of {len(str(_LARGEST)) - 1} digits."


def _plus(a: int, b: int) -> int:
    if -_LARGEST < (number := a + b) < _LARGEST:
        return number
    raise Mistake(_TOO_LARGE)


def _minus(a: int, b: int) -> int:
    if -_LARGEST < (number := a - b) < _LARGEST:
        return number
    raise Mistake(_TOO_LARGE)


def _times(a: int, b: int) -> int:
    if -_LARGEST < (number := a * b) < _LARGEST:
        return number
    raise Mistake(_TOO_LARGE)


def _divided(a: int, b: int) -> int:
    """Towards zero. Dividing by zero gives 0."""
    if not b:
        return 0
    return a // b if (a < 0) == (b < 0) else -(-a // b)


def _power(a: int, b: int) -> int:
    if a == 0 and b < 0:
        raise Mistake("0 has no negative power. Keep the power at 0 or more.")
    if abs(a) <= 1:
        return a if b % 2 else int(bool(a) or not b)
    if b < 0:
        return 0
    if (abs(a).bit_length() - 1) * b > _LARGEST.bit_length():
        raise Mistake(_TOO_LARGE)
    return _times(a**b, 1)


def _both(a: int, b: int) -> int:
    return 1 if a and b else 0


def _either(a: int, b: int) -> int:
    return 1 if a or b else 0


ARITHMETIC: dict[str, Operation] = {
    "+": _plus,
    "-": _minus,
    "*": _times,
    "/": _divided,
    "^": _power,
    "&": _both,
    "|": _either,
}
RELATIONS: dict[str, Operation] = {
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "=": operator.eq,
    "!=": operator.ne,
}
_EMPTY_IS_ZERO = (_plus, _minus, _either)


def summed(machine: Machine, value: Value) -> int | Dice | Empty:
    """A sequence stands for its sum."""
    if type(value) is tuple:
        machine.steps_left -= len(value) / 4
        return sum(value)
    return value.scored(ITSELF) if isinstance(value, LazySequence) else value  # type: ignore[return-value]


def as_dice(machine: Machine, value: Value) -> Dice | Empty:
    value = summed(machine, value)
    return dice.certain(machine, value) if isinstance(value, int) else value


def _calculated(operation: Operation, machine: Machine, left: Value, right: Value) -> Value:
    a, b = summed(machine, left), summed(machine, right)
    if type(a) is int and type(b) is int:
        return operation(a, b)
    machine.spend(20)
    if a is EMPTY or b is EMPTY:
        if a is b or operation not in _EMPTY_IS_ZERO:
            return EMPTY
        return _calculated(operation, machine, 0 if a is EMPTY else a, 0 if b is EMPTY else b)
    if operation is _minus:
        operation, b = _plus, negative(machine, b)  # type: ignore[assignment]
    if operation is _plus and isinstance(a, Dice) and isinstance(b, int):
        return dice.shifted(machine, a, b)
    if operation is _plus and isinstance(b, Dice) and isinstance(a, int):
        return dice.shifted(machine, b, a)
    one, other = as_dice(machine, a), as_dice(machine, b)
    assert one is not EMPTY and other is not EMPTY
    if operation is _plus:
        return dice.added(machine, one, other)
    if operation in (_both, _either):
        zero = dice.certain(machine, 0)
        one, other = (dice.compared(machine, operator.ne, side, zero) for side in (one, other))
    return machine.once(dice.paired, operation, one, other)


def _compared(relation: Operation, machine: Machine, a: Value, b: Value) -> Value:
    if type(b) is int:
        if type(a) is tuple:
            machine.steps_left -= 6 + len(a) * 0.7
            if relation is operator.eq:
                return a.count(b)
            return sum(map(partial(MIRRORED[relation], b), a))
        if type(a) is int:
            return int(relation(a, b))
        if isinstance(a, LazySequence):
            machine.steps_left -= 8
            return a.scored(((relation, b), partial(MIRRORED[relation], b)))
    if isinstance(a, ANY_DICE) or isinstance(b, ANY_DICE):
        machine.spend(20)
        one, other = as_dice(machine, a), as_dice(machine, b)
        if one is EMPTY or other is EMPTY:
            return EMPTY
        return dice.compared(machine, relation, one, other)
    if isinstance(a, int):
        return _compared(MIRRORED[relation], machine, b, a)
    assert not isinstance(b, int)
    machine.steps_left -= min(length_of(a), length_of(b)) / 2
    if isinstance(a, tuple) and isinstance(b, tuple):
        return int(relation(a, b))  # type: ignore[arg-type]
    for position in range(1, min(length_of(a), length_of(b)) + 1):
        if lead := number_at(a, position) - number_at(b, position):
            return int(relation(lead, 0))
    return int(relation(length_of(a), length_of(b)))


def _at(machine: Machine, where: Value, value: Value) -> Value:
    if type(where) is int and isinstance(value, LazySequence):
        machine.steps_left -= 6
        return value.at(where) if 0 < where <= value.length else 0
    if isinstance(where, ANY_DICE):
        raise Mistake(
            "Dice can't be a position before @. Pass them to a function, as in: "
            "function: P:n of S:s { result: P@S }"
        )
    positions = (where,) if isinstance(where, int) else listed(where)
    machine.spend(8 + 4 * len(positions))
    if isinstance(value, int):
        digits = [int(digit) * (-1 if value < 0 else 1) for digit in str(abs(value))]
        machine.steps_left -= 3 * len(digits)
        value = tuple(digits if machine.highest_first else digits[::-1])
    if isinstance(value, tuple):
        length = len(value)
        return sum([value[position - 1] for position in positions if 0 < position <= length])
    if isinstance(value, LazySequence):
        return value.at_each(positions)
    if value is EMPTY:
        return EMPTY
    return machine.once(dice.ranked, value, ranks_of(positions, value, machine.highest_first))


def ranks_of(positions: tuple[int, ...], pool: Dice, highest_first: bool) -> tuple[int, ...]:
    """Rising from 0, which is the highest die."""
    present = (position for position in positions if 0 < position <= pool.count)
    return tuple(sorted(p - 1 if highest_first else pool.count - p for p in present))


def listed(numbers: Numbers) -> tuple[int, ...]:
    return numbers if isinstance(numbers, tuple) else numbers.whole()


def _rolled(machine: Machine, count: Value, faces: Value) -> Value:
    count, die = summed(machine, count), one_die(machine, faces)
    if count is EMPTY or die is EMPTY:
        return EMPTY
    machine.spend(8)
    return machine.once(dice.pool if type(count) is int else dice.pool_of_varying_size, count, die)


def one_die(machine: Machine, faces: Value) -> Dice | Empty:
    if isinstance(faces, int):
        return machine.once(dice.with_sides, faces)
    if isinstance(faces, ANY_DICE):
        return faces
    machine.spend(len(faces := listed(faces)))
    return machine.once(dice.with_faces, faces)


def negative(machine: Machine, value: Value) -> Value:
    value = summed(machine, value)
    if isinstance(value, Dice):
        return machine.once(dice.negated, value)
    return value if value is EMPTY else -value


def _not(machine: Machine, value: Value) -> Value:
    return _compared(operator.eq, machine, summed(machine, value), 0)


def _size(machine: Machine, value: Value) -> int:
    if isinstance(value, tuple):
        return len(value)
    if isinstance(value, int):
        return len(str(abs(value)))
    if isinstance(value, LazySequence):
        return value.length
    return 0 if value is EMPTY else value.count


BINARY: dict[str, Binary] = {
    **{sign: partial(_calculated, operation) for sign, operation in ARITHMETIC.items()},
    **{sign: partial(_compared, relation) for sign, relation in RELATIONS.items()},
    "@": _at,
    "d": _rolled,
}
UNARY: dict[str, Callable[[Machine, Value], Value]] = {
    "+": lambda machine, value: value,
    "-": negative,
    "!": _not,
    "#": _size,
    "d": one_die,
}
