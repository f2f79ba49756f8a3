"""Inputs of a given size, from real text as far as it goes."""

import csv
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from dsdr_cli import read_documents
from dsdr_cli.text.build import build_corpus

_SYLLABLES = [c + v for c in "bdfgklmnprstvz" for v in "aeiou"]
_REPLACED = 0.5  # of a real sentence's longer words, in a generated one
_OFFSET = 300  # of the Zipf-Mandelbrot law from which replacements are drawn
_HUGE_DOCUMENTS = 4


def real_sentences(folder: Path) -> list[str]:
    """The folder's distinct sentences of prose, in order."""
    corpus = build_corpus(read_documents(folder))
    whole = (text for text, role in zip(corpus.texts, corpus.roles, strict=True) if not role)
    return list(dict.fromkeys(t for t in whole if t[0].isupper() and t.endswith((".", "!", "?"))))


def sentences(real: Sequence[str], count: int) -> list[str]:
    return [*real[:count], *islice(_generated(real), max(0, count - len(real)))]


def _generated(real: Sequence[str]) -> Iterator[str]:
    """Real sentences with words redrawn from an endless vocabulary, which so keeps growing."""
    random = np.random.default_rng(0)
    while True:
        for sentence in real:
            words = sentence.split()
            ranks = _OFFSET * ((1 - random.random(len(words))) ** -2 - 1)
            for k in np.flatnonzero(random.random(len(words)) < _REPLACED).tolist():
                if k and len(words[k]) > 3 and words[k].isalpha():
                    words[k] = _coin(int(ranks[k]))
            yield " ".join(words)


def _coin(rank: int) -> str:
    rank, word = rank + len(_SYLLABLES), ""
    while rank:
        rank, digit = divmod(rank, len(_SYLLABLES))
        word += _SYLLABLES[digit]
    return word


def write_documents(folder: Path, text: Sequence[str], count: int = _HUGE_DOCUMENTS) -> Path:
    """`count` files of equal length, in paragraphs of five sentences."""
    folder.mkdir(parents=True)
    size = -(-len(text) // count)
    for number in range(count):
        part = text[number * size : (number + 1) * size]
        paragraphs = (" ".join(part[k : k + 5]) for k in range(0, len(part), 5))
        (folder / f"{number}.txt").write_text("\n\n".join(paragraphs) + "\n", encoding="utf-8")
    return folder


def write_reviews(path: Path, text: Sequence[str]) -> Path:
    """One sentence a record, with columns that split the records into 2 and into 50 groups."""
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = ((s, 2 * k // len(text), 50 * k // len(text)) for k, s in enumerate(text))
        csv.writer(file).writerows([("text", "of2", "of50"), *rows])
    return path
