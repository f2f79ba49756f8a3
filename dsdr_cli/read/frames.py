"""A pandas or Polars DataFrame as records. Neither library is imported."""

from typing import Any

from dsdr_cli.model import BLANKS, Document
from dsdr_cli.read.records import Record, documents
from dsdr_cli.read.source import Source


def read_frame(source: Source, frame: Any) -> list[Document]:
    """Every row is a document, even with no text, so that indices are the frame's positions."""
    rows = frame.to_dicts() if hasattr(frame, "to_dicts") else frame.to_dict("records")
    records = [Record({str(k): _shown(v) for k, v in row.items()}, None) for row in rows]
    return documents(source, records)


def _shown(value: object) -> str:
    if isinstance(value, float) and value.is_integer():  # one blank makes a column of floats
        return str(int(value))
    return "" if not isinstance(value, str) and str(value) in BLANKS else str(value)
