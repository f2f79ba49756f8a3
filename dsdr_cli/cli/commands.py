"""The list of commands. Each is imported only when it is named."""

from importlib import import_module
from typing import Any

import click

# A command's module, and its line in `dsdr --help`.
_COMMANDS = {
    "summarize": ("summarize", "Pick the sentences that best reconstruct the documents."),
    "compare": ("compare", "Pick the sentences that best tell groups apart."),
    "themes": ("themes", "Find what people say, and count how many say it."),
    "diff": ("diff", "Show what changed between two versions."),
    "lin": ("summarize", "Summarize by linear reconstruction."),
    "non": ("summarize", "Summarize by nonnegative reconstruction."),
    "dss": ("compare", "Compare by discriminative sentence selection."),
    "extract": ("extract", "Show the text and sentences as dsdr sees them."),
    "evaluate": ("evaluate", "Score methods side by side on your own data."),
    "score": ("score", "Score any summary against references, with ROUGE."),
    "batch": ("batch", "Make many independent summaries, as JSON Lines."),
}


def load(name: str) -> click.Command:
    command: click.Command = getattr(import_module(f"dsdr_cli.cli.{_COMMANDS[name][0]}"), name)
    return command


class Commands(click.Group):
    """Holds only names and descriptions, which is all that help and suggestions need."""

    def __init__(self, **settings: Any) -> None:
        listed = [click.Command(name, short_help=line) for name, (_, line) in _COMMANDS.items()]
        super().__init__(commands=listed, **settings)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, _, rest = super().resolve_command(ctx, args)
        return name, load(name) if name else None, rest
