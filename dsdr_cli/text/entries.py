"""A file of many answers, or a chat, as one document for each of them."""

import numpy as np

from dsdr_cli.model import Document, Fields
from dsdr_cli.text.corpus import Corpus


def entries(corpus: Corpus) -> list[Document]:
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
