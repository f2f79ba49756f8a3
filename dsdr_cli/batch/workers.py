"""Apply a function to a stream of items: here, or in worker processes.

Results come in the order of the items, and only a bounded number of either is held at once.
"""

import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from typing import Any, TypeVar

from dsdr_cli.cores import awaiting_cleanup
from dsdr_cli.errors import DsdrError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_ROUND = 128  # items a process; joblib would otherwise run ahead of a slow reader without limit
_WATCH_SECONDS = 0.2


def in_processes(
    function: Callable[[Item], Outcome], items: Iterable[Item], jobs: int
) -> Generator[Outcome, None, None]:
    if jobs == 1:
        yield from map(function, items)
        return
    from concurrent.futures import BrokenExecutor

    from joblib import Parallel, delayed

    # joblib warns of the tasks that it cancels when the reader stops early.
    warnings.filterwarnings("ignore", category=UserWarning, module="joblib")
    stream = iter(items)
    try:
        pool = Parallel(
            jobs, return_as="generator", batch_size=1, initializer=_start, initargs=(os.getpid(),)
        )
        with _handling(signal.SIGTERM, _unwind), awaiting_cleanup(), pool as parallel:
            # Workers inherit the deafness, so Ctrl-C reaches the parent, which ends them.
            with _handling(signal.SIGINT, signal.SIG_IGN):
                started = parallel(delayed(os.getpid)() for _ in range(jobs))
            list(started)
            for first in stream:
                some = chain([first], islice(stream, _ROUND * jobs))
                with closing(parallel(map(delayed(function), some))) as outcomes:
                    yield from outcomes
    except BrokenExecutor as error:
        raise DsdrError("a worker process was killed, perhaps for memory; lower --jobs") from error


def keep_to_one_process() -> None:
    """The other workers have the other cores, so this one must not share out a large input."""
    os.environ["DSDR_JOBS"] = "1"


def _start(parent: int) -> None:
    keep_to_one_process()
    if os.name == "posix":  # elsewhere, an orphan keeps its parent's id
        threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """A parent that is killed cannot end its workers, so each watches for that itself."""
    while os.getppid() == parent:
        time.sleep(_WATCH_SECONDS)
    os._exit(1)


def _unwind(number: int, frame: object) -> None:
    """Exit by an exception, so that the pool frees its semaphores and folders."""
    sys.exit(128 + number)


@contextmanager
def _handling(number: int, handler: Any) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, before)
