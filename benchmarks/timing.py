"""The time and peak memory of whole processes, in interleaved rounds."""

import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from time import monotonic
from typing import Any, NamedTuple

import click
import psutil  # type: ignore[import-untyped,unused-ignore]

MOST_SECONDS = 300
_SAMPLE_SECONDS = 0.2
# A child inherits its parent's peak memory, so a small go-between starts it and reports.
_GO_BETWEEN = """
import resource, subprocess, sys, time
started = time.perf_counter()
code = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(code)
"""
_PEAK_UNIT = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    seconds: float
    gigabytes: float


Run = Callable[[], Cost | None]  # None if it failed or was stopped


def rounds(runs: Mapping[str, Run], count: int) -> dict[str, list[Cost]]:
    """Every second round goes backwards, so that a drift in the machine's speed favours no run.

    A run that fails once has no costs, and is not tried again.
    """
    costs: dict[str, list[Cost]] = {name: [] for name in runs}
    for number in range(count):
        for name in list(runs)[:: -1 if number % 2 else 1]:
            if len(costs[name]) == number:
                cost = runs[name]()
                costs[name] = [*costs[name], cost] if cost else []
                outcome = f"{cost.seconds:.2f} s" if cost else "failed"
                click.echo(f"  {name}, round {number + 1}: {outcome}", err=True)
    return costs


def python(*arguments: object) -> Cost | None:
    """The kernel knows the peak of the largest process only, so the sum of several is sampled."""
    command = [sys.executable, "-S", "-c", _GO_BETWEEN, sys.executable, *map(str, arguments)]
    deadline, together = monotonic() + MOST_SECONDS, 0
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        while (code := _wait(process)) is None:
            family = process.children(recursive=True)
            if monotonic() > deadline:
                for member in family:
                    with suppress(psutil.NoSuchProcess):
                        member.kill()
            elif len(family) > 1:
                together = max(together, sum(map(_memory, family)))
        if code:
            return None
        seconds, largest = process.stdout.readline().split()
    return Cost(float(seconds), max(together, int(largest) * _PEAK_UNIT) / 1e9)


def _wait(process: Any) -> int | None:
    try:
        return int(process.wait(_SAMPLE_SECONDS))
    except psutil.TimeoutExpired:
        return None


def _memory(process: Any) -> int:
    """Linux divides each shared page among its processes, so that the sum counts it once."""
    try:
        return int(process.memory_full_info().pss if psutil.LINUX else process.memory_info().rss)
    except psutil.Error:  # it has just ended
        return 0


def self_timed(*arguments: object) -> Cost | None:
    """For a program that prints the seconds of the part that matters. Memory is not measured."""
    done = subprocess.run([sys.executable, *map(str, arguments)], stdout=subprocess.PIPE, text=True)
    return None if done.returncode else Cost(float(done.stdout), 0)
