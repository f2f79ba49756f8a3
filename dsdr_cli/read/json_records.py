"""JSON and JSON Lines. Nested fields are named with dots, as in `review.text`."""

import json
import re
from collections.abc import Iterator
from typing import Any

from dsdr_cli.model import Document
from dsdr_cli.read.records import TEXT_NAMES, Record, documents, plain_name
from dsdr_cli.read.source import Source

_START = re.compile(r"\S")
_DECODER = json.JSONDecoder(strict=False, parse_float=str, parse_int=str)


def read(source: Source) -> list[Document]:
    values = list(_values(source))
    items: list[tuple[Any, int | None]] = list(values)
    if len(values) == 1 and (inner := _inner_records(source, values[0][0])) is not None:
        items = [(value, None) for value in inner]
    return documents(source, [Record(dict(_fields(value, "")), line) for value, line in items])


def _values(source: Source) -> Iterator[tuple[Any, int]]:
    """Each top-level value and its line. One a line is usual, but jq spreads them over several."""
    text = re.sub(r"\r\n?", "\n", source.text())
    end, counted, line = 0, 0, 1
    while start := _START.search(text, end):
        line += text.count("\n", counted, start.start())
        counted = start.start()
        try:
            value, end = _DECODER.raw_decode(text, counted)
        except json.JSONDecodeError as error:
            raise source.error(
                f"line {error.lineno} is not valid JSON ({error.msg.lower()}); correct or remove it"
            ) from error
        yield value, line


def _inner_records(source: Source, value: Any) -> list[Any] | None:
    """The records in an array, or in a wrapper such as {"count": 2, "reviews": [...]}."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else None
    wanted = {plain_name(source.text_field)} if source.text_field else TEXT_NAMES
    if any(isinstance(item, str) and plain_name(key) in wanted for key, item in value.items()):
        return None
    shapes = {frozenset(item) if isinstance(item, dict) else None for item in value.values()}
    if len(value) > 1 and len(shapes) == 1 and None not in shapes:  # records under their ids
        return list(value.values())
    lists = (_inner_records(source, item) for item in value.values())
    return max(filter(None, lists), key=lambda found: len(str(found)), default=None)


def _fields(value: Any, name: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _fields(item, f"{name}.{key}" if name else key)
    elif isinstance(value, list):
        joined: dict[str, list[str]] = {}
        for item in value:
            for key, text in _fields(item, name):
                joined.setdefault(key, []).append(text)
        yield from ((key, "\n\n".join(texts)) for key, texts in joined.items())
    elif value is not None:
        text = value if isinstance(value, str) else json.dumps(value)
        yield name or "text", text.encode(errors="replace").decode()  # no half surrogate pairs
