"""What dsdr is timed against: `python -m benchmarks.peers NAME FILE`, with one text a line.

Each imports its own library, so that none pays for another's.
"""

import sys
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

WARM_UP = 30  # lines


def vectorizer(lines: list[str]) -> None:
    from sklearn.feature_extraction.text import TfidfVectorizer

    TfidfVectorizer(ngram_range=(1, 2)).fit_transform(lines)


def bertopic(lines: list[str]) -> None:
    """Its default encoder for English is all-MiniLM-L6-v2."""
    import_module("bertopic").BERTopic().fit_transform(lines)


def lexrank(lines: list[str]) -> None:
    import re

    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.nlp.stemmers import Stemmer
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.utils import get_stop_words

    summarizer = LexRankSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    # sumy's own tokenizer needs a download, so it is given the sentences ready split.
    tokenizer = SimpleNamespace(to_words=re.compile(r"\w+").findall)

    def run(text: list[str]) -> None:
        summarizer(ObjectDocumentModel([Paragraph([Sentence(s, tokenizer) for s in text])]), 10)

    _print_time(run, lines)


def dsdr(lines: list[str]) -> None:
    from dsdr_cli import summarize

    _print_time(lambda text: summarize(" ".join(text)), lines)


def _print_time(function: Callable[[list[str]], object], lines: list[str]) -> None:
    """A first call on other lines finishes the imports, but caches little of the timed text."""
    function(lines[:WARM_UP])
    started = time.perf_counter()
    function(lines[WARM_UP:])
    print(time.perf_counter() - started)


if __name__ == "__main__":
    peers = {peer.__name__: peer for peer in (vectorizer, bertopic, lexrank, dsdr)}
    peers[sys.argv[1]](Path(sys.argv[2]).read_text(encoding="utf-8").splitlines())
