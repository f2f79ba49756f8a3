"""The folder of data, and work on it spread over the cores."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import click
from joblib import Parallel, delayed

from dsdr_cli import Document

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
# The sets that have references, with budgets in words.
SUMMARY_SETS = {
    "oposum": 75,
    "fewsum_amazon": 50,
    "billsum": 150,
    "squality": 450,
    "scisummnet": 150,
}
_FEWEST_IN_GROUP = 4
_NO_GROUP = "Disputed"  # essays whose author is unknown

Record = dict[str, Any]
Groups = dict[str, list[Document]]
Key = TypeVar("Key")
Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class Data:
    """`limit` makes a trial of the run: so many items of a set, or percent of a made input."""

    folder: Path
    limit: int | None
    jobs: int

    def lines(self, name: str) -> list[str]:
        try:
            with (self.folder / name).open(encoding="utf-8") as file:
                return [line for line in file if line.strip()]
        except OSError as error:
            raise click.ClickException(
                f"{error.filename}: {error.strerror}; docs/results.md has the layout of DATA"
            ) from None

    def records(self, name: str) -> list[Record]:
        return [json.loads(line) for line in self.lines(f"{name}.jsonl")]

    def sample(self, name: str) -> list[Record]:
        return self.records(name)[: self.limit]

    def groups(self, name: str) -> Groups:
        found: Groups = {}
        for record in self.records(f"groups/{name}"):
            found.setdefault(record["group"], []).append(Document(record["text"]))
        return {
            group: documents[: self.limit and max(self.limit, _FEWEST_IN_GROUP)]
            for group, documents in found.items()
            if len(documents) >= _FEWEST_IN_GROUP and group != _NO_GROUP
        }

    def scaled(self, size: int) -> int:
        return max(1, size * (self.limit or 100) // 100)

    def spread(
        self, function: Callable[..., Outcome], work: Mapping[Key, Sequence[Iterable[Any]]]
    ) -> dict[Key, list[Outcome]]:
        """Call the function on each list of arguments, and file the outcomes under their keys."""
        calls = (delayed(function)(*arguments) for tasks in work.values() for arguments in tasks)
        outcomes = iter(Parallel(self.jobs)(calls))
        return {key: [next(outcomes) for _ in tasks] for key, tasks in work.items()}


def texts(record: Record) -> list[str]:
    return [document["text"] for document in record["documents"]]
