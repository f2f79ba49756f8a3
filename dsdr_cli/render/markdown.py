"""Markdown, with numbered sources."""

import re
from collections.abc import Iterator, Sequence

from dsdr_cli.languages.scripts import direction
from dsdr_cli.model import (
    Change,
    Comparison,
    Diff,
    Group,
    LeftOut,
    Place,
    Result,
    Sentence,
    Summary,
    Themes,
)
from dsdr_cli.render import counts
from dsdr_cli.render.provenance import Provenance
from dsdr_cli.render.words import (
    COMMON,
    NOTHING_COMMON,
    UNNAMED,
    View,
    asked,
    counterparts,
    describe,
    group_of,
    lead,
    outline,
    percent,
    printable,
    sides,
    size,
    tally,
    unspoken,
)

# Whatever could open a construct in CommonMark or GitHub's dialect, bare links included.
_SPECIAL = re.compile(r"[\\`*_\[\]<>&|~#$@]|^[-+=]|:(?=//)|(?<=www)\.")
_NUMBERED = re.compile(r"^(\d+)([.)])")
_LETTER = re.compile(r"[^\W\d_]")
_DIRECTION_MARKS = {"rtl": "&rlm;", "ltr": "&lrm;"}


def escape(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _inline(printable(text).strip()))


def _inline(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", printable(text))


def _directed(text: str) -> str:
    """Viewers take a line's direction from its first letter, so a mark leads if that is wrong."""
    first, main = _LETTER.search(text), direction(text)
    return (_DIRECTION_MARKS[main] if first and direction(first[0]) != main else "") + escape(text)


class _Page:
    """Paragraphs, and the sources that they cite."""

    def __init__(self, result: Result, view: View) -> None:
        self._result, self._sources = result, dict[str, int]()
        self.names = names = Provenance(result, view.title)
        notes = [f"Note: {warning}" for warning in names.warnings()]
        notes += [names.path(f"Not read: {s.source}: {s.reason}") for s in names.skipped]
        if more := len(result.skipped) - len(names.skipped):
            notes.append(f"Not read: {more:,} more.")
        opening = filter(None, ["".join(names.origin()), *asked(result), *notes])
        self.parts = [f"# {escape(names.title)}", *map(escape, opening)]

    def cite(self, place: Place) -> str:
        source = " · ".join(self.names.whence(place, filed=True))
        return f"[{self._sources.setdefault(source, len(self._sources) + 1)}]"

    def quote(self, place: Place) -> str:
        return f"{_directed(lead(place, self._result) + place.text)} {self.cite(place)}"

    def add(self, sentences: Sequence[Sentence], otherwise: str = "no sentence") -> None:
        lines = []
        for sentence in sentences:
            lines.append(f"- {self.quote(sentence)}")
            lines += [f"  - *Another figure:* {self.quote(place)}" for place in sentence.differs]
        self.parts.append("\n".join(lines) or f"({escape(otherwise)})")

    def add_group(self, group: Group) -> None:
        self.parts += [
            f"## {escape(self.names.group(group.name))}",
            f"*{size(group, self._result, self.names.unit)}*",
        ]
        if group.keywords:
            self.parts.append(f"Keywords: {escape(', '.join(group.keywords))}")
        self.add(group.sentences, group.note or "no sentence")

    def finish(self) -> str:
        sources = "\n".join(f"{n}. {escape(place)}" for place, n in self._sources.items())
        return "\n\n".join([*self.parts, *(["## Sources", sources] if sources else [])]) + "\n"


def summary(result: Summary, view: View) -> str:
    page = _Page(result, view)
    page.parts.append(f"*{describe(result, page.names.unit)}*")
    for group in result.groups.values():
        page.add_group(group)
    if not result.groups:
        page.add(result.sentences)
    if result.left_out and (result.left_out.themes or result.left_out.count):
        _left_out(page, result.left_out)
    return page.finish()


def _left_out(page: _Page, left: LeftOut) -> None:
    page.parts.append("## Left out")
    if left.themes:
        themes = zip(left.themes, left.passages, strict=True)
        page.parts += [f"{UNNAMED}:", "\n".join(_labelled(t, page.quote(p)) for t, p in themes)]
    if left.count:
        rest = left.count - len(left.best)
        lines = [_labelled(page.names.document(p), page.quote(p)) for p in left.best]
        lines += [f"- and {rest:,} more"] * (rest > 0)
        page.parts += [f"{unspoken(left.count, page.names.unit)}:", "\n".join(lines)]


def _labelled(label: str, quotation: str) -> str:
    return f"- **{escape(label)}**: {quotation}" if label else f"- {quotation}"


def comparison(result: Comparison, view: View) -> str:
    page = _Page(result, view)
    page.parts.append(f"*{describe(result, page.names.unit)}*")
    for group in result.groups.values():
        page.add_group(group)
    if result.common is not None:
        page.parts += ["## Common ground", COMMON if result.common else NOTHING_COMMON]
        for sentence in result.common:
            places = (sentence, *counterparts(sentence))
            said = (_labelled(page.names.group(group_of(p, result)), page.quote(p)) for p in places)
            page.parts.append("\n  ".join(said))
    return page.finish()


def diff(result: Diff, view: View) -> str:
    page = _Page(result, view)
    page.parts.append(f"{tally(result)}.")
    for tier, runs in outline(result):
        page.parts.append(f"## {tier}")
        for kind, section, changes in runs:
            heading = " · ".join(filter(None, (kind.capitalize(), section)))
            lines = ("\n  ".join(_sides(change, page, result)) for change in changes)
            page.parts += [f"### {escape(heading)}", "\n".join(lines)]
    return page.finish()


def _sides(change: Change, page: _Page, result: Diff) -> Iterator[str]:
    for side, place, parts in sides(change):
        tag = "del" if side == "old" else "ins"
        shown = map(_inline, parts)
        text = "".join(f"<{tag}>{p}</{tag}>" if k % 2 else p for k, p in enumerate(shown))
        yield f"- {side.title()}: {_inline(lead(place, result))}{text} {page.cite(place)}"


def themes(result: Themes, view: View) -> str:
    page = _Page(result, view)
    unit = page.names.unit
    page.parts.append(f"{counts.overview(result, unit)}. {counts.caveat(unit)}")
    header = ["theme", f"{unit}s", "share", *map(page.names.group, result.groups)]
    rows = [
        [
            t.label + f" ({t.trend})" * bool(t.trend),
            f"{t.count:,}",
            percent(t.share),
            *map(counts.cell, t.groups.values()),
        ]
        for t in result.themes
    ]
    rule = ["---", *["--:"] * (len(header) - 1)]
    table = [list(map(_inline, header)), rule, *(list(map(_inline, row)) for row in rows)]
    page.parts += ["\n".join(f"| {' | '.join(row)} |" for row in table)] if rows else []
    if rows and result.groups:
        sizes = counts.group_sizes(result, page.names.group, unit)
        page.parts.append(escape(f"{sizes}. A group’s column gives the share of its {unit}s."))
        page.parts.append(counts.MARKS)
    for theme in result.themes:
        page.parts += [f"## {escape(theme.label)}", f"*{counts.how_many(theme, unit)}*"]
        if view.members:
            named = ((m.text, page.names.path(counts.named(m, result))) for m in theme.mentions)
            page.parts.append("\n".join(f"- {escape(f'{text} ({name})')}" for text, name in named))
        else:
            page.add(theme.sentences)
    return page.finish()
