"""Deep calls, without raising Python's recursion limit, which the whole process shares.

The limit counts each thread's frames. So a call that is far down one stack goes on in a new
thread, while the old one waits.
"""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from typing import TypeVar

T = TypeVar("T")

_MOST_STACKS = 40  # of about 500 frames; an ordinary call takes under 10
_stacks = ContextVar("stacks", default=1)


def is_half_full() -> bool:
    try:
        sys._getframe(sys.getrecursionlimit() // 2)
    except ValueError:
        return False
    return True


def on_a_new_stack(work: Callable[[], T]) -> T:
    """It is charged to the same budget."""
    if _stacks.get() == _MOST_STACKS:
        raise RecursionError
    context = copy_context()
    context.run(_stacks.set, _stacks.get() + 1)
    with ThreadPoolExecutor(max_workers=1) as thread:
        try:
            running = thread.submit(context.run, work)
        except RuntimeError:  # the system has no more threads to give
            raise RecursionError from None
        return running.result()
