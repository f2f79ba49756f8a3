"""The table of methods. Each is a module whose `solve(problem, tuning)` returns `Picks`.

This file imports no solver, so that the command line can list them without loading NumPy.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields

from dsdr_cli.errors import UsageError
from dsdr_cli.options import MOST_SEED, check_choice, check_parameter, whole_number

NON_SOLVERS = ("working-set", "multiplicative")


@dataclass(frozen=True)
class Method:
    """`takes` names the fields of Tuning that it reads; `most` is its limit in sentences."""

    module: str
    baseline: bool = True
    takes: tuple[str, ...] = ()
    most: int | None = None


SUMMARY_METHODS = {
    "cover": Method("cover", baseline=False, takes=("exact",)),
    "lin": Method("lin", baseline=False, takes=("lambda_",)),
    "non": Method("non", baseline=False, takes=("gamma", "solver")),
    "random": Method("baselines.chance"),
    "lead": Method("baselines.lead"),
    "lsa": Method("baselines.lsa", most=200_000),
    "clusterhits": Method("baselines.clusterhits", most=50_000),
    "snmf": Method("baselines.snmf", most=50_000),
    "lexrank": Method("baselines.lexrank", most=20_000),
}
COMPARISON_METHODS = {
    "dss": Method("dss", baseline=False, takes=("alpha", "lambda_")),
    "nmf1": Method("baselines.nmf1", most=50_000),
    "kmeans": Method("baselines.kmeans", most=50_000),
    "lsa": SUMMARY_METHODS["lsa"],
    "leadbase": SUMMARY_METHODS["lead"],
    "center": Method("baselines.center"),
    "nmf2": Method("baselines.nmf2", most=50_000),
    "random": SUMMARY_METHODS["random"],
}


@dataclass(frozen=True)
class Tuning:
    """A method's own parameters. None leaves the choice to the method."""

    paper: bool = False
    seed: int = 0
    lambda_: float | None = None
    gamma: float | None = None
    alpha: float | None = None
    solver: str | None = None
    exact: bool | None = None

    def __post_init__(self) -> None:
        whole_number("seed", self.seed, 0, MOST_SEED)
        for name in ("lambda_", "gamma", "alpha"):
            if getattr(self, name) is not None:
                check_parameter(name.rstrip("_"), getattr(self, name))
        if self.solver is not None:
            check_choice("solver", self.solver, NON_SOLVERS)


def choose(name: str, table: Mapping[str, Method], tuning: Tuning, focused: bool) -> Method:
    """Look a method up, refusing options that it would ignore."""
    check_choice("method", name, table)
    method = table[name]
    for field in fields(tuning):
        if field.default is None and getattr(tuning, field.name) and field.name not in method.takes:
            raise UsageError(f"--{field.name.rstrip('_')} does not apply to --method {name}")
    if focused and (method.baseline or tuning.paper):
        what = f"the baseline {name}" if method.baseline else "--paper"
        raise UsageError(f"--query and --known are our additions, and do not apply to {what}")
    return method
