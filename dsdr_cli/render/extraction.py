"""What `dsdr extract` shows: each sentence, its place, and why it cannot be picked."""

from collections.abc import Sequence
from dataclasses import asdict

from dsdr_cli.fields.dates import PERIODS
from dsdr_cli.model import Document, Place, Skipped
from dsdr_cli.render.as_json import dumps
from dsdr_cli.render.words import printable

Judged = Sequence[tuple[Place, str]]


def as_lines(sentences: Judged) -> str:
    """Columns, separated by tabs: place, verdict, text, and any fields that the place lacks."""
    return "".join(
        "\t".join(map(printable, (place.citation, reason or "ok", place.text, *_fields(place))))
        + "\n"
        for place, reason in sentences
    )


def _fields(place: Place) -> list[str]:
    shown = {k: v for k, v in place.fields.items() if k not in ("file", "language", *PERIODS)}
    return ["; ".join(f"{k}={' '.join(v.split())}" for k, v in shown.items())] if shown else []


def as_text(documents: Sequence[Document]) -> str:
    texts = ("\n".join(map(printable, d.text.expandtabs().splitlines())) for d in documents)
    return "\n\n".join(text.rstrip() for text in texts) + "\n"


def as_json(
    documents: Sequence[Document], sentences: Judged, language: str, skipped: Sequence[Skipped]
) -> str:
    return dumps(
        {
            "language": language,
            "documents": [
                {
                    "source": d.source,
                    "record": d.record,
                    "text": d.text,
                    "encoding": d.encoding,
                    "fields": dict(d.fields),
                }
                for d in documents
            ],
            "sentences": [
                {**asdict(place), "candidate": not reason, "reason": reason or None}
                for place, reason in sentences
            ],
            "skipped": list(map(asdict, skipped)),
        }
    )
