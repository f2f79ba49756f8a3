"""Rebuild a PDF's paragraphs from its lines, across columns and pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from statistics import median

from dsdr_cli.model import Document
from dsdr_cli.read.builder import Builder
from dsdr_cli.read.formats.pdf.outline import Block, outline
from dsdr_cli.read.formats.pdf.page import CLOSED, HYPHEN, Line

_SMALL, _LARGE = 0.87, 1.15  # of the body's type size: footnotes and tables; headings
_SHORT = 0.75  # of the column's width
_FIRST_WORD = re.compile(r"[^\s\u0e00-\u0eff\u2e80-\uabff]*")  # some scripts break anywhere
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:page )?(?:\d+|[ivxl]+)(?: ?(?:of|/) ?\d+)?\W*")
_CAPTION = re.compile(r"(?i)(?:fig(?:ure|\.)|table|chart) ?[\dA-Z][\d.]*\s*[:.—–]\s")
_ITEM = re.compile(r"[•▪●◦■\uf0b7\uf0a7]|(?:[-–*]|\(?\w{1,2}[.)]|\[\d+\]) +[A-Z]")
_LEADER = re.compile(r"(?:\. ?){4}\s*\w+$")
_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*")


def assemble(lines: list[Line], source: str, title: str = "", author: str = "") -> Document:
    builder = Builder()
    lines = list(_measured(_without_furniture(lines)))
    words = Counter(_WORD.findall(_unbroken(lines).lower()))
    lines = [_with_initial(line, words) if line.initial else line for line in lines]
    hyphenates = _hyphenates(lines, words)
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    body = max(sizes, key=sizes.__getitem__, default=0)
    blocks = _with_whole_notes(_paragraphs(lines, sizes, body)) if lines else []
    for paragraph, role, level in outline(blocks, body, author):
        pieces = [line.text for line in paragraph]
        joiners = []
        for k, (before, after) in enumerate(pairwise(paragraph)):
            pieces[k], joiner = _join(before.text, after.text, words, hyphenates)
            joiners.append(joiner)
        pieces[-1] = pieces[-1].replace(HYPHEN, "-")
        builder.paragraph(pieces[0], role, page=paragraph[0].page, level=level)
        for piece, joiner, line in zip(pieces[1:], joiners, paragraph[1:], strict=True):
            builder.extend(piece, joiner, page=line.page)
    return builder.build(source, {"title": title})


def _without_furniture(lines: list[Line]) -> list[Line]:
    """Drop page numbers, and lines that recur in the margins but for their digits."""

    def key(line: Line) -> tuple[str, int]:
        return re.sub(r"[\d\s]+", "", line.text), round(line.y / 8)

    alike = defaultdict(list)
    for line in lines:
        if line.edge:
            alike[key(line)].append(line)
    often = 2 if lines and lines[-1].page <= 5 else 3
    running = {
        name
        for name, found in alike.items()
        if len({line.page for line in found}) >= often and not _state_figures(found)
    }
    suspect = [
        line.edge and (key(line) in running or bool(_PAGE_NUMBER.fullmatch(line.text)))
        for line in lines
    ]
    # The last line of a paragraph may be a bare year, and may reach into the margin.
    for k, (a, b) in enumerate(pairwise(lines)):
        if (
            _is_under(a, b)
            and not suspect[k]
            and not CLOSED.search(a.text)
            and CLOSED.search(b.text)
        ):
            suspect[k + 1] = False
    return [line for line, dropped in zip(lines, suspect, strict=True) if not dropped]


def _is_under(a: Line, b: Line) -> bool:
    near = 0 < a.y - b.y < 2.5 * a.size and abs(a.left - b.left) < 4 * a.size
    return near and a.page == b.page and a.size == b.size


def _state_figures(lines: list[Line]) -> bool:
    """Whether lines are sentences from a template, with a number that is not the page's."""
    if not CLOSED.search(lines[0].text):
        return False
    for numbers in zip(*(re.findall(r"\d{1,9}", line.text) for line in lines), strict=False):
        offsets = {int(number) - line.page for number, line in zip(numbers, lines, strict=True)}
        if 2 * min(len(set(numbers)), len(offsets)) > len(lines):
            return True
    return False


