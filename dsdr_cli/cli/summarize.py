"""`dsdr summarize`, and `lin` and `non`, which are the same with the method fixed."""

from typing import Any

import click

from dsdr_cli import render
from dsdr_cli.cli import options as shared
from dsdr_cli.cli.help import Command
from dsdr_cli.cli.output import Destination
from dsdr_cli.cli.progress import progress
from dsdr_cli.pick.request import SUMMARY_WORDS, summary_request
from dsdr_cli.read import read_documents
from dsdr_cli.solvers import SUMMARY_METHODS

method = click.option(
    "-m", "--method", type=shared.choice(SUMMARY_METHODS), metavar="NAME",
    help=f"{', '.join(SUMMARY_METHODS)}.  [default: cover]",
)  # fmt: skip
steering = shared.stack(
    shared.budget(str(SUMMARY_WORDS)),
    shared.query,
    shared.model,
    shared.known,
    shared.where,
    shared.group_by,
    shared.paper,
)
_rest = shared.stack(shared.showing, shared.reading, shared.paths)


@click.command(cls=Command)
@shared.stack(method, steering, shared.exact, shared.seed, _rest)
def summarize(**values: Any) -> None:
    """Pick the sentences that best reconstruct the documents.

    All the files, folders and standard input make one summary, or one for each group.

    \b
    Examples:
      dsdr summarize reports/ --cite
      dsdr summarize reviews.csv -q "battery life" -o report.html
      dsdr summarize drive/ --group-by file -w 60 -o digest.md
      dsdr summarize reviews.csv --where 'rating<=2' --group-by month
      cat report.txt | dsdr summarize -w 100
    """
    _run(values)


@click.command(cls=Command)
@shared.stack(steering, shared.ridge, _rest)
def lin(**values: Any) -> None:
    """Summarize by linear reconstruction.

    \b
    Example:
      dsdr lin reports/ --lambda 0.1 --paper
    """
    _run({**values, "method": "lin"})


@click.command(cls=Command)
@shared.stack(steering, shared.sparsity, _rest)
def non(**values: Any) -> None:
    """Summarize by nonnegative reconstruction.

    \b
    Example:
      dsdr non reports/ --solver multiplicative --paper
    """
    _run({**values, "method": "non"})


def _run(values: dict[str, Any]) -> None:
    options, reading = shared.method_options(values), shared.read_options(values)
    summary_request(options, bool(values["known"]))
    paths = shared.inputs(values["paths"])
    destination = Destination(values["output"], paths, reading, values["known"])
    format = destination.format(values["format"], render.FORMATS)
    with progress():
        documents = read_documents(paths, **reading)
        known = shared.read_known(values)
        from dsdr_cli.summary import summarize

        result = summarize(
            documents, known=known, evidence=format != "text", curve=format == "html", **options
        )
    destination.show(result, format, values)
