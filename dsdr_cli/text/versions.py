"""Two versions of an input, as pairs of lists of the sentences to compare."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain
from pathlib import PurePath

from dsdr_cli.fields.values import from_common_folder
from dsdr_cli.model import Document, Mark
from dsdr_cli.text.corpus import Corpus

_PAGE_NUMBER = re.compile(r"(?i)(?:page )?\d+(?: of \d+)?|[-–] ?\d+ ?[-–]")
_PAGE_BREAK = re.compile(r"\f|(?i:page \d+ of \d+)")
_DIGITS = re.compile(r"\d+")
_RULE = re.compile(r"[\W_]*[-=_*~|`][\W_]*")
_NEAR = 100  # characters from a page break, for a running header or footer


def whole_records(documents: Sequence[Document]) -> list[Document]:
    """Records with every cell in their text, as a change in any column is a change."""
    return [_whole(document) if document.row else document for document in documents]


def _whole(record: Document) -> Document:
    cells = [cell.strip() for cell in (record.row or {}).values() if cell.strip()]
    ends = accumulate(len(cell) + 2 for cell in cells)
    marks = (
        Mark(end - len(cell) - 2, end - 2, "item") for cell, end in zip(cells, ends, strict=True)
    )
    return replace(record, text="\n\n".join(cells), marks=tuple(marks))


def paired(old: Corpus, new: Corpus, by_file: bool) -> Iterator[tuple[list[int], list[int]]]:
    """The sentences of each file and of its namesake. A file with none has an empty side."""
    ours, theirs = _by_file(old), _by_file(new)
    if not by_file:
        yield list(chain(*ours.values())), list(chain(*theirs.values()))
        return
    ways: list[Callable[[PurePath], object]] = [
        str, lambda path: path.with_suffix(""), lambda path: path.name, lambda path: path.stem,
    ]  # fmt: skip
    for way in ways:
        left, right = (_unique(side, way) for side in (ours, theirs))
        for key in [key for key in right if key in left]:
            yield ours.pop(left[key]), theirs.pop(right[key])
    yield from (([], rows) for rows in theirs.values())
    yield from ((rows, []) for rows in ours.values())


def _unique(names: dict[str, list[int]], way: Callable[[PurePath], object]) -> dict[object, str]:
    keys = {name: way(PurePath(name or "_")) for name in names}
    uses = Counter(keys.values())
    return {key: name for name, key in keys.items() if uses[key] == 1}


def _by_file(corpus: Corpus) -> dict[str, list[int]]:
    names = from_common_folder([document.source for document in corpus.documents])
    furniture, files = _page_furniture(corpus), defaultdict(list)
    for index, owner in enumerate(corpus.owners.tolist()):
        if index not in furniture:
            files[names[owner]].append(index)
    return dict(files)


def _page_furniture(corpus: Corpus) -> set[int]:
    """Rules, page numbers, and what recurs beside the page breaks of plain text."""
    found, running = set(), defaultdict(list)
    paged = [d.lines is None and bool(_PAGE_BREAK.search(d.text)) for d in corpus.documents]
    for index, (text, role) in enumerate(zip(corpus.texts, corpus.roles, strict=True)):
        owner = corpus.owners[index]
        if (role and _RULE.fullmatch(text[:200]) and not any(map(str.isalnum, text))) or (
            role == "front matter" and _PAGE_NUMBER.fullmatch(text)
        ):
            found.add(index)
        elif role and paged[owner]:
            start, end = max(corpus.starts[index] - _NEAR, 0), corpus.ends[index] + _NEAR
            if not start or _PAGE_BREAK.search(corpus.documents[owner].text, start, end):
                numbered = _PAGE_NUMBER.fullmatch(text) or "page" in text.lower()
                running[owner, _DIGITS.sub("", text) if numbered else text].append(index)
    return found.union(*(rows for rows in running.values() if len(rows) > 1))
