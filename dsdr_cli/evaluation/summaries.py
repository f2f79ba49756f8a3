"""Methods side by side against reference summaries."""

import logging
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from statistics import fmean
from typing import Any

from dsdr_cli.batch.workers import in_processes
from dsdr_cli.errors import DsdrError, InputError
from dsdr_cli.evaluation.rouge import METRICS, Score, rouge
from dsdr_cli.evaluation.statistics import interval, paired_p
from dsdr_cli.model import Document, Topic
from dsdr_cli.pick.request import Options, summary_request
from dsdr_cli.summary import summarize
from dsdr_cli.text.segment import Segmenter

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Scoring:
    """`split` puts each sentence of a given text on its own line, as ROUGE-L needs."""

    stem: bool = True
    split: bool = True
    queries: bool = True

    def lines(self, text: str) -> str:
        if not self.split:
            return text
        cuts = [0, *[segment.start for segment in Segmenter("en")(Document(text))][1:], len(text)]
        return "\n".join(" ".join(text[a:b].split()) for a, b in pairwise(cuts))

    def score(self, summary: str, references: Sequence[str]) -> dict[str, Score]:
        """Score a summary that came from elsewhere."""
        return rouge(self.lines(summary), list(map(self.lines, references)), self.stem)


@dataclass(frozen=True)
class Trial:
    """One method on one topic. A failure scores zero."""

    scores: Mapping[str, Score] = field(
        default_factory=lambda: dict.fromkeys(METRICS, Score(0, 0, 0))
    )
    seconds: float | None = None
    error: str | None = None


def evaluate_summaries(
    topics: Sequence[Topic],
    methods: Mapping[str, Options],
    outside: Mapping[str, Mapping[str, str]],
    scoring: Scoring,
    against: str,
    jobs: int = 1,
) -> dict[str, Any]:
    """The report that `dsdr evaluate` prints. `outside` maps other tools to their summaries."""
    trials: dict[str, list[Trial]] = {name: [] for name in (*methods, *outside)}
    for name, summaries in outside.items():
        if summaries.keys().isdisjoint(str(topic.id) for topic in topics):
            raise InputError(f"{name}: no summary is named for a topic, such as {topics[0].id!r}")
    results = in_processes(partial(_try_methods, methods, scoring), topics, jobs)
    for number, (topic, found) in enumerate(zip(topics, results, strict=True), 1):
        _log.info("Scored topic %d of %d", number, len(topics))
        for name, summaries in outside.items():
            text = summaries.get(str(topic.id))
            missing = Trial(error="no summary was given")
            found[name] = missing if text is None else Trial(scoring.score(text, topic.references))
        for name, trial in found.items():
            trials[name].append(trial)
    return {
        "against": against,
        "methods": {name: _aggregate(rows, trials[against]) for name, rows in trials.items()},
        "topics": [
            {"id": topic.id, "methods": {name: _row(rows[k]) for name, rows in trials.items()}}
            for k, topic in enumerate(topics)
        ],
        "failures": [
            {"method": name, "topic": topic.id, "error": trial.error}
            for name, rows in trials.items()
            for topic, trial in zip(topics, rows, strict=True)
            if trial.error
        ],
    }


def _try_methods(
    methods: Mapping[str, Options], scoring: Scoring, topic: Topic
) -> dict[str, Trial]:
    references, trials = list(map(scoring.lines, topic.references)), {}
    for name, options in methods.items():
        focused = scoring.queries and not summary_request(options).plain
        asked: Options = {**options, "query": topic.query if focused else None}
        known = topic.known if focused and topic.known else None
        started = time.perf_counter()
        try:
            summary = summarize(topic.documents, known=known, evidence=False, **asked)
        except DsdrError as error:
            trials[name] = Trial(error=str(error))
        else:
            seconds = time.perf_counter() - started
            trials[name] = Trial(rouge(summary.text, references, scoring.stem), seconds)
    return trials


def _row(trial: Trial) -> dict[str, Any]:
    scores = {metric: score._asdict() for metric, score in trial.scores.items()}
    return {**scores, "error": trial.error} if trial.error else scores


def _aggregate(trials: list[Trial], rival: list[Trial]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for metric in METRICS:
        precision, recall, f = zip(*(trial.scores[metric] for trial in trials), strict=True)
        theirs = [trial.scores[metric].f for trial in rival]
        found[metric] = {
            **Score(fmean(precision), fmean(recall), fmean(f))._asdict(),
            "interval": interval(f),
            "p": None if trials is rival else paired_p(f, theirs),
        }
    timed = [trial.seconds for trial in trials if trial.seconds is not None]
    found["seconds_per_topic"] = fmean(timed) if timed else None
    found["failed"] = sum(trial.error is not None for trial in trials)
    return found
