"""Tell prose from the things around it: headings, contents, captions, signatures and the like."""

import re
from collections.abc import Sequence

import regex

from dsdr_cli.text.blocks import BULLET, ENDS, Span, ends_sentence
from dsdr_cli.text.scripts import count_words, is_unspaced

_OPENINGS = {
    "heading": r"#{1,6} |[-=_*~ ]{3,}$",
    "quoted reply": r">|(?:On|Am|Le|El) .{5,160}(?:wrote|schrieb.{0,80}|a écrit ?|escribió):$",
    "table": r"\||\+[-=+]{4}",
    "caption": r"(?i:(?:fig(?:ure|\.)|table|chart|exhibit|plate|abbildung|tabelle|tableau)"
    r" ?[\dA-Z][\d.-]*\s*(?:[:.—–-]\s|$))|(?:Photo|Image|Picture|Source|Credit)s?:|\[Illustration",
    "front matter": r"\[?(?i:transcriber's note|copyright (?:©|\(c\)|\d{4})|©|all rights reserved"
    r"|isbn\b|doi:|keywords:|this e-?(?:book|text) (?:is|was)|\*\*\* ?(?:start|end) of)"
    r"|(?:From|To|Cc|Sent|Date|Subject|Tel|Phone|Fax|E-?mail):\s|(?i:page) \d+(?: of \d+)?$",
    "signature": r"Sent from my \w+|(?i:this (?:e-?mail|message)\b.{0,60}\b(?:confidential|intended"
    r" (?:only|solely))|(?:click here )?to unsubscribe)",
    "greeting": r"(?:Dear|Hi|Hello|To the|To whom|Good (?:morning|afternoon))\b[^.!?]{0,60}[,:]$",
}
_OPENING = re.compile("|".join(f"({pattern})" for pattern in _OPENINGS.values()), re.DOTALL)
_ROLES = list(_OPENINGS)
_CONTENTS = re.compile(r"(?:(?:\. ?){4}|…{2}|\t)\s*(?:\d{1,4}|[ivxl]{1,6})$")
_CITED = re.compile(r"\[\d{1,3}\] .*\b(?:19|20)\d\d\b", re.DOTALL)
_REFERENCES = re.compile(
    r"(?i)(?:#+ |\d+\.? )?(?:references?|bibliography|works cited|literatur(?:verzeichnis)?"
    r"|références|bibliographie|referencias|参考文献|(?:список )?литератур[аы]):?"
)
_SIGN_OFF = re.compile(
    r"(?i)(?:--|(?:(?:with )?(?:best|kind|warm|many) )?(?:regards|wishes|thanks)|thank you|best"
    r"|cheers|yours(?: \w+)?|sincerely(?: yours)?|respectfully|mit freundlichen grüßen"
    r"|cordialement),?[ \t]*(?:[\r\n]|$)"
)
_CODE = re.compile(
    r"[{}]\s*$|\);\s*$|^\s*(?:def \w+\(|import [\w.]+$|from [\w.]+ import |\$ \w|#include\b)"
    r"|^\s*[\w.]+ [+:]?= \S",
    re.MULTILINE,
)
_NOT_LETTER = re.compile(r"(?<!\S)[^\sA-Za-z\u00c0-\uffff]+(?!\S)")
_PLAIN_WORD = regex.compile(
    r"(?<!\S)(?!(?:of|the|and|from|at|in|on|for|by|to|an?|et|al|de|van|von)\b)[\p{Ll}\p{Lo}]{2}"
)
_YEAR = re.compile(r"\b(?:19|20)\d\d[a-z]?\b")
_CLAUSE_END = re.compile(r"(?:[;:,；，：]|; \w{1,3})$")
_LONGEST_HEADING = 20
_LONGEST_SIGNATURE = 60


def roles(text: str, spans: Sequence[Span], known: Sequence[str]) -> list[str]:
    """The role of each block of one document; "" is prose. `known` is what its format told."""
    blocks = [text[a:b] for a, b in spans]
    closed = [_is_closed(block) for block in blocks]
    # Where sentences end in full stops, a short block without one is a heading. In chat or in
    # a list of reviews it is just another entry.
    sizes = [len(block) for block, role in zip(blocks, known, strict=True) if role != "item"]
    punctuated = 2 * sum(len(b) for b, c in zip(blocks, closed, strict=True) if c) > sum(sizes)
    found = []
    for k, block in enumerate(blocks):
        role = known[k] if known[k] not in ("", "item") else _by_form(block)
        if not role and len(blocks) > 1:
            listed = known[k] == "item" or bool(BULLET.match(block))
            role = "heading" if _is_heading(block, punctuated and not closed[k], listed) else ""
        found.append(role)
    if len(blocks) > 1:
        _mark_front_matter(blocks, found)
        _mark_fences(blocks, found)
        _mark_references(blocks, found)
        _mark_signature(blocks, found)
    return found


def _is_closed(block: str) -> bool:
    return ends_sentence(block[-12:]) or bool(_CLAUSE_END.search(block[-12:]))


def _by_form(block: str) -> str:
    if opening := _OPENING.match(block):
        role = _ROLES[(opening.lastindex or 1) - 1]
        if len(block) < 700 or role == "quoted reply":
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
    return not _PLAIN_WORD.search(text) and text != text.lower() and not is_unspaced(text)


def _is_heading(block: str, unclosed: bool, listed: bool) -> bool:
    if len(block) > 200:
        return unclosed and len(block) < 600 and is_names(block)
    words = count_words(block)
    if block.isupper() and words <= _LONGEST_HEADING and block[-1] != "!":
        return True
    if not unclosed:
        return False
    if listed:  # a numbered heading or a label, unless it is long enough to be a statement
        title = all(word[0].isupper() for word in block.split()[1:] if len(word) > 3)
        return words < 5 or title
    return (words <= _LONGEST_HEADING and not block[0].islower()) or is_names(block)


def _mark_front_matter(blocks: list[str], found: list[str]) -> None:
    if blocks[0] == "---" and "---" in blocks[1:40]:
        close = blocks.index("---", 1)
        if ":" in blocks[1][:30]:
            found[:close] = ["front matter"] * close


def _mark_fences(blocks: list[str], found: list[str]) -> None:
    fences = [k for k, block in enumerate(blocks) if block.startswith("```") and len(block) < 20]
    for first, last in zip(fences[::2], fences[1::2], strict=False):
        found[first : last + 1] = ["code"] * (last + 1 - first)


def _mark_references(blocks: list[str], found: list[str]) -> None:
    """A reference list runs from its heading for as long as years or links keep coming."""
    inside = False
    for k, block in enumerate(blocks):
        if len(block) < 30 and _REFERENCES.fullmatch(block):
            found[k], inside = "heading", True
        elif inside:
            dated = [_YEAR.search(near) or "http" in near for near in blocks[k : k + 3]]
            inside = any(dated) and not (found[k] == "heading" and not any(dated[:2]))
            found[k] = "reference" if inside else found[k]


def _mark_signature(blocks: list[str], found: list[str]) -> None:
    """Everything after a sign-off, if only a few lines of the writer's own follow it."""
    words = 0
    for k in range(len(blocks) - 1, 0, -1):
        if found[k] in ("quoted reply", "signature"):
            continue
        if _SIGN_OFF.match(blocks[k]) and blocks[k][0] == blocks[k][0].upper():
            found[k:] = [role if role == "quoted reply" else "signature" for role in found[k:]]
            return
        words += count_words(blocks[k])
        if words > _LONGEST_SIGNATURE:
            return
