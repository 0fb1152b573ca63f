"""Every limit, with its reason. Each is checked before the work that it guards starts."""

from fractions import Fraction
from numbers import Integral

from dicecore.errors import DiceError, TooLargeError

# Any one answer: about what a visitor will wait for, and what a small host can spare.
MAX_SECONDS = 5.0
MAX_BYTES = 500_000_000

# Rolls
MAX_ROLL_LENGTH = 4_000  # fits in a link, and is read in milliseconds
MAX_NESTING = 50  # brackets; well inside Python's stack
MAX_DICE = 10_000  # in one term
MAX_SIDES = 100_000  # summed over a roll's kinds of dice, which the estimate has to build
MAX_OUTCOMES = 250_000  # distinct totals; pages walk through all of them
MAX_VALUE = 10**15  # charts hold whole numbers exactly up to here
MAX_DIGITS = 30_000  # of a denominator; reducing longer fractions is slow
MAX_STEPS = 15_000  # operations in one roll, so that the estimate itself stays quick
MAX_CASES = 1_000  # explosions followed, or pool sizes considered, for one term
MAX_COUNT_SECONDS = 0.2  # rolled dice counts are computed during the estimate
CUT_OFF = Fraction(1, 10**12)  # explosions are followed until at most this chance remains

# Risk
MAX_ARMIES = 2_000  # a side; the grid of all battles is then 32 MB
MAX_EXACT_ARMIES = 200  # a side; fractions have about a thousand digits by then
MAX_TERRITORIES = 50  # the classic board has 42
MAX_RISK_DICE = 6  # a side
MAX_RISK_SIDES = 100
MAX_RISK_ROLLS = 1_000_000  # ways that one side's dice can fall; keeps counts inside 64 bits
MAX_RISK_BONUS = 100

# Sets of dice. The largest set still fits in the 64 KB that servers allow for a link.
MAX_SET_DICE = 60
MAX_SET_FACES = 120
MAX_FACE = 999_999
MAX_NAME_LENGTH = 40
MAX_FILE_BYTES = 2_000_000
MAX_UNPACKED_BYTES = 10_000_000  # a workbook is a zip file
MAX_TABLE_LINES = 1_000  # rows or columns of a file, titles and labels included
MAX_ROLLS = 10  # times that each die is rolled and summed
MAX_RIVAL_CHOICES = 6_000_000  # groups of rivals that one coverage count visits
MAX_CYCLES = 10_000  # a set of 51 dice has more cycles than could ever be listed
MAX_CRIB_ROWS = 2_000  # about forty printed pages

# Designer
MAX_DESIGN_DICE = 30
MAX_CYCLE_DICE = 12
MAX_DESIGN_FACES = 20
MAX_SEARCH_SECONDS = 3_600

# Play
MAX_PLAYED = 1_000  # rolls in one game; each is replayed from the link
MAX_SEED_LENGTH = 100  # it is hashed for every roll
MAX_ROLLS_TO_LEAD = 10_000  # how far the search for a safe number of rolls goes

# Dashboard
MAX_ROLLS_SHOWN = 6  # on one histogram; more can't be told apart
MAX_CSV_DIGITS = 20_000_000  # of exact fractions in one download
MAX_PAGE_SEARCH_SECONDS = 30
INLINE_SECONDS = 0.05  # longer work leaves the server's process for a worker
WORKERS = 2
WORKER_QUEUE = 4  # jobs waiting, beyond those running
WORKER_SECONDS = 45
WORKER_BYTES = 1_000_000_000  # address space on top of a fresh worker's; twice MAX_BYTES
CACHE_BYTES = 8_000_000  # several hundred pages; most are quick to compute again


def whole_number(value: object, what: str, low: int, high: int) -> int:
    """`value` as an int from `low` to `high`, or a refusal that starts with `what`."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise DiceError(
            f"{what} must be a whole number from {low:,} to {high:,}, not {repr(value)[:40]}."
        )
    if int(value) < low:
        raise DiceError(f"{what} must be at least {low:,}.")
    if int(value) > high:
        raise TooLargeError(f"{what} is past the limit: it can be at most {high:,}.")
    return int(value)


def check_seconds(seconds: float, cure: str) -> None:
    if seconds > MAX_SECONDS:
        raise TooLargeError(
            f"This would take longer than the limit of about {MAX_SECONDS:g} seconds. {cure}"
        )
