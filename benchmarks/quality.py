"""How good the results are, against what people wrote or labelled."""

import csv
import random
from collections.abc import Iterable, Iterator, Sequence
from importlib.util import find_spec
from statistics import fmean
from typing import Any

import click

from benchmarks.data import MODEL, SUMMARY_SETS, Data, Groups, Record, texts
from benchmarks.page import Table
from dsdr_cli import Document, summarize
from dsdr_cli.evaluation.comparisons import evaluate_comparisons
from dsdr_cli.evaluation.rouge import rouge
from dsdr_cli.evaluation.themes import evaluate_themes

_METHODS = ("cover", "lin", "non", "lexrank", "lead", "random")
# Sets outside the mean: the budget, and the methods that run on each.
_OTHER_SETS = {"squality_query": (200, _METHODS[:3]), "qmsum": (120, ("cover", "lead", "random"))}
_GROUP_SETS = ("review_categories", "vacuum_models", "tv_models", "sotu_party", "federalist")
_COMPARERS = ("dss", "center", "random")
_HALVINGS = 6
_GROUP_WORDS = 100
_QUESTION_SETS = ("xquad_en", "xquad_de", "xquad_zh", "policies")
_ENGLISH = ("xquad_en", "policies")
_ANSWER_MEASURES = ("answer in 1", "answer in 3", "answerable doubted", "unanswerable noticed")
_THEME_SETS = ("banking", "arguments")


def _percent(values: Iterable[float]) -> str:
    found = list(values)
    return f"{100 * fmean(found):.1f}" if found else ""


def _models() -> dict[str, str | None]:
    """By their names in a table."""
    if find_spec("sentence_transformers"):
        return {"none": None, MODEL.partition("/")[2]: MODEL}
    click.echo("the rows with a model are left out; install the extra 'models'", err=True)
    return {"none": None}


def summaries(data: Data) -> Iterator[Table]:
    sets = {name: (words, _METHODS) for name, words in SUMMARY_SETS.items()} | _OTHER_SETS
    topics = {name: data.sample(f"sets/{name}") for name in sets}
    work = {
        (name, method): [(topic, method, words) for topic in topics[name]]
        for name, (words, methods) in sets.items()
        for method in methods
    }
    means = {key: _means(scores) for key, scores in data.spread(_rouge, work).items()}
    means |= {("", m): _means([means[name, m] for name in SUMMARY_SETS]) for m in _METHODS}

    def cells(name: str) -> list[str]:
        return [" / ".join(f"{100 * f:.1f}" for f in means.get((name, m), ())) for m in _METHODS]

    rows = [[name, str(len(topics[name])), str(sets[name][0]), *cells(name)] for name in sets]
    rows.insert(len(SUMMARY_SETS), ["**mean of the above**", "", "", *cells("")])
    yield [["set", "topics", "words", *_METHODS], *rows]


def _means(rows: Sequence[Sequence[float]]) -> list[float]:
    return [fmean(column) for column in zip(*rows, strict=True)]


def _rouge(topic: Record, method: str, words: int) -> list[float]:
    summary = summarize(
        texts(topic), method=method, words=words, query=topic.get("query"), evidence=False
    )
    scores = rouge(summary.text, topic["references"])
    return [scores["rouge-1"].f, scores["rouge-2"].f]


def comparisons(data: Data) -> Iterator[Table]:
    sets = {name: data.groups(name) for name in _GROUP_SETS}
    seeds = range(_HALVINGS)[: data.limit]
    work = {
        (name, method): [(_shuffled(groups, seed), method) for seed in seeds]
        for name, groups in sets.items()
        for method in _COMPARERS
    }
    scores = data.spread(accuracy, work)
    scores |= {("", m): _means([scores[name, m] for name in sets]) for m in _COMPARERS}

    def cells(name: str) -> list[str]:
        found = [scores[name, method] for method in _COMPARERS]
        return [f"{_percent(s)} ({100 * min(s):.1f} to {100 * max(s):.1f})" for s in found]

    yield [
        ["set", "groups", "documents", *_COMPARERS],
        *([n, str(len(g)), str(sum(map(len, g.values()))), *cells(n)] for n, g in sets.items()),
        ["**mean**", "", "", *cells("")],
    ]


