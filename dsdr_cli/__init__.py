"""Summaries and comparisons in which every sentence is quoted from the sources."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from dsdr_cli.errors import BudgetError, DsdrError, InputError, LimitError, ReadError, UsageError
from dsdr_cli.version import __version__

if TYPE_CHECKING:
    from dsdr_cli.changes import diff
    from dsdr_cli.comparison import compare
    from dsdr_cli.model import (
        Budget,
        Change,
        Comparison,
        Diff,
        Document,
        Group,
        Place,
        Sentence,
        Summary,
        Theme,
        Themes,
    )
    from dsdr_cli.read import read_documents
    from dsdr_cli.summary import summarize
    from dsdr_cli.themes import find_themes

__all__ = [
    "Budget", "BudgetError", "Change", "Comparison", "Diff", "Document", "DsdrError", "Group",
    "InputError", "LimitError", "Place", "ReadError", "Sentence", "Summary", "Theme", "Themes",
    "UsageError", "__version__", "compare", "diff", "find_themes", "read_documents", "summarize",
]  # fmt: skip

# Loaded on first use, so that `dsdr --help` waits for none. The other names are in `model`.
_HOMES = {
    "compare": "comparison",
    "diff": "changes",
    "find_themes": "themes",
    "read_documents": "read",
    "summarize": "summary",
}


def __getattr__(name: str) -> Any:
    if name == "model":
        return import_module(f"{__name__}.model")
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'model')}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
