"""What changed between two versions of a document, or of a folder of them."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import accumulate

from dsdr_cli.errors import InputError
from dsdr_cli.fields.scope import Scope, make_scope
from dsdr_cli.languages.scripts import collapse, count_words
from dsdr_cli.match.alignment import Link, align, figures, substance
from dsdr_cli.match.edits import affected, is_replacement, is_respelling, marks
from dsdr_cli.match.statement import grammar
from dsdr_cli.model import Budget, Change, Diff, Document, Fields, Place, Reading
from dsdr_cli.options import make_budget
from dsdr_cli.text.build import build_corpus
from dsdr_cli.text.corpus import Corpus
from dsdr_cli.text.intake import Documents, as_documents, skipped_in
from dsdr_cli.text.passages import Passage, displaced, passages, settings, unnumbered
from dsdr_cli.text.versions import NO_TEXT, files, paired, stated_fields

KINDS = ("added", "removed", "changed", "moved", "cosmetic")
_CLAUSE = 5  # words, for a sentence that comes or goes to be a clause
_LONG = 10_000  # characters
# The order of changes. Within each rank they come as in the new version.
_IMPORTANT, _REPLACED, _RELOCATED, _WORDING, _SPELLING, _MOVED, _COSMETIC = range(7)

_Side = tuple[list[Passage], Callable[[list[Passage]], Place]]  # and how to cite a run of them


def diff(
    old: Documents,
    new: Documents,
    *,
    words: int | None = None,
    sentences: int | None = None,
    language: str | None = None,
    lines: bool = False,
) -> Diff:
    """List what was added, removed, changed and moved, the most important first.

    A string is a document's text, never a path. Where a side holds several files, they are paired
    by name. With a budget in `words` or `sentences`, only the changes that fit are listed.
    """
    limited = words is not None or sentences is not None
    budget = make_budget(words, sentences, None, 0) if limited else Budget()
    scope = replace(make_scope({"language": language, "lines": lines}), datelines=True)
    sides = [
        files(as_documents(side, name), skipped_in(side))
        for side, name in ((old, "old"), (new, "new"))
    ]
    if not any(sides):
        raise InputError("neither version has any text to compare")
    by_file = any(
        isinstance(given, Reading) and len(side) > 1
        for given, side in zip((old, new), sides, strict=True)
    )
    pairs = list(paired(sides[0], sides[1], by_file))
    ours, theirs = ([d for pair in pairs for d in pair[k]] for k in (0, 1))
    documents, corpora = [*ours, *theirs], _corpora(ours, theirs, scope)
    code = corpora[1].language.code
    waiting = [iter(passages(corpus)) for corpus in corpora]
    ranked: list[tuple[int, Change]] = []
    unchanged = 0
    for pair in pairs:
        fields = [_fields(side, documents) for side in stated_fields(pair)]
        texts = [
            ([p for _ in side for p in next(own)], partial(_place, corpus))
            for side, own, corpus in zip(pair, waiting, corpora, strict=True)
        ]
        ranked += _compare(fields[0], fields[1], code)[0]
        found, same = _compare(texts[0], texts[1], code)
        ranked += found
        unchanged += same
    changes = [change for _, change in sorted(ranked, key=lambda pair: pair[0])]
    counts = Counter("cosmetic" if change.cosmetic else change.kind for change in changes)
    shown = changes[: _fitting(changes, budget)]
    return Diff(
        method="diff",
        parameters={},
        language=code,
        budget=budget,
        skipped=tuple(skip for skip in skipped_in(old, new) if skip.reason not in NO_TEXT),
        documents=tuple(documents),
        size=len({d.source for d in ours}) + len({d.source for d in theirs}),
        changes=tuple(shown),
        counts={kind: counts[kind] for kind in KINDS},
        unchanged=unchanged,
        remaining=len(changes) - len(shown),
    )


def _corpora(old: list[Document], new: list[Document], scope: Scope) -> tuple[Corpus, Corpus]:
    """Both are split in one language, or a change of detection would look like an edit."""
    after = build_corpus(new, scope, range(len(old), len(old) + len(new)))
    if len(after) and not after.language.others:
        scope = replace(scope, language=after.language.code)
    before = replace(build_corpus(old, scope), declared=after.declared)
    return _settled(before), _settled(after)


def _settled(corpus: Corpus) -> Corpus:
    """A long document's derived fields are worked out once, and not for each of its changes."""
    documents = (
        replace(d, fields=Fields(d.fields)) if len(d.text) > _LONG else d for d in corpus.documents
    )
    return replace(corpus, documents=tuple(documents))


