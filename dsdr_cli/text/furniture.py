"""Tell prose from the things around it: headings, contents, captions, signatures and the like."""

import re
from collections.abc import Sequence
from itertools import compress, pairwise

import regex

from dsdr_cli.languages.profile import in_any_language
from dsdr_cli.languages.scripts import count_words, is_unspaced
from dsdr_cli.text.blocks import BLANK, BULLET, ENDS, SPEAKER, UNDERLINE, Span, ends_sentence


def _any_of(key: str) -> str:
    return f"(?:{'|'.join(map(re.escape, in_any_language(key)))})"


_FORWARDED = r"(?i:-* ?(?:begin )?(?:forwarded|original) message)"
_OPENINGS = {
    "heading": r"#{1,6} |[-=_*~ ]{3,}$",
    "quoted reply": r">|On .{5,160} wrote:$|(?=.{0,120}?\d:\d\d)(?=.{0,200}?\w@\w).{10,240}:$",
    "table": r"\||\+[-=+]{4}",
    "caption": rf"(?i:{_any_of('captions')}"
    r" ?[\dA-Z][\d.-]*\s*(?:[:.—–-]\s|$))|(?:Photo|Image|Picture|Source|Credit)s?:|\[Illustration",
    "front matter": r"\[?(?i:transcriber's note|copyright (?:©|\(c\)|\d{4})|©|all rights reserved"
    r"|isbn\b|doi:|keywords:|this e-?(?:book|text) (?:is|was)|\*\*\* ?(?:start|end) of)"
    r"|(?:From|To|Cc|Sent|Date|Subject|Tel|Phone|Fax|E-?mail):\s|(?i:page) \d+(?: of \d+)?$"
    rf"|{_FORWARDED}[-: ]*$",
    "signature": r"Sent from my \w+|(?i:this (?:e-?mail|message)\b.{0,60}\b(?:confidential|intended"
    r" (?:only|solely))|(?:click here )?to unsubscribe|please consider the environment"
    r"|(?:\W*(?:caution|warning|external)\W+)*this (?:e-?mail|message) (?:originated|came|was sent"
    r"|is) from (?:outside|an external)|you don't often get e-?mail from"
    r"|confidentiality notice|the information (?:contained )?in this (?:e-?mail|message|comm))",
    "greeting": r"(?:Dear|Hi|Hello|To the|To whom|Good (?:morning|afternoon))\b[^.!?]{0,60}[,:]$",
}
_OPENING = re.compile("|".join(f"({pattern})" for pattern in _OPENINGS.values()), re.DOTALL)
_ROLES = list(_OPENINGS)
_CONTENTS = re.compile(r"(?:(?:\. ?){4}|…{2}|\t)\s*(?:\d{1,4}|[ivxl]{1,6})$")
_CITED = re.compile(r"\[\d{1,3}\] .*\b(?:19|20)\d\d\b", re.DOTALL)
_REFERENCES = re.compile(rf"(?i)(?:#+ |\d+\.? )?{_any_of('references')}:?")
_SIGN_OFF = re.compile(rf"(?i)(?:--|{_any_of('sign_offs')}),?[ \t]*(?:[\r\n]|$)")
_AFTERWORD = re.compile(rf"{_FORWARDED}|From: |P\.? ?S\b")
_NUMBERED = re.compile(r"\W*(?:\d|[IVX]+\.|SEC|ART|CHAPTER|PART|TITLE)")
_CODE = re.compile(
    r"[{}]\s*$|\);\s*$|^\s*(?:def \w+\(|import [\w.]+$|from [\w.]+ import |\$ \w|#include\b)"
    r"|^\s*[\w.]+ [+:]?= \S",
    re.MULTILINE,
)
_NOT_LETTER = re.compile(r"(?<!\S)[^\sA-Za-z\u00c0-\uffff]+(?!\S)")
_PLAIN_WORD = regex.compile(
    r"(?<!\S)(?!(?:of|the|and|from|at|in|on|for|by|to|an?|et|al|de|van|von)\b)[\p{Ll}\p{Lo}]{2}"
    r"(?![a-z]{0,20}\d)"
)
_YEAR = re.compile(r"\b(?:19|20)\d\d[a-z]?\b")
_TWO_SENTENCES = re.compile(r" [a-z]{3,}\. [A-Z]")
_CLAUSE_END = re.compile(r"(?:[;:,；，：]|; \w{1,3})$")
_LONGEST_HEADING = 20  # words
_LONG_STATEMENT = 12
_SHORT_STATEMENT = 5
_LONGEST_SIGNATURE = 60


def roles(text: str, spans: Sequence[Span], known: Sequence[str]) -> list[str]:
    """The role of each block of one document; "" is prose. `known` is what its format told."""
    blocks = [text[a:b] for a, b in spans]
    closed = [_is_closed(block) for block in blocks]
    entries = _are_entries(text, spans, closed)
    found = [
        told if told not in ("", "item") else _by_form(block, labels=not entries)
        for block, told in zip(blocks, known, strict=True)
    ]
    if len(blocks) > 1:
        _mark_underlined(text, spans, closed, found)
        # Only where sentences end in full stops does the lack of one suggest a heading.
        size = sum(len(block) for block, told in zip(blocks, known, strict=True) if told != "item")
        punctuated = 2 * sum(map(len, compress(blocks, closed))) > size
        _mark_headings(blocks, [punctuated and not done for done in closed], known, found, entries)
        _mark_front_matter(blocks, found)
        _mark_fences(blocks, found)
        _mark_references(blocks, known, found)
        _mark_signature(blocks, found)
    return found


