"""`dsdr diff`."""

import os
from typing import Any

import click

from dsdr_cli import render
from dsdr_cli.cli import options as shared
from dsdr_cli.cli.help import Command
from dsdr_cli.cli.output import Destination, tell
from dsdr_cli.cli.progress import progress
from dsdr_cli.errors import DsdrError, InputError, ReadError, UsageError
from dsdr_cli.model import Diff, Document, Reading
from dsdr_cli.options import make_budget
from dsdr_cli.read import read_documents
from dsdr_cli.read.paths import ReadOptions, display_name, files
from dsdr_cli.text.versions import NO_TEXT, unread

_TROUBLE = 2


@click.command(cls=Command)
@click.argument("old", type=shared.PATH)
@click.argument("new", type=shared.PATH)
@click.option("-w", "--words", type=int, metavar="N", help="List this many words of changes.")
@click.option("-s", "--sentences", type=int, metavar="N", help="List this many changes.")
@click.option(
    "--exit-code", is_flag=True, help="Exit with 1 if anything changed, and 2 if that is unknown."
)
@shared.stack(shared.title, shared.output(render.FORMATS), shared.reading)
def diff(old: str, new: str, exit_code: bool, **values: Any) -> int:
    """Show what changed between two versions, the most important first.

    OLD and NEW are documents, in any two formats, or folders whose files are paired by name.
    Without a budget, every change is listed.

    \b
    Examples:
      dsdr diff contract-v1.docx contract-v2.pdf
      dsdr diff policies-2023/ policies-2024/ -s 20 -o changes.html
    """
    try:
        result = _run(old, new, values)
    except DsdrError as error:
        if not exit_code:
            raise
        tell("error", str(error))
        return _TROUBLE
    changed = any(result.counts.values())
    if exit_code and result.skipped and (not changed or unread(result.skipped, result.documents)):
        return _TROUBLE
    return int(exit_code and changed)


def _read(path: str, options: ReadOptions) -> Reading:
    """An empty file is an empty text, even where there is nothing else to read."""
    try:
        return read_documents(path, **options)
    except InputError as error:
        if os.path.isdir(path):
            names = [name for name, _ in files([path], options)]
            if all(os.path.isfile(name) and not os.path.getsize(name) for name in names):
                return Reading(Document("", display_name(name)) for name in names)
        elif isinstance(error, ReadError) and error.reason in NO_TEXT:
            return Reading([Document("", error.source)])
        raise


def _run(old: str, new: str, values: dict[str, Any]) -> Diff:
    reading = shared.read_options({**values, "blanks": True})
    make_budget(values["words"], values["sentences"], None, 1)
    if old == new == "-":
        raise UsageError("only one version can come from standard input")
    destination = Destination(values["output"], [old, new], reading)
    format = destination.format(values["format"], render.FORMATS)
    with progress():
        versions = [_read(path, reading) for path in (old, new)]
        from dsdr_cli.changes import diff

        options = {name: values[name] for name in ("words", "sentences", "language", "lines")}
        result = diff(*versions, **options)
    destination.show(result, format, values)
    return result
