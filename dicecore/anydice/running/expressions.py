"""Compile an expression to a closure. Plain numbers, the common case, are tried first."""

from collections.abc import Callable

from dicecore import limits
from dicecore.anydice.running.functions import Unset
from dicecore.anydice.running.library import LIBRARY
from dicecore.anydice.running.machine import Machine
from dicecore.anydice.running.operators import ARITHMETIC, BINARY, RELATIONS, UNARY, summed
from dicecore.anydice.running.rolled_sequences import Joined
from dicecore.anydice.running.values import EMPTY, Dice, LazySequence, Numbers, Value, kind_of
from dicecore.anydice.syntax import tree
from dicecore.anydice.syntax.tree import Mistake, Span
from dicecore.words import joined

Compiled = Callable[[], Value]

_MOST_NESTED = 4  # operators of a chain; a longer one becomes a loop, to spare the stack
_MOST_JOINED = 12  # parts of a sequence that is left lazy
_LONG = 500  # numbers in a sequence; past this, its memory is checked
_SHORT_BITS = 60
_SHORT = 64  # numbers in a sequence that is kept once it is made


def compiled(machine: Machine, node: tree.Expression) -> Compiled:
    match node:
        case tree.Number(value=value):
            return lambda: value
        case tree.Variable():
            return variable(machine, node.name, node.span)
        case tree.Unary(operator="-", operand=tree.Number(value=value)):
            return lambda: -value
        case tree.Unary():
            operand, apply = compiled(machine, node.operand), UNARY[node.operator]
            return lambda: apply(machine, operand())
        case tree.Chain():
            return _chain(machine, node)
        case tree.Listing():
            return _listing(machine, node)
    return _call(machine, node)


def variable(machine: Machine, name: str, span: Span) -> Compiled:
    variables, slot = machine.variables, machine.slot(name)

    def read() -> Value:
        value = variables[slot]
        if value is None:
            raise Unset(slot, name, span)
        return value

    return read


def _chain(machine: Machine, node: tree.Chain) -> Compiled:
    first = compiled(machine, node.first)
    if len(node.rest) <= _MOST_NESTED:
        for sign, operand in node.rest:
            first = _binary(machine, sign, first, operand, node.span)
        return first
    rest = [(BINARY[sign], compiled(machine, operand)) for sign, operand in node.rest]

    def chain() -> Value:
        value = first()
        machine.steps_left -= 4 * len(rest)
        for apply, operand in rest:
            value = apply(machine, value, operand())
        return value

    return chain


def _binary(
    machine: Machine, sign: str, left: Compiled, operand: tree.Expression, span: Span
) -> Compiled:
    right, general = compiled(machine, operand), BINARY[sign]
    if relation := RELATIONS.get(sign):

        def compare() -> Value:
            a, b = left(), right()
            if type(a) is int and type(b) is int:
                return 1 if relation(a, b) else 0
            return general(machine, a, b)

        return compare
    if operation := ARITHMETIC.get(sign):

        def calculate() -> Value:
            a, b = left(), right()
            try:
                if type(a) is int and type(b) is int:
                    return operation(a, b)
                return general(machine, a, b)
            except Mistake as mistake:
                raise Mistake(mistake.reason, span) from None

        return calculate
    if sign == "@":

        def look_up() -> Value:
            a, b = left(), right()
            if type(a) is int and type(b) is tuple:
                return b[a - 1] if 0 < a <= len(b) else 0
            try:
                return general(machine, a, b)
            except Mistake as mistake:
                raise Mistake(mistake.reason, span) from None

        return look_up
    return lambda: general(machine, left(), right())


