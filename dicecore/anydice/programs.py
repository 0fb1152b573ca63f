"""Run an AnyDice program."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from dicecore import limits
from dicecore.anydice.running.functions import Unset
from dicecore.anydice.running.machine import EXPLODE_DEPTH, FUNCTION_DEPTH, Machine
from dicecore.anydice.running.shares import Share
from dicecore.anydice.running.statements import Compiler, Made
from dicecore.anydice.syntax import mistakes, tree
from dicecore.anydice.syntax.parser import LONG_PROGRAM, Stop, parse
from dicecore.anydice.syntax.slips import Slip, slip_at
from dicecore.anydice.syntax.tree import Mistake
from dicecore.errors import DiceError, ProgramError, TooLargeError
from dicecore.exact import budget
from dicecore.exact.distribution import Distribution
from dicecore.words import joined, shortened

_CUT_SHORT = {
    EXPLODE_DEPTH: "Explosions are cut short at a depth of {}, as in AnyDice.",
    FUNCTION_DEPTH: "Calls more than {} deep are cut short, and give nothing, as in AnyDice.",
}
_MOST_NAMED = 6  # outputs, in a note
_REPAIR_WORK = limits.EXTRA_WORK // 4
_REPAIR_CHARACTERS = 36_000  # in all, as the program is parsed again after each slip


@dataclass(frozen=True, slots=True)
class Output:
    name: str
    distribution: Distribution | None  # None for the empty die
    left_out: Share = 0  # the share of rolls for which a function gave no result


@dataclass(frozen=True, slots=True)
class Run:
    outputs: tuple[Made, ...]
    cuts: Mapping[str, int]  # each depth setting that cut something short, with its value

    @property
    def notes(self) -> list[str]:
        """On all that the outputs leave out."""
        cuts = [
            f"{_CUT_SHORT[setting].format(depth)} To go further, start with: "
            f'set "{setting}" to {2 * depth + 1}'
            for setting, depth in self.cuts.items()
        ]
        partial = [one for one in self.outputs if one.distribution and one.left_out]
        if not partial:
            return cuts
        shares = [
            f"{share_in_words(one.left_out)} of the rolls"
            + (f" of “{shortened(one.name, 40)}”" if len(self.outputs) > 1 else "")
            for one in partial[:_MOST_NAMED]
        ]
        if more := len(partial[_MOST_NAMED:]):
            shares.append(f"some in {more} more (see the summary of the totals)")
        note = f"A function gives no result for {joined(shares)}."
        return [f"{note} Those are left out and the rest are scaled up, as in AnyDice.", *cuts]


def share_in_words(share: Share) -> str:
    """Never 0% or 100%, and with the fraction while it is short enough to take in."""
    percent = f"{float(share):.2%}"
    percent = {"0.00%": "under 0.01%", "100.00%": "over 99.99%"}.get(percent, percent)
    short = isinstance(share, Fraction) and share.denominator < 10**12
    return f"{percent} ({share})" if short else percent


@budget.budgeted
def run_program(text: str) -> tuple[Output, ...]:
    """The outputs of an AnyDice program, in exact fractions."""
    return tuple(Output(one.name, one.distribution, one.left_out) for one in run(text).outputs)


@budget.budgeted
def read(text: str, *, most_outputs: int = limits.MAX_OUTPUTS) -> tree.Block:
    """Nothing is worked out but a repair, which must give from 1 to `most_outputs` outputs."""
    limits.check_text(text, "program", "output 3d6", limits.MAX_PROGRAM_LENGTH)
    try:
        return parse(text)
    except Mistake as mistake:
        raise _in_text(mistake, text) from None
    except Stop as stop:
        if not (slip := slip_at(text, stop)):
            raise _in_text(mistakes.diagnosed(text, stop), text) from None
        repairs = _repairs(slip, most_outputs)
        error = ProgramError(slip.reason, text, slip.span, repairs)
        error.labels = tuple(repairs.values())
        raise error from None


def _repairs(slip: Slip | None, most_outputs: int) -> dict[str, str]:
    """The program without this slip and any later ones, with its label, if it then runs."""
    labels: dict[str, None] = {}
    characters = 0
    with suppress(DiceError, Mistake), budget.at_most(_REPAIR_WORK):
        while slip and (characters := characters + len(slip.repaired)) <= _REPAIR_CHARACTERS:
            if characters > LONG_PROGRAM:
                budget.open_ended()
            text = slip.repaired
            labels[slip.label] = None
            try:
                outputs = _ran(parse(text), text).outputs
            except Stop as stop:
                slip = slip_at(text, stop)
                continue
            shows = len(outputs) <= most_outputs and any(one.distribution for one in outputs)
            return {text: " · ".join(labels)} if shows else {}
    return {}


def _in_text(mistake: Mistake, text: str) -> ProgramError:
    return ProgramError(mistake.reason, text, mistake.span or (0, 0))


def run(text: str) -> Run:
    return _ran(read(text), text)


def _ran(program: tree.Block, text: str) -> Run:
    machine = Machine()
    compiler = Compiler(machine)
    try:
        compiler.block(program)()
        machine.pay()
    except Unset as unset:
        name = shortened(unset.name, 40)
        reason = f"{name} has no value here. Give it one first, as in {name}: 3"
        raise ProgramError(reason, text, unset.span) from None
    except Mistake as mistake:
        mistake.span = mistake.span or compiler.statement
        raise _in_text(mistake, text) from None
    except (TooLargeError, RecursionError) as error:
        line = text.count("\n", 0, compiler.statement[0]) + 1
        if isinstance(error, RecursionError):
            raise TooLargeError(
                f"Line {line}: Calls and brackets are nested too deeply here. "
                "Lower the maximum function depth."
            ) from None
        raise type(error)(f"Line {line}: {error}") from None
    finally:
        # The closures refer to each other, so this would otherwise wait for a collection.
        for held in (machine.known, machine.calls, machine.variables, machine.functions):
            held.clear()
    return Run(tuple(compiler.outputs), machine.cuts)
