"""Results laid out for reading on a terminal. Users' text goes into Text, never into markup."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from dsdr_cli.model import Comparison, Diff, Result, Sentence, Summary, Themes
from dsdr_cli.render import counts
from dsdr_cli.render.words import (
    NOTHING_COMMON,
    View,
    caption,
    counterparts,
    describe,
    group_label,
    group_of,
    lead,
    percent,
    printable,
    sides,
    size,
    split_at,
    tally,
)

_BAR = 24  # characters
_MOST_COLUMNS = 6
_QUOTED_THEMES = 10


def layout(result: Result, view: View) -> RenderableType:
    return Group(*_KINDS[result.kind](result, view))


def _summary(result: Summary, view: View) -> Iterator[RenderableType]:
    yield from _groups(result, view) if result.groups else [_list(result.sentences, result, view)]
    yield from (Text(), _footer(result))


def _comparison(result: Comparison, view: View) -> Iterator[RenderableType]:
    yield from _groups(result, view)
    if result.common is not None:
        yield from (Text(), _heading("In common", ""))
        for sentence in result.common:
            yield _list([sentence], result, view)
            for place in counterparts(sentence):
                name = group_label(group_of(place, result), result) or place.citation * view.cite
                likeness = "also" if place in sentence.also_in else "related"
                said = likeness + f" in {name}" * bool(name) + f": {place.text}"
                yield Padding(Text(printable(said), style="dim"), (0, 0, 0, 2), expand=False)
        yield from () if result.common else [Text(NOTHING_COMMON, style="dim")]
    yield from (Text(), _footer(result))


def _diff(result: Diff, view: View) -> Iterator[RenderableType]:
    for change in result.changes:
        yield Text(printable(caption(change)), style="dim" if change.cosmetic else "bold")
        table = _bullets()
        for side, place, parts in sides(change):
            sign, colour = ("−", "red") if side == "old" else ("+", "green")
            text = _marked(parts, f"bold underline {colour}")
            table.add_row(Text(sign, style=colour), Text(printable(lead(place, result))) + text)
            table.add_row("", Text(printable(place.citation), style="dim"))
        yield from (table, Text())
    yield Text(tally(result))


def _themes(result: Themes, view: View) -> Iterator[RenderableType]:
    widest = max((theme.count for theme in result.themes), default=1)
    columns = list(result.groups) if len(result.groups) <= _MOST_COLUMNS else []
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column("theme", overflow="fold", style="bold")
    for name in ("documents", "share"):
        table.add_column(name, justify="right", no_wrap=True)
    table.add_column("", style="cyan", no_wrap=True)
    for name in columns:
        table.add_column(Text(printable(group_label(name, result))), justify="right")
    for theme in result.themes:
        bar = "█" * max(round((_BAR // 2 if columns else _BAR) * theme.count / widest), 1)
        label = printable(theme.label) + (f" ({theme.trend})" if theme.trend else "")
        cells = (counts.cell(theme.groups[name]) for name in columns)
        table.add_row(Text(label), f"{theme.count:,}", percent(theme.share), bar, *cells)
    shown = result.themes if view.members or view.cite else result.themes[:_QUOTED_THEMES]
    for theme in shown:
        yield _heading(theme.label, f" ({counts.how_many(theme)})")
        if theme.groups and not columns:
            yield Text(printable(counts.by_group(theme)), style="dim")
        if view.members:
            yield from (
                Text(printable(f"{counts.named(m, result)}: {m.text}")) for m in theme.mentions
            )
        else:
            yield _list(theme.sentences, result, view)
        yield Text()
    if hidden := len(result.themes) - len(shown):
        yield from (Text(f"--cite quotes the other {hidden:,} themes too.", style="dim"), Text())
    yield from (table, Text()) if result.themes else ()
    if result.groups:
        yield Text(printable(f"{counts.group_sizes(result)}. {counts.MARKS}"), style="dim")
    yield Text(counts.overview(result))


def _footer(result: Summary | Comparison) -> Text:
    return Text(f"{describe(result)} · method: {result.method}", style="dim")


def _marked(parts: Sequence[str], style: str) -> Text:
    return Text.assemble(*((printable(part), style * (k % 2)) for k, part in enumerate(parts)))


def _bullets() -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(style="cyan", no_wrap=True)
    table.add_column(overflow="fold")
    return table


def _groups(result: Summary | Comparison, view: View) -> Iterator[RenderableType]:
    for number, group in enumerate(result.groups.values()):
        if number:
            yield Text()
        yield _heading(group_label(group.name, result), f" ({size(group, result)})")
        if group.keywords:
            yield Text(printable(", ".join(group.keywords)), style="cyan")
        yield _list(group.sentences, result, view)


def _heading(name: str, note: str) -> Rule:
    return Rule(Text.assemble((printable(name), "bold"), (note, "dim")), align="left", style="dim")


def _list(sentences: Sequence[Sentence], result: Result, view: View) -> RenderableType:
    if not sentences:
        return Text("(no sentence)", style="dim")
    table = _bullets()
    for sentence in sentences:
        text = _marked(split_at(sentence.text, sentence.matches), "bold yellow")
        table.add_row("•", Text.assemble((printable(lead(sentence, result)), "bold"), text))
        if view.cite:
            table.add_row("", Text(printable(sentence.citation), style="dim"))
    return table


_KINDS: dict[str, Callable[[Any, View], Iterator[RenderableType]]] = {
    "summary": _summary,
    "comparison": _comparison,
    "diff": _diff,
    "themes": _themes,
}
