"""The points that documents make: their sentences, cut again where one turns to something else."""

import re
from dataclasses import dataclass

import numpy as np

from dsdr_cli.arrays import Indices
from dsdr_cli.languages.profile import in_any_language
from dsdr_cli.languages.scripts import count_words, is_unspaced
from dsdr_cli.text.corpus import Corpus

_FEWEST_WORDS = 3  # on each side of a cut
_NOT_WORD = re.compile(r"[\W_]+")
_NO_ANSWER = frozenset(_NOT_WORD.sub("", phrase) for phrase in in_any_language("non_answers"))


@dataclass(frozen=True)
class Points:
    """Point i is `texts[wordings[i]]`, and is part of the corpus's sentence `sentences[i]`."""

    texts: list[str]
    wordings: Indices
    sentences: Indices


def find_points(corpus: Corpus) -> Points:
    """A record is all somebody's answer. Of any other document only the prose counts."""
    contrasts = corpus.language.profile.contrasts
    turns = (re.escape(c) if is_unspaced(c) else rf" {re.escape(c)}\b" for c in contrasts)
    turn = re.compile("|".join(["[;；]", *turns]))
    has_prose = np.bincount(corpus.owners, corpus.prose, len(corpus.documents)) > 0
    short = np.array([d.record is not None or d.lines is None for d in corpus.documents])
    fallback = (short & ~has_prose)[corpus.owners] & ~corpus.spoken
    texts: dict[str, int] = {}
    wordings, sentences = [], []
    for index in np.flatnonzero(corpus.prose | fallback).tolist():
        text = corpus.texts[index]
        if len(text) < 40 and _NOT_WORD.sub("", text.lower()) in _NO_ANSWER:
            continue
        parts = turn.split(text)
        if len(parts) > 1 and min(map(count_words, parts)) < _FEWEST_WORDS:
            parts = [text]
        wordings += [texts.setdefault(part.strip(), len(texts)) for part in parts]
        sentences += [index] * len(parts)
    return Points(
        list(texts), np.array(wordings, dtype=np.int64), np.array(sentences, dtype=np.int64)
    )
