"""How well themes agree with a column of labels."""

import time
from collections import Counter
from collections.abc import Sequence
from typing import Any

from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score

from dsdr_cli.errors import InputError
from dsdr_cli.fields.scope import check_known
from dsdr_cli.fields.values import folded
from dsdr_cli.model import Document
from dsdr_cli.themes import find_themes


def evaluate_themes(documents: Sequence[Document], field: str, **options: Any) -> dict[str, Any]:
    """Each labelled document's main theme is scored. One with no theme is a theme of its own."""
    check_known(field, "--labels", documents)
    labels = {k: folded(label) for k, d in enumerate(documents) if (label := d.fields.get(field))}
    if len(set(labels.values())) < 2:
        raise InputError(f"--labels {field} needs two or more different labels")
    started = time.perf_counter()
    result = find_themes(documents, **options)
    seconds = time.perf_counter() - started
    if len(result.assignments) != len(documents):
        raise InputError("there are too few labelled documents to score")
    given = list(labels.values())
    found = [(*result.assignments[k], -1 - k)[0] for k in labels]
    pairs = Counter(pair for pair in zip(found, given, strict=True) if pair[0] >= 0)
    majorities = {theme: count for (theme, _), count in reversed(pairs.most_common())}
    return {
        "documents": len(labels),
        "labels": len(set(given)),
        "themes": len(result.themes),
        "adjusted_rand": float(adjusted_rand_score(given, found)),
        "mutual_information": float(normalized_mutual_info_score(given, found)),
        "purity": sum(majorities.values()) / max(pairs.total(), 1),
        "unassigned": 1 - pairs.total() / len(labels),
        "seconds": seconds,
        "failures": [],
    }
