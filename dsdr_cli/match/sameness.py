"""Whether two sentences make the same claim.

No list of opposites is ever complete, so the burden is turned round: they are the same only if
every difference between them is harmless. A false "agrees" costs far more than a missed one.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise

from dsdr_cli.match.statement import Statement, Word

_HELD = 0.75  # of a claim's words must be in a source that backs it
_CLOSE = 0.6  # the cosine of their words; scored by people, pairs under it mostly differ
_FEW = 2  # words; so small a difference on both sides is an exchange, wherever it stands
_LONGEST_FRAME = 5  # words, as in "the company's chief executive said"
_SHARED_ENDING = 5  # letters, as in "includes" and "excludes"
_ANY_FIGURE = "0"


def restates(claim: Statement, source: Statement) -> bool:
    """Whether the claim adds nothing at all to the source."""
    return _agree(claim, source, held=1)


def backs(source: Statement, claim: Statement) -> bool:
    """Whether the source says what the claim does, though it may lack a detail."""
    return _agree(claim, source, _HELD)


def differ_in_a_figure(a: Statement, b: Statement) -> bool:
    """Whether they would agree but for one figure each. What people say of themselves may vary."""
    ours, theirs = ([k for k in _unmatched(x, y) if x.words[k].figure] for x, y in ((a, b), (b, a)))
    personal = any(word.form in a.grammar.parties for word in a.words)
    if len(ours) != 1 or len(theirs) != 1 or personal:
        return False
    a, b = _blurred(a, ours[0]), _blurred(b, theirs[0])
    same_slot = bool(_neighbours(a, ours) & _neighbours(b, theirs))
    return same_slot and len(a.words) > 3 and (backs(a, b) or backs(b, a))


def may_clash(a: Statement, b: Statement) -> bool:
    """Whether one may say the opposite: it alone denies, or has another word in the same place.

    That word may only be a synonym. A name, a figure or a verb of report makes no opposite.
    """
    if a.denies != b.denies:
        return True
    return bool(_slots(a, _lone_words(a, b)) & _slots(b, _lone_words(b, a)))


def _lone_words(a: Statement, b: Statement) -> list[int]:
    """Where `a` has a single word that `b` lacks, and that could have an opposite."""
    lone = (run[0] for run in _runs(_unmatched(a, b)) if len(run) == 1)
    return [
        k
        for k in lone
        if not (_is_particular(word := a.words[k]) or _is_slight(word, a))
        and word.stem not in a.grammar.reports
    ]


def _slots(statement: Statement, places: list[int]) -> set[tuple[str, str]]:
    """The stems on either side of each run of these words."""
    around = ["", *statement.stems, ""]
    return {(around[run[0]], around[run[-1] + 2]) for run in _runs(places)}


def _blurred(statement: Statement, place: int) -> Statement:
    words = [
        w._replace(stem=_ANY_FIGURE) if k == place else w for k, w in enumerate(statement.words)
    ]
    return Statement(words, statement.question, statement.grammar)


def _agree(claim: Statement, source: Statement, held: float) -> bool:
    if claim.question != source.question:
        return False
    claim, source = _unreported(claim, source), _unreported(source, claim)
    if claim.guards != source.guards or not claim.words:
        return False
    ours, theirs = _unmatched(claim, source), _unmatched(source, claim)
    grammar, shared = claim.grammar, len(claim.words) - len(ours)
    added = [word for k in ours if not _is_slight(word := claim.words[k], claim)]
    if (
        len(added) > (1 - held) * len(claim.words)
        or (
            any(map(_is_particular, added)) and any(_is_particular(source.words[k]) for k in theirs)
        )
        or (held < 1 and shared**2 < _CLOSE**2 * len(claim.words) * len(source.words))
        or ((ours or theirs) and not grammar.lenient)
    ):
        return False
    core = claim.without(set(ours)), source.without(set(theirs))
    return not (
        _replaces(claim, ours, source, theirs)
        or _is_framed(claim, ours, source)
        or _is_framed(source, theirs, claim)
        or swapped(*core)
        or _shifts(*core)
        or _denies_elsewhere(claim, source)
        or _is_yet_to_come(claim, source)
        or _is_yet_to_come(source, claim)
    )


def _is_particular(word: Word) -> bool:
    return word.name or word.figure


def _is_slight(word: Word, statement: Statement) -> bool:
    grammar = statement.grammar
    return word.stem in grammar.minor or word.stem in grammar.achieves or word.form in grammar.one


def _unmatched(a: Statement, b: Statement) -> list[int]:
    """Where `a` has words that `b` lacks. Of a word that it has more often, the worst placed."""
    surplus = a.counts - b.counts
    if not surplus:
        return []
    pairs = set(pairwise(["", *b.stems, ""]))
    around = ["", *a.stems, ""]

    def fit(k: int) -> int:
        return ((around[k], around[k + 1]) in pairs) + ((around[k + 1], around[k + 2]) in pairs)

    found = []
    for k in sorted((k for k, stem in enumerate(a.stems) if stem in surplus), key=fit):
        if surplus[a.stems[k]] > 0:
            surplus[a.stems[k]] -= 1
            found.append(k)
    return sorted(found)


def _runs(places: list[int]) -> Iterator[list[int]]:
    for _, run in groupby(enumerate(places), lambda pair: pair[1] - pair[0]):
        yield [place for _, place in run]


def _neighbours(statement: Statement, run: list[int]) -> set[str]:
    return {*statement.stems[max(run[0] - 1, 0) : run[0]], *statement.stems[run[-1] + 1 :][:1]}


def _unreported(a: Statement, b: Statement) -> Statement:
    """`a` less a frame of plain report, such as "police said", if `b` has none to compare."""
    reports = a.grammar.reports
    if reports.isdisjoint(a.counts) or not reports.isdisjoint(b.counts):
        return a
    dropped: set[int] = set()
    for run in _runs(_unmatched(a, b)):
        for place in (k for k in run if a.stems[k] in reports):
            clause = [k for k in run if "," not in _between(a, *sorted((k, place)))]
            outer = clause[0] == 0 or clause[-1] == len(a.words) - 1
            frame = clause if outer and len(clause) <= _LONGEST_FRAME else [place]
            dropped.update(k for k in frame if a.stems[k] not in a.grammar.guards)
    return a.without(dropped)


def _between(statement: Statement, first: int, last: int) -> list[str]:
    return [small for word in statement.words[first + 1 : last + 1] for small in word.link]


def _replaces(a: Statement, ours: list[int], b: Statement, theirs: list[int]) -> bool:
    """Whether a word of one stands where the other has another."""
    if not (ours and theirs):
        return False
    if _slots(a, ours) & _slots(b, theirs):
        return True
    mine, yours = (
        [x.words[k] for k in places if not _is_slight(x.words[k], x)]
        for x, places in ((a, ours), (b, theirs))
    )
    endings = {word.form[-_SHARED_ENDING:] for word in mine if not word.form.endswith("ing")}
    return bool(mine and yours) and (
        max(len(mine), len(yours)) <= _FEW
        or any(word.form[-_SHARED_ENDING:] in endings for word in yours)
        or (ours[0] == theirs[0] == 0)  # a capital at the start may be a name
    )


def _is_framed(a: Statement, extra: list[int], b: Statement) -> bool:
    """Whether words that `b` lacks bear on what both say, as "critics doubt" or "former" would."""
    grammar = a.grammar
    extra = [k for k in extra if not _is_slight(a.words[k], a)]
    if not all(_is_aside(a, run) for run in _runs(extra)):
        return True
    asserted = {word.stem for word in b.words if grammar.infinitive.isdisjoint(word.link)}
    return any(  # "was urged to resign" against "resigned"
        grammar.infinitive.intersection(word.link[-1:])
        and word.stem in asserted
        and not word.figure
        and any(0 < k - j < _LONGEST_FRAME for j in extra)
        for k, word in enumerate(a.words)
    )


def _is_aside(a: Statement, run: list[int]) -> bool:
    """Whether the words are a phrase of their own, such as "on Monday" or ", opening a gap"."""
    grammar, first, following = a.grammar, a.words[run[0]], a.words[run[-1] + 1 :][:1]
    particulars = all(_is_particular(a.words[k]) for k in run)
    led = not grammar.prepositions.isdisjoint(first.link)
    led = led or (run[0] > 0 and a.stems[run[0] - 1] in grammar.minor - grammar.parties)
    # A few words after a comma may be a frame, as in ", critics fear".
    joined = not grammar.joints.isdisjoint(first.link) and (particulars or len(run) > _FEW + 1)
    if not (led or (joined and run[0] > 0)):
        return False
    if not following:
        return True
    (word,) = following
    ends = bool(word.link) or word.stem in grammar.minor or (particulars and not word.name)
    return ends and grammar.subordinators.isdisjoint(word.link)


def _denies_elsewhere(a: Statement, b: Statement) -> bool:
    """Whether a denial or a modal that both have belongs to another clause in each."""
    shared = a.counts.keys() & b.counts.keys()
    ours, theirs = (
        [
            clause & shared
            for clause in x.clauses
            if clause & (x.grammar.negations | x.grammar.modals)
        ]
        for x in (a, b)
    )
    return any(not any(x <= y or y <= x for y in theirs) for x in ours)


def _shifts(a: Statement, b: Statement) -> bool:
    """Whether the same words in the same order have another voice or tense."""
    grammar = a.grammar
    return a.stems == b.stems and any(
        (
            grammar.inflection(x) != grammar.inflection(y)
            and None not in map(grammar.inflection, (x, y))
        )
        or grammar.is_passive(x) != grammar.is_passive(y)
        for x, y in zip(a.words, b.words, strict=True)
    )


def swapped(a: Statement, b: Statement) -> bool:
    """Whether, with the same words, parties or figures have changed their roles."""
    roles = a.grammar.roles

    def role(word: Word) -> tuple[str, ...]:
        return tuple(small for small in word.link if small in roles)

    ours, theirs = ({(u.stem, w.stem): role(w) for u, w in pairwise(x.words)} for x in (a, b))
    if any(theirs.get(pair, given) != given for pair, given in ours.items()):
        return True  # "rose by 5" and "rose to 5"
    if a.stems == b.stems:
        return False
    if [w.link for w in a.words] == [w.link for w in b.words]:
        moved = [
            k for k, (x, y) in enumerate(zip(a.words, b.words, strict=True)) if x.stem != y.stem
        ]
        adjacent = moved[-1] - moved[0] == 1 and not a.words[moved[1]].link
        if not adjacent:  # the same frame, filled in another order
            return True
    return _turns_about(a, b)


def _turns_about(a: Statement, b: Statement) -> bool:
    """Whether what stood before a shared stretch now stands after it, and the reverse.

    A passive, a preposition or a comma that only one of them has there keeps the roles clear.
    """
    places = {stem: k for k, stem in enumerate(b.stems) if b.counts[stem] == 1}
    pairs = [(k, places[stem]) for k, stem in enumerate(a.stems) if stem in places]
    runs = [list(run) for _, run in groupby(pairs, lambda pair: pair[1] - pair[0])]
    marks = a.grammar.prepositions | {","}
    for before, run, after in zip(runs, runs[1:], runs[2:], strict=False):
        (i, j), (k, m) = run[0], run[-1]
        one_voice = a.grammar.is_passive(a.words[i]) == b.grammar.is_passive(b.words[j])
        if after[0][1] < j and m < before[-1][1] and one_voice:
            edges = (a.words[i], b.words[j]), (a.words[k + 1], b.words[m + 1])
            if all(marks & {*ours.link} == marks & {*theirs.link} for ours, theirs in edges):
                return True
    return False


def _is_yet_to_come(a: Statement, b: Statement) -> bool:
    """Whether `a` says of the future what `b` says of the past."""
    coming = {word.stem for word in a.words if a.grammar.future.intersection(word.link)}
    if not coming or any(a.grammar.future.intersection(word.link) for word in b.words):
        return False
    return any(word.stem in coming and b.grammar.is_past(word) for word in b.words)
