"""Cut a text at the line breaks that end something, and keep those that only wrap it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from dsdr_cli.languages.profile import in_any_language
from dsdr_cli.languages.scripts import is_unspaced

Span = tuple[int, int]

ENDS = ".!?…。！？؟।۔։።"
CLOSERS = "\"'”’»«)]」』）*_"
PICTOGRAPHS = "\u2600-\u27bf\u2b50\U0001f000-\U0001faff"
EMOJI = f"[{PICTOGRAPHS}][\ufe0f\u200d]*"
NOTE_MARK = r"(?:(?:\[[^\[\]\n]{1,25}\](?::\s?\d{1,4}(?:[–-]\d{1,4})?)?){1,9}|[⁰¹²³⁴-⁹]{1,3})"
LINE = re.compile(r"\S(?:[^\n\r\f\v\x85\u2028\u2029]*\S)?")
BULLET = re.compile(
    r"(?:[-*+•‣▪●○◦■–·\uf0a7\uf0b7]|\d{1,3}(?:\.\d{1,2})*[.)]|[a-z][.)]|\[\d{1,3}\])\s+"
    r"|(?:``|[\"“])?(?:\((?:\d{1,3}|[A-Za-z]{1,2}|[ivxlIVXL]{1,6})\))+\s+"
)
BLANK = re.compile(r"(?:\r\n|[\n\x85\u2028]|\r(?!\n))\s*?[\n\r\x85\u2028]|[\f\u2029]")
_TERMINATOR = re.compile(f"[.!?][{re.escape(CLOSERS)}]*(?:\\s|$)|[{ENDS[3:]}]")
_ENDING = re.compile(
    rf"(?:[{ENDS}][{re.escape(CLOSERS)}“ ]*(?:{NOTE_MARK}|(?<!\d.)\d\d?)?|{EMOJI})$"
)
# Lines that are never the middle of a wrapped sentence: headings, quoted mail, table rows,
# rules and contents entries.
_OWN_LINE = re.compile(r"#{1,6} |>|\||[-=_*~]{2,}$|```|.*(?:\. ?){4}\s*\w{1,5}$")
SPEAKER = re.compile(
    r"\[?(?:[\d./-]{6,10},? )?\d\d?:\d\d(?::\d\d)?\]? |<\w+> |[A-Z][\w.-]*(?: [A-Z][\w.-]*)?: "
)
UNFINISHED = re.compile(rf"(?:,|\b(?:{'|'.join(in_any_language('unfinished'))}))$")
UNDERLINE = re.compile(r"[ \t]*\r?\n(([=-])\2{2,})[ \t]*(?![^\r\n])")
_NUMBERED = re.compile(r"^([ \t]*)((?:\d{1,3}\.){0,5})(\d{1,3})([.)])\s", re.M)
_WIDEST_WRAP = 160
_NARROWEST_WRAP = 35
_NARROWEST_BARE_WRAP = 55


def blocks(text: str, start: int, end: int) -> Iterator[Span]:
    """Spans that no sentence crosses: paragraphs, list items, headings and lines of chat."""
    counted = None
    for lines in _paragraphs(text, start, end):
        if len(lines) == 1:
            yield lines[0]
            continue
        width = max(b - a for a, b in lines)
        counted = _in_sequence(text, start, end) if counted is None else counted
        for item in _items(text, lines, counted):
            yield from _unwrap(text, item, width)


def ends_sentence(text: str) -> bool:
    """Whether the text ends in a stop, perhaps followed by closing quotes or a note's mark."""
    return text[-1] in ENDS or bool(_ENDING.search(text[-40:]))


def _paragraphs(text: str, start: int, end: int) -> Iterator[list[Span]]:
    """The lines of each paragraph. A blank line in mid-sentence is passed over."""
    lines: list[Span] = []
    for match in LINE.finditer(text, start, end):
        if lines:
            a, b = lines[-1]
            if BLANK.search(text, b, match.start()) and not (
                text[match.start()].islower() and b - a > 30 and _breaks_off(text, lines)
            ):
                yield lines
                lines = []
        lines.append(match.span())
    if lines:
        yield lines


def _breaks_off(text: str, lines: list[Span]) -> bool:
    a, b = lines[-1]
    begun = text[lines[0][0]].isupper() and text[b - 1].isalpha() and 55 < b - a <= _WIDEST_WRAP
    return begun or bool(UNFINISHED.search(text, max(a, b - 8), b))