def _listing(machine: Machine, node: tree.Listing) -> Compiled:
    parts = [_part(machine, part) for part in node.parts]
    if len(parts) == 1 and node.parts[0].last and not node.parts[0].times:
        return parts[0]

    def listing() -> Value:
        numbers: list[int] = []
        before: list[Numbers] = []
        for part in parts:
            value = part()
            if type(value) is int:
                numbers.append(value)
            elif isinstance(value, LazySequence):
                before += [tuple(numbers)] if numbers else []
                before += value.parts if isinstance(value, Joined) else [value]
                numbers = []
            else:
                numbers += _numbers_of(value)
                _check_length(len(numbers))
        machine.spend(8 + len(numbers) * 0.15)
        if len(numbers) > _LONG:
            machine.check_sequences(len(numbers))
        return _joined(machine, [*before, tuple(numbers)]) if before else tuple(numbers)

    if any(isinstance(one, tree.Variable | tree.Call) for one in tree.walk(node)):
        return listing
    made: list[Value] = []

    def unchanging() -> Value:
        if made:
            return made[0]
        if len(value := listing()) <= _SHORT * len(parts):  # type: ignore[arg-type]
            made.append(value)
        return value

    # Only @ depends on a setting.
    ranks = (
        s == "@" for one in tree.walk(node) if isinstance(one, tree.Chain) for s, _ in one.rest
    )
    return listing if any(ranks) else unchanging


def _joined(machine: Machine, parts: list[Numbers]) -> Value:
    machine.spend(16 * len(parts))
    sequence = Joined([part for part in parts if part != ()])
    too_long = len(parts) > _MOST_JOINED or sequence.length > limits.MAX_SEQUENCE // 1000
    return sequence.whole() if too_long else sequence


def _numbers_of(value: Value) -> tuple[int, ...]:
    """Dice in a sequence stand for their totals, once each."""
    if isinstance(value, tuple):
        return value
    if isinstance(value, Dice):
        return tuple(value.sum)
    if isinstance(value, LazySequence):
        return value.whole()
    return () if value is EMPTY else (value,)


def _check_length(length: int) -> None:
    if length > limits.MAX_SEQUENCE:
        raise Mistake(
            f"This sequence is longer than the limit of {limits.MAX_SEQUENCE:,} numbers. "
            "Use a shorter range, or fewer repeats."
        )


def _part(machine: Machine, part: tree.Part) -> Compiled:
    once = _range(machine, part.first, part.last) if part.last else compiled(machine, part.first)
    if not part.times:
        return once
    times = _number(machine, part.times, "A number of repeats")

    def repeated() -> Value:
        numbers, count = _numbers_of(once()), times()
        _check_length(len(numbers) * count)
        return numbers * count if numbers and count > 0 else ()

    return repeated


def _range(machine: Machine, start: tree.Expression, end: tree.Expression) -> Compiled:
    first, last = (_number(machine, one, "The end of a range") for one in (start, end))

    def numbers() -> Value:
        low, high = first(), last()
        _check_length(length := high - low + 1)
        machine.spend(10 + max(0, length) * 0.5)
        if length > _LONG:
            if (bits := low.bit_length()) > _SHORT_BITS:  # Python makes these more slowly
                machine.number_bytes = max(machine.number_bytes, 48 + bits / 7.5)
                machine.spend(2 * length)
            machine.check_sequences(length)
        return tuple(range(low, high + 1))

    return numbers


def _number(machine: Machine, node: tree.Expression, what: str) -> Callable[[], int]:
    expression = compiled(machine, node)

    def number() -> int:
        value = expression()
        if type(value) is int or type(value := summed(machine, value)) is int:
            return value
        raise Mistake(
            f"{what} must be a number, but this is {kind_of(value)}. To use each roll, pass the "
            "dice to a function's :n parameter.",
            node.span,
        )

    return number


def _call(machine: Machine, node: tree.Call) -> Compiled:
    arguments = [compiled(machine, argument) for argument in node.arguments]
    signature, functions, built_in = node.signature, machine.functions, LIBRARY.get(node.signature)

    def call() -> Value:
        if function := functions.get(signature):
            result: Value = function([argument() for argument in arguments])
            return result
        if built_in:
            return built_in(machine, [argument() for argument in arguments])
        raise _no_such_function(machine, node)

    return call


def _no_such_function(machine: Machine, node: tree.Call) -> Mistake:
    if node.signature == (None,):
        reason = "Square brackets call a function. To group a roll, use round ones."
        return Mistake(reason, node.span)
    first_word = next(filter(None, node.signature), None)
    known = dict.fromkeys([*machine.functions, *LIBRARY])
    alike = [tree.spelled(one)[:80] for one in known if first_word and first_word in one][:3]
    cure = "Define it above the line that uses it"
    cure += f", or use {joined(alike, 'or')}." if alike else "."
    return Mistake(f"There is no function {tree.spelled(node.signature)[:80]}. {cure}", node.span)
