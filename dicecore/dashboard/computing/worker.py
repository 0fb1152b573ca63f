"""A worker process: it reads jobs from its standard input, and writes messages to its output.

It ends when its input does, so it never outlives its server, however that stops.
"""

import os
import pickle
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any

from dicecore import limits
from dicecore.errors import DiceError
from dicecore.exact import budget
from dicecore.rolls.recent_results import make_room

STARTED, STAGE, DONE, OUT_OF_MEMORY, FAULT = "started", "stage", "done", "memory", "fault"

_server: IO[bytes] | None = None


def command(memory: float) -> list[str]:
    """Starts a worker. Ctrl+C is for the server, even while the worker is still loading."""
    deaf = "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)"
    return [sys.executable, "-c", f"{deaf}; from {__name__} import serve; serve({memory})"]


def outcome(
    function: Callable[..., Any], arguments: tuple[Any, ...], memory: float, trial: float = inf
) -> bytes:
    """The result or the refusal, pickled."""
    try:
        with budget.request(trial=trial, memory=memory):
            return pickle.dumps(function(*arguments))
    except DiceError as refusal:
        return pickle.dumps(refusal)


def report(stage: str) -> None:
    """Tell whoever waits for this job what it is doing."""
    if _server:
        send(_server, (STAGE, stage))


def send(stream: IO[bytes], message: object) -> None:
    pickle.dump(message, stream)
    stream.flush()


def received(stream: IO[bytes]) -> Iterator[Any]:
    """Each message, until the other side has gone."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            yield pickle.load(stream)


def _restrict() -> None:
    if sys.platform != "win32":
        os.nice(19)  # pages go first
    if sys.platform == "linux":
        import resource

        import psutil

        # Libraries reserve more at the start the more cores there are, so count from here.
        ceiling = psutil.Process().memory_info().vms + limits.MAX_WORKER_BYTES
        resource.setrlimit(resource.RLIMIT_AS, (ceiling, ceiling))
        with suppress(OSError):  # if memory runs out after all, the kernel should spare the server
            Path("/proc/self/oom_score_adj").write_text("1000")


def _private_input() -> IO[bytes]:
    """Move the server's pipe away from standard input.

    On Windows, NumPy's libraries look at standard input as they load, and hang for as long as
    another thread is reading it: https://github.com/numpy/numpy/issues/24290
    """
    pipe = os.fdopen(os.dup(0), "rb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return pipe


def serve(memory: float) -> None:
    global _server
    _server = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not pass for a message
    pipe = _private_input()
    jobs: SimpleQueue[tuple[bytes, bool]] = SimpleQueue()

    def listen() -> None:
        for job in received(pipe):
            jobs.put(job)
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    _restrict()
    try:
        while True:
            job, same_topic = jobs.get()
            send(_server, (STARTED, None))
            if not same_topic:
                make_room()
            send(_server, _done(job, memory))
    except OSError:  # the server has gone
        os._exit(0)


def _done(job: bytes, memory: float) -> tuple[str, object]:
    try:
        function, arguments = pickle.loads(job)
        return DONE, outcome(function, arguments, memory)
    except MemoryError:
        return OUT_OF_MEMORY, None
    except Exception:
        return FAULT, traceback.format_exc()
