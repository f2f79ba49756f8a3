"""Terms as people would write them, and the ones that set a group apart."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np

from dsdr_cli.arrays import (
    Floats,
    Indices,
    Mask,
    column_counts,
    pool,
    presence,
    row,
    top,
    with_data,
)
from dsdr_cli.features.matrix import Terms
from dsdr_cli.features.terms import STOP
from dsdr_cli.languages.scripts import is_unspaced, tokens
from dsdr_cli.model import Keyword

_KEYWORDS = 8
_PRIOR = 0.5  # of the whole input's counts, as the Dirichlet prior
_LIFT = 1.5  # a keyword is at least this many times as frequent in its group as outside it
_POOL = 200  # terms considered for a list of phrases
_PHRASE_SHARE = 0.5  # a word is shown as a phrase that accounts for this much of its use
_SAMPLE = 30  # sentences read to find a term's usual spelling


def readable(terms: Terms, scores: Floats, rows: Indices) -> Iterator[tuple[int, str]]:
    """Terms with positive scores, best first, spelled as in `rows`. No word comes twice."""
    positive = np.flatnonzero(scores > 0)
    ranked = map(int, positive[top(scores[positive])])
    best = list(islice((t for t in ranked if _is_phrase(terms.name(t))), _POOL))
    holders = terms.counts[rows][:, best].T.tocsr()
    uses = np.diff(holders.indptr)
    parts = [set(terms.name(term).split()) for term in best]
    shown: set[str] = set()
    for k in range(len(best)):
        if parts[k] & shown:
            continue
        fuller = (j for j, p in enumerate(parts) if p > parts[k] and not p & shown)
        chosen = next((j for j in fuller if uses[j] > _PHRASE_SHARE * uses[k]), k)
        if uses[chosen]:
            # The stemmer parts some plurals from their singulars, as "buse" from "bus".
            shown |= {form for p in parts[chosen] for form in (p, p + "e", p.removesuffix("e"))}
            sample = rows[row(holders, chosen)[:_SAMPLE]]
            yield best[chosen], _spelling(terms, terms.name(best[chosen]), sample)


def _is_phrase(name: str) -> bool:
    return STOP not in name and len(name) > 1 and any(map(str.isalpha, name))


def _spelling(terms: Terms, name: str, sentences: Indices) -> str:
    stems = name.split()
    spellings: Counter[str] = Counter()
    for sentence in sentences:
        text = terms.corpus.texts[sentence]
        words, found = tokens(text), terms.analyzer.stems(text)
        for k in range(len(words)):
            if found[k : k + len(stems)] == stems:
                first, *rest = words[k : k + len(stems)]
                if k == 0 and first.istitle() and not any(map(str.istitle, rest)):
                    spellings[" ".join([first, *rest])] += 0  # its capital may be an accident
                elif rest and is_unspaced(first):
                    spellings[first + rest[0].removeprefix(first[-1])] += 1
                else:
                    hyphenated = "-".join([first, *rest])
                    spellings[hyphenated if hyphenated in text else " ".join([first, *rest])] += 1
    return spellings.most_common(1)[0][0]


def keywords(terms: Terms, groups: Indices, counted: Mask) -> list[tuple[Keyword, ...]]:
    """For each group, its terms by log-odds with an informative prior (Monroe et al. 2008).

    A document's repeated uses count logarithmically, so that one document cannot name a group.
    """
    rows = np.flatnonzero(counted)
    held = presence(terms.counts[rows])
    owners = terms.corpus.owners
    by_document = pool(held, owners[rows], size=int(owners[-1]) + 1)
    document_groups = np.zeros(by_document.shape[0], dtype=np.int64)
    document_groups[owners] = groups
    damped = with_data(by_document, 1 + np.log(by_document.data))
    by_group = pool(damped, document_groups, size=int(groups.max()) + 1)
    everywhere = by_group.sum(axis=0, dtype=np.float64)
    holding, total = column_counts(held), everywhere.sum()
    found = []
    for group in range(by_group.shape[0]):
        mine = rows[groups[rows] == group]
        columns, inside = row(by_group, group), by_group[[group]].data.astype(np.float64)
        z = _log_odds(inside, everywhere[columns], total)
        # A term that is used once says little, unless the group is only a few sentences.
        z[(inside < 1.5) & (len(mine) > 10)] = 0
        scores = np.zeros(held.shape[1])
        scores[columns] = z
        here = column_counts(terms.counts[mine])
        others = max(len(rows) - len(mine), 1)
        elsewhere = holding - here
        scores[
            (here * others < _LIFT * elsewhere * len(mine)) | ((here == 1) & (elsewhere > 0))
        ] = 0
        found.append(
            tuple(
                Keyword(
                    text,
                    round(float(scores[term]), 3),
                    round(int(here[term]) / len(mine), 4),
                    round(int(elsewhere[term]) / others, 4),
                )
                for term, text in islice(readable(terms, scores, mine), _KEYWORDS)
            )
        )
    return [tuple(sorted(phrases, key=lambda phrase: -phrase.score)) for phrases in found]


def _log_odds(inside: Floats, everywhere: Floats, total: float) -> Floats:
    prior = _PRIOR * everywhere
    ours, theirs = inside + prior, np.maximum(everywhere - inside, 0) + prior
    our_total, their_total = inside.sum() + _PRIOR * total, (1 + _PRIOR) * total - inside.sum()
    odds = np.log(ours / (our_total - ours + 1)) - np.log(theirs / (their_total - theirs + 1))
    z: Floats = odds / np.sqrt(1 / ours + 1 / theirs)
    return z
