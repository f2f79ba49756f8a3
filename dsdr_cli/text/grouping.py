"""A corpus in groups, by any field."""

from collections import Counter
from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple

import numpy as np

from dsdr_cli.arrays import Indices
from dsdr_cli.errors import LimitError, UsageError
from dsdr_cli.fields.dates import PERIODS, is_iso, to_quarter
from dsdr_cli.fields.derive import own_names
from dsdr_cli.fields.numbers import shown_mark
from dsdr_cli.fields.scope import Scope
from dsdr_cli.fields.values import (
    are_dates,
    folded,
    from_common_folder,
    in_natural_order,
)
from dsdr_cli.model import Document, plain_name
from dsdr_cli.text.corpus import Corpus
from dsdr_cli.text.filtering import checked_column, scoped_corpus
from dsdr_cli.text.intake import Documents, as_documents

# An outline goes down a level while it has too few parts, or one part is most of the text,
# unless that would give too many.
_FEWEST_PARTS = 4
_MOST_PARTS = 40
_LARGEST_PART = 0.5
_AS_THEY_COME = ("file", "title", "section", "speaker")


class Grouping(NamedTuple):
    """Sentence i is in group `labels[i]`, or in none if that is -1.

    The first `periods` groups follow each other in time.
    """

    names: tuple[str, ...]
    labels: Indices
    periods: int = 0


def group(corpus: Corpus, scope: Scope, most: int) -> Grouping:
    """What lacks the field has a group that says so: the last, or in an outline the first."""
    name = scope.group_by or ""
    key = plain_name(name)
    derived = key not in map(plain_name, own_names(corpus.documents))
    values, codes = checked_column(corpus, name, "--group-by")
    if key == "section" and derived:
        values, codes = _outline(corpus)
    elif key == "file" and derived:
        values = from_common_folder(values)
    elif key == "date":
        values = [value if is_iso(value) else "" for value in values]
    # A title alone, or a chat's notices, make no group. A file or a record always does.
    needs_prose = corpus.prose.any() and (key == "section" or corpus.spoken.any()) and key != "file"
    used = np.unique(codes[corpus.prose] if needs_prose else codes).tolist()
    spelling = _spellings([values[k] for k in used], exact=key == "file")
    names = [value for value in dict.fromkeys(spelling.values()) if value]
    if not (key in _AS_THEY_COME and (derived or key == "speaker")):
        names = in_natural_order(names, scope.dating, name)
    if len(names) > most:
        raise LimitError(
            f"--group-by {name} gives {len(names):,} groups, and the limit is {most:,};"
            " choose a coarser field, or add --where"
        )
    timed = (key in PERIODS and (derived or key == "year")) or are_dates(names, name)
    timed = timed or all(map(to_quarter, names))
    periods = len(names) if timed else 0
    if "" in spelling:
        names.insert(0 if key == "section" else len(names), "")
    numbers = {value: number for number, value in enumerate(names)}
    labels = np.array([numbers[spelling[v]] if v in spelling else -1 for v in values])[codes]
    return Grouping(tuple(value or f"(no {name})" for value in names), labels, periods)


def in_groups(
    given: Mapping[str, Documents] | Documents, scope: Scope, most: int
) -> tuple[tuple[Document, ...], Corpus, Grouping, list[str]]:
    """The inputs, their corpus with one group after another, its groups, and any warnings."""
    if not (isinstance(given, Mapping) or scope.group_by):
        raise UsageError("groups must map each group's name to its documents, or set group_by")
    named = given if isinstance(given, Mapping) else {"": given}
    if len(named) > most:
        raise LimitError(f"there are {len(named):,} groups, and the limit is {most}")
    members = [as_documents(items, f"{name} document".lstrip()) for name, items in named.items()]
    inputs = tuple(chain(*members))
    corpus, warnings = scoped_corpus(inputs, scope)
    if scope.group_by and len(corpus):
        grouping = group(corpus, scope, most)
        rows = np.argsort(grouping.labels, kind="stable")[np.count_nonzero(grouping.labels < 0) :]
        labels = grouping.labels[rows]
        return inputs, corpus.select(rows, labels), grouping._replace(labels=labels), warnings
    labels = np.repeat(np.arange(len(members)), list(map(len, members)))[corpus.numbers]
    return inputs, corpus, Grouping(tuple(named), labels[corpus.owners]), warnings


def _spellings(values: list[str], exact: bool) -> dict[str, str]:
    """Values that differ only in case or spacing, or as 5 from 5.0, are named as first seen."""
    mark = shown_mark(values)

    def key(value: str) -> object:
        whole, _, decimals = value.partition(mark or ".")
        if whole.isdigit() and decimals and not decimals.strip("0") and mark:
            return whole.lstrip("0") or "0"
        return value if exact else folded(value)

    first: dict[object, str] = {}
    return {value: first.setdefault(key(value), " ".join(value.split())) for value in values}


def _outline(corpus: Corpus) -> tuple[list[str], Indices]:
    """Sections at the level that gives a readable number of parts."""
    words = np.bincount(corpus.sections, corpus.words * corpus.prose, len(corpus.outline))
    owners = np.zeros(len(corpus.outline), dtype=np.int64)
    owners[corpus.sections] = corpus.owners
    paths = [section.path for section in corpus.outline]
    # A heading over all of a document is its title, and no part of a section's name.
    tops = Counter(
        owner for owner, _ in {(o, p[0]) for o, p in zip(owners, paths, strict=True) if p}
    )
    paths = [p[1:] or p if tops[o] == 1 else p for o, p in zip(owners, paths, strict=True)]

    def sizes(depth: int) -> Counter[tuple[str, ...]]:
        found: Counter[tuple[str, ...]] = Counter()
        for path, size in zip(paths, words, strict=True):
            found[path[:depth]] += int(size)
        return +found

    depth = 1
    while depth < max(map(len, paths)):
        parts = sizes(depth)
        coarse = len(parts) < _FEWEST_PARTS or max(parts.values()) > _LARGEST_PART * parts.total()
        if not coarse or (len(parts) > 1 and len(sizes(depth + 1)) > _MOST_PARTS):
            break
        depth += 1
    uses = Counter(path[-1] for path in sizes(depth) if path)
    cut = [path[:depth] for path in paths]
    return [" › ".join(p if p and uses[p[-1]] > 1 else p[-1:]) for p in cut], corpus.sections
