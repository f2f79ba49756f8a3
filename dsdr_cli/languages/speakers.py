"""Tell the "Name:" that opens someone's words from a label such as "NOTE:", in any script."""

from collections import Counter
from collections.abc import Sequence

import regex

LABEL = regex.compile(
    r'([\p{L}\p{N}+][^:：\r\n\t!?;"“”<>。，！？]{0,59}?)[ \u00a0\u202f]?'
    r"(?::(?:[^\S\r\n]+|(?![^\r\n]))|：[^\S\r\n]*)"
)

_NOT_SPEAKERS = frozenset(
    """note notes nb ps warning caution important tip example subject re from to cc date time
    title topic agenda attendees location source summary update edit action step pros cons
    hinweis achtung beispiel betreff remarque attention exemple objet nota aviso ejemplo asunto
    примечание внимание пример 注 注意 备注 例""".split()
)
# Logs have stamps, and these sheets say "I" and ask questions, so only their labels tell.
_LOG_LEVEL = regex.compile(r"\b(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|CRITICAL|FATAL)\b")
_PAIRED = frozenset("myth fact claim reality problem solution error".split())
_ROLE = regex.compile(r"(?i)(?:mrs?|ms|dr|prof)\b\.? \w|speaker\W?_?\w{1,2}$|interview|moderator")
# "We" and "you" are as common in reports and leaflets as in talk.
_CONVERSING = regex.compile(
    r"(?<!(?i:phase|type|stage|class|part|grade) )\bI(?=['’]| ['\p{Ll}])|\bi['’]m\b|\b[Jj]['’]\p{L}"
    r"|\b(?i:my|let['’]s|ich|je|yo|eu|ik|jag|jeg|я|أنا|मैं)\b(?![-/])(?<!EU)|我(?!们|們|国)|私|僕"
    r"|^(?i:yes|yeah|no|ok|okay|right|thanks|hello|hi|ja|nein|oui|sí|sim|да|нет)[ ]?[,.!]"
    r"|[?？؟](?!\w)"
)
_LOWER_CASE_WORD = regex.compile(r"(?<![\w@./-])\p{Ll}{2,}\b(?![:@])")
_SAMPLE = 200  # turns
_CONVERSING_TURNS = 0.15
_ASIDE = regex.compile(r" ?\([^()]*\)$")  # as in "Ana Reyes (she/her)"
_PHONE = regex.compile(r"\+\d[\d ()\u00a0\u2011-]{6,}")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}]")
_OFTEN = 3  # times that a label must recur to need no other evidence


def speakers(labels: Sequence[str]) -> set[str]:
    """Those of a text's labels that name speakers. Give every label, as often as it occurs.

    One label proves nothing: there must be several, or one that recurs.
    """
    counts = Counter(labels)
    listed = {label for label in counts if _is_listed(label)}
    possible = {label for label in counts.keys() - listed if _could_be_name(label)}
    names = set(filter(_is_written_as_name, possible))
    # A user name may be in lower case, but so is a clause that happens to end in a colon.
    names |= {label for label in possible if counts[label] >= max(_OFTEN, len(labels) / 50)}
    handles = {label for label in possible if label.islower() and " " not in label}
    if handles & names or 2 * sum(counts[label] for label in handles) > max(len(labels), 4):
        names |= handles
    if len(names) == 1:
        return {name for name in names if counts[name] + (" " in name) >= _OFTEN}
    # Where none recurs, "Subject:" and "Date:" show "Venue:" to be part of a form too.
    recurs = any(counts[name] > 1 for name in names)
    return names if recurs or len(names) > len(listed) else set()


def is_talk(turns: Sequence[tuple[str, str]], stamped: bool) -> bool:
    """Whether labels, each with the words after it, are people talking and not a form's parts."""
    turns = turns[:: len(turns) // _SAMPLE + 1]
    labels = [label for label, _ in turns]
    if is_log(labels) or 2 * sum(_plain(label) in _PAIRED for label in labels) >= len(labels):
        return False
    if stamped or 2 * sum(bool(_ROLE.match(label)) for label in labels) >= len(labels):
        return True
    conversing = Counter(label for label, said in turns if _CONVERSING.search(said[:1000]))
    if conversing.total() < _CONVERSING_TURNS * len(turns):
        return False
    # People may go by a common word, such as "Chair", if several of them plainly converse.
    if sum(count >= _OFTEN for count in conversing.values()) >= 2:
        return True
    common = common_words(set(labels), " ".join(said[:1000] for _, said in turns))
    return 2 * sum(label in common for label in labels) < len(labels)


def is_log(labels: Sequence[str]) -> bool:
    return 2 * sum(bool(_LOG_LEVEL.search(label)) for label in labels) > len(labels)


def common_words(labels: set[str], text: str) -> set[str]:
    """The labels that the text also uses in lower case, as it would not a name."""
    words = set(_LOWER_CASE_WORD.findall(text)) if labels else set()
    return {label for label in labels if not label.islower() and _plain(label) in words}


def _plain(label: str) -> str:
    return label.casefold().replace(".", "").rstrip("0123456789# ")


def _is_listed(label: str) -> bool:
    return _plain(label) in _NOT_SPEAKERS or bool(_LOG_LEVEL.fullmatch(label))


def _could_be_name(label: str) -> bool:
    if _PHONE.fullmatch(label):
        return True
    return any(map(str.isalpha, label)) and len(_ASIDE.sub("", label).split()) <= 7


def _is_written_as_name(label: str) -> bool:
    """Capitals at both ends, with only particles between, or else brevity."""
    name = _ASIDE.sub("", label)
    words = name.split()
    if name.lower() == name.upper():
        return bool(_PHONE.fullmatch(name)) or (
            len(words) <= 3 and len(_UNSPACED.findall(name)) <= 6
        )
    small = [word for word in words if word.islower()]
    return words[0] not in small and words[-1] not in small and all(len(w) <= 3 for w in small)
