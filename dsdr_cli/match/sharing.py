"""What groups have in common: copied sentences, boilerplate, and terms that all of them use."""

import re

import numpy as np

from dsdr_cli.arrays import (
    Floats,
    Indices,
    Mask,
    column_counts,
    occurrence,
    pool,
    presence,
    row_lengths,
    scale_rows,
)
from dsdr_cli.features.matrix import Terms

# Boilerplate is a sentence that at least this many, and this share, of a group's documents
# repeat word for word beside text of their own: a disclaimer, a form letter's opening.
_BOILERPLATE_DOCUMENTS = 3
_BOILERPLATE_SHARE = 0.3
_EDGE_SHARE = 0.75
# A footer is repeated by this many documents that have some sentences of their own. Those hold
# under this share of its content words, or under the larger share if it comes after them all.
_FOOTER_DOCUMENTS = 3
_OWN_SENTENCES = 2
_FOOTER_WORDS = 3
_FOOTER_SHARE, _LATE_FOOTER_SHARE = 0.25, 0.6
_LONGEST_TAIL = 8  # sentences
_VARIED_SHARE = 0.75
_DIGITS = re.compile(r"\d+")
_COMMON_SHARE = 0.75  # of the groups must use a term for it to be common ground


def _spread(labels: Indices, units: Indices) -> Indices:
    """For each item, how many different units its label occurs in."""
    size = int(units.max()) + 1
    counts: Indices = np.bincount(np.unique(labels * size + units) // size)[labels]
    return counts


def in_every_group(originals: Indices, groups: Indices) -> Mask:
    """Sentences that every group has, word for word."""
    return _spread(originals, groups) > int(groups.max())


def identical_groups(originals: Indices, groups: Indices) -> list[tuple[int, int]]:
    """Each group that has just the same sentences as an earlier one, after that one."""
    first: dict[bytes, int] = {}
    pairs = []
    for group in range(int(groups.max()) + 1):
        sentences = np.unique(originals[groups == group]).tobytes()
        pairs.append((first.setdefault(sentences, group), group))
    return [(a, b) for a, b in pairs if a != b]


def boilerplate(terms: Terms, originals: Indices, groups: Indices, families: Indices) -> Mask:
    """`families` labels each document, with near copies under one label."""
    owners = terms.corpus.owners
    within_group = np.unique(originals * (groups.max() + 1) + groups, return_inverse=True)[1]
    repeats = _spread(within_group, families[owners])
    sizes = _spread(groups, families[owners])
    repeated = repeats >= np.maximum(_BOILERPLATE_DOCUMENTS, _BOILERPLATE_SHARE * sizes)
    # A first or last sentence needs fewer repeats, and may differ in a date or a number.
    prose = np.flatnonzero(terms.corpus.prose)
    turns = np.diff(owners[prose], prepend=-1, append=-1) != 0
    edges = prose[turns[:-1] ^ turns[1:]]
    if len(edges):
        forms: dict[tuple[int, str], int] = {}
        keys = ((groups[k], _DIGITS.sub("", terms.corpus.texts[k])) for k in edges)
        labels = np.array([forms.setdefault(key, len(forms)) for key in keys])
        repeats = _spread(labels, families[owners[edges]])
        repeated[edges] |= repeats >= np.maximum(2, _EDGE_SHARE * sizes[edges])
    has_own_text = np.bincount(owners, ~repeated & terms.corpus.prose) > 0
    found: Mask = repeated & has_own_text[owners]
    return found


def footers(terms: Terms, originals: Indices, families: Indices, opinions: bool) -> Mask:
    """Sentences that several documents repeat and that have little to do with the rest of each.

    A wire story's lead is repeated too, but the story goes on about it. Two `opinions` that end
    alike may well agree.
    """
    corpus = terms.corpus
    spread = _spread(originals, families[corpus.owners]) * corpus.prose
    repeated = spread >= _FOOTER_DOCUMENTS
    if not opinions:
        repeated |= _tails(terms, spread > 1)
    own = corpus.prose & ~repeated
    hosts = np.bincount(corpus.owners, own, len(corpus.documents))[corpus.owners]
    sizes = row_lengths(terms.words)
    rows = np.flatnonzero(repeated & (hosts >= _OWN_SENTENCES) & (sizes >= _FOOTER_WORDS))
    if not len(rows):
        return np.zeros(len(corpus), dtype=bool)
    used = presence(pool(terms.words[own], corpus.owners[own], size=len(corpus.documents)))
    used.sort_indices()
    held = terms.words[rows].tocoo()
    found = used[corpus.owners[rows][held.row], held.col]
    shares = np.bincount(held.row, found, len(rows)) / sizes[rows]
    before: Indices = np.cumsum(own) - own
    late = (before - before[np.searchsorted(corpus.owners, corpus.owners)]) >= hosts
    alien = shares < np.where(late[rows], _LATE_FOOTER_SHARE, _FOOTER_SHARE)
    votes = np.bincount(originals[rows], np.where(alien, 1, -1), len(corpus))
    footer: Mask = votes[originals] > 0
    return footer


def _tails(terms: Terms, repeated: Mask) -> Mask:
    """The repeated sentences with which documents end. Between two of them a line may vary, if
    other documents have most of its words in such a place.
    """
    owners = terms.corpus.owners
    rows = np.flatnonzero(terms.corpus.prose)[::-1]
    rows = rows[occurrence(owners[rows]) < _LONGEST_TAIL]
    inner = np.flatnonzero(owners[rows[:-2]] == owners[rows[2:]]) + 1
    inner = inner[repeated[rows[inner - 1]] & repeated[rows[inner + 1]]]
    held, fits = terms.words[rows[inner]], repeated[rows]
    usual = column_counts(pool(held, owners[rows[inner]], size=len(terms.corpus.documents))) > 1
    fits[inner] |= held @ usual >= _VARIED_SHARE * row_lengths(held)
    # A tail runs back from the end for as long as every sentence fits.
    rows, depth = rows[fits], occurrence(owners[rows])[fits]
    found = np.zeros(len(owners), dtype=bool)
    found[rows[occurrence(owners[rows]) == depth]] = True
    return found


def common_worth(terms: Terms, groups: Indices, counted: Mask) -> Floats:
    """A term's rate in the group that uses it least, of those that must use it, by its rarity."""
    rows = np.flatnonzero(counted)
    count = int(groups.max()) + 1
    held = presence(terms.counts[rows])
    sizes = np.maximum(np.bincount(groups[rows], minlength=count), 1)
    rates = scale_rows(pool(held, groups[rows], size=count), 1 / sizes)
    need = int(np.ceil(_COMMON_SHARE * count))
    columns = np.flatnonzero(column_counts(rates) >= need)
    worth = np.zeros(held.shape[1])
    least = np.sort(rates[:, columns].toarray(), axis=0)[-need]
    worth[columns] = least * np.log1p(len(rows) / column_counts(held)[columns])
    return worth
