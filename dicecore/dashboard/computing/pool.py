"""A bounded pool of worker processes. One that dies costs at most its own job.

Each worker has pipes of its own. The pools of the standard library and of Pebble share a queue,
and a worker that is killed while it holds that queue's lock breaks them for good.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any

import psutil

from dicecore import limits
from dicecore.dashboard.computing import worker
from dicecore.dashboard.computing.memory import budget_within
from dicecore.errors import WorkerError

Waiting = Callable[[float, str], None]  # the seconds so far, and the job's stage

QUEUED = "Waiting for a free worker"
_TICK = 0.1  # seconds between looks at whether a job is still wanted
_MEMORY_TICK = 0.01  # and at a working process, which can take a gigabyte in a second
_GRACE = 0.4  # a page that reruns leaves its job for a moment, and asks for it again
_GONE = ("gone", None)


@dataclass
class _Job:
    pickled: bytes
    topic: Hashable
    outcome: Future[bytes] = field(default_factory=Future)
    stage: str = QUEUED
    waiters: int = 0
    left_at: float = 0


class _Abandoned(Exception):
    pass


class _Process:
    def __init__(self, memory: int) -> None:
        self.topic: Hashable = None
        self.retirement: threading.Timer | None = None
        self.messages: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        # Not `multiprocessing`: it would fork a server with threads, or import its main script.
        self._process = subprocess.Popen(
            worker.command(budget_within(memory)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # With an arena each, a deep program's threads would use up the address space.
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "MALLOC_ARENA_MAX": "1"},
            start_new_session=True,
        )
        threading.Thread(target=self._listen, daemon=True).start()

    def start(self, job: _Job) -> None:
        assert self._process.stdin
        same_topic, self.topic = job.topic is not None and job.topic == self.topic, job.topic
        with suppress(OSError):  # if it has died, `_listen` says so
            worker.send(self._process.stdin, (job.pickled, same_topic))

    def memory(self) -> int:
        try:
            return int(psutil.Process(self._process.pid).memory_info().rss)
        except psutil.NoSuchProcess:
            return 0

    def is_swollen(self) -> bool:
        """Python seldom hands freed memory back, so only ending the process does."""
        return self.memory() > limits.IDLE_WORKER_BYTES

    def stop(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()  # its memory must be free before another takes its place
        with suppress(OSError):
            self._process.stdin.close()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            for message in worker.received(output):
                self.messages.put(message)
                del message  # it may be a large file
        self._process.wait()
        self.messages.put(_GONE)


class Pool:
    def __init__(
        self,
        count: int = limits.WORKERS,
        memory: int = limits.MAX_WORKER_BYTES,
        queue: int = limits.WORKER_QUEUE,
        seconds: float = limits.WORKER_SECONDS,
        idle_seconds: float = limits.IDLE_WORKER_SECONDS,
    ) -> None:
        self._places, self._seconds, self._memory = count + queue, seconds, memory
        self._idle_seconds = idle_seconds
        self._free = threading.Semaphore(count)
        self._lock = threading.Lock()
        self._jobs: dict[bytes, _Job] = {}
        self._idle: list[_Process] = []  # the longest idle first; they start with the first jobs

    def run(self, pickled: bytes, waiting: Waiting, topic: Hashable = None) -> bytes:
        """The outcome of a pickled (function, arguments). Equal jobs are worked out once.

        `waiting` may raise to leave, and a job that all have left is stopped. Jobs on one
        `topic` go to the same worker where they can, since it remembers their rolls.
        """
        with self._lock:
            if not (job := self._jobs.get(pickled)):
                if len(self._jobs) >= self._places:
                    raise WorkerError(
                        "The server is busy with other large requests. Try again in a moment."
                    )
                job = self._jobs[pickled] = _Job(pickled, topic)
                threading.Thread(target=self._see_through, args=[job], daemon=True).start()
            job.waiters += 1
        try:
            start = monotonic()
            while not wait([job.outcome], timeout=_TICK).done:
                waiting(monotonic() - start, job.stage)
            return job.outcome.result()
        finally:
            with self._lock:
                job.waiters, job.left_at = job.waiters - 1, monotonic()

    def close(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.pop().stop()

    def _see_through(self, job: _Job) -> None:
        try:
            while not self._free.acquire(timeout=_TICK):
                self._check_wanted(job)
            try:
                result = self._on_a_worker(job)
            finally:
                self._free.release()
        except _Abandoned:
            return
        except Exception as error:
            self._forget(job)
            job.outcome.set_exception(error)
        else:
            self._forget(job)
            job.outcome.set_result(result)

    def _forget(self, job: _Job) -> None:
        with self._lock:
            del self._jobs[job.pickled]

    def _check_wanted(self, job: _Job) -> None:
        with self._lock:
            if not job.waiters and monotonic() - job.left_at > _GRACE:
                del self._jobs[job.pickled]
                raise _Abandoned

    def _on_a_worker(self, job: _Job) -> bytes:
        job.stage, deadline = "", monotonic() + self._seconds
        while True:
            idle = self._idle_for(job.topic)
            process = idle or _Process(self._memory)
            try:
                process.start(job)
                if self._next_message(process, job, deadline) == _GONE:
                    if idle:  # it died while idle, which is no fault of this job's
                        process.stop()
                        continue
                    raise _stopped()
                result = self._result(process, job, deadline)
            except BaseException:
                process.stop()
                raise
            self._rest(process)
            return result

    def _idle_for(self, topic: Hashable) -> _Process | None:
        with self._lock:
            if not self._idle:
                return None
            self._idle.sort(key=lambda process: process.topic != topic)
            process = self._idle.pop(0)
        if process.retirement:
            process.retirement.cancel()
            if topic is None or topic != process.topic:  # what it keeps would crowd this job
                process.stop()
                return None
        return process

    def _rest(self, process: _Process) -> None:
        def retire() -> None:
            with self._lock:
                if process in self._idle:
                    self._idle.remove(process)
                    process.stop()

        with self._lock:
            self._idle.append(process)
            process.retirement = None
            if process.is_swollen():
                process.retirement = threading.Timer(self._idle_seconds, retire)
                process.retirement.daemon = True
                process.retirement.start()

    def _result(self, process: _Process, job: _Job, deadline: float) -> bytes:
        while True:
            match self._next_message(process, job, deadline):
                case worker.STAGE, stage:
                    job.stage = stage
                case worker.DONE, bytes(outcome):
                    return outcome
                case worker.OUT_OF_MEMORY, _:
                    raise self._out_of_memory()
                case worker.FAULT, trace:
                    raise RuntimeError(f"A worker failed:\n{trace}")
                case _:
                    raise _stopped()

    def _next_message(self, process: _Process, job: _Job, deadline: float) -> tuple[str, Any]:
        while monotonic() < deadline:
            self._check_wanted(job)
            with suppress(Empty):
                return process.messages.get(timeout=_MEMORY_TICK)
            if process.memory() > self._memory:
                raise self._out_of_memory()
        raise WorkerError(
            f"This was stopped at the time limit of {self._seconds:g} seconds. "
            "Try something smaller."
        )

    def _out_of_memory(self) -> WorkerError:
        return WorkerError(
            f"This was stopped at this server's memory limit of {self._memory / 1e6:.0f} MB. "
            "Try something smaller."
        )


def _stopped() -> WorkerError:
    return WorkerError(
        "The process working on this stopped, perhaps at its memory limit. "
        "Try again, or try something smaller."
    )
