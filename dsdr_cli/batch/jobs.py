"""A batch's jobs. Each carries all that it needs, so a worker never opens a file."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from dsdr_cli.errors import DsdrError, ReadError
from dsdr_cli.model import Document, Topic
from dsdr_cli.pick.request import Options, summary_request
from dsdr_cli.read.groups import listing
from dsdr_cli.read.paths import Loaded, ReadOptions, display_name, load, load_all, parse_all
from dsdr_cli.read.registry import BY_SUFFIX, suffix_of
from dsdr_cli.read.topics import Malformed, read_topics
from dsdr_cli.render.as_json import dumps, summary_fields


class Job(NamedTuple):
    id: str | int
    content: Topic | Malformed | list[Loaded]


class Line(NamedTuple):
    text: str
    failed: bool


@dataclass(frozen=True)
class Batch:
    """What all the jobs of a batch share."""

    options: Options
    reading: ReadOptions
    known: tuple[Document, ...] = field(default=(), repr=False)

    @property
    def settings(self) -> dict[str, Any]:
        """The options that were set. They are on every line, so that --resume can check them."""
        given: dict[str, Any] = {**self.options, **self.reading}
        request = summary_request(self.options)
        given["method"], given["words"] = request.name, request.budget.words
        given["known"] = sorted({document.source for document in self.known})
        given["order"] = given.get("order") != "source" and given.get("order")
        return {
            name.rstrip("_"): list(value) if isinstance(value, tuple) else value
            for name, value in sorted(given.items())
            if value
        }

    def jobs(self, path: str) -> Iterator[Job]:
        if os.path.isdir(path):
            entries = listing(path, self.reading)
            return (Job(display_name(entry.name), self._load(str(entry))) for entry in entries)
        if BY_SUFFIX.get(suffix_of(path), "jsonl") not in ("json", "jsonl", "text"):
            raise ReadError(
                display_name(path), "is not JSON Lines; name a folder or a file of topics"
            )
        topics = read_topics(path, self.reading, scored=False)
        return (Job(topic.id, topic) for topic in topics)

    def _load(self, path: str) -> list[Loaded]:
        if os.path.isdir(path):
            return list(load_all([path], self.reading))
        # A pipe stays shut, as inside any folder, but its job fails as a named file's does.
        return [load(path, False, self.reading)._replace(named=True)]

    def run(self, job: Job) -> Line:
        """A job's line. Whatever goes wrong becomes an error line, so that the rest go on."""
        # A model that cannot be loaded is no fault of one job, and stops the batch.
        _ = summary_request(self.options).encoder
        try:
            fields = self._summarize(job)
        except DsdrError as error:
            fields = {"error": str(error)}
        except Exception as error:
            fields = {"error": f"unexpected {type(error).__name__}: {error}"}
        text = dumps({"id": job.id, **fields, "settings": self.settings}, indent=None)
        return Line(text, "error" in fields)

    def _summarize(self, job: Job) -> dict[str, Any]:
        from dsdr_cli.summary import summarize

        content, options, known = job.content, self.options, self.known
        if isinstance(content, Malformed):
            raise content.error
        if isinstance(content, list):
            documents = parse_all(content, [str(job.id)], self.reading)
            return summary_fields(summarize(documents, known=known or None, **options))
        plain = summary_request(options).plain
        if not plain:
            options = {**options, "query": options.get("query") or content.query}
            known += content.known
        fields = summary_fields(summarize(content.documents, known=known or None, **options))
        if plain and (content.query or content.known):
            fields["warnings"] += ("this method ignores the topic's query and known documents",)
        return fields
