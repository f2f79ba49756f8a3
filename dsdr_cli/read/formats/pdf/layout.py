"""Rebuild a PDF's paragraphs from its lines, across columns and pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median

from dsdr_cli.model import Document
from dsdr_cli.read.builder import Builder
from dsdr_cli.read.formats.pdf.outline import outline
from dsdr_cli.read.formats.pdf.page import CLOSED, Line

HYPHEN = "\ufffe"
_SMALL, _LARGE = 0.87, 1.15  # of the body's type size: footnotes and tables; headings
_SHORT = 0.75  # of the column's width
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:page )?(?:\d+|[ivxl]+)(?: ?(?:of|/) ?\d+)?\W*")
_CAPTION = re.compile(r"(?i)(?:fig(?:ure|\.)|table|chart) ?[\dA-Z][\d.]*\s*[:.—–]\s")
_ITEM = re.compile(r"[•▪●◦■\uf0b7\uf0a7]|(?:[-–*]|\(?\w{1,2}[.)]|\[\d+\]) +[A-Z]")
_UNFINISHED = re.compile(r" (?:the|an?|of|to|on|in|at|by|for|with)$")
_LEADER = re.compile(r"(?:\. ?){4}\s*\w+$")
_PREFIXES = frozenset("well self cost long short low high full half cross large small".split())
_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*")


def assemble(lines: list[Line], source: str, title: str = "", author: str = "") -> Document:
    builder = Builder()
    lines = list(_measured(_without_furniture(lines)))
    words = Counter(_WORD.findall(_unbroken(lines).lower()))
    lines = [_with_initial(line, words) if line.initial else line for line in lines]
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    body = max(sizes, key=sizes.__getitem__, default=0)
    blocks = list(_paragraphs(lines, sizes, body)) if lines else []
    for paragraph, role, level in outline(blocks, body, author):
        pieces = [line.text for line in paragraph]
        joiners = []
        for k, (before, after) in enumerate(pairwise(paragraph)):
            pieces[k], joiner = _join(before.text, after.text, words)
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
    return [
        line
        for line in lines
        if not (line.edge and (key(line) in running or _PAGE_NUMBER.fullmatch(line.text)))
    ]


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
    """Note which lines stop short of the width of their column."""
    for _, group in groupby(lines, key=lambda line: line.page):
        page = list(group)
        columns = defaultdict(list)
        for line in page:
            for column in range(round(line.left / 20) - 1, round(line.left / 20) + 2):
                columns[column, line.size].append(line.right - line.left)
        widths = {key: sorted(found)[int(0.8 * len(found))] for key, found in columns.items()}
        for line in page:
            width = max(widths[round(line.left / 20), line.size], 12 * line.size)
            yield line._replace(short=line.right - line.left < _SHORT * width)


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
        resumes = bool(unfinished) and not role and _resumes(unfinished[-1], block[0])
        if unfinished and not resumes and role != "heading" and (role or block[0].size != body):
            asides.append((block, role))
            continue
        if resumes:
            block = unfinished + block
        elif unfinished:
            yield from [(unfinished, ""), *asides]
            asides = []
        unfinished = [] if role or CLOSED.search(block[-1].text) else block
        if not unfinished:
            yield from [(block, role), *asides]
            asides = []
    yield from [(unfinished, ""), *asides] if unfinished else ()


def _blocks(lines: list[Line]) -> Iterator[list[Line]]:
    """Runs of lines that belong together within one column."""
    steps = [(a.y - b.y) / a.size for a, b in pairwise(lines) if 0.8 < (a.y - b.y) / a.size < 3]
    leading = median(steps) if steps else 1.2
    block = [lines[0]]
    for a, b in pairwise(lines):
        adjacent = a.page == b.page and 0 < a.y - b.y < 1.35 * leading * a.size
        alike = abs(a.size - b.size) < 0.05 * a.size and a.tabular == b.tabular
        opens = not b.text[0].islower()
        closed = bool(CLOSED.search(a.text))
        ended = (
            (opens and ((a.short and not _UNFINISHED.search(a.text[-6:])) or a.bold != b.bold))
            or (closed and (b.left > a.left + a.size / 2 or _ITEM.match(b.text)))
            or not (b.text[0].isalnum() or not _ITEM.match(b.text))
            or _LEADER.search(a.text[-40:])
        )
        if not (adjacent and alike) or ended:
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


def _resumes(last: Line, first: Line) -> bool:
    if abs(last.size - first.size) > 0.05 * last.size or _ITEM.match(first.text):
        return False
    moved = first.page != last.page or first.y > last.y
    return first.text[0].islower() or (moved and not last.short and not first.short)


def _unbroken(lines: list[Line]) -> str:
    """The text less every word that a line end breaks."""
    return re.sub(rf"[\w-]+[{HYPHEN}\u2010-]\n[\w-]+", " ", "\n".join(line.text for line in lines))


def _join(before: str, after: str, words: Counter[str]) -> tuple[str, str]:
    """A line as it stands before the next, and what goes between them.

    A line-end hyphen is kept if the document spells the word with one elsewhere, or if both
    halves are words in their own right.
    """
    if not (before.endswith((HYPHEN, "-", "\u2010", "\u00ad")) and before[-2:-1].isalnum()):
        unspaced = "\u2e80" <= before[-1] < "\uac00" and "\u2e80" <= after[0] < "\uac00"
        return before, "" if unspaced or before.endswith(("—", "/")) or re.search(
            r"\S–$", before
        ) else " "
    stem = before[:-1]
    heads, tail = _WORD.findall(stem.rsplit(None, 1)[-1].lower()), _WORD.match(after.lower())
    if not heads or not tail or (after[0].isupper() and stem[-1].islower()) or stem[-1].isdigit():
        return stem + "-", ""
    head, rest = heads[-1], tail.group()
    if rest in ("and", "or", "und", "oder") and not words[head + rest]:
        return stem + "-", " "
    joined, hyphenated = words[head + rest], words[f"{head}-{rest}"]
    if joined or hyphenated:
        return stem + "-" * (hyphenated > joined), ""
    left, right = head.rsplit("-", 1)[-1], rest.split("-")[0]
    compound = len(left) > 2 and len(right) > 3 and words[left] and words[right]
    compound = compound or (left in _PREFIXES and len(right) > 4)
    compound = compound or "-" in head + rest  # typesetters break a compound at its own hyphens
    return stem + "-" * bool(compound and not words[left + right]), ""
