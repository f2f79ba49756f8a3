"""Measure every speed and memory target, and print a Markdown table."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import click
import numpy as np
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

from benchmarks import inputs, timing
from dsdr_cli import Budget, Document, summarize
from dsdr_cli.features.weights import plain_weights
from dsdr_cli.languages.language import stemmer
from dsdr_cli.languages.scripts import tokens
from dsdr_cli.match.relevance import Relevance
from dsdr_cli.pick.analysis import analyse
from dsdr_cli.pick.eligibility import judge
from dsdr_cli.pick.setting import Setting
from dsdr_cli.solvers import multiplicative
from dsdr_cli.solvers.group_lasso import GroupLasso
from dsdr_cli.solvers.reduction import reduce
from dsdr_cli.text.build import build_corpus

METHODS = ("cover", "lin", "non")
_VECTORIZER = """
import sys
from sklearn.feature_extraction.text import TfidfVectorizer
TfidfVectorizer(ngram_range=(1, 2)).fit_transform(open(sys.argv[1], encoding="utf-8"))
"""


class Row(NamedTuple):
    """`value` should be at most `target`, or at least that if `floor` is set."""

    what: str
    detail: str
    value: float
    target: float
    unit: str = "×"
    floor: bool = False

    def __str__(self) -> str:
        met = self.value >= self.target if self.floor else self.value <= self.target
        goal = (
            f"{'≥' if self.floor else '≤'} {self.target:g} {self.unit}{'' if met else ', missed'}"
        )
        return f"| {self.what} | {self.detail} | {self.value:.3g} {self.unit} | {goal} |"


def ratio(what: str, a: float, b: float, target: float, floor: bool = False) -> Row:
    return Row(what, f"{a:.3g} s / {b:.3g} s", a / b, target, floor=floor)


def start_up(real: list[str], scratch: Path) -> Iterator[Row]:
    click_alone = timing.python("-c", "import click", repeats=10).seconds
    yield ratio(
        "`--help` / importing click", timing.dsdr("--help", repeats=10).seconds, click_alone, 3
    )
    short = inputs.write_documents(scratch / "short", real[:30], 1)
    imports = timing.python("-c", "import nltk, sklearn.feature_extraction.text", repeats=7)
    run = timing.dsdr("summarize", short, repeats=7)
    yield ratio("a short file / importing NLTK and scikit-learn", run.seconds, imports.seconds, 1.3)


def lexrank(real: list[str], scratch: Path) -> Iterator[Row]:
    text = inputs.sentences(real, 1000)
    theirs = LexRankSummarizer(Stemmer("english"))
    theirs.stop_words = get_stop_words("english")
    # sumy's own tokenizer needs a download, so it is given the sentences ready split.
    tokenizer = SimpleNamespace(to_words=tokens)
    document = ObjectDocumentModel([Paragraph([Sentence(s, tokenizer) for s in text])])
    peer = timing.call(partial(theirs, document, 10), repeats=5)
    for method in METHODS:
        ours = timing.call(partial(_afresh, " ".join(text), method), repeats=5)
        yield ratio(f"sumy's LexRank / {method}, 1,000 sentences", peer, ours, 25, floor=True)


def _afresh(text: str, method: str) -> None:
    stemmer.cache_clear()  # sumy gets no help from an earlier run either
    summarize(text, method=method)


def solvers(real: list[str], scratch: Path) -> Iterator[Row]:
    text = " ".join(inputs.sentences(real, 1000))
    mu = float(summarize(text, method="non", paper=True).parameters["gamma"]) ** 0.5
    analysis = analyse(build_corpus([Document(text)]))
    every = np.ones(len(analysis.corpus), dtype=bool)
    groups = np.zeros(len(every), dtype=np.int64)
    setting = Setting(
        judge(analysis, every, True),
        plain_weights(analysis.terms, every),
        every,
        groups,
        Relevance(np.zeros(len(every))),
    )
    lasso = GroupLasso(reduce(setting.pose(Budget(words=250)), exact=True))
    slow = timing.call(partial(multiplicative.solve, lasso, mu, 1e-6), repeats=5)
    quick = timing.call(partial(lasso.solve, mu, None, 1e-6), repeats=5)
    yield ratio("multiplicative / working set, to a gap of 1e-6", slow, quick, 50, floor=True)


def scale(real: list[str], scratch: Path, sizes: tuple[int, ...]) -> Iterator[Row]:
    before: dict[str, float] = {}
    for size in sizes:
        text = inputs.sentences(real, size)
        huge = inputs.write_documents(scratch / f"huge{size}", text)
        reviews = inputs.write_reviews(scratch / f"reviews{size}.csv", text)
        runs = {f"{m}, 4 documents": ["summarize", huge, "-m", m] for m in METHODS}
        runs["dss, 4 documents"] = ["compare", huge]
        if size == 100_000:
            runs |= {f"{m}, one-line records": ["summarize", reviews, "-m", m] for m in METHODS}
            runs |= {
                f"dss, records in {n} groups": ["compare", reviews, "--group-by", f"of{n}"]
                for n in (2, 50)
            }
            (scratch / "lines.txt").write_text("\n".join(text), encoding="utf-8")
            bare = timing.python("-c", _VECTORIZER, scratch / "lines.txt", repeats=2).seconds
        for name, arguments in runs.items():
            cost, what = timing.dsdr(*arguments), f"{size:,} sentences, {name}"
            if size == 100_000:
                yield ratio(f"{what} / the bare vectorizer", cost.seconds, bare, 4)
            if name in before:
                yield ratio(f"{what} / a tenth as many", cost.seconds, before[name], 13)
            if size >= 100_000:
                yield Row(f"{what}: memory", "", cost.gigabytes, 1 if size == 100_000 else 8, "GB")
            before[name] = cost.seconds


def batch(real: list[str], scratch: Path) -> Iterator[Row]:
    jobs = inputs.write_documents(scratch / "jobs", inputs.sentences(real, 200_000), 1000)
    one, two = (timing.dsdr("batch", jobs, "--jobs", n, repeats=3).seconds for n in (1, 2))
    yield ratio("batch of 1,000 files, one process / two", one, two, 1.6, floor=True)


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--quick", is_flag=True, help="Leave out the runs on a million sentences.")
@click.option("--only", type=click.Choice(["start-up", "lexrank", "solvers", "scale", "batch"]))
def main(folder: Path, quick: bool, only: str | None) -> None:
    """FOLDER holds real English text, in any format that dsdr reads."""
    real = inputs.real_sentences(folder)
    sizes = (10_000, 100_000) if quick else (10_000, 100_000, 1_000_000)
    parts: dict[str, Callable[[list[str], Path], Iterator[Row]]] = {
        "start-up": start_up,
        "lexrank": lexrank,
        "solvers": solvers,
        "scale": partial(scale, sizes=sizes),
        "batch": batch,
    }
    print(f"The folder has {len(real):,} real sentences. Any more that a row needs are generated.")
    print("\n| measure | times | result | target |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        for name in [only] if only else parts:
            for row in parts[name](real, Path(scratch)):
                print(row, flush=True)


if __name__ == "__main__":
    main()
