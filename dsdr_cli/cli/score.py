"""`dsdr score`."""

from typing import Any

import click

from dsdr_cli.cli import options as shared
from dsdr_cli.cli.help import Command
from dsdr_cli.cli.output import Destination
from dsdr_cli.errors import InputError
from dsdr_cli.read import read_documents
from dsdr_cli.render import tables
from dsdr_cli.render.as_json import dumps

FORMATS = ("text", "json")
scoring = shared.stack(
    click.option("--stem/--no-stem", default=True, help="Stem English words.  [default: stem]"),
    click.option(
        "--split/--no-split",
        default=True,
        help="For ROUGE-L, split given texts into sentences, or into lines.  [default: split]",
    ),
)


@click.command(cls=Command)
@click.argument("summary", type=shared.PATH)
@click.argument("references", nargs=-1, required=True, type=shared.PATH)
@shared.stack(scoring, shared.encoding, shared.text_field, shared.output(FORMATS))
def score(summary: str, references: tuple[str, ...], **values: Any) -> None:
    """Score any summary against references, with ROUGE.

    REFERENCES are files or folders. SUMMARY may be - for standard input.

    \b
    Example:
      other-tool report.txt | dsdr score - references/
    """
    reading = shared.read_options(values)
    destination = Destination(values["output"], [summary, *references], {})
    format = destination.format(values["format"], FORMATS)
    reading["strict"] = True
    texts, models = (
        [document.text for document in read_documents(paths, **reading)]
        for paths in ([summary], references)
    )
    if len(texts) > 1:
        raise InputError(
            f"{summary}: holds several texts; give one as plain text, or use evaluate --summaries"
        )
    from dsdr_cli.evaluation.summaries import Scoring

    found = Scoring(values["stem"], values["split"]).score(texts[0], models)
    report = {metric: numbers._asdict() for metric, numbers in found.items()}
    destination.write(tables.scores(report) if format == "text" else dumps(report))
