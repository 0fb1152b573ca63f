"""The way in: from a roll's text to its distribution.

The text is read (`parsing/`) and checked (`checked_trees.py`) in each dialect that it may be in
(`possible_readings.py`). Those trees are worked out (`evaluation/`), and one stands
(`chosen_reading.py`). A refusal on the way has its suggestions tried (`repairs.py`).
"""

from collections.abc import Iterable, Mapping

from dicecore.exact import budget
from dicecore.exact.distribution import Distribution
from dicecore.rolls.checked_trees import as_parsed_by
from dicecore.rolls.chosen_reading import Reading, chosen_reading
from dicecore.rolls.dialects.base import Dialect
from dicecore.rolls.evaluation.evaluator import distribution_of
from dicecore.rolls.parsing.parser import Parsed
from dicecore.rolls.parsing.pasted import unwrapped
from dicecore.rolls.possible_readings import possible_readings
from dicecore.rolls.repairs import only_working_repairs
from dicecore.rolls.syntax.names import NO_VALUES, Values, checked_values


@budget.budgeted
def evaluate(
    text: str, dialect: str | None = None, values: Mapping[str, int] | None = None
) -> Distribution:
    """The exact distribution of a roll such as `4d6kh3 + 2`, as we or a `dialect` read it.

    `values` gives a number for each free name, as in `evaluate("d20 >= ac", values={"ac": 15})`.
    """
    return reading_of(text, dialect, checked_values(values)).roll


def reading_of(text: str, dialect: str | None, values: Values = NO_VALUES) -> Reading:
    with only_working_repairs(dialect, values):
        return chosen_reading(possible_readings(text, dialect, values), text, values)


def candidates(text: str, dialect: str | None, valued: Iterable[str] = ()) -> list[Parsed]:
    """The readings that may be the roll's, ours first. Nothing is worked out."""
    with only_working_repairs(dialect, dict.fromkeys(valued, 1)):
        return possible_readings(text, dialect, valued)


def as_read_by(dialect: Dialect, text: str, values: Values) -> Distribution:
    return distribution_of(as_parsed_by(dialect, unwrapped(text)).root, text, values)
