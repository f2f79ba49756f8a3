"""Topics from JSON Lines: {"id", "documents", "references"?, "query"?, "known"?} on each line."""

import json
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from io import TextIOWrapper
from typing import Any, NamedTuple

from dsdr_cli.errors import ReadError
from dsdr_cli.model import Document, Fields, Topic
from dsdr_cli.read.paths import STDIN, ReadOptions, display_name, unreadable
from dsdr_cli.read.source import MOST_BYTES, TOO_LARGE

_OF_TOPICS = ("text", "documents", "references", "query", "known")


class Malformed(NamedTuple):
    """A line that is no topic, under its id if it has one and else its number."""

    id: str | int
    error: ReadError


def json_lines(path: str, encoding: str | None) -> Iterator[tuple[int, Any]]:
    """Each line's number and value, or the ValueError that it gives. One line is held at a time."""
    try:
        with nullcontext(sys.stdin.buffer) if path == STDIN else open(path, "rb") as stream:
            text = TextIOWrapper(stream, encoding or "utf-8-sig", errors="surrogateescape")
            for number, line in enumerate(iter(partial(text.readline, MOST_BYTES), ""), 1):
                if len(line) == MOST_BYTES:
                    raise ReadError(f"{display_name(path)}:{number}", f"{TOO_LARGE}; split it")
                if line.strip():
                    yield number, _value(line)
    except OSError as error:
        raise unreadable(path, error) from error
    except UnicodeError as error:
        raise ReadError(display_name(path), f"is not {encoding}; correct --encoding") from error


def _value(line: str) -> Any:
    try:
        return json.loads(line.removeprefix("\ufeff").encode())
    except UnicodeError:
        return ValueError("is not UTF-8; set --encoding")
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "nested too deeply").lower()
        return ValueError(f"is not valid JSON ({cause}); put one whole object on each line")


def read_topics(path: str, options: ReadOptions, scored: bool) -> Iterator[Topic | Malformed]:
    """`scored` topics must have references."""
    for number, value in json_lines(path, options.get("encoding")):
        fields = {key.lower(): v for key, v in value.items()} if isinstance(value, dict) else {}
        if (text_field := (options.get("text_field") or "").lower()) in fields.keys() - {""}:
            fields |= {"documents": fields[text_field]}
        name = fields["id"] if isinstance(fields.get("id"), str | int) else number
        try:
            if not fields:
                raise (
                    value if isinstance(value, ValueError) else ValueError("is not a topic object")
                )
            others = {k: v for k, v in value.items() if k.lower() not in (*_OF_TOPICS, text_field)}
            yield _topic(name, fields, others, scored)
        except ValueError as error:
            yield Malformed(name, ReadError(f"{display_name(path)}:{number}", str(error)))


def _topic(name: str | int, fields: dict[str, Any], others: dict[str, Any], scored: bool) -> Topic:
    texts = fields.get("documents", fields.get("text"))
    documents = _documents(texts, "documents", name)
    if documents and isinstance(texts, str):  # the line is itself the document
        documents = (replace(documents[0], fields=_described(others)),)
    if not documents:
        raise ValueError('has no "documents"; give a list of texts, or of objects with "text"')
    references = _documents(fields.get("references") if scored else None, "references", name)
    if scored and not (references and all(reference.text.strip() for reference in references)):
        raise ValueError('has no "references", or an empty one; give a list of texts')
    query = fields.get("query") or None
    if not isinstance(query, str | None):
        raise ValueError('has a "query" that is not text')
    known = _documents(fields.get("known"), "known", name)
    return Topic(name, documents, tuple(reference.text for reference in references), query, known)


def _documents(value: Any, field: str, topic: str | int) -> tuple[Document, ...]:
    found = []
    for number, item in enumerate(value if isinstance(value, list) else [value] * bool(value), 1):
        entry = (
            {k.lower(): v for k, v in item.items()} if isinstance(item, dict) else {"text": item}
        )
        if not isinstance(entry.get("text"), str):
            raise ValueError(f'item {number} of "{field}" has no "text"')
        source = str(entry.get("id", f"{topic}/{number}"))
        found.append(Document(entry["text"], source, fields=_described(item)))
    return tuple(found)


def _described(item: Any) -> Fields:
    """A document's other keys, named and written as in any file of JSON records."""
    if not isinstance(item, dict):
        return Fields()
    from dsdr_cli.read.formats.json_records import flattened

    try:
        cells = dict(flattened({k: v for k, v in item.items() if k.lower() != "text"}, ""))
    except RecursionError:
        raise ValueError("has a field that is nested too deeply; flatten it") from None
    return Fields({name: value for name, cell in cells.items() if (value := cell.strip())})
