"""`dsdr batch`."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import closing, nullcontext
from io import FileIO
from pathlib import Path
from typing import Any

import click

from dsdr_cli.batch.cluster import on_cluster
from dsdr_cli.batch.jobs import Batch, Job, Line
from dsdr_cli.batch.resume import Progress, skip_done
from dsdr_cli.batch.workers import in_processes
from dsdr_cli.cli import options as shared
from dsdr_cli.cli.batch_file import held, writing
from dsdr_cli.cli.help import Command
from dsdr_cli.cli.output import Destination, tell, warn
from dsdr_cli.cli.progress import progress
from dsdr_cli.cli.streams import write_all
from dsdr_cli.cli.summarize import method, steering
from dsdr_cli.errors import DsdrError, InputError, UsageError
from dsdr_cli.model import Reading
from dsdr_cli.pick.request import summary_request
from dsdr_cli.read.paths import display_name

_log = logging.getLogger(__name__)


@click.command(cls=Command)
@click.argument("path", type=shared.PATH, required=False)
@click.option("-o", "--output", type=shared.PATH, metavar="FILE", help="Write to this file.")
@click.option("--resume", is_flag=True, help="Continue an interrupted --output.")
@shared.jobs
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@shared.stack(method, steering, shared.exact, shared.ridge, shared.sparsity, shared.seed)
@shared.stack(shared.order, shared.reading)
def batch(path: str | None, **values: Any) -> int:
    """Make many independent summaries, as JSON Lines.

    There is one for each file or subfolder of a folder, or for each topic of a JSON Lines file
    or stream, in input order. A job that fails gives an error line, and the exit code 1.

    \b
    Examples:
      dsdr batch reports/ -w 100 --jobs 4 -o summaries.jsonl
      dsdr batch reports/ -w 100 --jobs 4 -o summaries.jsonl --resume
    """
    options, reading = shared.method_options(values), shared.read_options(values)
    summary_request(options, bool(values["known"]))
    (path,) = shared.inputs([path] if path else [])
    output = Destination(values["output"], [path], reading, values["known"]).path
    _check(path, output, values)
    known = shared.read_known(values) or Reading()
    warn((), known.skipped)
    work = Batch(options, reading, tuple(known))
    jobs = work.jobs(path)
    with (
        held(output, values["resume"]) if output else nullcontext() as file,
        progress(__name__, shown=output is not None or not sys.stdout.isatty()),
    ):
        so_far = _resume(file, jobs, work) if file and file.readable() else Progress()
        if values["scheduler"]:
            lines = on_cluster(work.run, jobs, values["scheduler"])
        else:
            lines = in_processes(work.run, jobs, values["jobs"])
        with closing(lines):
            done, failed = _write(lines, file, so_far)
    if not done:
        raise InputError(f"{display_name(path)}: holds no jobs; name a folder or a file of topics")
    if failed:
        tell("error", f'{failed:,} of {done:,} jobs failed; see the lines that have "error"')
    return int(failed > 0)


def _check(path: str, output: Path | None, values: dict[str, Any]) -> None:
    if values["resume"] and output is None:
        raise UsageError("--resume needs the --output file to continue")
    if values["scheduler"] and values["jobs"] > 1:
        raise UsageError("give --jobs or --scheduler, not both")
    if output and os.path.isdir(path) and output.resolve().is_relative_to(Path(path).resolve()):
        raise DsdrError(f"{output} would become an input of this batch; write outside {path}")


def _resume(file: FileIO, jobs: Iterator[Job], work: Batch) -> Progress:
    with writing(file.name), open(file.fileno(), "rb", closefd=False) as lines:
        lines.seek(0)
        return skip_done(Path(file.name), lines, jobs, work.settings)


def _write(lines: Iterator[Line], file: FileIO | None, so_far: Progress) -> tuple[int, int]:
    """Each line goes out whole as it comes. The file is not changed until there is one."""
    done, failed, size = so_far
    for line in lines:
        if file and done == so_far.done and os.path.isfile(file.name):
            with writing(file.name):
                file.truncate(size)
        if file:
            write_all(file, line.text.encode(), file.name)
        else:
            Destination(None, (), {}).write(line.text)
        done, failed = done + 1, failed + line.failed
        _log.info("%s jobs done, %s failed", f"{done:,}", f"{failed:,}")
    return done, failed
