"""A row of the speed table: the median of paired runs, against its target."""

from collections.abc import Sequence
from statistics import median

from benchmarks.timing import Cost

HEADER = ["measure", "runs", "seconds", "median (range)", "target", "verdict"]
_FAILED = "missed: a run did not finish"


def ratio(
    what: str, top: Sequence[Cost], bottom: Sequence[Cost], target: float, floor: bool = False
) -> list[str]:
    """Each ratio is of two runs in one round. With `floor`, the target is the least it may be."""
    pairs = zip(top, bottom, strict=True) if top and bottom else ()
    ratios = [a.seconds / b.seconds for a, b in pairs]
    return _row(what, f"{_seconds(top)} / {_seconds(bottom)}", ratios, "×", target, floor)


def memory(what: str, costs: Sequence[Cost], target: float) -> list[str]:
    return _row(what, _seconds(costs), [cost.gigabytes for cost in costs], "GB", target, False)


def absent(what: str, library: str, target: float) -> list[str]:
    """For a peer that dsdr should beat so many times over."""
    return [what, "", "", "", _goal(target, "×", True), f"not measured: {library} is not installed"]


def _row(
    what: str, seconds: str, values: list[float], unit: str, target: float, floor: bool
) -> list[str]:
    goal = _goal(target, unit, floor)
    if not values:
        return [what, "", "", "", goal, f"**{_FAILED}**"]
    middle = median(values)
    spread = f"{min(values):.2f} to {max(values):.2f}" if len(values) > 1 else "a single run"
    met = middle >= target if floor else middle <= target
    result = f"{middle:.2f} {unit} ({spread})"
    return [what, str(len(values)), seconds, result, goal, "met" if met else "**missed**"]


def _goal(target: float, unit: str, floor: bool) -> str:
    return f"{'≥' if floor else '≤'} {target:g} {unit}"


def _seconds(costs: Sequence[Cost]) -> str:
    return f"{median(cost.seconds for cost in costs):.3g}" if costs else ""
