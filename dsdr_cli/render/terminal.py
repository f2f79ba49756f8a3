"""Results laid out for reading on a terminal. Users' text goes into Text, never into markup."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from dsdr_cli.model import Comparison, Diff, Result, Sentence, Summary
from dsdr_cli.render.words import caption, describe, lead, printable, sides, size, split_at, tally


def layout(result: Result, cite: bool) -> RenderableType:
    return Group(*_KINDS[result.kind](result, cite))


def _summary(result: Summary, cite: bool) -> Iterator[RenderableType]:
    yield from _groups(result, cite) if result.groups else [_list(result.sentences, result, cite)]
    yield from (Text(), Text(describe(result), style="dim"))


def _comparison(result: Comparison, cite: bool) -> Iterator[RenderableType]:
    yield from _groups(result, cite)
    if result.common is not None:
        yield from (Text(), _heading("In common", ""), _list(result.common, result, cite))
    yield from (Text(), Text(describe(result), style="dim"))


def _diff(result: Diff, cite: bool) -> Iterator[RenderableType]:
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


def _marked(parts: Sequence[str], style: str) -> Text:
    return Text.assemble(*((printable(part), style * (k % 2)) for k, part in enumerate(parts)))


def _bullets() -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(style="cyan", no_wrap=True)
    table.add_column(overflow="fold")
    return table


def _groups(result: Summary | Comparison, cite: bool) -> Iterator[RenderableType]:
    for number, group in enumerate(result.groups.values()):
        if number:
            yield Text()
        yield _heading(group.name, f" ({size(group, result)})")
        if group.keywords:
            yield Text(printable(", ".join(group.keywords)), style="cyan")
        yield _list(group.sentences, result, cite)


def _heading(name: str, note: str) -> Rule:
    return Rule(Text.assemble((printable(name), "bold"), (note, "dim")), align="left", style="dim")


def _list(sentences: Sequence[Sentence], result: Result, cite: bool) -> RenderableType:
    if not sentences:
        return Text("(no sentence)", style="dim")
    table = _bullets()
    for sentence in sentences:
        text = _marked(split_at(sentence.text, sentence.matches), "bold yellow")
        table.add_row("•", Text.assemble((printable(lead(sentence, result)), "bold"), text))
        if cite:
            table.add_row("", Text(printable(sentence.citation), style="dim"))
    return table


_KINDS: dict[str, Callable[[Any, bool], Iterator[RenderableType]]] = {
    "summary": _summary,
    "comparison": _comparison,
    "diff": _diff,
}
