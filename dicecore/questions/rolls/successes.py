"""Tests, such as `d20+5 >= 15`: worked out as 1 and 0, but shown as success and failure."""

from collections.abc import Mapping

from dicecore.charts.colours import BLUE, ORANGE
from dicecore.display import numbers
from dicecore.display.numbers import Chance, how_often, percent
from dicecore.display.parts import Answer, Chart, Decimals, Share, Sheet, Table, in_full
from dicecore.exact import digits
from dicecore.exact.distribution import Distribution
from dicecore.exact.shown_chances import chance_of
from dicecore.exact.tally import Tally
from dicecore.questions.rolls.charts import bands_chart
from dicecore.questions.rolls.evaluated import fraction_title
from dicecore.words import joined

Tests = Mapping[str, Distribution]

_RESULTS = {"Succeeds": 1, "Fails": 0}
_COLOURS = [BLUE, ORANGE]


def _chances(tests: Tests) -> dict[str, dict[str, Chance]]:
    """For each result, each test's chance."""
    return {
        result: {name: chance_of(Tally(test), "exactly", total) for name, test in tests.items()}
        for result, total in _RESULTS.items()
    }


def sentence(tests: Tests) -> str:
    successes = _chances(tests)["Succeeds"]
    return f"{joined([f'{name} succeeds {how_often(p)}' for name, p in successes.items()])}."


def answer(tests: Tests) -> Answer:
    if len(tests) > 1:
        return Answer(sentence(tests))
    (name,), chances = tests, _chances(tests)
    success, failure = (each[name] for each in chances.values())
    exactly = f"exactly {success}" if numbers.is_readable(success) else percent(success)
    return Answer(
        f"Succeeds {how_often(success)}.",
        [f"For {name}, the chance is {exactly}." if 0 < success < 1 else f"That is for {name}."],
        shares=list(map(Share, _RESULTS, (success, failure), _COLOURS)),
    )


def chart(tests: Tests) -> Chart:
    return bands_chart(_chances(tests), _COLOURS)


def table(tests: Tests) -> Table:
    chances = _chances(tests)
    rows = [
        [name, result, percent(each[name]), numbers.fraction(each[name])]
        for name in tests
        for result, each in chances.items()
    ]
    return Table("Success and failure", ["Roll", "Result", "Chance", "Fraction"], rows)


def sheet(tests: dict[str, Distribution]) -> Sheet:
    rows = [
        [in_full(name), result, digits.significant(*ways), digits.full_fraction(*ways)]
        for name, test in tests.items()
        for result, total in _RESULTS.items()
        for ways in [(test.weights.get(total, 0), test.total)]
    ]
    return Sheet(["Roll", "Result", Decimals("Chance (rounded)"), fraction_title(tests)], rows)
