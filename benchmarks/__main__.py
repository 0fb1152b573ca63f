"""python -m benchmarks [suite ...]"""

import argparse
from importlib import import_module
from pathlib import Path

SUITES = [
    "rolls",
    "mechanics",
    "limits",
    "risk",
    "designer",
    "programs",
    "latency",
    "hosting",
    "load",
    "crowding",
    "room",
    "joining",
    "links",
    "terminal",
]

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("suites", nargs="*", metavar="suite", help=f"from: {', '.join(SUITES)}")
parser.add_argument("--corpus", type=Path, help="a folder of AnyDice programs, for `programs`")
given = parser.parse_args()
chosen = given.suites or [suite for suite in SUITES if given.corpus or suite != "programs"]
if "programs" in chosen and not given.corpus:
    parser.error("the suite `programs` needs --corpus FOLDER")
if unknown := set(chosen) - set(SUITES):
    parser.error(f"no suite called {unknown.pop()}; choose from {', '.join(SUITES)}")
for suite in chosen:
    print(f"\n## {suite}\n", flush=True)
    import_module(f"benchmarks.{suite}").main(*[given.corpus] * (suite == "programs"))
