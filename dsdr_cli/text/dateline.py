"""The dateline that opens a news story, which is no part of its first sentence."""

import re

from dsdr_cli.languages.profile import in_any_language

_DASH = r"(?: ?(?:--|[—–])| [-_])"
_PLACE = r"[A-ZÀ-Þ][A-ZÀ-Þ.'’-]{1,30}(?: (?:[a-z]{1,2}['’ ])?[A-ZÀ-Þ][A-ZÀ-Þ.'’-]{1,30}){0,3}"
_WHERE_OR_WHEN = r"(?:, ?[A-Z][a-z.][\w.]{0,20}(?: (?:[A-Z][\w.]{0,20}|\d{1,4})){0,2}|, [A-Z]{2})"
_AGENCY = r" ?\([A-Z][\w .&/-]{1,30}\)"
_NEXT = r"\s*(?=[\"“A-ZÀ-Þ\d])"
_SUMMARY = "|".join(map(re.escape, in_any_language("summaries")))
_DATELINE = re.compile(
    rf"(?:(?=[A-Z]{{2}}|Abstract)(?i:{_SUMMARY})[:—]"
    rf"|{_PLACE}(?:{_WHERE_OR_WHEN}{{0,2}}{_AGENCY}|{_WHERE_OR_WHEN}{{1,2}}){_DASH}"
    rf"|(?:[A-Z][\w.]{{0,20}},? (?:\d+,? )?){{0,5}}\((?:AP|AFP|UPI|Reuters|Xinhua|dpa)\){_DASH}"
    rf"|{_PLACE}{_WHERE_OR_WHEN}{{1,2}}\. /[A-Z][\w .-]{{1,30}}/\."
    rf"){_NEXT}"
)
_BARE = re.compile(rf"({_PLACE})(?:{_DASH}(?![^.]{{0,300}}{_DASH} )|:){_NEXT}")
_TOP = 500  # characters within which a bare dateline stands
_STORY = 20_000


def dateline_length(text: str, start: int, end: int) -> int:
    """The length of a dateline, such as "LEEDS, May 4 (AP) - ", that opens a block of the text.

    Capitals and a dash alone may be a label such as "MYTH —", whose loss would reverse the
    meaning. They go only if the story writes the word as a name in mid-sentence, as a place is.
    """
    found = _DATELINE.match(text, start, end)
    if not found and start < _TOP and (bare := _BARE.match(text, start, end)):
        named = re.compile(rf"[a-z]{{2}} {re.escape(bare[1].title())}\b")
        found = bare if named.search(text, bare.end(), _STORY) else None
    return found.end() - start if found and end - found.end() > 15 else 0
