"""How well a comparison tells groups apart, measured with no references.

Half of each group is summarized, and each unseen document goes to the nearest summary. Then the
halves change places.
"""

import logging
import time
from collections.abc import Mapping, Sequence
from functools import partial
from statistics import fmean
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from dsdr_cli.batch.workers import in_processes
from dsdr_cli.comparison import compare
from dsdr_cli.errors import DsdrError, InputError
from dsdr_cli.features.terms import Analyzer
from dsdr_cli.languages.language import named
from dsdr_cli.model import Document
from dsdr_cli.pick.request import Options

Groups = Mapping[str, Sequence[Document]]
_log = logging.getLogger(__name__)


def evaluate_comparisons(
    groups: Groups, methods: Mapping[str, Options], jobs: int = 1
) -> dict[str, Any]:
    """The report that `dsdr evaluate --groups` prints."""
    small = [name for name, documents in groups.items() if len(documents) < 2]
    if small or len(groups) < 2:
        found = f"group {small[0]} has one document" if small else "there is one group"
        raise InputError(f"{found}; evaluation needs two or more groups of two or more documents")
    report: dict[str, Any] = {"groups": len(groups), "methods": {}, "failures": []}
    tasks = [(options, half) for options in methods.values() for half in (0, 1)]
    results = in_processes(partial(_try_half, groups), tasks, jobs)
    for name in methods:
        _log.info("Scoring %s", name)
        halves = [next(results), next(results)]
        errors = [(k, half.pop("error")) for k, half in enumerate(halves, 1) if "error" in half]
        report["methods"][name] = {key: fmean(half[key] for half in halves) for key in halves[0]}
        report["failures"] += [
            {"method": name, "topic": f"half {k}", "error": e} for k, e in errors
        ]
    list(results)  # lets the workers go
    return report


def _try_half(groups: Groups, task: tuple[Options, int]) -> dict[str, Any]:
    options, half = task
    seen = {name: documents[half::2] for name, documents in groups.items()}
    started = time.perf_counter()
    try:
        result = compare(seen, evidence=False, **options)
    except DsdrError as error:
        return {"accuracy": 0, "groups_covered": 0, "seconds": 0, "error": str(error)}
    seconds = time.perf_counter() - started
    summaries = [" ".join(s.text for s in group.sentences) for group in result.groups.values()]
    vectorizer = TfidfVectorizer(analyzer=Analyzer(named(result.language)).words, sublinear_tf=True)
    vectorizer.fit(document.text for documents in seen.values() for document in documents)
    centres = vectorizer.transform(summaries)
    covered = np.array(list(map(bool, summaries)))
    recalls = []
    for number, documents in enumerate(groups.values()):
        unseen = vectorizer.transform(document.text for document in documents[1 - half :: 2])
        nearness = (unseen @ centres.T).toarray()
        # A tie is shared, so that a group gains nothing by coming first.
        nearest = (nearness == nearness.max(axis=1, keepdims=True)) & covered
        recalls.append(np.mean(nearest[:, number] / np.maximum(nearest.sum(axis=1), 1)))
    return {"accuracy": fmean(recalls), "groups_covered": int(covered.sum()), "seconds": seconds}
