"""A matchup with more or fewer dice: a sweep over each roll's first number of dice."""

from itertools import product

from dicecore import limits
from dicecore.display.parts import Sheet
from dicecore.errors import DiceError, OverBudgetError, TooLargeError
from dicecore.exact import budget
from dicecore.exact.distribution import Distribution
from dicecore.questions.forms.reader import FieldError
from dicecore.questions.rolls.evaluated import AboutRolls, readings
from dicecore.questions.rolls.roll_fields import TypedRoll
from dicecore.questions.rolls.sweeps.points import Point, View
from dicecore.questions.rolls.sweeps.swept_matchups import Contests, contests, sheet_of, view_of
from dicecore.questions.rolls.value_fields import Axis
from dicecore.rolls.chosen_reading import Reading
from dicecore.rolls.readings import as_read_by
from dicecore.rolls.syntax import tree

_COUNTS_SHOWN = 7
_NAMES = "First roll", "Second roll"  # “9d4 wins” would be wrong of 7d4


def view(question: AboutRolls) -> View:
    found, asked = _contests(question)
    return view_of(found, "How often the first roll wins", asked)


def sheet(question: AboutRolls) -> Sheet:
    return sheet_of(_contests(question)[0])


def _contests(question: AboutRolls) -> tuple[Contests, Point]:
    try:
        with budget.at_most(limits.EXTRA_WORK):
            read = readings(question.rolls)
            asked, varied = zip(*map(_recounted, question.rolls, read.values()), strict=True)
            axes = [
                Axis(
                    f"{name}'s dice",
                    list(each),
                    typed.field,
                    [text for text, _ in each.values()],
                    by_text=True,
                )
                for name, typed, each in zip(_NAMES, question.rolls, varied, strict=True)
            ]
            rolls_at = (
                (
                    point,
                    {name: each[n][1] for name, each, n in zip(_NAMES, varied, point, strict=True)},
                )
                for point in product(*varied)
            )
            return contests(axes, rolls_at), asked
    except (FieldError, OverBudgetError):
        raise TooLargeError(
            "These rolls are too large to compare at other numbers of dice."
        ) from None


def _recounted(
    typed: TypedRoll, reading: Reading
) -> tuple[int, dict[int, tuple[str, Distribution]]]:
    """Its number of first dice; and the roll at nearby numbers, where those make sense."""
    text, parsed = typed.text, reading.parsed[0]
    if isinstance(parsed.root, tree.Program):
        raise DiceError("To vary the number of dice in a program, use a loop on the Program page.")
    term = next((node for node in tree.walk(parsed.root) if isinstance(node, tree.Dice)), None)
    if term is None:
        raise DiceError("A roll with no dice has no number of dice to vary.")
    if not isinstance(term.count, int):
        raise DiceError("To vary the number of dice, write (n)d6, and give n a range.")
    if int(text[term.span[0] : term.die_span[0]].strip() or 1) != term.count:
        raise DiceError("To vary the number of dice, write advantage out, as in 2d20kh1.")
    if any(_would_become_a_total(term, node) for node in tree.walk(parsed.root)):
        raise DiceError(
            "The number of dice can't be varied here: with more, a pool such as {d8,d6}kh1 would "
            "choose among totals. Write {d8+d6}kh1 for the highest die, or {(d8),d6}kh1 for the "
            "highest total."
        )
    die = text[slice(*term.die_span)]
    if not die[0].isalpha():
        die = f"d{{{','.join(map(str, term.faces))}}}"
    start = min(term.count, max(1, term.count - _COUNTS_SHOWN // 2))
    rolls = {}
    for count in range(start, start + _COUNTS_SHOWN):
        varied = tree.replaced(text, (term.span[0], term.die_span[1]), f"{count}{die}")
        try:
            roll = reading.roll
            if count != term.count:
                roll = as_read_by(parsed.dialect, varied, dict(typed.values))
            rolls[count] = varied, roll
        except OverBudgetError:
            raise
        except DiceError:
            continue
    return term.count, rolls


def _would_become_a_total(term: tree.Dice, pool: tree.Node) -> bool:
    """`{d8,d6}kh1` is the highest die, but `{2d8,d6}kh1` is not."""
    if not (isinstance(pool, tree.Pool) and pool.by_member):
        return False
    return pool.members[0] is term and all(map(tree.is_loose, pool.members))
