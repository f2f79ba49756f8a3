"""Results laid out for reading on a terminal. Users' text goes into Text, never into markup."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from dsdr_cli.model import Comparison, Sentence, Summary
from dsdr_cli.render.words import counted, describe, printable


def layout(result: Summary | Comparison, cite: bool) -> RenderableType:
    parts = [_list(result.sentences, cite)] if isinstance(result, Summary) else _sides(result, cite)
    return Group(*parts, Text(), Text(describe(result), style="dim"))


def _sides(result: Comparison, cite: bool) -> Iterator[RenderableType]:
    for number, group in enumerate(result.groups.values()):
        if number:
            yield Text()
        yield _heading(group.name, f" ({counted(group.size, 'document')})")
        if group.keywords:
            yield Text(printable(", ".join(group.keywords)), style="cyan")
        yield _list(group.sentences, cite)
    if result.common is not None:
        yield from (Text(), _heading("In common", ""), _list(result.common, cite))


def _heading(name: str, note: str) -> Rule:
    return Rule(Text.assemble((printable(name), "bold"), (note, "dim")), align="left", style="dim")


def _list(sentences: Sequence[Sentence], cite: bool) -> RenderableType:
    if not sentences:
        return Text("(no sentence)", style="dim")
    table = Table.grid(padding=(0, 1))
    table.add_column(style="cyan", no_wrap=True)
    table.add_column(overflow="fold")
    for sentence in sentences:
        table.add_row("•", Text(printable(sentence.text)))
        if cite:
            table.add_row("", Text(printable(sentence.citation), style="dim"))
    return table
