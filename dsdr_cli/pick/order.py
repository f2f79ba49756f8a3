"""The order in which picks are read."""

from dataclasses import replace

import numpy as np

from dsdr_cli.fields.clock import Clock, clock
from dsdr_cli.fields.dates import is_iso
from dsdr_cli.fields.derive import date_in_name
from dsdr_cli.model import Sentence
from dsdr_cli.pick.eligibility import Bar
from dsdr_cli.pick.setting import Setting


def arrange(
    setting: Setting, indices: list[int], scores: list[float], order: str, introduce: bool = False
) -> list[tuple[int, Sentence]]:
    """The picks with their ranks, by rank, by date or in the order of the sources.

    With `introduce`, the document whose first pick best introduces the subject comes first.
    """
    corpus = setting.analysis.corpus
    ranked = [
        (index, corpus.sentence(index, rank, score))
        for rank, (index, score) in enumerate(zip(indices, scores, strict=True), 1)
    ]
    if query := setting.relevance.query:
        ranked = [(index, replace(s, matches=query.marks(s.text))) for index, s in ranked]
    if order == "rank" or not ranked:
        return ranked
    if order == "date":
        return sorted(ranked, key=lambda pair: (_when(pair[1]), pair[0]))
    # Talk is read as it went, even where each message is a document.
    introduce = introduce and not corpus.spoken[indices].all()
    first = -1
    if introduce and len(corpus.documents) > 1:
        answers = setting.relevance.scores.any()
        first = corpus.owners[indices[0] if answers else _opener(setting, indices)]
    return sorted(ranked, key=lambda pair: (corpus.owners[pair[0]] != first, pair[0]))


def _when(sentence: Sentence) -> tuple[str, Clock]:
    """What has no date comes last. A file dated by its name, such as a recording, stays whole."""
    date: str = sentence.fields.get("date", "")
    if not is_iso(date):
        return "~", ()
    whole = sentence.record is None and date_in_name(sentence.source)
    return date, () if whole else clock(sentence.fields.get("time", ""))


def _opener(setting: Setting, indices: list[int]) -> int:
    """Of each document's first pick, the one that comes early and is most like the whole."""
    picks = np.sort(indices)
    firsts = picks[np.unique(setting.analysis.corpus.owners[picks], return_index=True)[1]]
    vectors, weights = setting.weights.vectors, setting.weights.prominence
    typical = vectors[firsts] @ (vectors.T @ setting.weights.targets)
    fitness = typical * weights[firsts] ** 2 * (setting.eligibility.bars[firsts] == Bar.NONE)
    # The given order stands unless another opening is clearly better.
    return int(firsts[np.argmax(fitness >= 0.8 * fitness.max())])