def _are_entries(text: str, spans: Sequence[Span], closed: list[bool]) -> bool:
    """Whether the document is a run of lines, often with no stop, as chat and reviews are."""
    adjacent = [not BLANK.search(text, b, c) for (_, b), (c, _) in pairwise(spans)]
    unbroken = len(adjacent) >= 2 and sum(adjacent) >= 0.9 * len(adjacent)
    return unbroken and 4 * closed.count(False) >= len(closed)


def _is_closed(block: str) -> bool:
    return ends_sentence(block) or bool(_CLAUSE_END.search(block[-12:]))


def _by_form(block: str, labels: bool) -> str:
    if opening := _OPENING.match(block):
        role = _ROLES[(opening.lastindex or 1) - 1]
        # Among reviews, "Picture: blurry" and "Phone: works well" are entries like any other.
        entry = not labels and opening.group().rstrip().endswith(":") and role != "quoted reply"
        if not entry and (len(block) < 1200 or role == "quoted reply"):
            return role
    if _CONTENTS.search(block[-30:]):
        return "contents"
    if len(block) < 500 and _CITED.match(block):
        return "reference"
    if block[-1] not in ENDS:
        if len(block) < 2000 and _CODE.search(block):
            return "code"
        if is_numbers(block[:2000]):
            return "table"
    return ""


def is_numbers(text: str) -> bool:
    """Whether most of the words are figures or symbols."""
    return 2 * len(_NOT_LETTER.findall(text)) > len(text.split())


def is_names(text: str) -> bool:
    """Whether the words are all capitalized or figures, as in a byline, a label or a citation."""
    if text == text.lower() or is_unspaced(text):
        return False
    if text[0].isdigit():  # "11 U.S.C. § 704(a) as amended"
        return 5 * len(_PLAIN_WORD.findall(text)) < len(text.split())
    return not _PLAIN_WORD.search(text)


def _mark_underlined(
    text: str, spans: Sequence[Span], closed: list[bool], found: list[str]
) -> None:
    """A line with a rule of its own length under it is a heading, in any letter case."""
    for k, (start, end) in enumerate(spans):
        if not (found[k] or closed[k]) and (rule := UNDERLINE.match(text, end)):
            found[k] = "heading" if abs(len(rule[1]) - (end - start)) <= 2 else ""


def _mark_headings(
    blocks: list[str], unclosed: list[bool], known: Sequence[str], found: list[str], entries: bool
) -> None:
    """`unclosed` blocks lack the full stop that their document's sentences have."""
    words = [count_words(block) if len(block) < 600 else 600 for block in blocks]
    # Too long for a label, and not in Title Case: a headline, or a statement such as a list has.
    worded = [
        bare and size >= _SHORT_STATEMENT and not is_names(block)
        for block, bare, size in zip(blocks, unclosed, words, strict=True)
    ]
    begun = False
    for k, block in enumerate(blocks):
        if found[k] or words[k] == 600 or (SPEAKER.match(block) and begun):
            begun = begun or not found[k]
            continue
        if block.isupper() and words[k] <= _LONGEST_HEADING:
            shouted = ends_sentence(block) and words[k] >= _SHORT_STATEMENT
            heading = bool(_NUMBERED.match(block)) or not (shouted or entries or block[-1] == "!")
        elif not unclosed[k] or block.lstrip("./~-")[:1].islower():  # a path or a flag too
            heading = False
        elif not worded[k]:
            heading = not entries or is_names(block) or not k
        else:
            listed = known[k] == "item" or BULLET.match(block)
            among = words[k] >= _LONG_STATEMENT or sum(worded[max(k - 1, 0) : k + 2]) > 1
            body = begun and (among or _TWO_SENTENCES.search(block))
            heading = words[k] <= _LONGEST_HEADING and not (entries or listed or body)
        found[k] = "heading" if heading else ""
        begun = begun or not heading


def _mark_front_matter(blocks: list[str], found: list[str]) -> None:
    if blocks[0] == "---" and "---" in blocks[1:40]:
        close = blocks.index("---", 1)
        if ":" in blocks[1][:30]:
            found[:close] = ["front matter"] * close


def _mark_fences(blocks: list[str], found: list[str]) -> None:
    fences = [k for k, block in enumerate(blocks) if block.startswith("```") and len(block) < 20]
    for first, last in zip(fences[::2], fences[1::2], strict=False):
        found[first : last + 1] = ["code"] * (last + 1 - first)


def _mark_references(blocks: list[str], known: Sequence[str], found: list[str]) -> None:
    """A reference list runs from its heading for as long as years or links keep coming."""
    inside = False
    for k, block in enumerate(blocks):
        if len(block) < 30 and _REFERENCES.fullmatch(block):
            found[k], inside = "heading", True
        elif inside:
            dated = [_YEAR.search(near) or "http" in near for near in blocks[k : k + 3]]
            titled = known[k] == "heading" or block.startswith("#")
            inside = (
                any(dated) and not titled and not (found[k] == "heading" and not any(dated[:2]))
            )
            found[k] = "reference" if inside else found[k]


def _mark_signature(blocks: list[str], found: list[str]) -> None:
    """The few lines from a sign-off to the end, a postscript or a forwarded message."""
    end, words = len(blocks), 0
    for k in range(len(blocks) - 1, 0, -1):
        if found[k] in ("quoted reply", "signature"):
            continue
        if _AFTERWORD.match(blocks[k]):
            end, words = k, 0
            continue
        if _SIGN_OFF.match(blocks[k]) and not blocks[k][0].islower() and "" in found[:k]:
            found[k:end] = [r if r == "quoted reply" else "signature" for r in found[k:end]]
            return
        words += count_words(blocks[k])
        if words > _LONGEST_SIGNATURE:
            return
