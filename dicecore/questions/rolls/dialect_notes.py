"""For each roll on a page: how it was read, and how else it might have been meant."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from dicecore import limits
from dicecore.display.numbers import amount, how_often
from dicecore.errors import DiceError, TooLargeError
from dicecore.exact import budget
from dicecore.exact.shown_chances import chance_of
from dicecore.exact.tally import Tally
from dicecore.questions.rolls.evaluated import AboutRolls, readings
from dicecore.questions.rolls.roll_fields import read_back
from dicecore.rolls.chosen_reading import Reading
from dicecore.rolls.dialects import OWN, naming
from dicecore.rolls.dialects.base import Dialect
from dicecore.rolls.other_readings import besides, lacked_meanings, rivals
from dicecore.rolls.readings import evaluate
from dicecore.rolls.syntax import tree
from dicecore.rolls.syntax.steps import Modifiers
from dicecore.words import joined


@dataclass(frozen=True, slots=True)
class Offer:
    """A button that puts this text in the roll's place."""

    label: str
    text: str


@dataclass(frozen=True, slots=True)
class Remarks:
    read_back: str
    line: str
    offers: Sequence[Offer]


def remarks(question: AboutRolls) -> dict[str, Remarks]:
    """By the name of each roll's field."""
    found = {}
    for roll, reading in zip(question.rolls, readings(question.rolls).values(), strict=True):
        ways = [] if roll.dialect else _table_tops(roll.text, reading)
        ways += _digit_by_digit(roll.text, reading)
        lacked = [] if roll.dialect or roll.values else lacked_meanings(roll.text)
        line = " ".join([*(sentence for sentence, _ in ways), *lacked])
        found[roll.field] = Remarks(read_back(reading.parsed), line, [offer for _, offer in ways])
    return found


def _offer_of(text: str, dialect: Dialect, whose: str) -> Offer:
    label = f"Read it as {whose} {'do' if ' and ' in whose else 'does'}"
    return Offer(label, naming(dialect, text))


def _table_tops(text: str, main: Reading) -> list[tuple[str, Offer]]:
    try:
        with budget.at_most(limits.EXTRA_WORK):
            return [
                (
                    f"In {other.whose} it means something else, and {_in_brief(other)}.",
                    _offer_of(text, other.parsed[0].dialect, other.whose),
                )
                for other in besides(text, main)
            ]
    except TooLargeError:
        unchecked = [one.dialect for one in rivals(text, main)]
    whose = joined([dialect.title for dialect in unchecked], "or")
    sentence = f"In {whose} it may mean something else; it is too large to check."
    return [
        ("" if i else sentence, _offer_of(text, dialect, dialect.title))
        for i, dialect in enumerate(unchecked)
    ]


def _in_brief(reading: Reading) -> str:
    if tree.is_test(reading.parsed[0].root):
        return f"succeeds {how_often(chance_of(Tally(reading.roll), 'exactly', 1))}"
    return f"averages {amount(reading.roll.mean)}"


def _digit_by_digit(text: str, main: Reading) -> list[tuple[str, Offer]]:
    """Many games write d66 for two dice that are read as tens and units."""
    terms = [node for node in tree.walk(main.parsed[0].root) if isinstance(node, tree.Dice)]
    for term in terms if main.parsed[0].dialect is OWN else ():
        digits = re.fullmatch(r"([468])\1{1,2}", str(len(term.faces)))
        plain = term.count == 1 and term.modifiers == Modifiers()
        if digits and plain and isinstance(term.faces, range):
            places = ["100*", "10*", ""][-len(digits[0]) :]
            dice = "+".join(f"{place}d{digits[1]}" for place in places)
            whole = term is main.parsed[0].root
            meant = tree.replaced(text, term.span, dice if whole else f"({dice})")
            try:
                with budget.at_most(limits.EXTRA_WORK):
                    mean = f", and this averages {amount(evaluate(meant).mean)}"
            except DiceError:
                mean = ""
            sentence = f"Many games read d{digits[0]} digit by digit, one die for each{mean}."
            return [(sentence, Offer(dice, meant))]
    return []
