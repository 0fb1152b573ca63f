"""python -m benchmarks [suite ...]"""

import argparse
from importlib import import_module

SUITES = ["rolls", "limits", "risk", "designer", "latency", "hosting", "load"]

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("suites", nargs="*", metavar="suite", help=f"from: {', '.join(SUITES)}")
chosen = parser.parse_args().suites or SUITES
if unknown := set(chosen) - set(SUITES):
    parser.error(f"no suite called {unknown.pop()}; choose from {', '.join(SUITES)}")
for suite in chosen:
    print(f"\n## {suite}\n", flush=True)
    import_module(f"benchmarks.{suite}").main()
