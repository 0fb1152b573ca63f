import subprocess
import sys

from dicecore.charts.colours import BLUE, ORANGE
from dicecore.display.colours import colours_of


def test_a_repr_draws_nothing_and_loads_nothing_from_above():
    program = "import sys, dicecore; print(dicecore.die([1, 2])); print(*sys.modules)"
    said, loaded = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    assert "2: 50%" in said
    unwanted = ("rolls", "questions", "charts.sketch", "charts.plotly_json", "exact.histogram")
    assert not {f"dicecore.{name}" for name in unwanted} & set(loaded.split())


def test_a_roll_is_not_drawn_in_the_colour_that_another_is_named_after():
    assert colours_of(["d6", "d8"]) == {"d6": BLUE, "d8": ORANGE}
    assert colours_of(["d6", "Blue"])["d6"] == ORANGE
    assert colours_of(["Orange die", "d6"])["d6"] not in (BLUE, ORANGE)
