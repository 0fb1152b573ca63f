"""Work out a view: from the cache, in the page on a small budget, or else in a worker.

Only pure functions come here, keyed by all of their arguments, so a cached result can show a
visitor nothing that they didn't ask for themselves.
"""

import pickle
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from math import inf
from typing import Any, TypeVar

from cachetools import LRUCache

from dicecore import limits
from dicecore.dashboard.computing import memory
from dicecore.dashboard.computing.pool import Pool, Waiting
from dicecore.dashboard.computing.worker import outcome
from dicecore.errors import DiceError, GaveUpError
from dicecore.exact.budget import Searching, Unfinished

T = TypeVar("T")

_for_questions, _for_searches = memory.shares(memory.at_hand())
_pool = Pool(*_for_questions)
_search_pool = Pool(*_for_searches)  # apart, since a search may keep its worker for half a minute
_budget_bytes = memory.budget_within(_for_questions.memory)
# Streamlit starts a thread for every run, and gmpy2 leaks a little for each thread that uses it.
_threads = ThreadPoolExecutor(8)
# Outcomes are held pickled: their size is then known, and no two visitors share an object.
_cache: LRUCache[bytes, bytes] = LRUCache(
    limits.CACHE_BYTES, getsizeof=lambda held: len(held) + 300
)
_cache_lock = threading.Lock()


def worked_out(
    function: Callable[..., T], *arguments: Any, waiting: Waiting = lambda *_: None
) -> T:
    return _cached(function, arguments, waiting)


def at_once(function: Callable[..., T], *arguments: Any) -> T:
    """Raises `Unfinished` where it would take a worker."""
    return _cached(function, arguments, None)


def without_trial(function: Callable[..., T], *arguments: Any) -> T:
    """In this process, whatever it takes: only for work that is known to be quick."""
    return _cached(function, arguments, None, inf)


def _cached(
    function: Callable[..., T],
    arguments: tuple[Any, ...],
    waiting: Waiting | None,
    trial: float = limits.PAGE_WORK,
) -> T:
    """Refusals are cached like results, since one may have taken the whole budget to reach."""
    job = pickle.dumps((function, arguments))
    key = sha256(job).digest()
    with _cache_lock:
        pickled = _cache.get(key)
    if pickled is None:
        try:
            pickled = _threads.submit(outcome, function, arguments, _budget_bytes, trial).result()
        except Unfinished as reason:
            if waiting is None:
                raise
            topic = getattr(arguments[0], "topic", None) if arguments else None
            pool = _search_pool if isinstance(reason, Searching) else _pool
            pickled = pool.run(job, waiting, topic)
    result: T = pickle.loads(pickled)
    # A search that ran out of time may do better on a quieter machine.
    if len(pickled) <= limits.CACHE_BYTES // 8 and not isinstance(result, GaveUpError):
        with _cache_lock:
            _cache[key] = pickled
    if isinstance(result, DiceError):
        raise result
    return result
