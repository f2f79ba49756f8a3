"""Apply a function to a stream of items on a Dask cluster, in order and a few at a time."""

import logging
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from dsdr_cli.batch.workers import Item, Outcome, keep_to_one_process
from dsdr_cli.errors import DsdrError, UsageError

CONNECT_SECONDS = 10
PATIENCE_SECONDS = 60  # for a cluster with no workers, or a scheduler that has fallen silent
_POLL_SECONDS = 1.0
_log = logging.getLogger(__name__)


def on_cluster(
    function: Callable[[Item], Outcome], items: Iterable[Item], address: str
) -> Generator[Outcome, None, None]:
    """The scheduler runs again whatever a lost worker held."""
    with _connected(address) as client:
        with _failures(address):
            window = 4 * _await_workers(client, address)
        waiting: deque[Any] = deque()
        for item in items:
            with _failures(address):
                waiting.append(client.submit(_work, function, item, pure=False))
            while waiting and (len(waiting) >= window or waiting[0].done()):
                yield _result(client, waiting.popleft(), address)
        while waiting:
            yield _result(client, waiting.popleft(), address)


def _work(function: Callable[[Item], Outcome], item: Item) -> Outcome:
    keep_to_one_process()
    return function(item)


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise UsageError("--scheduler needs Dask; run pip install 'dask[distributed]'") from None
    # These log tracebacks of the failures that are reported here in one line.
    for name in ("distributed", "distributed.client", "tornado", "tornado.application", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise DsdrError(f"no Dask scheduler answers at {address}; check --scheduler") from error
    try:
        yield client
    finally:
        with suppress(OSError):
            client.close()


@contextmanager
def _failures(address: str) -> Iterator[None]:
    """Jobs return their own errors, so any other is the cluster's: lost, or without dsdr."""
    try:
        yield
    except DsdrError:
        raise
    except Exception as error:
        raise DsdrError(
            f"the cluster at {address} failed ({type(error).__name__}); check that it is up and"
            " has this version of dsdr, then go on with --resume"
        ) from error


def _await_workers(client: Any, address: str) -> int:
    """The cluster's number of threads, once it has any."""
    deadline = None
    while not (threads := client.nthreads(callback_timeout=PATIENCE_SECONDS)):
        if deadline is None:
            deadline = time.monotonic() + PATIENCE_SECONDS
            _log.warning("%s has no workers; waiting %s s for one", address, PATIENCE_SECONDS)
        elif time.monotonic() > deadline:
            raise DsdrError(
                f"{address} has had no workers for {PATIENCE_SECONDS} s; start some with"
                " dask worker, then go on with --resume"
            )
        time.sleep(_POLL_SECONDS)
    return int(sum(threads.values()))


def _result(client: Any, future: Any, address: str) -> Any:
    """A job may take any time, so long as there is a worker to do it."""
    seconds = _POLL_SECONDS
    with _failures(address):
        while True:
            try:
                return future.result(timeout=seconds)
            except TimeoutError:
                if future.status == "error":
                    raise
            if future.done():
                seconds *= 2  # the result is slow to fetch
            _await_workers(client, address)
