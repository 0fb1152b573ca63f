"""Each question of the command, from start to end, beside `python -c "import numpy"`.

The target is 3x. As in an installed copy, modules are compiled; the first run, which also builds
the parsers, is given apart.
"""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.commits import ROOT, Commit
from benchmarks.measure import duration, header, row, time_ratio

QUESTIONS = [
    "4d6kh3",
    "9d4 vs 6d6",
    "risk 10 8",
    "pick oskar A B",
    "run -",
    "3d6 --json",
    "--version",
]
RUNS = 21


def main(other: Commit) -> None:
    with TemporaryDirectory() as folder:
        env = os.environ | {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}

        def timed(*arguments: str, cache: str = "kept", checkout: Path = ROOT) -> float:
            start, kept = perf_counter(), {"XDG_CACHE_HOME": str(Path(folder, cache))}
            command = [sys.executable, *arguments]
            subprocess.run(
                command,
                input=b"output 3d6",
                env=env | kept | {"PYTHONPATH": str(checkout)},
                cwd=checkout,
                check=True,
                capture_output=True,
            )
            return perf_counter() - start

        header(
            "`dicecore`",
            "Time",
            "`import numpy`",
            "Ratio",
            "First run",
            f"Time against {other.name}",
        )
        for number, question in enumerate(QUESTIONS):
            words = ["-m", "dicecore", *question.split()]
            rounds = [
                (
                    timed(*words),
                    timed("-c", "import numpy"),
                    timed(*words, cache="other", checkout=other.folder),
                )
                for _ in range(RUNS + 1)
            ][1:]
            now, numpy, then = map(median, zip(*rounds, strict=True))
            ratio = median(ours / peer for ours, peer, _ in rounds)
            verdict = f"{ratio:.1f}x{', MISSED' if ratio > 3 else ''}"
            first = duration(timed(*words, cache=str(number)))
            row(
                f"`{question}`",
                duration(now),
                duration(numpy),
                verdict,
                first,
                time_ratio(now, then),
            )