def _fields(lines: list[Document], documents: list[Document]) -> _Side:
    """Each line joins `documents`, so that its place is a span of a document like any other."""
    found = [Passage(d.text, d.text, row=k) for k, d in enumerate(lines, len(documents))]
    documents += lines

    def place(run: list[Passage]) -> Place:
        first = documents[run[0].row]
        return Place(
            text=" ".join(p.text for p in run), source=first.source, start=0, end=len(first.text),
            line=None, page=None, record=first.record, paragraph=None, document=run[0].row,
        )  # fmt: skip

    return found, place


def _place(corpus: Corpus, run: list[Passage]) -> Place:
    first, last = corpus.place(run[0].row), run[-1].row
    if run[0].notes:
        first = replace(first, fields=Fields({**first.fields, **run[0].notes}))
    if len(run) == 1:
        return first
    if corpus.owners[last] != corpus.owners[run[0].row]:  # it runs on into another record
        return replace(first, text=" ".join(corpus.texts[p.row] for p in run))
    text, end = corpus.documents[corpus.owners[last]].text, int(corpus.ends[last])
    return replace(first, end=end, text=collapse(text[first.start : end]))


def _compare(old: _Side, new: _Side, language: str) -> tuple[list[tuple[int, Change]], int]:
    """The changes, each led by its rank, and how many sentences stayed as they were."""
    ours, theirs = unnumbered(old[0], new[0])
    here, there = settings(ours, theirs)
    found, unchanged = [], 0
    for link in align([p.body for p in ours], [p.body for p in theirs], here, there):
        was, now = ours[link.old.start : link.old.stop], theirs[link.new.start : link.new.stop]
        if not (was and now):
            found.append(_one_sided(was or now, old[1](was) if was else new[1](now), bool(now)))
            continue
        shifts = displaced(here[link.old.start], there[link.new.start])
        if was[0].code and now[0].code and [p.code for p in was] != [p.code for p in now]:
            shifts += ("code",)
        if shifts or link.moved or " ".join(p.text for p in was) != " ".join(p.text for p in now):
            before, after = old[1](was), new[1](now)
            a, b = marks(before.text, after.text)
            change = Change(
                kind="changed", old=before, new=after, affects=shifts, old_marks=a, new_marks=b
            )
            found.append(_ranked(change, was, now, link, language))
        else:
            unchanged += len(now)
    return found, unchanged


def _one_sided(run: list[Passage], place: Place, added: bool) -> tuple[int, Change]:
    titled = place.fields.get("section", "\n").endswith(place.text.strip("# "))
    whole = count_words(run[0].text) >= _CLAUSE or titled
    kind, old, new = ("added", None, place) if added else ("removed", place, None)
    change = Change(kind=kind, old=old, new=new, affects=("clause",) * whole)
    return (_IMPORTANT if whole else _WORDING), change


def _ranked(
    change: Change, old: list[Passage], new: list[Passage], link: Link, language: str
) -> tuple[int, Change]:
    texts = [" ".join(p.body for p in run) for run in (old, new)]
    ours, theirs = (substance(text, language) for text in texts)
    sections = {p.fields.get("section") for p in (change.old, change.new) if p}
    # A heading that moves puts other sentences under it.
    relocated = link.moved and (len(sections) > 1 or new[0].heading)
    # A sign that stands alone, such as a tick or a dash in a cell, is all that is said.
    if "".join(ours or texts[:1]) == "".join(theirs or texts[1:]):
        if change.affects:
            return _IMPORTANT, change
        if link.moved:
            return (_RELOCATED if relocated else _MOVED), replace(change, kind="moved")
        return _COSMETIC, replace(change, cosmetic=True)
    was, now = map(grammar(language), texts)
    a, b = figures(ours), figures(theirs)
    signed = ("figure",) * (len(a) == len(b) and a != b)  # "30" for "thirty" is only wording
    if affects := tuple(dict.fromkeys((*signed, *affected(was, now), *change.affects))):
        return _IMPORTANT, replace(change, affects=affects)
    if is_replacement(was, now):
        return _REPLACED, change
    return (_RELOCATED if relocated else _SPELLING if is_respelling(was, now) else _WORDING), change


def _fitting(changes: list[Change], budget: Budget) -> int:
    """How many of the changes fit. A change costs the words of its new side, if it has one."""
    if budget.words is None:
        return budget.sentences or len(changes)
    return sum(total <= budget.words for total in accumulate(_sizes(changes)))


def _sizes(changes: list[Change]) -> Iterator[int]:
    for change in changes:
        place = change.new or change.old
        yield count_words(place.text) if place else 0
