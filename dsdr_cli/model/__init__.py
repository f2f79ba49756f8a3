"""The values that pass between dsdr's layers: documents in, results out."""

from dsdr_cli.model.documents import (
    BLANKS,
    Document,
    Fields,
    Mark,
    Reading,
    Skipped,
    Topic,
    Turn,
    plain_name,
)
from dsdr_cli.model.results import (
    Budget,
    Change,
    Comparison,
    Diff,
    Group,
    Keyword,
    LeftOut,
    Mention,
    Place,
    Result,
    Sentence,
    Share,
    Summary,
    Theme,
    Themes,
)

__all__ = [
    "BLANKS", "Budget", "Change", "Comparison", "Diff", "Document", "Fields", "Group", "Keyword",
    "LeftOut", "Mark", "Mention", "Place", "Reading", "Result", "Sentence", "Share", "Skipped",
    "Summary", "Theme", "Themes", "Topic", "Turn", "plain_name",
]  # fmt: skip
