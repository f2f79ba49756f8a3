"""What a caller passes, as documents."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from dsdr_cli.errors import UsageError
from dsdr_cli.model import BLANKS, Document, Reading, Skipped

Documents = Iterable[Document | str | None] | Document | str


def as_documents(items: Documents, label: str = "document") -> tuple[Document, ...]:
    """Documents from documents and strings. Those with no source are named by position.

    A blank is an empty document, so that the others keep their positions.
    """
    if hasattr(items, "columns"):
        raise UsageError(
            'a DataFrame is not a list of texts; pass a column, as in frame["text"], or keep its'
            " other columns as fields with read_documents(frame)"
        )
    found = []
    one = isinstance(items, str | Document | bytes | Mapping) or not isinstance(items, Iterable)
    for number, item in enumerate([items] if one else items, 1):  # type: ignore[arg-type]
        if isinstance(item, Document):
            found.append(item if item.source else replace(item, source=f"{label} {number}"))
        elif isinstance(item, str) or (not one and str(item) in BLANKS):
            found.append(Document(str(item) if isinstance(item, str) else "", f"{label} {number}"))
        else:
            kind = type(item).__name__
            raise UsageError(f"a document is a str or a Document, not {kind}; see read_documents")
    return tuple(found)


def skipped_in(*inputs: object) -> tuple[Skipped, ...]:
    """What was passed over while these inputs were read."""
    found = (skip for items in inputs if isinstance(items, Reading) for skip in items.skipped)
    return tuple(dict.fromkeys(found))
