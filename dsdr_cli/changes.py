"""What changed between two versions of a document, or of a folder of them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import PurePath

from dsdr_cli.errors import InputError
from dsdr_cli.fields.scope import Scope, make_scope
from dsdr_cli.languages.scripts import collapse, count_words
from dsdr_cli.match.alignment import Link, align, substance
from dsdr_cli.match.edits import affected, is_respelling, marks
from dsdr_cli.match.statement import grammar
from dsdr_cli.model import Budget, Change, Diff, Document, Place, Reading, Skipped
from dsdr_cli.options import make_budget
from dsdr_cli.text.build import build_corpus
from dsdr_cli.text.corpus import Corpus
from dsdr_cli.text.intake import Documents, as_documents, skipped_in
from dsdr_cli.text.versions import paired, whole_records

KINDS = ("added", "removed", "changed", "moved", "cosmetic")
_CLAUSE = 5  # words, for a sentence that comes or goes to be a clause
# The order of changes. Within each rank they come as in the new version.
_IMPORTANT, _WORDING, _SPELLING, _MOVED, _COSMETIC = range(5)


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
    skipped = skipped_in(old, new)
    sides = as_documents(old, "old"), as_documents(new, "new")
    sources = {document.source for side in sides for document in side}
    ours, theirs = (_readable(side, skipped, sources) for side in sides)
    before, after = _corpora(ours, theirs, scope)
    by_file = any(isinstance(s, Reading) and len({d.source for d in s}) > 1 for s in (old, new))
    ranked, unchanged = [], 0
    for rows in paired(before, after, by_file):
        texts = [
            [_said(corpus, k) for k in side]
            for corpus, side in zip((before, after), rows, strict=True)
        ]
        for link in align(*texts):
            was, now = (
                " ".join(side[k] for k in span) for side, span in zip(texts, link[:2], strict=True)
            )
            if was == now and not link.moved:
                unchanged += len(link.new)
            else:
                places = _place(before, rows[0], link.old), _place(after, rows[1], link.new)
                ranked.append(_change(*places, (was, now), link, after.language.code))
    changes = [change for _, change in sorted(ranked, key=lambda pair: pair[0])]
    counts = Counter("cosmetic" if change.cosmetic else change.kind for change in changes)
    shown = changes[: _fitting(changes, budget)]
    return Diff(
        method="diff",
        parameters={},
        language=after.language.code,
        budget=budget,
        skipped=skipped,
        documents=(*ours, *theirs),
        size=len({d.source for d in ours}) + len({d.source for d in theirs}),
        changes=tuple(shown),
        counts={kind: counts[kind] for kind in KINDS},
        unchanged=unchanged,
        remaining=len(changes) - len(shown),
    )


def _readable(
    documents: tuple[Document, ...], skipped: tuple[Skipped, ...], sources: set[str]
) -> list[Document]:
    """A file whose other version could not be read was not added or removed for all we know."""
    unread = {PurePath(skip.source).name for skip in skipped if skip.source not in sources}
    return whole_records([d for d in documents if PurePath(d.source).name not in unread])


def _corpora(old: list[Document], new: list[Document], scope: Scope) -> tuple[Corpus, Corpus]:
    """Both are split in one language, or a change of detection would look like an edit."""
    after = build_corpus(new, scope, range(len(old), len(old) + len(new)))
    if len(after) and not after.language.others:
        scope = replace(scope, language=after.language.code)
    before = replace(build_corpus(old, scope), declared=after.declared)
    if not len(before) and not len(after):
        raise InputError("neither version has any text to compare")
    return before, after


def _said(corpus: Corpus, index: int) -> str:
    """A sentence less a heading's marks. To give it to another speaker is to change it."""
    text = corpus.texts[index]
    if corpus.spoken[index]:
        return f"{corpus.value(index, 'speaker')}: {text}"
    return text.strip("# ") or text if corpus.roles[index] == "heading" else text


def _place(corpus: Corpus, rows: list[int], span: range) -> Place | None:
    if not span:
        return None
    first, last = corpus.place(rows[span[0]]), rows[span[-1]]
    if len(span) == 1:
        return first
    text = corpus.documents[corpus.owners[last]].text
    if corpus.owners[last] != corpus.owners[rows[span[0]]]:  # it runs on into another record
        return replace(first, text=" ".join(corpus.texts[rows[k]] for k in span))
    end = int(corpus.ends[last])
    return replace(first, end=end, text=collapse(text[first.start : end]))


def _change(
    old: Place | None, new: Place | None, texts: tuple[str, str], link: Link, language: str
) -> tuple[int, Change]:
    """The change, led by its rank."""
    if not (old and new):
        whole = count_words("".join(texts)) >= _CLAUSE or _is_heading(old or new)
        kind = "added" if new else "removed"
        change = Change(kind=kind, old=old, new=new, affects=("clause",) * whole)
        return (_IMPORTANT if whole else _WORDING), change
    old_marks, new_marks = marks(old.text, new.text)
    change = Change(kind="changed", old=old, new=new, old_marks=old_marks, new_marks=new_marks)
    if "".join(substance(texts[0])) == "".join(substance(texts[1])):
        if link.moved:
            return _MOVED, replace(change, kind="moved")
        return _COSMETIC, replace(change, cosmetic=True)
    was, now = map(grammar(language), texts)
    if affects := affected(was, now):
        return _IMPORTANT, replace(change, affects=affects)
    return (_SPELLING if is_respelling(was, now) else _WORDING), change


def _is_heading(place: Place | None) -> bool:
    return place is not None and place.fields.get("section", "\n").endswith(place.text.strip("# "))


def _fitting(changes: list[Change], budget: Budget) -> int:
    """How many of the changes fit. A change costs the words of its new side, if it has one."""
    if budget.words is None:
        return budget.sentences or len(changes)
    return sum(total <= budget.words for total in accumulate(_sizes(changes)))


def _sizes(changes: list[Change]) -> Iterator[int]:
    for change in changes:
        place = change.new or change.old
        yield count_words(place.text) if place else 0
