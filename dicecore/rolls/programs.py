"""An AnyDice program with one output, where a roll is wanted."""

from dataclasses import replace

from dicecore.anydice import programs
from dicecore.errors import DiceError, ProgramError
from dicecore.exact.distribution import Distribution
from dicecore.rolls.dialects.base import Dialect
from dicecore.rolls.parsing.parser import Parsed
from dicecore.rolls.parsing.pasted import as_plain_program
from dicecore.rolls.syntax.tree import Program
from dicecore.words import counted


class _AnyDice(Dialect):
    id, title = "anydice", "AnyDice"


ANYDICE = _AnyDice()


def parsed_program(text: str) -> Parsed:
    try:
        programs.read(code := text, most_outputs=1)
    except ProgramError as mistake:
        try:
            programs.read(code := as_plain_program(text))
        except ProgramError:
            raise mistake from None
    return Parsed(ANYDICE, Program(code, (0, len(text))))


def only_output(parsed: Parsed, program: Program) -> tuple[Parsed, Distribution]:
    """With a remark on anything that it leaves out."""
    run = programs.run(program.text)
    if len(run.outputs) != 1:
        raise DiceError(
            f"This program has {counted(len(run.outputs), 'output')}, and a roll needs one. "
            "Keep one, or run it as a program."
        )
    if (roll := run.outputs[0].distribution) is None:
        raise DiceError("This program's output is the empty die, which has no totals to show.")
    return replace(parsed, remark=" ".join(run.notes)), roll
