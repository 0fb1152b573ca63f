"""A question in one line, as Home's box and the terminal take it."""

import re

from dicecore import limits
from dicecore.errors import DiceError, TooLargeError
from dicecore.questions.forms.fields import edited
from dicecore.questions.named import named_question
from dicecore.questions.pages import Question
from dicecore.questions.programs.program_fields import program_link
from dicecore.rolls.parsing.pasted import is_program, to_link, without_names

_VERSUS = re.compile(r"(?<![^\W\d])(?:versus|vs\.?)(?![^\Wd\d])", re.IGNORECASE)


def question_in(text: str) -> Question:
    if named := named_question(text.split()):
        return named
    if is_program(text):
        return Question("program", edited({}, program_link(text)))
    cuts = [at for versus in _VERSUS.finditer(without_names(text)) for at in versus.span()]
    sides = zip([0, *cuts[1::2]], [*cuts[::2], len(text)], strict=True)
    rolls = [to_link(text[start:end].strip()) for start, end in sides]
    if len(rolls) == 1:
        return Question("distributions", {"roll": rolls})
    if not all(rolls):
        raise DiceError("“vs” needs one roll on each side, as in 9d4 vs 6d6.")
    if len(rolls) > (most := limits.MAX_ROLLS_SHOWN):
        raise TooLargeError(f"There are {len(rolls)} rolls, and the limit is {most}. Remove some.")
    return Question("matchup", edited({}, {"a": rolls[:1], "b": rolls[1:2], "also": rolls[2:]}))
