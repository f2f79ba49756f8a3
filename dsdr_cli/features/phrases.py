"""Terms as people would write them."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np

from dsdr_cli.arrays import (
    Floats,
    Indices,
    row,
    top,
)
from dsdr_cli.features.matrix import Terms
from dsdr_cli.features.terms import STOP
from dsdr_cli.languages.scripts import is_unspaced, tokens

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