def _in_sequence(text: str, start: int, end: int) -> set[int]:
    """Where lines start with a number that follows or precedes another in the same style."""
    found: set[int] = set()
    last: dict[tuple[str, ...], tuple[int, int]] = {}
    for match in _NUMBERED.finditer(text, start, end):
        style, number, place = match.group(1, 2, 4), int(match[3]), match.start(2)
        before, there = last.get(style, (-2, 0))
        if number == before + 1 or number == before == 1:
            found.update((there, place))
        elif last.get(style) and number != 1:
            # A stray number must not break the list around it.
            stray = (*style, "stray")
            before, there = last.get(stray, (-2, 0))
            if number != before + 1:
                last[stray] = number, place
                continue
            found.update((there, place))
        last[style] = number, place
    return found


def _items(text: str, lines: list[Span], counted: set[int]) -> Iterator[list[Span]]:
    """Split a paragraph's lines where a list item, or a line of its own, begins."""
    item = [lines[0]]
    for (a, b), (c, d) in pairwise(lines):
        own = _OWN_LINE.match(text[a:b]) or _OWN_LINE.match(text[c:d])
        if own or _starts_item(text[a:b], text[c:d], c in counted):
            yield item
            item = []
        item.append((c, d))
    yield item


def _starts_item(before: str, line: str, counted: bool) -> bool:
    bullet = BULLET.match(line)
    if not bullet:
        return bool(SPEAKER.match(line)) and not UNFINISHED.search(before[-8:])
    if "(" in bullet.group():
        # "shall-- (1) do this; and (2) do that" is one sentence, however it is laid out.
        return ends_sentence(before) or line[bullet.end()].isupper()
    if not line[0].isdigit():
        return True
    return not UNFINISHED.search(before[-8:]) and (counted or not _runs_on(before))


def _runs_on(line: str) -> bool:
    """Whether a line stops in mid-sentence, as "set out in Section" does and a title does not."""
    words = line.split()
    return line[-1].isalpha() and len(words) >= 4 and any(w.islower() for w in words[-2:])


def _unwrap(text: str, spans: list[Span], width: int) -> Iterator[Span]:
    lines = [text[a:b] for a, b in spans]
    # A line is full when the next word would not have fitted on it.
    reach = [len(line) + 1 + len(after.split(None, 1)[0]) for line, after in pairwise(lines)]
    listed = len(lines) > 1 and _is_one_a_line(lines, reach, width)
    start = spans[0][0]
    for k, (line, after) in enumerate(pairwise(lines)):
        if UNFINISHED.search(line[-8:]) and not (listed and after[0].isupper()):
            continue
        if after[0].isdigit() and BULLET.match(after):  # it was found to be no marker
            continue
        short = width > _WIDEST_WRAP or reach[k] < 0.75 * width
        if is_unspaced(line):
            short = len(line) < 0.75 * width
        opens = not after[0].islower() and after[0] not in "(`"
        shouted = line.isupper() and after.isupper()  # a paragraph in capitals has no title
        if listed or (short and opens) or (k == 0 and opens and _is_title(line) and not shouted):
            yield start, spans[k][1]
            start = spans[k + 1][0]
    yield start, spans[-1][1]


def _is_one_a_line(lines: list[str], reach: list[int], width: int) -> bool:
    """Whether the lines are separate entries, as in chat or a list of reviews."""
    stops = sum(len(_TERMINATOR.findall(line)) for line in lines)
    if any(map(is_unspaced, lines)):
        return not ends_sentence(lines[-1])
    full = sum(length > 0.9 * width for length in reach) >= 0.8 * len(reach)
    closed = ends_sentence(lines[-1])
    if full and closed and _NARROWEST_WRAP <= width <= _WIDEST_WRAP:
        return False
    capitals = sum(line[0].isupper() for line in lines)
    if len(lines) >= 3 and capitals >= 0.85 * len(lines) and not all(map(str.isupper, lines)):
        return True
    # With no stop to go by, only a program's exact wrapping counts: it leaves a short last line.
    exact = min(reach) > width and len(lines[-1]) < 0.8 * width
    wrapped = full if stops or not lines[0][0].islower() or len(lines) > 12 else exact
    if wrapped and _NARROWEST_BARE_WRAP <= width <= _WIDEST_WRAP:
        return False
    if lines[-1][-1] in ",:;-" or any(line[0] in "(`" for line in lines[1:]):
        return False
    return stops < len(lines) / 20 or (len(lines) >= 3 and lines[0][0].islower())


def _is_title(line: str) -> bool:
    """Whether a first line is in capitals or in Title Case, with no closing punctuation."""
    words = [word for word in line.split() if len(word) > 3]
    return 2 <= len(words) <= 12 and line[-1].isalnum() and _are_capitalized(words)


def _are_capitalized(words: list[str]) -> bool:
    """A script with no capitals shows nothing either way."""
    return not any(word[0].islower() for word in words) and any(word[0].isupper() for word in words)
