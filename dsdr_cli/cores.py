"""Spread work on a large input over the machine's cores. The results are the same either way."""

import multiprocessing
import os
import signal
import sys
import threading
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, pairwise
from multiprocessing.connection import Connection
from typing import TypeVar

from dsdr_cli.errors import DsdrError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_MOST_CORES = 16
_FEEDER_SECONDS = 2  # one that is stuck writing to a dead worker never ends, and frees nothing


def cores() -> int:
    """DSDR_JOBS sets the number. A worker process may start none of its own."""
    if multiprocessing.current_process().daemon:
        return 1
    if (given := os.environ.get("DSDR_JOBS", "")).isdecimal():
        return max(int(given), 1)
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(usable or 1, _MOST_CORES)


def in_shares(
    function: Callable[[Sequence[Item]], Outcome],
    items: Sequence[Item],
    costs: Sequence[int],
    least: int,
) -> list[Outcome]:
    """The function of each of some runs of the items, in order. A run costs at least `least`."""
    totals = [0, *accumulate(costs)]
    count = min(cores(), len(items), totals[-1] // least)
    if count < 2:
        return [function(items)]
    middles = [(a + b) / 2 for a, b in pairwise(totals)]
    cuts = {bisect_left(middles, totals[-1] * k / count) for k in range(1, count)}
    shares = [items[a:b] for a, b in pairwise(sorted({0, *cuts, len(items)}))]
    if _can_fork():
        return _forked(function, shares)
    from joblib import Parallel, delayed

    with awaiting_cleanup():
        return list(Parallel(len(shares))(map(delayed(function), shares)))


@contextmanager
def awaiting_cleanup() -> Iterator[None]:
    """Let a joblib pool that is stopped early free its semaphores before the program exits.

    A daemon thread frees them, and joblib does not wait for it. If the exit cuts it short, joblib
    prints a false warning of a leak.
    """
    try:
        yield
    except BaseException:
        for thread in threading.enumerate():
            if thread.name == "QueueFeederThread":
                thread.join(_FEEDER_SECONDS)
        raise


def _can_fork() -> bool:
    """A fork starts at once, but is unsafe beside any thread that may hold a lock that it needs."""
    others = (t for t in threading.enumerate() if t is not threading.main_thread())
    harmless = (isinstance(t, threading.Timer) or type(t).__module__ == "rich.live" for t in others)
    return sys.platform == "linux" and all(harmless)


def _forked(
    function: Callable[[Sequence[Item]], Outcome], shares: list[Sequence[Item]]
) -> list[Outcome]:
    """This process takes the first share. A worker whose parent is gone ends when it reports."""
    context, workers, readers = multiprocessing.get_context("fork"), [], list[Connection]()

    def work(share: Sequence[Item], writer: Connection) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        for reader in readers:
            reader.close()
        try:
            outcome: object = function(share)
        except Exception as error:
            outcome = error
        writer.send(outcome)

    try:
        for share in shares[1:]:
            reader, writer = context.Pipe(duplex=False)
            readers.append(reader)
            workers.append(context.Process(target=work, args=(share, writer), daemon=True))
            workers[-1].start()
            writer.close()
        outcomes = [function(shares[0]), *(reader.recv() for reader in readers)]
    except EOFError:
        raise DsdrError(
            "a worker process was killed, perhaps for memory; set DSDR_JOBS=1"
        ) from None
    finally:
        for worker in workers:
            worker.kill()
            worker.join()
    if failure := next((each for each in outcomes if isinstance(each, Exception)), None):
        raise failure
    return outcomes
