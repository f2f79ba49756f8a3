"""Speed and memory. Rows that share runs are measured together, in the same rounds."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from benchmarks import inputs, peers, timing
from benchmarks.data import Data
from benchmarks.page import Table
from benchmarks.targets import HEADER, absent, memory, ratio
from benchmarks.timing import Cost, Run

_ROUNDS = 3
_GROWTH = 13  # times as long, for ten times the input

Rows = Iterator[list[str]]


@dataclass(frozen=True)
class Bench:
    data: Data
    scratch: Path
    real: list[str]

    def prose(self, size: int) -> list[str]:
        return inputs.sentences(self.real, self.data.scaled(size))

    def queries(self, size: int) -> list[str]:
        real = [record["text"] for record in self.data.records("themes/banking_all")]
        return inputs.sentences(real, self.data.scaled(size))

    def rounds(self, runs: dict[str, Run], count: int = _ROUNDS) -> dict[str, list[Cost]]:
        return timing.rounds(runs, min(count, self.data.limit or count))


def speed(data: Data) -> Iterator[Table]:
    real, rows = inputs.real_sentences(data), [HEADER]
    for measure in (_start_up, _lexrank, _large, _groups, _themes, _diff, _million, _bertopic):
        with tempfile.TemporaryDirectory() as scratch:
            rows += measure(Bench(data, Path(scratch), real))
        yield rows


def _dsdr(*arguments: object) -> Run:
    return partial(timing.python, "-m", "dsdr_cli", *arguments)


def _peer(name: str, lines: Path) -> Run:
    return partial(timing.python, "-m", peers.__name__, name, lines)


def _importing(modules: str) -> Run:
    return partial(timing.python, "-c", f"import {modules}")


def _start_up(bench: Bench) -> Rows:
    """These runs are short, and so both noisier and cheaper to repeat."""
    costs = bench.rounds({"--help": _dsdr("--help"), "Click": _importing("click")}, 15)
    yield ratio("`--help` / importing Click", costs["--help"], costs["Click"], 1.9)
    short = inputs.write_documents(bench.scratch / "short", bench.real[:30], 1)
    imports = _importing("nltk, sklearn.feature_extraction.text")
    costs = bench.rounds({"a short file": _dsdr("summarize", short), "imports": imports}, 5)
    what = "a short file / importing NLTK and scikit-learn"
    yield ratio(what, costs["a short file"], costs["imports"], 1.15)


def _lexrank(bench: Bench) -> Rows:
    what, target = "sumy's LexRank / `summarize`, 1,000 sentences, in process", 75
    if not find_spec("sumy"):
        yield absent(what, "sumy", target)
        return
    text = [*bench.real[-peers.WARM_UP :], *bench.prose(1000)]
    lines = inputs.write_lines(bench.scratch / "lines.txt", text)
    timed = partial(timing.self_timed, "-m", peers.__name__)
    costs = bench.rounds({name: partial(timed, name, lines) for name in ("lexrank", "dsdr")})
    yield ratio(what, costs["lexrank"], costs["dsdr"], target, floor=True)


def _large(bench: Bench) -> Rows:
    text = bench.prose(100_000)
    large = inputs.write_documents(bench.scratch / "large", text)
    tenth = inputs.write_documents(bench.scratch / "tenth", bench.prose(10_000))
    records = inputs.write_records(bench.scratch / "records.csv", text)
    costs = bench.rounds(
        {
            "one-line records": _dsdr("summarize", records),
            "vectorizer": _peer("vectorizer", inputs.write_lines(bench.scratch / "lines", text)),
            "four documents": _dsdr("summarize", large),
            "summarize a tenth": _dsdr("summarize", tenth),
            "compare": _dsdr("compare", large),
            "compare a tenth": _dsdr("compare", tenth),
        }
    )
    for shape, target in (("four documents", 1.5), ("one-line records", 2)):
        what = f"`summarize`, 100,000 sentences in {shape}"
        yield ratio(f"{what} / the bare vectorizer", costs[shape], costs["vectorizer"], target)
        yield memory(f"{what}: memory", costs[shape], 0.7)
    for command, run in (("summarize", "four documents"), ("compare", "compare")):
        what = f"`{command}`, 100,000 sentences / 10,000"
        yield ratio(what, costs[run], costs[f"{command} a tenth"], _GROWTH)


def _groups(bench: Bench) -> Rows:
    text, runs = bench.prose(20_000), {}
    for count in (500, 50):
        groups = max(2, bench.data.scaled(count))
        records = inputs.write_records(bench.scratch / f"{count}.csv", text, groups)
        runs[f"{count} groups"] = _dsdr("compare", records, "--group-by", "group")
    costs = bench.rounds(runs)
    what = "`compare`, 20,000 sentences in 500 groups / in 50"
    yield ratio(what, costs["500 groups"], costs["50 groups"], 5)


def _themes(bench: Bench) -> Rows:
    sizes = (10_000, 100_000)
    runs: dict[str, Run] = {}
    for size in sizes[::-1]:
        records = inputs.write_records(bench.scratch / f"{size}.csv", bench.queries(size))
        runs |= {f"{name} {size}": _dsdr(name, records) for name in ("summarize", "themes")}
    costs = bench.rounds(runs)
    for size in sizes:
        ours = costs[f"themes {size}"]
        yield ratio(f"`themes` / `summarize`, {size:,} rows", ours, costs[f"summarize {size}"], 4)
        yield memory(f"`themes`, {size:,} rows: memory", ours, 2)
    few, many = (costs[f"themes {size}"] for size in sizes)
    yield ratio("`themes`, 100,000 rows / 10,000", many, few, _GROWTH)


def _diff(bench: Bench) -> Rows:
    def versions(size: int) -> list[Path]:
        old = bench.prose(size)
        return [
            inputs.write_documents(bench.scratch / f"{name}{size}", text, 1) / "0.txt"
            for name, text in (("old", old), ("new", inputs.edited(old)))
        ]

    large = versions(50_000)
    costs = bench.rounds(
        {
            "summarize both": _dsdr("summarize", *large),
            "diff": _dsdr("diff", *large),
            "diff a tenth": _dsdr("diff", *versions(5000)),
        }
    )
    what = "`diff`, two texts of 50,000 sentences"
    yield ratio(f"{what} / `summarize` on both", costs["diff"], costs["summarize both"], 2)
    yield ratio(f"{what} / of 5,000", costs["diff"], costs["diff a tenth"], _GROWTH)


def _million(bench: Bench) -> Rows:
    huge = inputs.write_documents(bench.scratch / "huge", bench.prose(1_000_000))
    costs = bench.rounds({"a million": _dsdr("summarize", huge)}, 1)
    what = "`summarize`, 1,000,000 sentences in four documents: memory"
    yield memory(what, costs["a million"], 2.5)


def _bertopic(bench: Bench) -> Rows:
    what, target = "BERTopic with its encoder / `themes`, 10,000 rows", 10
    if not find_spec("bertopic"):
        yield absent(what, "BERTopic", target)
        return
    text = bench.queries(10_000)
    runs = {
        "BERTopic": _peer("bertopic", inputs.write_lines(bench.scratch / "lines.txt", text)),
        "themes": _dsdr("themes", inputs.write_records(bench.scratch / "rows.csv", text)),
    }
    costs = bench.rounds(runs, 1)
    yield ratio(what, costs["BERTopic"], costs["themes"], target, floor=True)
