"""Which words differ between two versions of a sentence, and what that affects."""

from itertools import groupby

import regex
from rapidfuzz.distance import Levenshtein

from dsdr_cli.match.sameness import swapped
from dsdr_cli.match.statement import Statement, Word

Spans = tuple[tuple[int, int], ...]

_PIECE = regex.compile(
    r"\d+(?:[.,:]\d+)*|[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]|[\w\p{M}]+(?:['’]\w+)?|\S"
)
_RESPELLED = 0.75  # of their letters alike, two words are one in another spelling


def marks(old: str, new: str) -> tuple[Spans, Spans]:
    """The spans of each text that the other lacks."""
    ours, theirs = list(_PIECE.finditer(old)), list(_PIECE.finditer(new))
    edits = Levenshtein.opcodes([m.group() for m in ours], [m.group() for m in theirs])
    found: tuple[list[tuple[int, int]], ...] = ([], [])
    for same, run in groupby(edits, lambda edit: edit.tag == "equal"):
        first, *_, last = [*run] * 2
        sides = (ours[first.src_start : last.src_end], theirs[first.dest_start : last.dest_end])
        for spans, pieces in zip(found, sides, strict=True):
            spans += [(pieces[0].start(), pieces[-1].end())] if pieces and not same else []
    return tuple(found[0]), tuple(found[1])


def affected(old: Statement, new: Statement) -> tuple[str, ...]:
    """Any of figure, party, obligation, denial and condition. The rest is only wording."""
    grammar = old.grammar
    gone, come = _lacking(old, new), _lacking(new, old)
    words = [w for w in gone + come if not _is_respelled(w, come if w in gone else gone)]
    guards = (old.guards - new.guards) + (new.guards - old.guards)
    before, after = ([w.stem for w in s.words if w.figure] for s in (old, new))
    swap = not words and old.counts == new.counts and swapped(old, new)
    found = {
        "figure": before != after,
        "party": any(w.name or w.form in grammar.parties for w in words)
        or (swap and before == after),
        "obligation": not grammar.modals.isdisjoint(guards),
        "denial": "not" in guards,
        "condition": bool(guards.keys() - grammar.modals - {"not"}) and bool(grammar.reports),
    }
    return tuple(name for name, hit in found.items() if hit)


def is_respelling(old: Statement, new: Statement) -> bool:
    """Whether only small words and the spelling of others have changed."""
    gone, come = _lacking(old, new), _lacking(new, old)
    return all(_is_respelled(w, come) for w in gone) and all(_is_respelled(w, gone) for w in come)


def is_replacement(old: Statement, new: Statement) -> bool:
    """Whether a word gave way to another. That may reverse the sense; an addition seldom does."""
    gone, come = _lacking(old, new), _lacking(new, old)
    return not (
        all(_is_respelled(w, come) for w in gone) or all(_is_respelled(w, gone) for w in come)
    )


def _lacking(a: Statement, b: Statement) -> list[Word]:
    surplus = a.counts - b.counts
    return [word for word in a.words if word.stem in surplus]


def _is_respelled(word: Word, others: list[Word]) -> bool:
    """Opposites and parties differ at the ends of a word: unfit, excludes, licensee."""
    return not word.figure and any(
        word.form[:2] == other.form[:2]
        and word.form[-1] == other.form[-1]
        and Levenshtein.normalized_similarity(word.form, other.form) >= _RESPELLED
        for other in others
    )
