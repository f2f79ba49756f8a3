"""Apply a function to a stream of items: here, in worker processes, or on a Dask cluster.

Results come in the order of the items, and only a bounded number of either is held at once.
"""

import os
import signal
import threading
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from typing import Any, TypeVar

from dsdr_cli.errors import DsdrError, UsageError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_ROUND = 128  # items a process; joblib would otherwise run ahead of a slow reader without limit
_CONNECT_SECONDS = 10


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
        with Parallel(jobs, return_as="generator", batch_size=1) as parallel:
            with _deaf_to_interrupts():
                started = parallel(delayed(os.getpid)() for _ in range(jobs))
            list(started)
            for first in stream:
                some = chain([first], islice(stream, _ROUND * jobs))
                with closing(parallel(map(delayed(function), some))) as outcomes:
                    yield from outcomes
    except BrokenExecutor as error:
        raise DsdrError("a worker process was killed, perhaps for memory; lower --jobs") from error


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """Workers started here inherit the deafness, so Ctrl-C reaches the parent, which ends them."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def on_cluster(
    function: Callable[[Item], Outcome], items: Iterable[Item], address: str
) -> Generator[Outcome, None, None]:
    """The scheduler runs again whatever a lost worker held."""
    try:
        from distributed import Client
    except ImportError:
        raise UsageError("--scheduler needs Dask; run pip install 'dask[distributed]'") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise DsdrError(f"no Dask scheduler answers at {address}; check --scheduler") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=6 * _CONNECT_SECONDS)
        except TimeoutError as error:
            raise DsdrError(f"{address} has no workers; start some with dask worker") from error
        window = 4 * sum(client.nthreads().values())
        waiting: deque[Any] = deque()
        for item in items:
            waiting.append(client.submit(function, item, pure=False))
            while waiting and (len(waiting) >= window or waiting[0].done()):
                yield _result(waiting.popleft(), address)
        while waiting:
            yield _result(waiting.popleft(), address)


def _result(future: Any, address: str) -> Any:
    try:
        return future.result()
    except Exception as error:
        # Jobs return their own errors, so this is the cluster's: lost, or without dsdr.
        raise DsdrError(
            f"the cluster at {address} failed ({type(error).__name__}); check that it is up and"
            " has this version of dsdr, then go on with --resume"
        ) from error
