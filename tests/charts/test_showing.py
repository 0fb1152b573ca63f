import subprocess
import sys


def test_a_repr_draws_nothing_and_loads_nothing_from_above():
    program = "import sys, dicecore; print(dicecore.die([1, 2])); print(*sys.modules)"
    said, loaded = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    assert "2: 50.00%" in said
    unwanted = ("rolls", "questions", "charts.sketch", "charts.plotly_json", "exact.histogram")
    assert not {f"dicecore.{name}" for name in unwanted} & set(loaded.split())