def _measured(lines: list[Line]) -> Iterator[Line]:
    """Note how far each line stops short of the right edge of its column."""
    for _, group in groupby(lines, key=lambda line: line.page):
        page = list(group)
        columns = defaultdict(list)
        for line in page:
            for column in range(round(line.left / 20) - 1, round(line.left / 20) + 2):
                columns[column, line.size].append(line.right)
        edges = {key: sorted(found)[int(0.8 * len(found))] for key, found in columns.items()}
        wrapped = 0.0  # where the text is seen to wrap, which beside a picture is sooner
        for above, line in zip([page[0], *page], page, strict=False):
            if not _is_under(above, line) or (above.right < line.right - 8 * line.size):
                wrapped = 0
            elif line.text[0].islower() or wrapped:
                wrapped = max(above.right, wrapped - line.size)
            edge = edges[round(line.left / 20), line.size]
            edge = max(min(edge, wrapped or edge), line.left + 12 * line.size)
            yield line._replace(room=edge - line.right)


def _is_short(line: Line) -> bool:
    return line.right - line.left < _SHORT * (line.right + line.room - line.left)


def _stops(line: Line, following: Line) -> bool:
    """Whether a line was ended on purpose: it is short, and the next word would have fitted."""
    word = _FIRST_WORD.findall(following.text)[0]
    letter = min((following.right - following.left) / len(following.text), 0.6 * following.size)
    needed = letter * (len(word) + 2)
    return _is_short(line) and needed < line.room and not line.text.endswith(HYPHEN)


def _with_initial(line: Line, words: Counter[str]) -> Line:
    """A drop capital starts a word, unless it can be one and the next is a word used elsewhere."""
    letter, rest = line.initial[-1].lower(), next(iter(_WORD.findall(line.text.lower())), "")
    apart = letter in "aio" and words[rest] > max(1, words[letter + rest])
    return line._replace(text=line.initial + " " * apart + line.text)


def _paragraphs(
    lines: list[Line], sizes: Counter[float], body: float
) -> Iterator[tuple[list[Line], str]]:
    """A paragraph that a footnote, a caption or a page break cuts is joined; they follow it."""
    unfinished: list[Line] = []
    asides: list[tuple[list[Line], str]] = []
    for block in _blocks(lines):
        # A size that sets a good part of the document is a second body, not small print.
        size = block[0].size
        role = _role(block, size if size < body and sizes[size] > sizes[body] / 2 else body)
        resumes = bool(unfinished) and not role and _resumes(unfinished[-1], block)
        if unfinished and not resumes and role != "heading" and (role or block[0].size != body):
            asides.append((block, role))
            continue
        if resumes:
            unfinished += block
            block = unfinished
        elif unfinished:
            yield from [(unfinished, ""), *asides]
            asides = []
        # The stop that ends a full line may be an abbreviation's.
        full = len(block) > 1 and block[-1].text.endswith(".") and not _is_short(block[-1])
        unfinished = [] if role or (CLOSED.search(block[-1].text) and not full) else block
        if not unfinished:
            yield from [(block, role), *asides]
            asides = []
    yield from [(unfinished, ""), *asides] if unfinished else ()


def _with_whole_notes(blocks: Iterable[Block]) -> list[Block]:
    """Join a footnote that runs on at the foot of the page's next column."""
    found: list[Block] = []
    note: list[Line] = []
    for block, role in blocks:
        if role == "small print":
            first, last = block[0], (note or block)[-1]
            across = note and last.page == first.page and last.right < first.left
            cut = first.text[0].islower() and not CLOSED.search(last.text)
            if across and cut and CLOSED.search(block[-1].text):
                note += block
                continue
            note = block
        found.append((block, role))
    return found


