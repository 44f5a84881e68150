"""`map` over worker processes. Workers import this first, so it imports nothing slow."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from ..errors import SensesError

ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
BATCHES_AHEAD = 3  # for each worker


def map_in_processes(
    function: Callable[[Any], Any], items: Iterable[Any], count: int
) -> Iterator[Any]:
    """Results come in order, and only a few items are read ahead."""
    # A forked worker would inherit thread pools that were sized for the whole machine.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)
    pending: deque[Future] = deque()
    try:
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) >= BATCHES_AHEAD * count:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool as error:
        raise SensesError(
            "A worker process died, perhaps for want of memory. Try fewer --processes; with "
            "--output, add --resume to keep the work so far."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    os.environ.update(ONE_THREAD)
    os.dup2(2, 1)  # standard output is the parent's alone
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
