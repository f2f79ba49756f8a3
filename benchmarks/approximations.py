"""What the shortcuts for large inputs cost: coverage for summaries, accuracy for comparisons.

Run `python -m benchmarks.approximations FOLDER GROUPS`, on a folder of real text and a file of
records with the fields `group` and `text`, some 10,000 sentences or more.
"""

import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from unittest.mock import patch

from benchmarks import inputs
from dsdr_cli import Document, summarize
from dsdr_cli.evaluation.comparisons import Groups, evaluate_comparisons
from dsdr_cli.read.groups import read_groups
from dsdr_cli.text.build import build_corpus

# Each shortcut: a size of input and a budget that bring it in, and the limits that rule it.
SHORTCUTS = {
    "pooled targets, shortlist": (
        10_000,
        250,
        ["reduction.MOST_TARGETS", "reduction.MOST_CANDIDATES", "cover.MOST_CANDIDATES"],
    ),
    "parts": (3000, 5000, ["run._MOST_PICKS"]),
}
_PASSAGE = 3  # sentences


def main(folder: Path, records: Path) -> None:
    real = inputs.real_sentences(folder)
    print("| shortcut | input | words | method | with | without |")
    print("| --- " * 6 + "|")
    for name, (size, words, limits) in SHORTCUTS.items():
        text = " ".join(inputs.sentences(real, size))
        for method in ("cover", "lin", "non"):
            label = f"{name} | {size:,} sentences | {words:,} | {method}"
            _report(label, partial(_coverage, text, method, words), limits)
    groups: Groups = read_groups([str(records)], {"group_by": "group"})
    passages: Groups = {name: _passages(documents) for name, documents in groups.items()}
    for name, documents, words, limit in [
        ("shortlist", groups, 100, "dss.MOST_CANDIDATES"),
        ("pooled documents", passages, 100, "dss._MOST_SAMPLES"),
        ("no conditioning past 1,000 picks", groups, 20_000, "dss._MOST_CONDITIONED"),
    ]:
        label = f"{name} | {sum(map(len, documents.values())):,} documents | {words:,} | dss"
        _report(label, partial(_accuracy, documents, words), [limit])


def _report(label: str, measure: Callable[[], float], limits: Sequence[str]) -> None:
    quick = measure()
    with ExitStack() as lifted:
        for limit in limits:
            lifted.enter_context(patch(f"dsdr_cli.solvers.{limit}", 10**9))
        print(f"| {label} | {quick:.1%} | {measure():.1%} |")


def _coverage(text: str, method: str, words: int) -> float:
    return summarize(text, method=method, words=words).coverage or 0


def _accuracy(groups: Groups, words: int) -> float:
    report = evaluate_comparisons(groups, {"dss": {"words": words}})
    if report["failures"]:
        sys.exit(report["failures"][0]["error"])
    return float(report["methods"]["dss"]["accuracy"])


def _passages(documents: Sequence[Document]) -> list[Document]:
    texts = build_corpus(documents).texts
    return [Document(" ".join(texts[k : k + _PASSAGE])) for k in range(0, len(texts), _PASSAGE)]


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]))
