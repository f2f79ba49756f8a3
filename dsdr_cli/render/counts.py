"""How themes' counts are worded, in every format."""

from collections.abc import Callable

from dsdr_cli.model import Mention, Share, Theme, Themes
from dsdr_cli.render.words import counted, percent

_ARROWS = {"more": "▲", "less": "▼", None: ""}
MARKS = "▲ and ▼ mark a group that raises a theme more or less than the rest, beyond chance."
OVERLAP = "A document counts once in each theme that it raises, so shares can add up to over 100%."


def overview(result: Themes) -> str:
    return (
        f"{counted(len(result.themes), 'theme')} in {counted(result.size, 'document')};"
        f" {result.unassigned:,} ({percent(result.unassigned / result.size)}) in no theme"
    )


def how_many(theme: Theme) -> str:
    trend = f", {theme.trend}" if theme.trend else ""
    return f"{counted(theme.count, 'document')}, {percent(theme.share)}{trend}"


def cell(share: Share) -> str:
    return f"{percent(share.share)} {_ARROWS[share.mark]}".rstrip()


def by_group(theme: Theme) -> str:
    return " · ".join(f"{name}: {cell(share)}" for name, share in theme.groups.items())


def group_sizes(result: Themes, shown: Callable[[str], str] = str) -> str:
    sizes = ", ".join(f"{shown(name)} ({size:,})" for name, size in result.groups.items())
    return f"Documents by {result.group_by}: {sizes}"


def named(mention: Mention, result: Themes) -> str:
    return result.documents[mention.document].name
