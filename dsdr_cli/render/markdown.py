"""Markdown, with numbered sources."""

import re
from collections.abc import Sequence

from dsdr_cli.model import Comparison, Diff, Group, LeftOut, Place, Result, Summary, Themes
from dsdr_cli.render import counts
from dsdr_cli.render.provenance import Provenance
from dsdr_cli.render.words import (
    NOTHING_COMMON,
    View,
    asked,
    caption,
    counterparts,
    describe,
    group_of,
    lead,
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


def escape(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _inline(printable(text).strip()))


def _inline(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", printable(text))


class _Page:
    """Paragraphs, and the sources that they cite."""

    def __init__(self, result: Result, view: View) -> None:
        self._result, self._sources = result, dict[str, int]()
        self.names = names = Provenance(result, view.title)
        notes = [f"Note: {names.path(warning)}" for warning in result.warnings]
        notes += [names.path(f"Not read: {s.source}: {s.reason}") for s in names.skipped]
        if more := len(result.skipped) - len(names.skipped):
            notes.append(f"Not read: {more:,} more.")
        opening = [*names.versions(), *asked(result), *notes]
        self.parts = [f"# {escape(names.title)}", *map(escape, opening)]

    def cite(self, place: Place) -> str:
        source = " · ".join([*self.names.context(place), self.names.path(place.citation)])
        return f"[{self._sources.setdefault(source, len(self._sources) + 1)}]"

    def quote(self, place: Place) -> str:
        return f"{escape(lead(place, self._result) + place.text)} {self.cite(place)}"

    def add(self, sentences: Sequence[Place], otherwise: str = "no sentence") -> None:
        lines = [f"- {self.quote(sentence)}" for sentence in sentences]
        self.parts.append("\n".join(lines) or f"({escape(otherwise)})")

    def add_group(self, group: Group) -> None:
        self.parts += [
            f"## {escape(self.names.group(group.name))}",
            f"*{size(group, self._result)}*",
        ]
        if group.keywords:
            self.parts.append(f"Keywords: {escape(', '.join(group.keywords))}")
        self.add(group.sentences, group.note or "no sentence")

    def finish(self) -> str:
        sources = "\n".join(f"{n}. {escape(place)}" for place, n in self._sources.items())
        return "\n\n".join([*self.parts, *(["## Sources", sources] if sources else [])]) + "\n"


def summary(result: Summary, view: View) -> str:
    page = _Page(result, view)
    for group in result.groups.values():
        page.add_group(group)
    if not result.groups:
        page.add(result.sentences)
    page.parts.append(f"*{describe(result)}*")
    if result.left_out and (result.left_out.themes or result.left_out.count):
        _left_out(page, result.left_out)
    return page.finish()


def _left_out(page: _Page, left: LeftOut) -> None:
    page.parts.append("## Left out")
    if left.themes:
        themes = zip(left.themes, left.passages, strict=True)
        page.parts.append("\n".join(f"- **{escape(t)}**: {page.quote(p)}" for t, p in themes))
    if left.count:
        rest = left.count - len(left.best)
        lines = [f"- {page.quote(p)}" for p in left.best] + [f"- and {rest:,} more"] * (rest > 0)
        page.parts += [f"{unspoken(left.count)}:", "\n".join(lines)]


def comparison(result: Comparison, view: View) -> str:
    page = _Page(result, view)
    for group in result.groups.values():
        page.add_group(group)
    if result.common is not None:
        page.parts.append("## In common")
        for sentence in result.common:
            said = []
            for place in (sentence, *counterparts(sentence)):
                name = escape(page.names.group(group_of(place, result)))
                said.append("- " + f"**{name}**: " * bool(name) + page.quote(place))
            page.parts.append("\n  ".join(said))
        page.parts += [] if result.common else [NOTHING_COMMON]
    return page.finish()


def diff(result: Diff, view: View) -> str:
    page = _Page(result, view)
    page.parts.append(f"{tally(result)}.")
    for number, change in enumerate(result.changes, 1):
        lines = [f"{number}. **{escape(caption(change))}**"]
        for side, place, parts in sides(change):
            tag = "del" if side == "old" else "ins"
            shown = map(_inline, parts)
            text = "".join(f"<{tag}>{p}</{tag}>" if k % 2 else p for k, p in enumerate(shown))
            said = _inline(lead(place, result)) + text
            lines.append(f"{' ' * len(f'{number}. ')}- {side.title()}: {said} {page.cite(place)}")
        page.parts.append("\n".join(lines))
    return page.finish()


def themes(result: Themes, view: View) -> str:
    page = _Page(result, view)
    page.parts.append(f"{counts.overview(result)}. {counts.OVERLAP}")
    header = ["theme", "documents", "share", *map(page.names.group, result.groups)]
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
        sizes = counts.group_sizes(result, page.names.group)
        page.parts.append(escape(f"{sizes}. A group’s column gives the share of its documents."))
        page.parts.append(counts.MARKS)
    for theme in result.themes:
        page.parts += [f"## {escape(theme.label)}", f"*{counts.how_many(theme)}*"]
        if view.members:
            named = ((m.text, page.names.path(counts.named(m, result))) for m in theme.mentions)
            page.parts.append("\n".join(f"- {escape(f'{text} ({name})')}" for text, name in named))
        else:
            page.add(theme.sentences)
    return page.finish()