def _shuffled(groups: Groups, seed: int) -> Groups:
    chance = random.Random(seed)
    return {name: chance.sample(documents, len(documents)) for name, documents in groups.items()}


def accuracy(groups: Groups, method: str, words: int = _GROUP_WORDS) -> float:
    report = evaluate_comparisons(groups, {method: {"method": method, "words": words}})
    if report["failures"]:
        raise click.ClickException(f"{method} failed: {report['failures'][0]['error']}")
    return float(report["methods"][method]["accuracy"])


def questions(data: Data) -> Iterator[Table]:
    rows = [["set", "model", "answerable", "unanswerable", *_ANSWER_MEASURES]]
    for label, model in _models().items():
        work = {
            name: [
                (texts(collection), question, model)
                for collection in data.sample(f"questions/{name}")
                for question in collection["questions"][: data.limit]
            ]
            for name in (_ENGLISH if model else _QUESTION_SETS)
        }
        for name, outcomes in data.spread(ask, work).items():
            columns = [[found[m] for found in outcomes if m in found] for m in _ANSWER_MEASURES]
            counts = (str(len(columns[k])) for k in (0, -1))
            rows.append([name, label, *counts, *map(_percent, columns)])
        yield rows


def ask(documents: list[str], question: Record, model: str | None) -> dict[str, bool]:
    """The measures that apply to this question."""
    summary = summarize(
        documents, query=question["question"], sentences=3, model=model, evidence=False
    )
    doubted = summary.answered is False
    if not question["answers"]:
        return {_ANSWER_MEASURES[-1]: doubted}
    ranks = {
        sentence.rank
        for sentence in summary.sentences
        for document, start, end in question["answers"]
        if sentence.document == document and max(start, sentence.start) < min(end, sentence.end)
    }
    return dict(zip(_ANSWER_MEASURES[:-1], (1 in ranks, bool(ranks), doubted), strict=True))


def sameness(data: Data) -> Iterator[Table]:
    pairs = list(csv.DictReader(data.lines("pairs.tsv"), delimiter="\t", quoting=csv.QUOTE_NONE))
    work: dict[str, list[tuple[Any, ...]]] = {}
    for pair in pairs:
        others = [other["first"] for other in pairs if other is not pair]
        work.setdefault(pair["relation"], []).append((pair["first"], pair["second"], others))
    found = data.spread(_verdicts, {name: tasks[: data.limit] for name, tasks in work.items()})
    yield [
        ["relation", "pairs", "called backing", "called known"],
        *(
            [name, str(len(verdicts)), *(str(sum(c)) for c in zip(*verdicts, strict=True))]
            for name, verdicts in found.items()
        ),
    ]


def _verdicts(first: str, second: str, others: list[str]) -> tuple[bool, bool]:
    everything = summarize([first, second, *others], ratio=1)
    links = {(s.document, place.document) for s in everything.sentences for place in s.also_in}
    return bool(links & {(0, 1), (1, 0)}), not summarize(second, known=first).sentences


def themes(data: Data) -> Iterator[Table]:
    sets, models = {name: data.sample(f"themes/{name}") for name in _THEME_SETS}, _models()
    work = {
        (name, label): [(collection, model) for collection in collections]
        for name, collections in sets.items()
        for label, model in models.items()
    }
    scores = data.spread(_agreement, work)
    rows = [["set", "collections", "texts", *(f"model: {label}" for label in models)]]
    for name, collections in sets.items():
        size = sum(len(collection["texts"]) for collection in collections)
        cells = (_percent(scores[name, label]) for label in models)
        rows.append([name, str(len(collections)), f"{size:,}", *cells])
    yield rows


def _agreement(collection: Record, model: str | None) -> float:
    documents = [
        Document(text, fields={} if label is None else {"label": str(label)})
        for text, label in zip(collection["texts"], collection["labels"], strict=True)
    ]
    return float(evaluate_themes(documents, "label", model=model)["adjusted_rand"])
