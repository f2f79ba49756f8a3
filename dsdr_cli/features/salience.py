"""Where in its document a sentence stands, and what that says of its importance."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dsdr_cli.arrays import Floats, Indices, Mask, occurrence
from dsdr_cli.languages.profile import in_any_language
from dsdr_cli.text.corpus import Corpus

# What a section's first sentence has of the advantage that a document's first would have.
SUMMARY, OPENING = 1.0, 0.6
MASTHEAD = 0.3  # and what the first keeps, where a section says that it is the summary
_OPENS = 0.25  # a summary opens its item if the text before it is under this share of that after
_LISTED = 3  # headings that a table of contents names
_AIM_FADE = 2  # sentences
ASIDE = 0.15  # the weight of procedure and contact details
_CONTACTS = 0.25  # of a section's sentences give some, for all of it to be procedure
_DEFINED = re.compile(r"\(([A-Z]{3,8})\)")
_RELIED_ON, _NEARBY = 10, 50_000  # uses, within so many characters
_NUMBERING = re.compile(r"^(?:[\W\d]|[A-Z]\.? |[IVX]+\. |SEC\. \d+\. )+")


@dataclass(frozen=True)
class Salience:
    """`lead` runs from 0 to 1, and `weight` is 1 but for what is beside the point."""

    lead: Floats
    weight: Floats


def asides(corpus: Corpus) -> Mask:
    """Contact details, and the sections that hold procedure: by their headings, or by those."""
    contact = corpus.flawed("contact details")
    used, sections = np.unique(corpus.sections, return_inverse=True)
    named = re.compile(rf"(?i)\b(?:{'|'.join(in_any_language('procedure'))})")
    paths = (corpus.outline[k].path for k in used)
    # The outermost heading may be the title, under which nothing is beside the point.
    headed = np.array(
        [any(named.search(t) and len(t) < 50 for t in p[len(p) > 1 :]) for p in paths]
    )
    sizes = np.bincount(sections, corpus.prose)
    dense = (np.bincount(sections, contact) > _CONTACTS * sizes) & (used > 0)
    found: Mask = (headed | dense)[sections]
    # A heading that shares its paragraph with the text speaks for that paragraph.
    paragraphs = np.cumsum(
        np.diff(corpus.blocks, prepend=-1) | np.diff(corpus.owners, prepend=-1) != 0
    )
    others = np.flatnonzero(~corpus.prose).tolist()
    run_in = [k for k in others if corpus.roles[k] == "heading" and named.search(corpus.texts[k])]
    found |= np.isin(paragraphs, paragraphs[run_in])
    # What is most of a document is its subject.
    own = np.bincount(corpus.owners, found & corpus.prose) < 0.5 * np.bincount(
        corpus.owners, corpus.prose
    )
    aside: Mask = contact | (found & own[corpus.owners])
    return aside


def introductions(corpus: Corpus) -> Mask:
    """The sentences that spell out an acronym on which their document goes on to rely."""
    found = np.zeros(len(corpus), dtype=bool)
    seen: set[tuple[int, str]] = set()
    for index, text in enumerate(corpus.texts):
        for acronym in _DEFINED.findall(text) if "(" in text else ():
            if (key := (int(corpus.owners[index]), acronym)) not in seen and corpus.prose[index]:
                seen.add(key)
                later = corpus.documents[key[0]].text.count(
                    acronym, corpus.ends[index], corpus.ends[index] + _NEARBY
                )
                found[index] |= later >= _RELIED_ON
    return found


def aims(corpus: Corpus) -> Mask:
    """The sentences in which a document says what it sets out to do, or what it has found."""
    stated = re.compile(corpus.language.profile.patterns.get("aim", "(?!)"), re.VERBOSE)
    found: Mask = np.fromiter(map(bool, map(stated.match, corpus.texts)), bool, len(corpus))
    return found & corpus.prose & ~corpus.spoken


def salience(corpus: Corpus, prose: Mask, fade: float) -> Salience:
    """An advantage falls by e over `fade` sentences. Talk has none: it opens on greetings."""
    place, within = np.zeros((2, len(prose)))
    place[prose] = occurrence(corpus.owners[prose])
    parts = corpus.sections * len(corpus.documents) + corpus.owners  # a section of one document
    within[prose] = occurrence(parts[prose])
    used, sections = np.unique(corpus.sections, return_inverse=True)
    kinds = np.array([_kind(corpus.outline[k].path) for k in used])[sections] * prose
    kinds = kinds * _reach(corpus, place, kinds == SUMMARY)
    has_summary = np.bincount(corpus.owners, kinds == SUMMARY) > 0
    lead = np.exp(-place / fade) * np.where(has_summary, MASTHEAD, 1)[corpus.owners]
    kinds[_guides(corpus, parts, kinds == SUMMARY)] = 0
    lead = np.maximum(lead, kinds * np.exp(-within / fade)) * ~corpus.spoken
    # The advantage starts anew where a document states its aim.
    stated = aims(corpus)
    passage = np.cumsum(stated | (np.diff(corpus.owners, prepend=-1) != 0))
    follows = np.isin(passage, passage[stated])
    lead = np.maximum(lead, follows * np.exp(-occurrence(passage) / _AIM_FADE))
    return Salience(lead, np.where(asides(corpus), ASIDE, 1))


def _reach(corpus: Corpus, place: Floats, summaries: Mask) -> Floats:
    """Where a file holds several items that each open on a summary, the next one's may stand on
    its last page. So a summary counts by how much text follows it, against what follows the first.
    """
    reach = np.ones(len(place))
    heads: dict[tuple[int, str], list[int]] = defaultdict(list)
    rows = np.flatnonzero(summaries)
    for k in rows[np.unique(corpus.sections[rows], return_index=True)[1]].tolist():
        heads[corpus.owners[k], corpus.outline[corpus.sections[k]].path[-1].lower()].append(k)
    for (owner, _), starts in heads.items():
        spans = np.diff(starts, append=np.searchsorted(corpus.owners, owner, "right"))
        if place[starts[0]] < _OPENS * spans[0]:
            for start, span in zip(starts[1:], spans[1:], strict=True):
                reach[start : start + span] = min(span / spans[0], 1)
    return reach


def _guides(corpus: Corpus, parts: Indices, summaries: Mask) -> Mask:
    """The summaries that are tables of their document's headings, and say where things are."""
    if not summaries.any():
        return summaries
    others = np.flatnonzero(~corpus.prose).tolist()
    headings = {(corpus.owners[k], corpus.texts[k]) for k in others if corpus.roles[k] == "heading"}
    cells = (k for k in others if corpus.roles[k] != "heading")
    listed = [k for k in cells if (corpus.owners[k], corpus.texts[k]) in headings]
    holders, counts = np.unique(parts[listed], return_counts=True)
    found: Mask = summaries & np.isin(parts, holders[counts >= _LISTED])
    return found


def _kind(path: Sequence[str]) -> float:
    name = _NUMBERING.sub("", "".join(path[-1:])[:80]).lower().strip(" .:")
    first = name.split(" and ")[0]
    return SUMMARY if first in _SUMMARIES else OPENING if first in _OPENINGS else 0


_SUMMARIES = frozenset(in_any_language("summaries"))
_OPENINGS = frozenset(in_any_language("openings"))
