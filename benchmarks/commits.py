"""Another commit of dicecore, unpacked from this clone's history, to measure this one against."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
LAST_RELEASE = "8a65bb9"


@dataclass(frozen=True)
class Commit:
    name: str
    folder: Path


def is_commit(name: str) -> bool:
    command = ["git", "rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}"]
    return subprocess.run(command, cwd=ROOT, capture_output=True).returncode == 0


@contextmanager
def unpacked(name: str) -> Iterator[Commit]:
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", name], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield Commit(name, Path(folder))
