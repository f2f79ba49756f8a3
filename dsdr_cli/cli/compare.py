"""`dsdr compare`, and `dss`, which is the same with the method fixed."""

from typing import Any

import click

from dsdr_cli import render
from dsdr_cli.cli import options as shared
from dsdr_cli.cli.help import Command
from dsdr_cli.cli.output import Destination, tell
from dsdr_cli.cli.progress import progress
from dsdr_cli.pick.request import GROUP_WORDS, comparison_request
from dsdr_cli.read import read_documents
from dsdr_cli.read.groups import read_groups
from dsdr_cli.render.words import COMMON, NOTHING_COMMON
from dsdr_cli.solvers import COMPARISON_METHODS

_method = click.option(
    "-m", "--method", type=shared.choice(COMPARISON_METHODS), metavar="NAME",
    help=f"{', '.join(COMPARISON_METHODS)}.  [default: dss]",
)  # fmt: skip
_steering = shared.stack(
    shared.budget(f"{GROUP_WORDS} a group"),
    shared.group_by,
    shared.where,
    shared.query,
    shared.model,
    click.option("--common", is_flag=True, help="Also summarize what the groups share."),
    shared.paper,
)
_rest = shared.stack(shared.showing, shared.reading, shared.paths)


@click.command(cls=Command)
@shared.stack(_method, _steering, shared.seed, _rest)
def compare(**values: Any) -> None:
    """Pick the sentences that best tell groups apart.

    Each argument is a group. Given one folder, each subfolder is a group, or each file if there
    are only files. With --group-by, any field names the groups.

    \b
    Examples:
      dsdr compare groups/ --common
      dsdr compare for/ against/
      dsdr compare reviews.csv --group-by stars --where 'stars!=3'
    """
    _run(values)


@click.command(cls=Command)
@shared.stack(_steering, shared.alpha, shared.ridge, _rest)
def dss(**values: Any) -> None:
    """Compare by discriminative sentence selection.

    \b
    Example:
      dsdr dss groups/ --alpha 0.001 --paper -s 1
    """
    _run({**values, "method": "dss"})


def _run(values: dict[str, Any]) -> None:
    options, reading = shared.method_options(values), shared.read_options(values)
    comparison_request(options)
    paths = shared.inputs(values["paths"])
    destination = Destination(values["output"], paths, reading)
    format = destination.format(values["format"], render.FORMATS)
    with progress():
        groups = (
            read_documents(paths, **reading) if values["group_by"] else read_groups(paths, reading)
        )
        from dsdr_cli.comparison import compare

        common = values["common"] or format == "html"
        result = compare(groups, common=common, evidence=format != "text", **options)
    if result.common == () and format in ("text", "json"):
        tell("warning", NOTHING_COMMON)
    elif result.common and format == "text":
        tell("note", f"{COMMON} Piped text omits the counterparts; -f markdown has them.")
    destination.show(result, format, values)
