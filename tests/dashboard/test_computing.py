import os
import pickle
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from dicecore import DiceError, TooLargeError, evaluate, limits
from dicecore.dashboard.computing import cached, memory
from dicecore.dashboard.computing.cached import worked_out
from dicecore.dashboard.computing.pool import Pool
from dicecore.dashboard.computing.worker import report
from dicecore.errors import WorkerError
from dicecore.questions.rolls import distributions
from dicecore.questions.sets import designer
from tests.asking import asked


@pytest.fixture
def pool(request):
    workers = Pool(**getattr(request, "param", {}))
    yield workers
    workers.close()


def run(pool, function, *arguments, waiting=lambda waited, stage: None, topic=None):
    return pickle.loads(pool.run(pickle.dumps((function, arguments)), waiting, topic))


def test_results_and_refusals_come_back_from_another_process(pool):
    assert run(pool, os.getpid) != os.getpid()
    assert run(pool, evaluate, "3d6") == evaluate("3d6")
    assert run(pool, evaluate, "2d6ro<2").suggestions == ("2d6ro<=2", "2d6ro1")
    assert run(pool, print, "noise") is None
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        run(pool, divmod, 1, 0)


def test_a_killed_worker_costs_only_its_own_job(pool):
    with ThreadPoolExecutor() as threads:
        bystander = threads.submit(run, pool, time.sleep, 2)
        with pytest.raises(WorkerError, match="stopped"):
            run(pool, signal.raise_signal, signal.SIGKILL)
        assert bystander.result() is None
    assert run(pool, abs, -1) == 1


def test_a_worker_killed_while_idle_is_replaced(pool):
    for _ in range(3):
        idle = run(pool, os.getpid)
        psutil.Process(idle).kill()
        assert run(pool, os.getpid) != idle


@pytest.mark.parametrize("pool", [{"seconds": 1}], indirect=True)
def test_time_limit(pool):
    with pytest.raises(WorkerError, match="time limit"):
        run(pool, time.sleep, 600)


@pytest.mark.skipif(sys.platform != "linux", reason="the memory limit is Linux's")
def test_memory_limit(pool):
    with pytest.raises(WorkerError, match="memory limit"):
        run(pool, bytearray, 2 * 10**9)


@pytest.mark.parametrize("pool", [{"count": 1, "queue": 1}], indirect=True)
def test_a_full_queue_says_busy_but_takes_an_equal_job_and_abandoned_ones_stop(pool):
    waiters, leave = threading.Semaphore(0), threading.Event()

    def sleeper(seconds):
        def waiting(waited, stage, first=[True]):  # noqa: B006
            if first and first.pop():
                waiters.release()
            if leave.is_set():
                raise InterruptedError

        with pytest.raises(InterruptedError):
            run(pool, time.sleep, seconds, waiting=waiting)

    sleeping = psutil.Process(run(pool, os.getpid))
    with ThreadPoolExecutor(8) as threads:
        visitors = [threads.submit(sleeper, seconds) for seconds in [600] * 7 + [601]]
        assert all(waiters.acquire(timeout=30) for _ in visitors)
        with pytest.raises(WorkerError, match="busy"):
            run(pool, abs, -1)
        leave.set()
        assert [visitor.result() for visitor in visitors] == [None] * 8
    sleeping.wait(30)
    assert run(pool, abs, -1) == 1


@pytest.mark.parametrize("pool", [{"memory": 150_000_000}], indirect=True)
def test_a_small_worker_refuses_what_it_can_count_and_is_stopped_at_what_it_cannot(pool):
    assert "about 140 MB" in str(run(pool, evaluate, "1307d100"))
    with pytest.raises(WorkerError, match="memory limit of 150 MB"):
        run(pool, exec, "kept = b'x' * 200_000_000; import time; time.sleep(600)")
    assert run(pool, evaluate, "3d6") == evaluate("3d6")


SWELL = "import sys; sys.kept = b'x' * 100_000_000"


@pytest.mark.parametrize("pool", [{"idle_seconds": 0.1}], indirect=True)
def test_an_idle_worker_gives_its_memory_back(pool):
    process = psutil.Process(run(pool, os.getpid))
    run(pool, exec, SWELL)
    assert psutil.wait_procs([process], timeout=30)[1] == []
    assert run(pool, abs, -1) == 1


