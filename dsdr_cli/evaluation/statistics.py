"""Intervals and paired tests over topics."""

from collections.abc import Sequence

import numpy as np
from scipy import stats


def interval(values: Sequence[float]) -> tuple[float, float] | None:
    """Student's 95% interval for the mean of scores from 0 to 1; None for a single score."""
    if len(values) < 2:
        return None
    mean = float(np.mean(values))
    half = float(stats.t.ppf(0.975, len(values) - 1) * np.std(values, ddof=1) / len(values) ** 0.5)
    return max(mean - half, 0.0), min(mean + half, 1.0)


def paired_p(a: Sequence[float], b: Sequence[float]) -> float | None:
    """The two-sided p-value of a paired t-test; None for a single pair."""
    if len(a) < 2:
        return None
    differences = np.subtract(a, b)
    if np.ptp(differences) < 1e-12:  # no variance, so t is 0/0 or infinite
        return float(abs(differences[0]) < 1e-12)
    return float(stats.ttest_rel(a, b).pvalue)