def _blocks(lines: list[Line]) -> Iterator[list[Line]]:
    """Runs of lines that belong together within one column."""
    steps = [(a.y - b.y) / a.size for a, b in pairwise(lines) if 0.8 < (a.y - b.y) / a.size < 3]
    leading = median(steps) if steps else 1.2
    block = [lines[0]]
    for a, b in pairwise(lines):
        adjacent = a.page == b.page and 0 < a.y - b.y < 1.35 * leading * a.size
        opens = not b.text[0].islower()
        closed = bool(CLOSED.search(a.text))
        # An address or a name in the midst of a sentence may fill a line with its own type.
        carries_on = not (opens or closed or a.bold or _is_short(a))
        alike = abs(a.size - b.size) < (0.2 if carries_on else 0.05) * a.size
        reweighted = a.bold != b.bold and (closed or (block[0].bold and not b.opens_bold))
        ended = (
            (opens and (_stops(a, b) or reweighted))
            or (b.label and (closed or a.bold or a.label))
            or (closed and (b.left > a.left + a.size / 2 or _ITEM.match(b.text)))
            or not (b.text[0].isalnum() or not _ITEM.match(b.text))
            or _LEADER.search(a.text[-40:])
        )
        if not (adjacent and alike and a.tabular == b.tabular) or ended:
            yield block
            block = []
        block.append(b)
    yield block


def _role(block: list[Line], body: float) -> str:
    if _CAPTION.match(block[0].text):
        return "caption"
    if block[0].tabular:
        return "table"
    if block[0].size < _SMALL * body:
        return "small print"
    display = block[0].size > _LARGE * body or all(line.bold for line in block)
    return "heading" if display and len(block) <= 3 and not CLOSED.search(block[-1].text) else ""


def _resumes(last: Line, block: list[Line]) -> bool:
    first = block[0]
    if abs(last.size - first.size) > 0.05 * last.size or _ITEM.match(first.text) or first.label:
        return False
    moved = first.page != last.page or first.y > last.y
    if CLOSED.search(last.text) and (not moved or first.left > block[:2][-1].left + first.size / 2):
        return False
    prose = len(block) > 1 or not _is_short(first) or bool(CLOSED.search(first.text))
    return first.text[0].islower() or (moved and prose and not _stops(last, first))


def _unbroken(lines: list[Line]) -> str:
    """The text less every word that a line end breaks."""
    text = "\n".join(line.text for line in lines)
    return re.sub(rf"(?<![\w-])[\w-]+[{HYPHEN}\u2010-]\n[\w-]+", " ", text)


def _hyphenates(lines: list[Line], words: Counter[str]) -> bool:
    """Whether the typesetter breaks words. A word processor mostly breaks only at a hyphen."""
    breaks = [
        "".join(_WORD.findall(a.text)[-1:] + _WORD.findall(b.text)[:1]).lower()
        for a, b in pairwise(lines)
        if a.text.endswith((HYPHEN, "-", "\u2010", "\u00ad"))
    ]
    return 10 * len(breaks) > len(lines) or any(words[word] for word in breaks)


def _join(before: str, after: str, words: Counter[str], hyphenates: bool) -> tuple[str, str]:
    """A line as it stands before the next, and what goes between them.

    A line-end hyphen is kept if the document spells the word with one elsewhere, if both
    halves are words in their own right, or if the document shows no sign of breaking words.
    """
    if not (before.endswith((HYPHEN, "-", "\u2010", "\u00ad")) and before[-2:-1].isalnum()):
        unspaced = "\u2e80" <= before[-1] < "\uac00" and "\u2e80" <= after[0] < "\uac00"
        return before, "" if unspaced or before.endswith(("—", "/", "@", "_")) or re.search(
            r"\S–$", before
        ) else " "
    stem = before[:-1]
    heads, tail = _WORD.findall(stem.rsplit(None, 1)[-1].lower()), _WORD.match(after.lower())
    if (
        not heads
        or not tail
        or (not after[:2].islower() and stem[-1].islower())
        or stem[-1].isdigit()
    ):
        return stem + "-", ""
    head, rest = heads[-1], tail.group()
    if rest in ("and", "or", "und", "oder") and not words[head + rest]:
        return stem + "-", " "
    joined, hyphenated = words[head + rest], words[f"{head}-{rest}"]
    if joined or hyphenated:
        return stem + "-" * (hyphenated > joined), ""
    left, right = head.rsplit("-", 1)[-1], rest.split("-")[0]
    apart = (words[left] and words[right]) or not hyphenates
    compound = len(left) == 1 or (len(left) > 2 and len(right) > 3 and apart)
    compound = compound or "-" in head + rest  # typesetters break a compound at its own hyphens
    return stem + "-" * bool(compound and not words[left + right]), ""
