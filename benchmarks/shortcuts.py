"""What the shortcuts for large inputs cost: each runs again with its limits lifted."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from unittest.mock import patch

from benchmarks import inputs
from benchmarks.data import Data
from benchmarks.page import Table
from benchmarks.quality import accuracy
from dsdr_cli import Document, summarize

_SHORTLIST = ("reduction.MOST_TARGETS", "reduction.MOST_CANDIDATES", "cover.MOST_CANDIDATES")
# A size of input and a budget that bring a shortcut in, and the constants that rule it.
_FOR_SUMMARIES = [
    ("a shortlist", "cover", 10_000, 250, _SHORTLIST),
    ("a shortlist and pooled targets", "lin", 10_000, 250, _SHORTLIST),
    ("parts", "cover", 3000, 5000, ("run._MOST_PICKS",)),
]
_PASSAGE = 3  # sentences

_Case = tuple[Callable[[], float], Sequence[str]]


def shortcuts(data: Data) -> Iterator[Table]:
    real = inputs.real_sentences(data)
    cases: dict[tuple[str, ...], _Case] = {}
    for name, method, size, words, limits in _FOR_SUMMARIES:
        text = inputs.sentences(real, data.scaled(size))
        row = (name, method, f"{len(text):,} sentences", f"{words:,}", "coverage")
        cases[row] = partial(_coverage, " ".join(text), method, words), limits
    speeches = data.groups("sotu_party")
    passages = {name: _passages(documents) for name, documents in speeches.items()}
    for name, groups, limit in [
        ("a shortlist", speeches, "dss.MOST_CANDIDATES"),
        ("pooled documents", passages, "dss._MOST_SAMPLES"),
    ]:
        row = (name, "dss", f"{sum(map(len, groups.values())):,} documents", "100", "accuracy")
        cases[row] = partial(accuracy, groups, "dss", 100), [limit]
    work = {row: [(measure, ()), (measure, lifted)] for row, (measure, lifted) in cases.items()}
    yield [
        ["shortcut", "method", "input", "words", "measure", "with", "without"],
        *([*row, *found] for row, found in data.spread(_measure, work).items()),
    ]


def _measure(measure: Callable[[], float], lifted: Sequence[str]) -> str:
    with ExitStack() as patches:
        for limit in lifted:
            patches.enter_context(patch(f"dsdr_cli.solvers.{limit}", 10**9))
        return f"{100 * measure():.1f}"


def _coverage(text: str, method: str, words: int) -> float:
    return summarize(text, method=method, words=words).coverage or 0


def _passages(documents: Sequence[Document]) -> list[Document]:
    text = [sentence for document in documents for sentence in inputs.split(document.text)]
    return [Document(" ".join(text[k : k + _PASSAGE])) for k in range(0, len(text), _PASSAGE)]
