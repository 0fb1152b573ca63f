"""The ways of writing a roll, as differences over one grammar."""

from dicecore.errors import DiceError
from dicecore.rolls.dialects.avrae import Avrae
from dicecore.rolls.dialects.base import Dialect
from dicecore.rolls.dialects.dicemaiden import DiceMaiden
from dicecore.rolls.dialects.foundry import Foundry
from dicecore.rolls.dialects.own import Own
from dicecore.rolls.dialects.roll20 import Roll20

OWN = Own()
TABLE_TOPS: dict[str, Dialect] = {
    one.id: one for one in (Roll20(), Foundry(), Avrae(), DiceMaiden())
}


def table_top(id: object) -> Dialect:
    if not isinstance(id, str) or id not in TABLE_TOPS:
        raise DiceError(f"There is no dialect {id!r:.40}. Choose from {', '.join(TABLE_TOPS)}.")
    return TABLE_TOPS[id]


def naming(dialect: Dialect, text: str) -> str:
    """The roll, as this table top reads it whatever is chosen."""
    return f"{dialect.id}: {text.strip()}"
