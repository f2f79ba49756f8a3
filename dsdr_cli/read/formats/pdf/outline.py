"""Which of a PDF's displayed lines head sections, and at what level."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from dsdr_cli.read.formats.pdf.page import CLOSED, Line

Block = tuple[list[Line], str]
Paragraph = tuple[list[Line], str, int]
Style = tuple[float, bool]

_NUMBER = re.compile(r"(\d{1,2}|[A-Z])((?:\.\d{1,2})*)\.? +(?=\w)")
_BETWEEN_NAMES = re.compile(r"[,;&·]| and ")
_ABSTRACT = re.compile(r"(?i)abstract\b")
_BRIEF = 8  # words in a heading that only its number tells
_SERIES = 3  # different labels in one section that show their type to be that of headings


def outline(blocks: list[Block], body: float, author: str) -> list[Paragraph]:
    """Each paragraph with its role and its level, which is 0 unless it is a heading."""
    texts = [" ".join(line.text for line in lines) for lines, _ in blocks]
    roles = [role for _, role in blocks]
    styles = [(round(2 * lines[0].size) / 2, lines[0].bold) for lines, _ in blocks]
    depths = _depths(blocks, texts)
    for k in depths:
        roles[k] = "heading"
    for k in _bylines(blocks, texts, styles, author) - depths.keys():
        roles[k] = "front matter"
    following: Style | None = None  # the next heading, if nothing comes before it
    stated = False  # whether a sentence comes before the next heading
    for k in reversed(range(len(blocks))):
        if roles[k] != "heading":
            following, stated = None, stated or bool(CLOSED.search(texts[k]))
            continue
        size = blocks[k][0][0].size
        # Bold type of no great size also sets mastheads, reference numbers and signatures.
        empty = (following and following >= styles[k]) or (size < 0.95 * body and not stated)
        if k not in depths and size < 1.05 * body and (empty or texts[k].endswith(",")):
            roles[k] = "label"
        else:
            following, stated = styles[k], False
    levels = _levels({k: styles[k] for k, role in enumerate(roles) if role == "heading"}, depths)
    paragraphs = [(lines, roles[k], levels.get(k, 0)) for k, (lines, _) in enumerate(blocks)]
    return list(_with_run_ins(paragraphs))


def _with_run_ins(paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    """Make headings of the labels that open paragraphs, one level under the last displayed one.

    A label that stands alone or recurs, such as "Myth:" or a speaker, is part of its sentence.
    """
    labels: dict[int, tuple[str, Style]] = {}
    series: dict[tuple[int, Style], list[str]] = defaultdict(list)
    section = 0
    for k, ((first, *_), role, level) in enumerate(paragraphs):
        section += bool(level)
        if first.label and role in ("", "small print") and not first.text[0].islower():
            name, size = first.label
            rest = first.text.removeprefix(name)
            if rest != first.text and not rest.lstrip()[:1].islower():
                labels[k] = name, (size, name.isupper())
                series[section, labels[k][1]].append(name)
    styles = {style for (_, style), names in series.items() if len(names) >= _SERIES}
    styles -= {style for (_, style), names in series.items() if len(set(names)) < len(names)}
    outer = 0
    for k, (lines, role, level) in enumerate(paragraphs):
        outer = level or outer
        if k in labels and labels[k][1] in styles:
            first, name = lines[0], labels[k][0]
            yield [first._replace(text=name[:-1])], "heading", outer + 1
            rest = first.text.removeprefix(name).lstrip()
            lines = [first._replace(text=rest), *lines[1:]] if rest else lines[1:]
        if lines:
            yield lines, role, level


def _depths(blocks: list[Block], texts: list[str]) -> dict[int, int]:
    """The numbered headings: 2 has depth 1, and 2.1 depth 2.

    A lone number, as in "12 Angry Men", is no numbering. A short line that carries on a heading's
    number is a heading in whatever type, if text follows it.
    """
    numbers = {k: found for k, text in enumerate(texts) if (found := _NUMBER.match(text))}
    shown = {found[1] + found[2] for k, found in numbers.items() if blocks[k][1] == "heading"}
    depths = {}
    for k, found in numbers.items():
        (lines, role), first, rest = blocks[k], found[1], found[2]
        if role != "heading":
            brief = len(lines) == 1 and len(texts[k].split()) <= _BRIEF and texts[k][-1].isalpha()
            heads = k + 1 not in numbers and k + 1 < len(blocks) and blocks[k + 1][1] != "heading"
            titled = role in ("", "small print") and not texts[k][found.end()].islower()
            counted = bool(rest) and first in shown and brief and heads and titled
        elif first.isdecimal() and not rest:
            counted = bool(shown & {str(int(first) - 1), str(int(first) + 1), f"{first}.1"})
        else:
            counted = bool(rest)
        if counted:
            depths[k] = 1 + rest.count(".")
    return depths


def _bylines(blocks: list[Block], texts: list[str], styles: list[Style], author: str) -> set[int]:
    """Displayed lines under the title that name its authors, or stand before its abstract."""
    first = [k for k, (lines, _) in enumerate(blocks) if lines[0].page == 1]
    headings = [k for k in first if blocks[k][1] == "heading"]
    if not headings:
        return set()
    title = max(headings, key=styles.__getitem__)
    abstract = next((k for k in first if _ABSTRACT.match(texts[k])), 0)
    authors = {name.strip().casefold() for name in _BETWEEN_NAMES.split(author)} - {""}
    found = set()
    for k in (k for k in headings if k > title and styles[k] < styles[title]):
        names = [name.split() for name in _BETWEEN_NAMES.split(texts[k]) if name.strip()]
        listed = len(names) > 2 and all(2 <= len(n) <= 4 and n[-1].istitle() for n in names)
        known = any(" ".join(name).casefold().removeprefix("by ") in authors for name in names)
        if k < abstract or known or (listed and k == title + 1):
            found.add(k)
    return found


def _levels(styles: dict[int, Style], depths: dict[int, int]) -> dict[int, int]:
    """By number, or else like the numbered headings in the same type, or else by size."""
    counts = Counter(styles.values())
    numbered = {styles[k]: depths[k] for k in sorted(depths, key=lambda k: -depths[k])}
    # Parts stand above numbered chapters. A title, which occurs once, does not.
    largest = max(numbered, default=None)
    above = sum(counts[style] > 1 for style in counts if largest and style > largest)
    level, by_style = 0, {}
    for style in sorted(counts, reverse=True):
        level = above + numbered[style] if style in numbered else level + 1
        by_style[style] = level
    return {k: above + depths[k] if k in depths else by_style[styles[k]] for k in styles}
