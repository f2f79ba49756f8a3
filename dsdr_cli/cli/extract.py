"""`dsdr extract`."""

from typing import Any

import click

from dsdr_cli.cli import options as shared
from dsdr_cli.cli.help import Command
from dsdr_cli.cli.output import Destination, warn
from dsdr_cli.cli.progress import progress
from dsdr_cli.fields.scope import make_scope
from dsdr_cli.read import read_documents
from dsdr_cli.render import extraction

_FORMATS = ("text", "json")


@click.command(cls=Command)
@click.option("--text", is_flag=True, help="Print the documents' text, not their sentences.")
@shared.stack(shared.where, shared.output(_FORMATS), shared.reading, shared.paths)
def extract(**values: Any) -> None:
    """Show the text and sentences as dsdr sees them.

    Each line has a sentence's place, then "ok" or why it is passed over, then the sentence,
    then its fields, separated by tabs.

    \b
    Examples:
      dsdr extract paper.pdf | less
      dsdr extract page.html --text
    """
    paths, reading = shared.inputs(values["paths"]), shared.read_options(values)
    destination = Destination(values["output"], paths, reading)
    format = destination.format(values["format"], _FORMATS)
    warnings: list[str] = []
    with progress():
        documents = read_documents(paths, **reading)
        if values["text"] and format == "text":
            content = extraction.as_text(documents)
        else:
            from dsdr_cli.pick.analysis import analyse
            from dsdr_cli.pick.eligibility import reasons
            from dsdr_cli.text.filtering import scoped_corpus

            corpus, warnings = scoped_corpus(documents, make_scope(values))
            warnings += corpus.language.warnings
            judged = [
                (corpus.place(k), reason) for k, reason in enumerate(reasons(analyse(corpus)))
            ]
            if format == "text":
                content = extraction.as_lines(judged)
            else:
                content = extraction.as_json(
                    documents, judged, corpus.language.code, documents.skipped
                )
    warn(warnings, documents.skipped)
    destination.write(content)