def test_a_swollen_worker_serves_only_its_own_topic(pool):
    first = run(pool, os.getpid)
    run(pool, exec, SWELL, topic="a")
    assert run(pool, os.getpid, topic="a") == first
    assert run(pool, os.getpid, topic="b") != first
    assert not psutil.pid_exists(first)


@pytest.mark.parametrize(
    ("groups", "files"),
    [
        ("0::/", {"memory.max": "690000000\n"}),
        ("0::/a/b", {"a/b/memory.max": "max\n", "a/memory.max": "690000000\n"}),
        ("5:cpu:/\n4:memory:/docker/1\n0::/", {"memory/memory.limit_in_bytes": "690000000\n"}),
    ],
)
def test_the_memory_at_hand(groups, files, tmp_path, monkeypatch):
    monkeypatch.delenv(memory.VARIABLE, raising=False)
    assert memory.at_hand(tmp_path) == psutil.virtual_memory().total
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in {"proc/self/cgroup": groups, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert memory.at_hand(tmp_path) == 690_000_000
    monkeypatch.setenv(memory.VARIABLE, "2000")
    assert memory.at_hand(tmp_path) == 2_000_000_000
    monkeypatch.setenv(memory.VARIABLE, "2GB")
    with pytest.raises(DiceError, match="megabytes"):
        memory.at_hand(tmp_path)


def test_the_shares_fit_and_a_large_host_has_the_whole_budget():
    for size in range(limits.LEAST_HOST_BYTES, 5 * 10**9, 10**7):
        shares = memory.shares(size)
        assert limits.SERVER_BYTES + sum(share.workers * share.memory for share in shares) <= size
        assert size < 1.2e9 or memory.budget_within(shares[0].memory) == limits.MAX_BYTES


def test_nothing_in_a_worker_waits_on_standard_input(pool):
    """On Windows, importing NumPy would hang."""
    assert run(pool, os.read, 0, 1) == b""


def test_searches_leave_the_workers_for_questions_free():
    searching, leave = threading.Semaphore(0), threading.Event()

    def search(dice):
        def waiting(waited, stage, first=[True]):  # noqa: B006
            if first and first.pop():
                searching.release()
            if leave.is_set():
                raise InterruptedError

        question = asked(f"designer?dice={dice}&faces=20&seconds=30")
        with pytest.raises(InterruptedError):  # so it had not finished
            worked_out(designer.view, question, report, waiting=waiting)

    with ThreadPoolExecutor() as threads:
        tabs = [threads.submit(search, dice) for dice in (11, 12)]
        try:
            assert all(searching.acquire(timeout=30) for _ in tabs)
            heavy = worked_out(distributions.view, asked("distributions?roll=2000d6"))
        finally:
            leave.set()
        assert "7,000" in heavy.answer.headline.replace("7000", "7,000")
        assert [tab.result() for tab in tabs] == [None, None]


def test_jobs_on_one_topic_go_to_one_worker(pool):
    with ThreadPoolExecutor() as threads:  # so that both workers start
        list(threads.map(lambda seconds: run(pool, time.sleep, seconds), (1, 1.1)))
    first, second = (run(pool, os.getpid, topic=topic) for topic in "ab")
    assert first != second
    assert [run(pool, os.getpid, topic=topic) for topic in "bba"] == [second, second, first]


def test_the_cache_is_bounded_and_shares_no_objects():
    for size in range(40):
        worked_out(bytes, 500_000 + size)
    assert 7_000_000 < sum(map(len, cached._cache.values())) <= limits.CACHE_BYTES
    worked_out(list, "ab").append("mine")
    assert worked_out(list, "ab") == ["a", "b"]


def test_light_work_stays_in_the_page_and_a_slow_refusal_is_made_once_in_a_worker(monkeypatch):
    jobs, to_worker = [], cached._pool.run
    monkeypatch.setattr(cached._pool, "run", lambda *job: jobs.append(job) or to_worker(*job))
    assert "35" in worked_out(distributions.view, asked("distributions?roll=10d6")).answer.headline
    assert not jobs
    for _ in range(2):
        with pytest.raises(DiceError, match="limit") as refusal:
            worked_out(distributions.view, asked("distributions?roll=d1000*d1000*d1000"))
        assert isinstance(refusal.value.cause, TooLargeError)
    assert len(jobs) == 1
