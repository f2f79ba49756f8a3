"""Time a call, or a whole process with its peak memory."""

import subprocess
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

# A child inherits its parent's peak memory, so a small go-between starts it and reports.
_GO_BETWEEN = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
_PEAK_UNIT = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    seconds: float
    gigabytes: float


def call(function: Callable[[], object], repeats: int = 1) -> float:
    """The shortest of some runs, in seconds."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        function()
        times.append(time.perf_counter() - started)
    return min(times)


def python(*arguments: object, repeats: int = 1) -> Cost:
    """The quickest of some runs of this interpreter."""
    command = [sys.executable, "-S", "-c", _GO_BETWEEN, sys.executable, *map(str, arguments)]
    runs = [subprocess.check_output(command, text=True).split() for _ in range(repeats)]
    return min(Cost(float(seconds), int(peak) * _PEAK_UNIT / 1e9) for seconds, peak in runs)


def dsdr(*arguments: object, repeats: int = 1) -> Cost:
    return python("-m", "dsdr_cli", *arguments, repeats=repeats)
