"""How themes' counts are worded, in every format."""

from collections.abc import Callable

from dsdr_cli.model import Mention, Share, Theme, Themes
from dsdr_cli.render.words import counted, percent

_ARROWS = {"more": "▲", "less": "▼", None: ""}
MARKS = "▲ and ▼ mark a group that raises a theme more or less than the rest, beyond chance."


def caveat(unit: str) -> str:
    return (
        f"Counts are estimates. A {unit} counts once in each theme that"
        " it raises, so shares can add up to over 100%."
    )


def overview(result: Themes, unit: str = "document") -> str:
    return (
        f"{counted(len(result.themes), 'theme')} in {counted(result.size, unit)};"
        f" {result.unassigned:,} ({percent(result.unassigned / result.size)}) in no theme"
    )


def how_many(theme: Theme, unit: str = "document") -> str:
    trend = f", {theme.trend}" if theme.trend else ""
    return f"{counted(theme.count, unit)}, {percent(theme.share)}{trend}"


def unsaid_tone(theme: Theme) -> str:
    return theme.tone if theme.tone and theme.tone not in theme.label else ""


def cell(share: Share) -> str:
    return f"{percent(share.share)} {_ARROWS[share.mark]}".rstrip()


def by_group(theme: Theme) -> str:
    return " · ".join(f"{name}: {cell(share)}" for name, share in theme.groups.items())


def group_sizes(result: Themes, shown: Callable[[str], str] = str, unit: str = "document") -> str:
    sizes = ", ".join(f"{shown(name)} ({size:,})" for name, size in result.groups.items())
    return f"{unit.title()}s by {result.group_by}: {sizes}"


def named(mention: Mention, result: Themes) -> str:
    return result.documents[mention.document].name
