"""JSON and JSON Lines. Nested fields are named with dots, as in `review.text`."""

import json
import re
from collections.abc import Iterator
from typing import Any

from dsdr_cli.model import Document, plain_name
from dsdr_cli.read.formats import slack
from dsdr_cli.read.records import Record, documents
from dsdr_cli.read.source import Source

_START = re.compile(r"\S")
_DECODER = json.JSONDecoder(strict=False, parse_float=str, parse_int=str)


def read(source: Source) -> list[Document]:
    text, encoding = source.decode()
    values = list(_values(source, text))
    own_text = plain_name(source.text_field or "text") == "text"
    if own_text and values and all(slack.is_export(value) for value, _ in values):
        messages = [message for value, _ in values for message in value]
        return slack.documents(source, messages, encoding)
    records = []
    for value, line in values:
        # On a line of JSON Lines, an object is a record whatever it holds.
        inner = _inner_records(source, value) if len(values) == 1 or isinstance(value, list) else []
        records += [Record(dict(flattened(item, "")), None) for item in inner]
        records += [] if inner else [Record(dict(flattened(value, "")), line)]
    return documents(source, records, encoding)


def _values(source: Source, text: str) -> Iterator[tuple[Any, int]]:
    """Each top-level value and its line. One a line is usual, but jq spreads them over several."""
    text = re.sub(r"\r\n?", "\n", text)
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


def _inner_records(source: Source, value: Any) -> list[Any]:
    """The records in an array, or in a wrapper such as {"count": 2, "reviews": [...]}."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else []
    shapes = {frozenset(item) if isinstance(item, dict) else None for item in value.values()}
    if len(value) > 1 and len(shapes) == 1 and (keys := shapes.pop()):
        if not all(key.isdigit() for key in keys):  # records under their ids
            return list(value.values())
        return [
            {name: value[name][key] for name in value} for key in sorted(keys, key=int)
        ]  # pandas
    strings = {key: item for key, item in value.items() if isinstance(item, str)}
    lists = {key: _inner_records(source, item) for key, item in value.items()}
    sizes = {key: len(str(found)) for key, found in lists.items() if found}
    largest = max(sizes.values(), default=0)
    asked = plain_name(source.text_field or "") in map(plain_name, strings)
    if asked or largest <= max(map(len, strings.values()), default=0):
        return []
    kind = type(lists[max(sizes, key=sizes.__getitem__)][0])
    # {"positive": [...], "negative": [...]} is all records, with their list's name as "key".
    return [
        {"key": key, **(item if isinstance(item, dict) else {"text": item})}
        for key, found in lists.items()
        if found
        and isinstance(found[0], kind)
        and (kind is dict or " " in str(found[0]) or sizes[key] == largest)
        for item in found
    ]


def flattened(value: Any, name: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from flattened(item, f"{name}.{key}" if name else key)
    elif isinstance(value, list):
        joined: dict[str, list[str]] = {}
        for item in value:
            for key, text in flattened(item, name):
                joined.setdefault(key, []).append(text)
        yield from ((key, "\n\n".join(filter(None, texts))) for key, texts in joined.items())
    elif value is not None:
        text = value if isinstance(value, str) else json.dumps(value)
        yield name or "text", text.encode(errors="replace").decode()  # no half surrogate pairs
    elif name:
        yield name, ""
