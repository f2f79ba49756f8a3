"""`dsdr themes`."""

from typing import Any

import click

from dsdr_cli import render
from dsdr_cli.cli import options as shared
from dsdr_cli.cli.help import Command
from dsdr_cli.cli.output import Destination
from dsdr_cli.cli.progress import progress
from dsdr_cli.fields.scope import make_scope
from dsdr_cli.read import read_documents

_FORMATS = (*render.FORMATS, *render.ROW_FORMATS)
count = click.option(
    "--themes",
    type=click.IntRange(1, 500),
    metavar="N",
    help="How many; by default, as many as there are.",
)


@click.command(cls=Command)
@shared.stack(count, shared.group_by, shared.where, shared.model)
@click.option("--members", is_flag=True, help="List every document's sentence, not only a few.")
@shared.stack(shared.cite, shared.title, shared.output(_FORMATS), shared.reading, shared.paths)
def themes(**values: Any) -> None:
    """Find what people say, and count how many say it.

    A document counts once in each theme that it raises. With --group-by, each theme's share is
    given for each group, and differences beyond chance are marked. CSV output gives every row back
    with its themes.

    \b
    Examples:
      dsdr themes reviews.xlsx --where 'rating<=2'
      dsdr themes tickets.csv --group-by month -o themes.html
      dsdr themes survey.csv -o rows.csv
    """
    reading = shared.read_options({**values, "blanks": True})
    make_scope(values)
    paths = shared.inputs(values["paths"])
    destination = Destination(values["output"], paths, reading)
    format = destination.format(values["format"], _FORMATS)
    with progress():
        documents = read_documents(paths, **reading)
        from dsdr_cli.themes import find_themes

        options = shared.scope_options(values)
        result = find_themes(documents, themes=values["themes"], model=values["model"], **options)
    destination.show(result, format, values)
