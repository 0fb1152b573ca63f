"""How much memory the server has, and how it is shared among the workers."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from dicecore import limits
from dicecore.errors import DiceError

VARIABLE = "DICECORE_MEMORY_MB"


class Share(NamedTuple):
    workers: int
    memory: int  # that each may hold, with its interpreter


def at_hand(root: Path = Path("/")) -> int:
    """The setting, or else the least of the machine's memory and its cgroups' limits."""
    if not (setting := os.environ.get(VARIABLE, "").strip()):
        return int(min([psutil.virtual_memory().total, *_cgroup_limits(root)]))
    if not setting.isdecimal() or int(setting) * 10**6 < limits.LEAST_HOST_BYTES:
        raise DiceError(
            f"{VARIABLE} must be a whole number of megabytes, at least "
            f"{limits.LEAST_HOST_BYTES // 10**6}, such as 690. It is {setting!r}."
        )
    return int(setting) * 10**6


def _cgroup_limits(root: Path) -> Iterator[int]:
    """A group's parents bind it too. A container sees its own group as the topmost."""
    groups, mount = root / "proc/self/cgroup", root / "sys/fs/cgroup"
    for line in groups.read_text().splitlines() if groups.exists() else ():
        _, controllers, path = line.split(":", 2)
        if controllers in ("", "memory"):  # version 2, and version 1
            name = "memory.limit_in_bytes" if controllers else "memory.max"
            group = Path(path.lstrip("/"))
            for folder in (group, *group.parents):
                with suppress(OSError, ValueError):  # no limit here, or "max"
                    yield int((mount / controllers / folder / name).read_text())


def shares(memory: int) -> tuple[Share, Share]:
    """For questions, and for the Designer's searches."""
    spare = max(memory, limits.LEAST_HOST_BYTES) - limits.SERVER_BYTES
    searches = _divided(spare * 3 // 10, limits.SEARCHER_BYTES)
    return _divided(spare - searches.workers * searches.memory, limits.WORKER_BYTES), searches


def _divided(memory: int, ample: int) -> Share:
    """One worker that can answer everything is better than two that can't."""
    workers = max(1, min(limits.WORKERS, memory // ample))
    return Share(workers, min(memory // workers, limits.MAX_WORKER_BYTES))


def budget_within(memory: int) -> float:
    """What a worker of this size lets a request count. The count is only an estimate."""
    return min(limits.MAX_BYTES, 0.85 * (memory - limits.INTERPRETER_BYTES))
