"""Inputs of a given size, from real text as far as it goes."""

import csv
import random
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from benchmarks.data import SUMMARY_SETS, Data, texts

_SYLLABLES = [c + v for c in "bdfgklmnprstvz" for v in "aeiou"]
_REPLACED = 0.5  # of a real sentence's longer words, in a generated one
_OFFSET = 300  # of the Zipf-Mandelbrot law from which replacements are drawn
_HUGE_DOCUMENTS = 4
_EDITED = 0.05  # of the sentences, in a new version
_PROSE_WORDS = range(3, 81)
_BREAK = re.compile(r"(?<=[.!?]) (?=[A-Z])")


def split(text: str) -> list[str]:
    """Roughly, and not by dsdr's rules, so that every version is timed on the same inputs."""
    return _BREAK.split(" ".join(text.split()))


def real_sentences(data: Data) -> list[str]:
    """The distinct sentences of prose in the summary sets, topic by topic."""
    topics = [topic for name in SUMMARY_SETS for topic in data.sample(f"sets/{name}")]
    random.Random(0).shuffle(topics)  # so that a small input mixes the sets as a large one does
    found = (s for topic in topics for text in texts(topic) for s in split(text))
    return list(dict.fromkeys(s for s in found if _is_prose(s)))


def _is_prose(text: str) -> bool:
    return len(text.split()) in _PROSE_WORDS and text[0].isupper() and text[-1] in ".!?"


def sentences(real: Sequence[str], count: int) -> list[str]:
    return [*real[:count], *islice(_generated(real), max(0, count - len(real)))]


def _generated(real: Sequence[str]) -> Iterator[str]:
    """Real sentences with words redrawn from an endless vocabulary, which so keeps growing."""
    chance = np.random.default_rng(0)
    while True:
        for sentence in real:
            words = sentence.split()
            ranks = _OFFSET * ((1 - chance.random(len(words))) ** -2 - 1)
            for k in np.flatnonzero(chance.random(len(words)) < _REPLACED).tolist():
                if k and len(words[k]) > 3 and words[k].isalpha():
                    words[k] = _coin(int(ranks[k]))
            yield " ".join(words)


def _coin(rank: int) -> str:
    rank, word = rank + len(_SYLLABLES), ""
    while rank:
        rank, digit = divmod(rank, len(_SYLLABLES))
        word += _SYLLABLES[digit]
    return word


def edited(text: Sequence[str]) -> list[str]:
    """A new version, in which some sentences have one word replaced."""
    chance, new = random.Random(0), list(text)
    for k in chance.sample(range(len(text)), round(_EDITED * len(text))):
        words = text[k].split()
        words[chance.randrange(1, len(words) - 1)] = _coin(k)
        new[k] = " ".join(words)
    return new


def write_documents(folder: Path, text: Sequence[str], count: int = _HUGE_DOCUMENTS) -> Path:
    """`count` files of equal length, in paragraphs of five sentences."""
    folder.mkdir(parents=True)
    size = -(-len(text) // count)
    for number in range(count):
        part = text[number * size : (number + 1) * size]
        paragraphs = (" ".join(part[k : k + 5]) for k in range(0, len(part), 5))
        (folder / f"{number}.txt").write_text("\n\n".join(paragraphs) + "\n", encoding="utf-8")
    return folder


def write_lines(path: Path, text: Sequence[str]) -> Path:
    path.write_text("".join(" ".join(line.split()) + "\n" for line in text), encoding="utf-8")
    return path


def write_records(path: Path, text: Sequence[str], groups: int = 1) -> Path:
    """One text a row, in groups of consecutive rows."""
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = ((s, f"g{groups * k // len(text)}") for k, s in enumerate(text))
        csv.writer(file).writerows([("text", "group"), *rows])
    return path
