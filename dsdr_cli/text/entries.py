"""A file of many answers, or a chat, as one document for each of them."""

from dataclasses import replace

import numpy as np

from dsdr_cli.errors import InputError
from dsdr_cli.fields.scope import Scope
from dsdr_cli.model import Document, Fields
from dsdr_cli.text.corpus import Corpus
from dsdr_cli.text.filtering import scoped_corpus

FEWEST_DOCUMENTS = 5
_LISTED = 0.8  # of a text's lines stand apart, with no blank line between, for it to be a list


def respondents(
    inputs: tuple[Document, ...], scope: Scope
) -> tuple[tuple[Document, ...], Corpus, list[str]]:
    """What is to be counted, its corpus and any warnings.

    With `lines`, or where there are only a few files, that is their lines, messages or paragraphs.
    """
    corpus, warnings = scoped_corpus(inputs, scope)
    if not len(corpus):
        raise InputError("the input has no text, so it has no themes")
    if any(document.record is not None for document in inputs):
        return inputs, corpus, warnings
    if len(inputs) >= FEWEST_DOCUMENTS and not scope.lines:
        return inputs, corpus, warnings
    # In a list of answers a short line is an answer, and no heading.
    listed = scoped_corpus(inputs, replace(scope, lines=True))[0] if _is_list(corpus) else corpus
    if len(parts := _entries(listed)) <= max(len(inputs), FEWEST_DOCUMENTS - 1):
        return inputs, corpus, warnings
    corpus, _ = scoped_corpus(parts, replace(scope, where=(), lines=False))
    return (
        tuple(parts),
        corpus,
        [*warnings, "each line, message or paragraph is counted as a document"],
    )


def _is_list(corpus: Corpus) -> bool:
    texts = [document.text.strip().splitlines() for document in corpus.documents]
    plain = all(d.lines is None and not d.turns for d in corpus.documents)
    blocks = len(set(zip(corpus.owners.tolist(), corpus.blocks.tolist(), strict=True)))
    return plain and blocks >= _LISTED * sum(map(len, texts))


def _entries(corpus: Corpus) -> list[Document]:
    """Each line, message or paragraph of prose, with its place and its fields."""
    rows = np.flatnonzero(corpus.prose)
    new = np.diff(corpus.blocks[rows], prepend=-1) != 0
    new |= np.diff(corpus.owners[rows], prepend=-1) != 0
    found = []
    for number, block in enumerate(np.split(rows, np.flatnonzero(new)[1:]) if len(rows) else (), 1):
        place, document = corpus.place(block[0]), corpus.documents[corpus.owners[block[0]]]
        found.append(
            Document(
                document.text[place.start : corpus.ends[block[-1]]],
                place.source,
                record=number,
                lines=((0, place.line),) if place.line else (),
                pages=(0,) * (place.page or 0),
                slides=document.slides,
                fields=Fields({k: v for k, v in place.fields.items() if k != "language"}),
            )
        )
    return found
