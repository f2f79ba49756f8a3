"""Two versions of an input, as pairs of files with everything in them that is to be compared."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, product, takewhile
from pathlib import PurePath

from dsdr_cli.fields.annotated import Annotated
from dsdr_cli.fields.derive import DocumentFields
from dsdr_cli.model import Document, Mark, Skipped, Turn

NO_TEXT = ("is empty; give some text", "holds no text")  # why the readers pass over a blank file
_PROPERTIES = ("title", "date", "author")  # programs write these when they save or convert

Pair = tuple[list[Document], list[Document]]


def unread(skipped: Sequence[Skipped], documents: Sequence[Document]) -> list[Skipped]:
    """The skips of whole files. That of a part is named "file (part)"."""
    sources = {document.source for document in documents}

    def is_part(name: str) -> bool:
        ends = (k for k in range(len(name) + 1) if name[k : k + 2] in ("", " ("))
        return any(name[:k] in sources for k in ends)

    return [skip for skip in skipped if not is_part(skip.source)]


def files(documents: Sequence[Document], skipped: Sequence[Skipped]) -> dict[str, list[Document]]:
    """Each file's documents. A blank file has an empty one, and an unreadable file has none."""
    found = defaultdict(list)
    for document in documents:
        found[document.source].append(document)
    for skip in unread(skipped, documents):
        found[skip.source] = [Document("", skip.source)] * (skip.reason in NO_TEXT)
    return {source: _whole(held) for source, held in found.items()}


def _whole(documents: list[Document]) -> list[Document]:
    """Records with every cell in their text, after their header as record 0."""
    names = dict.fromkeys(name for document in documents for name in document.row or ())
    if not names:
        return documents
    header = _cells(Document("", documents[0].source, 0, lines=()), [(n, n) for n in names])
    return [header] + [
        _cells(d, [(cell, name) for name, cell in d.row.items()]) if d.row else d for d in documents
    ]


def _cells(record: Document, cells: list[tuple[str, str]]) -> Document:
    texts, notes, start = [], [], 0
    for k, (cell, column) in enumerate(cells):
        if text := cell.strip():
            row = cells[0][0].strip() if k and record.record else ""
            notes.append(Turn(start, start + len(text), {"column": column, "row": row}))
            texts.append(text)
            start += len(text) + 2
    marks = tuple(Mark(note.start, note.end, "item") for note in notes)
    return Annotated.of(replace(record, text="\n\n".join(texts), marks=marks), notes)


def paired(
    old: dict[str, list[Document]], new: dict[str, list[Document]], by_file: bool
) -> Iterator[Pair]:
    """Each file with its namesake, or with nothing. A pair with an unreadable side is left out."""
    if not by_file:
        yield list(chain(*old.values())), list(chain(*new.values()))
        return
    ours, theirs = _relative(list(old), list(new))
    ways: list[Callable[[PurePath], object]] = [
        str, _bare, lambda path: path.name, lambda path: path.stem,
    ]  # fmt: skip
    for way in ways:
        left, right = (_unique(side, way) for side in (ours, theirs))
        for a, b in [(left[key], right[key]) for key in right if key in left]:
            del ours[a], theirs[b]
            if old[a] and new[b]:
                yield old[a], new[b]
    yield from (([], new[source]) for source in theirs)
    yield from ((old[source], []) for source in ours)


def _bare(path: PurePath) -> tuple[str, ...]:
    return (*path.parts[:-1], path.stem)


def _relative(old: list[str], new: list[str]) -> tuple[dict[str, PurePath], dict[str, PurePath]]:
    """Paths from the two roots under which most names agree, the outermost if several do."""

    def from_each_root(sources: list[str]) -> Iterator[dict[str, PurePath]]:
        parts = [PurePath(source).parts for source in sources]
        levels = zip(*(p[:-1] for p in parts), strict=False)
        for depth in range(len([*takewhile(lambda names: len(set(names)) == 1, levels)]) + 1):
            yield {s: PurePath(*p[depth:]) for s, p in zip(sources, parts, strict=True)}

    choices = (
        [(paths, set(map(_bare, paths.values()))) for paths in from_each_root(side)]
        for side in (old, new)
    )
    ours, theirs = max(product(*choices), key=lambda pair: len(pair[0][1] & pair[1][1]))
    return ours[0], theirs[0]


def _unique(paths: dict[str, PurePath], way: Callable[[PurePath], object]) -> dict[object, str]:
    keys = {source: way(path) for source, path in paths.items()}
    uses = Counter(keys.values())
    return {key: source for source, key in keys.items() if uses[key] == 1}


def stated_fields(pair: Pair) -> Pair:
    """The documents' own fields, each as a document of one line: "name: value".

    Between front matter or mail, all of them count. Other formats cannot hold the same ones.
    """
    sides = [[(d, _own(d)) for d in side if not d.row and d.record != 0] for side in pair]
    ours, theirs = ({name for _, own in side for name in own} for side in sides)
    written = all(
        any(isinstance(d, Annotated) or "From" in own for d, own in side) for side in sides
    )
    names = ours | theirs if written else (ours & theirs).difference(_PROPERTIES)
    old, new = (
        [
            Document(f"{name}: {' '.join(own[name].split())}", d.source, d.record)
            for d, own in side
            for name in sorted(names.intersection(own))
            if name != "title" or own[name] != own.get("Subject")
        ]
        for side in sides
    )
    return old, new


def _own(document: Document) -> dict[str, str]:
    fields = document.fields
    own = fields.own if isinstance(fields, DocumentFields) else fields
    return {str(name): str(value) for name, value in own.items()}
